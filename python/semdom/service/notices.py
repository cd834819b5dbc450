"""Gives the warnings of a conversion to the client that asked for it."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from semdom.errors import SemdomWarning

_this_thread = threading.local()


@contextmanager
def routed_by_thread() -> Iterator[None]:
    """For the life of the service. `catch_warnings` holds for the whole process, so no request can use it."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", SemdomWarning)
        show = warnings.showwarning

        def route(message: Warning | str, *details: Any, **keywords: Any) -> None:
            notices = getattr(_this_thread, "notices", None)
            if notices is not None and isinstance(message, SemdomWarning):
                notices.append(str(message))
            else:
                show(message, *details, **keywords)

        warnings.showwarning = route
        yield


@contextmanager
def collected() -> Iterator[list[str]]:
    """The warnings that this thread gives within the block."""
    _this_thread.notices = notices = list[str]()
    try:
        yield notices
    finally:
        _this_thread.notices = None
