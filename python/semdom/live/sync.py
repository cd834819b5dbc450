"""`AsyncSession` for code that does not await."""

from __future__ import annotations

import asyncio
import functools
import threading
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from playwright.sync_api import Page as PlaywrightPage

from semdom.errors import OptionError
from semdom.live import bridge
from semdom.live.session import AsyncSession

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from semdom.live.options import SessionKeywords

P = ParamSpec("P")
T = TypeVar("T")


class LoopThread:
    """An event loop of our own, since the caller's thread may have one already, as in a notebook."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="semdom-live", daemon=True)
        self._thread.start()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        outcome = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return outcome.result()
        finally:
            outcome.cancel()  # After Ctrl-C.

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def _blocking(
    method: Callable[Concatenate[AsyncSession, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Session, P], T]:
    @functools.wraps(method, assigned=("__name__", "__doc__"))
    def call(self: Session, /, *arguments: P.args, **options: P.kwargs) -> T:
        return self._run(method(self._session, *arguments, **options))

    return call


class Session:
    """A browser for an agent. It starts on first use, and calls made at once take turns.

    Given a page of Playwright's sync API, it works in that page and leaves it open.
    docs/agents.md lists the options.
    """

    def __init__(self, page: PlaywrightPage | None = None, **options: Unpack[SessionKeywords]) -> None:
        if page is not None and not isinstance(page, PlaywrightPage):
            raise OptionError("Session wraps a page of playwright.sync_api; AsyncSession wraps one of async_api")
        self._page = page
        self._session = AsyncSession(cast(Any, page and bridge.Awaitable(page)), **options)
        self._thread: LoopThread | None = None
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    open = _blocking(AsyncSession.open)
    view = _blocking(AsyncSession.view)
    act = _blocking(AsyncSession.act)
    screenshot = _blocking(AsyncSession.screenshot)
    page = _blocking(AsyncSession.page)
    snapshot = _blocking(AsyncSession.snapshot)

    def close(self) -> None:
        """End the browser that the session started, or let go of one that it did not."""
        self._run(self._session.close())
        thread, self._thread = self._thread, None
        if thread:
            thread.stop()

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        if self._page is not None:
            return bridge.run(self._page, work)
        with self._starting:
            thread = self._thread = self._thread or LoopThread()
        return thread.run(work)
