"""How often are a page's title, author and date those of WCXB's labels, for semdom and for trafilatura?

The sites are split in two by a hash of the host. The rules were developed on the first half only.
"""

import argparse
import gzip
import json
import re
import sys
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

HALVES = ("development", "held out")


class Fields(NamedTuple):
    title: str | None
    author: str | None
    date: str | None


@dataclass(frozen=True)
class Labelled:
    path: Path
    url: str | None
    labels: Fields

    @property
    def half(self) -> str:
        site = (urlsplit(self.url or "").hostname or "").removeprefix("www.")
        return HALVES[zlib.crc32(site.encode()) % 2]


def labelled_pages(split: Path) -> Iterator[Labelled]:
    for path in sorted((split / "ground-truth").glob("*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        truth = record["ground_truth"]
        labels = Fields(truth.get("title"), truth.get("author"), truth.get("publish_date"))
        yield Labelled(split / "html" / f"{path.stem}.html.gz", record.get("url"), labels)


def with_semdom(html: bytes, url: str | None) -> Fields:
    import semdom

    found = semdom.parse(html, url=url).metadata
    return Fields(found.title, found.author, found.date)


def with_trafilatura(html: bytes, url: str | None) -> Fields:
    import trafilatura

    found = trafilatura.extract_metadata(trafilatura.load_html(html), default_url=url)
    return Fields(found.title, found.author, found.date)


def comparable(field: str, value: str | None) -> str:
    """The value without what does not matter: case, punctuation, the order of names, the time of day."""
    if field == "date":
        return (value or "")[:10]
    words = re.findall(r"\w+", (value or "").casefold())
    return " ".join(sorted(set(words) - {"and"})) if field == "author" else "".join(words)


def tally(labels: Fields, found: Fields, counts: Counter[tuple[str, str]]) -> None:
    for field, label, answer in zip(Fields._fields, labels, found, strict=True):
        label, answer = comparable(field, label), comparable(field, answer)
        counts[field, "labelled"] += bool(label)
        counts[field, "answered"] += bool(answer)
        counts[field, "right"] += bool(label) and label == answer


def scores(counts: Counter[tuple[str, str]], field: str) -> tuple[float, float]:
    """The share of the labels that were matched, and F1, in which an answer where there is no label is wrong."""
    right, labelled, answered = (counts[field, kind] for kind in ("right", "labelled", "answered"))
    return right / max(labelled, 1), 2 * right / max(labelled + answered, 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/dev")
    pages = list(labelled_pages(parser.parse_args().data / "wcxb" / "dev"))
    if not pages:
        parser.error("no labelled pages in that folder")
    tools: dict[str, Callable[[bytes, str | None], Fields]] = {"semdom": with_semdom, "trafilatura": with_trafilatura}
    counts: dict[tuple[str, str], Counter[tuple[str, str]]] = {
        (half, tool): Counter() for half in HALVES for tool in tools
    }
    warnings.simplefilter("ignore")  # Some of the pages are empty shells.
    for page in pages:
        html = gzip.decompress(page.path.read_bytes())
        for tool, extract in tools.items():
            tally(page.labels, extract(html, page.url), counts[page.half, tool])

    print(f"{'recall / F1':<38}" + "".join(f"{field:<16}" for field in Fields._fields))
    for (half, tool), count in counts.items():
        figures = "".join("{:.3f} / {:.3f}   ".format(*scores(count, field)) for field in Fields._fields)
        print(f"{half:<13}{sum(page.half == half for page in pages):>4} pages  {tool:<13}{figures}")
    is_level = all(
        ours >= theirs
        for half in HALVES
        for field in Fields._fields
        for ours, theirs in zip(*(scores(counts[half, tool], field) for tool in tools), strict=True)
    )
    return 0 if is_level else 1


if __name__ == "__main__":
    sys.exit(main())
