"""Chunks fit their limit exactly, lose no text, and can each be read alone."""

import json
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import semdom
from semdom import tokens
from semdom.cli import main

URL = "https://docs.test/guide"
MARKDOWN = MarkdownIt("commonmark").enable("table")


class Characters:
    def encode_ordinary(self, text):
        return text


def chunks(html, *arguments, **options):
    return semdom.parse(html, url=URL).chunks(*arguments, **options)


def texts(html, *arguments, **options):
    return [chunk.text for chunk in chunks(html, *arguments, **options)]


def prose(name, sentences):
    return " ".join(f"Sentence {name}{number} tells of bikes, and of how to hire one." for number in range(sentences))


def test_a_chunk_has_its_text_headings_address_count_and_id():
    html = f"<h1>Guide</h1><h2 id=a>Install</h2><p>{prose('a', 5)}<h2 id=b>Use</h2><p>{prose('b', 5)}"
    first, second = f"# Guide\n\n## Install\n\n{prose('a', 5)}", f"## Use\n\n{prose('b', 5)}"
    assert chunks(html, 100) == [
        semdom.Chunk(first, ("Guide", "Install"), f"{URL}#a", tokens.count(first), 1),
        semdom.Chunk(second, ("Guide", "Use"), f"{URL}#b", tokens.count(second), 4),
    ]


def test_small_sections_share_a_chunk_under_the_heading_of_both():
    [chunk] = chunks("<h1 id=top>Guide</h1><h2 id=a>Install</h2><p>Run it.<h2 id=b>Use</h2><p>Call it.")
    assert (chunk.headings, chunk.url) == (("Guide",), f"{URL}#top")


def test_the_pieces_of_a_section_are_cut_between_sentences_and_keep_its_place():
    found = chunks(f"<h2 id=a>Install</h2><p>{prose('a', 30)}<h2 id=b>Use</h2><p>{prose('b', 3)}", 100)
    assert {(chunk.headings, chunk.url) for chunk in found[:-1]} == {(("Install",), f"{URL}#a")}
    assert " ".join(chunk.text for chunk in found[:-1]) == f"## Install\n\n{prose('a', 30)}"
    assert all(chunk.text.endswith("one.") for chunk in found)


def test_a_section_that_is_cut_starts_its_own_chunk_unless_little_stands_before_it():
    def headings(sentences):
        use = "".join(f"<p>{prose(name, 2)}" for name in "bcde")
        return [chunk.headings for chunk in chunks(f"<h1>Guide</h1><p>{prose('a', sentences)}<h2>Use</h2>{use}", 100)]

    assert headings(4) == [("Guide",), ("Guide", "Use"), ("Guide", "Use")]
    assert headings(1) == [("Guide",), ("Guide", "Use")]


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("<h2 id=a>Use</h2>", "#a"),
        ("<h2><a name=a></a>Use</h2>", "#a"),
        ("<section id=a><div><h2>Use</h2></div>", "#a"),
        ("<a id=a></a>\n<h2>Use</h2>", "#a"),
        ("<h2 id='é 100%'>Use</h2>", "#%C3%A9%20100%25"),
        ("<h2>Use</h2>", "#top"),
        ("<h2 id=taken>Use</h2>", "#top"),
    ],
)
def test_anchors(heading, anchor):
    html = f"<h1 id=top>Guide</h1><p id=taken>{prose('a', 5)}</p>{heading}<p>{prose('b', 5)}"
    assert chunks(html, 100)[1].url == URL + anchor


@pytest.mark.parametrize(
    ("html", "url", "expected"),
    [("<h1 id=a>A", None, "#a"), ("<h1>A", None, None), ("<h1>A", URL, URL), ("<h1 id=a>A", f"{URL}#b", f"{URL}#a")],
)
def test_the_address_is_what_is_known_of_it(html, url, expected):
    assert semdom.parse(html, url=url).chunks()[0].url == expected


def test_a_chunk_that_starts_in_a_definition_cites_its_term():
    terms = f"<dt id=open>open()<dd>{prose('a', 9)}<dt id=read>read()<dd>{prose('b', 9)}<dt>close()<dd>{prose('c', 5)}"
    found = chunks(f"<h1 id=top>Files</h1><dl>{terms}</dl>", 100)
    assert [chunk.url.removeprefix(URL) for chunk in found] == ["#top", "#open", "#read", "#read", "#top"]
    assert {chunk.headings for chunk in found} == {("Files",)}


def test_a_definition_that_is_cut_shares_no_chunk_with_another_that_is():
    def entry(name):
        return f"<dt>{name}()<dd>" + "".join(f"<p>{prose(name, 2)}" for _ in range(4))

    found = texts(f"<dl>{entry('open')}{entry('read')}</dl>", 110)
    assert [set(re.findall("open|read", text)) for text in found] == [{"open"}, {"open"}, {"read"}, {"read"}]


@pytest.mark.parametrize(("title", "headings"), [("COPY", ("COPY", "Notes")), ("Commands", ("Notes",))])
def test_the_heading_that_is_the_title_heads_its_peers(title, headings):
    html = f"<title>{title}</title><h2>COPY</h2><p>{prose('a', 5)}<h2>Notes</h2><p>{prose('b', 5)}"
    assert [chunk.headings for chunk in chunks(html, 100)] == [("COPY",), headings]


ROWS = "".join(f"<tr><td>Bike {number}<td>£{number}" for number in range(60))
TABLE = f"<table><tr><th>Model<th>Price{ROWS}</table>"
LIST = "<p>We accept these plans:<ol>" + "".join(f"<li>Plan number {number}" for number in range(60)) + "</ol>"
CODE = "".join(f"    call(argument, {number})\n" for number in range(60)).rstrip()


def test_each_piece_of_a_table_has_its_header():
    pieces = [text.split("\n") for text in texts(TABLE, 80)]
    assert {tuple(lines[:2]) for lines in pieces} == {("| Model | Price |", "| --- | --- |")}
    assert [line for lines in pieces for line in lines[2:]] == [f"| Bike {n} | £{n} |" for n in range(60)]


def test_a_row_that_is_cut_keeps_its_header_name_and_line_breaks():
    found = texts("<table><tr><th>Model<th>Notes<tr><td>Tandem<td>" + "some words<br>" * 60 + "end</table>", 80)
    assert len(found) > 1
    assert all(text.startswith("| Model | Notes |\n| --- | --- |\n| Tandem |") for text in found)
    assert "".join(found).count("some words<br>") == 60


def test_rows_that_share_their_first_cell_stay_together():
    years = "".join(f"<tr><td rowspan=3>{year}<td>Spring<tr><td>Summer<tr><td>Autumn" for year in range(2001, 2012))
    first_rows = [text.split("\n")[2] for text in texts(f"<table><tr><th>Year<th>Race{years}</table>", 80)]
    assert len(first_rows) > 2
    assert all(row.endswith("| Spring |") for row in first_rows)


def test_each_piece_of_a_list_has_its_lead_in_and_the_numbers_go_on():
    pieces = [text.split("\n") for text in texts(LIST, 80)]
    assert {lines[0] for lines in pieces} == {"We accept these plans:"}
    assert [line for lines in pieces for line in lines[2:]] == [f"{n + 1}. Plan number {n}" for n in range(60)]


def test_each_piece_of_code_has_its_fence():
    pieces = [MARKDOWN.parse(text) for text in texts(f"<pre><code class=language-py>{CODE}</code></pre>", 80)]
    assert len(pieces) > 1
    assert {(token.type, token.info) for [token] in pieces} == {("fence", "py")}
    assert "".join(token.content for [token] in pieces) == CODE + "\n"


def test_each_piece_of_a_definition_has_its_term():
    found = texts(f"<dl><dt>--force<dd><p>{prose('a', 5)}<p>{prose('b', 5)}</dl>", 100)
    assert [text.split("\n")[0].strip("*\\") for text in found] == ["--force", "--force"]


@pytest.mark.parametrize("group", [TABLE, LIST, f"<pre>{CODE}</pre>"], ids=["table", "list", "code"])
def test_a_group_that_fits_is_whole(group):
    whole = semdom.convert(group, format="markdown").rstrip()
    found = texts(f"<p>{prose('a', 9)}</p>{group}<p>{prose('b', 9)}", tokens.count(whole) + 10)
    assert any(whole in text for text in found)


def test_overlap_repeats_the_last_sentence_but_not_across_a_heading():
    found = texts(f"<h2>Install</h2><p>{prose('a', 20)}<h2>Use</h2><p>{prose('b', 4)}", 100, 20)
    sentences = [re.findall(r"Sentence \w+", text) for text in found[:-1]]
    assert [own[0] for own in sentences[1:]] == [own[-1] for own in sentences[:-1]] != []
    assert found[-1].startswith("## Use")


def test_the_intent_and_the_format_apply():
    html = f"<nav><a href=/a>Home</a> <a href=/b>Shop</a></nav><main><p>{prose('a', 9)}</main>"
    assert texts(html, intent="read content", format="text") == [prose("a", 9)]
    assert texts("<h1>Guide</h1>", format="semantic") == ['[Heading(1): "Guide", id=1]']
    assert [json.loads(line)["id"] for line in texts("<h1>Guide</h1><p>Text", format="json")[0].split("\n")] == [1, 2]


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<p>" + "字" * 2000, "字"),
        ("<pre>" + "x=1;" * 2000, "x"),
        (f"<p><a href='/{'9a8-' * 500}'>Q</a> Q", "Q"),
        ("<table>" + ("<tr>" + "<td>Q" * 200) * 3, "Q"),
        ("<ul><li>Q" * 100, "Q"),
        ("<h1>" + "Q " * 500, "Q"),
        ("<textarea>" + "Q " * 200, "Q"),
    ],
    ids=["no spaces", "one line of code", "long address", "wide table", "deep list", "long heading", "field"],
)
def test_what_has_no_good_place_to_cut(html, kept):
    found = chunks(html, 50)
    assert max(chunk.tokens for chunk in found) <= 50
    assert sum(chunk.text.count(kept) for chunk in found) >= html.count(kept)


def test_a_json_node_that_is_too_large_is_still_json():
    [text] = texts(f"<a href='/{'9a8-' * 500}'>Hire</a>", 50, format="json")
    assert json.loads(text) == {"role": "text", "name": "Hire"}


def test_an_empty_page_has_none():
    assert chunks("<hr><img src=a.png>", images=False) == chunks("") == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_tokens": 0}, "max_tokens must be between 1"),
        ({"max_tokens": 1}, "one character takes"),
        ({"overlap": -1}, "overlap must be between 0"),
        ({"overlap": 512}, "overlap must be less than max_tokens"),
        ({"front_matter": True}, "no front matter"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(semdom.OptionError, match=cause):
        chunks("<p>𓀀", **options)


def test_the_command_prints_a_line_for_each(tmp_path):
    path = tmp_path / "guide.md"
    path.write_text(f"# Café\n\n{prose('a', 5)}\n\n## Use it\n\n{prose('b', 5)}\n", encoding="utf-8")
    result = CliRunner().invoke(main, ["chunks", str(path), "--max-tokens", "100", "--url", URL])
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["headings"], row["url"], row["id"]) for row in rows] == [
        (["Café"], f"{URL}#caf%C3%A9", 1),
        (["Café", "Use it"], f"{URL}#use-it", 3),
    ]


# Each `@` becomes a word of its own, so that the test can tell which were lost.
runs = st.integers(1, 40).map(lambda count: "@ " * count)
inline = st.lists(
    st.tuples(st.sampled_from(["{}", "{}. ", "<b>{}</b>", "<a href=/a/b>{}</a>", "<code>{}</code>", "{}<br>"]), runs),
    min_size=1,
    max_size=3,
).map(lambda parts: "".join(form.format(run) for form, run in parts))
leaves = st.tuples(st.sampled_from(["<p>{}</p>", "<p>{}:</p>", "<h2>{}</h2>", "<h3>{}</h3>", "<pre>{}</pre>"]), inline)
tables = st.lists(inline, min_size=1, max_size=4).map(
    lambda cells: "<table><tr><th>@<th>@" + "".join(f"<tr><td>@<td>{cell}" for cell in cells) + "</table>"
)
NESTS = [("ul", "<li>"), ("ol", "<li>"), ("dl", "<dt>@<dd>"), ("blockquote", ""), ("section", "")]
blocks = st.recursive(
    leaves.map(lambda leaf: leaf[0].format(leaf[1])) | tables,
    lambda inner: st.tuples(st.sampled_from(NESTS), st.lists(inner, min_size=1, max_size=4)).map(
        lambda nest: f"<{nest[0][0]}>{''.join(nest[0][1] + item for item in nest[1])}</{nest[0][0]}>"
    ),
    max_leaves=8,
)


@settings(max_examples=120)
@given(
    st.lists(blocks, min_size=1, max_size=4),
    st.integers(12, 300),
    st.sampled_from([0, 0, 10]),
    st.sampled_from(["markdown", "markdown", "text", "semantic"]),
    st.sampled_from([None, Characters()]),
)
def test_every_word_is_kept_in_order_within_the_limit(parts, limit, overlap, format, tokenizer):
    numbers = iter(range(10**6))
    html = re.sub("@", lambda _: f"W{next(numbers)}", "".join(parts))
    page = semdom.parse(html)
    found = page.chunks(limit, overlap, format=format, tokenizer=tokenizer)
    assert all(0 < chunk.tokens == tokens.count(chunk.text, tokenizer) <= limit for chunk in found)
    said = Counter(word for chunk in found for word in re.findall(r"W\d+", chunk.text))
    assert list(said) == re.findall(r"W\d+", page.render(format="text"))


@pytest.mark.parametrize("format", ["semantic", "json"])
def test_a_field_that_is_too_large_keeps_its_label(format):
    html = "<label>Delivery notes <textarea>" + "A long value. " * 40
    assert "Delivery" in " ".join(texts(html, 40, format=format))
