"""A sheet's selectors are matched in stages, by names. `exclude` matches them whole, so the two must agree."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semdom

ATTRIBUTES = ["", "class=a", "class='a b'", "class=b-c", "id=i", "data-x", "data-x=Ab", "class=b data-x='q ab'"]
SIMPLE = [
    *[".a", ".b", ".absent", "#i", ":first-child", ":not(.a)", ":is(.a, #i)", ":where(.a > .b)", ":has(> .b)"],
    *["[data-x]", "[data-x=Ab]", "[data-x*=ab]", "[data-x~='AB' i]", "[class^=b]", "[class|=b]", "[DATA-X='']"],
    *[":where(.a, #i)", ":where(section, .b, .absent)", ":where(.a, .b:first-child)", ":where(.a.b, [data-x])"],
    *[":where(:not(.b))", ":not([data-x])", ":not(div)", ":not(#absent)", ":is(.a ~ *)"],
    *[":where(.absent)", ":has(~ .a, .b .a)"],
]

trees = st.recursive(
    st.just("{}"),
    lambda inner: st.builds(
        lambda tag, attributes, children: f"<{tag} {attributes}>{{}}{''.join(children)}</{tag}>",
        st.sampled_from(["div", "section"]),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=25,
)
compounds = st.builds(
    lambda tag, parts: tag + "".join(parts) or "div",
    st.sampled_from(["", "", "div", "section"]),
    st.lists(st.sampled_from(SIMPLE), max_size=2),
)
selectors = st.builds(
    lambda first, rest: "body " + first + "".join(combinator + compound for combinator, compound in rest),
    compounds,
    st.lists(st.tuples(st.sampled_from([" ", " ", ">", " > ", " + ", "~"]), compounds | st.just("*")), max_size=3),
)


def words(html, **options):
    return semdom.convert(f"<!doctype html>{html}", format="text", **options).split()


@settings(max_examples=400, derandomize=True, deadline=None)
@given(trees, st.lists(selectors, min_size=1, max_size=4))
def test_a_rule_hides_what_its_selector_excludes(tree, some):
    body = "<body>" + tree.format(*(f" w{number} " for number in itertools.islice(itertools.count(), 500)))
    sheet = "".join(f"{selector}{{display:none}}" for selector in some)
    assert words(f"<style>{sheet}</style>{body}") == words(body, exclude=",".join(some))


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        (".a .b p", ".a p"),
        ("#i > * > p", ".a .b .c"),
        (":not(#x) p", ".a .b .c"),
        ("p:not(.absent)", "div div p"),
        ("p:not(i)", "p:where(.c, #x)"),
        (".a [data-x] p", ".a div p"),
        (".a p", ":where(#i) .c:where(p)"),
    ],
)
def test_every_stage_counts_towards_specificity(stronger, weaker):
    body = "<div id=i class=a><div class=b data-x><p class=c>text</div></div>"
    assert words(f"<style>{stronger}{{display:block}}{weaker}{{display:none}}</style>{body}") == ["text"]
    assert words(f"<style>{stronger}{{display:none}}{weaker}{{display:block}}</style>{body}") == []


def test_a_repeated_rule_counts_at_its_last_place():
    hide, show = "p{display:none}", "p{display:block}"
    assert words(f"<style>{hide}{show}{hide}</style><p>text") == []
    assert words(f"<style>{show}{hide}</style><style>{show}</style><p>text") == ["text"]


def test_a_slotted_element_is_still_the_child_of_its_host():
    host = "<x-a><template shadowrootmode=open><div><slot></slot></div></template><p>gone</p></x-a>"
    assert words(f"<style>x-a > p{{display:none}}</style>{host}<p>kept") == ["kept"]
    assert words(f"<style>body > p{{display:none}}</style>{host}<p>other") == ["gone"]


def test_classes_from_a_second_body_tag_count():
    assert words("<style>.a p{display:none}[lang] i{display:none}</style><p>x</p><i>y</i>z<body class=a lang=en>") == [
        "z"
    ]


@pytest.mark.parametrize(
    ("selector", "hides"),
    [("*|p", True), ("*|*.a", True), ("& p", True), (".-1", False), (".-", False), (r".1\:a", False), (".--", True)],
)
def test_rare_selectors_are_read_as_chromium_reads_them(selector, hides):
    html = f"<style>{selector}{{display:none}}</style><p class='a -1 - 1:a --'>maybe</p>always"
    assert words(html) == (["always"] if hides else ["maybe", "always"])
