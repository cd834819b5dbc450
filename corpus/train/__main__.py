"""Rebuild the main-content model from a data folder, and cross-validate it in folds by site."""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path

from semdom.errors import SemdomWarning

from . import token_weights, trees
from .datasets import figures, load, load_manuals
from .examples import Example, extract
from .manuals import CACHE

SHIPPED = Path(__file__).parents[2] / "rust" / "core" / "src" / "content" / "model.bin"


def train(examples: Sequence[Example], folds: int) -> list[bytes]:
    """A model without each fold, and last the model on all."""
    return trees.fit(examples, token_weights.fit(examples, folds))


def show(title: str, found: dict[str, float]) -> None:
    print(f"{title}: " + ", ".join(f"{name} {value:.3f}" for name, value in found.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m corpus.train", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds wcxb/dev and snippets")
    parser.add_argument("--manuals", type=Path, default=CACHE, metavar="DIR", help="where to unpack the manuals")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where to write the model")
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--save-folds", type=Path, metavar="DIR", help="keep the folds' models, for the benchmark")
    parser.add_argument("--nested", action="store_true", help="train each fold's model from nothing; four times slower")
    args = parser.parse_args()
    if not (args.data / "snippets" / "evaldata.json").is_file() or not (args.data / "wcxb" / "dev").is_dir():
        parser.error(f"{args.data} does not hold wcxb/dev and snippets")
    warnings.simplefilter("ignore", SemdomWarning)

    examples = [Example.of(page) for page in [*load(args.data), *load_manuals(args.manuals)]]
    show("The best choice of blocks", figures((each.page, each.best_text()) for each in examples))
    *by_fold, model = train(examples, args.folds)
    args.out.write_bytes(model)
    if args.nested:
        rests = ([each for each in examples if each.page.fold(args.folds) != out] for out in range(args.folds))
        by_fold = [train(rest, args.folds - 1)[-1] for rest in rests]
    if args.save_folds:
        args.save_folds.mkdir(parents=True, exist_ok=True)
        for fold, without in enumerate(by_fold):
            (args.save_folds / f"{fold}-of-{args.folds}.bin").write_bytes(without)
    pages = (each.page for each in examples)
    show("Cross-validated", figures((page, extract(page, by_fold[page.fold(args.folds)])) for page in pages))


if __name__ == "__main__":
    main()
