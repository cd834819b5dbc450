"""The JSON format, with one node a line so that it reads and diffs well."""

from semdom import _core

VERSION = 1


def lay_out(page: _core.Page, columns: _core.Columns, task: str | None) -> str:
    import json

    head = {"version": VERSION, "title": page.title, "url": page.url, "task": task, "modal": page.has_modal}
    opening = json.dumps({**head, "metadata": page.metadata()}, ensure_ascii=False, separators=(",", ":")).removesuffix(
        "}"
    )
    nodes = ",\n".join(columns.texts)
    return f'{opening},"nodes":[\n{nodes}\n]}}\n'
