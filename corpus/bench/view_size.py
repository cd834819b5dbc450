"""How large is the view with no intent beside browser tools' snapshots, and how many visible words does it keep?"""

import json
import re
from collections import Counter

import semdom
from corpus.bench.pages import arguments, page
from semdom import tokens


def vocabulary(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def words_of(view: str) -> set[str]:
    """Roles and ids must not count as the page's words."""
    body = view.partition("## Semantic Map")[2]
    return vocabulary(re.sub(r"(?<!\\)\[\w+(\(\d\))?: |, id=\d+|\]\(#\d+\)|\\n", " ", body))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    sizes: Counter[str] = Counter()
    visible = found = 0
    with (data / "browser-views.jsonl").open(encoding="utf-8") as records:
        for record in map(json.loads, records):
            view = semdom.convert(page(data, record["page"]))
            sizes += Counter(record["tokens"], semdom=tokens.count(view))
            shown = vocabulary(record["inner_text"])
            visible, found = visible + len(shown), found + len(shown & words_of(view))
    for name, size in sizes.most_common():
        print(f"| {name} | {size:,} | {size / sizes['playwright_mcp']:.0%} |")
    print(f"The view has {found / visible:.1%} of the words that Chromium shows.")


if __name__ == "__main__":
    main()
