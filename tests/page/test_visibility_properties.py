"""Visible text is never lost and hidden text never shown, on pages that Hypothesis builds."""

import itertools
import re

from hypothesis import given, settings
from hypothesis import strategies as st

import semdom
from browser import chromium, tab  # noqa: F401

HIDING = [
    "hidden",
    "class=d-none",
    "class='block md:hidden'",
    "class=by-rule",
    "style=display:none",
    "style=opacity:0",
    "style='height:0;overflow:hidden'",
    "style='position:absolute;left:-9999px'",
]
HIDING_TEXT = ["style=visibility:hidden", "style=font-size:0", "style=color:transparent"]
SHOWING = [
    "",
    "aria-hidden=true",
    "class='hidden md:block'",
    "class=by-rule style=display:block",
    "class=in-print",
    "style='opacity:0;transform:translateY(9px)'",
]
RESTORING = "style='visibility:visible;font-size:16px;color:black'"
SHEET = "<style>.by-rule{display:none}@media print{.in-print{display:none}}</style>"


def trees(labels):
    return st.recursive(
        st.tuples(labels, st.just([])), lambda inner: st.tuples(labels, st.lists(inner, max_size=4)), max_leaves=15
    )


def words(text):
    return re.findall(r"w\d+", text)


@given(trees(st.sampled_from([*HIDING, *HIDING_TEXT, *SHOWING, *SHOWING, RESTORING, RESTORING])))
def test_exactly_the_visible_words_are_printed(tree):
    numbers, visible = itertools.count(), []

    def write(node, box_hidden, text_hidden):
        attributes, children = node
        box_hidden = box_hidden or attributes in HIDING
        text_hidden = attributes in HIDING_TEXT or (text_hidden and attributes != RESTORING)
        word = f"w{next(numbers)}"
        if not box_hidden and not text_hidden:
            visible.append(word)
        return f"<div {attributes}>{word}{''.join(write(child, box_hidden, text_hidden) for child in children)}</div>"

    page = semdom.parse(f"<!doctype html>{SHEET}<p>Always here</p>{write(tree, False, False)}")
    for output in ("semantic", "markdown", "text"):
        assert words(page.render(format=output)) == visible


simple = st.sampled_from(
    [
        ".a",
        ".b",
        ".c",
        ".a.b",
        "#i",
        "section",
        "div",
        "[title]",
        ".absent",
        "div:not(.a)",
        ":is(.b,#i)",
        ":where(.c)",
        "div:first-child",
        "div:has(>.b)",
        ".a:hover",
        "section:nth-child(2n)",
        ":where(.a>.b)",
    ]
)
complex_selectors = simple | st.builds("{}{}{}".format, simple, st.sampled_from([" ", ">", " + ", "~", ","]), simple)
declarations = st.builds(
    "{}{};".format,
    st.sampled_from(["display:none", "display:block", "visibility:hidden", "visibility:visible", "visibility:inherit"]),
    st.sampled_from(["", "", " !important"]),
) | st.sampled_from(["--d:none;", "--d:block;", "display:var(--d,block);"])
nested = st.builds("{}{}{{{}}}".format, st.sampled_from(["", "> ", "& ", ".c & "]), simple, declarations)
rules = st.builds(
    "{}{{{}}}".format, complex_selectors, st.lists(declarations | nested, min_size=1, max_size=3).map("".join)
)
groups = st.sampled_from(["@media screen", "@media print", "@layer x", "@layer y", "@layer x.z", "@layer"])
sheets = st.lists(rules | st.builds("{}{{{}}}".format, groups, rules), min_size=3, max_size=10).map("".join)
elements = st.tuples(
    st.sampled_from(["div", "section"]),
    st.sampled_from(
        ["class=a", "class=b", "class='a b'", "class='b c'", "id=i class=a", "title=t class=c", "class=a hidden"]
    ),
    st.just("") | declarations,
)


@settings(max_examples=100)
@given(sheets, st.lists(trees(elements), min_size=2, max_size=3))
def test_the_cascade_agrees_with_chromium(tab, sheet, forest):  # noqa: F811
    numbers = itertools.count()

    def write(node):
        (tag, attributes, style), children = node
        return f"<{tag} {attributes} style='{style}'>w{next(numbers)} {''.join(map(write, children))}</{tag}>"

    body = f"<style>{sheet}</style><p>Always here</p>{''.join(map(write, forest))}"
    shown = tab.page.evaluate("body => { document.body.innerHTML = body; return document.body.innerText }", body)
    assert words(semdom.convert(f"<!doctype html><body>{body}", format="text")) == words(shown)
