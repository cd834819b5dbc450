"""Other ways to say a word, from `lexicon.txt` and `thesaurus.txt`, whose first lines give their formats."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from semdom import _core

SYNONYM_WEIGHT = 0.75
RELATED_WEIGHT = 0.5
# For the thesaurus's words, nearest first.
THESAURUS_WEIGHTS = (0.55, 0.5, 0.45, 0.4, 0.4, 0.4)


class Entry(NamedTuple):
    phrases: dict[str, float]
    values: list[str]
    """The kinds of value that go with the word."""


def look_up(phrase: str, own_synonyms: Sequence[Sequence[str]] = ()) -> Entry:
    """What the lexicon and the user's own synonyms have for a normalised phrase, in any of its inflections."""
    key = _core.stem(phrase)
    entry = Entry({}, [])
    for line in _lines_with(key):
        line, *values = line.split(" @")
        synonyms, _, related = line.partition(" > ")
        entry.values.extend(values)
        for others, weight in ((related, RELATED_WEIGHT), (synonyms, SYNONYM_WEIGHT)):
            for other in filter(None, others.split(", ")):
                entry.phrases[other] = max(weight, entry.phrases.get(other, 0))
    for group in own_synonyms:
        if key in map(_core.stem, group):
            entry.phrases.update(dict.fromkeys(group, 1.0))
    return entry


def nearest_words(word: str) -> dict[str, float]:
    """The words nearest in meaning to an English word. They are a wider net than the lexicon, and a coarser one."""
    text = _text("thesaurus.txt")
    start = text.find(f"\n{_core.stem(word)} ")
    return (
        dict(zip(text[start : text.find("\n", start + 1)].split()[1:], THESAURUS_WEIGHTS, strict=False))
        if start >= 0
        else {}
    )


def _lines_with(key: str) -> Iterator[str]:
    """Searching the text for the start of a word costs less than building an index that one intent would use."""
    text = _text("lexicon.txt")
    # A stem's last letter may not be the word's, as in "polici".
    first, *others = (stem[:-1] if len(stem) > 3 else stem for stem in key.split(" "))
    needle = max([first, *others], key=len)
    at = text.find(needle)
    while at >= 0:
        start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
        line = text[start:end]
        if all(other in line for other in (first, *others)) and not line.startswith("#"):
            keys = line.partition(" @")[0].partition(" > ")[0].split(", ")
            if any(each.startswith(first) and _core.stem(each) == key for each in keys):
                yield line
        at = text.find(needle, end)


@cache
def _text(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
