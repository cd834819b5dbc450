"""The labelled pages as the core sees them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import semdom
from semdom import _core

from .datasets import Labelled
from .labels import Floats, from_template, label


@dataclass(frozen=True)
class Example:
    page: Labelled
    sample: _core.ContentSample
    labels: Floats
    weights: Floats

    @classmethod
    def of(cls, page: Labelled) -> "Example":
        parsed = semdom.parse(page.html())._core
        sample = _core.ContentSample(parsed)
        if page.manual:
            inside, boilerplate = (
                sample.within(parsed, each) for each in (page.manual.content, page.manual.boilerplate)
            )
            return cls(
                page, sample, *from_template(sample.texts, np.array(inside, bool) & ~np.array(boilerplate, bool))
            )
        return cls(page, sample, *label(page, sample.texts, sample.peers()))

    def best_text(self) -> str:
        """The passages that are mostly content: about the best that any scorer could do."""
        return "\n".join(text for text, share in zip(self.sample.texts, self.labels, strict=True) if share > 0.45)


def thin(weights: Floats, least: float | Floats) -> tuple[NDArray[np.intp], Floats]:
    """Most passages weigh next to nothing. Draw a few of those to stand for the rest, so that training is quick."""
    raised = np.maximum(weights, least)
    drawn = np.flatnonzero(np.random.default_rng(0).random(len(weights)) * raised < weights)
    return drawn, raised[drawn]


def folds_of(examples: Sequence[Example], folds: int) -> NDArray[np.intp]:
    """The fold of every passage."""
    return np.repeat([each.page.fold(folds) for each in examples], [len(each.labels) for each in examples])


def extract(page: Labelled, model: bytes, lean: semdom.options.Lean = "balanced") -> str:
    """What "read content" would give if this were the shipped model."""
    parsed = semdom.parse(page.html())
    _core.score_content_with(parsed._core, model)
    return parsed.render(intent="read content", format="text", lean=lean)
