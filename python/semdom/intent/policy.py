"""What an intent asks of a page, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from os import PathLike
from typing import TYPE_CHECKING

from semdom import _core
from semdom.errors import checked_text
from semdom.intent.fields import Task, Term, checked_fields

if TYPE_CHECKING:
    from semdom.intent.rule_file import RuleFile


class Policy:
    """An intent spelt out. Pass one as `intent` where the built-in rules do not say what you mean.

    A term is a phrase, a list of phrases that mean the same, or a mapping from such phrases to weights above 0 and up
    to 1. `terms` name the subject, and `hints` are words that pages use for this kind of task. `values` are the kinds
    of value that would answer it. `budget` is about how many tokens to print unless `max_tokens` is given: 0 is no
    limit, and None is 500, or no limit for "read". The view's header shows `name` as the task.
    """

    __slots__ = ("_compiled", "_fields")

    def __init__(
        self,
        task: Task = "find",
        *,
        terms: Iterable[Term] = (),
        hints: Iterable[Term] = (),
        values: Iterable[str] = (),
        budget: int | None = None,
        name: str = "",
    ) -> None:
        self._fields = fields = checked_fields(task, terms, hints, values, budget, name)
        self._compiled = _core.Policy(task, fields.terms, fields.hints, fields.values)

    @staticmethod
    def from_intent(intent: str, *, rules: str | PathLike[str] | None = None) -> Policy:
        """The policy that the built-in rules, and those in the TOML file `rules`, make of an intent."""
        return _interpret(checked_text("intent", intent), _load(rules))

    @property
    def task(self) -> Task:
        return self._fields.task

    @property
    def terms(self) -> list[dict[str, float]]:
        return [dict(term) for term in self._fields.terms]

    @property
    def hints(self) -> list[dict[str, float]]:
        return [dict(term) for term in self._fields.hints]

    @property
    def values(self) -> list[str]:
        return list(self._fields.values)

    @property
    def budget(self) -> int:
        return self._fields.budget

    @property
    def name(self) -> str:
        return self._fields.name

    def _keywords(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in self._fields._fields}

    def __repr__(self) -> str:
        return f"Policy({', '.join(f'{key}={value!r}' for key, value in self._keywords().items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Policy, **self._keywords()), ()  # type: ignore[arg-type]


def resolve(intent: str | Policy | None, rules: str | PathLike[str] | None) -> Policy | None:
    """The policy for the options `intent` and `rules`, or None where there is no intent."""
    if isinstance(intent, str):
        return _interpret(intent, _load(rules)) if intent.strip() else None
    return intent


# The pages of a crawl lack the same terms again and again.
@lru_cache(maxsize=256)
def subjects_of(policy: Policy, terms: tuple[int, ...]) -> tuple[str, ...]:
    """The words of the intent that are worth reporting, when a page lacks the terms at these places."""
    from semdom.intent.absence import absent_subjects

    return tuple(absent_subjects(policy.name, policy._fields.terms, terms))


def _load(rules: str | PathLike[str] | None) -> RuleFile | None:
    if rules is None:
        return None
    from semdom.intent.rule_file import load

    return load(rules)


@lru_cache(maxsize=256)
def _interpret(intent: str, own: RuleFile | None) -> Policy:
    from semdom.intent.interpret import interpret

    return Policy(**interpret(intent, *own or ()), name=intent)
