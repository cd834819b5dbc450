"""One page through a browser, for `fetch` and `semdom snapshot`."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from playwright.async_api import Error, Page

from semdom import addresses
from semdom.errors import BrowserError, FetchError, SemdomWarning
from semdom.live.browser.controller import Controller, Interrupted
from semdom.live.browser.events import reason_of
from semdom.live.loop_thread import LoopThread
from semdom.live.options import SessionOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.live.options import SessionKeywords


def capture(url: str, headers: Mapping[str, str], **options: Unpack[SessionKeywords]) -> str:
    """The settled page as a snapshot, secrets and all. It has no saved ids, so they follow document order."""
    controller = Controller(None, SessionOptions(**options))
    url = controller.permissions.url_to_open(url)
    controller.permissions.send_headers(url, headers)
    thread = LoopThread()
    try:
        snapshot = thread.run(_load(controller, url))
    finally:
        thread.run(controller.close())
    for kind, text in controller.events.take_notes():
        if kind in ("Note", "Blocked"):
            warnings.warn(text.partition(";")[0], SemdomWarning, stacklevel=4)
    return snapshot


async def capture_in(page: Page, url: str, headers: Mapping[str, str], timeout: float) -> str:
    """The same in a page that the caller owns, and closes. The headers apply in its whole browser meanwhile."""
    controller = Controller(page, SessionOptions(timeout=timeout))
    url = controller.permissions.url_to_open(url)
    controller.permissions.send_headers(url, headers)
    try:
        return await _load(controller, url)
    finally:
        await controller.close()


async def _load(controller: Controller, url: str) -> str:
    async def work() -> str:
        await controller.navigate(url)
        await controller.settle()
        if controller.tab.downloads and controller.tab.page.url == "about:blank":
            raise FetchError(f"{addresses.shown(url)} is a download, not a web page")
        if controller.tab.status >= 400:
            raise FetchError(f"{addresses.shown(url)} answered HTTP {controller.tab.status}")
        controller.check_url()
        return (await controller.capture()).json

    try:
        await controller.ready(to_navigate=True)
        controller.tab.is_unattended = True
        with suppress(Interrupted):
            return await controller.run(work())
        raise FetchError(f"cannot open {addresses.shown(url)}: the page {controller.tab.failure}")
    except Error as error:
        raise BrowserError(f"the browser failed: {reason_of(error)}") from None
