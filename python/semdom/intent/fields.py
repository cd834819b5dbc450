"""The fields of a policy, and their checks."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, get_args

from semdom.errors import OptionError, checked_text

Task = Literal["find", "pricing", "form", "navigate", "read"]
Term = str | Iterable[str] | Mapping[str, float]
Phrases = tuple[tuple[str, float], ...]

DEFAULT_BUDGET = 500
# Ranking takes time in proportion to the terms times the page.
MOST_TERMS = 64


class PolicyFields(NamedTuple):
    task: Task
    terms: tuple[Phrases, ...]
    hints: tuple[Phrases, ...]
    values: tuple[str, ...]
    budget: int
    name: str


def checked_fields(
    task: Task = "find",
    terms: object = (),
    hints: object = (),
    values: object = (),
    budget: object = None,
    name: object = "",
) -> PolicyFields:
    if task not in get_args(Task):
        raise OptionError(f"unknown task {task!r}: choose from {', '.join(get_args(Task))}")
    if budget is None:
        budget = 0 if task == "read" else DEFAULT_BUDGET
    if type(budget) is not int or not 0 <= budget < 1 << 32:
        raise OptionError(f"budget must be a whole number of tokens, not {budget!r}")
    kinds = tuple(checked_text("a kind of value", kind) for kind in _listed("values", values))
    return PolicyFields(task, _terms("terms", terms), _terms("hints", hints), kinds, budget, checked_text("name", name))


def _listed(name: str, items: object) -> list[object]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise OptionError(f"{name} must be a list, not {type(items).__name__}")
    return list(items)


def _terms(name: str, terms: object) -> tuple[Phrases, ...]:
    listed = _listed(name, terms)
    if len(listed) > MOST_TERMS:
        raise OptionError(f"a policy takes at most {MOST_TERMS} {name}, not {len(listed)}")
    return tuple(map(_phrases, listed))


def _phrases(term: object) -> Phrases:
    """A term in any of its three forms, checked, as phrases with their weights."""
    if not isinstance(term, Mapping):
        phrases = [term] if isinstance(term, str) else _listed("a term that is not a string", term)
        term = {checked_text("a phrase", phrase): 1.0 for phrase in phrases}
    for phrase, weight in term.items():
        if not isinstance(weight, int | float) or not 0 < weight <= 1:
            raise OptionError(f"the weight of {phrase!r} must be above 0 and at most 1, not {weight!r}")
    return tuple((checked_text("a phrase", phrase), float(weight)) for phrase, weight in term.items())
