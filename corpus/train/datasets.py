"""The labelled pages, their folds, and how an extraction is scored against them."""

import gzip
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

import semdom

from .manuals import MANUALS, Manual

SNIPPETS = "snippets"
MANUAL = "manual"
PAGES_OF_A_MANUAL = 12
LEAST_MANUAL_WORDS = 100
WHOLE = 0.98
"""A manual's page is whole if it keeps this share of its words."""


@dataclass(frozen=True)
class Labelled:
    path: Path
    site: str
    type: str
    """One of WCXB's types of page, `SNIPPETS` for a page that has only snippets to keep and to drop, or `MANUAL`."""
    content: str = ""
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    manual: Manual | None = None

    def html(self) -> bytes:
        return self.path.read_bytes() if self.manual else gzip.decompress(self.path.read_bytes())

    def fold(self, folds: int) -> int:
        return int(hashlib.sha256(self.site.encode()).hexdigest(), 16) % folds


def load(data: Path) -> list[Labelled]:
    return [*_wcxb(data / "wcxb" / "dev"), *_snippets(data / "snippets")]


def load_manuals(folder: Path, most: int = PAGES_OF_A_MANUAL) -> Iterator[Labelled]:
    """A generator counts as one site, so that no fold is judged on a template that it was trained on."""
    for manual in MANUALS:
        for path in manual.paths(folder, most):
            text = semdom.convert(path, format="text", select=manual.content, exclude=f"h1, {manual.boilerplate}")
            if len(words(text)) >= LEAST_MANUAL_WORDS:
                yield Labelled(path, manual.generator, MANUAL, content=text, manual=manual)


def _wcxb(split: Path) -> Iterator[Labelled]:
    for path in sorted((split / "ground-truth").glob("*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        kind = (record.get("_internal") or {}).get("page_type", "article")
        if isinstance(kind, dict):
            kind = kind.get("primary", "article")
        yield Labelled(
            split / "html" / f"{path.stem}.html.gz",
            _site(record.get("url") or path.stem),
            "collection" if kind == "category" else kind,
            content=record["ground_truth"].get("main_content") or "",
        )


def _snippets(folder: Path) -> Iterator[Labelled]:
    for url, record in json.loads((folder / "evaldata.json").read_text(encoding="utf-8")).items():
        keep, drop = ([squeeze(snippet) for snippet in record[key]] for key in ("with", "without"))
        yield Labelled(folder / "html" / f"{record['file']}.gz", _site(url), SNIPPETS, keep=keep, drop=drop)


def _site(url: str) -> str:
    """The name before the public suffix, roughly: `shop.example.co.uk` and `example.com` share their templates."""
    labels = (urlsplit(url).hostname or url).split(".")[:-1] or [url]
    if len(labels) > 1 and labels[-1] in {"ac", "co", "com", "edu", "gov", "ne", "net", "or", "org"}:
        labels.pop()
    return labels[-1]


def squeeze(text: str) -> str:
    return " ".join(text.split())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def overlap(found: str, wanted: str, run: int = 1) -> tuple[float, float, float]:
    """Precision, recall and F1 over the runs of so many words in two texts."""
    ours, theirs = (
        Counter(zip(*(each[skip:] for skip in range(run)), strict=False)) for each in (words(found), words(wanted))
    )
    if not ours or not theirs:
        return (float(ours == theirs),) * 3
    shared = (ours & theirs).total()
    return shared / ours.total(), shared / theirs.total(), 2 * shared / (ours.total() + theirs.total())


def figures(extracted: Iterable[tuple[Labelled, str]]) -> dict[str, float]:
    """Mean word F1 over WCXB's pages and for each type, F1 over all snippets, and how whole the manuals are."""
    by_type: defaultdict[str, list[float]] = defaultdict(list)
    scores, runs, manuals = [], [], []
    hits = errors = 0
    for page, text in extracted:
        if page.type == SNIPPETS:
            text = squeeze(text)
            hits += sum(snippet in text for snippet in page.keep)
            errors += sum(snippet not in text for snippet in page.keep) + sum(snippet in text for snippet in page.drop)
            continue
        if page.type == MANUAL:
            manuals.append(overlap(text, page.content))
            continue
        scores.append(overlap(text, page.content))
        by_type[page.type].append(scores[-1][2])
        if page.type == "article":
            runs.append(overlap(text, page.content, run=4)[2])
    return {
        **dict(zip(("precision", "recall", "WCXB"), map(mean, zip(*scores, strict=True)), strict=True)),
        **{kind: mean(each) for kind, each in sorted(by_type.items())},
        "article, by four words": mean(runs),
        SNIPPETS: 2 * hits / max(2 * hits + errors, 1),
    } | (_manual_figures(manuals) if manuals else {})


def _manual_figures(scores: Sequence[tuple[float, float, float]]) -> dict[str, float]:
    return {
        "manuals, whole": mean(recall >= WHOLE for _, recall, _ in scores),
        "manuals, precision": mean(precision for precision, _, _ in scores),
    }
