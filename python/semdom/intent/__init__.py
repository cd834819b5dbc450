"""Turns what a user wants, in their own words, into a policy that the core can apply."""

from __future__ import annotations

from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from semdom import _core
from semdom.intent.policy import Policy

if TYPE_CHECKING:
    from semdom.intent.rule_file import RuleFile


class Intent(NamedTuple):
    """An intent that is ready to use."""

    text: str
    """What the view's header calls the task."""
    policy: _core.Policy
    budget: int | None
    """About how many tokens to print where `max_tokens` is not given."""


def resolve(intent: str | Policy | None, rules: str | PathLike[str] | None = None) -> Intent | None:
    """The policy for the options `intent` and `rules`, or None where there is no intent."""
    if intent is None or (isinstance(intent, str) and not intent.strip()):
        return None
    policy = intent if isinstance(intent, Policy) else policy_for(intent, rules)
    return Intent(policy.name, policy._compiled, policy.budget or None)


def policy_for(intent: str, rules: str | PathLike[str] | None) -> Policy:
    if rules is None:
        return _interpret(intent, None)
    from semdom.intent.rule_file import load

    return _interpret(intent, load(rules))


@lru_cache(maxsize=256)
def _interpret(intent: str, own: RuleFile | None) -> Policy:
    from semdom.intent.interpret import interpret

    return interpret(intent, own.rules, own.synonyms) if own else interpret(intent)
