"""`AsyncSession` for code that does not await."""

from __future__ import annotations

import functools
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from playwright.sync_api import Page as PlaywrightPage

from semdom.errors import OptionError
from semdom.live import sync_bridge
from semdom.live.loop_thread import LoopThread
from semdom.live.session import AsyncSession

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from semdom.live.options import SessionKeywords

P = ParamSpec("P")
T = TypeVar("T")


def _blocking(
    method: Callable[Concatenate[AsyncSession, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Session, P], T]:
    @functools.wraps(method, assigned=("__name__", "__doc__"))
    def call(self: Session, /, *arguments: P.args, **options: P.kwargs) -> T:
        return cast(T, self._run(method(self._session, *arguments, **options)))

    return call


class Session:
    """A browser for an agent. It starts on first use, and calls made at once take turns.

    Given a page of Playwright's sync API, it works in that page and leaves it open.
    docs/agents.md lists the options.
    """

    def __init__(self, page: PlaywrightPage | None = None, **options: Unpack[SessionKeywords]) -> None:
        if page is not None and not isinstance(page, PlaywrightPage):
            raise OptionError("Session wraps a page of playwright.sync_api; AsyncSession wraps one of async_api")
        if page is not None:
            sync_bridge.check(page)
        self._session = AsyncSession(cast(Any, page and sync_bridge.AsyncProxy(page)), **options)
        self._run: Callable[[Any], Any] = functools.partial(sync_bridge.run, page) if page else LoopThread().run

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
    close = _blocking(AsyncSession.close)
