"""Waits until what an action started has ended: its requests here, and its timers and animations in watch.js."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error, Frame, Page, Request, Response

from semdom.live.browser import scripts
from semdom.live.browser.events import Events
from semdom.live.timeouts import within

SETTLE_SECONDS = 3.0
"""The longest wait, unless a new document is loading."""
SCRIPT_SECONDS = 1.5
"""How much of that may go on a page that is busy with itself."""
# Chromium may never report the end of a body that no script reads.
_BODY_SECONDS = 0.5
_WORKER_POLL_SECONDS = 0.1
_DATA = ("xhr", "fetch")
_AWAITED = (*_DATA, "document", "script", "stylesheet")


class Settler:
    def __init__(self, page: Page, events: Events) -> None:
        self._page, self._events = page, events
        self._awaited: dict[object, float] = {}
        """Requests, downloads and tabs that are under way, with the time at which each stops counting."""
        self._navigation: Request | None = None
        self._is_parsing = False
        self._activity = 0
        self.refusals: list[tuple[str, str]] = []
        """The name and the message of each field that the browser's own checks have refused."""
        self.has_submitted = False
        self.is_busy = False
        """As of the end of the last wait."""

    @property
    def is_navigating(self) -> bool:
        return self._navigation is not None

    @property
    def is_loading(self) -> bool:
        """Whether a document is on its way, or has arrived in part."""
        return self.is_navigating or self._is_parsing

    def begin(self) -> None:
        """What is under way before an action is not its effect."""
        self._awaited = {self._navigation: math.inf} if self._navigation else {}

    def expect(self, thing: object, seconds: float = math.inf) -> None:
        self._awaited[thing] = monotonic() + seconds
        self._count_activity()

    def _count_activity(self) -> None:
        self._activity += 1
        self._events.changed.set()

    def expects(self, thing: object) -> bool:
        return thing in self._awaited

    def ended(self, thing: object) -> None:
        if thing == self._navigation:
            self._navigation = None
        if self._awaited.pop(thing, None) is not None:
            self._count_activity()

    def on_request(self, request: Request) -> None:
        if request.resource_type in _AWAITED:
            self.expect(request)
            if request.is_navigation_request() and request.frame == self._page.main_frame:
                self._navigation = request

    def on_response(self, response: Response) -> None:
        request = response.request
        if self.expects(request) and request.resource_type in _DATA:
            self.expect(request, _BODY_SECONDS)
        if self._is_reported(request):
            self.note_http_error(response)

    def note_http_error(self, response: Response) -> None:
        if response.status >= 400:
            self._events.note("HTTP error", f"{response.status} from {_describe(response.request)}")

    def on_failure(self, request: Request) -> None:
        cause = (request.failure or "").removeprefix("net::")
        if self._is_reported(request) and cause not in ("ERR_ABORTED", "ERR_HTTP_RESPONSE_CODE_FAILURE"):
            self._events.note("Request failed", f"{cause} for {_describe(request)}")
        self.ended(request)

    def on_new_document(self) -> None:
        """The old document's requests get no ending."""
        self._is_parsing = True
        self.begin()
        self._count_activity()

    def on_frame_gone(self, frame: Frame) -> None:
        for thing in list(self._awaited):
            if getattr(thing, "frame", None) == frame:
                self.ended(thing)

    def _is_reported(self, request: Request) -> bool:
        return self.expects(request) and request.resource_type in (*_DATA, "document")

    async def settle(self, frames: Sequence[Frame], load_deadline: float) -> bool:
        """Wait for the requests and these frames. False if a document is still loading at the deadline."""
        self.is_busy = False
        began = monotonic()
        while True:
            while self._navigation and monotonic() < load_deadline:
                await self._events.next_change(load_deadline - monotonic())
                began = monotonic()
            if self._navigation:
                return False
            is_idle = await self._wait_for_awaited(began + SETTLE_SECONDS)
            activity = self._activity
            if self._navigation:
                continue
            limit = max(min(SCRIPT_SECONDS, began + SETTLE_SECONDS - monotonic()), 0)
            states = [await self._ask(frame, limit) for frame in frames]
            if states[-1].get("isLoading"):
                began = monotonic()
                if began > load_deadline:
                    return False
            elif activity == self._activity or monotonic() > min(began, load_deadline) + SETTLE_SECONDS:
                is_changing = any(state.get("isChanging") for state in states)
                self._is_parsing = False
                self.is_busy = not is_idle or activity != self._activity or is_changing
                return self._navigation is None

    async def _wait_for_awaited(self, deadline: float) -> bool:
        while (last := max(self._awaited.values(), default=0)) > monotonic() and not self._navigation:
            if monotonic() >= deadline:
                return False
            await self._events.next_change(min(last, deadline, monotonic() + _WORKER_POLL_SECONDS) - monotonic())
            if not self._events.changed.is_set():
                await self._forget_shared_workers()
        return True

    async def _forget_shared_workers(self) -> None:
        """The request for a shared worker's script starts in the page, but only the worker hears of its end."""
        awaited: list[Any] = list(self._awaited)
        for request in [one for one in awaited if getattr(one, "resource_type", "") == "script"]:
            with suppress(Error, TimeoutError):
                urls = await within(request.frame.evaluate(scripts.SHARED_WORKERS), _WORKER_POLL_SECONDS * 5)
                if isinstance(urls, list) and request.url in urls:
                    self.ended(request)

    async def _ask(self, frame: Frame, limit: float) -> dict[str, Any]:
        """The page's own scripts can change the answer, so nothing in it is trusted."""
        state = None
        try:
            with suppress(Error):
                state = await within(frame.evaluate(scripts.SETTLE, limit * 1000), limit + 1)
        except TimeoutError:
            # A long script is running. In a new document, it is the one that draws the page.
            return {"isChanging": True, "isLoading": self._is_parsing}
        if not isinstance(state, dict):
            return {}
        refusals = state["refusals"] if isinstance(state.get("refusals"), list) else ()
        self.refusals += [(str(one[0]), str(one[1])) for one in refusals if isinstance(one, list) and len(one) == 2]
        self.has_submitted |= state.get("hasSubmitted") is True
        return state


def _describe(request: Request) -> str:
    """Without the query, which is long and may be private."""
    parts = urlsplit(request.url)
    return f"{request.method} {parts.hostname or ''}{parts.path}"
