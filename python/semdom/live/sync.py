"""`AsyncSession` for code that does not await."""

from __future__ import annotations

import asyncio
import functools
import threading
import weakref
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from playwright.sync_api import Page as PlaywrightPage

from semdom.errors import OptionError
from semdom.live import bridge
from semdom.live.session import AsyncSession

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from semdom.live.options import SessionKeywords

P = ParamSpec("P")
T = TypeVar("T")


class _Runner(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


class LoopThread:
    """An event loop of our own, since the caller's thread may have one already, as in a notebook.

    It ends with this object.
    """

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=_serve, args=(self._loop,), name="semdom-live", daemon=True).start()
        weakref.finalize(self, self._loop.call_soon_threadsafe, self._loop.stop).atexit = False

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        outcome = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return outcome.result()
        finally:
            outcome.cancel()  # After Ctrl-C.


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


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
        self._session = AsyncSession(cast(Any, page and bridge.Awaitable(page)), **options)
        self._run: _Runner = functools.partial(bridge.run, page) if page else LoopThread().run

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
