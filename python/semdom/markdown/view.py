"""The semantic view: a header, and one node a line."""

from semdom import _core
from semdom.markdown import tables
from semdom.markdown.kinds import HEADER_ROW, ROW


def lay_out(page: _core.Page, columns: _core.Columns, task: str | None) -> str:
    return "\n".join([*header(page, columns.nodes, task), "", "## Semantic Map", *lines(columns), ""])


def header(page: _core.Page, nodes: int, task: str | None) -> list[str]:
    head = [f"# {_core.escape(page.title)}"] if page.title else []
    if page.url:
        head.append(f"**URL:** {_core.escape(page.url)}")
    if task:
        head.append(f"**Task:** {_core.escape(task)}")
    head.append(f"**Stats:** {nodes} semantic nodes (filtered from {page.raw_nodes} raw nodes)")
    if page.has_modal:
        head.append("**Modal:** a dialog is open, and the rest of the page is blocked")
    elif landmarks := page.structure():
        head += ["", "## Page Structure", *(f"- {landmark}" for landmark in landmarks)]
    return head


def lines(columns: _core.Columns) -> list[str]:
    if HEADER_ROW not in columns.kinds:
        return columns.texts
    return [
        tables.row(text) if kind == ROW else tables.header(text) if kind == HEADER_ROW else text
        for kind, text in zip(columns.kinds, columns.texts, strict=True)
    ]
