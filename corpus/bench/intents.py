"""The share of tasks whose answer survives in a view of so many tokens.

corpus/intents/README.md gives the tasks' format, and says when one counts as solved.
"""

import argparse
import gzip
import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import semdom

TASKS = Path(__file__).resolve().parent.parent / "intents"
STRING = r'(?:[^"\\]|\\.)*'
NAMED_CONTROL = re.compile(rf'\[(?!Heading|More)\w+: "({STRING})", id=|(?<!\\)\[((?:[^][\\]|\\.)*)\]\(#\d+\)')
MARKUP = re.compile(rf'\[More: "{STRING}"|(?<!\\)\[[\w()]+: "|, id=\d+|\]\(#\d+\)|\\n')


def holds(text: str, wanted: str) -> bool:
    """Whether the words of `wanted` stand together in `text`."""
    whole, part = (" ".join(re.findall(r"[^\W_]+", each.lower())) for each in (text, wanted))
    return f" {part} " in f" {whole} "


def is_solved(task: dict[str, Any], view: str) -> bool:
    nodes = view.partition("## Semantic Map")[2]
    text = MARKUP.sub(" ", nodes)
    names = [own or inline for own, inline in NAMED_CONTROL.findall(nodes)]
    has_text = all(holds(text, wanted) for wanted in task["text"])
    return has_text and all(any(holds(name, wanted) for name in names) for wanted in task["controls"])


def measure(path: Path, pages: Path, budget: int, lists_misses: bool) -> float:
    asked: Counter[str] = Counter()
    solved: Counter[str] = Counter()
    for task in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        html = gzip.decompress((pages / f"{task['page']}.html.gz").read_bytes())
        hit = is_solved(task, semdom.convert(html, intent=task["intent"], max_tokens=budget))
        asked[task["kind"]] += 1
        solved[task["kind"]] += hit
        if lists_misses and not hit:
            print(f"  {task['page']} {task['intent']!r} wants {task['text'] + task['controls']}")
    share = solved.total() / asked.total()
    print(f"{path.name}: {share:.1%}", *(f"{kind} {solved[kind]}/{asked[kind]}" for kind in sorted(asked)), sep="  ")
    return share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/dev/html")
    parser.add_argument("--tasks", type=Path, nargs="+", default=[TASKS / "held-out.jsonl", TASKS / "tuning.jsonl"])
    parser.add_argument("--budget", type=int, default=500)
    parser.add_argument("--misses", action="store_true", help="list the tasks missed, except the held-out ones")
    parser.add_argument("--at-least", type=float, default=0.0, help="fail if any file's share is lower")
    args = parser.parse_args()
    pages = args.data / "wcxb" / "dev" / "html"
    shares = [measure(path, pages, args.budget, args.misses and path.stem != "held-out") for path in args.tasks]
    sys.exit(min(shares) < args.at_least)


if __name__ == "__main__":
    main()
