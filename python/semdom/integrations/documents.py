"""Pages as the texts with flat metadata that retrieval frameworks call documents."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from semdom import addresses
from semdom.batch import discover, parsing, readers
from semdom.batch.events import Entry, Failed, Input, JsonLine, RawPage, Span, Unreadable, is_http
from semdom.batch.readers import jsonl
from semdom.batch.readers.sniff import has_crawl_name
from semdom.batch.rows import chunk_keys
from semdom.batch.settings import DEFAULT_SHARD_SIZE, FieldNames, RecordOptions, checked_settings
from semdom.errors import InputError, SemdomWarning
from semdom.page import Page

Sources: TypeAlias = "str | os.PathLike[str] | Iterable[str | os.PathLike[str]]"

_CONTENT_TYPES = {
    "markdown": "text/markdown",
    "semantic": "text/plain",
    "text": "text/plain",
    "json": "application/json",
}


class Document(NamedTuple):
    text: str
    metadata: dict[str, Any]
    """Strings and numbers only, since several vector stores take nothing else."""
    id: str | None


def as_list(sources: Sources) -> list[str]:
    return [os.fspath(one) for one in ([sources] if isinstance(sources, (str, os.PathLike)) else sources)]


class Converter:
    """The options of a loader, transformer or splitter, checked once. The default is the main content as Markdown."""

    def __init__(
        self, options: Mapping[str, Any], chunks: int | None = None, overlap: int = 0, base_url: str | None = None
    ) -> None:
        options = {"intent": "read content", "format": "markdown", **options}
        records = RecordOptions(chunks, overlap, base_url=base_url)
        self._settings = checked_settings("jsonl", DEFAULT_SHARD_SIZE, FieldNames(), options, records)
        self._content_type = _CONTENT_TYPES[options["format"] or "semantic"]

    def load(self, arguments: list[str], skip_failures: bool = False) -> Iterator[Document]:
        """The documents of web pages, and of whatever `semdom batch` reads."""
        urls = dict.fromkeys(one for one in arguments if is_http(one) and not has_crawl_name(one.partition("?")[0]))
        for name, page in self._pages([one for one in arguments if one not in urls], urls):
            try:
                yield from self._documents(self._parse(page), name, {"source": name})
            except InputError as error:
                if not skip_failures:
                    raise type(error)(f"{name}: {error}") from None
                warnings.warn(f"skipping {name}: {error}", SemdomWarning, stacklevel=2)

    def convert(self, page: RawPage, metadata: Mapping[str, Any]) -> list[Document]:
        """The documents of a page that the caller holds. Its own metadata is kept."""
        return self._documents(self._parse(page), page.id, metadata)

    def _pages(self, files: list[str], urls: Iterable[str]) -> Iterator[tuple[str, RawPage | Failed | str]]:
        settings, nowhere = self._settings, Path(os.devnull)
        if files:
            discover.check(files, nowhere, settings)
        found = {file.path: file for file in discover.discover(files, nowhere, settings)}
        for file in sorted(found.values(), key=lambda file: file.name):
            source = Input(0, file.path, file.name, file.size, file.stamp, file.named, file.name, file.fault)
            position = 0
            for event in readers.read(Span(source), settings):
                entry = jsonl.parse(event, settings.fields) if isinstance(event, JsonLine) else event
                position += isinstance(entry, Entry)
                if isinstance(entry, Unreadable):
                    yield file.name, Failed(entry.cause)
                elif isinstance(entry, (RawPage, Failed)):
                    yield entry.id or f"{file.name}:{position}", entry
        yield from ((addresses.without_login(url), url) for url in urls)

    def _parse(self, page: RawPage | Failed | str) -> Page:
        if isinstance(page, Failed):
            raise InputError(page.cause)
        if isinstance(page, RawPage):
            return parsing.parse_page(page, parsing.options_for(page, self._settings))
        from semdom.fetching.single_page import fetch

        options = parsing.options_for(RawPage(None), self._settings)
        return fetch(page, **{name: value for name, value in options.items() if name != "url"})

    def _documents(self, page: Page, id: str | None, given: Mapping[str, Any]) -> list[Document]:
        about, records = page.metadata, self._settings.records
        found = {
            "url": page.url,
            "title": about.title,
            "author": about.author,
            "language": about.language,
            "date": about.date,
        }
        metadata = {name: value for name, value in found.items() if value} | {
            **given,
            "content_type": self._content_type,
        }
        if records.chunks is None:
            return [Document(page.render(**self._settings.rendering), metadata, id)]
        chunks = page.chunks(records.chunks, records.overlap, **self._settings.rendering)
        return [
            Document(
                chunk.text,
                metadata
                | {"headings": " > ".join(chunk.headings), "tokens": chunk.tokens}
                | ({"url": chunk.url} if chunk.url else {}),
                id and f"{id}#{key}",
            )
            for chunk, key in zip(chunks, chunk_keys(chunks), strict=True)
        ]
