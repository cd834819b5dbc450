"""React's late parts stand where its script would put them."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

import semdom

PLACE = "<!--$?--><template id=B:0></template>Loading<!--/$-->"


def part(content):
    return f"<div hidden id=S:0>{content}</div>"


def words(html, **options):
    return semdom.convert(f"<!doctype html><body>{html}", format="text", **options).split()


def test_a_part_replaces_its_fallback_and_may_wait_for_another():
    html = f"""{PLACE}<!--$?--><template id=B:2></template><p>Waiting</p><!--/$--><p>Footer</p>
    {part("<p>One</p><template id=P:1></template>")}<div hidden id=S:1><p>Two</p></div>"""
    assert words(html) == ["One", "Two", "Waiting", "Footer"]


def test_a_part_may_start_with_the_place_of_another():
    html = f"{PLACE}<p>end</p>{part('<template id=P:1></template><p>two</p>')}<div hidden id=S:1><p>one</p></div>"
    assert words(html) == ["one", "two", "end"]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<details><summary>s</summary>{PLACE}<p>z</p></details>", "s late z end"),
        (f"<pre>{PLACE}</pre>", "late end"),
        (PLACE.replace("Loading", "<b>Loading</b>" * 500), "late end"),
        (PLACE.replace("Loading", "<!--$-->Inner<!--/$-->Loading"), "late end"),
        (f"<div hidden>{PLACE}</div>", "end"),
        (f"<style>.w i{{display:none}}</style><div class=w>{PLACE}</div>", "end"),
    ],
    ids=["details", "pre", "long fallback", "nested fallback", "hidden place", "rule on the place"],
)
def test_the_place_decides(html, expected):
    assert words(f"{html}<p>end</p>{part('<i>late</i>')}") == expected.split()


def test_streamed_rows_join_their_table():
    html = """<table><thead><tr><th>Plan<th>Price<tbody><template id=P:0></template></table>
    <table hidden><tbody id=S:0><tr><td>Solo<td>$4<tr><td>Team<td>$19</table>"""
    table = "| Plan | Price |\n| --- | --- |\n| Solo | $4 |\n| Team | $19 |\n"
    assert semdom.convert(html, format="markdown") == table


def test_a_control_is_named_by_its_part():
    assert '[Button: "Buy", id=1]' in semdom.convert(f"<button>{PLACE}</button>{part('Buy')}")


def test_select_and_exclude_match_in_either_place():
    html = f"<main>{PLACE}<p>after</p></main><p>end</p>{part('<p>late</p>')}"
    assert words(html, select="main > *") == words(html, select="main p") == ["late", "after"]
    assert words(html, select="p") == ["late", "after", "end"]
    assert words(html, select="[id='S:0'] > p") == ["late"]
    assert words(html, exclude="main") == ["end"]


def test_written_selectors_fit_the_markup():
    fallback = PLACE.replace("Loading", "<a href=/>Loading</a>")
    html = f"<main>{fallback}<a href=/c>c</a></main>{part('<a href=/a>a</a><a href=/b>b</a>')}"
    nodes = json.loads(semdom.convert(html, format="json"))["nodes"]
    tree = LexborHTMLParser(html)
    assert [[match.text() for match in tree.css(node["selector"])] for node in nodes] == [["a"], ["b"], ["c"]]


def test_parts_that_hold_each_other_lose_no_text():
    html = "<div hidden id=S:0>a <template id=P:1></template></div><div hidden id=S:1>b <template id=P:0></template>"
    assert sorted(words(html)) == ["a", "b"]


@pytest.mark.parametrize("wrapper", ["", "<div>", "<details><summary></summary>"])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_long_chain_prints_each_part_once(wrapper, order):
    close = {"": "", "<div>": "</div>"}.get(wrapper, "</details>")
    link = "<div hidden id=S:{0}>{2} w{0} <template id=P:{1}></template>{3}</div>"
    parts = [link.format(number, number + 1, wrapper, close) for number in range(3000)]
    found = words("<template id=P:0></template>" + "".join(order(parts)))
    assert sorted(found) == sorted(f"w{number}" for number in range(3000))
