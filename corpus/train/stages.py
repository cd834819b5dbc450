"""The stages of boosted trees."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np

from . import model_file
from .examples import Example, folds_of, thin

COMMON = {
    "objective": "cross_entropy",
    "num_leaves": 24,
    "max_bin": 63,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 40,
    "min_sum_hessian_in_leaf": 0.5,
    "lambda_l2": 2.0,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
STAGES: list[dict[str, Any]] = [
    {**COMMON, "num_iterations": 120, "learning_rate": 0.1},
    {**COMMON, "num_iterations": 100, "learning_rate": 0.07},
]
LEAST_WEIGHT = 0.012


def add_stage(examples: Sequence[Example], models: Sequence[bytes], settings: dict[str, Any]) -> list[bytes]:
    """Extend the model without each fold, and the last one, which is for all.

    A page's features come from the model without its fold, so that the new stage learns how far to trust the
    earlier ones on a site that they have not seen.
    """
    folds = len(models) - 1
    tables = [each.sample.table(models[each.page.fold(folds)]) for each in examples]
    is_open = np.concatenate([np.array(table[2], bool) for table in tables])
    rows, weights = thin(np.concatenate([each.weights for each in examples]) * is_open, LEAST_WEIGHT, len(models[0]))
    features = np.frombuffer(b"".join(table[0] for table in tables), np.uint8).reshape(len(is_open), -1)[rows]
    labels, fold = np.concatenate([each.labels for each in examples])[rows], folds_of(examples, folds)[rows]
    data = lightgbm.Dataset(features.astype(np.float32), labels, weight=weights, params=settings).construct()
    boosters = (lightgbm.train(settings, data.subset(np.flatnonzero(fold != out).tolist())) for out in range(folds + 1))
    return [
        model + model_file.stage(booster.dump_model(), settings["num_leaves"])
        for model, booster in zip(models, boosters, strict=True)
    ]
