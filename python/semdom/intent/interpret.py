"""From an intent's words to a policy: rules name the task, and the lexicon widens what is left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import Any

from semdom.intent import lexicon, words
from semdom.intent.fields import MOST_TERMS, Task
from semdom.intent.rules import RULES, Rule
from semdom.intent.stop_words import STOP_WORDS, UNSPACED_STOP_WORDS, WEAK_WORDS

# Past this, a text is a prompt and not a request, and more words would only blur the ranking.
MOST_CHARS = 1000
MOST_PHRASE_WORDS = 4
WEAK_WEIGHT = 0.4
# What a word keeps when the lexicon knows a phrase that it is part of.
IN_PHRASE_WEIGHT = 0.6
INITIALS_WEIGHT = 0.5
# The kinds of answer that are known by their place on the page, and not by their text.
SHAPES = ("list", "person", "comparison", "next_page")
NOT_FOR_SEVERAL = ("how", "why", "when", "is", "are", "do", "does", "did", "can", "will", "should", "was", "were")
ENDINGS = ("", "s", "d", "r", "rs", "tion", "tions")
SPELLINGS = (("ize", "ise"), ("iza", "isa"), ("yze", "yse"), ("or", "our"), ("ter", "tre"), ("ense", "ence"))


def interpret(intent: str, own_rules: Sequence[Rule] = (), synonyms: Sequence[Sequence[str]] = ()) -> dict[str, Any]:
    """The keywords of the intent's `Policy`."""
    intent = intent[:MOST_CHARS]
    quotes = [quote for quote in words.QUOTED.findall(intent) if quote.strip()]
    literals = [{f'"{quote}"': 1.0} for quote in quotes]
    if quotes and not words.normalise(words.QUOTED.sub(" ", intent)):
        return {"task": "find", "terms": literals[:MOST_TERMS]}
    # What is quoted is sought, and says nothing of the task.
    text = words.normalise(words.QUOTED.sub(" ", intent))
    applied, rest = _apply_rules([*own_rules, *RULES], text, has_subject=bool(quotes))
    rest += " " + words.normalise(" ".join(quotes))
    task: Task = next((rule.task for rule in applied if rule.task), "find")
    budget = next((rule.budget for rule in applied if rule.budget is not None), None)
    if task == "read":
        return {"task": task, "budget": budget}

    applied = [rule for rule in applied if rule.task in (None, task) or rule in own_rules]
    terms = literals + [dict(term) for rule in applied for term in rule.terms]
    hints = [dict(term) for rule in applied for term in rule.hints]
    values = [kind for rule in applied for kind in rule.values]
    keeps_weak = _has_subject(rest) or (task == "find" and not terms)
    for term, kinds in _subjects(rest, synonyms, keeps_weak):
        terms.append(term)
        values += kinds if task == "find" else ()
    shapes = {kind for kind in values if kind in SHAPES} | (
        {"list"} if task == "find" and _asks_for_several(text) else set()
    )
    values = [kind for kind in values if kind not in SHAPES]
    if not (terms or hints or values) and task == "find" and text:
        # "to be or not to be" is still something to look for.
        terms = [{rest.strip() or text: 1.0}]
    if task == "pricing":
        values = [kind for kind in values if kind in ("price", "percent")]
    elif len(set(values)) > 1:
        values = [kind for kind in values if kind != "quantity"]
    terms, hints = terms[:MOST_TERMS], hints[:MOST_TERMS]
    return {"task": task, "terms": terms, "hints": hints, "values": sorted({*values, *shapes}), "budget": budget}


def _apply_rules(rules: Sequence[Rule], text: str, has_subject: bool) -> tuple[list[Rule], str]:
    """The rules that apply, and the text without the phrases that they consume."""
    applied = []
    for rule in rules:
        phrases = [phrase for phrase in rule.when if phrase.strip("^$") in text and words.locate(phrase, text) >= 0]
        if not phrases or any(words.locate(phrase, text) >= 0 for phrase in rule.unless):
            continue
        before = text
        for phrase in sorted(phrases, key=len, reverse=True) if rule.consumes else ():
            if (start := words.locate(phrase, text)) >= 0:
                # The mark keeps later rules from taking what follows for the start.
                text = f"{text[:start]} _ {text[start + len(phrase.strip('^$')) :]}"
        # "read the article" is a task, but "read the forum rules" is about the rules.
        if rule.alone and (has_subject or _has_subject(text)):
            text = before
        else:
            applied.append(rule)
    return applied, text.replace("_", " ")


def _asks_for_several(text: str) -> bool:
    """Whether the first thing that an English request names is plural, as in "which payment methods work?"."""
    found = text.split()
    if found and found[0] in NOT_FOR_SEVERAL:
        return False
    named = takewhile(lambda word: word not in STOP_WORDS, dropwhile(STOP_WORDS.__contains__, found))
    return any(len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) for word in named)


def _has_subject(text: str) -> bool:
    return any(word not in STOP_WORDS and word not in WEAK_WORDS for word in _words(text.replace("_", " ")))


def _words(text: str) -> list[str]:
    if not text.isascii():
        for word in UNSPACED_STOP_WORDS:
            text = text.replace(word, " ")
    return words.split(text)


def _subjects(
    text: str, synonyms: Sequence[Sequence[str]], keeps_weak: bool
) -> Iterator[tuple[dict[str, float], list[str]]]:
    """A term for each known phrase and each word that says something, with the kinds of value that it suggests."""
    found = _words(text)
    seen: set[str] = set()
    phrase_end = 0
    for at, word in enumerate(found):
        for length in range(min(MOST_PHRASE_WORDS, len(found) - at), 1, -1):
            phrase = " ".join(found[at : at + length])
            if at + length > phrase_end and (entry := lexicon.look_up(phrase, synonyms)).phrases:
                phrase_end = at + length
                yield {**entry.phrases, phrase: 1.0}, entry.values
        if word in seen or word in STOP_WORDS or (word in WEAK_WORDS and not keeps_weak):
            continue
        seen.add(word)
        weight = WEAK_WEIGHT if word in WEAK_WORDS else IN_PHRASE_WEIGHT if at < phrase_end else 1.0
        entry = lexicon.look_up(word, synonyms) if at >= phrase_end else lexicon.Entry({}, [])
        forms = {
            **(lexicon.nearest_words(word) if at >= phrase_end else {}),
            **dict.fromkeys(_initials(found, at), INITIALS_WEIGHT),
            **entry.phrases,
            **dict.fromkeys(_spellings(found, at), 1.0),
        }
        yield {form: round(share * weight, 3) for form, share in forms.items()}, entry.values


def _initials(found: list[str], at: int) -> Iterator[str]:
    """How a page may shorten the two or three words that end here: "program committee" as "PC"."""
    for start in range(max(at - 2, 0), at):
        run = found[start : at + 1]
        initials = "".join(word[0] for word in run)
        is_plain = all(len(word) > 3 and word.isascii() and word.isalpha() for word in run)
        if is_plain and STOP_WORDS.isdisjoint([*run, initials]) and WEAK_WORDS.isdisjoint([*run, initials]):
            yield initials
            if f"{initials}s" not in STOP_WORDS:
                yield f"{initials}s"


def _spellings(found: list[str], at: int) -> Iterator[str]:
    """A word, and how else it may be written: "check in" as "checkin", "u87" as "u 87", "color" as "colour"."""
    word = found[at]
    yield word
    if word.isascii() and at + 1 < len(found) and found[at + 1] not in ("s", "a", "the"):
        yield word + found[at + 1]
    for american, british in SPELLINGS:
        for one, other in ((american, british), (british, american)):
            if (start := word.rfind(one, 3)) >= 0 and word[start + len(one) :] in ENDINGS:
                yield word[:start] + other + word[start + len(one) :]
    digits = word.lstrip("abcdefghijklmnopqrstuvwxyz")
    letters = word.lstrip("0123456789")
    if digits.isdigit() and digits != word:
        yield f"{word.removesuffix(digits)} {digits}"
    elif letters.isalpha() and letters != word:
        yield f"{word.removesuffix(letters)} {letters}"
