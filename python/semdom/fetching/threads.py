"""Threads that nothing waits for."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

_T = TypeVar("_T")


class DaemonThreads(ThreadPoolExecutor):
    """Gives each call its own thread. It is for looking up names, which cannot be cancelled.

    In a pool, a few slow name servers would hold up every other look-up, and then the program's exit.
    """

    def submit(self, function: Callable[..., _T], /, *arguments: Any, **keywords: Any) -> Future[_T]:
        outcome: Future[_T] = Future()
        outcome.set_running_or_notify_cancel()

        def work() -> None:
            try:
                outcome.set_result(function(*arguments, **keywords))
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=work, name="semdom-fetch", daemon=True).start()
        return outcome
