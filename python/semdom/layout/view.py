"""The semantic view: a header, and one node a line."""

from semdom import _core
from semdom._core import HEADER_ROW, ROW
from semdom.layout import tables
from semdom.layout.clipping import clip
from semdom.layout.header import Header

# Under this budget the header is brief: it counts no nodes, lists no landmarks, and repeats only a short task.
BRIEF_BELOW = 1500
LEAST_CHARS = 40
BRIEF_TASK_CHARS = 32


def lay_out(page: _core.Page, columns: _core.Columns, header: Header) -> str:
    return "\n".join([*header_lines(page, columns.nodes, header), *_node_lines(columns), ""])


def header_lines(page: _core.Page, nodes: int, header: Header) -> list[str]:
    limit = header.limit or 1 << 32
    is_brief = limit < BRIEF_BELOW
    chars = max(limit // 8, LEAST_CHARS)
    head = [f"# {_core.escape(clip(page.title, chars))}"] if page.title else []
    # Half an address is worse than none.
    if page.url and len(page.url) <= max(limit // 2, 2 * LEAST_CHARS):
        head.append(f"**URL:** {_core.escape(page.url)}")
    if header.task and not (is_brief and len(header.task) > BRIEF_TASK_CHARS):
        head.append(f"**Task:** {_core.escape(clip(header.task, 2 * chars))}")
    if not is_brief:
        head.append(f"**Stats:** {nodes} semantic nodes (filtered from {page.raw_nodes} raw nodes)")
    if header.absent:
        subjects = ", ".join(f'"{_core.escape(clip(subject, chars))}"' for subject in header.absent)
        head.append(f"**Note:** Not on this page: {subjects}")
    if header.is_outline:
        head.append("**Note:** nothing matches the task, so this is the page's outline")
    if page.has_modal:
        head.append("**Modal:** a dialog is open, and the rest of the page is blocked")
    elif not is_brief and (landmarks := page.structure()):
        head += ["", "## Page Structure", *(f"- {landmark}" for landmark in landmarks)]
    return [*head, "", "## Semantic Map"]


def _node_lines(columns: _core.Columns) -> list[str]:
    if HEADER_ROW not in columns.kinds:
        return columns.texts
    return [
        tables.rows(text) if kind == ROW else tables.header(text) if kind == HEADER_ROW else text
        for kind, text in zip(columns.kinds, columns.texts, strict=True)
    ]
