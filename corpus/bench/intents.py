"""The share of tasks whose answer survives in a view of so many tokens.

corpus/intents/README.md gives the tasks' format, and says when one counts as solved.
"""

import sys
from collections import Counter
from pathlib import Path

from corpus.bench.pages import arguments
from corpus.ranker import tasks


def measure(data: Path, name: str, budget: int, lists_misses: bool) -> float:
    asked: Counter[str] = Counter()
    solved: Counter[str] = Counter()
    for task in tasks.own(data, name):
        is_solved = task.is_solved(tasks.page(task.path).render(intent=task.intent, max_tokens=budget))
        asked[task.kind] += 1
        solved[task.kind] += is_solved
        if lists_misses and not is_solved:
            print(f"  {task.path.name} {task.intent!r} wants {[*task.texts, *task.controls]}")
    share = solved.total() / asked.total()
    print(f"{name}: {share:.1%}", *(f"{kind} {solved[kind]}/{asked[kind]}" for kind in sorted(asked)), sep="  ")
    return share


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tasks", nargs="+", default=["held-out", "tuning"], help="names of files in corpus/intents")
    parser.add_argument("--budget", type=int, default=500)
    parser.add_argument("--misses", action="store_true", help="list the tasks missed, except the held-out ones")
    parser.add_argument("--at-least", type=float, default=0.0, help="fail if any file's share is lower")
    args = parser.parse_args()
    shares = [measure(args.data, name, args.budget, args.misses and name != "held-out") for name in args.tasks]
    sys.exit(min(shares) < args.at_least)


if __name__ == "__main__":
    main()
