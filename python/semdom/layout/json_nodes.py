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
    # The ends go on before the one join, since the whole can be hundreds of megabytes.
    lines = [*columns.texts] or [""]
    lines[0] = f'{opening},"nodes":[\n{lines[0]}'
    lines[-1] += "\n]}\n"
    return ",\n".join(lines)
