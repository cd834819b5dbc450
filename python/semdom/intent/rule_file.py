"""Reads a user's own rules from a TOML file. docs/intents.md gives the format."""

from __future__ import annotations

import sys
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from semdom import _core
from semdom.errors import OptionError
from semdom.intent import words
from semdom.intent.fields import checked_fields
from semdom.intent.rules import Rule

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

VERSION = 1
MOST_BYTES = 10_000_000


class RuleFile(NamedTuple):
    rules: tuple[Rule, ...]
    synonyms: tuple[tuple[str, ...], ...]


def load(path: str | PathLike[str]) -> RuleFile:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise OptionError(f"cannot read the rules in {path}: {getattr(error, 'strerror', error)}") from None
    try:
        return _parse(content)
    except (OptionError, tomllib.TOMLDecodeError) as error:
        raise OptionError(f"bad rules in {path}: {error}") from None
    except UnicodeDecodeError:
        raise OptionError(f"bad rules in {path}: the file is not UTF-8") from None
    except RecursionError:
        raise OptionError(f"bad rules in {path}: lists are nested too deeply") from None


@lru_cache(maxsize=16)
def _parse(content: bytes) -> RuleFile:
    if len(content) > MOST_BYTES:
        raise OptionError(f"the file is larger than {MOST_BYTES} bytes")
    # Windows editors add a byte order mark, and PowerShell writes UTF-16.
    table = tomllib.loads(content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    if table.get("version", VERSION) != VERSION:
        raise OptionError(f"cannot read version {table['version']!r}: this semdom reads `version = {VERSION}`")
    _check_keys(table, ("version", "synonyms", "rule"))
    synonyms = tuple(_phrases("each group of synonyms", group) for group in _list(table, "synonyms"))
    return RuleFile(tuple(map(_rule, _list(table, "rule"))), synonyms)


def _rule(table: object) -> Rule:
    if not isinstance(table, dict):
        raise OptionError("each rule must be a [[rule]] table")
    _check_keys(table, ("when", "task", "terms", "hints", "values", "budget"))
    when = _phrases("a rule's `when`", table.get("when"))
    fields = checked_fields(**{key: value for key, value in table.items() if key != "when"})
    _core.Policy(*fields[:4])  # Only the core knows the kinds of value.
    return Rule(when, table.get("task"), fields.terms, fields.hints, fields.values, table.get("budget"))


def _phrases(name: str, phrases: object) -> tuple[str, ...]:
    if isinstance(phrases, list) and phrases and all(isinstance(phrase, str) for phrase in phrases):
        normalised = tuple(map(words.normalise, phrases))
        if all(normalised):
            return normalised
    raise OptionError(f"{name} must be a list of phrases")


def _list(table: dict[str, Any], key: str) -> list[object]:
    items = table.get(key, [])
    if not isinstance(items, list):
        raise OptionError("each rule must be a [[rule]] table" if key == "rule" else f"`{key}` must be a list")
    return items


def _check_keys(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise OptionError(f"unknown key {key!r}: choose from {', '.join(known)}")
