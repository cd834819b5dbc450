"""A fetched page with its stylesheets, and how it becomes a `Page`."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from semdom import addresses
from semdom.errors import InputError, SemdomWarning
from semdom.options import InputFormat, ParseOptions
from semdom.page import Page, is_known_charset, parse_quietly, sources, why_empty

_HTML_START = re.compile(rb"(?is)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html")
# Markup, a snapshot, gzip, UTF-16 or the first header of MHTML.
_PAGE_START = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*[<{]|\x1f\x8b|\xff\xfe|\xfe\xff|from:|mime-version:")


class Download(NamedTuple):
    url: str
    """After redirects, and without a login."""
    body: bytes
    media_type: str
    """Empty if the server named none."""
    charset: str | None
    stylesheets: Mapping[str, str] = {}
    """Their texts, by URL."""
    warnings: tuple[str, ...] = ()

    @property
    def input_format(self) -> InputFormat:
        """Servers often mislabel HTML, so a whole document is HTML whatever its type."""
        if "html" in self.media_type or _HTML_START.match(self.body):
            return "html"
        by_type = sources.format_of_media_type(self.media_type, urlsplit(self.url).path)
        is_unknown = self.media_type in ("", "application/octet-stream")
        return by_type or ("text" if is_unknown and not _PAGE_START.match(self.body) else "html")


def parse_download(
    found: Download, options: Mapping[str, Any], stylesheet_at: Callable[[str], str | None] | None = None
) -> Page:
    """Parse with the options of `parse`. The download's own warnings are left to the caller."""
    encoding = options.get("encoding") or (found.charset if is_known_charset(found.charset or "") else None)

    def read_as(input_format: InputFormat) -> Page:
        parsing = ParseOptions(**{**options, "url": found.url, "encoding": encoding, "input_format": input_format})
        return parse_quietly(found.body, parsing, stylesheet_at or found.stylesheets.get)

    chosen = options.get("input_format")
    if not chosen and "json" in found.media_type and found.body.lstrip().startswith(b"{"):
        with suppress(InputError):
            return read_as("html")  # A snapshot. Any other JSON is text.
    try:
        return read_as(chosen or found.input_format)
    except InputError as error:
        raise type(error)(f"{addresses.shown(found.url)}: {error}") from None


def warn_about(found: Download, page: Page, select: str | None) -> None:
    """Warn of the stylesheets that failed, and of an empty page. What to say of a script's shell is the caller's."""
    is_empty = page._core.is_empty and (select is not None or not page._core.is_script_shell)
    for message in (*found.warnings, *([why_empty(page)] if is_empty else [])):
        warnings.warn(message, SemdomWarning, stacklevel=3)
