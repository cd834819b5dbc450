"""Reads response headers as browsers do, and checks the request headers that users give."""

from __future__ import annotations

import re
from collections.abc import Mapping
from email.message import Message

from semdom import addresses
from semdom.errors import OptionError

TOKEN = r"[\w!#$%&'*+.^`|~-]+"
_NOT_CREDENTIALS = ("accept", "accept-language", "from", "user-agent")
# A longer delay is there so that the page can be read.
_MOST_REFRESH_SECONDS = 1


def checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """The messages leave the values out, since they are often secrets."""
    if not isinstance(headers, Mapping):
        raise OptionError(f"headers must be a mapping, not {type(headers).__name__}")
    for name, value in headers.items():
        if not isinstance(name, str) or not re.fullmatch(TOKEN, name, re.ASCII):
            raise OptionError(f"{name!r} is not a header name")
        if not isinstance(value, str) or re.search("[\0\r\n\v\f\ud800-\udfff]", value):
            raise OptionError(f"the header {name} must be one line of text")
    return {name: value.strip() for name, value in headers.items()}


def has_credentials(url: str, headers: Mapping[str, str]) -> bool:
    """Whether the answer may be meant for this caller alone. Any header that we do not know may be a key."""
    return bool(addresses.login_of(url)) or any(name.lower() not in _NOT_CREDENTIALS for name in headers)


def content_type(header: str) -> tuple[str, str | None]:
    """The media type, or "", and the charset: https://fetch.spec.whatwg.org/#concept-header-extract-mime-type."""
    media_type, charset = "", None
    for value in re.findall(r'(?:[^,"]|"(?:[^"\\]|\\.)*"?)+', header):
        name = value.partition(";")[0].strip().lower()
        if name != "*/*" and re.fullmatch(f"{TOKEN}/{TOKEN}", name):
            parameters = Message()
            parameters["Content-Type"] = value
            media_type, charset = name, parameters.get_content_charset(charset if name == media_type else None)
    return media_type, charset


def refresh_target(value: str) -> str | None:
    """Where a refresh leads, if it goes at once.

    https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
    """
    found = re.match(r"(?is)\s*(?=[\d.])0*(\d*)[\d.]*(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(.*)", value[:8000], re.ASCII)
    if not found or int(found[1][:2] or 0) > _MOST_REFRESH_SECONDS:
        return None
    target = found[2]
    return (target[1:].partition(target[0])[0] if target.startswith(("'", '"')) else target).strip() or None
