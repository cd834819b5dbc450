"""The one client behind `fetch`, batches, the hook and the service."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from concurrent.futures import Executor
from urllib.parse import urldefrag

import anyio

from semdom import addresses
from semdom.errors import InputError
from semdom.fetching import stylesheets as sheets
from semdom.fetching.cache import Cache
from semdom.fetching.download import Download, parse_download
from semdom.fetching.errors import FetchTimeoutError
from semdom.fetching.guard import AddressRule
from semdom.fetching.headers import refresh_target
from semdom.fetching.request import MOST_REDIRECTS, Requester, UrlRule, check_redirect, header_text, too_many_redirects
from semdom.fetching.transport import async_client

_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8"


def _any_url(_: str) -> bool:
    return True


class Client:
    """Keeps connections and stylesheets between fetches, and nothing else.

    `allows` is asked about the address of every connection. `parsers` runs the core, off the event loop.
    """

    def __init__(
        self, *, allows: AddressRule | None = None, parsers: Executor | None = None, cache: Cache[str] | None = None
    ) -> None:
        self._http = async_client(allows)
        self._parsers = parsers
        self._cache = cache or Cache(sheets.CACHE_BYTES)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def get(
        self,
        url: str,
        *,
        headers: Mapping[str, str],
        timeout: float,
        max_bytes: int,
        stylesheets: bool = True,
        use_cache: bool = True,
        may_follow: UrlRule = _any_url,
        may_load: UrlRule = _any_url,
    ) -> Download:
        """Fetch a page. `may_follow` is asked about each redirect, and `may_load` about each stylesheet."""
        end = anyio.current_time() + timeout
        requester = Requester(self._http, url, headers)
        try:
            with anyio.fail_after(timeout):
                found, wanted, login_url = await self._get_page(requester, url, max_bytes, may_follow)
        except TimeoutError:
            raise FetchTimeoutError(
                f"cannot fetch {addresses.shown(url)}: no full answer within {timeout:g} s"
            ) from None
        if not stylesheets or not wanted:
            return found
        loaded = sheets.Stylesheets(requester, login_url, may_load, self._cache if use_cache else None)
        # Some of the time is left for reading the page.
        deadline = min(end - timeout / 10, anyio.current_time() + sheets.MOST_SECONDS)
        while await loaded.load(wanted, deadline):
            wanted, _ = await self._references(found._replace(stylesheets=loaded.texts), max_bytes)
        return found._replace(stylesheets=loaded.texts, warnings=loaded.warnings())

    async def _get_page(
        self, requester: Requester, asked: str, max_bytes: int, may_follow: UrlRule
    ) -> tuple[Download, list[str], str]:
        """The page that a browser would stay on, the URLs of its stylesheets, and its own URL with any login."""
        url = asked
        for _ in range(MOST_REDIRECTS + 1):
            answer = await requester.get(url, _ACCEPT, max_bytes, may_follow)
            found = Download(addresses.without_login(answer.url), answer.body, answer.media_type, answer.charset)
            wanted, meta_refresh = await self._references(found, max_bytes)
            header = header_text(answer.headers, "refresh")
            refresh, base = (header, None) if header else meta_refresh or ("", None)
            reference = refresh_target(refresh)
            target = reference and addresses.joined(base if base and base != found.url else answer.url, reference)
            if not target or urldefrag(target).url == urldefrag(answer.url).url:
                return found, wanted, answer.url
            check_redirect(answer.url, target, may_follow)
            url = target
        raise too_many_redirects(asked)

    async def _references(self, found: Download, max_bytes: int) -> tuple[list[str], tuple[str, str | None] | None]:
        if found.input_format != "html":
            return [], None
        return await asyncio.get_running_loop().run_in_executor(self._parsers, _references, found, max_bytes)


def _references(found: Download, max_bytes: int) -> tuple[list[str], tuple[str, str | None] | None]:
    """The stylesheets that the core asks for, and the page's `meta` refresh with its base URL."""
    wanted: list[str] = []

    def stylesheet_at(url: str) -> str | None:
        wanted.append(url)
        return found.stylesheets.get(url)

    try:
        return wanted, parse_download(found, {"max_bytes": max_bytes}, stylesheet_at)._core.refresh()
    except InputError:
        return [], None  # The caller's own options, such as an encoding, may yet make it readable.
