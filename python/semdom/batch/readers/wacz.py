"""WACZ, a ZIP of WARC files: https://specs.webrecorder.net/wacz/1.1.1/. A span counts those files."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import IO

from semdom.batch.events import Begin, End, Entry, Event, Failed, Reached, Resumable, Span, describe
from semdom.batch.readers import warc
from semdom.batch.readers.sniff import detect_type, has_crawl_name
from semdom.batch.settings import Settings


def read(file: IO[bytes], span: Span, settings: Settings) -> Iterator[Event]:
    yield Begin(span, span.start)
    for event in _events(file, span, settings, may_nest=True):
        yield Reached(file.tell()) if isinstance(event, Reached) else event
    yield End(None)


def _events(file: IO[bytes], span: Span, settings: Settings, may_nest: bool) -> Iterator[Event]:
    """A collection from Browsertrix is a WACZ that holds other WACZ files."""
    import zipfile

    # The last two are for a password, and for a way of packing that Python lacks.
    damage = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, NotImplementedError)
    try:
        archive = zipfile.ZipFile(file)
    except damage as error:
        yield Failed(f"the WACZ is damaged or cut off: {describe(error)}")
        return
    names = sorted({name for name in archive.namelist() if _holds_records(name, may_nest)})
    if not names:
        yield Failed("the WACZ holds no WARC file")
    for number, name in enumerate(names[span.start :], span.start):
        if may_nest:
            yield Resumable(number)
        inner = Span(span.input._replace(name=name))
        try:
            with archive.open(name) as member:
                file_type = detect_type(member, inner.input, settings.fields)
                if file_type.format == "wacz":
                    yield from _events(member, inner, settings, may_nest=False)
                elif file_type.format == "warc":
                    events = warc.read(member, inner, file_type, settings)
                    yield from (event for event in events if isinstance(event, Entry | Reached))
                else:
                    yield Failed(f"{name}: {file_type.fault or 'it is no WARC'}")
        except damage as error:
            yield Failed(f"{name} is damaged: {describe(error)}")


def _holds_records(name: str, may_nest: bool) -> bool:
    name = name.lower()
    is_warc = ".warc" in name.rpartition("/")[2] and has_crawl_name(name)
    # macOS adds a file of attributes for each one that it zips.
    return (is_warc or (may_nest and name.endswith(".wacz"))) and not name.startswith("__macosx/")
