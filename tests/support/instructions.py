"""Counts the machine instructions that jobs take, in Rust and Python alike. Unlike a time, a count does not vary.

All the jobs share one interpreter under Valgrind, since starting it is most of the cost.
"""

import gc
import os
import pickle
import subprocess
import sys
import warnings
from itertools import pairwise
from pathlib import Path

import semdom
from semdom.records import KINDS

INTENTS = ("read content", "find word", "find pricing", "fill form", "when does the word open?")


class Characters:
    """A tokenizer that costs next to nothing, so that the count is of our own work."""

    def encode_ordinary(self, text):
        return text


def convert(source):
    page = semdom.parse(source)
    page.render()
    page.render(format="markdown")
    for intent in INTENTS:
        page.render(intent=intent)
    for kind in KINDS:
        getattr(page, kind)()
    page.chunks(400, 40, urls=False, tokenizer=Characters())
    return page.next_url


def chunk(source):
    semdom.parse(source).chunks(100)


def convert_to_json(source):
    page = semdom.parse(source)
    page.render(format="json")
    page.chunks(300, format="json")


def diff(pair):
    str(semdom.diff(*pair))


def compare_all(size):
    """Quadratic on purpose, to show that the count can tell."""
    items = list(range(size))
    return [item in items for item in items]


def count(jobs, warm_ups, folder):
    """The instructions of each job, which is the name of a function here and its argument.

    The warm-ups run first and uncounted, so that no job pays for an import or for filling a cache.
    """
    (folder / "jobs").write_bytes(pickle.dumps((jobs, warm_ups)))
    valgrind = ["valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/%p"]
    child = subprocess.run(
        [*valgrind, sys.executable, __file__, folder / "jobs"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONHASHSEED": "0"},
    )
    assert child.returncode == 0, child.stderr[-2000:]
    totals = [int((folder / pid).read_text().rpartition("summary:")[2]) for pid in child.stdout.split()]
    return [after - before for before, after in pairwise(totals)]


def _record_total():
    """Valgrind writes a total only as a process ends, and a fork's total starts from its parent's."""
    if not (pid := os.fork()):
        os._exit(0)
    os.waitpid(pid, 0)
    print(pid, flush=True)


def _run(jobs, warm_ups):
    warnings.simplefilter("ignore", semdom.SemdomWarning)
    gc.disable()  # A collection would fall to whichever job was running.
    for name, argument in warm_ups:
        globals()[name](argument)
    _record_total()
    for name, argument in jobs:
        globals()[name](argument)
        _record_total()


if __name__ == "__main__":
    _run(*pickle.loads(Path(sys.argv[1]).read_bytes()))
