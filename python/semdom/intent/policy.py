"""What an intent asks of a page, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal, get_args

from semdom import _core
from semdom.errors import OptionError

Task = Literal["find", "pricing", "form", "navigate", "read"]
Term = str | Iterable[str] | Mapping[str, float]
Phrases = tuple[tuple[str, float], ...]

DEFAULT_BUDGET = 500
# Ranking takes time in proportion to the terms times the page.
MOST_TERMS = 64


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
        if task not in get_args(Task):
            raise OptionError(f"unknown task {task!r}: choose from {', '.join(get_args(Task))}")
        if budget is None:
            budget = 0 if task == "read" else DEFAULT_BUDGET
        if type(budget) is not int or not 0 <= budget < 1 << 32:
            raise OptionError(f"budget must be a whole number of tokens, not {budget!r}")
        kinds = tuple(_text("a kind of value", kind) for kind in _listed("values", values))
        subjects, cues = _terms("terms", terms), _terms("hints", hints)
        self._fields = (task, subjects, cues, kinds, budget, _text("name", name))
        self._compiled = _core.Policy(task, subjects, cues, kinds)

    @staticmethod
    def from_intent(intent: str, *, rules: str | PathLike[str] | None = None) -> Policy:
        """The policy that the built-in rules, and those in the TOML file `rules`, make of an intent."""
        from semdom.intent import policy_for

        return policy_for(_text("intent", intent), rules)

    @property
    def task(self) -> Task:
        return self._fields[0]

    @property
    def terms(self) -> list[dict[str, float]]:
        return [dict(term) for term in self._fields[1]]

    @property
    def hints(self) -> list[dict[str, float]]:
        return [dict(term) for term in self._fields[2]]

    @property
    def values(self) -> list[str]:
        return list(self._fields[3])

    @property
    def budget(self) -> int:
        return self._fields[4]

    @property
    def name(self) -> str:
        return self._fields[5]

    def _keywords(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("task", "terms", "hints", "values", "budget", "name")}

    def __repr__(self) -> str:
        return f"Policy({', '.join(f'{key}={value!r}' for key, value in self._keywords().items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    def __reduce__(self) -> tuple[object, ...]:
        from functools import partial

        return partial(Policy, **self._keywords()), ()  # type: ignore[arg-type]


def _listed(name: str, items: object) -> list[object]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise OptionError(f"{name} must be a list, not {type(items).__name__}")
    return list(items)


def _terms(name: str, terms: object) -> tuple[Phrases, ...]:
    listed = _listed(name, terms)
    if len(listed) > MOST_TERMS:
        raise OptionError(f"a policy takes at most {MOST_TERMS} {name}, not {len(listed)}")
    return tuple(map(phrases_of, listed))


def phrases_of(term: object) -> Phrases:
    """A term in any of its three forms, checked, as phrases with their weights."""
    if not isinstance(term, Mapping):
        phrases = [term] if isinstance(term, str) else _listed("a term that is not a string", term)
        term = {_text("a phrase", phrase): 1.0 for phrase in phrases}
    for phrase, weight in term.items():
        if not isinstance(weight, int | float) or not 0 < weight <= 1:
            raise OptionError(f"the weight of {phrase!r} must be above 0 and at most 1, not {weight!r}")
    return tuple((_text("a phrase", phrase), float(weight)) for phrase, weight in term.items())


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise OptionError(f"{name} must be a string, not {type(value).__name__}")
    if not value.isascii() and any("\ud800" <= char <= "\udfff" for char in value):
        raise OptionError(f"{name} is not valid Unicode: {value!a}")
    return value
