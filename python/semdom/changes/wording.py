"""Each change as one line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semdom import _core
from semdom.changes.change import Change, Edit
from semdom.layout import tables
from semdom.layout.clipping import clip

if TYPE_CHECKING:
    from semdom._core import _ChangeRow, _EditRow

_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "[": "\\[", "]": "\\]", "\n": "\\n", "\t": " "})
_WITHOUT_ID = ("text", "row", "code", "image")
_MOST_NAME_CHARS = 50


def node_change(row: _ChangeRow, live: bool) -> Change:
    kind, role, label, id, name, node, edit_rows, place, is_announcement = row
    edits = tuple(Edit(field, old, new, column) for field, column, old, new, _, _ in edit_rows)
    where = place
    if kind == "modified":
        subject = label if role in _WITHOUT_ID else f"{label}, id={id}"
        line = f"[{subject}]: " + "; ".join(map(_edit, edit_rows))
        # An agent knows its live ids, but whoever compares two saved pages has never seen these.
        if not live and role not in _WITHOUT_ID and name and all(edit.field not in ("name", "text") for edit in edits):
            where = f"{quote(clip(name, _MOST_NAME_CHARS))} {place}".rstrip()
    elif role == "row":
        line = f"{kind.capitalize()} row: {tables.rows(node)}"
    else:
        line = f"{kind.capitalize()}: {node}"
    return Change(kind, role, id, name, edits, place, with_place(line, where), is_announcement)


def page_changes(old: _core.Page, new: _core.Page) -> list[Change]:
    """A changed title, and a changed URL where both are known."""
    pairs = [("Title", old.title, new.title)] + ([("URL", old.url, new.url)] if old.url and new.url else [])
    return [
        Change(
            "modified",
            "page",
            None,
            new.title,
            (Edit(label.lower(), before, after),),
            "",
            f'[{label}]: "{_core.escape(before)}" → "{_core.escape(after)}"',
        )
        for label, before, after in pairs
        if before != after
    ]


def _edit(row: _EditRow) -> str:
    field, column, _, _, old, new = row
    values = f"{quote(old)} → {quote(new)}"
    if column is not None:
        return f"{quote(column)}: {values}"
    return values if field == "text" else f"{field}: {values}"


def quote(text: str) -> str:
    # The values of fields are as the page has them, with every character that Python or a terminal ends a line at.
    text = "\n".join(text.splitlines()).translate(_ESCAPES)
    return '"' + (text if text.isprintable() else "".join(char for char in text if char >= " ")) + '"'


def with_place(line: str, place: str) -> str:
    return f"{line} ({place})" if place else line
