"""The text of a reply, within its size cap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from semdom import _core, tokens
from semdom.changes import Diff, diff
from semdom.errors import OptionError
from semdom.live.browser.targets import Observation
from semdom.live.invalid_fields import InvalidField
from semdom.page import Page

ACTION_TOKENS = 500
VIEW_TOKENS = 4000
"""The cap of a view whose intent sets no budget."""
_NOTE_CHARS = 200
_NOTES_TOKENS = 200
_LEAST_TOKENS = 100
_NAME_CHARS = 60
_INVALID_TOKENS = 250
_MOST_LISTED_IDS = 12


def head(action: str | None, notes: Iterable[tuple[str, str]]) -> str:
    lines = [f"**{kind}:** {_core.escape(_clipped(text, _NOTE_CHARS))}\n" for kind, text in notes]
    while len(lines) > 1 and not _fits("".join(lines), _NOTES_TOKENS):
        del lines[0]
    return (f"**Action:** {action}\n" if action else "") + "".join(lines)


def invalid(fields: Sequence[InvalidField]) -> str:
    """Each field's error, and then its line with the id to act on. Those that do not fit are listed by their ids."""
    text = ""
    for place, field in enumerate(fields):
        name = _core.escape(_clipped(field.name, _NAME_CHARS))
        error = _core.escape(_clipped(field.error, _NOTE_CHARS)) or "the page gives no reason"
        entry = f"**Invalid:** {name.rstrip(': ')}: {error}\n"
        entry += f'[{field.role}: "{name}", id={field.id}]\n' if field.id else ""
        if text and not _fits(text + entry, _INVALID_TOKENS):
            ids = ", ".join(str(left.id) for left in fields[place : place + _MOST_LISTED_IDS] if left.id)
            return f"{text}**Invalid:** {len(fields) - place} more{f', among them the ids {ids}' if ids else ''}\n"
        text += entry
    return text


def place_of(page: Page, id: int) -> str | None:
    """What an item now follows. A diff may as well tell of a drop as the move of all that the item has passed."""
    lines = page.render(max_tokens=0).partition("## Semantic Map\n")[2].splitlines()
    place = next((place for place, line in enumerate(lines) if re.search(rf"\bid={id}\b|\(#{id}\)", line)), 0)
    return _clipped(lines[place - 1], _NOTE_CHARS) if place else None


def view(head: str, page: Page, intent: str | None, focus: int | None, max_tokens: int | None) -> str:
    if max_tokens is None:
        reply = head + page.render(intent=intent, focus=focus)
        if _fits(reply, VIEW_TOKENS):
            return reply
    return head + page.render(intent=intent, focus=focus, max_tokens=_room(head, max_tokens, VIEW_TOKENS))


def changes(old: Observation | None, new: Observation) -> Diff | None:
    """None for a page that is new altogether, or that was blank until its scripts had run."""
    if old is None or old.page._core.is_empty or old.capture.main_document != new.capture.main_document:
        return None
    found = diff(old.page, new.page)
    return None if found.mostly_changed and old.page.url != new.page.url else found


def effects(head: str, changes: Diff | None, old: Observation | None, new: Observation, intent: str | None) -> str:
    """What an action changed, whatever the intent. A new page gets a view."""
    if changes is not None:
        return head + changes.render(max_tokens=max(_room(head, None, ACTION_TOKENS), _LEAST_TOKENS))
    head += "**Result:** A new page\n\n"
    try:
        return head + _new_page(new.page, old and old.page, intent, _room(head, None, ACTION_TOKENS))
    except OptionError:
        # The page's own header is over the cap.
        return f"{head}Its header is too long for this reply: get the current view.\n"


def _new_page(page: Page, earlier: Page | None, intent: str | None, room: int) -> str:
    """An application's header and menus would fill each reply before its content began."""
    if _fits(whole := page.render(), room):
        return whole
    if intent or earlier is None or (start := _core.id_after_repeated_top(page._core, earlier._core)) is None:
        return page.render(intent=intent, max_tokens=room)
    note = "**Note:** the header and menus at the top are left out; a view shows them\n"
    return note + page.render(focus=start, max_tokens=max(room - tokens.count(note), 1))


def _room(head: str, wanted: int | None, default: int) -> int:
    """0 lifts the limit, so a budget that is used up stays at 1."""
    return 0 if wanted == 0 else max((wanted or default) - tokens.count(head), 1)


def _fits(text: str, most: int) -> bool:
    """A token is at least a byte, and prose never averages twenty."""
    return len(text.encode()) <= most or (len(text) <= 20 * most and tokens.count(text) <= most)


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"
