"""WARC, through FastWARC: https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/.

A span that starts in mid-file looks for what seems to be a record. That can be wrong, as when a record's body is
itself a WARC, so the coordinator checks it against where the span before ended. The same search steps over damage.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Generator, Iterator
from typing import IO, Any

from semdom.batch.events import Begin, End, Entry, Event, Failed, RawPage, Reached, Resumable, Skipped, Span
from semdom.batch.readers import http
from semdom.batch.readers.files import GZIP_MAGIC, Unpacked, read_up_to
from semdom.batch.readers.sniff import FileType
from semdom.batch.settings import Settings
from semdom.errors import InputError
from semdom.extras import require
from semdom.page.sources import format_of_media_type

_RECORD_START = re.compile(rb"WARC/[01]\.\d+\r?\n[\w-]+:")
_SEARCH_BLOCK = 1 << 16
# Enough of a gzip member to hold its header, its first Huffman table and some text.
_MEMBER_HEAD = 2048
_LONGEST_HEADERS = 1 << 20


def can_split(file: IO[bytes], file_type: FileType) -> bool:
    """Whether records can be found in mid-file: in a plain one, or in one with a gzip member for each record."""
    if file_type.compression != "gzip":
        return file_type.compression is None
    members = Unpacked(file, "gzip", single=True)
    if len(read_up_to(members, 8 << 20)) == 8 << 20 or members.fault or not members.next_member():
        return False
    return _RECORD_START.match(read_up_to(members, 100)) is not None


def read(file: IO[bytes], span: Span, file_type: FileType, settings: Settings) -> Iterator[Event]:
    at = span.start if span.exact else _find_record(file, span.start, span.end, file_type)
    yield Begin(span, at)
    if file_type.compression == "zstd" or (file_type.compression and span.start == 0 and _is_blocked(file)):
        stream = Unpacked(file, file_type.compression)
        yield from _read_member(stream, None, file, settings)
        at = None
    while at is not None and (span.end is None or at < span.end):
        file.seek(at)
        reading = _read_members if file_type.compression else _read_plain
        at, damaged = yield from reading(file, span.end, settings)
        if damaged and at is not None:
            at = _find_record(file, at + 1, None, file_type)
    yield End(at)


def _is_blocked(file: IO[bytes]) -> bool:
    """Whether the gzip members are blocks of a fixed size, as bgzip writes them, which records run across."""
    members = Unpacked(file, "gzip", single=True)
    first = read_up_to(members, 8 << 20)
    second = len(first) < 8 << 20 and not members.fault and members.next_member() and read_up_to(members, 100)
    file.seek(0)
    return bool(second and not members.fault and not _RECORD_START.match(second))


# Both of these return where they stopped (None at the end of the file), and whether damage stopped them.
_Reading = Generator[Event, None, tuple[int | None, bool]]


def _read_plain(file: IO[bytes], end: int | None, settings: Settings) -> _Reading:
    last, length = file.tell(), 0
    held: Entry | None = None  # Only what follows a record shows whether it was whole.
    try:
        for record in _records(file):
            if held is not None:
                yield from (held, Reached(last))
            if end is not None and record.stream_pos >= end:
                return record.stream_pos, False
            yield Resumable(record.stream_pos)
            last, length = record.stream_pos, record.content_length
            held = _item(record, last, settings)
    except OSError as error:
        _raise_unless_damage(error)
        if held is None:
            yield Failed("what is here is no WARC record", last)
        elif isinstance(held, RawPage) and _runs_into_next(file, last, length):
            yield Failed("the record is cut off: another starts inside it", last, held.id, held.url)
        else:
            yield from (held, Reached(last), Failed("what follows this record is no WARC record", last))
        # The search goes on from within the last record, since a cut-off one swallows the start of the next.
        return last, True
    if held is not None:
        yield from (held, Reached(last))
    return None, False


def _runs_into_next(file: IO[bytes], start: int, length: int) -> bool:
    """Whether another record starts within the length that a plain one claims, as where a cut-off file was added to."""
    file.seek(start)
    end = start + file.read(_LONGEST_HEADERS).find(b"\r\n\r\n") + 4 + length
    found = _find_record(file, start + 1, end, FileType("warc"))
    return found is not None and found < end


def _read_members(file: IO[bytes], end: int | None, settings: Settings) -> _Reading:
    members = Unpacked(file, "gzip", single=True)
    while end is None or members.member_start < end:
        yield Resumable(members.member_start)
        if not (yield from _read_member(members, members.member_start, file, settings)):
            return members.member_start, True
        if not members.next_member():
            return None, False
    return members.member_start, False


def _read_member(
    stream: Unpacked, offset: int | None, file: IO[bytes], settings: Settings
) -> Generator[Event, None, bool]:
    """Yields the records of one member or stream, and returns whether it was whole."""
    held: Entry | None = None  # A member's checksum comes after its last record.
    fault = None
    try:
        for record in _records(stream):
            if held is not None:
                yield from (held, Reached(file.tell()))
            held = _item(record, offset, settings)
    except OSError as error:
        _raise_unless_damage(error)
        fault = "the compressed data holds something that is no WARC record"
    fault = stream.fault or fault
    suspect = stream.fault is not None and (isinstance(held, Failed) or "damaged" in stream.fault)
    if held is not None and not suspect:
        yield from (held, Reached(file.tell()))
    if fault:
        known = (held.id, held.url) if suspect and isinstance(held, (RawPage, Failed)) else (None, None)
        yield Failed(fault, offset, *known)
    return fault is None


def _records(stream: Any) -> Any:
    warc = require("fastwarc.warc", "reading WARC")
    options = {"parse_http": False, "stream_detect": False, "max_header_len": _LONGEST_HEADERS}
    return warc.ArchiveIterator(stream, **options)


def _raise_unless_damage(error: OSError) -> None:
    """FastWARC's own errors are bare. The others come from the file system, and may pass."""
    if type(error) is not OSError or error.errno is not None:
        raise error


def _item(record: Any, offset: int | None, settings: Settings) -> Entry:
    headers = record.headers
    id = headers.get("WARC-Record-ID")
    # WARC 1.0's grammar put the URI in angle brackets, and wget followed it.
    url = (headers.get("WARC-Target-URI") or "").removeprefix("<").removesuffix(">") or None
    if not (headers.get("Content-Length") or "").isdigit():
        return Failed("the record is cut off or damaged: it has no Content-Length", offset, id, url)
    length = record.content_length
    wanted = (headers.get("WARC-Type") or "").lower() in ("response", "resource")
    block = read_up_to(record.reader, min(length, settings.max_bytes + _LONGEST_HEADERS)) if wanted else b""
    # FastWARC hands over a short record without a word.
    if (found := len(block) + record.reader.consume()) < length:
        return Failed(f"the record is cut off: it has {found} of its {length} bytes", offset, id, url)
    try:
        page = _page(block, headers, settings.max_bytes) if wanted else None
    except InputError as error:
        return Failed(str(error), offset, id, url)
    if page is None:
        return Skipped()
    if len(block) < length or len(page.html) > settings.max_bytes:
        return Failed(f"the page is larger than {settings.max_bytes} bytes: raise --max-bytes", offset, id, url)
    return page._replace(id=id, url=url, offset=offset, has_lasting_id=False)


def _page(block: bytes, headers: Any, limit: int) -> RawPage | None:
    """The page in a record's block, if it holds one."""
    media = http.media_type(headers.get("Content-Type") or "")
    metadata: dict[str, Any] = {"date": headers.get("WARC-Date")}
    codings = ""
    if block.startswith(b"HTTP/") and not media.is_html:
        response, block = http.split_response(block)
        media = http.media_type(",".join(response.get_multiple("Content-Type")))
        codings = ",".join((*response.get_multiple("Content-Encoding"), *response.get_multiple("Transfer-Encoding")))
        metadata["status"] = status = response.status_code
        if status is not None and (status in (204, 205) or 300 <= status < 400 or status < 200):
            return None
    identified = http.media_type(headers.get("WARC-Identified-Payload-Type") or "")
    if media.essence in (None, "application/http"):
        media = identified
    is_markdown = format_of_media_type(media.essence or "") == "markdown"
    if media.essence and not (media.is_html or is_markdown):
        return None
    if "WARC-Segment-Number" in headers:
        raise InputError("the page is split over several records, which semdom does not join")
    if truncated := headers.get("WARC-Truncated"):
        metadata["truncated"] = truncated
    body = http.decode(block, codings, limit, bool(truncated))
    if not media.essence and (not http.is_markup(body) or body.lstrip().startswith((b"<?xml", b"<svg"))):
        return None
    # The crawler looked at the bytes, and the server may call anything HTML.
    if identified.essence and not (
        identified.is_html or identified.essence.startswith("text/") or http.is_markup(body)
    ):
        return None
    return RawPage(body, metadata=metadata, charset=media.charset, input_format="markdown" if is_markdown else None)


def _find_record(file: IO[bytes], start: int, end: int | None, file_type: FileType) -> int | None:
    """The first place in a range where a record seems to start."""
    magic = GZIP_MAGIC if file_type.compression else b"WARC/"
    while end is None or start < end:
        file.seek(start)
        block = file.read(_SEARCH_BLOCK + _MEMBER_HEAD)
        at = -1
        while 0 <= (at := block.find(magic, at + 1)) < _SEARCH_BLOCK:
            if _starts_record(block[at : at + _MEMBER_HEAD], file_type):
                return start + at
        if len(block) <= _SEARCH_BLOCK:
            break
        start += _SEARCH_BLOCK
    return None


def _starts_record(head: bytes, file_type: FileType) -> bool:
    try:
        return bool(
            _RECORD_START.match(zlib.decompressobj(31).decompress(head, 100) if file_type.compression else head)
        )
    except zlib.error:
        return False
