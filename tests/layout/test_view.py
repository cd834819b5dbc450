import json

import pytest

import semdom

CASES = {
    "link in a sentence": ("<p>See the <a href=/t>terms</a> first.", ['[Text: "See the [terms](#2) first."]']),
    "links between separators": (
        "<a href=/a>A</a> | <a href=/b>B</a>",
        ['[Text: "[A](#1) [B](#2)"]'],
    ),
    "item that only separates": ("<ol><li>Home<li>/<li>-</ol>", ['[Text: "1. Home · 3. -"]']),
    "button in a sentence": (
        "<p>Press <button>Go</button> now",
        ['[Text: "Press"]', '[Button: "Go", id=2]', '[Text: "now"]'],
    ),
    "card with a heading": (
        "<a href=/c><div>New</div><h2>Kiln</h2><p>Hot</p></a>",
        ['[Text: "New"]', '[Heading(2): "[Kiln](#3)", id=2]', '[Text: "Hot"]'],
    ),
    "card without one": ("<a href=/c><div>Kiln</div><div>Hot</div></a>", ['[Link: "Kiln", id=1]', '[Text: "Hot"]']),
    "label is printed once": ("<label>Town <input></label>", ['[Textbox: "Town", id=1]']),
    "label that the name does not cover": (
        "<label>Where do you live? <input aria-label=Town></label>",
        ['[Text: "Where do you live?"]', '[Textbox: "Town", id=2]'],
    ),
    "link in a label": (
        "<label><input type=checkbox> I accept the <a href=/t>terms</a></label>",
        ['[Checkbox: "I accept the terms", id=1]', '[Link: "terms", id=2]'],
    ),
    "label in a link": (
        "<input id=i><a href=/c>x <label for=i>Go</label> y</a>",
        ['[Textbox: "Go", id=1]', '[Link: "x Go y", id=2]'],
    ),
    "name that hides the visible words": (
        "<button aria-label=Close>Not now</button>",
        ['[Button: "Close", id=1, text="Not now"]'],
    ),
    "div that acts as a button": ("<div onclick=go()>Open</div>", ['[Button: "Open", id=1]']),
    "item around its link": ("<li role=menuitem><a href=/a>A</a>", ['[Link: "A", id=1]']),
    "numbered items": ("<ol start=3><li>Mix<li>Bake</ol>", ['[Text: "3. Mix · 4. Bake"]']),
    "code": ('<pre>a["b"]\nc</pre>', ['[Code: "a\\[\\"b\\"\\]\\nc"]']),
    "images": ("<img src=a alt=Kiln><img src=b alt=''><img src=c alt=IMG_1.jpg>", ['[Image: "Kiln"]']),
    "logo in a heading": ("<h1><img src=a alt=Acme></h1>", ['[Heading(1): "Acme", id=1]']),
    "exponent": ("10<sup>6</sup> m<sup>2</sup>", ['[Text: "10^6 m2"]']),
    "pipes in a cell": (
        "<table><tr><th>A<th>B<tr><td>x|y<td><button>a|b</button></table>",
        ["| A | B |", "| --- | --- |", '| x\\|y | [Button: "a\\|b", id=3] |'],
    ),
    "closed details": ("<details><summary>More</summary>Words</details>", ['[Button: "More", id=1, collapsed]']),
}


def view(html, **options):
    return semdom.convert(html, **options).partition("## Semantic Map\n")[2].splitlines()


@pytest.mark.parametrize(("html", "expected"), CASES.values(), ids=CASES)
def test_view(html, expected):
    assert view(html) == expected


def test_urls_on_request():
    html = "<p><a href=a>A</a><p>See <a href=b>B</a>."
    assert view(html, urls=True, url="https://s.test/") == [
        '[Link: "A", id=1, href="https://s.test/a"]',
        '[Text: "See [B](#3 "https://s.test/b")."]',
    ]


def test_element_leads_back_to_the_page():
    page = semdom.parse("<p>Intro<form><input type=checkbox id=ok name=agree aria-label=Agree checked></form>")
    attributes = {"id": "ok", "name": "agree", "type": "checkbox", "aria-label": "Agree"}
    assert page.element(2) == semdom.Element(2, "checkbox", "Agree", {"checked": True}, attributes, "#ok")
    for unknown in (0, 3, -1, 1 << 70):
        with pytest.raises(semdom.OptionError, match="no node with id"):
            page.element(unknown)


def test_a_cards_element_has_its_whole_accessible_name():
    assert semdom.parse("<a href=/c><div>Kiln</div><div>Hot</div></a>").element(1).name == "Kiln Hot"


def test_json_nodes_have_their_headings():
    nodes = json.loads(semdom.convert("<h1>A</h1><h2>B</h2><p>x<h2>C</h2><p>y", format="json"))["nodes"]
    assert [(node["name"], node["headings"]) for node in nodes] == [
        ("A", []),
        ("B", ["A"]),
        ("x", ["A", "B"]),
        ("C", ["A"]),
        ("y", ["A", "C"]),
    ]


@pytest.mark.parametrize("format", ["semantic", "markdown", "text", "json"])
def test_secrets_are_never_printed(format):
    html = """<label id=l>PIN <input type=PASSWORD value=hunter2> <input type=hidden value=hunter2></label>
        <button aria-labelledby=l></button><table><tr><th>A<th>B<tr><td><input type=password value=hunter2><td>x"""
    assert "hunter2" not in semdom.convert(html, format=format, include_hidden=True, urls=True)


def test_text_is_the_words_in_paragraphs():
    html = (
        "<h1>Kiln</h1><p>Very <b>hot</b> <img src=a alt=Fire> now<ul><li>A<li>B</ul><table><tr><th>C<th>D<tr><td>1<td>2"
    )
    assert semdom.convert(html, format="text") == "Kiln\n\nVery hot now\n\nA\nB\n\nC\tD\n1\t2\n"
