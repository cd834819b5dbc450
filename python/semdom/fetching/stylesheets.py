"""Fetches the stylesheets that a page links to or imports, side by side."""

from __future__ import annotations

import asyncio
import re
import sys
from collections.abc import Iterable
from urllib.request import urlopen

import anyio

from semdom import _core, addresses
from semdom.errors import FetchError, LimitError, SemdomError
from semdom.fetching.cache import Cache
from semdom.fetching.request import Requester, UrlRule

MOST_SHEETS = 128
MOST_BYTES_A_SHEET = 5_000_000
MOST_BYTES_A_PAGE = 20_000_000
# A page is worth more without one sheet than half a minute late.
MOST_SECONDS = 10
CACHE_BYTES = 32_000_000
# As many connections as browsers open to one host.
_AT_ONCE = 6
_IMPORT = re.compile(r"""(@import\s*(?:url\(\s*)?["']?)([^"'()\s;[\]]+)""")


class Stylesheets:
    """The sheets of one page. A sheet that fails is noted, and the page is read without it."""

    def __init__(self, requester: Requester, page_url: str, may_load: UrlRule, cache: Cache[str] | None) -> None:
        self.texts: dict[str, str] = {}
        self._failures: dict[str, str] = {}
        self._requester, self._page_url, self._may_load, self._cache = requester, page_url, may_load, cache
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def load(self, urls: Iterable[str], deadline: float) -> bool:
        """Fetch those that are new. Returns whether any of them may import others."""
        new = [url for url in dict.fromkeys(urls) if url not in self.texts and url not in self._failures]
        room = max(MOST_SHEETS - len(self.texts) - len(self._failures), 0)
        self._failures |= dict.fromkeys(new[room:], f"the page has more than {MOST_SHEETS} stylesheets")
        async with anyio.create_task_group() as group:
            for url in new[:room]:
                group.start_soon(self._load_one, url, deadline)
        return any(re.search("(?i)@import", self.texts.get(url, "")) for url in new)

    def warnings(self) -> tuple[str, ...]:
        if not self._failures:
            return ()
        count = len(self._failures)
        subject = "a stylesheet" if count == 1 else f"{count} stylesheets"
        return (f"hidden text may show, since {subject} did not load: {min(self._failures.values())}",)

    async def _load_one(self, url: str, deadline: float) -> None:
        try:
            with anyio.fail_after(deadline - anyio.current_time()):
                async with self._turns:
                    self._check_room(0)
                    text = await self._get(url)
            self._check_room(len(text))
            self.texts[url] = text
        except TimeoutError:
            self._failures[url] = f"{addresses.shown(url)} gave no full answer in time"
        except LimitError:
            self._failures[url] = f"{addresses.shown(url)} is too large"
        except SemdomError as error:
            self._failures[url] = str(error)

    def _check_room(self, size: int) -> None:
        if sum(map(len, self.texts.values())) + size > MOST_BYTES_A_PAGE:
            raise LimitError

    async def _get(self, href: str) -> str:
        if href[:5].lower() == "data:":
            return read_data_url(href)
        url = self._with_login(addresses.checked(href))
        if not self._is_allowed(url):
            raise FetchError(f"{addresses.shown(url)} is not allowed")
        cache = None if self._requester.has_credentials else self._cache
        if cache and (text := cache.get(href)) is not None:
            return text
        answer = await self._requester.get(url, "text/css,*/*;q=0.1", MOST_BYTES_A_SHEET, self._is_allowed)
        if answer.media_type not in ("text/css", ""):
            raise FetchError(f"{addresses.shown(url)} is {answer.media_type}, not CSS")
        text = _core.decode(answer.body, answer.charset)
        if answer.url != url:  # Its imports are relative to where it was found, which the core does not know.
            base = addresses.without_login(answer.url)
            text = _IMPORT.sub(lambda found: found[1] + (addresses.joined(base, found[2]) or found[2]), text)
        may_keep = not re.search("(?i)no-store|no-cache|private", answer.headers.get("cache-control", ""))
        if cache and may_keep:
            cache.put(href, text, sys.getsizeof(text) + len(href))
        return text

    def _with_login(self, url: str) -> str:
        """The login in a page's URL holds for the sheets on its origin."""
        login = addresses.login_of(self._page_url)
        if login and addresses.may_share_headers(self._page_url, url):
            return addresses.without_login(url).replace("://", f"://{login}", 1)
        return url

    def _is_allowed(self, url: str) -> bool:
        """Browsers load no sheet over http into a page that came over https."""
        is_mixed = addresses.origin(self._page_url)[0] == "https" and addresses.origin(url)[0] == "http"
        return not is_mixed and self._may_load(url)


def read_data_url(url: str) -> str:
    try:
        with urlopen(url) as data:
            return _core.decode(data.read(), None)
    except ValueError:
        raise FetchError("a data: URL is damaged") from None
