"""The tasks that the ranking learns from and is judged on, and when one counts as solved."""

import functools
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import semdom

OWN_TASKS = Path(__file__).resolve().parent.parent / "intents"
OWN_FILES = ("training-1", "training-2", "tuning")
OUTSIDE_SETS = ("webqa", "wtq")

_STRING = r'(?:[^"\\]|\\.)*'
_CONTROL = re.compile(rf'\[(?!Heading|More)\w+: "({_STRING})", id=|(?<!\\)\[((?:[^][\\]|\\.)*)\]\(#\d+\)')
_SYNTAX = re.compile(rf'\[More: "{_STRING}"|(?<!\\)\[[\w()]+: "|, id=\d+|\]\(#\d+\)|\\n')


@dataclass(frozen=True)
class Task:
    set: str
    kind: str
    path: Path
    intent: str
    texts: tuple[tuple[str, ...], ...]
    """Each part of the answer, in each form that counts, as `run` writes it."""
    controls: tuple[str, ...]
    family: str
    """Tasks of one family are never split between training and judging: a site, or a subject that many pages share."""

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.family.encode()) % folds

    def is_solved(self, view: str) -> bool:
        nodes = view.partition("## Semantic Map")[2]
        text = run(_SYNTAX.sub(" ", nodes))
        names = [run(own or inline) for own, inline in _CONTROL.findall(nodes)]
        has_text = all(any(form in text for form in forms) for forms in self.texts)
        return has_text and all(any(wanted in name for name in names) for wanted in self.controls)


def run(text: str) -> str:
    """The words of a text between single spaces, so that `in` compares whole words."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def own(data: Path, name: str) -> Iterator[Task]:
    for row in _rows(OWN_TASKS / f"{name}.jsonl"):
        path = data / "wcxb" / "dev" / "html" / f"{row['page']}.html.gz"
        texts, controls = tuple((run(text),) for text in row["text"]), tuple(map(run, row["controls"]))
        yield Task(name.split("-")[0], row["kind"], path, row["intent"], texts, controls, row.get("site", row["page"]))


def outside(data: Path, name: str) -> Iterator[Task]:
    folder = data / "outside" / name
    for row in _rows(folder / "tasks.jsonl"):
        texts = tuple(tuple(map(run, forms)) for forms in row["answers"])
        # WebQA asks the same few questions of every page, so it is held apart by question.
        family = row["intent"] if name == "webqa" else row["page"]
        yield Task(name, row["kind"], folder / "html" / f"{row['page']}.html.gz", row["intent"], texts, (), family)


def load(data: Path) -> list[Task]:
    tasks = [task for name in OWN_FILES for task in own(data, name)]
    tasks += [task for name in OUTSIDE_SETS for task in outside(data, name)]
    return sorted(tasks, key=lambda task: task.path)


@functools.lru_cache(maxsize=1)
def page(path: Path) -> semdom.Page:
    return semdom.parse(gzip.decompress(path.read_bytes()))


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
