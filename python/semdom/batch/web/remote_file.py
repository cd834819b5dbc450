"""A file on a web server, read with range requests: https://www.rfc-editor.org/rfc/rfc9110#name-range-requests."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.request import getproxies

import httpx2

from semdom.batch.events import HEAD_BYTES
from semdom.batch.settings import NetworkOptions
from semdom.batch.web.hosts import PASSING, Hosts, Unavailable
from semdom.fetching.errors import cause_of
from semdom.fetching.transport import REQUEST_ERRORS, client_settings

# Common Crawl's servers also answer 403 to a client that they want to slow down.
_PASSING = PASSING | {403}
# The readers look at a file's start several times.
_KEPT_BYTES = 4 << 20
# Reading on over a gap this short is quicker than a new request.
_SHORT_GAP = 1 << 18
_CONTENT_RANGE = re.compile(r"bytes[ =](?:(\d+)-\d+|\*)/(\d+|\*)")


@cache
def _connections(network: NetworkOptions, _proxies: object) -> tuple[httpx2.Client, Hosts]:
    """The limit is on silence, since a large file may take hours. A client reads its proxies only once."""
    try:
        client = httpx2.Client(**client_settings(), timeout=network.timeout, follow_redirects=True)
    except (ImportError, ValueError, httpx2.InvalidURL):  # The library's message would print the proxy's password.
        raise Unavailable("cannot use the proxy settings: each must be an http or https URL") from None
    return client, Hosts(network.retries)


def look_up(url: str, network: NetworkOptions) -> tuple[int, str, bytes]:
    """The size (0 if unknown), stamp and first bytes. It asks with GET, which is all that a signed URL allows."""
    with RemoteFile(url, network, from_start=False) as file:
        head = io.BufferedReader(file, HEAD_BYTES).read(HEAD_BYTES)
        return file.size or 0, file.stamp or "none", head


class RemoteFile(io.RawIOBase):
    """After a dropped connection it asks for the rest. Where the server ignores ranges, it reads up to there again."""

    def __init__(self, url: str, network: NetworkOptions, *, from_start: bool) -> None:
        self._response: httpx2.Response | None = None
        self._client, self._hosts = _connections(network, frozenset(getproxies().items()))
        self._url = url
        self.size: int | None = None
        self.stamp: str | None = None
        self._has_ranges = True
        self._at = 0
        self._start = bytearray()
        self._chunks: Iterator[bytes] = iter(())
        self._chunk = memoryview(b"")
        self._chunk_at = 0 if from_start else -1
        """Where `_chunk` lies in the file. A request that starts there goes on with a long read."""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            if self.stamp is None:
                self._hosts.ask(self._url, lambda: self._read(1), _PASSING)
            if self.size is None or (not self._has_ranges and self.size > _KEPT_BYTES):
                raise Unavailable("this format needs range requests, which the server ignores: download the file")
            offset += self.size
        elif whence == io.SEEK_CUR:
            offset += self._at
        if offset < 0:
            raise OSError("a seek before the start of the file")
        self._at = offset
        return offset

    def readinto(self, buffer: Any) -> int:
        data: bytes | bytearray | memoryview = self._start[self._at : self._at + len(buffer)]
        if not data:
            data = self._hosts.ask(self._url, lambda: self._read(len(buffer)), _PASSING)
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _read(self, most: int) -> memoryview:
        """Some bytes from the current place, or none at the end of the file."""
        try:
            if self._at < self._chunk_at or (
                self._has_ranges and self._at > self._chunk_at + len(self._chunk) + _SHORT_GAP
            ):
                self._hang_up()
            while self.size is None or self._at < self.size:
                is_new = self._response is None
                if is_new:
                    self._request(most)
                while self._at >= self._chunk_at + len(self._chunk) and self._next_chunk():
                    pass
                if data := self._chunk[self._at - self._chunk_at :][:most]:
                    return data
                is_whole = self._response is not None and self._response.status_code != 206
                self._hang_up()
                if self.size is None and (is_whole or is_new):
                    self.size = self._chunk_at
                elif is_new and self._at < (self.size or 0):
                    raise Unavailable("the answer was cut off")
            return memoryview(b"")
        except REQUEST_ERRORS as error:
            self._hang_up()
            is_silent = isinstance(error, httpx2.TimeoutException)
            raise Unavailable("the server stopped answering" if is_silent else cause_of(error)) from None

    def _next_chunk(self) -> bool:
        self._chunk_at += len(self._chunk)
        self._chunk = memoryview(b"")
        self._chunk = memoryview(next(self._chunks, b""))
        if self._chunk_at <= len(self._start) < _KEPT_BYTES:
            self._start += self._chunk[len(self._start) - self._chunk_at :]
        return bool(self._chunk)

    def _request(self, most: int) -> None:
        # After a jump, the reader may want only a little.
        last = "" if self._at == self._chunk_at else self._at + most - 1
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={self._at}-{last}"} if self._at or last else {})
        response = self._client.send(self._client.build_request("GET", self._url, headers=headers), stream=True)
        try:
            self._chunk_at = self._check(response)
        except Unavailable:
            response.close()
            raise
        self._response, self._chunks = response, iter(()) if response.status_code == 416 else response.iter_raw()

    def _check(self, response: httpx2.Response) -> int:
        """Learn what an answer says of the file, and return where in the file its body starts."""
        status, headers = response.status_code, response.headers
        if status == 416:  # There is nothing from here on.
            return self._at
        if status not in (200, 206):
            cause = f"the server answered HTTP {status} {response.reason_phrase[:60]}".rstrip()
            raise Unavailable(cause, status, headers.get("retry-after"))
        start, size = 0, headers.get("content-length", "")
        if status == 206:
            found = _CONTENT_RANGE.match(headers.get("content-range", ""))
            if not found or int(found[1] or 0) > self._at:
                raise Unavailable("the server sent another part of the file than it was asked for", status)
            start, size = int(found[1] or 0), found[2]
        elif "range" in response.request.headers:
            self._has_ranges = False
        stamp = headers.get("etag") or headers.get("last-modified") or "none"
        if self._at and self.stamp not in (None, stamp):
            raise Unavailable("the file changed on the server while it was being read", status)
        self.stamp, self.size = stamp, int(size) if size.isdecimal() else self.size
        return start

    def _hang_up(self) -> None:
        if self._response is not None:
            self._response.close()
            self._response, self._chunks = None, iter(())
            self._chunk_at, self._chunk = self._chunk_at + len(self._chunk), memoryview(b"")
