"""Words the subjects of a request that a page does not have, so that a reader does not take a near miss for them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from semdom.intent import lexicon, words
from semdom.intent.fields import Phrases
from semdom.intent.stop_words import ASKING_WORDS, STOP_WORDS, WEAK_WORDS

MOST_SUBJECTS = 3
# Past participles, adverbs and superlatives qualify a subject, and name none.
QUALIFIER_ENDINGS = ("ed", "ly", "est")


def absent_subjects(request: str, terms: Sequence[Phrases], absent: Sequence[int]) -> list[str]:
    """The runs of the request's words whose terms are `absent`. Where it has none of its terms, their first phrases."""
    quoted = [terms[term][0][0][1:-1] for term in absent if terms[term] and terms[term][0][0].startswith('"')]
    text = words.normalise(words.QUOTED.sub(" _ ", request) if quoted else request)
    is_absent: dict[str, bool] = {}
    for number, term in enumerate(terms):
        best = max((weight for _, weight in term), default=0)
        for phrase in (phrase for phrase, weight in term if weight == best and words.locate(phrase, text) >= 0):
            for word in words.split(phrase):
                is_absent[word] = is_absent.get(word, True) and number in absent
    if not is_absent and not quoted:
        return [terms[term][0][0] for term in absent if terms[term]][:MOST_SUBJECTS]
    tokens = text.split()

    def is_missing(at: int) -> bool:
        known = [is_absent[word] for word in words.split(tokens[at]) if word in is_absent]
        # Of "doctors or providers", one is enough.
        others = [
            tokens[at + 2 * step] for step in (-1, 1) if 0 <= at + 2 * step < len(tokens) and tokens[at + step] == "or"
        ]
        return bool(known) and all(known) and _is_name(tokens[at]) and all(is_absent.get(each, True) for each in others)

    runs = (" ".join(tokens[at] for at in run) for missing, run in groupby(range(len(tokens)), is_missing) if missing)
    return list(dict.fromkeys([*quoted, *runs]))[:MOST_SUBJECTS]


def _is_name(word: str) -> bool:
    is_qualifier = len(word) > 5 and word.endswith(QUALIFIER_ENDINGS) and not word.endswith(("eed", "ply", "ily"))
    is_general = any(
        each in known for each in (word, word.removesuffix("s")) for known in (STOP_WORDS, WEAK_WORDS, ASKING_WORDS)
    )
    # A page gives its phone number without the word "phone".
    return not (is_qualifier or is_general or lexicon.look_up(word).values)
