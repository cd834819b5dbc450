"""What a request may set: the library's own options, and the headers of Jina Reader that stand for them."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any

from semdom.errors import OptionError
from semdom.options import ChunkOptions, FetchOptions, Option, Options, ParseOptions, RenderOptions, option
from semdom.records import KINDS


class AnswerOptions(Options):
    """What the service can do besides `convert`."""

    extract: str | None = option(None, str, "Answer with these records.", choices=tuple(KINDS))
    chunks: bool = option(False, bool, "Answer with chunks, each of at most `max_tokens`.")
    source: bool = option(False, bool, "Answer with the page's own markup.")
    no_cache: bool = option(False, bool, "Fetch the page and its stylesheets afresh.")


def _is_offered(declared: Option) -> bool:
    """An option that takes a path would let a request name a file on the server."""
    return declared.flag and not (isinstance(declared.accepts, tuple) and PathLike in declared.accepts)


# `max_tokens` is declared twice, and the later declaration is the one to describe.
_STAGES = (ChunkOptions, ParseOptions, RenderOptions, FetchOptions, AnswerOptions)
_DECLARED = {name: declared for stage in _STAGES for name, declared in stage.declared.items()}
FIELDS = {name: declared for name, declared in _DECLARED.items() if _is_offered(declared)}

_WHOLE = {"intent": ""}
# The field that a header sets, or the fields that each of its values stands for.
HEADERS: dict[str, str | dict[str, dict[str, Any]]] = {
    "X-Intent": "intent",
    "X-Target-Selector": "select",
    "X-Remove-Selector": "exclude",
    "X-Max-Tokens": "max_tokens",
    "X-Timeout": "timeout",
    "X-No-Cache": "no_cache",
    "X-Respond-With": {
        "content": {},
        "frontmatter": {"front_matter": True},
        "markdown": _WHOLE,
        "markdown+frontmatter": {"front_matter": True, **_WHOLE},
        "text": {"format": "text", **_WHOLE},
        "html": {"source": True},
        "semantic": {"format": "semantic", **_WHOLE},
        "json": {"format": "json", **_WHOLE},
        "chunks": {"chunks": True},
        **{kind: {"extract": kind} for kind in KINDS},
    },
    "X-Retain-Links": {"all": {"urls": True}, **{name: {"urls": False} for name in ("text", "none", "gpt-oss")}},
    "X-Retain-Images": {"none": {"images": False}, **{name: {} for name in ("all", "all_p", "alt", "alt_p")}},
}
HEADERS["X-Return-Format"] = HEADERS["X-Respond-With"]

# Jina takes `X-Target-Selector` as `targetSelector` in a body.
_HEADER_OF_FIELD = {name[2].lower() + name[3:].replace("-", ""): name for name in HEADERS}
_BOOLEANS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(("false", "0", "no", "off"), False)


def read_fields(headers: Mapping[str, str], body: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a request sets. One that it names wins over one that is implied, and the body over a header."""
    implied: dict[str, Any] = {}
    named = {}
    given = {name: headers[name.lower()] for name in HEADERS if name.lower() in headers} | dict(body)
    for label, value in given.items():
        meaning = label if label in FIELDS else HEADERS.get(_HEADER_OF_FIELD.get(label, label))
        if meaning is None:
            reason = "is not open to requests" if label in _DECLARED else f"is unknown: choose from {', '.join(FIELDS)}"
            raise OptionError(f"the field {label[:80]!r} {reason}")
        # A form sends its blank fields too. Only a blank intent means something: the whole page.
        if value is None or (value == "" and meaning != "intent"):
            continue
        if isinstance(meaning, str):
            named[meaning] = _typed(label, value, FIELDS[meaning])
        elif (fields := meaning.get(str(value).lower())) is not None:
            implied |= fields
        else:
            raise OptionError(f"unknown {label} {value!r}: choose from {', '.join(meaning)}")
    return implied | named


def _typed(label: str, value: object, declared: Option) -> object:
    """Headers and forms hold only text, and Jina's clients send selectors as lists."""
    if declared.metavar == "CSS" and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ", ".join(value) or None
    if declared.kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # JSON has one kind of number, and some languages write it as 200.0.
    if not isinstance(value, str) or declared.kind is str:
        return value
    try:
        return _BOOLEANS[value.lower()] if declared.kind is bool else declared.kind(value)
    except (KeyError, ValueError):
        wanted = {bool: "true or false", int: "a whole number"}.get(declared.kind, "a number")
        raise OptionError(f"{label} must be {wanted}, not {value!r}") from None
