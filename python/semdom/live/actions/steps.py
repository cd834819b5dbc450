"""A call of `act`, checked before the browser is touched."""

from __future__ import annotations

import re
from typing import NamedTuple

from semdom.errors import OptionError
from semdom.live.options import ACTIONS, TAKES

DIRECTIONS = ("down", "up", "bottom", "top", "left", "right")
GONE = "gone:"
_ID = r"\s*(?:id=|#)?([0-9]{1,9})\s*"


class Step(NamedTuple):
    action: str
    id: int | None
    value: str | None

    @property
    def label(self) -> str:
        """Never the value, which may be a password."""
        return self.action if self.id is None else f"{self.action} on id={self.id}"


def checked(action: str, id: int | None, value: str | None, url: str | None) -> Step:
    if action not in ACTIONS:
        raise OptionError(f"unknown action {action!r}: choose from {', '.join(ACTIONS)}")
    if id is not None and (isinstance(id, bool) or not isinstance(id, int) or not 0 <= id < 1 << 32):
        raise OptionError(f"id must be a number from the view, not {id!r}")
    if value is not None and (not isinstance(value, str) or re.search("[\ud800-\udfff]", value)):
        raise OptionError("value must be text")
    takes = TAKES[action]
    if action == "navigate":
        value = url or value
    elif action == "switch_tab" and id and not value:
        value = str(id)
    # Some hosts fill every optional argument with 0 or "". Ids start at 1.
    id = None if takes.id == "never" else id or None
    if id is None and takes.id == "always":
        raise OptionError(f"{action} needs an id")
    if takes.value == "always" and (value is None or not (value or action in ("type", "select"))):
        raise OptionError(f"{action} needs a {'url' if action == 'navigate' else 'value'}")
    if check := _VALUE_CHECKS.get(action):
        check(value or "")
    return Step(action, id, value)


def fields_to_fill(value: str) -> dict[int, str]:
    """The lines of `ID=VALUE`. An id that comes again gets another line: of text, or of options to choose."""
    fields: dict[int, str] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", value.removeprefix("\ufeff")), 1):
        if found := re.fullmatch(rf"{_ID}=(.*)", line, re.DOTALL):
            id = int(found[1])
            fields[id] = f"{fields[id]}\n{found[2]}" if id in fields else found[2]
        elif line.strip():
            raise OptionError(f"line {number} of fill is not ID=VALUE: for a text of several lines, repeat its id")
    if not fields:
        raise OptionError("fill needs a value: a line of ID=VALUE for each field")
    return fields


def drop_place(value: str) -> int | tuple[int, int]:
    """An id, or a distance in pixels."""
    if found := re.fullmatch(_ID, value):
        return int(found[1])
    if found := re.fullmatch(r"\s*([-+]?[0-9]{1,5})\s*,\s*([-+]?[0-9]{1,5})\s*", value):
        return int(found[1]), int(found[2])
    raise OptionError("drag takes the id to drop on as its value, or a distance in pixels such as 120,-40")


def tab_number(value: str) -> int:
    if found := re.fullmatch(r"\s*(?:[Tt]ab\s*)?([0-9]{1,9})\s*", value):
        return int(found[1])
    raise OptionError("switch_tab takes a tab's number, counted from 1")


def _check_direction(value: str) -> None:
    if value and value not in DIRECTIONS:
        raise OptionError(f"scroll takes one of {', '.join(DIRECTIONS)}")


def _check_wait(value: str) -> None:
    if value.strip().lower() == GONE:
        raise OptionError("wait needs the text that is to go, as in gone:Loading")


_VALUE_CHECKS = {
    "fill": fields_to_fill,
    "drag": drop_place,
    "switch_tab": tab_number,
    "scroll": _check_direction,
    "wait": _check_wait,
}
