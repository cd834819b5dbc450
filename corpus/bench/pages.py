"""What the benchmarks share: the real pages of a data folder, and a timer."""

import argparse
import gzip
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import semdom

T = TypeVar("T")


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser that takes the data folder. Real pages include script shells, whose warnings are noise here."""
    warnings.simplefilter("ignore", semdom.SemdomWarning)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder that holds wcxb/dev")
    return parser


def page(data: Path, name: str) -> bytes:
    return gzip.decompress((data / "wcxb" / "dev" / "html" / f"{name}.html.gz").read_bytes())


def pages(data: Path) -> Iterator[bytes]:
    for path in sorted((data / "wcxb" / "dev" / "html").glob("*.html.gz")):
        yield gzip.decompress(path.read_bytes())


def whole_pages(data: Path) -> list[bytes]:
    """Every fourth of the pages that still have their scripts, as pages in the wild do."""
    return [html for html in pages(data) if b"<script" in html][::4]


def cpu_seconds(job: Callable[[T], object], inputs: Iterable[T], rounds: int = 3) -> float:
    """The least processor time that `job` takes over all the inputs."""
    inputs = list(inputs)

    def once() -> float:
        start = time.process_time()
        for each in inputs:
            job(each)
        return time.process_time() - start

    return min(once() for _ in range(rounds))
