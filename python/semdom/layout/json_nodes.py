"""The JSON format, with one node a line so that it reads and diffs well."""

from semdom import _core
from semdom.layout.header import Header

VERSION = 1


def lay_out(page: _core.Page, columns: _core.Columns, header: Header) -> str:
    import json

    head = {
        "version": VERSION,
        "title": page.title,
        "url": page.url,
        "task": header.task or None,
        "outline": header.is_outline,
        "absent": header.absent,
        "modal": page.has_modal,
        "metadata": page.metadata(),
    }
    opening = json.dumps(head, ensure_ascii=False, separators=(",", ":")).removesuffix("}")
    nodes = ",\n".join(columns.texts)
    return f'{opening},"nodes":[\n{nodes}\n]}}\n'
