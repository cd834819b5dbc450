"""CommonMark. Runs of prose and lists come ready, and the tables and blocks of code between them are laid out here."""

import re

from semdom import _core
from semdom._core import CODE, HEADER_ROW, TEXT
from semdom.layout import tables

_BACKTICKS = re.compile("```+")


def lay_out(columns: _core.Columns) -> str:
    indents = columns.indents
    return "".join(
        [
            text if kind == TEXT else _indent(_block(kind, text), indents.get(index, ""))
            for index, (kind, text) in enumerate(zip(columns.kinds, columns.texts, strict=True))
        ]
    )


def _block(kind: int, text: str) -> str:
    if kind == CODE:
        fence = "`" + max(_BACKTICKS.findall(text), key=len, default="``")
        return f"{fence}{text}\n{fence}"
    return tables.header(text) if kind == HEADER_ROW else "\n" + tables.rows(text)


def _indent(text: str, indent: str) -> str:
    """Indent every line but the first, leaving no spaces on empty ones."""
    if not indent:
        return text
    first, *rest = text.split("\n")
    return "\n".join([first, *(indent + line if line else indent.rstrip() for line in rest)])
