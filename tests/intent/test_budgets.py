import json
import re

import pytest
import tiktoken
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import semdom
from markup import documents
from semdom import tokens
from views import explore, ids, lines, markers, shown

pytestmark = pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")

FORMATS = ["semantic", "markdown", "text", "json"]
INTENTS = [None, "read content", "find pricing", "login", "navigate", "find word", "zebra"]
CODE = "let a = 1;\n" * 30
ROWS = "".join(f"<tr><td>k{row}<td><button>Edit</button>" for row in range(14))


def section(number):
    words = " ".join(
        f"Sentence s{number}x{each} has a <a href=/{number}/{each}>linked word</a> in it." for each in range(6)
    )
    return f"""<h2>Section {number}</h2><p>{words}</p><p>${number}.99</p><pre>{CODE}</pre>
    <details><summary>Notes {number}</summary><a href=/n{number}>Note</a></details>
    <table><tr><th>K<th>V{ROWS}</table>"""


MENU = (
    "<nav><button aria-controls=m aria-expanded=false>Menu</button><ul id=m hidden><li><a href=/m>Deep</a></ul></nav>"
)
PAGE = semdom.parse(f"<title>Long</title>{MENU}<main>{''.join(map(section, range(5)))}</main>")


@given(documents, st.sampled_from(FORMATS), st.sampled_from(INTENTS), st.integers(1, 250), st.booleans())
def test_output_is_never_over_budget(html, format, intent, budget, front_matter):
    options = {"format": format, "intent": intent, "front_matter": front_matter}
    try:
        assert tokens.count(semdom.convert(html * 3, max_tokens=budget, **options)) <= budget
    except semdom.OptionError:
        assert budget < 90
        assert front_matter or format in ("semantic", "json")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("intent", [None, "find word"])
def test_a_budget_is_nearly_all_spent(format, intent):
    assert 270 < tokens.count(PAGE.render(format=format, intent=intent, max_tokens=400)) <= 400


@pytest.mark.parametrize("format", FORMATS)
def test_a_budget_that_the_page_fits_changes_nothing(format):
    whole = PAGE.render(format=format)
    assert PAGE.render(format=format, max_tokens=tokens.count(whole) + 5) == whole


@given(st.integers(1, 600), st.sampled_from(INTENTS))
def test_no_word_link_or_fence_is_cut(budget, intent):
    markdown = PAGE.render(format="markdown", intent=intent, max_tokens=budget)
    whole = "Menu " + PAGE.render(format="markdown", focus=2)
    assert set(re.findall(r"\w+", markdown)) <= set(re.findall(r"\w+", whole))
    assert markdown.count("```") % 2 == 0
    assert MarkdownIt().render(markdown).count(">linked word</a>") == markdown.count("linked")


def test_a_budget_too_small_for_a_sentence_gives_its_first_words():
    assert (
        semdom.convert("<p>one two three four five six seven</p>", format="text", max_tokens=6)
        == "one two three four\n\n…\n"
    )


def test_a_budget_too_small_for_the_header_is_an_error():
    with pytest.raises(semdom.OptionError, match=r"max_tokens=5 is too small: the header alone takes \d+ tokens"):
        PAGE.render(max_tokens=5)


def test_a_long_title_and_address_leave_room_for_the_page():
    html = f"<title>{'Long title ' * 30}</title><p>Body</p>"
    assert lines(semdom.convert(html, url="https://a.test/" + "x1" * 900, max_tokens=60)) == ['[Text: "Body"]']


def test_another_tokenizer_counts():
    ranks = {bytes([byte]): byte for byte in range(256)}
    by_bytes = tiktoken.Encoding("bytes", pat_str=r"\s+|\S+", mergeable_ranks=ranks, special_tokens={})
    assert 700 < len(PAGE.render(max_tokens=1000, tokenizer=by_bytes).encode()) <= 1000
    with pytest.raises(semdom.OptionError, match="tokenizer must be"):
        PAGE.render(tokenizer="o200k_base")


@given(documents, st.sampled_from(INTENTS), st.sampled_from([None, 0, 300]))
def test_an_id_means_one_node_under_every_intent_and_budget(html, intent, budget):
    page = semdom.parse(html)
    for node in json.loads(page.render(format="json", intent=intent, max_tokens=budget))["nodes"]:
        element = page.element(node["id"])
        assert node["role"] == "more" or (node["role"], node["selector"]) == (element.role, element.selector)


@pytest.mark.parametrize("intent", INTENTS)
@pytest.mark.parametrize("budget", [None, 110, 400])
def test_following_the_markers_reaches_every_node(intent, budget):
    views = explore(PAGE, PAGE.render(intent=intent, max_tokens=budget), intent=intent, max_tokens=budget)
    everything = PAGE.render(focus=1) + PAGE.render(focus=2)
    assert set().union(*map(ids, views)) == ids(everything)
    assert all(f"${number}.99" in "".join(views) for number in range(5))


def test_markers_reach_every_node_of_real_pages(data):
    for path in sorted((data / "wcxb" / "dev" / "html").iterdir())[::110]:
        page = semdom.parse(path)
        reached = set().union(*map(ids, explore(page, page.render(intent="find pricing"), max_tokens=2000)))
        assert ids(page.render()) <= reached, path.name


def test_markers_are_few_and_say_what_they_stand_for():
    view = PAGE.render(intent="find pricing")
    assert len(markers(view)) <= 3
    assert lines(view)[-1].startswith("[More: ")
    html = "<h1>Top</h1><p>kettle</p><h2>Routes</h2><p>a</p><h2>Repairs</h2><p>b</p>"
    assert lines(semdom.convert(html, focus=1))[-1] == '[Text: "b"]'
    assert lines(semdom.convert(html, focus=3))[-1] == '[More: "1 section: Repairs", id=5]'


def test_focus_opens_a_collapsed_control():
    assert shown(PAGE.render(focus=1)) == '[Button: "Menu", id=1, collapsed]\n[Link: "Deep", id=2]'


def test_a_panel_before_its_control_does_not_trap_the_reader():
    links = "".join(f"<p><a href=/{number}>Link {number}</a>" for number in range(30))
    page = semdom.parse(
        f"<div id=p hidden>{links}</div>{links}<button aria-controls=p aria-expanded=false>Open</button><p>End"
    )
    assert any("End" in view for view in explore(page, page.render(focus=61, max_tokens=90), max_tokens=90))


def test_focus_on_a_row_keeps_the_header():
    html = "<table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table>"
    assert lines(semdom.convert(html, focus=3)) == ["| A | B |", "| --- | --- |", "| … |", "| 3 | 4 |"]


def test_focus_on_no_node_is_an_error():
    with pytest.raises(semdom.OptionError, match="no node with id 9999"):
        PAGE.render(focus=9999)


HOSTILE = {
    "one word": "<p>" + "word" * 300_000,
    "one sentence": "<p>" + "word " * 200_000,
    "one link": "<a href=/>" + "word. Word " * 100_000,
    "links in a line": "<p>" + "<a href=/a>word</a> costs $5. Then nothing at all happens for a long while. " * 10_000,
    "digits": "<p>" + "1 " * 300_000,
    "spaces in code": "<pre>word" + " " * 1_000_000 + "word",
    "fields": "<form>" + "<input aria-label=password>" * 20_000,
    "headings": "<h2>word $5</h2>" * 20_000,
}


@pytest.mark.parametrize("html", HOSTILE.values(), ids=HOSTILE)
def test_hostile_pages_stay_within_budget(html):
    page = semdom.parse(html)
    for intent in (None, "price of a word", "login", "when is the word"):
        assert tokens.count(page.render(intent=intent, max_tokens=200)) <= 200
        assert page.render(intent=intent, max_tokens=0)


def test_a_million_spaces_can_be_counted():
    assert 0 < tokens.count("a" + " " * 1_000_000 + "b") < 100_000


@pytest.mark.parametrize("format", ["semantic", "markdown", "text"])
def test_a_blob_that_does_not_fit_is_passed_over(format):
    output = semdom.convert(f"<p>{'a1,' * 2000}<p>The tide turns.", format=format, max_tokens=100)
    assert "The tide turns." in output
    assert "a1," not in output
