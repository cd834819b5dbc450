"""From a page's labelled text or snippets to a label and a weight for each of its passages."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from .datasets import SNIPPETS, Labelled, squeeze, words

Floats = NDArray[np.float32]

SEED = 3
"""A match starts from this many words in a row."""
MOST_PLACES = 12
"""A seed that the labelled text has more often is tried only in its first places."""


def label(page: Labelled, texts: Sequence[str], peers: Sequence[int]) -> tuple[Floats, Floats]:
    """How much of each passage is content, and how much a mistake on it costs. A page weighs about one."""
    if page.type == SNIPPETS:
        return _from_snippets(page, texts, peers)
    passages = [words(text) for text in texts]
    sizes = np.array([len(each) for each in passages], np.float32)
    matched = align(passages, [words(line) for line in page.content.split("\n")])
    wanted = max(len(words(page.content)), 1)
    # Where the labelled text is mostly not in the page, what looks like boilerplate may be a paraphrase of it.
    trust = min(float(matched.sum()) / wanted / 0.8, 1.0) ** 2
    # F1 counts words, but a reader minds a stray short line more than its words suggest.
    weights = trust * np.minimum((sizes + 2) / (wanted + 100), 0.15) * (sizes > 0)
    return (matched / np.maximum(sizes, 1)).astype(np.float32), weights.astype(np.float32)


def from_template(texts: Sequence[str], is_content: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The same for a manual. Its template is never wrong, and its short lines matter as much as its long ones."""
    sizes = np.array([min(len(words(text)), 30) + 6 for text in texts], np.float32)
    weights = np.minimum(sizes / (sizes @ is_content + 100), 0.15)
    return is_content.astype(np.float32), weights.astype(np.float32)


def align(passages: Sequence[list[str]], lines: Sequence[list[str]]) -> Floats:
    """How many words of each passage are in the labelled lines. Each labelled word is matched once, long runs first."""
    page, truth = ([word for each in side for word in each] for side in (passages, lines))
    bounds = list(pairwise(accumulate(map(len, passages), initial=0)))
    edges = {start for start, _ in bounds} | {len(page)}
    place = [-1] * len(page)
    taken = bytearray(len(truth))
    for length, start, at in sorted(_runs(page, truth), key=lambda run: -run[0]):
        free = [step for step in range(length) if place[start + step] < 0 and not taken[at + step]]
        # A few words in the middle of a passage match by chance.
        if len(free) >= 6 or (len(free) >= SEED and {start + free[0], start + free[-1] + 1} & edges):
            for step in free:
                place[start + step], taken[at + step] = at + step, True
    _match_short(passages, bounds, lines, truth, place, taken)
    return np.array([sum(at >= 0 for at in place[start:end]) for start, end in bounds], np.float32)


def _runs(page: list[str], truth: list[str]) -> Iterator[tuple[int, int, int]]:
    """The longest runs of words that both have: the length, and the start in each."""
    places = defaultdict(list)
    for at in range(len(truth) - SEED + 1):
        places[tuple(truth[at : at + SEED])].append(at)
    reached: dict[int, int] = {}
    for start in range(len(page) - SEED + 1):
        for at in places.get(tuple(page[start : start + SEED]), [])[:MOST_PLACES]:
            if reached.get(start - at, 0) > start:
                continue
            length, most = SEED, min(len(page) - start, len(truth) - at)
            while length < most and page[start + length] == truth[at + length]:
                length += 1
            reached[start - at] = start + length
            yield length, start, at


def _match_short(
    passages: Sequence[list[str]],
    bounds: list[tuple[int, int]],
    lines: Sequence[list[str]],
    truth: list[str],
    place: list[int],
    taken: bytearray,
) -> None:
    """Match what is too short for a seed, or reordered: near where its neighbours matched, or as a whole line."""
    anchors = [index for index, at in enumerate(place) if at >= 0]
    if not anchors:
        return
    free_words, free_lines = defaultdict(list), defaultdict(list)
    for at, word in enumerate(truth):
        if not taken[at]:
            free_words[word].append(at)
    for at, line in zip(accumulate(map(len, lines), initial=0), lines, strict=False):
        free_lines[tuple(line)].append(at)

    def neighbours(start: int) -> list[int]:
        after = bisect_left(anchors, start)
        return anchors[max(after - 1, 0) : after + 1]

    def distance(index: int) -> int:
        return min(abs(anchor - edge) for anchor in neighbours(bounds[index][0]) for edge in bounds[index])

    for index in sorted(range(len(passages)), key=distance):
        start, end = bounds[index]
        missing = [each for each in range(start, end) if place[each] < 0]
        if not missing:
            continue
        near = [place[anchor] for anchor in neighbours(start)]
        found: dict[int, int] = {}
        for each in missing if distance(index) <= 60 else ():
            for at in free_words.get(passages[index][each - start], []):
                if not taken[at] and any(abs(at - spot) <= 20 + len(missing) for spot in near):
                    found[each], taken[at] = at, True
                    break
        if 2 * len(found) <= len(missing):
            for at in found.values():
                taken[at] = False
            whole = [at for at in free_lines.get(tuple(passages[index]), []) if not any(taken[at : at + end - start])]
            found = {each: whole[0] + each - start for each in missing} if whole else {}
        for each, at in found.items():
            place[each], taken[at] = at, True


def _from_snippets(page: Labelled, texts: Sequence[str], peers: Sequence[int]) -> tuple[Floats, Floats]:
    """A few passages are known. Their peers, and what lies beyond a dropped snippet, are likely."""
    texts = [squeeze(text) for text in texts]
    labels, weights = np.zeros(len(texts), np.float32), np.zeros(len(texts), np.float32)
    holders = [[index for index, text in enumerate(texts) if snippet in text] for snippet in page.keep]
    kept = sorted({found[0] for found in holders if len(found) == 1})
    if not kept:
        return labels, weights
    dropped = [index for index, text in enumerate(texts) if any(snippet in text for snippet in page.drop)]
    dropped = [index for index in dropped if not any(index in found for found in holders)]
    start = max((index for index in dropped if index < kept[0]), default=-1)
    end = min((index for index in dropped if index > kept[-1]), default=len(texts))
    body = {peers[index] for index in kept}
    sizes = np.array([len(text) / 6 + 2 for text in texts], np.float32)
    for index in range(len(texts)):
        if not start < index < end:
            weights[index] = peers[index] not in body and len(page.drop) > 0
        elif peers[index] in body and (kept[0] <= index <= kept[-1] or sizes[index] > 25):
            labels[index] = weights[index] = 1
    weights *= 0.4 * np.minimum(sizes / (sizes @ labels + 200), 0.15)
    labels[kept], labels[dropped] = 1, 0
    weights[kept] += 0.06
    weights[dropped] += 0.06 * min(len(page.drop) / max(len(dropped), 1), 1)
    return labels, weights
