"""Our tree against that of lexbor, through selectolax, and what we build beyond the standard's tree."""

import gzip
import re
import threading

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

import semdom
import sites
from semdom import _core

NAMES = """
a b i font nobr em p div span li ul dd dt h1 h2 pre form button table caption colgroup col tbody tr td th
select option optgroup hr input textarea title script style xmp iframe noscript template html head body
frameset frame svg math mi desc foreignObject annotation-xml object marquee ruby rt rp br img image x-y
plaintext
"""
TAGS = NAMES.split()
ATTRIBUTES = ["", "", "", " id=1", " ID='2' id=3", ' title="a&amp;b&copy=1"', " type=hidden", " color", "/", " =x\0"]
TEXTS = ["x", " ", "\n", "\r\n", "a b", "&amp", "&notit;", "&#x80;", "&#10;", "&", "<", "é", "]]>", "-->", '"']
OTHERS = ["<!--c-->", "<!--", "<!doctype html>", "<![CDATA[d]]>", "<!x>", "</ >"]
TOKENS = [f"<{tag}{attributes}>" for tag in TAGS for attributes in ATTRIBUTES]
TOKENS += [f"</{tag}>" for tag in TAGS] * 5 + (TEXTS + OTHERS) * 12


def unmarked(dump):
    return re.sub(r"(?m)^\| ", "", dump)


def our_tree(html):
    return unmarked(_core.dump_tree(html.encode(), light=True, encoding="utf-8"))


def lexbor_tree(html):
    return LexborHTMLParser(html.encode()).html_pretty(html5test=True)


def body(html):
    """The flat tree below `body`, one node a line."""
    lines = _core.dump_tree(html.encode()).split("|   <body>\n", 1)[1].splitlines()
    return [line.removeprefix("|     ") for line in lines]


def test_real_pages_match_lexbor(data):
    def differs(path):
        html = gzip.decompress(path.read_bytes()).decode("utf-8-sig", "replace")
        ours, theirs = _core.dump_tree(html.encode(), light=True, encoding="utf-8"), lexbor_tree(html)
        # A line of the page's own text may begin with the mark too.
        return ours[2:].replace("\n| ", "\n") != theirs.replace("\n| ", "\n")

    paths = sorted((data / "wcxb/dev/html").glob("*.gz"))
    assert paths
    assert [path.name for path in paths if differs(path)] == []


# Where lexbor departs from the standard, and Chromium builds our tree. The cases are in the next test.
LEXBOR_FAULTS = re.compile(
    r"(?s)<(table|template).*<image|<template.*<col|<col.*<!doctype|<frameset.*</html|"
    r"<(a|b|i|font|nobr|em|s|code)\b.*<textarea|<svg.*</html|<form.*<(math|svg).*</form|"
    r"<(math|svg)((?!</math>).)*<sup"
)


@settings(max_examples=max(1000, settings().max_examples))
@given(st.lists(st.sampled_from(TOKENS), min_size=4, max_size=30).map("".join))
def test_tag_soup_matches_lexbor(html):
    assume(not LEXBOR_FAULTS.search(html))
    assert our_tree(html) == lexbor_tree(html)


ATTRIBUTE_NAMES = [
    "id",
    "class",
    "ID",
    "data-x",
    "aria-describedby",
    "data-a-name-of-twenty",
    "data-" + "n" * 30,
    "a\0",
]
VALUES = ["", "v", "a\r\nb", "a\rb", "\0", "x&amp;y", "&", "long " * 30, "long " * 30 + "\r"]
SEPARATORS = [" ", " ", " ", "\n", "\r", "\r\n  ", "\t ", "/", ""]
FORMS = ['{}{}="{}"'] * 5 + ["{}{}='{}'", '{}{} = "{}"', "{}{} "]
written_attributes = st.lists(
    st.builds(str.format, *map(st.sampled_from, (FORMS, SEPARATORS, ATTRIBUTE_NAMES, VALUES))), max_size=5
).map("".join)
elements = st.builds(
    "<{0} a{1}>{2}</{0} a{3}>".format,
    st.sampled_from(["p", "span", "title", "script"]),
    written_attributes,
    st.sampled_from([*VALUES, "\r\n  "]),
    written_attributes,
)


@settings(max_examples=max(500, settings().max_examples))
@given(st.lists(elements, min_size=1, max_size=4).map("".join))
def test_attributes_and_line_ends_match_lexbor(html):
    # The quick way of reading attributes is not taken near the end of a page.
    html = f"<body>{html}{'.' * 80}"
    assert our_tree(html) == lexbor_tree(html)


def test_an_attribute_is_no_repeat_of_one_in_an_earlier_tag():
    for between in (254, 255, 256):
        html = '<p title="first">' + '<br id="x">' * between + f'<p title="second" title="third">{"." * 80}'
        assert re.findall('title="(.*)"', our_tree(html)) == ["first", "second"]


@given(st.integers(0, 1 << 32))
def test_damaged_sites_match_lexbor(seed):
    html = sites.damaged(sites.page(seed), seed)
    assume(not LEXBOR_FAULTS.search(html))
    assert our_tree(html) == lexbor_tree(html)


@pytest.mark.parametrize(
    "html",
    [
        "<table><image>",
        "<template><col>a b",
        "<table><col><!doctype html><col>",
        "<frameset></frameset></html>a b",
        "<b><em></b><textarea>x",
        "<svg></html><desc><!x>",
        "<form><math><optgroup></form><button>",
        "<math><sup>x",
    ],
)
def test_lexbors_faults_match_chromium(tab, html):
    names_and_text = """html => {
        const walk = node => [...(node.content ?? node).childNodes].flatMap(child =>
            [child.localName ?? child.data, ...walk(child), "end"]);
        return walk(new DOMParser().parseFromString(html, "text/html"));
    }"""
    ours, depths = [], []
    for indent, node in re.findall(r"(?m)^( *)([<\"].*)", our_tree(html)):
        while depths and depths[-1] >= len(indent):
            ours.append("end")
            depths.pop()
        ours.append(re.sub(r'^(<!-- |<svg |<math |<|")|( -->|>|")$', "", node))
        depths.append(len(indent))
    assert ours + ["end"] * len(depths) == tab.page.evaluate(names_and_text, html)


def test_shadow_tree_takes_the_place_of_its_hosts_children():
    html = """<div><template shadowrootmode=closed><slot name=a>unused</slot><slot></slot><slot name=b>kept</slot>\
</template>loose<i slot=a>named</i><b slot=none>unslotted</b></div>"""
    assert body(html) == [
        "<div>",
        *["  <slot>", '    name="a"', "    <i>", '      slot="a"', '      "named"'],
        *["  <slot>", '    "loose"'],
        *["  <slot>", '    name="b"', '    "kept"'],
    ]


def test_slots_pass_nodes_through_nested_shadow_trees():
    inner = "<x-b><template shadowrootmode=open>(<slot></slot>)</template><slot></slot></x-b>"
    html = f"<x-a><template shadowrootmode=open>{inner}</template>deep</x-a>"
    assert semdom.convert(html, format="text").strip() == "(deep)"


@pytest.mark.parametrize(
    "html",
    [
        "<ul><template shadowrootmode=open>inert</template>shown</ul>",
        "<div><template shadowrootmode=ajar>inert</template>shown</div>",
        "<p><template shadowrootmode=open>shown<slot></slot></template><template shadowrootmode=open>inert</template>",
    ],
)
def test_an_invalid_shadow_root_stays_a_template(html):
    assert semdom.convert(html, format="text").strip() == "shown"


def test_srcdoc_becomes_the_frames_document():
    assert body('<iframe srcdoc="a &amp;amp; b">fallback</iframe>')[2:] == [
        *["  #document", "    <html>", "      <head>", "      <body>"],
        '        "a & b"',
    ]


def test_long_data_attributes_are_decoded_when_read():
    value = "{&quot;price&quot;: 12}" * 10
    assert body(f'<p data-state="{value}">')[1] == '  data-state="' + '{"price": 12}' * 10 + '"'


def test_xhtml_may_close_any_element_in_its_start_tag():
    html = """<?xml version="1.0"?><html><head><title/><script src="a.js"/></head>\
<body><a id="top"/><textarea/><p><![CDATA[1 < 2]]></p></body></html>"""
    assert body(html) == ["<a>", '  id="top"', "<textarea>", "<p>", '  "1 < 2"']


@pytest.mark.parametrize("empty", ["<title/>", '<script src="a.js"/>', "<style/>"])
def test_xhtml_without_a_declaration_keeps_its_page(empty):
    html = f'<html xmlns="http://www.w3.org/1999/xhtml"><head>{empty}</head><body><textarea/><p>Hello</p></body></html>'
    assert body(html) == ["<textarea>", "<p>", '  "Hello"']


@pytest.mark.parametrize(
    "html", ["<p>seen<script/>unseen", '<html xmlns="http://www.w3.org/1999/xhtml"><script/>unseen</script><p>seen']
)
def test_a_slash_alone_does_not_make_a_script_text(html):
    assert semdom.convert(html, format="text") == "seen\n"


@pytest.mark.parametrize("subset", ["[]", '[<!ENTITY a "[1]"> <!ENTITY b "2">]', '[\n<!ENTITY a "1">\n] '])
def test_the_declarations_in_an_xhtml_doctype_are_not_text(subset):
    html = f'<?xml version="1.0"?><!DOCTYPE html {subset}><html><body><p>a[0]> b</p></body></html>'
    assert semdom.convert(html, format="text") == "a[0]> b\n"


def test_a_bracket_in_a_doctypes_address_skips_nothing():
    html = '<?xml version="1.0"?><!DOCTYPE html SYSTEM "page[1].dtd"><html><p>one <![CDATA[two]]> three</p></html>'
    assert semdom.convert(html, format="text") == "one two three\n"


def test_html_ignores_the_slash_of_a_start_tag():
    assert body("<div/>text") == ["<div>", '  "text"']


@pytest.mark.parametrize(
    "level",
    [
        "<div>",
        "<b>",
        "<table><tr><td>",
        "<ul><li>",
        "<form><div></form>",
        "<x-a><template shadowrootmode=open><p><slot></slot></p></template>",
    ],
)
def test_deep_nesting_is_flattened_with_its_text_in_order(level):
    html = "".join(f"{level}w{number} " for number in range(1500))
    dump = _core.dump_tree(html.encode())
    assert max(len(indent) for indent in re.findall(r"(?m)^\| ( *)<", dump)) // 2 < 512
    assert re.findall(r"w(\d+)", dump) == [str(number) for number in range(1500)]


def nested_frames(depth):
    html = "innermost"
    for _ in range(depth):
        html = '<iframe srcdoc="{}"></iframe>'.format(html.replace("&", "&amp;").replace('"', "&quot;"))
    return html


def test_frames_nest():
    assert '"innermost"' in _core.dump_tree(nested_frames(20).encode())


MANY = 30_000
HOSTILE = {
    "reopened formatting": lambda: "".join(f"<p><i id={number}>x" for number in range(MANY)),
    "a long link reopened": lambda: f"<p><a href={'x' * MANY}>" + "<p>x" * MANY,
    "adoption": lambda: "".join(f"<b id={number}>" for number in range(60)) + "<div>" * MANY + "</b>" * MANY,
    "stray end tags": lambda: "<x-a>" * MANY + "</x-b></span></p></li>" * MANY,
    "stray foreign end tags": lambda: "<svg>" + "<g>" * MANY + "</x>" * MANY + "</svg>",
    "open templates": lambda: "<template>" * MANY + "</template>" * MANY,
    "repeated attributes": lambda: "<p " + "a=1 b=2 " * MANY + ">",
    "repeated bodies": lambda: "".join(f"<body a{number}>" for number in range(MANY)),
    "fostered text": lambda: "<table>" + "x<tr>" * MANY + "</table>",
    "copies of options": lambda: (
        "<select><button><selectedcontent></button><option><object>" * 300 + "</object></select>" * 300
    ),
    "frames in frames": lambda: nested_frames(300),
    "comments that never close": lambda: "<!--" + "->" * MANY + "-->",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_markup_stays_in_proportion_on_a_small_stack(name):
    html, views = HOSTILE[name]() + "<p>closing words", []
    usual = threading.stack_size(256 * 1024)
    try:
        thread = threading.Thread(target=lambda: views.append(semdom.convert(html, format="markdown")))
        thread.start()
        thread.join()
    finally:
        threading.stack_size(usual)
    assert "closing words" in views[0]
    assert len(views[0]) < 20 * len(html)
