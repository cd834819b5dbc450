"""Opens inputs, on this disk, over HTTP or through fsspec, and unpacks them."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import IO, Any, Literal

from semdom.batch.events import Input, describe, is_http
from semdom.batch.settings import NetworkOptions
from semdom.extras import require

Compression = Literal["gzip", "zstd"]

GZIP_MAGIC = b"\x1f\x8b\x08"
_BLOCK = 1 << 16
_REMOTE_BLOCK = 4 << 20


def open_input(source: Input, network: NetworkOptions, *, from_start: bool = True) -> IO[bytes]:
    """`from_start` says that the whole file is likely to be read, and not just its first bytes and a later part."""
    if not source.is_remote:
        return Path(source.path).open("rb", buffering=_BLOCK)
    if is_http(source.path):
        from semdom.batch.web.remote_file import RemoteFile

        return io.BufferedReader(RemoteFile(source.path, network, from_start=from_start), _BLOCK)
    system, path = require("fsspec.core", "reading a URL").url_to_fs(source.path)
    file: IO[bytes] = system.open(path, "rb", block_size=_REMOTE_BLOCK)
    return file


def compression_of(head: bytes) -> Compression | None:
    if head.startswith(GZIP_MAGIC):
        return "gzip"
    # A skippable frame may come first: https://www.rfc-editor.org/rfc/rfc8878#section-3.1.2
    if head.startswith(b"\x28\xb5\x2f\xfd") or (head[1:4] == b"\x2a\x4d\x18" and head[0] >> 4 == 5):
        return "zstd"
    return None


def _decompressor(compression: Compression) -> Any:
    if compression == "gzip":
        # ISA-L inflates in a third of zlib's time, and a gzip stream is what cannot be shared between cores.
        isal = require("isal.igzip_lib", "reading gzipped WARC or JSONL")
        return isal.IgzipDecompressor(flag=isal.DECOMP_GZIP)
    zstd = require("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd", "reading zstd")
    # Corpora are often packed with `--long=31`, which the default refuses.
    return zstd.ZstdDecompressor(options={zstd.DecompressionParameter.window_log_max: 31})


class Unpacked(io.RawIOBase):
    """The bytes in a gzip or zstd file, from its current place. Damage ends them, and is then named by `fault`.

    With `single`, they also end with each member, until `next_member` is called.
    """

    def __init__(self, file: IO[bytes], compression: Compression, *, single: bool = False) -> None:
        self._file, self._compression, self._single = file, compression, single
        self._decompressor = _decompressor(compression)
        self._unused = b""
        self._given = 0
        self.member_start = file.tell()
        self.fault: str | None = None

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._given

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        while size and not self.fault:
            if self._decompressor.eof and (self._single or not self.next_member()):
                break
            needs_input = self._decompressor.needs_input
            packed = (self._unused or self._file.read(_BLOCK)) if needs_input else b""
            self._unused = b""
            try:
                data: bytes = self._decompressor.decompress(packed, size)
            except Exception as error:  # The two libraries' errors share no base.
                self.fault = f"the {self._compression} data is damaged: {describe(error)}"
                break
            if data:
                self._given += len(data)
                return data
            if needs_input and not packed and not self._decompressor.eof:
                self.fault = f"the {self._compression} data is cut off"
        return b""

    def readinto(self, buffer: Any) -> int:
        filled = 0
        while data := self.read(len(buffer) - filled):
            buffer[filled : filled + len(data)] = data
            filled += len(data)
        return filled

    def next_member(self) -> bool:
        """Step from the end of one member to the next, if there is one. Some writers pad between them."""
        unused = self._decompressor.unused_data
        while not (unused := unused.lstrip(b"\0\r\n")):
            if not (unused := self._file.read(_BLOCK)):
                return False
        self.member_start = self._file.tell() - len(unused)
        self._decompressor, self._unused = _decompressor(self._compression), unused
        return True


def read_up_to(stream: Any, size: int) -> bytes:
    """Read until there are `size` bytes or no more, without setting aside room for them all first."""
    chunks = []
    while size > 0 and (chunk := stream.read(min(size, 8 << 20))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
