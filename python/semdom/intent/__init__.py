"""Turns what a user wants, in their own words, into a policy that the core can apply."""

from __future__ import annotations

import re
from functools import lru_cache
from os import PathLike
from typing import NamedTuple

from semdom import _core


class Intent(NamedTuple):
    """An intent that is ready to use."""

    text: str
    """What the view's header calls the task."""
    policy: _core.Policy
    budget: int | None
    """About how many tokens to print where `max_tokens` is not given."""


@lru_cache(maxsize=256)
def resolve(intent: str | None, rules: str | PathLike[str] | None = None) -> Intent | None:
    """The policy for the options `intent` and `rules`, or None where there is no intent."""
    if not intent or intent.isspace():
        return None
    if re.match(r"read|summari[sz]e", intent.lower()):
        return Intent(intent, _core.Policy("read", []), None)
    return Intent(intent, _core.Policy("find", [[word] for word in intent.split() if word != "find"]), 500)
