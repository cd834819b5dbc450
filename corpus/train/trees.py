"""The boosted trees, which revise what the tokens alone say."""

from collections import Counter
from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy import special

from . import model_file
from .datasets import MANUAL, SNIPPETS
from .examples import Example, folds_of, thin
from .labels import Floats

LEAVES = 32
SETTINGS = {
    "objective": "cross_entropy",
    "num_iterations": 280,
    "learning_rate": 0.055,
    "num_leaves": LEAVES,
    "max_bin": 63,
    "feature_fraction": 0.12,
    "min_data_in_leaf": 30,
    "min_sum_hessian_in_leaf": 0.15,
    "lambda_l2": 1.0,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
LEAST_WEIGHT = 0.003


def fit(examples: Sequence[Example], token_tables: Sequence[bytes]) -> list[bytes]:
    """Complete the model without each fold, and the last one, which is for all.

    A page's features come from the token weights without its fold, so that the trees learn how far to trust those
    on a site that they have not seen.
    """
    folds = len(token_tables) - 1
    tables = [each.sample.table(token_tables[each.page.fold(folds)]) for each in examples]
    guesses = [special.expit(np.array(logits, np.float32)) for _, logits, _ in tables]
    is_open = np.concatenate([np.array(table[2], bool) for table in tables])
    pages_of = Counter(each.page.site for each in examples)
    costs = [
        _costs(each, guess) / pages_of[each.page.site] ** 0.5 for each, guess in zip(examples, guesses, strict=True)
    ]
    labels = np.concatenate([each.labels for each in examples])
    # What the tokens got right teaches little, so fewer of those are drawn.
    errors = np.abs(labels - np.concatenate(guesses))
    rows, weights = thin(np.concatenate(costs) * is_open, LEAST_WEIGHT / (errors + 0.08))
    features = np.frombuffer(b"".join(table[0] for table in tables), np.uint8).reshape(len(labels), -1)[rows]
    data = lightgbm.Dataset(features.astype(np.float32), labels[rows], weight=weights, params=SETTINGS).construct()
    fold = folds_of(examples, folds)[rows]
    boosters = (lightgbm.train(SETTINGS, data.subset(np.flatnonzero(fold != out).tolist())) for out in range(folds + 1))
    return [
        tokens + model_file.forest(booster.dump_model(), LEAVES)
        for tokens, booster in zip(token_tables, boosters, strict=True)
    ]


def _costs(example: Example, guess: Floats) -> Floats:
    """What each mistake would cost in F1. That is little on a page that is lost, as when its label is cut short."""
    if example.page.type in (SNIPPETS, MANUAL):
        return example.weights
    wanted, found = float(example.weights @ example.labels), float(example.weights @ guess)
    f1 = 2 * float(example.weights @ (example.labels * guess)) / (wanted + found + 1e-6)
    return example.weights * np.float32(2 * (wanted + 0.1) / (wanted + found + 0.2) * (f1 + 0.05) ** 0.25)
