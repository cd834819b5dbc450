"""The text format."""

from semdom import _core
from semdom._core import ROW


def lay_out(columns: _core.Columns) -> str:
    lines = [text if kind == ROW else "\n" + text for kind, text in zip(columns.kinds, columns.texts, strict=True)]
    return "\n".join(lines)[1:] + "\n" if lines else ""
