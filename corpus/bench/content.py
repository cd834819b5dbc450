"""How close is "read content" to the labelled main content, beside other extractors?

The shipped model has seen these pages, so semdom runs with the models that `python -m corpus.train --save-folds` kept.
"""

import argparse
import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

from corpus.train.datasets import SNIPPETS, Labelled, figures, load, load_manuals, overlap
from corpus.train.examples import extract
from corpus.train.manuals import CACHE
from semdom.errors import SemdomWarning
from semdom.options import Lean

Extractor = Callable[[Labelled], str]


def with_semdom(models: list[bytes], lean: Lean, page: Labelled) -> str:
    return extract(page, models[page.fold(len(models))], lean)


def with_trafilatura(page: Labelled) -> str:
    import trafilatura

    return trafilatura.extract(page.html()) or ""


def with_resiliparse(page: Labelled) -> str:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import bytes_to_str, detect_encoding

    html = page.html()
    return str(
        extract_plain_text(bytes_to_str(html, detect_encoding(html) or "utf-8"), main_content=True, alt_texts=False)
    )


def fold_models(folder: Path) -> list[bytes]:
    names = [re.fullmatch(r"0-of-(\d+)\.bin", path.name) for path in folder.glob("*.bin")]
    folds = max((int(name[1]) for name in names if name), default=0)
    return [(folder / f"{fold}-of-{folds}.bin").read_bytes() for fold in range(folds)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m corpus.bench.content", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds wcxb/dev and snippets")
    parser.add_argument("folds", type=Path, help="the folder of the folds' models")
    parser.add_argument("--manuals", type=Path, default=CACHE, metavar="DIR", help="where to unpack the manuals")
    parser.add_argument("--peers", action="store_true", help="run trafilatura and Resiliparse too")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list semdom's worst pages")
    args = parser.parse_args()
    if not (models := fold_models(args.folds)):
        parser.error(f"{args.folds} holds no models")
    warnings.simplefilter("ignore", SemdomWarning)

    extractors: dict[str, Extractor] = {lean: partial(with_semdom, models, lean) for lean in get_args(Lean)}
    if args.peers:
        extractors |= {"trafilatura": with_trafilatura, "Resiliparse": with_resiliparse}
    pages = [*load(args.data), *load_manuals(args.manuals)]
    extracted = {name: [(page, run(page)) for page in pages] for name, run in extractors.items()}
    columns = {name: figures(texts) for name, texts in extracted.items()}
    print("| |", " | ".join(columns), "|\n| --- |" + " --- |" * len(columns))
    for measure in columns["balanced"]:
        print(f"| {measure} |", " | ".join(f"{column[measure]:.3f}" for column in columns.values()), "|")

    scored = [(overlap(text, page.content), page) for page, text in extracted["balanced"] if page.type != SNIPPETS]
    for (precision, recall, _), page in sorted(scored, key=lambda each: each[0][2])[: args.worst]:
        print(f"{page.path.name} {page.type:13} precision {precision:.2f}, recall {recall:.2f}")


if __name__ == "__main__":
    main()
