"""One HTTP GET, within limits of time, size and redirects."""

from __future__ import annotations

import html
import re
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from email.message import Message
from typing import NamedTuple
from urllib.parse import urljoin

import requests

from semdom import addresses
from semdom._core import VERSION
from semdom.errors import FetchError, LimitError, OptionError

MOST_REDIRECTS = 20
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; semdom/{VERSION})",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_MEDIA = re.compile(r"(?:image/(?!svg)|audio/|video/|font/|application/(?:pdf|zip|wasm)$)")
# A page that only forwards is tiny, and does it at once.
_MOST_FORWARDER_BYTES = 2048
_REFRESH = re.compile(
    rb"""(?i)<meta(?=[^<>]*http-equiv=["']?refresh)[^<>]*content=["']?\s*[01]\s*;\s*url\s*=\s*'?([^"'<>\s]+)"""
)


class Download(NamedTuple):
    url: str
    """After redirects, and without a login."""
    body: bytes
    media_type: str
    charset: str | None


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Redirects are followed here, since requests would read their bodies without a limit."""


def get(
    url: str,
    *,
    headers: Mapping[str, str],
    timeout: float,
    max_bytes: int,
    may_follow: Callable[[str], bool] = lambda _: True,
) -> Download:
    """Fetch a URL. `headers` go to its own origin alone, and `may_follow` is asked about each redirect."""
    outcome: Future[Download] = Future()
    deadline = time.monotonic() + timeout

    def work() -> None:
        try:
            outcome.set_result(_follow(url, headers, deadline, max_bytes, may_follow))
        except Exception as error:
            outcome.set_exception(error)

    # Sockets time each read alone, so a slow name server or a dripping reply would outlast any limit.
    worker = threading.Thread(target=work, name="semdom-fetch", daemon=True)
    worker.start()
    worker.join(timeout)
    if not outcome.done() or (outcome.exception() and time.monotonic() >= deadline):
        raise FetchError(f"cannot fetch {addresses.shown(url)}: no full answer within {timeout:g} s")
    return outcome.result()


def _follow(
    asked: str, headers: Mapping[str, str], deadline: float, max_bytes: int, may_follow: Callable[[str], bool]
) -> Download:
    url = asked
    with _Session() as session:
        session.headers.update(_HEADERS)
        for _ in range(MOST_REDIRECTS + 1):
            try:
                own_headers = headers if addresses.may_share_headers(asked, url) else {}
                found = _request(session, url, own_headers, deadline, max_bytes)
                if isinstance(found, Download):
                    return found
                target = addresses.checked(urljoin(url, found))
            except OptionError as error:
                raise FetchError(f"{addresses.shown(url)} redirects badly: {error}") from None
            except (OSError, ValueError) as error:
                raise FetchError(f"cannot fetch {addresses.shown(url)}: {_cause(error)}") from None
            if not may_follow(target):
                raise FetchError(f"{addresses.shown(url)} redirects to {addresses.shown(target)}, which is not allowed")
            url = target
    raise FetchError(f"cannot fetch {addresses.shown(asked)}: more than {MOST_REDIRECTS} redirects")


def _request(
    session: _Session, url: str, headers: Mapping[str, str], deadline: float, max_bytes: int
) -> Download | str:
    """The page, or where it redirects to."""
    name, public_url = addresses.shown(url), addresses.without_login(url)
    # Without an `auth`, requests would send what it finds in ~/.netrc.
    auth = None if public_url != url else lambda request: request
    encoded = {key: value.encode() for key, value in headers.items()}
    with session.get(
        url, headers=encoded, auth=auth, stream=True, allow_redirects=False, timeout=deadline - time.monotonic()
    ) as response:
        if response.is_redirect:
            return response.headers["Location"].encode("latin-1").decode(errors="replace")
        if response.status_code >= 300:
            raise FetchError(f"{name} answered HTTP {response.status_code} {response.reason[:60]}".rstrip())
        content_type = Message()
        content_type["Content-Type"] = response.headers.get("Content-Type") or "text/html"
        media_type = content_type.get_content_type()
        if _MEDIA.match(media_type):
            raise FetchError(f"{name} is {media_type}, not a web page")
        body = bytearray()
        for chunk in response.iter_content(1 << 16):
            body += chunk
            if len(body) > max_bytes:
                raise LimitError(f"{name} is larger than {max_bytes} bytes: raise max_bytes to read it")
            if time.monotonic() > deadline:
                raise TimeoutError
    may_forward = len(body) <= _MOST_FORWARDER_BYTES and "html" in media_type and b"<noscript" not in body.lower()
    if may_forward and (refresh := _REFRESH.search(body)):
        target = html.unescape(refresh[1].decode(errors="replace"))
        if urljoin(url, target) != url:
            return target
    return Download(public_url, bytes(body), media_type, content_type.get_content_charset())


def _cause(error: BaseException) -> str:
    """The innermost reason, without the layers that requests and urllib3 wrap it in."""
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the answer was cut off"
    if isinstance(error, requests.exceptions.ContentDecodingError):
        return "the answer's compression is damaged"
    prefix = "the proxy failed: " if isinstance(error, requests.exceptions.ProxyError) else ""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return prefix + " ".join((getattr(error, "strerror", None) or str(error) or type(error).__name__).split())[:200]
