"""`fetch`: a page from its URL, over plain HTTP unless it needs a browser."""

from __future__ import annotations

import re
import time
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from semdom import addresses
from semdom.errors import BrowserError, InputError, OptionError, SemdomWarning
from semdom.extras import MissingExtraError
from semdom.fetching import download
from semdom.options import FetchOptions, ParseOptions
from semdom.page import Page, is_known_charset, parse, parse_quietly

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ParseKeywords, Render

_PLAIN_TYPES = {"text/plain", "text/markdown", "text/csv", "text/css", "text/javascript", "application/javascript"}


def fetch(  # type: ignore[misc]  # The page's `url` is the one that is fetched.
    url: str,
    *,
    render: Render = FetchOptions.render,
    headers: Mapping[str, str] | None = None,
    timeout: float = FetchOptions.timeout,
    **options: Unpack[ParseKeywords],
) -> Page:
    """Fetch and parse a page. Takes the options of `parse` too.

    `render="auto"` starts a browser only for a page that is empty until its scripts run; `"never"` and `"always"`
    decide it outright. `headers` are sent to the URL's own origin alone. `timeout` is in seconds.
    """
    fetching, parsing = FetchOptions(render=render, timeout=timeout), ParseOptions(**options)
    url, headers = addresses.checked(url), checked_headers(headers or {})
    if fetching.render == "always":
        return _render(url, headers, fetching.timeout, options)
    deadline = time.monotonic() + fetching.timeout
    found = download.get(url, headers=headers, timeout=fetching.timeout, max_bytes=parsing.max_bytes)
    page = parse_download(found, options)
    if page._core.is_script_shell:
        reason = "render is 'never'"
        if fetching.render == "auto":
            try:
                return _render(url, headers, max(deadline - time.monotonic(), 1), options)
            except (BrowserError, MissingExtraError) as error:
                reason = str(error)
        warnings.warn(f"the page needs a browser to run its scripts, but {reason}", SemdomWarning, stacklevel=2)
    elif parsing.select is not None and page._core.is_empty:
        warnings.warn(f"nothing visible matches {parsing.select!r}", SemdomWarning, stacklevel=2)
    return page


def checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """The messages leave the values out, since they are often secrets."""
    if not isinstance(headers, Mapping):
        raise OptionError(f"headers must be a mapping, not {type(headers).__name__}")
    for name, value in headers.items():
        if not isinstance(name, str) or not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise OptionError(f"{name!r} is not a header name")
        if not isinstance(value, str) or re.search("[\0\r\n\ud800-\udfff]", value):
            raise OptionError(f"the header {name} must be one line of text")
    return {name: value.strip() for name, value in headers.items()}


def parse_download(found: download.Download, options: Mapping[str, Any]) -> Page:
    encoding = options.get("encoding") or (found.charset if found.charset and is_known_charset(found.charset) else None)
    body = found.body
    if found.media_type in _PLAIN_TYPES and not re.match(rb"(?i)\s*<(?:!doctype )?html", body):
        text = body.decode(_python_codec(body, encoding), errors="replace")
        body, encoding = f"<pre>\n{text.replace('&', '&amp;').replace('<', '&lt;')}</pre>".encode(), "utf-8"
    try:
        return parse_quietly(body, ParseOptions(**{**options, "url": found.url, "encoding": encoding}))
    except InputError as error:
        raise type(error)(f"{addresses.shown(found.url)}: {error}") from None


def _python_codec(body: bytes, encoding: str | None) -> str:
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    try:
        b"a ".decode(encoding or "", errors="replace")
    except LookupError:
        return "utf-8-sig"
    return "utf-8-sig" if body.startswith(b"\xef\xbb\xbf") else str(encoding)


def _render(url: str, headers: dict[str, str], timeout: float, options: Mapping[str, Any]) -> Page:
    from semdom.live.browser.single_page import capture

    kept = {name: value for name, value in options.items() if name != "encoding"}
    return parse(capture(url, headers, timeout=timeout), **kept)
