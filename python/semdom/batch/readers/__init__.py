"""From a span of an input to its events. One module a format."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from semdom.batch.events import (
    Begin,
    End,
    Entry,
    Event,
    Failed,
    Input,
    RawPage,
    Reached,
    Resumable,
    Skipped,
    Span,
    Unreadable,
    describe,
    is_http,
    on_this_disk,
)
from semdom.batch.readers import jsonl, parquet, wacz, warc
from semdom.batch.readers.files import open_input, read_up_to
from semdom.batch.readers.sniff import detect_type, has_page_name
from semdom.batch.settings import Settings
from semdom.extras import MissingExtraError
from semdom.page.sources import format_of_name

# Some tens of milliseconds of work: short enough for all cores to finish together, long enough to hide the messages.
PIECE_BYTES = 2 << 20
# A span's results wait in memory for those before it.
_MOST_PIECES = 4
# Each piece of a remote file costs a few requests.
_REMOTE_PIECE_BYTES = 32 << 20


class Division(NamedTuple):
    """How an input divides into spans that can be read side by side."""

    length: int
    step: int
    most_steps: int = 1
    """How many steps one span may take."""


def read(span: Span, settings: Settings) -> Iterator[Event]:
    """The events of a span. A fault of the input is an event, never an exception."""
    skip, begun, is_remote = span.skip, False, span.input.is_remote
    try:
        for event in _read(span, settings):
            begun = True
            if skip and isinstance(event, Entry):
                skip -= 1
            elif isinstance(event, Resumable):
                if is_remote and not skip:
                    yield event
            elif not (skip and isinstance(event, Reached)):
                yield event
    except MissingExtraError:
        raise
    except Exception as error:  # Each of fsspec's file systems has errors of its own.
        if not begun:
            yield Begin(span._replace(exact=True), span.start)
        yield Unreadable(f"cannot read the file: {describe(error)}")


def _read(span: Span, settings: Settings) -> Iterator[Event]:
    source = span.input
    if source.fault:
        yield from (Begin(span, 0), Unreadable(source.fault))
        return
    local = on_this_disk(source.path)
    if local and has_page_name(source.name):
        yield from (Begin(span, 0), _saved_page(Path(local), source, settings), End(None))
        return
    with open_input(source, settings.network, from_start=span.start == 0) as file:
        file_type = detect_type(file, source, settings.fields)
        if file_type.format == "jsonl":
            yield from jsonl.read(file, span, file_type, settings)
        elif file_type.format == "warc":
            yield from warc.read(file, span, file_type, settings)
        elif file_type.format == "wacz":
            yield from wacz.read(file, span, settings)
        elif file_type.format == "parquet":
            yield from parquet.read(file, span, settings)
        elif file_type.format == "page":
            html = Path(local) if local else read_up_to(file, settings.max_bytes + 1)
            yield from (Begin(span, 0), _saved_page(html, source, settings), End(None))
        else:
            yield from (Begin(span, 0), Failed(file_type.fault) if file_type.fault else Skipped(), End(None))


def _saved_page(content: Path | bytes, source: Input, settings: Settings) -> RawPage:
    base, place, url, root = settings.records.base_url, source.place, None, None
    if base:
        url = base + quote(place.removesuffix(".gz") if has_page_name(place) else place, safe="/~!$&'*+,;=:@")
    # A page that a link leads to may lie outside the tree.
    if isinstance(content, Path) and content.as_posix().endswith(f"/{place}"):
        root = str(content)[: -len(place)]
    return RawPage(content, source.name, url, input_format=format_of_name(source.name), root=root)


def divide(source: Input, settings: Settings, jobs: int) -> Division | None:
    """How to split an input, or None where it can only be read from its start."""
    if is_http(source.path) and not source.name.lower().endswith(".parquet"):
        return None  # One request at a time is all that a web server should get for a file.
    try:
        with open_input(source, settings.network, from_start=False) as file:
            file_type = detect_type(file, source, settings.fields)
            if file_type.format == "parquet":
                return Division(*groups) if (groups := parquet.divide(file, source, jobs, PIECE_BYTES)) else None
            if file_type.is_plain_jsonl or (file_type.format == "warc" and warc.can_split(file, file_type)):
                return (
                    Division(source.size, _REMOTE_PIECE_BYTES)
                    if source.is_remote
                    else Division(source.size, PIECE_BYTES, _MOST_PIECES)
                )
    except MissingExtraError:
        raise
    except Exception:  # Reading the input will meet the same fault, and report it.
        pass
    return None
