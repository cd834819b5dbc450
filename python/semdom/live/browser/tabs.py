"""The session's tabs: their numbers, and which of them is current."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from semdom.errors import ActionError
from semdom.live.browser.events import Events
from semdom.live.browser.tab import Tab
from semdom.live.timeouts import within

MOST_TABS = 10
CLOSE_SECONDS = 10
_TITLE_CHARS = 40


class Tabs:
    def __init__(self, events: Events) -> None:
        self._events = events
        self._used: list[Tab] = []
        """In the order of their last use, so the last is current."""
        self._numbers = 0

    def __iter__(self) -> Iterator[Tab]:
        return iter(self._used)

    def __len__(self) -> int:
        return len(self._used)

    @property
    def current(self) -> Tab:
        return self._used[-1]

    @property
    def first(self) -> Tab:
        return min(self._used, key=lambda tab: tab.number)

    def add(self, tab: Tab) -> None:
        self._numbers += 1
        tab.number = self._numbers
        self._used.append(tab)

    async def take_in_popups(self) -> bool:
        """Number the tabs that pages have opened. Returns whether one of the current tab's has become current."""
        before = self.current
        for opener in list(self._used):
            popups, opener.popups = opener.popups, []
            for popup in popups:
                was_blocked = self._events.blocked_documents and popup.page.url in ("", ":")
                if popup.failure or was_blocked:
                    await popup.release()
                    continue
                self.add(popup)
                if opener is before:
                    self._events.note("Note", f"a new tab opened; it is tab {popup.number}, and go_back closes it")
                else:
                    self._used.insert(0, self._used.pop())
                    self._events.note("Note", f"tab {opener.number} opened tab {popup.number}")
        while len(self._used) > MOST_TABS:
            await self.close(next(tab for tab in self._used if tab is not self.first))
        if self.current is not before:
            self._events.interrupt()  # It may have a dialog open already.
        return self.current is not before

    async def switch(self, number: int) -> None:
        await self.take_in_popups()
        tab = next((tab for tab in self._used if tab.number == number and not tab.failure), None)
        if tab is None:
            raise ActionError(f"there is no tab {number}: the tabs are {self._listed()}")
        self._make_current(tab)
        self.note_list()
        await tab.page.bring_to_front()

    def turn_to_dialog(self) -> None:
        """A dialog in another tab can block this one too, since tabs of one site share a process."""
        blocked = next((tab for tab in self._used if tab.dialog and not tab.is_the_users), None)
        if blocked and not self.current.dialog:
            self._make_current(blocked)
            self._events.note("Note", f"tab {blocked.number} has opened a dialog, and is now the current tab")

    def _make_current(self, tab: Tab) -> None:
        self._used.remove(tab)
        self._used.append(tab)
        self._events.interrupt()

    def note_list(self) -> None:
        if len(self._used) > 1:
            self._events.note("Tabs", self._listed())

    def _listed(self) -> str:
        in_order = sorted((tab for tab in self._used if not tab.failure), key=lambda tab: tab.number)
        chars = min(_TITLE_CHARS, 150 // max(len(in_order), 1))
        return "; ".join(
            f"{tab.number} {'(current)' if tab is self.current else tab.title[:chars]}".strip() for tab in in_order
        )

    async def drop_failed(self) -> None:
        for tab in [tab for tab in self._used if tab.failure]:
            was_current, popups, tab.popups = tab is self.current, tab.popups, []
            self._used.remove(tab)
            for popup in popups:
                self.add(popup)
                if not was_current:
                    self._used.insert(0, self._used.pop())
            with suppress(TimeoutError):
                await within(tab.release(), CLOSE_SECONDS)

    async def close(self, tab: Tab) -> None:
        self._used.remove(tab)
        tab.is_ours = True  # Any tab but the first came of the session's actions.
        await tab.release()

    async def release_all(self) -> None:
        tabs, self._used, self._numbers = self._used, [], 0
        await within(asyncio.gather(*(tab.release() for tab in tabs)), CLOSE_SECONDS)
