"""Turns whatever a caller holds into the text or bytes that the core reads."""

from __future__ import annotations

import os
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from semdom.errors import InputError, SemdomWarning
from semdom.options import ParseOptions

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

    from semdom.options import InputFormat


class Readable(Protocol):
    def read(self, size: int = ..., /) -> bytes | str: ...


class Response(Protocol):
    """What semdom needs of Scrapy's."""

    @property
    def url(self) -> str: ...
    @property
    def body(self) -> bytes: ...
    @property
    def headers(self) -> Any: ...


Source: TypeAlias = (
    "str | bytes | bytearray | memoryview | os.PathLike[str] | Readable | dict[str, Any] | "
    "LexborHTMLParser | LexborNode | Response"
)

_LOCATION = r"(?i)https?://\S+|[^\n]{1,260}\.(?:x?html?|mht(?:ml)?|md|json|gz)|(?:\.{0,2}|~|[a-z]:)[/\\]\w\S*"
_MARKDOWN_ENDINGS = (".md", ".markdown", ".mdx", ".mdown", ".mkd")
_TEXT_TYPES = (
    r"(?!.*html|image/)(?:text/.*|.*\+(?:xml|json|yaml)|application/(?:x-)?"
    r"(?:xml|(?:nd)?json[l5]?|ya?ml|toml|(?:java|ecma|type|shell)script|c?sh|sql|graphql|python.*|ruby|perl|(?:la)?tex))"
)
# What the parser drops unless it stands inside these.
_PARENTS = {"td": "<table><tr>", "th": "<table><tr>"} | dict.fromkeys(
    ("tr", "thead", "tbody", "tfoot", "caption"), "<table>"
)


def read(source: Source, max_bytes: int) -> tuple[bytes | str, Path | None]:
    """Return the page, and the folder that it was saved in if it is a file."""
    if isinstance(source, bytes):
        return source, None
    if isinstance(source, str):
        _warn_if_location(source)
        return _encodable(source), None
    if isinstance(source, (bytearray, memoryview)):
        return bytes(source), None
    if isinstance(source, os.PathLike):
        path = Path(source)
        return _read_file(path, max_bytes), path.absolute().parent
    if isinstance(source, dict):
        return _dump_snapshot(source), None
    if hasattr(source, "read"):
        return _read_stream(cast(Readable, source), max_bytes), None
    if type(source).__module__.startswith("selectolax"):
        return _PARENTS.get(getattr(source, "tag", ""), "") + (cast(Any, source).html or ""), None
    raise InputError(
        f"cannot read a page from {type(source).__name__}: "
        "pass markup, bytes, a Path, an open file, a CDP snapshot, a selectolax tree or a Scrapy response"
    )


def with_own_options(source: Source, options: ParseOptions) -> tuple[Source, ParseOptions]:
    """Complete the options with what a response or the name of a file says."""
    if is_scrapy_response(source):
        return from_scrapy(source, options)
    if options.input_format is None and (by_name := format_of_source(source)):
        return source, ParseOptions(**vars(options) | {"input_format": by_name})
    return source, options


def is_scrapy_response(source: object) -> bool:
    return hasattr(source, "follow") and any(kind.__module__ == "scrapy.http.response" for kind in type(source).__mro__)


def from_scrapy(response: Any, options: ParseOptions) -> tuple[bytes | str, ParseOptions]:
    """The page as the spider's own selectors see it, and the options with its URL and format."""
    media_type = (response.headers.get("Content-Type") or b"").decode("latin-1").partition(";")[0].strip().lower()
    is_html = re.match(rb"(?i)\s*<(?:!doctype )?html", response.body)
    input_format = None if is_html else format_of_media_type(media_type, response.url.partition("?")[0])
    is_decoded = hasattr(response, "encoding") and options.encoding is None
    completed = ParseOptions(**{"url": response.url, "input_format": input_format} | vars(options))
    return response.text if is_decoded else response.body, completed


def format_of_source(source: Source) -> InputFormat | None:
    """What the name of a path or an open file says."""
    name = source if isinstance(source, os.PathLike) else getattr(source, "name", None)
    return format_of_name(os.fsdecode(name)) if isinstance(name, (str, os.PathLike)) else None


def format_of_name(name: str) -> InputFormat | None:
    return "markdown" if name.lower().removesuffix(".gz").endswith(_MARKDOWN_ENDINGS) else None


def format_of_media_type(media_type: str, path: str = "") -> InputFormat | None:
    """Many servers send a Markdown file as plain text or as bytes, and then the `path` of its URL decides."""
    if media_type in ("text/markdown", "text/x-markdown"):
        return "markdown"
    by_name = format_of_name(path) if media_type in ("text/plain", "application/octet-stream", "") else None
    return by_name or ("text" if re.fullmatch(_TEXT_TYPES, media_type) else None)


def _warn_if_location(text: str) -> None:
    if len(text) < 2100 and "<" not in text and re.fullmatch(_LOCATION, text.strip()):
        message = f"{text!r} was read as markup: pass pathlib.Path(...) for a file, or use semdom.fetch(...) for a URL"
        warnings.warn(message, SemdomWarning, stacklevel=6)


def _encodable(text: str) -> str:
    """Replace lone surrogates, which JSON and `surrogateescape` leave in strings and UTF-8 cannot hold."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def _read_file(path: Path, max_bytes: int) -> bytes | str:
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a page: use `semdom batch` to convert the pages in it")
    try:
        with path.open("rb") as file:
            return _read_stream(file, max_bytes)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _read_stream(stream: Readable, max_bytes: int) -> bytes | str:
    """Read to just past the limit, which is enough for the core to refuse the page."""
    chunks: list[Any] = []
    size = 0
    while size <= max_bytes and (chunk := stream.read(1 << 20)):
        chunks.append(chunk)
        size += len(chunk)
    return _encodable("".join(chunks)) if chunks and isinstance(chunks[0], str) else b"".join(chunks)


def _dump_snapshot(snapshot: dict[str, Any]) -> str:
    import json

    try:
        return json.dumps(snapshot, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the dict is not a CDP snapshot: {error}") from None
