"""Lets `AsyncSession` drive a page of Playwright's sync API.

That API runs an event loop in a greenlet of the user's thread. The session becomes a task on that loop, and each of its
calls gets a greenlet to block in, as Playwright's own event handlers do.
"""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from greenlet import greenlet  # type: ignore[import-untyped, unused-ignore]
from playwright import async_api

from semdom.errors import BrowserError

T = TypeVar("T")


def check(page: Any) -> None:
    """This file is semdom's one use of what Playwright does not promise, so a later release may break it."""
    if not callable(getattr(page, "_sync", None)):
        raise BrowserError("this version of Playwright cannot lend a page of its sync API: use AsyncSession")


def run(page: Any, work: Coroutine[Any, Any, T]) -> T:
    # No public call blocks on a coroutine. This is the one that every method of the sync API goes through.
    result: T = page._sync(work)
    return result


class AsyncProxy:
    """An object of the sync API that behaves as its twin in the async API."""

    def __init__(self, blocking: Any) -> None:
        self._blocking = blocking
        self._listeners: dict[tuple[str, Callable[..., object]], Callable[..., object]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AsyncProxy) and other._blocking is self._blocking

    def __hash__(self) -> int:
        return id(self._blocking)

    def on(self, event: str, listener: Callable[[Any], object]) -> None:
        self._listeners[event, listener] = lambda subject: listener(_wrapped(subject))
        self._blocking.on(event, self._listeners[event, listener])

    def remove_listener(self, event: str, listener: Callable[[Any], object]) -> None:
        self._blocking.remove_listener(event, self._listeners.pop((event, listener)))

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._blocking, name)
        if not inspect.ismethod(member):
            return _wrapped(member)

        def call(*arguments: Any, **options: Any) -> Any:
            return _wrapped(member(*(getattr(one, "_blocking", one) for one in arguments), **options))

        async def call_aside(*arguments: Any, **options: Any) -> Any:
            return await _in_greenlet(lambda: call(*arguments, **options))

        twin = getattr(async_api, type(self._blocking).__name__)
        return call_aside if inspect.iscoroutinefunction(getattr(twin, name)) else call


def _wrapped(value: Any) -> Any:
    if isinstance(value, list):
        return [_wrapped(item) for item in value]
    return AsyncProxy(value) if type(value).__module__.startswith("playwright.sync_api") else value


def _in_greenlet(call: Callable[[], T]) -> asyncio.Future[T]:
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def body() -> None:
        try:
            result = call()
        except Exception as error:
            if not outcome.done():
                outcome.set_exception(error)
        else:
            if not outcome.done():
                outcome.set_result(result)

    greenlet(body).switch()
    return outcome
