"""Renders the Markdown of each case in corpus/*-cases.jsonl back to HTML, and checks what it then says."""

import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

import semdom

COMMONMARK = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
FILES = [Path(__file__).parents[2] / "corpus" / f"{name}-cases.jsonl" for name in ["markdown", "reported"]]
CASES = {
    f"{path.stem}:{case['name']}": case for path in FILES for case in map(json.loads, path.read_bytes().splitlines())
}


def rendered(markdown):
    """Markdown's HTML has a newline between blocks already. Breaks and scripts need marking to show in text."""
    html = COMMONMARK.render(markdown).replace("<br>", "<br> ").replace("<sup>", "<sup>^").replace("<sub>", "<sub>_")
    return LexborHTMLParser("<body>" + html)


def words(node):
    return " ".join(node.text().split())


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_markdown_says_what_the_page_said(case):
    page = semdom.parse(case["html"], url=case.get("base_url"))
    markdown = page.render(**{"format": "markdown"} | case.get("options", {}))
    for field, value in case.get("metadata", {}).items():
        assert getattr(page.metadata, field) == (tuple(value) if isinstance(value, list) else value)
    tree = rendered(markdown)
    text = words(tree.body)
    assert [wanted for wanted in case.get("has", []) if wanted not in text] == []
    assert [wanted for wanted in case.get("raw_has", []) if wanted not in markdown] == []
    assert [word for word in case.get("lacks", []) if word in (markdown if case["kind"] == "hidden" else text)] == []
    assert [word for word in case.get("raw_lacks", []) if word in markdown] == []
    for selector, expected in case.get("select", {}).items():
        read = (lambda node: node.text().rstrip("\n")) if selector.endswith("pre code") else words
        assert list(map(read, tree.css(selector))) == expected
    for selector, name, value in case.get("attr", []):
        assert tree.css_first(selector).attributes[name] == value
