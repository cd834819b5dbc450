"""The body of a POST as fields: JSON, a form of either kind, or the page itself."""

from __future__ import annotations

import json
from codecs import BOM_UTF8
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from semdom import _core
from semdom.errors import LimitError, OptionError
from semdom.fetching.headers import content_type
from semdom.page import is_known_charset
from semdom.page.sources import format_of_media_type

_MOST_FIELDS = 100
_FORM = "application/x-www-form-urlencoded"
_PAGE_FORMATS = {"text/html": "html", "application/xhtml+xml": "html", "text/markdown": "markdown"}
_content_type = lru_cache(32)(content_type)
_split_json = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class PostedPage(NamedTuple):
    """Unescaping a page costs a third of converting it, so that is left to a worker, and to code that frees the GIL."""

    data: str | bytes
    escaping: Literal["json", "form"] | None = None

    def source(self) -> str | bytes:
        if isinstance(self.data, str) or not self.escaping:
            return self.data
        if self.escaping == "form":
            return _core.decode_form_value(self.data)
        try:
            # The byte order mark says that it is UTF-8, whatever the page declares.
            return BOM_UTF8 + _core.unquote_json(self.data).removeprefix(BOM_UTF8)
        except ValueError:
            return str(_read_unusual_json(self.data))


async def read_body(request: Request, max_bytes: int) -> dict[str, Any]:
    """The field `html` is a `PostedPage`, if it is of the right type."""
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise HTTPException(415, "send the request without a Content-Encoding")
    body = await _read(request, max_bytes)
    media_type, charset = _content_type(request.headers.get("content-type", ""))
    start = body[:100].removeprefix(BOM_UTF8).lstrip()[:1]
    # curl calls whatever it sends a form, unless it is told otherwise.
    is_unlabelled = media_type in (_FORM, "text/plain", "")
    if media_type in _PAGE_FORMATS or (is_unlabelled and start == b"<"):
        encoding = charset if is_known_charset(charset or "") else None
        return {"html": PostedPage(body), "encoding": encoding, "input_format": _PAGE_FORMATS.get(media_type)}
    if not body:
        return {}
    if media_type == "application/json" or (is_unlabelled and start == b"{"):
        return _read_json(body)
    if media_type == _FORM:
        return read_form(body)
    if media_type == "multipart/form-data":
        return await _read_multipart(request, body)
    raise HTTPException(415, "send JSON, a form, or the page itself as text/html")


async def _read(request: Request, max_bytes: int) -> bytes:
    chunks, size = [], 0
    if int(request.headers.get("content-length", 0)) <= max_bytes:
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > max_bytes:
                break
        else:
            return b"".join(chunks)
    raise LimitError(f"the request is larger than {max_bytes} bytes")


def _read_json(body: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return {
            name: PostedPage(bytes(raw), "json")
            if name == "html" and memoryview(raw)[0] == ord('"')
            else msgspec.json.decode(raw)
            for name, raw in _split_json(body).items()
        }
    fields = _read_unusual_json(body)
    if not isinstance(fields, dict):
        raise OptionError("the request must be a JSON object")
    return fields | ({"html": PostedPage(fields["html"])} if isinstance(fields.get("html"), str) else {})


def _read_unusual_json(data: bytes) -> object:
    """Python's own parser takes a byte order mark, UTF-16, and the half of an emoji that a cut has left."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise OptionError(f"the request is not valid JSON: {error}") from None


def read_form(form: bytes) -> dict[str, Any]:
    """The page stays as bytes, since it may come from a file in any encoding. A blank one is no page."""
    fields: dict[str, Any] = {}
    for pair in filter(None, _pairs(form)):
        name, _, value = pair.partition(b"=")
        if name != b"html":
            fields[_form_text(name)] = _form_text(value)
        elif value:
            fields["html"] = PostedPage(value, "form")
    return fields


def _pairs(form: bytes) -> Iterator[bytes]:
    """`split` looks at one byte at a time, and takes ten times as long as `find` over a page."""
    start = 0
    for _ in range(_MOST_FIELDS):
        if (end := form.find(b"&", start)) < 0:
            break
        yield form[start:end]
        start = end + 1
    yield form[start:]


def _form_text(encoded: bytes) -> str:
    return _core.decode_form_value(encoded).decode(errors="replace")


async def _read_multipart(request: Request, body: bytes) -> dict[str, Any]:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    limits = {"max_files": _MOST_FIELDS, "max_fields": _MOST_FIELDS, "max_part_size": len(body)}
    try:
        form = await MultiPartParser(request.headers, stream(), **limits).parse()
    except (MultiPartException, ValueError) as error:
        raise OptionError(f"the form is damaged: {error}") from None
    fields: dict[str, Any] = {}
    try:
        for name, part in form.items():
            value = part if isinstance(part, str) else await part.read()
            if name not in ("html", "file"):  # Jina calls an upload `file`.
                fields[name] = value if isinstance(value, str) else value.decode(errors="replace")
            elif value:
                fields["html"] = PostedPage(value)
                if not isinstance(part, str) and _is_markdown(part):
                    fields.setdefault("input_format", "markdown")
    finally:
        await form.close()
    return fields


def _is_markdown(upload: UploadFile) -> bool:
    media_type, _ = content_type(upload.content_type or "")
    return format_of_media_type(media_type, upload.filename or "") == "markdown"
