"""Lays out the core's columns, whose text is already escaped, as lines, lists and tables."""

from semdom import _core
from semdom.layout import document, json_nodes, plain, view
from semdom.layout.framing import Framing
from semdom.options import Format

__all__ = ["Framing", "lay_out"]


def lay_out(page: _core.Page, columns: _core.Columns, format: Format, framing: Framing) -> str:
    if format == "semantic":
        return view.lay_out(page, columns, framing)
    if format == "markdown":
        return document.lay_out(columns)
    if format == "text":
        return plain.lay_out(columns)
    return json_nodes.lay_out(page, columns, framing)
