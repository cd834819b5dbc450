"""Turns a task into rows of features, each labelled with the share of the answer that its unit holds."""

import functools
import zlib
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

import semdom

from .tasks import Task, page, run

# A part of an answer that is on the page more often than this tells nothing of where to look.
MOST_PLACES = 12
# Of the units that hold no answer, about this many are drawn: those near one, those that match, and the others.
DRAWN = (12, 40, 30)
NEAR_UNITS = 6
# The first two features: how well a unit matches, alone and with its heads.
WORTH, WITH_HEADS = 0, 1


@dataclass(frozen=True)
class Example:
    task: Task
    features: NDArray[np.uint8]
    labels: NDArray[np.float32]
    weights: NDArray[np.float32]


def make(task: Task) -> Example | None:
    """None where the rules take the intent for another task, or the page's view lacks the answer."""
    policy = semdom.Policy.from_intent(task.intent)
    if policy.task == "read":
        return None
    rows, texts, controls = policy._compiled.sample(page(task.path)._core)
    parts = [_places_of_text(tuple(texts), forms) for forms in task.texts]
    parts += [
        [[unit] for unit, names in enumerate(controls) if any(wanted in run(name) for name in names)]
        for wanted in task.controls
    ]
    parts = [places for places in parts if places]
    if not parts or min(map(len, parts)) > MOST_PLACES:
        return None
    features = np.frombuffer(rows, np.uint8).reshape(len(texts), -1)
    labels = _labels(parts, texts)
    drawn, weights = _draw(features, labels, zlib.crc32(task.intent.encode()))
    return Example(task, features[drawn], labels[drawn], weights)


@functools.lru_cache(maxsize=1)
def _joined(texts: tuple[str, ...]) -> tuple[str, list[int]]:
    runs = [run(text).rstrip() for text in texts]
    return "".join(runs) + " ", list(accumulate(map(len, runs)))


def _places_of_text(texts: tuple[str, ...], forms: tuple[str, ...]) -> list[list[int]]:
    """Each place where the part stands, as the units that it lies in."""
    whole, ends = _joined(texts)
    places = set()
    for form in filter(str.strip, forms):
        at = whole.find(form)
        while at >= 0 and len(places) < 200:
            places.add((bisect_right(ends, at), bisect_right(ends, at + len(form) - 2)))
            at = whole.find(form, at + 1)
    return [list(range(first, last + 1)) for first, last in sorted(places)]


def _labels(parts: list[list[list[int]]], texts: list[str]) -> NDArray[np.float32]:
    """Where a part stands in several places, those that are near the other parts get most of its credit."""
    starts = [np.array([place[0] for place in places]) for places in parts]
    labels = np.zeros(len(texts), np.float32)
    for places, own in zip(parts, starts, strict=True):
        others = [other for other in starts[:40] if other is not own]
        nearness = np.ones(len(own))
        if others and len(own) > 1:
            distance = np.mean([np.abs(own[:, None] - other).min(axis=1) for other in others], axis=0)
            nearness = (distance.min() + 3) ** 2 / (distance + 3) ** 2
        # Each of several places would do, so each keeps more than an equal share.
        for place, credit in zip(places, nearness / nearness.sum() ** 0.5, strict=True):
            labels[place] = np.maximum(labels[place], credit)
    return labels / np.float32(max(min(len(parts), np.count_nonzero(labels > 0.3)), 1) ** 0.6)


def _draw(
    features: NDArray[np.uint8], labels: NDArray[np.float32], seed: int
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Every unit of the answer and a sample of the rest, each with the inverse of its chance."""
    is_answer = labels > 0.002
    is_near = np.convolve(is_answer, np.ones(2 * NEAR_UNITS + 1))[NEAR_UNITS:-NEAR_UNITS] > 0
    match = features[:, WORTH].astype(float) ** 2 + features[:, WITH_HEADS].astype(float) ** 2
    strata = (is_near & ~is_answer, match, np.ones(len(labels)))
    chances = np.minimum(
        is_answer + sum(count * each / max(each.sum(), 1) for count, each in zip(DRAWN, strata, strict=True)), 1
    )
    drawn = np.flatnonzero(np.random.default_rng(seed).random(len(labels)) < chances)
    return drawn, (1 / chances[drawn]).astype(np.float32)
