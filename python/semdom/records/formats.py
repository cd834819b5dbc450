"""Records as JSON lines, as CSV, and as a table for a terminal."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import msgspec

from semdom.records import Table

Row = Sequence[object]

# A spreadsheet runs a cell that starts so, unless it is a plain number: https://owasp.org/www-community/attacks/CSV_Injection
_FORMULA = re.compile(r"(?![-+]?[\d.,]+%?\Z)\s*[-+=@\uff0d\uff0b\uff1d\uff20]")
_LEAST_COLUMN_WIDTH = 12
_GAP = "  "


def as_jsonl(records: Sequence[object]) -> str:
    return msgspec.json.Encoder(decimal_format="number").encode_lines(records).decode()


def as_csv(kind: type, records: Sequence[Any]) -> str:
    out = io.StringIO()
    for index, rows in enumerate(_grids(kind, records)):
        out.write("\n" if index else "")
        writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue()


def as_table(kind: type, records: Sequence[Any], width: int) -> str:
    """Columns that are empty throughout are left out, and long cells are cut to fit `width`."""
    if kind is Table:
        captions = (f"{table.caption}\n" if table.caption else "" for table in records)
        return "\n".join(c + _aligned(rows, width) for c, rows in zip(captions, _grids(kind, records), strict=True))
    (rows,) = _grids(kind, records)
    filled = [column for column in zip(*rows, strict=True) if any(cell is not None for cell in column[1:])]
    return _aligned(list(zip(*filled, strict=True)), width)


def _grids(kind: type, records: Sequence[Any]) -> list[list[Row]]:
    """One grid with a row for each record, or for tables one grid for each."""
    if kind is Table:
        return [[table.header, *table.rows] if table.header else list(table.rows) for table in records]
    names = [field.name for field in fields(kind)]
    return [[names, *([getattr(record, name) for name in names] for record in records)]]


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _aligned(rows: Sequence[Row], width: int) -> str:
    cells = [[_on_one_line(cell) for cell in row] for row in rows]
    widths = _fitted([max(map(_width, column)) for column in zip(*cells, strict=True)], width)
    is_number = [not any(isinstance(cell, str) for cell in column[1:]) for column in zip(*rows, strict=True)]
    return "".join(_GAP.join(map(_padded, row, widths, is_number)).rstrip() + "\n" for row in cells)


def _fitted(widths: list[int], width: int) -> list[int]:
    """Narrow the widest columns first."""
    room = width - len(_GAP) * (len(widths) - 1)
    limits = range(width, _LEAST_COLUMN_WIDTH, -1)
    limit = next((limit for limit in limits if sum(min(own, limit) for own in widths) <= room), _LEAST_COLUMN_WIDTH)
    return [min(own, limit) for own in widths]


def _on_one_line(cell: object) -> str:
    """Control characters in an address would reach the terminal."""
    text = "" if cell is None else " ".join(str(cell).split())
    return "".join(character for character in text if character.isprintable())


def _padded(text: str, width: int, is_number: bool) -> str:
    if _width(text) > width:
        text = text[:width]
        while _width(text) >= width:
            text = text[:-1]
        text += "…"
    padding = " " * (width - _width(text))
    return padding + text if is_number else text + padding


def _width(text: Iterable[str]) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
