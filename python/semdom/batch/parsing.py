"""From a page as an input holds it to a parsed one."""

from __future__ import annotations

import re
import warnings
from contextlib import suppress
from typing import Any

from semdom.batch.events import RawPage
from semdom.batch.settings import Settings
from semdom.errors import InputError, SemdomWarning
from semdom.options import ParseOptions
from semdom.page import Page, is_known_charset, parse

_OPENS_WITH_TAG = re.compile(rb"[ \t\r\n]*<[!?a-zA-Z]")


def options_for(page: RawPage, settings: Settings) -> dict[str, Any]:
    """The options of `parse`. A page's own URL wins over `--url`, and for the rest the flags win."""
    charset = page.charset if page.charset and is_known_charset(page.charset) else None
    own = {"encoding": charset, "input_format": page.input_format, "root": page.root}
    given = {name: value for name, value in settings.options.items() if name in ParseOptions.declared}
    return {name: value for name, value in own.items() if value} | given | ({"url": page.url} if page.url else {})


def parse_page(page: RawPage, options: dict[str, Any]) -> Page:
    if isinstance(page.html, tuple):
        return _parse_fetched(page.html, options)
    if not page.is_text:
        return parse(page.html, **options)
    # Markup reads the same as a string and as UTF-8, and the way through a string costs a quarter more.
    if _OPENS_WITH_TAG.match(page.html):
        as_utf8: dict[str, Any] = options | {"encoding": "utf-8"}
        with suppress(InputError):  # Only bytes can be mistaken for a binary file.
            return parse(page.html, **as_utf8)
    return parse(page.html.decode(), **options)


def _parse_fetched(found: Any, options: dict[str, Any]) -> Page:
    from semdom.fetching.download import parse_download, warn_about

    page = parse_download(found, options)
    warn_about(found, page, options.get("select"))
    if page._core.is_script_shell:
        warnings.warn(
            "the page needs a browser to run its scripts, and a batch starts none", SemdomWarning, stacklevel=1
        )
    return page
