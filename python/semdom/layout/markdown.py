"""CommonMark: blocks inside their list items and quotes."""

import re

from semdom import _core
from semdom._core import BULLETS, CODE, HEADER_ROW, HEADING, ITEM, QUOTE, ROW, TEXT
from semdom.layout import tables

# Two lists in a row would merge into one unless their markers differ.
_OTHER_MARKER = {"- ": "* ", ". ": ") "}
_LEVELS = 18
_BACKTICKS = re.compile("```+")


def lay_out(columns: _core.Columns) -> str:
    # What goes before each entry, and then the entry.
    out: list[str] = []
    # By depth: what starts the next line, the same after a blank line, and the marker of the latest list.
    lines, gaps, markers = ["\n"] * _LEVELS, ["\n\n"] * _LEVELS, [""] * _LEVELS
    # An entry after an item's or a quote's marker goes on that line.
    previous_kind, previous_depth = TEXT, 0
    for kind, depth, text in zip(columns.kinds, columns.depths, columns.texts, strict=True):
        if kind < BULLETS:
            if kind > HEADING:
                text = _block(kind, text)
            if depth and "\n" in text:
                text = _indent(text, lines[depth])
            out += ("" if previous_kind >= ITEM else lines[depth] if kind == ROW else gaps[depth], text)
            previous_kind, previous_depth = kind, depth
            continue

        line = start = lines[depth]
        number = text if kind >= ITEM else ""
        if kind == QUOTE:
            start, marker, markers[depth] = gaps[depth], "> ", ""
        elif kind in (BULLETS, ITEM):
            marker = number + markers[depth]
        else:
            usual = ". " if number else "- "
            touches_list = previous_depth > depth and previous_kind < ITEM and markers[depth] == usual
            markers[depth] = _OTHER_MARKER[usual] if touches_list else usual
            marker = number + markers[depth]
            # A nested list may follow its item's text directly, unless it starts at a number other than 1.
            if not (0 < depth == previous_depth and previous_kind == TEXT and number in ("", "1")):
                start = gaps[depth]
        out += ("" if previous_kind >= ITEM else start, marker)
        lines[depth + 1] = inner = line + (marker if kind == QUOTE else " " * len(marker))
        gaps[depth + 1] = inner.rstrip(" ") + inner
        if kind < ITEM:
            out.append(text.replace("\n- ", line + marker) if depth or marker != "- " else text)
            previous_kind, previous_depth = TEXT, depth + 1
        else:
            previous_kind, previous_depth = kind, depth
    if out:
        out[0] = ""
        out.append("\n")
    return "".join(out)


def _block(kind: int, text: str) -> str:
    if kind == ROW:
        return tables.rows(text)
    if kind == HEADER_ROW:
        return tables.header(text)
    if kind == CODE:
        fence = "`" + max(_BACKTICKS.findall(text), key=len, default="``")
        return f"{fence}{text}\n{fence}"
    return "---"


def _indent(text: str, line: str) -> str:
    """Start every line but the first with `line`, leaving no spaces on empty ones."""
    if "\n\n" not in text and text[-1] != "\n":
        return text.replace("\n", line)
    first, *rest = text.split("\n")
    return "".join([first, *(line + words if words else line.rstrip(" ") for words in rest)])
