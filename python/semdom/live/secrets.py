"""Keeps typed passwords out of replies, wherever the page then puts them: in a URL, a message or a revealed field."""

from __future__ import annotations

import json
import re
from urllib.parse import quote, quote_plus

from semdom import _core

MASK = "•••"
# A shorter one could be an id or part of any word, so it is masked only as a whole value.
_LEAST_UNMISTAKABLE = 6


class Secrets:
    def __init__(self) -> None:
        self._spellings: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        if not secret.strip():
            return
        in_form = quote_plus(secret, safe="*").replace("~", "%7E")
        in_script = quote(secret, safe="!'()*")
        for spelling in (
            secret,
            in_form,
            in_script,
            in_script.replace("'", "%27"),
            quote(secret, safe="/!$&()*+,:;=?@"),
        ):
            printed = _core.escape(spelling)
            self._spellings |= {spelling, printed, printed.replace("|", "\\|")}
        self._spellings |= {json.dumps(secret, ensure_ascii=only)[1:-1] for only in (True, False)}
        longest_first = sorted(filter(None, self._spellings), key=lambda spelling: (-len(spelling), spelling))
        self._pattern = re.compile("|".join(map(_pattern, longest_first)))

    def mask(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text


def _pattern(spelling: str) -> str:
    literal = re.escape(spelling)
    if len(spelling) >= _LEAST_UNMISTAKABLE:
        return rf'(?<!type="){literal}'
    return rf'(?<="){literal}(?=\\?")|(?<==)(?<!, id=)(?<!on id=)(?<!^id=){literal}(?![^&#\s"])|\A{literal}\Z'
