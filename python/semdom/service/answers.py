"""From a query and its page to the response. All of it runs off the event loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import quote

import msgspec
from starlette.responses import Response

from semdom import _core, tokens
from semdom.errors import OptionError
from semdom.fetching.download import Download, parse_download, warn_about
from semdom.options import RenderOptions
from semdom.page import Page, parse
from semdom.records.formats import as_jsonl
from semdom.reports.explain import explain
from semdom.service import heads, notices
from semdom.service.options import Style
from semdom.service.query import Query

_MEDIA_TYPES = {"markdown": "text/markdown", "json": "application/json"}
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_NO_BROWSER = "the page needs a browser to run its scripts, but none was used"

Answerer = Callable[[Query, Download | None, Style], Response]


def answer(query: Query, found: Download | None, style: Style) -> Response:
    with notices.collected() as warnings:
        page = _parse(query, found, warnings)
        format, extra = query.rendering["format"], dict[str, Any]()
        if kind := query.answer.extract:
            extra[kind] = getattr(page, kind)()
            text, media_type = as_jsonl(extra[kind]), "application/x-ndjson"
        elif query.answer.chunks:
            extra["chunks"] = page.chunks(**query.rendering | query.chunking)
            text, media_type = as_jsonl(extra["chunks"]), "application/x-ndjson"
        elif query.answer.source:
            # Never as HTML, or the page's scripts would run with the service's origin.
            text, media_type = _core.audit_markup(page._core)[0][0], "text/plain"
            extra["html"] = text
        else:
            text, media_type = _render(page, query, style, warnings), _MEDIA_TYPES.get(format, "text/plain")
            extra |= {"text": text} if format == "text" else {}
    if query.wants_json:
        return _response(_ENCODER.encode(_envelope(page, text, extra, warnings)), "application/json", warnings)
    return _response(text, media_type, warnings)


def answer_with_report(query: Query, found: Download | None, _: Style) -> Response:
    """What the home page shows."""
    with notices.collected() as warnings:
        page = _parse(query, found, warnings)
        output = page.render(**query.rendering)
        report = explain(page._core, RenderOptions(**query.rendering))
    counts = {"source": tokens.count(_core.audit_markup(page._core)[0][0]), "output": tokens.count(output)}
    document = {"output": output, "tokens": counts, "warning": _joined(warnings), "report": report}
    return _response(_ENCODER.encode(document), "application/json", warnings)


def _parse(query: Query, found: Download | None, warnings: list[str]) -> Page:
    if found is None:
        return parse(query.html.source() if query.html else "", **query.parsing)
    page = parse_download(found, query.parsing)
    warnings += [_NO_BROWSER] if page._core.is_script_shell else []
    warn_about(found, page, query.parsing.get("select"))
    return page


def _render(page: Page, query: Query, style: Style, warnings: list[str]) -> str:
    """The output after its head, the two together within `max_tokens`."""
    options = dict(query.rendering)
    asked = options.pop("front_matter", None)
    has_head = asked or (asked is None and options["format"] == "markdown" and not query.wants_json)
    if not has_head or options["format"] == "json":
        return page.render(**options)

    def head(words: int, is_brief: bool) -> str:
        if style == "jina" and not asked:
            return heads.jina_lines(page._core, _joined(warnings))
        return heads.front_matter(page._core, _joined(warnings), words, is_brief)

    limit = options.get("max_tokens")
    if not limit:
        content = page.render(**options)
        return head(len(content.split()), False) + content
    is_brief = tokens.count(head(limit, False)) > limit // 3
    room = limit - tokens.count(head(limit, is_brief))
    while room > 0:
        content = page.render(**options | {"max_tokens": room})
        text = head(len(content.split()), is_brief) + content
        if (over := tokens.count(text) - limit) <= 0:
            return text
        room -= over
    raise OptionError(f"max_tokens={limit} is too small for the title and URL that the answer starts with")


def _envelope(page: Page, content: str, extra: dict[str, Any], warnings: Sequence[str]) -> dict[str, Any]:
    metadata = page._core.metadata()
    data = {
        "title": metadata["title"] or page.title,
        "description": metadata["description"] or "",
        "url": page.url or "",
    }
    data |= {
        name: value for name, value in (("publishedTime", metadata["date"]), ("warning", _joined(warnings))) if value
    }
    return {
        "code": 200,
        "status": 20000,
        "data": {**data, "content": content, **extra, "usage": {"tokens": tokens.count(content)}},
    }


def _joined(warnings: Sequence[str]) -> str:
    return "; ".join(dict.fromkeys(warnings))


def _response(body: str | bytes, media_type: str, warnings: Sequence[str]) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if warnings:
        headers["X-Warning"] = quote(_joined(warnings)[:500], safe=" !\"#$&'()*+,/:;<=>?@[]`").strip()
    return Response(body, headers=headers, media_type=media_type)
