"""What is written for a parsed page: its text, its chunks or its records."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterator
from decimal import Context, Decimal
from typing import Any, NamedTuple

from msgspec import Raw

from semdom._core import sha256
from semdom.batch.columns import AMOUNT_DIGITS, AMOUNT_PLACES, CHUNK_COLUMNS
from semdom.batch.events import Converted, RawPage, Row
from semdom.batch.json_text import to_json
from semdom.batch.settings import Settings
from semdom.page import Page

_KEY_DIGITS = 16


class Content(NamedTuple):
    """What was taken from a page, before it is encoded."""

    url: str | None
    value: Any
    """The text, or a list of chunks or records."""
    about: dict[str, Any] | None
    """The page's title, language and date, where they are written."""


def take(page: Page, url: str | None, settings: Settings) -> Content:
    records = settings.records
    value: Any
    if records.extract is not None:
        value = getattr(page, records.extract)()
    elif records.chunks is not None:
        value = page.chunks(records.chunks, records.overlap, **settings.rendering)
    else:
        value = page.render(**settings.rendering)
    if settings.output == "files" or records.no_page_metadata:
        return Content(url, value, None)
    return Content(
        url, value, dict(zip(("title", "language", "date"), page._core.title_language_and_date(), strict=True))
    )


def encode(source: RawPage, content: Content, metadata: dict[str, Any], warned: bool, settings: Settings) -> Converted:
    records, value = settings.records, content.value
    members = [*_members(content, settings)] if records.has_rows else []
    written: bytes | None = None
    if records.extract is not None:
        text = b"\n".join(to_json({n: v for n, v in row.items() if n != "page_url"}) for row in members)
    elif records.chunks is not None:
        text = "\n".join(chunk.text for chunk in value).encode()
    else:
        if settings.output == "jsonl":
            # Valid JSON has line feeds only between its values.
            written = to_json(Raw(value.replace("\n", "")) if records.json_object else value)
        text = value.encode()  # Second, because msgspec leaves the UTF-8 cached in the string.
    if content.about:
        # A row of the input may have a `page` of its own.
        metadata["semdom_page" if "page" in metadata else "page"] = content.about | {"hash": sha256(text).hex()}
    text_hash = _hash_without(content.url, text) if records.skip_duplicates and text else None
    page = Converted(source.id, content.url, b"", b"", len(text), warned, text_hash=text_hash)
    if not records.has_rows:
        return page._replace(text=written or text, metadata=to_json(metadata))
    shared = {"metadata": _object(metadata, settings)}
    keys = chunk_keys(value) if records.chunks is not None else [None] * len(members)
    rows = tuple(Row(to_json(row | shared), key) for row, key in zip(members, keys, strict=True))
    return page._replace(rows=rows, lasting_name=None if source.id and source.has_lasting_id else source.url)


def _members(content: Content, settings: Settings) -> Iterator[dict[str, Any]]:
    for item in content.value:
        if settings.records.chunks is not None:
            yield {name: getattr(item, name) for name in CHUNK_COLUMNS}
        elif dataclasses.is_dataclass(item):
            fields = {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
            amounts = {name: _amount(one, settings) for name, one in fields.items() if isinstance(one, Decimal)}
            yield {"page_url": content.url} | fields | amounts
        else:
            yield {"page_url": content.url, "data": _object(item, settings)}


def chunk_keys(chunks: list[Any]) -> list[str]:
    """A key depends on the text alone, so it outlasts changes to the rest of the page. Repeats are numbered."""
    seen: Counter[str] = Counter()
    keys = []
    for chunk in chunks:
        seen[key := sha256(chunk.text.encode()).hex()[:_KEY_DIGITS]] += 1
        keys.append(key if seen[key] == 1 else f"{key}-{seen[key]}")
    return keys


def _hash_without(url: str | None, text: bytes) -> bytes:
    """A page's own address, in the view's header and in links to its sections, does not make it another page."""
    return sha256(text.replace(url.encode(), b"") if url else text)[:16]


def _amount(amount: Decimal, settings: Settings) -> Raw:
    """A JSON number with the page's own digits."""
    if settings.output == "parquet":
        amount = amount.quantize(Decimal(1).scaleb(-AMOUNT_PLACES), context=Context(prec=AMOUNT_DIGITS))
    return Raw(f"{amount:f}")


def _object(value: object, settings: Settings) -> object:
    return to_json(value).decode() if settings.output == "parquet" else Raw(to_json(value))
