"""Selectors that users give (`select`, `exclude`), and those that semdom writes for an element."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

import semdom

PAGE = """<!doctype html><div id=a class="x y"><p>one</p><p lang=en-GB data-k="A b">two</p><b>three</b></div>
<template><p>never</p></template>
<x-card><template shadowrootmode=open><p class=x>shadow</p><slot></slot></template><i>slotted</i></x-card>
<iframe srcdoc="<p class=x>framed</p>"></iframe>"""


@pytest.mark.parametrize(
    ("selector", "words"),
    [
        ("#a > P:first-child, b", "one three"),
        ("p + p", "two"),
        ("[data-k^='a' i]:lang(en)", "two"),
        ("div:has(> b) :not(p)", "three"),
        (":nth-last-child(1 of #a p)", "two"),
        ("p.x", "shadow framed"),
        ("x-card > i", "slotted"),
        ("x-card >>> p", "shadow"),
        ("iframe >>> p", "framed"),
    ],
)
def test_select(selector, words):
    assert semdom.convert(PAGE, select=selector, format="text").split() == words.split()


@pytest.mark.parametrize(
    ("selector", "fault"),
    [
        ("", "missing"),
        ("p >", "combinator"),
        ("p $", "combinator"),
        ("p!", "out of place"),
        ("a[href=/x]", "quotes"),
        ("p:contains(x)", "pseudo-class"),
        ("p " * 100, "more than 64"),
    ],
)
def test_a_bad_selector_is_named_with_its_fault(selector, fault):
    with pytest.raises(semdom.SemdomError, match=f"bad CSS selector.*{fault}"):
        semdom.parse(PAGE, select=selector)


def selectors(html):
    nodes = json.loads(semdom.convert(html, format="json"))["nodes"]
    return {node["name"]: node["selector"] for node in nodes}


@pytest.mark.parametrize(
    ("html", "selector"),
    [
        ("<button id=buy data-testid=t>X</button>", "#buy"),
        ("<button id=:r1: data-testid=buy>X</button>", '[data-testid="buy"]'),
        ("<button id='2 \"a'>X</button>", r'[id="2 \"a"]'),
        ("<a id=b></a><button id=B name=go>X</button>", 'button[name="go"]'),
        ("<button>a</button><button class='css-1x2y3z mt-4 active buy'>X</button>", "button.buy"),
        ("<button>a</button><form><div><div><button>X</button></div></div><div></div></form>", "form button"),
        ("<nav><a href=/a>a</a><a href='/b?token=secret'>X</a></nav>", "nav > a:nth-of-type(2)"),
        ("<x-a id=h><template shadowrootmode=open><button>X</button></template></x-a>", "#h >>> button"),
        ("<iframe srcdoc='<button id=b>X</button>'></iframe><i id=b></i>", "iframe >>> #b"),
    ],
)
def test_the_selector_written(html, selector):
    assert selectors(html)["X"] == selector


def check_against_selectolax(html):
    """Numbers every element in selectolax's tree, in an attribute that semdom reports and no selector uses."""
    tree = LexborHTMLParser(html)
    for number, element in enumerate(tree.css("a[href]")):
        element.attrs["href"] = f"/{number}"
    html = tree.html
    tree = LexborHTMLParser(html)
    nodes = json.loads(semdom.convert(html, format="json", include_hidden=True))["nodes"]
    nodes = [node for node in nodes if ">>>" not in node["selector"]]
    for node in nodes:
        matches = tree.css(node["selector"])
        assert len(matches) == 1, node
        attributes = node.get("attributes", {})
        if "id" in attributes:
            assert (matches[0].id or "") == attributes["id"], node
        if "href" in attributes:  # It was resolved against the page's base.
            assert attributes["href"].endswith(matches[0].attributes["href"]), node
    return len(nodes)


names = st.sampled_from(["a", "A", "box", "Box", "1", "a b", "a.b", "é", "a\\", "-", "x:y", "a'b"])
starts = st.builds(
    '<{} {}="{}">'.format,
    st.sampled_from(["div", "p", "span", "o:p", "x-y", "svg", "foreignObject", "clipPath", "table", "td", "template"]),
    st.sampled_from(["id", "class", "name", "data-testid"]),
    names,
)
pieces = st.one_of(starts, st.sampled_from(["</div>", "</svg>", "</template>", "<a href=/>link</a>", "<b>text</b>"]))


@given(st.sampled_from(["", "<!doctype html>"]), st.lists(pieces, max_size=30))
def test_each_selector_matches_its_element_alone(doctype, soup):
    assert check_against_selectolax(doctype + "<a href=/>first</a>" + "".join(soup)) > 0


def test_selectors_on_real_pages(data):
    paths = sorted((data / "wcxb" / "dev" / "html").glob("*.gz"))[::60]
    assert sum(check_against_selectolax(gzip.decompress(path.read_bytes())) for path in paths) > 1000


def test_selectors_in_shadow_trees_lead_back_to_their_elements():
    shadow = "<template shadowrootmode=open><p>one</p><p>two</p><div><p>three</p></div><slot></slot></template>"
    html = f"<x-host>{shadow}<p>four</p><p>five</p></x-host>"
    found = selectors(html)
    assert list(found) == ["one", "two", "three", "four", "five"]
    for name, selector in found.items():
        assert semdom.convert(html, select=selector, format="text").strip() == name
