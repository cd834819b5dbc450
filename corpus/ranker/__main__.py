"""Trains the ranking model, or judges it on sites and subjects that it was not trained on."""

import argparse
import copy
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import lightgbm
import numpy as np

import semdom
from corpus.train import model_file

from . import examples, tasks

MODEL = Path(__file__).resolve().parents[2] / "rust/core/src/prune/rank/model.bin"
LEAVES = 24
SETTINGS = {
    "objective": "cross_entropy",
    "num_iterations": 130,
    "learning_rate": 0.1,
    "num_leaves": LEAVES,
    "max_bin": 63,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 100,
    "min_sum_hessian_in_leaf": 5.0,
    "lambda_l2": 20.0,
    "max_delta_step": 2.0,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
# WebQA's tasks are many answers to a few questions, which must not be learned by heart.
SET_WEIGHTS = {"webqa": 0.7}


def fit(made: Sequence[examples.Example]) -> bytes:
    features = np.concatenate([each.features for each in made]).astype(np.float32)
    labels = np.concatenate([each.labels for each in made])
    weights = np.concatenate([each.weights * SET_WEIGHTS.get(each.task.set, 1) for each in made])
    booster = lightgbm.train(SETTINGS, lightgbm.Dataset(features, labels, weight=weights, params=SETTINGS))
    return model_file.forest(booster.dump_model(), LEAVES)


def judge(judged: Sequence[tasks.Task], models: Sequence[bytes], budget: int) -> None:
    """Print the share of each set and kind that is solved. A task gets the model that was trained without its fold."""
    asked: Counter[str] = Counter()
    solved: Counter[str] = Counter()
    for task in judged:
        policy = copy.copy(semdom.Policy.from_intent(task.intent))
        policy._compiled = policy._compiled.with_model(models[task.fold(len(models))])
        is_solved = task.is_solved(tasks.page(task.path).render(intent=policy, max_tokens=budget))
        for key in (task.set, *([f"{task.set} {task.kind}"] if task.set == "training" else [])):
            asked[key] += 1
            solved[key] += is_solved
    for key in sorted(asked):
        print(f"{key:20} {solved[key] / asked[key]:6.1%} of {asked[key]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/ and outside/")
    parser.add_argument("--folds", type=int, help="cross-validate with so many folds, and write no model")
    parser.add_argument("--budget", type=int, default=500)
    args = parser.parse_args()
    warnings.simplefilter("ignore", semdom.SemdomWarning)
    every = tasks.load(args.data)
    made = [example for task in every if (example := examples.make(task))]
    if args.folds:
        models = [fit([each for each in made if each.task.fold(args.folds) != out]) for out in range(args.folds)]
        judge(every, models, args.budget)
    else:
        MODEL.write_bytes(fit(made))
        print(f"wrote {MODEL.name} from {len(made)} tasks: build again to use it")


if __name__ == "__main__":
    main()
