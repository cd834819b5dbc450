"""CommonMark: blocks inside their list items and quotes."""

import re

from semdom import _core
from semdom._core import BULLETS, CODE, FIRST_BULLETS, FIRST_ITEM, HEADER_ROW, HEADING, ITEM, QUOTE, ROW, TEXT
from semdom.layout import tables

# Two lists in a row would merge into one unless their markers differ.
_OTHER_MARKER = {"- ": "* ", ". ": ") "}
_LEVELS = 18
_NEXT_LINE = frozenset((BULLETS, ITEM, ROW))
_STARTS_LIST = frozenset((FIRST_BULLETS, FIRST_ITEM))


def lay_out(columns: _core.Columns) -> str:
    out: list[str] = []
    # By depth: what starts each later line, and the marker of the latest list.
    indents, markers = [""] * _LEVELS, [""] * _LEVELS
    previous_kind, previous_depth = TEXT, 0
    for kind, depth, text in zip(columns.kinds, columns.depths, columns.texts, strict=True):
        if kind == TEXT and not depth:  # A third of all entries, which need none of what follows.
            out += ("\n\n", text) if out else (text,)
            previous_kind, previous_depth = TEXT, 0
            continue
        indent = indents[depth]
        if previous_kind >= ITEM:
            pass  # The entry goes on the line of the marker before it.
        elif kind in _NEXT_LINE or (
            # A nested list may follow its item's text directly, unless it starts at a number other than 1.
            0 < depth == previous_depth
            and previous_kind == TEXT
            and (kind == FIRST_BULLETS or (kind == FIRST_ITEM and text in ("", "1")))
        ):
            out.append("\n" + indent)
        elif out:
            out.append(f"\n{indent.rstrip()}\n{indent}" if depth else "\n\n")

        if kind < BULLETS:
            if kind > HEADING:
                text = _block(kind, text)
            out.append(_indent(text, indent) if depth and "\n" in text else text)
        elif kind == QUOTE:
            out.append("> ")
            indents[depth + 1], markers[depth] = indent + "> ", ""
        else:
            number = text if kind >= ITEM else ""
            if kind in _STARTS_LIST:
                usual = ". " if number else "- "
                touches_list = previous_depth > depth and previous_kind < ITEM and markers[depth] == usual
                markers[depth] = _OTHER_MARKER[usual] if touches_list else usual
            marker = number + markers[depth]
            out.append(marker)
            indents[depth + 1] = indent + " " * len(marker)
            if kind < ITEM:
                out.append(text.replace("\n- ", f"\n{indent}{marker}") if depth or marker != "- " else text)
                kind, depth = TEXT, depth + 1
        previous_kind, previous_depth = kind, depth
    if out:
        out.append("\n")
    return "".join(out)


def _block(kind: int, text: str) -> str:
    if kind == ROW:
        return tables.rows(text)
    if kind == HEADER_ROW:
        return tables.header(text)
    if kind == CODE:
        fence = "`" + max(re.findall("```+", text), key=len, default="``")
        return f"{fence}{text}\n{fence}"
    return "---"


def _indent(text: str, indent: str) -> str:
    """Indent every line but the first, leaving no spaces on empty ones."""
    first, *rest = text.split("\n")
    return "\n".join([first, *(indent + line if line else indent.rstrip() for line in rest)])
