"""Gets the page that a query names: from the cache, over HTTP, or through the browser."""

from __future__ import annotations

import asyncio
import sys
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from semdom.errors import BrowserError, InputError
from semdom.fetching import stylesheets
from semdom.fetching.cache import Cache
from semdom.fetching.client import Client
from semdom.fetching.download import Download, parse_download
from semdom.fetching.guard import AddressRule
from semdom.fetching.headers import has_credentials
from semdom.service.query import Query

if TYPE_CHECKING:
    from semdom.service.browser import PooledBrowser

CACHE_BYTES = 64_000_000


class Loader:
    def __init__(self, allows: AddressRule | None, workers: Executor, has_browser: bool) -> None:
        self._client = Client(allows=allows, parsers=workers)
        self._workers = workers
        self._cache: Cache[Download] = Cache(CACHE_BYTES)
        self._browser: PooledBrowser | None = None
        if has_browser:
            from semdom.service import browser

            self._browser = browser.PooledBrowser(allows)

    async def aclose(self) -> None:
        await self._client.aclose()
        if self._browser:
            await self._browser.aclose()

    async def load(self, url: str, query: Query) -> Download:
        """A page that was fetched with credentials is neither kept nor taken from the cache."""
        if has_credentials(url, query.headers):
            return await self._fetch(url, query)
        key = (url, query.fetching.render, query.fetching.stylesheets, *sorted(query.headers.items()))
        found = None if query.answer.no_cache else self._cache.get(key)
        if found is None:
            found = await self._fetch(url, query)
            # One client's short timeout must not leave the others a page without its stylesheets.
            if not found.warnings or query.fetching.timeout > stylesheets.MOST_SECONDS:
                parts = (repr(key), found.url, found.body, *found.stylesheets, *found.stylesheets.values())
                self._cache.put(key, found, sum(map(sys.getsizeof, parts)))
        return found

    async def _fetch(self, url: str, query: Query) -> Download:
        render, timeout = query.fetching.render, query.fetching.timeout
        if self._browser and render == "always":
            return await self._browser.load(url, query.headers, timeout)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + timeout
        found = await self._client.get(
            url,
            headers=query.headers,
            timeout=timeout,
            max_bytes=query.parsing["max_bytes"],
            stylesheets=query.fetching.stylesheets,
            use_cache=not query.answer.no_cache,
        )
        if self._browser and render == "auto" and await loop.run_in_executor(self._workers, _is_script_shell, found):
            try:
                return await self._browser.load(url, query.headers, max(deadline - loop.time(), 0.1))
            except BrowserError as error:
                return found._replace(warnings=(*found.warnings, str(error)))
        return found


def _is_script_shell(found: Download) -> bool:
    try:
        return parse_download(found, {})._core.is_script_shell
    except InputError:
        return False
