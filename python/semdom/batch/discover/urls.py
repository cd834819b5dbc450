"""The URLs that `--fetch` is given, from lists on this disk or on the web."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from semdom import addresses
from semdom.batch.discover import url_lists
from semdom.batch.discover.names import printable
from semdom.batch.events import UNLISTABLE, FoundFile, Input, describe, is_url
from semdom.batch.readers.files import open_input, read_up_to
from semdom.batch.settings import Settings
from semdom.batch.web.hosts import Unavailable
from semdom.errors import InputError, OptionError

# The protocol has no index of indexes, but sites do.
_DEEPEST_SITEMAP = 3


def list_urls(arguments: Sequence[str], settings: Settings) -> Iterator[FoundFile]:
    """A list on this disk that is missing or holds no URL is refused at once, before anything is written."""
    lister = _Lister(settings)
    return chain.from_iterable([lister.argument(argument) for argument in arguments])


class _Lister:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sitemaps: set[str] = set()
        self._per_host: Counter[str] = Counter()

    def argument(self, argument: str) -> Iterator[FoundFile]:
        files = self._list(argument, 0)
        faults: list[FoundFile] = []
        for file in files:
            if not file.fault or file.stamp == UNLISTABLE:
                return chain(faults, [file], files)
            faults.append(file)
        raise InputError(f"{_name(argument)} lists no URL" + (f": {faults[0].fault}" if faults else ""))

    def _list(self, location: str, depth: int) -> Iterator[FoundFile]:
        name = _name(location)
        self._sitemaps.add(location)
        try:
            for listed in url_lists.read(self._content(location), name, self._settings.fields.url):
                yield from self._entry(listed, name, depth)
        except (Unavailable, InputError, OSError) as error:
            may_pass = isinstance(error, Unavailable) and error.status not in (404, 410)
            if depth == 0 and not may_pass:
                raise InputError(f"cannot read {name}: {describe(error)}") from None
            yield FoundFile(name, name, 0, UNLISTABLE, True, fault=f"cannot read the list: {describe(error)}")

    def _entry(self, listed: url_lists.Listed, list_name: str, depth: int) -> Iterator[FoundFile]:
        try:
            url = addresses.checked(listed.url).partition("#")[0]
            if "\ufffd" in url:
                raise OptionError(f"{addresses.shown(url)} is not UTF-8: save the list as UTF-8")
            if listed.is_sitemap and depth == _DEEPEST_SITEMAP:
                raise OptionError("the sitemaps nest too deeply")
        except OptionError as error:
            place = f"{list_name}:{listed.line}"
            yield FoundFile(place, place, 0, "none", True, fault=str(error))
            return
        scheme, _, rest = url.partition("://")
        url = f"{scheme.lower()}://{rest}"
        if not listed.is_sitemap:
            # Taking the hosts in turn keeps all of them busy, and the URLs of each in the list's order.
            self._per_host[host := addresses.origin(url)[1]] += 1
            yield FoundFile(
                url, addresses.without_login(url), 0, listed.last_change or "none", True, turn=self._per_host[host]
            )
        elif url not in self._sitemaps:
            yield from self._list(url, depth + 1)

    def _content(self, location: str) -> bytes:
        if location == "-":
            return sys.stdin.buffer.read()
        if not is_url(location):
            return Path(location).expanduser().read_bytes()
        with open_input(Input(0, location, location, 0, "", True), self._settings.network) as file:
            content = read_up_to(file, url_lists.MOST_BYTES + 1)
        if len(content) > url_lists.MOST_BYTES:
            raise InputError(f"it is larger than {url_lists.MOST_BYTES >> 20} MB")
        return content


def _name(location: str) -> str:
    return "standard input" if location == "-" else printable(addresses.shown(location))
