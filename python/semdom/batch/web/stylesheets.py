"""The stylesheets of fetched pages. Unlike the client's own, these wait for their host's turn and obey robots.txt."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from semdom import _core, addresses
from semdom.batch.web.hosts import Unavailable
from semdom.errors import InputError, SemdomError
from semdom.fetching.cache import Cache
from semdom.fetching.download import Download, parse_download
from semdom.fetching.stylesheets import CACHE_BYTES, MOST_BYTES_A_PAGE, MOST_BYTES_A_SHEET, MOST_SHEETS, read_data_url
from semdom.page import is_known_charset


class Sheets:
    """Each is fetched once, however many pages want it at the same time."""

    def __init__(self, get: Callable[[str, int, Collection[int | None]], Download]) -> None:
        self._get = get
        self._cache: Cache[tuple[str | None, str | None]] = Cache(CACHE_BYTES)
        self._locks = [threading.Lock() for _ in range(256)]

    def added_to(self, page: Download, max_bytes: int) -> Download:
        texts: dict[str, str] = {}
        faults: list[str] = []

        def stylesheet_at(url: str) -> str | None:
            if len(texts) + len(faults) >= MOST_SHEETS or sum(map(len, texts.values())) > MOST_BYTES_A_PAGE:
                faults.append("the page has too many")
                return None
            with self._locks[hash(url) % len(self._locks)]:
                if (loaded := self._cache.get(url)) is None:
                    loaded = self._load(url)
                    self._cache.put(url, loaded, len(loaded[0] or "") + len(url))
            text, fault = loaded
            if text is None:
                faults.append(str(fault))
            else:
                texts[url] = text
            return text

        # Only the core knows which sheets apply. A page that it refuses is the worker's to report.
        with suppress(InputError):
            parse_download(page, {"max_bytes": max_bytes}, stylesheet_at)
        warnings = [f"hidden text may show, since a stylesheet did not load: {fault}" for fault in faults[:1]]
        return page._replace(stylesheets=texts, warnings=tuple(warnings))

    def _load(self, url: str) -> tuple[str | None, str | None]:
        """The text, or else the fault."""
        try:
            if url[:5].lower() == "data:":
                return read_data_url(url), None
            found = self._get(addresses.checked(url), MOST_BYTES_A_SHEET, ())
        except (Unavailable, SemdomError) as error:
            return None, str(error)
        if found.media_type not in ("text/css", ""):
            return None, f"{addresses.shown(url)} is {found.media_type}, not CSS"
        return _core.decode(found.body, found.charset if is_known_charset(found.charset or "") else None), None
