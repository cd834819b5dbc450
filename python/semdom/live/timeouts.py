"""A time limit on an awaitable."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


async def within(work: Awaitable[T], seconds: float) -> T:
    """Raises TimeoutError. Before Python 3.12, `asyncio.wait_for` loses a cancellation that comes as the work ends."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.wait([task], timeout=max(seconds, 0))
        if not task.done():
            raise TimeoutError
        return task.result()
    finally:
        # Or asyncio would log an error that nobody came to read.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        task.cancel()
