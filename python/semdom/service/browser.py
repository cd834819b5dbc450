"""One browser for all requests, started on first use. Each page gets a context of its own, so none shares a cookie."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress

import anyio
from playwright.async_api import Browser, Error, Playwright, ProxySettings, async_playwright

from semdom import addresses
from semdom.errors import BrowserError
from semdom.fetching.download import Download
from semdom.fetching.errors import FetchTimeoutError
from semdom.fetching.guard import AddressRule, allowed_addresses
from semdom.live.browser import chromium
from semdom.live.browser.events import reason_of
from semdom.live.browser.single_page import capture_in
from semdom.live.options import SessionOptions
from semdom.service import socks

MOST_PAGES = 4
# WebRTC would send its packets past the proxy. Chromium and its headless shell name the switch differently.
_ARGUMENTS = [f"--{prefix}webrtc-ip-handling-policy=disable_non_proxied_udp" for prefix in ("", "force-")]


class PooledBrowser:
    def __init__(self, allows: AddressRule | None) -> None:
        self._allows = allows
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting: asyncio.Task[Browser] | None = None
        self._turns = asyncio.Semaphore(MOST_PAGES)
        self._queue = asyncio.Lock()
        self._tasks: set[asyncio.Task[Download]] = set()

    async def aclose(self) -> None:
        await asyncio.gather(*self._tasks, *filter(None, [self._starting]), return_exceptions=True)
        if self._browser:
            await self._browser.close()
        if self._playwright:
            await self._playwright.stop()

    async def load(self, url: str, headers: Mapping[str, str], timeout: float) -> Download:
        # In a task of its own, so that a request that gives up is answered at once, and the page is still closed.
        task = asyncio.create_task(self._load(url, headers, timeout))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        try:
            with anyio.fail_after(timeout):
                return await asyncio.shield(task)
        except TimeoutError:
            raise FetchTimeoutError(f"cannot open {addresses.shown(url)}: it did not load in time") from None
        except Error as error:
            raise BrowserError(f"the browser failed: {reason_of(error)}") from None
        finally:
            task.cancel()

    async def _load(self, url: str, headers: Mapping[str, str], timeout: float) -> Download:
        if self._allows:
            # The proxy would refuse it too, but the browser could not say why.
            with suppress(OSError, ValueError):
                await allowed_addresses(addresses.origin(url)[1], 0, self._allows)
        async with self._turn(is_alone=bool(headers)):
            browser = await self._running()
            async with socks.proxy(self._allows) if self._allows else nullcontext() as port:
                proxy = ProxySettings(server=f"socks5://127.0.0.1:{port}", bypass="<-loopback>") if port else None
                opening = asyncio.ensure_future(
                    browser.new_context(viewport={"width": 1280, "height": 720}, accept_downloads=False, proxy=proxy)
                )
                try:
                    page = await (await asyncio.shield(opening)).new_page()
                    snapshot = await capture_in(page, url, headers, timeout)
                    return Download(addresses.without_login(page.url), snapshot.encode(), "application/json", "utf-8")
                finally:
                    with suppress(Error):
                        await (await opening).close()

    @asynccontextmanager
    async def _turn(self, is_alone: bool) -> AsyncIterator[None]:
        """A page's headers apply in the whole browser, where another request could get an answer meant for them."""
        async with AsyncExitStack() as held:
            async with self._queue:
                for _ in range(MOST_PAGES if is_alone else 1):
                    await held.enter_async_context(self._turns)
            yield

    async def _running(self) -> Browser:
        """Starts the browser, also after it has crashed or has failed to start."""
        is_starting = self._starting and not self._starting.done()
        if not self._starting or not (is_starting or (self._browser and self._browser.is_connected())):
            self._starting = asyncio.create_task(self._start())
        return await asyncio.shield(self._starting)

    async def _start(self) -> Browser:
        self._playwright = self._playwright or await async_playwright().start()
        self._browser = await chromium.launch(self._playwright.chromium, SessionOptions(), _ARGUMENTS)
        return self._browser
