"""The OpenAPI description, made from the same declarations as the requests' checks."""

from __future__ import annotations

from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from semdom._core import VERSION
from semdom.options import Option
from semdom.service.fields import FIELDS, HEADERS

_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number"}
_STRING = {"type": "string"}
_FAILURES = {
    "400": "A field or header is wrong",
    "401": "The token is missing or wrong",
    "403": "The address is private, or the request comes from another site",
    "413": "The request or the page is too large",
    "415": "It is not a web page",
    "422": "The page cannot be read",
    "502": "The site failed, or answered with an error",
    "503": "Too many requests are under way",
    "504": "It took too long",
}


async def page(_: Request) -> Response:
    return JSONResponse(describe())


def describe() -> dict[str, Any]:
    headers = [{"name": name, "in": "header", "schema": _header(meaning)} for name, meaning in HEADERS.items()]
    target = {"name": "url", "in": "path", "required": True, "schema": _STRING}
    answers = {"text/markdown": _STRING, "text/plain": _STRING, "application/x-ndjson": _STRING}
    responses = {"200": _content("The page", answers | {"application/json": _reference("Answer")})}
    responses |= {status: _content(why, {"application/json": _reference("Error")}) for status, why in _FAILURES.items()}
    bodies = dict.fromkeys(
        ("application/json", "application/x-www-form-urlencoded", "multipart/form-data"), _reference("Request")
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "semdom", "version": VERSION},
        "security": [{}, {"token": []}],
        "paths": {
            "/{url}": {
                "get": {
                    "operationId": "read",
                    "summary": "Fetch and convert a page",
                    "parameters": [target, *headers],
                    "responses": responses,
                }
            },
            "/": {
                "post": {
                    "operationId": "convert",
                    "summary": "Convert the page in `html`, or fetch the one at `url`",
                    "parameters": headers,
                    "requestBody": _content("The page and its options", bodies | {"text/html": _STRING}),
                    "responses": responses,
                }
            },
            "/health": {"get": {"operationId": "health", "responses": {"200": {"description": "The service runs"}}}},
        },
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": _schemas()},
    }


def _schemas() -> dict[str, Any]:
    own = {
        "html": _STRING | {"description": "The page. With it, nothing is fetched."},
        "headers": {"type": "object", "additionalProperties": _STRING, "description": "Sent to the URL's own origin."},
    }
    fields = {name: _field(declared) for name, declared in FIELDS.items()}
    # The service's defaults differ from the library's in these.
    for name in ("max_bytes", "timeout", "front_matter"):
        del fields[name]["default"]
    fields["format"]["default"], fields["intent"]["default"] = "markdown", "read content"
    texts = dict.fromkeys(("title", "description", "url", "content", "publishedTime", "warning"), _STRING)
    data = _object(**texts, usage=_object(tokens={"type": "integer"}))
    return {
        "Request": _object(**own, **fields),
        "Answer": _object(code={"const": 200}, status={"const": 20000}, data=data),
        "Error": _object(error=_STRING),
    }


def _field(declared: Option) -> dict[str, Any]:
    details = {"description": declared.help, "enum": list(declared.choices) or None, "default": declared.default}
    return {"type": _TYPES[declared.kind]} | {name: value for name, value in details.items() if value is not None}


def _header(meaning: str | dict[str, Any]) -> dict[str, Any]:
    if isinstance(meaning, str):
        return {"type": _TYPES[FIELDS[meaning].kind], "description": FIELDS[meaning].help}
    return {"type": "string", "enum": list(meaning)}


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties}


def _reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(description: str, schemas: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {kind: {"schema": schema} for kind, schema in schemas.items()}}
