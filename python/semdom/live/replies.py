"""The text of a reply, within its size cap."""

from __future__ import annotations

from collections.abc import Iterable

from semdom import _core, tokens
from semdom.changes import diff
from semdom.errors import OptionError
from semdom.live.browser.targets import Observation
from semdom.page import Page

ACTION_TOKENS = 500
VIEW_TOKENS = 4000
"""The cap of a view whose intent sets no budget."""
_NOTE_CHARS = 200
_NOTES_TOKENS = 200


def head(action: str | None, notes: Iterable[tuple[str, str]]) -> str:
    lines = [f"**{kind}:** {_core.escape(_clipped(text, _NOTE_CHARS))}\n" for kind, text in notes]
    while len(lines) > 1 and not _fits("".join(lines), _NOTES_TOKENS):
        del lines[0]
    return (f"**Action:** {action}\n" if action else "") + "".join(lines)


def view(head: str, page: Page, intent: str | None, focus: int | None, max_tokens: int | None) -> str:
    if max_tokens is None:
        reply = head + page.render(intent=intent, focus=focus)
        if _fits(reply, VIEW_TOKENS):
            return reply
    return head + page.render(intent=intent, focus=focus, max_tokens=_room(head, max_tokens, VIEW_TOKENS))


def effects(head: str, old: Observation | None, new: Observation, intent: str | None) -> str:
    """What an action changed, whatever the intent. A page that is new altogether gets a view."""
    if old is not None and old.capture.main_document == new.capture.main_document:
        changes = diff(old.page, new.page)
        if not (changes.mostly_changed and old.page.url != new.page.url):
            return head + changes.render(max_tokens=_room(head, None, ACTION_TOKENS))
    head += "**Result:** A new page\n\n"
    try:
        return head + _new_page(new.page, intent, _room(head, None, ACTION_TOKENS))
    except OptionError:
        # The page's own header is over the cap.
        return f"{head}Its header is too long for this reply: get the current view.\n"


def _new_page(page: Page, intent: str | None, room: int) -> str:
    whole = page.render()
    return whole if _fits(whole, room) else page.render(intent=intent, max_tokens=room)


def _room(head: str, wanted: int | None, default: int) -> int:
    """0 lifts the limit, so a budget that is used up stays at 1."""
    return 0 if wanted == 0 else max((wanted or default) - tokens.count(head), 1)


def _fits(text: str, most: int) -> bool:
    """A token is at least a byte, and prose never averages twenty."""
    return len(text.encode()) <= most or (len(text) <= 20 * most and tokens.count(text) <= most)


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"
