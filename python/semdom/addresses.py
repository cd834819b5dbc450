"""Checks and compares the URLs that users and agents give."""

from __future__ import annotations

import re
from urllib.parse import urljoin, urlsplit

from semdom.errors import OptionError

_PORTS = {"http": 80, "https": 443}
_LOGIN = re.compile(r"^([A-Za-z][\w+.-]*://)([^/?#]*@)")
_BARE_HOST = re.compile(r"(?i)(?:(?P<local>localhost|[\d.]+|\[[\da-f:]+\])|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?#].*)?")


def checked(url: str, *, allow_file: bool = False) -> str:
    """The URL, with a scheme if it had none, provided that it is a web address."""
    if not isinstance(url, str):
        raise OptionError(f"url must be of type str, not {type(url).__name__}")
    url = url.strip()
    if bare := _BARE_HOST.fullmatch(url):
        url = f"{'http' if bare['local'] else 'https'}://{url}"
    try:
        url.encode()
        scheme, host, _ = origin(url)
    except ValueError:
        raise OptionError(f"{shown(url)!a} is not a valid URL") from None
    if scheme == "file" and allow_file:
        return url
    if scheme not in _PORTS or not host:
        raise OptionError(f"cannot open {shown(url)!r}: only http and https URLs are allowed")
    return url


def origin(url: str) -> tuple[str, str, int | None]:
    """The scheme, host and port. Raises ValueError."""
    # Browsers read a backslash as a slash, so `http://a\@b` is on host a.
    parts = urlsplit(url.replace("\\", "/"))
    return parts.scheme, ascii_host(parts.hostname or ""), parts.port or _PORTS.get(parts.scheme)


def ascii_host(host: str) -> str:
    host = host.lower().removesuffix(".")
    return host if host.isascii() else host.encode("idna").decode()


def may_share_headers(asked: str, url: str) -> bool:
    """Whether headers that were meant for one URL may go to another: one on the same origin, or on its https twin."""
    ours, theirs = origin(asked), origin(url)
    return theirs == ours or (ours[::2] == ("http", 80) and theirs == ("https", ours[1], 443))


def login_of(url: str) -> str | None:
    """The `name:password@` before the host."""
    return found[2] if (found := _LOGIN.match(url)) else None


def without_login(url: str) -> str:
    return _LOGIN.sub(r"\1", url)


def shown(url: str) -> str:
    """The URL as a message may print it."""
    url = without_login(url)
    return url if len(url) <= 200 else url[:200] + "…"


def joined(base: str, reference: str) -> str | None:
    """Where a reference on the page at `base` leads, if that is a web address."""
    try:
        url = urljoin(base, reference)
        return checked(url) if origin(url)[0] in _PORTS else None
    except ValueError:
        return None
