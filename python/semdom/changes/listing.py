"""Orders the lines of a diff, and counts those that do not fit its budget."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from semdom.changes.change import Change, ChangeKind
from semdom.changes.wording import quote, with_place
from semdom.layout.clipping import clip

# More removals than this in one place are worth a count and no more.
_LONG_RUN = 3
_MOST_PLACES = 3
_MOST_LINE_CHARS = 300


def by_priority(changes: Sequence[Change]) -> list[int]:
    """The indexes of the changes that deserve a line under a budget, best first. The kinds take turns."""
    runs = Counter(change.place for change in changes if change.kind == "removed")
    turns: Counter[str] = Counter()
    ranks = {}
    for index, change in enumerate(changes):
        if _is_renumbered(change):
            ranks[index] = 3 * len(changes) + index
        elif change.kind in ("modified", "added", "moved") or runs[change.place] <= _LONG_RUN:
            turns[change.kind] += 3 if change.kind in ("moved", "removed") else 1
            ranks[index] = 0 if change._is_announcement else turns[change.kind]
    return sorted(ranks, key=ranks.__getitem__)


def _is_renumbered(change: Change) -> bool:
    """A live page has replaced the element with one just like it, as some apps do with all of theirs at each step."""
    return len(change.edits) == 1 and change.edits[0].field == "id"


def shortened(change: Change) -> Change:
    """A change whose long text would use up a budget by itself."""
    if len(str(change)) <= _MOST_LINE_CHARS or change.role not in ("text", "code") or change.kind == "modified":
        return change
    text = quote(clip(change.name, _MOST_LINE_CHARS if change.kind == "added" else _MOST_LINE_CHARS // 4))
    line = f"{change.kind.capitalize()}: [{change.role.capitalize()}: {text}]"
    return replace(change, _line=with_place(line, change.place))


def lines(shown: Sequence[Change], omitted: Sequence[Change] = ()) -> list[str]:
    """Announcements, then each kind of change with a count of those that were omitted."""
    new_ids = [f"{change.edits[0].old}→{change.edits[0].new}" for change in shown if _is_renumbered(change)]
    if unlisted := sum(map(_is_renumbered, omitted)):
        new_ids.append(f"{unlisted} not listed")
    shown, omitted = ([change for change in some if not _is_renumbered(change)] for some in (shown, omitted))
    out = [str(change) for change in shown if change._is_announcement and change.kind == "added"]
    for kind in get_args(ChangeKind):
        of_kind = [c for c in shown if c.kind == kind and not (c._is_announcement and kind == "added")]
        if kind == "modified" and of_kind:
            out.append("Modified:")
            of_kind.sort(key=lambda change: not change._is_announcement)
        out += map(str, of_kind)
        out += _counts([change for change in omitted if change.kind == kind])
    return [*out, f"New ids: {', '.join(new_ids)}"] if new_ids else out


def _counts(omitted: Sequence[Change]) -> list[str]:
    by_place: dict[str, list[Change]] = {}
    for change in omitted:
        by_place.setdefault(change.place, []).append(change)
    if len(by_place) > _MOST_PLACES:
        by_place = {"": list(omitted)}
    return [with_place(_count(run), place) for place, run in by_place.items()]


def _count(run: Sequence[Change]) -> str:
    first = run[0]
    noun = first.role if first.role in ("row", "link") and all(c.role == first.role for c in run) else "node"
    start = "" if first.id is None else f", from id={first.id}"
    return f"{first.kind.capitalize()}: {len(run)} {noun}{'s' * (len(run) > 1)}{start}"
