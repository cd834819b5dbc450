"""What one request asks for, checked before any work is done."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.requests import Request

from semdom import addresses
from semdom.errors import OptionError
from semdom.fetching.headers import checked_headers
from semdom.options import ChunkOptions, FetchOptions, Options, ParseOptions, RenderOptions
from semdom.page import check_options, chunks
from semdom.service.body import PostedPage, read_body, read_form
from semdom.service.fields import AnswerOptions, read_fields
from semdom.service.options import ServiceOptions

# Browsers and crawlers ask any server for these, and they are not the names of hosts.
_OWN_FILES = re.compile(r"(?:favicon\.ico|robots\.txt|sitemap\.xml|apple-touch-icon[\w-]*\.png)(?:\?.*)?")
_HOST_FIRST = re.compile(r"(?i)(?:localhost|\[[^]]+\]|[\w-]+(?:\.[\w-]+)+\.?|[\w-]+(?=:\d))(?::\d+)?(?:[/?#].*)?")


class Query(NamedTuple):
    url: str | None
    html: PostedPage | None
    """With it, nothing is fetched."""
    headers: dict[str, str]
    """For the page's own origin."""
    parsing: dict[str, Any]
    rendering: dict[str, Any]
    fetching: FetchOptions
    answer: AnswerOptions
    chunking: dict[str, Any]
    wants_json: bool


async def read_query(request: Request, service: ServiceOptions) -> Query:
    headers = _header_texts(request.scope["headers"])
    body = await read_body(request, service.max_bytes) if request.method == "POST" else {}
    if "target" in request.path_params:
        body["url"] = url_in_path(request.scope["raw_path"], request.scope["query_string"])
    else:
        body = read_form(request.scope["query_string"]) | {name: v for name, v in body.items() if v is not None}
    html, own_headers = body.pop("html", None), checked_headers(body.pop("headers", None) or {})
    if cookies := headers.get("x-set-cookie"):
        own_headers |= checked_headers({"Cookie": _cookie_header(cookies)})
    fields = read_fields(headers, body)
    parsing, rendering = _among(fields, ParseOptions), _among(fields, RenderOptions)
    check_options(parsing | rendering)
    fetching, answer = FetchOptions(**_among(fields, FetchOptions)), AnswerOptions(**_among(fields, AnswerOptions))

    url = parsing.get("url")
    if html is not None and not isinstance(html, PostedPage):
        raise OptionError(f"html must be of type str, not {type(html).__name__}")
    if html is None:
        if not url:
            raise OptionError("the request needs a `url` or `html`")
        url = checked_url(url)
    parsing["max_bytes"] = min(parsing.get("max_bytes") or service.max_bytes, service.max_bytes)
    fetching.timeout = min(fields.get("timeout", service.timeout), service.timeout)
    if fetching.render == "always" and not service.render and html is None:
        raise OptionError("the service has no browser: start it with --render")
    # A selector has chosen the content already.
    rendering = {"format": "markdown", "intent": "" if "select" in parsing else "read content"} | rendering
    chunking = _among(fields, ChunkOptions)
    if sum(map(bool, (answer.extract, answer.chunks, answer.source))) > 1:
        raise OptionError("ask for only one of extract, chunks and source")
    if answer.chunks:
        sizes = ChunkOptions(**chunking)
        chunks.checked(sizes.max_tokens, sizes.overlap, rendering)
    elif chunking.get("overlap"):
        raise OptionError("overlap applies only to chunks")
    return Query(
        url, html, own_headers, parsing, rendering, fetching, answer, chunking, wants_json(headers.get("accept", ""))
    )


def url_in_path(path: bytes, query: bytes) -> str:
    """The URL after the first slash. Some clients encode all of it, and some proxies merge its two slashes."""
    url = path[1:].decode(errors="replace")
    if re.match(r"(?i)https?%3A|[^/]*%2F[^/]*$", url):
        url = unquote(url)
    url = re.sub(r"(?i)^(https?):/*", r"\1://", url) + (f"?{query.decode(errors='replace')}" if query else "")
    if _OWN_FILES.fullmatch(url) or not (re.match(r"[A-Za-z][\w+.-]*:", url) or _HOST_FIRST.fullmatch(url)):
        raise HTTPException(404, "there is nothing here: put a page's URL after the slash")
    return url


def checked_url(url: str) -> str:
    url = url.strip()
    return addresses.checked(f"https://{url}" if _HOST_FIRST.fullmatch(url) else url)


def wants_json(accept: str) -> bool:
    """As Jina decides it. axios accepts both by default, and its users expect text."""
    ranges = (part.lower().replace(" ", "").partition(";") for part in accept.split(","))
    accepted = {name for name, _, weight in ranges if not re.fullmatch(r"q=0(?:\.0*)?", weight)}
    return "application/json" in accepted and "text/plain" not in accepted


def _among(fields: Mapping[str, Any], stage: type[Options]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in stage.declared and value is not None}


def _header_texts(raw: list[tuple[bytes, bytes]]) -> dict[str, str]:
    """Repeated headers are joined. curl sends text as UTF-8, and browsers and Python as Latin-1."""
    headers: dict[str, str] = {}
    for raw_name, value in raw:
        try:
            text = value.decode()
        except UnicodeDecodeError:
            text = value.decode("latin-1")
        name = raw_name.decode("latin-1")
        headers[name] = f"{headers[name]}, {text}" if name in headers else text
    return headers


def _cookie_header(set_cookie: str) -> str:
    """The names and values in `X-Set-Cookie`, without their attributes."""
    pairs = (pair.strip() for pair in re.split(r";|, (?=[^\s=]+=)", set_cookie))
    return "; ".join(p for p in pairs if "=" in p and not re.match(r"(?i)(?:domain|path|expires|max-age|samesite)=", p))
