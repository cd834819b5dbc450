"""Repairs an answer's head and framing before httpx reads them, since it refuses faults that browsers pass over."""

from __future__ import annotations

import re
import sys
from typing import Any

import httpcore2

from semdom.fetching.headers import TOKEN

_MOST_HEAD_BYTES = 256 << 10
_READ_BYTES = 64 << 10
_STATUS = re.compile(rb"(?i)\s*HTTP/(\S*)\s+(\d{3})\b(.*)")
_FIELD = re.compile(rf"({TOKEN})[ \t]*:(.*)".encode())
_CHUNK_SIZE = re.compile(rb"\s*([0-9a-fA-F]{1,16})\s*(?:;.*)?\n")
_CONTROLS_TO_SPACES = bytes.maketrans(b"\0\r\n\v\f", b"     ")


async def repair_answers(event: str, details: dict[str, Any]) -> None:
    """A request's `trace` extension. Nothing else in httpx shows each new stream, those through a proxy too."""
    if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
        stream = details["return_value"]
        repairer = _Repairer(stream)
        stream.read, stream.write = repairer.read, repairer.write


class _Repairer:
    """Passes on no byte past the end of a body, which httpx would take for the start of the next answer.

    It ignores the timeout of a read, since the client times a fetch as a whole.
    """

    def __init__(self, stream: httpcore2.AsyncNetworkStream) -> None:
        self._read, self._write = stream.read, stream.write
        self._buffer = bytearray()
        self._awaits_head = self._is_chunked = False
        self._left = sys.maxsize  # Of the body or the chunk.

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer.startswith(b"GET "):  # A proxy's handshake is left alone.
            self._awaits_head = True
            self._buffer.clear()
        await self._write(buffer, timeout)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        if self._awaits_head:
            return await self._head()
        if self._is_chunked and not self._left:
            return await self._chunk_size()
        self._buffer += b"" if self._buffer else await self._read(max_bytes)
        data = self._take(min(self._left, max_bytes))
        self._left -= len(data)
        return data

    async def _head(self) -> bytes:
        line = await self._line()
        if not (status := _STATUS.match(await self._line() if line.isspace() else line)):
            raise httpcore2.RemoteProtocolError("the answer is not HTTP" if line else "the server sent no answer")
        headers, length, self._is_chunked = _repaired(await self._header_lines())
        self._awaits_head = status[2].startswith(b"1")  # An interim answer, such as early hints.
        self._left = 0 if self._is_chunked else length
        version = b"1.0" if status[1] in (b"0.9", b"1.0") else b"1.1"
        first = b"HTTP/%b %b %b" % (version, status[2], status[3].translate(_CONTROLS_TO_SPACES).strip())
        return b"\r\n".join([first, *headers, b"", b""])

    async def _chunk_size(self) -> bytes:
        line = await self._line()
        if not (size := _CHUNK_SIZE.match(line)):
            raise httpcore2.RemoteProtocolError("the answer was cut off")
        if length := int(size[1], 16):
            self._left = length + len(b"\r\n")
            return b"%x\r\n" % length
        await self._header_lines()
        return b"0\r\n\r\n"

    async def _header_lines(self) -> list[bytes]:
        """Unfolded, up to a blank line or the end of the stream."""
        block = bytearray()
        while (line := await self._line()) not in (b"\r\n", b"\n", b""):
            block += line
            _check_size(block)
        return re.split(rb"\n(?![ \t])", bytes(block))

    async def _line(self) -> bytes:
        while (end := self._buffer.find(b"\n")) < 0 and (more := await self._read(_READ_BYTES)):
            _check_size(self._buffer)
            self._buffer += more
        return self._take(end + 1 or len(self._buffer))

    def _take(self, size: int) -> bytes:
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data


def _check_size(head: bytearray) -> None:
    if len(head) > _MOST_HEAD_BYTES:
        raise httpcore2.RemoteProtocolError(f"the answer's headers are over {_MOST_HEAD_BYTES >> 10} KB")


def _repaired(lines: list[bytes]) -> tuple[list[bytes], int, bool]:
    """The headers that mean something, the most bytes that the body has, and whether it comes in chunks."""
    headers = []
    lengths: set[int] = set()
    codings: dict[bytes, None] = {}
    for field in filter(None, (_FIELD.match(line.translate(_CONTROLS_TO_SPACES)) for line in lines)):
        name, value = field[1].lower(), field[2].strip()
        if name == b"content-length":
            lengths |= {int(part) for part in value.split(b",") if re.fullmatch(rb"\s*\+?\d{1,18}\s*", part)}
        elif name == b"transfer-encoding":
            codings |= dict.fromkeys(re.findall(rb"chunked|gzip|deflate|compress", value.lower()))
        elif name == b"location":
            headers.append(b"location: " + re.sub(rb"[\1-\10\16-\37\177]", lambda sign: b"%%%02X" % sign[0][0], value))
        else:
            headers.append(b"%b: %b" % (name, value))
    if codings:
        return [*headers, b"transfer-encoding: " + b", ".join(codings)], sys.maxsize, True
    # Lengths that disagree stay, for httpx to refuse.
    return headers + [b"content-length: %d" % length for length in lengths], max(lengths, default=sys.maxsize), False
