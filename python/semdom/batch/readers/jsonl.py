"""JSON Lines: https://jsonlines.org."""

from __future__ import annotations

import codecs
import io
import json
from collections.abc import Callable, Iterator
from itertools import count
from typing import IO

import msgspec

from semdom import _core
from semdom.batch.events import Begin, End, Event, Failed, JsonLine, RawPage, Reached, Resumable, Skipped, Span
from semdom.batch.readers.files import Unpacked
from semdom.batch.readers.rows import page_from
from semdom.batch.readers.sniff import FileType
from semdom.batch.settings import FieldNames, Settings

# A line that is not yet all in the buffer is searched for its end a byte at a time.
_BUFFER = 1 << 21
_split_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def read(file: IO[bytes], span: Span, file_type: FileType, settings: Settings) -> Iterator[Event]:
    unpacked = Unpacked(file, file_type.compression) if file_type.compression else None
    stream: IO[bytes] = io.BufferedReader(unpacked, _BUFFER) if unpacked else file
    at = _first_line(file, span) if span.start else 0
    yield Begin(span, at)
    if at is None:
        yield End(None)
        return
    readline = _transcoded_lines(stream, file_type.codec) if file_type.codec else stream.readline
    longest = 3 * settings.max_bytes + (1 << 20)  # Escapes make a line longer than its page.
    for number in count(1):
        if span.end is not None and at >= span.end:
            yield End(at)
            return
        if file_type.is_plain_jsonl:
            yield Resumable(at)
        line = readline(longest)
        length = len(line)
        if not line.endswith(b"\n"):
            if length >= longest:
                yield Failed(f"the line is longer than {longest} bytes: raise --max-bytes to read it", at)
                at += length + _finish_line(readline)
                continue
            if unpacked and unpacked.fault:
                yield Failed(unpacked.fault, at)
                break
            if not line:
                break
        line = line.removeprefix(codecs.BOM_UTF8)  # On any line, since files get joined.
        yield Skipped(counted=False) if line.isspace() or not line else JsonLine(line, at)
        at += length
        if number % 16 == 0:
            yield Reached(file.tell())
    yield End(None)


def _first_line(file: IO[bytes], span: Span) -> int | None:
    """Go to the first line that starts in the span."""
    at = file.seek(span.start - 1)
    while rest := file.readline(_BUFFER):
        at += len(rest)
        if rest.endswith(b"\n"):
            return at
        if span.end is not None and at >= span.end:
            break
    return None


def _finish_line(readline: Callable[[int], bytes]) -> int:
    length = 0
    while rest := readline(_BUFFER):
        length += len(rest)
        if rest.endswith(b"\n"):
            break
    return length


def _transcoded_lines(stream: IO[bytes], codec: str) -> Callable[[int], bytes]:
    """PowerShell's `>` writes UTF-16."""
    text = io.TextIOWrapper(stream, codec, "replace", newline="\n")
    return lambda limit: text.readline(limit).encode()


def parse(line: JsonLine, fields: FieldNames) -> RawPage | Failed:
    """The page goes from the line to UTF-8 directly, in under half the time that `json` takes by way of a `str`."""
    try:
        raw = _split_fields(line.data)
        page = _core.unquote_json(bytes(raw.pop(fields.html)))
        row = {name: msgspec.json.decode(value) for name, value in raw.items()}
    except (KeyError, RecursionError, ValueError):
        return _parse_unusual(line, fields)
    return page_from(row | {fields.html: page}, fields, line.offset, is_text=True)


def _parse_unusual(line: JsonLine, fields: FieldNames) -> RawPage | Failed:
    """Python's own parser names a fault, and takes the NaN and lone surrogates that Python's own writer produces."""
    try:
        row = json.loads(line.data.decode())
    except UnicodeDecodeError as error:
        return Failed(f"the line is not UTF-8: byte {error.start + 1} is invalid", line.offset)
    except json.JSONDecodeError as error:
        fault = "more follows the object, with no line feed," if error.msg == "Extra data" else error.msg
        cause = f"the line is not valid JSON: {fault.removesuffix(' at')} at character {error.pos + 1}"
        return Failed(cause, line.offset)
    except (RecursionError, ValueError):
        return Failed("the line nests too deeply, or holds too long a number", line.offset)
    if not isinstance(row, dict):
        return Failed("the line is not a JSON object", line.offset)
    return page_from(row, fields, line.offset)
