"""`fetch`: a page from its URL, over plain HTTP unless it needs a browser."""

from __future__ import annotations

import time
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from semdom import addresses
from semdom.errors import BrowserError, SemdomWarning
from semdom.extras import MissingExtraError
from semdom.fetching.blocking import BlockingClient
from semdom.fetching.download import parse_download, warn_about
from semdom.fetching.headers import checked_headers
from semdom.options import FetchOptions, ParseOptions
from semdom.page import Page, check_options, parse

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ParseKeywords, Render


def fetch(  # type: ignore[misc]  # The page's `url` is the one that is fetched.
    url: str,
    *,
    render: Render = FetchOptions.render,
    headers: Mapping[str, str] | None = None,
    timeout: float = FetchOptions.timeout,
    stylesheets: bool = FetchOptions.stylesheets,
    **options: Unpack[ParseKeywords],
) -> Page:
    """Fetch and parse a page. Takes the options of `parse` too.

    `render="auto"` starts a browser only for a page that is empty until its scripts run; `"never"` and `"always"`
    decide it outright. `headers` are sent to the URL's own origin alone. `timeout` is in seconds.
    `stylesheets=False` fetches the page alone, so that text which they would hide may show.
    """
    fetching, parsing = FetchOptions(render=render, timeout=timeout, stylesheets=stylesheets), ParseOptions(**options)
    check_options(options)
    url, headers = addresses.checked(url), checked_headers(headers or {})
    if fetching.render == "always":
        return _render(url, headers, fetching.timeout, options)
    deadline = time.monotonic() + fetching.timeout
    with BlockingClient() as client:
        found = client.get(
            url,
            headers=headers,
            timeout=fetching.timeout,
            max_bytes=parsing.max_bytes,
            stylesheets=fetching.stylesheets,
        )
    page = parse_download(found, options)
    if page._core.is_script_shell:
        reason = "render is 'never'"
        if fetching.render == "auto":
            try:
                return _render(url, headers, max(deadline - time.monotonic(), 1), options)
            except (BrowserError, MissingExtraError) as error:
                reason = str(error)
        warnings.warn(f"the page needs a browser to run its scripts, but {reason}", SemdomWarning, stacklevel=2)
    else:
        warn_about(found, page, parsing.select)
    return page


def _render(url: str, headers: dict[str, str], timeout: float, options: Mapping[str, Any]) -> Page:
    from semdom.live.browser.single_page import capture

    kept = {name: value for name, value in options.items() if name not in ("encoding", "input_format")}
    return parse(capture(url, headers, timeout=timeout), **kept)
