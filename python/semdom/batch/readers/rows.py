"""A row of JSONL or Parquet as a page."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from semdom.batch.events import Failed, RawPage
from semdom.batch.settings import FieldNames


def page_from(
    row: dict[str, Any], fields: FieldNames, offset: int | None = None, is_text: bool = False
) -> RawPage | Failed:
    """Takes the row apart: what is left of it is the metadata."""
    name = row.pop(fields.id, None) if fields.id != fields.url else row.get(fields.id)
    id = None if name is None or name == "" else _text(name)
    # Rows that have been through a corpus tool, such as datatrove, keep their URL and other fields here.
    nested = row.get("metadata") if isinstance(row.get("metadata"), dict) else None
    url = row.pop(fields.url, None)
    if url is None and nested and isinstance(nested.get(fields.url), str):
        url = nested[fields.url]
    if url is not None and not isinstance(url, (str, bytes)):
        return Failed(f"the field {fields.url!r} is {_kind(url)}, not a URL", offset, id)
    url = _text(url) if url else None
    if fields.html not in row:
        return Failed(no_such_field(fields, list(row)), offset, id, url)
    html = row.pop(fields.html)
    if not isinstance(html, (str, bytes, dict)):
        return Failed(f"the field {fields.html!r} is {_kind(html)}, not a page", offset, id, url)
    if isinstance(html, str):
        with suppress(UnicodeEncodeError):  # `convert` mends lone surrogates.
            html, is_text = html.encode(), True
    if nested is not None and "metadata" in row and row.keys().isdisjoint(nested):
        row.update(row.pop("metadata"))
    return RawPage(html, id, url, row, is_text=is_text, offset=offset)


def no_such_field(fields: FieldNames, names: list[str]) -> str:
    others = ", ".join(repr(name[:40]) for name in names[:10]) or "none"
    return f"there is no field {fields.html!r}: name the one that holds the page with --html-field (others: {others})"


def _text(value: object) -> str:
    text = value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _kind(value: object) -> str:
    return "null" if value is None else f"of type {type(value).__name__}"
