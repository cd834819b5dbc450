"""Lays out the core's columns, whose text is already escaped, as lines, lists and tables."""

from semdom import _core
from semdom.layout import json_nodes, markdown, plain, view
from semdom.layout.header import Header
from semdom.options import Format

__all__ = ["Header", "lay_out"]


def lay_out(page: _core.Page, columns: _core.Columns, format: Format, header: Header) -> str:
    if format == "semantic":
        return view.lay_out(page, columns, header)
    if format == "markdown":
        return markdown.lay_out(columns)
    if format == "text":
        return plain.lay_out(columns)
    return json_nodes.lay_out(page, columns, header)
