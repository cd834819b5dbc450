"""Every cut shows, a budget is used, and the header says what the page lacks."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom
from semdom import tokens
from views import explore, lines, markers, shown

pytestmark = pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")

FORMATS = ["semantic", "markdown", "text", "json"]
SHAPES = {
    "paragraph": "<p>{0} stands in a sentence that is long enough to be one.</p>",
    "line": "<p>{0}</p>",
    "match": "<p>{0} kettle costs $5</p>",
    "heading": "<h2>{0}</h2>",
    "list": "<ul><li>{0}<li>{1} kettle<li>{2}</ul>",
    "table": "<table><tr><th>{0}<th>Name<tr><td>{1}<td>kettle<tr><td>{2}<td>pot</table>",
    "link": "<p><a href=/{0}>{0}</a></p>",
    "code": "<pre>{0}</pre>",
}


@st.composite
def numbered_pages(draw):
    """A page whose words w0, w1, … count up in document order."""
    html, count = "", 0
    for shape in draw(st.lists(st.sampled_from(list(SHAPES.values())), min_size=5, max_size=40)):
        html += shape.format(*(f"w{count + more}" for more in range(3)))
        count += len(set(re.findall(r"\{\d", shape)))
    return html, count


@given(
    numbered_pages(),
    st.sampled_from(FORMATS),
    st.sampled_from([None, "kettle", "find pricing"]),
    st.integers(90, 400),
    st.booleans(),
)
def test_between_two_words_that_are_not_neighbours_there_is_a_mark(page, format, intent, budget, focuses):
    html, count = page
    output = semdom.convert(
        html, format=format, intent=intent, max_tokens=budget, urls=False, focus=3 if focuses else None
    )
    if format == "json":
        output = " ".join("…" if node["role"] == "more" else node["name"] for node in json.loads(output)["nodes"])
    output = re.sub(r"(?m)^\[More: .*", "…", output.rpartition("## Semantic Map")[2]).replace("\\n", " ")
    last, is_marked = -1, False
    for found in re.finditer(r"…|\bw(\d+)\b|\Z", output):
        if found[0] != "…":
            number = int(found[1] or count)
            assert is_marked or number == last + 1
            last = number
        is_marked = found[0] == "…"


HEADLINES = "<h1>News</h1>" + "".join(
    f"<h2><a href=/{number}>Storm closes road {number}</a></h2>" for number in range(100)
)
LONG_PAGES = {
    "linked headings": HEADLINES,
    "a long image address first": f"<p><img alt=Pier src=/{'a1b2' * 900}.png><p>"
    + "The tide turns at noon today. " * 400,
    "one long sentence": "<p>" + "and the tide turns " * 900,
    "one long line of code": "<pre>" + "call(1); " * 2000,
    "long rows": "<table><tr><th>A<th>B" + f"<tr><td>1<td>{'wave after wave ' * 25}" * 40,
}


@pytest.mark.parametrize("budget", [150, 600])
@pytest.mark.parametrize("format", ["semantic", "markdown", "text"])
@pytest.mark.parametrize("html", LONG_PAGES.values(), ids=LONG_PAGES)
def test_most_of_a_budget_is_used_while_there_is_more_to_show(html, format, budget):
    assert 0.8 * budget <= tokens.count(semdom.convert(html * 2, format=format, max_tokens=budget)) <= budget


@pytest.mark.parametrize(
    "section",
    [
        "<h2><a href=/{0}>Road {0}</a></h2>",
        "<h2>Road {0}</h2><p>Shut today.</p>",
        "<details><summary>Road {0}</summary>Shut today.</details>",
    ],
)
def test_the_markers_lead_through_many_small_sections_in_few_calls(section):
    page = semdom.parse("".join(map(section.format, range(150))))
    views = [page.render(max_tokens=600)]
    while lines(views[-1])[-1].startswith("[More:"):
        views.append(page.render(focus=markers(views[-1])[-1], max_tokens=600))
    assert len(views) <= 8
    assert set(re.findall(r"Road (\d+)", "".join(map(shown, views)))) == set(map(str, range(150)))


def test_the_marker_of_a_narrowed_table_leads_to_its_other_columns():
    rows = "".join(
        f"<tr><td>Ship{chr(97 + number)}<td>{number}<td>{'spare words ' * 12}k{number}" for number in range(20)
    )
    page = semdom.parse(f"<table><tr><th>Name<th>Masts<th>Notes{rows}</table>")
    view = page.render(intent="which has the most masts?", max_tokens=250)
    assert "k19" not in view
    assert "k19" in "".join(explore(page, view, max_tokens=250))


def test_an_answer_is_not_padded_with_the_rest_of_the_page():
    html = """<nav><a href=/>Home</a> <a href=/jobs>Careers</a></nav><h2>Story</h2><p>We began in a shed by the sea.
    <p>Our boats are made of larch.<p>Visitors like the smell of tar.<h2>Refunds</h2><p>Refunds take ten days."""
    assert shown(semdom.convert(html, intent="how long do refunds take?")) == (
        '[Heading(2): "Refunds", id=7]\n[Text: "Refunds take ten days."]'
    )


def test_json_with_no_intent_and_no_budget_omits_nothing():
    html = """<nav><button aria-controls=m aria-expanded=false>Menu</button><ul id=m hidden><li><a href=/>Deep</a></ul>
    </nav><details><summary>Terms</summary>Ten days</details>"""
    nodes = json.loads(semdom.convert(html, format="json"))["nodes"]
    assert [(node["id"], node.get("collapsed", False)) for node in nodes] == [
        (1, False),
        (2, True),
        (3, False),
        (4, True),
    ]


BACKUPS = "<title>Backups</title><h2>Storage</h2><p>We back up laptops and servers.</p><p>Call +44 20 7946 0000</p>"


@pytest.mark.parametrize(
    ("intent", "absent"),
    [
        ("can it back up tape drives?", ["tape drives"]),
        ("can it back up notebooks?", []),
        ("do they support servers or mainframes?", []),
        ("what is the phone number?", []),
        ("are laptops and telescopes covered?", ["telescopes"]),
        ('"back up servers"', ["back up servers"]),
        (semdom.Policy(terms=[["tape", "cassette"], "laptop"]), ["tape"]),
    ],
)
def test_the_header_names_what_is_not_on_the_page(intent, absent):
    notes = re.findall(r"(?m)^\*\*Note:\*\* Not on this page: (.*)", semdom.convert(BACKUPS, intent=intent))
    assert notes == [f'"{subject}"' for subject in absent]
    assert json.loads(semdom.convert(BACKUPS, intent=intent, format="json"))["absent"] == absent


@pytest.mark.parametrize(
    ("intent", "found"),
    [
        ('"C++"', "We use c++ here."),
        ("“log in”", "Please LOG IN first."),
        ('"it\'s $5"', "Now it’s $5."),
        ('"price"', "One price."),
    ],
)
def test_an_intent_in_double_quotes_finds_that_text(intent, found):
    others = ["We use C here.", "A login form.", "It is 5.", "Our prices.", "The cost."]
    html = "".join(f"<p>{text}" for text in (*others, found, *others))
    assert shown(semdom.convert(html, intent=intent)) == f'[Text: "{found}"]'


@pytest.mark.parametrize("intent", ["go to the next page", "next page", "página siguiente", "下一页"])
def test_the_next_page_is_found_in_any_language(intent):
    pager = "<div><a href=?p=1>1</a> <b>2</b> <a href=?p=3>3</a> <a href=?p=4>4</a> <a href=?p=3>Далее »</a></div>"
    view = semdom.convert(f"<p>The next page of history was dark.{HEADLINES}{pager}", intent=intent)
    assert "Далее" in view
    assert "Storm" not in shown(view).replace("Storm closes road 99", "")
    assert "**Note:**" not in view
