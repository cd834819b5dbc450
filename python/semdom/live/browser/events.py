"""What happens in the browser besides changes to the page, kept until the next reply."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from playwright.async_api import Error

from semdom.live.timeouts import within

MOST_NOTES = 6
MOST_NOTES_OF_A_KIND = 3


class Events:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        """Set whenever something that is waited for may have ended."""
        self.interrupted = asyncio.Event()
        """Set when a call in progress cannot finish: a dialog blocks the page, or the page is gone."""
        self.blocked_documents = 0
        self.is_in_call = False
        """Whether the session is at work. At other times, what happens in a tab of the user's is the user's doing."""
        self.used_tabs: set[str] = set()
        """The target ids of the tabs that the session has worked in."""
        self._notes: list[tuple[str, str]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def note(self, kind: str, text: str) -> None:
        """Tell the agent of something. The text is printed as page text is, so it may come from the page."""
        kinds = [known for known, _ in self._notes]
        if (kind, text) not in self._notes and kinds.count(kind) < MOST_NOTES_OF_A_KIND:
            self._notes = [*self._notes[1 - MOST_NOTES :], (kind, text)]

    def take_notes(self) -> list[tuple[str, str]]:
        notes, self._notes = self._notes, []
        return notes

    def interrupt(self) -> None:
        self.interrupted.set()
        self.changed.set()

    async def next_change(self, seconds: float) -> None:
        self.changed.clear()
        with suppress(TimeoutError):
            await within(self.changed.wait(), seconds)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Run something that nobody waits for, and that may find its page gone."""

        async def quietly() -> None:
            with suppress(Error):
                await work

        task = asyncio.ensure_future(quietly())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())
        return task

    async def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def reason_of(error: Error) -> str:
    """Playwright's reason alone. The call log that follows it can hold what was typed."""
    first = error.message.partition("\n")[0]
    reason = first.partition(": ")[2] or first
    return reason.removeprefix("Error: ").partition(" at http")[0][:200]
