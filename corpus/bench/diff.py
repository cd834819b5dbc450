"""Does a diff name one random edit of a real page and nothing else, and how long does it take?"""

import json
import random
import re
from collections import Counter
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser, LexborNode

import semdom
from corpus.bench.pages import arguments, cpu_seconds, pages, whole_pages

MARKER = "quokka"
BLOCKS = ("p", "li", "h2", "h3", "h4", "tr")

Judge = Callable[[semdom.Diff], bool]
"""Whether a diff names the edit and nothing else."""


def letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def is_about(change: semdom.Change, *blocks: str) -> bool:
    """Controls and images can take their names from attributes, so the markup counts as well as the text."""
    texts = [letters(LexborHTMLParser(f"<table>{html}").text()) + letters(html) for html in blocks]
    return change.role != "text" or any(letters(change.name)[:20] in text for text in texts)


def block_around(element: LexborNode | None) -> LexborNode | None:
    while element is not None and element.tag not in BLOCKS:
        element = element.parent
    return element


def insert(element: LexborNode) -> Judge | None:
    if (block := block_around(element)) is None or block.tag == "tr":
        return None
    block.insert_after(LexborHTMLParser(f"<{block.tag}>A new {MARKER} arrives").css_first(block.tag))
    return lambda diff: len(diff) == 1 and MARKER in str(diff.changes[0])


def delete(element: LexborNode) -> Judge | None:
    if (block := block_around(element)) is None:
        return None
    html = block.html or ""
    block.decompose()
    return lambda diff: bool(diff) and all(change.kind == "removed" and is_about(change, html) for change in diff)


def reword(element: LexborNode, name: str) -> Judge | None:
    for node in element.traverse(include_text=True):
        text = node.text_content or ""
        if node.tag == "-text" and (word := next((w for w in re.findall(r"\w{4,}", text) if w in name), None)):
            node.replace_with(text.replace(word, MARKER, 1))
            return lambda diff: len(diff) == 1 and diff.changes[0].kind == "modified" and MARKER in str(diff).lower()
    return None


def toggle(element: LexborNode) -> Judge | None:
    if element.tag not in ("button", "input", "select"):
        return None
    state = "checked" if element.attributes.get("type") == "checkbox" else "disabled"
    if state in element.attributes:
        del element.attrs[state]
    else:
        element.attrs[state] = ""
    return lambda diff: len(diff) == 1 and [edit.field for edit in diff.changes[0].edits] == [f"state.{state}"]


def reorder(element: LexborNode, visible: str) -> Judge | None:
    if (block := block_around(element)) is None:
        return None
    other = block.next
    while other is not None and other.tag == "-text" and not other.text(strip=True):
        other = other.next
    if other is None or other.tag != block.tag or letters(other.text()) == letters(block.text()):
        return None
    if not letters(other.text()) or letters(other.text())[:20] not in visible:
        return None
    both = (block.html or "", other.html or "")
    other.insert_after(block)
    block.decompose()
    return lambda diff: bool(diff) and all(change.kind == "moved" and is_about(change, *both) for change in diff)


def edit_once(html: bytes, kind: str, chance: random.Random) -> tuple[str, str, Judge] | None:
    """The page before and after an edit of this kind to something that the view shows."""
    old = LexborHTMLParser(html.decode(errors="replace")).html or ""
    tree = LexborHTMLParser(old)
    nodes = [node for node in json.loads(semdom.convert(old, format="json"))["nodes"] if "selector" in node]
    visible = letters("".join(node["name"] for node in nodes))
    for node in chance.sample(nodes, len(nodes)):
        if ">>>" in node["selector"] or (element := tree.css_first(node["selector"])) is None:
            continue
        if kind == "reword":
            judge = reword(element, node["name"])
        elif kind == "reorder":
            judge = reorder(element, visible)
        else:
            judge = {"insert": insert, "delete": delete, "toggle": toggle}[kind](element)
        if judge:
            return old, tree.html or "", judge
    return None


def rows(count: int, late: int | None) -> semdom.Page:
    cells = (f"<tr><td>Van<td>{'Late' if n == late else 'On time'}<td><button>Edit</button>" for n in range(count))
    return semdom.parse("<table><tr><th>A<th>B<th>C" + "".join(cells) + "<tr><td>Sum<td>" + str(late))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="edit only every Nth page")
    parser.add_argument("--misses", action="store_true", help="print the diffs that were wrong")
    args = parser.parse_args()
    kinds = ["insert", "delete", "reword", "toggle", "reorder"]
    tried: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for number, html in enumerate(list(pages(args.data))[:: args.every]):
        kind = kinds[number % len(kinds)]
        if edited := edit_once(html, kind, random.Random(number)):
            old, new, judge = edited
            diff = semdom.diff(old, new)
            tried[kind] += 1
            right[kind] += judge(diff)
            if args.misses and not judge(diff):
                print(f"--- page {number * args.every}, {kind}\n{diff.render(max_tokens=200)}")
    print(*(f"{kind} {right[kind]}/{tried[kind]}" for kind in kinds), sep=", ")
    print(f"{right.total() / tried.total():.1%} of {tried.total()} diffs name the edit and nothing else")

    sample = whole_pages(args.data)[:: args.every]
    pairs = [[semdom.parse(html), semdom.parse(html.replace(b" the ", b" one ", 3) + b"<p>New")] for html in sample]
    # One round, since a page keeps some of its work for the next.
    diffing = cpu_seconds(lambda pair: str(semdom.diff(*pair)), pairs, rounds=1)
    print(f"a diff of two parsed pages takes {diffing / cpu_seconds(semdom.convert, sample):.2f} times a conversion")
    for count in (5_000, 50_000):
        seconds = cpu_seconds(lambda pair: str(semdom.diff(*pair)), [(rows(count, None), rows(count, 7))], rounds=1)
        print(f"{count:,} identical rows: {seconds * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
