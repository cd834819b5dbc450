"""One change, as programs read it."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

ChangeKind = Literal["modified", "added", "moved", "removed"]


@dataclass(frozen=True, slots=True)
class Edit:
    """One thing about a node that has a new value."""

    field: str
    """`text`, `cell`, `name`, `value`, `href`, `src`, `level`, `id`, `title`, `url`, or a state: `state.checked`."""
    old: str
    new: str
    column: str | None = None
    """The header of a `cell`."""


@dataclass(frozen=True, slots=True)
class Change:
    """A node, a table row, or the page's title or URL. `str` gives its line of the diff."""

    kind: ChangeKind
    role: str
    """As in `Element.role`; `page` for the title and the URL."""
    id: int | None
    """The id in the new page. None for what was removed, and for the page and a dialog as a whole."""
    name: str
    edits: tuple[Edit, ...]
    place: str
    """Where it is, such as `under "Plans"`. May be empty."""
    _line: str = dataclasses.field(repr=False, compare=False)
    _is_announcement: bool = dataclasses.field(default=False, repr=False, compare=False)

    def __str__(self) -> str:
        return self._line


def as_json(change: Change) -> dict[str, Any]:
    edits = [dataclasses.asdict(edit) for edit in change.edits]
    return {key: getattr(change, key) for key in ("kind", "role", "id", "name", "place")} | {"edits": edits}
