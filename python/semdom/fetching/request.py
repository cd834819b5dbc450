"""The HTTP requests of one fetch, each through its redirects and within a size."""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Callable, Mapping
from contextlib import aclosing, suppress
from typing import NamedTuple
from urllib.parse import urljoin

import httpx2

from semdom import addresses
from semdom.errors import FetchError, LimitError, OptionError
from semdom.fetching.errors import NotAPageError, StatusError, cause_of
from semdom.fetching.headers import content_type, has_credentials
from semdom.fetching.repair import repair_answers
from semdom.fetching.transport import REQUEST_ERRORS, USER_AGENT

MOST_REDIRECTS = 20
_MEDIA = re.compile(r"image/(?!svg)|audio/|video/|font/|application/(?:pdf|zip|wasm)$")
# They come along when headers are copied from a browser, and a GET has no body.
_BODY_HEADERS = ("content-length", "transfer-encoding")
# A cookie goes back as it came, whatever its encoding.
_BYTE_FOR_BYTE = "latin-1"
_GZIP_START = b"\x1f\x8b"
# Each member copies the rest of the answer.
_MOST_GZIP_MEMBERS = 256

UrlRule = Callable[[str], bool]


class Answer(NamedTuple):
    url: str
    """After redirects. It may hold a login."""
    headers: httpx2.Headers
    body: bytes
    media_type: str
    charset: str | None


class Requester:
    """Its requests share their cookies. `headers` go to the origin of `url` alone."""

    def __init__(self, http: httpx2.AsyncClient, url: str, headers: Mapping[str, str]) -> None:
        self._http = http
        self._url = url
        self._headers = {
            name.encode(): value.encode() for name, value in headers.items() if name.lower() not in _BODY_HEADERS
        }
        self._cookies = httpx2.Cookies()
        self.has_credentials = has_credentials(url, headers)

    async def get(self, asked: str, accept: str, max_bytes: int, may_follow: UrlRule) -> Answer:
        url = asked
        for _ in range(MOST_REDIRECTS + 1):
            name = addresses.shown(url)
            try:
                async with aclosing(await self._send(url, accept)) as response:
                    if not response.has_redirect_location:
                        return await _read(url, response, max_bytes)
                url = addresses.checked(urljoin(url, header_text(response.headers, "location")))
            except OptionError as error:
                raise FetchError(f"{name} redirects badly: {error}") from None
            except REQUEST_ERRORS as error:
                raise FetchError(f"cannot fetch {name}: {cause_of(error)}") from None
            check_redirect(name, url, may_follow)
        raise too_many_redirects(asked)

    async def _send(self, url: str, accept: str) -> httpx2.Response:
        headers = httpx2.Headers({"User-Agent": USER_AGENT, "Accept": accept, "Accept-Encoding": "gzip"})
        if addresses.may_share_headers(self._url, url):
            headers.update(self._headers)
        request = httpx2.Request("GET", _as_browsers_read(url), headers=headers, extensions={"trace": repair_answers})
        request.headers.encoding = _BYTE_FOR_BYTE
        self._cookies.set_cookie_header(request)
        response = await self._http.send(request, stream=True)
        response.headers.encoding = _BYTE_FOR_BYTE
        self._cookies.extract_cookies(response)
        return response


def check_redirect(source: str, target: str, may_follow: UrlRule) -> None:
    if not may_follow(target):
        raise FetchError(f"{addresses.shown(source)} redirects to {addresses.shown(target)}, which is not allowed")


def too_many_redirects(url: str) -> FetchError:
    return FetchError(f"cannot fetch {addresses.shown(url)}: more than {MOST_REDIRECTS} redirects")


def header_text(headers: httpx2.Headers, name: str) -> str:
    """A header's first value. Servers write URLs in UTF-8."""
    return next(iter(headers.get_list(name)), "").encode(headers.encoding).decode(errors="replace")


def _as_browsers_read(url: str) -> str:
    """Without tabs and line breaks, and with slashes for backslashes. The check of its origin reads it so too."""
    return re.sub(r"^[^?#]*", lambda start: start[0].replace("\\", "/"), re.sub("[\t\r\n]", "", url))


async def _read(url: str, response: httpx2.Response, max_bytes: int) -> Answer:
    name, headers = addresses.shown(url), response.headers
    if response.status_code >= 300:
        message = f"{name} answered HTTP {response.status_code} {response.reason_phrase[:60]}".rstrip()
        raise StatusError(message, response.status_code, headers.get("retry-after"))
    media_type, charset = content_type(headers.get("content-type", ""))
    if _MEDIA.match(media_type):
        raise NotAPageError(f"{name} is {media_type}, not a web page")
    # httpx takes a deflate stream that is cut off for a whole one, and on Python 3.10 a gzip stream too.
    is_zlib = headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    chunks, size = [], 0
    async for chunk in response.aiter_raw() if is_zlib else response.aiter_bytes():
        chunks.append(chunk)
        if (size := size + len(chunk)) > max_bytes:
            break
    body = b"".join(chunks)
    if is_zlib and 0 < size <= max_bytes:
        body = _decompress(body, max_bytes)
    if len(body) > max_bytes:
        raise LimitError(f"{name} is larger than {max_bytes} bytes: raise max_bytes to read it")
    return Answer(url, headers, body, media_type, charset)


def _decompress(data: bytes, max_bytes: int) -> bytes:
    """Up to one byte past the limit. Gzip may have several members, and deflate may lack its zlib wrapper."""
    is_wrapped = data.startswith(_GZIP_START) or (data[0] & 15 == 8 and int.from_bytes(data[:2], "big") % 31 == 0)
    members: list[bytes] = []
    room = max_bytes + 1
    while room and (not members or data.startswith(_GZIP_START)):
        if len(members) == _MOST_GZIP_MEMBERS:
            raise ValueError(f"the answer's gzip has over {_MOST_GZIP_MEMBERS} members")
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32 if is_wrapped else -zlib.MAX_WBITS)
        members.append(member := stream.decompress(data, room))
        room -= len(member)
        if room and not stream.eof:
            # Some servers leave out gzip's checksum. Only a stream that lacks nothing else ends on being given it.
            with suppress(zlib.error):
                stream.decompress(struct.pack("<II", zlib.crc32(member), len(member)))
            if not stream.eof or not data.startswith(_GZIP_START):
                raise ValueError("the answer was cut off")
        data = stream.unused_data
    return b"".join(members)
