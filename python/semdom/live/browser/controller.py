"""The browser and its tabs: started on first use, replaced after a crash, and never left running."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from playwright.async_api import BrowserContext, Error, Frame
from playwright.async_api import Page as PlaywrightPage
from playwright.async_api import TimeoutError as PlaywrightTimeout

from semdom import _core, addresses
from semdom.errors import ActionError, BrowserError, FetchError, OptionError
from semdom.live.browser import chromium, request_filter
from semdom.live.browser.events import Events, reason_of
from semdom.live.browser.frames import Capture
from semdom.live.browser.permissions import Permissions
from semdom.live.browser.settling import SETTLE_SECONDS
from semdom.live.browser.tab import CLOSED, Tab
from semdom.live.browser.tabs import CLOSE_SECONDS, MOST_TABS, Tabs
from semdom.live.browser.targets import Observation
from semdom.live.browser.traces import Traces
from semdom.live.options import SessionOptions
from semdom.live.outputs import Outputs
from semdom.live.secrets import Secrets
from semdom.live.timeouts import within
from semdom.options import ParseOptions
from semdom.page import check_options, parse_quietly

T = TypeVar("T")

_CAPTURE_ATTEMPTS = 5
# A call to a tab that has gone can fail before the tab says so.
_FAILURE_SECONDS = 1
_OF_OWN_BROWSER = ("headed", "chromium", "cdp_url", "storage_state")


class Interrupted(Exception):
    """A dialog opened, or the tab went, before the work was done."""


class Controller:
    def __init__(self, page: PlaywrightPage | None, options: SessionOptions) -> None:
        if page is not None and (given := [name for name in _OF_OWN_BROWSER if getattr(options, name)]):
            raise OptionError(f"{given[0]} cannot be used with a page that is already open")
        self.options, self.permissions = options, Permissions(options)
        self.events, self.secrets, self.outputs = Events(), Secrets(), Outputs(options.output_dir)
        self.ids = _core.Registry(os.urandom(8).hex())
        self.traces: Traces | None = None
        self._parsing = ParseOptions(select=options.select, exclude=options.exclude)
        check_options({"select": options.select, "exclude": options.exclude})  # Not only at the first page.
        self._given = page
        self._context: BrowserContext | None = None
        self._cleanup = AsyncExitStack()
        self.tabs = Tabs(self.events)
        self._last_url: str | None = None
        self._deadline = 0.0
        self._cleaning: list[asyncio.Task[None]] = []

    @property
    def tab(self) -> Tab:
        return self.tabs.current

    async def ready(self, *, to_navigate: bool) -> None:
        """Make sure of a working tab. One that is lost is opened again at its URL, with a note."""
        if self._cleaning:
            await asyncio.wait(self._cleaning, timeout=CLOSE_SECONDS)
            self._cleaning = []
        failure = await self._drop_failed_tabs()
        if not self.tabs and not to_navigate and not (self._last_url or self._given or self.options.cdp_url):
            raise ActionError("no page is open: open a URL first")
        if self._context is None:
            await self._start()
        assert self._context
        if self.traces:
            await self.traces.count_call()
        if not self.tabs and not failure and (page := self._page_to_adopt(self._context, to_navigate)):
            self._add_tab(page, is_ours=False)
        # In an attached browser, the user's own tab is not navigated away.
        if not self.tabs or (to_navigate and not self.tab.is_ours and self._given is None):
            if self._given is not None:
                raise BrowserError(f"the page that the session wraps {failure or 'is closed'}")
            self._add_tab(await self._context.new_page(), is_ours=True)
            if self._last_url and not to_navigate:
                await self.run(self._reopen(self._last_url, failure or "was lost"))

    def _add_tab(self, page: PlaywrightPage, *, is_ours: bool) -> None:
        is_attached = not chromium.owns_context(self.options)
        self.tabs.add(Tab(page, self.events, self.outputs, is_ours=is_ours, is_attached=is_attached))

    @contextmanager
    def in_call(self) -> Iterator[None]:
        """A call that is cancelled stops the load that it was waiting for."""
        self.events.is_in_call = True
        try:
            yield
        except asyncio.CancelledError:
            if self.tabs and hasattr(self.tab, "frames") and self.tab.settler.is_loading:
                self.clean_up(self._stop_loading())
            raise
        finally:
            self.events.is_in_call = False
            for tab in self.tabs:
                tab.take_file_choosers(not tab.is_the_users)

    def clean_up(self, work: Coroutine[Any, Any, None]) -> None:
        """For a call that is being cancelled, and so cannot wait. The next call does."""
        self._cleaning.append(self.events.spawn(work))

    async def _reopen(self, url: str, failure: str) -> None:
        self.events.note("Note", f"the page {failure}, and has been opened again with new ids")
        await self.navigate(url)
        await self.settle()

    def _page_to_adopt(self, context: BrowserContext, to_navigate: bool) -> PlaywrightPage | None:
        if self._given is not None:
            return None if self._given.is_closed() else self._given
        return context.pages[-1] if context.pages and not to_navigate else None

    async def _start(self) -> None:
        try:
            is_ours = self._given is None and chromium.owns_context(self.options)
            context = self._given.context if self._given else await chromium.start(self.options, self._cleanup)
            if self.permissions.checks_requests:
                cdp = await request_filter.install(
                    context, self.permissions, self.events, is_ours=is_ours, is_attached=bool(self.options.cdp_url)
                )
                self._cleanup.push_async_callback(cdp.detach)
            if self.options.trace:
                self.traces = await Traces.start(context, self.outputs, self.secrets)
                self._cleanup.push_async_callback(context.tracing.stop)
            self._context = context
        except BaseException:
            await self.close()
            raise

    async def _drop_failed_tabs(self) -> str | None:
        """Returns what became of the current tab, if it failed."""
        failure = self.tab.failure if self.tabs else None
        browser = self._context.browser if self._context else None
        if (failure or (browser and not browser.is_connected())) and not await self.is_alive():
            return "was lost with its browser"
        await self.tabs.drop_failed()
        if failure and self.tabs:
            self.events.note("Note", f"the tab {failure}, so this is tab {self.tab.number}")
        return failure

    async def return_from_closed_tab(self) -> bool:
        """A tab that closes itself, as a sign-in window does, leaves the one before it."""
        if self.tab.failure != CLOSED or not any(tab.failure is None for tab in [*self.tabs, *self.tab.popups]):
            return False
        await self._drop_failed_tabs()
        return bool(self.tabs)

    async def is_alive(self) -> bool:
        """Whether Playwright still answers. If not, all of it is let go."""
        try:
            if self._context:
                await within(self._context.cookies("http://localhost"), CLOSE_SECONDS)
        except Exception:
            await self.close()
            return False
        return True

    async def close(self) -> None:
        self._context = self.traces = None
        # Whatever state the browser is in, even with Playwright's driver dead, the rest must still be let go.
        with suppress(Exception):
            await self.tabs.release_all()
        await self.events.cancel_tasks()
        with suppress(Exception):
            await self._cleanup.aclose()

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Await work in the current tab, which a dialog, a crash or a script that never ends would otherwise hang."""

        async def connected() -> T:
            await self.tab.connect()
            self.tab.take_file_choosers(True)
            return await work

        self.allow_more_time()
        self.tabs.turn_to_dialog()
        task = asyncio.ensure_future(connected())
        task.add_done_callback(lambda _: self.events.interrupted.set())
        try:
            while not (task.done() or self.tab.dialog or self.tab.failure):
                self.events.interrupted.clear()
                with suppress(TimeoutError):
                    await within(self.events.interrupted.wait(), self._seconds_left())
                self.tabs.turn_to_dialog()
                if self._seconds_left() <= 0 and not task.done():
                    self.tab.fail("stopped responding")
            if task.done() and isinstance(task.exception(), Error) and not self.tab.failure:
                await self.events.next_change(_FAILURE_SECONDS)
            if task.done() and not (task.exception() and self.tab.failure):
                return task.result()
            raise Interrupted
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            work.close()

    def allow_more_time(self) -> None:
        """An action of many steps has the time limit for each."""
        self._deadline = monotonic() + self.options.timeout

    def _seconds_left(self) -> float:
        return self._deadline + min(self.options.timeout, 10) + SETTLE_SECONDS - monotonic()

    async def navigate(self, url: str) -> None:
        url, tab, blocked = self.permissions.url_to_open(url), self.tab, self.events.blocked_documents
        downloads = tab.downloads
        tab.settler.begin()
        try:
            await tab.page.goto(url, wait_until="commit", timeout=self.options.timeout * 1000)
        except PlaywrightTimeout:
            await self._stop_loading()
            raise FetchError(
                f"cannot open {addresses.shown(url)}: no answer within {self.options.timeout:g} s"
            ) from None
        except Error as error:
            if "Download is starting" in error.message or tab.downloads > downloads:
                tab.expect_download(downloads)
            elif "interrupted by another navigation" not in error.message:
                was_blocked = self.events.blocked_documents > blocked
                reason = "it redirects to a host that is not allowed" if was_blocked else reason_of(error)
                if not was_blocked:
                    await self.settle()  # Or Chromium's error page would interrupt the next navigation.
                raise FetchError(f"cannot open {addresses.shown(url)}: {reason.removeprefix('net::')}") from None

    async def move_in_history(self, steps: int) -> None:
        """Go back or forward. Back from a tab's first page is back to the tab that opened it."""
        tab = self.tab
        history = await tab.frames.main.send("Page.getNavigationHistory")
        place = history["currentIndex"] + steps
        url = history["entries"][place]["url"] if 0 <= place < len(history["entries"]) else None
        if url and not (place == 0 and url in ("", "about:blank")):
            if not self.permissions.allows(url):
                raise ActionError(f"cannot go to {addresses.shown(url)}, which is not allowed")
            with suppress(Error):  # The reply shows where the tab is, and a note says why.
                go = tab.page.go_back if steps < 0 else tab.page.go_forward
                await go(wait_until="commit", timeout=self.options.timeout * 1000)
        elif steps < 0 and tab is not self.tabs.first:
            await self.tabs.close(tab)
            await self.tab.page.bring_to_front()
        else:
            raise ActionError(f"there is no page to go {'back' if steps < 0 else 'forward'} to")

    async def settle(self, frame: Frame | None = None) -> None:
        """Wait until the page is at rest, following it into any tab that it opens."""
        for _ in range(MOST_TABS):
            tab = self.tab
            await tab.connect()
            frames = dict.fromkeys([frame or tab.page.main_frame, tab.page.main_frame])
            if not await tab.settler.settle(list(frames), self._deadline):
                await self._stop_loading()
                self.events.note("Note", f"the page had not loaded after {self.options.timeout:g} s, and was stopped")
            if not await self.tabs.take_in_popups():
                if tab.settler.is_busy:
                    self.events.note("Note", "the page is still busy; the wait action shows what follows")
                return
            frame = None

    async def pause(self, frame: Frame) -> None:
        """Wait between two steps of one action."""
        self.allow_more_time()
        await self.tab.settler.settle([frame], self._deadline)

    async def catch_up(self) -> None:
        """Follow a navigation or a new tab that began after the last reply."""
        if any(tab.popups for tab in self.tabs) or self.tab.settler.is_navigating:
            await self.settle()

    async def _stop_loading(self) -> None:
        with suppress(Error):  # Refused between two documents.
            await self.tab.frames.main.send("Page.stopLoading")

    async def capture(self) -> Capture:
        for _ in range(_CAPTURE_ATTEMPTS - 1):
            with suppress(Error):  # The page navigated meanwhile.
                return await self.tab.frames.capture()
            await self.settle()
        return await self.tab.frames.capture()

    async def observe(self) -> Observation:
        """Capture the current tab, and number its nodes."""
        capture = await self.capture()
        page = parse_quietly(capture.json, self._parsing)
        self.check_url()
        self.ids.number(page._core, capture.documents)
        self.tab.title = page.title
        return Observation(self.tab, capture, page)

    def check_url(self) -> None:
        """A tab that the session did not open, or that a person also uses, may be anywhere."""
        url = self.tab.page.url
        if not self.permissions.allows(url):
            raise ActionError(f"the tab is at {addresses.shown(url)}, which is not allowed: open another URL")
        if url.startswith(("http", "file")):
            self._last_url = url
