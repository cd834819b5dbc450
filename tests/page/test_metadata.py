import dataclasses
import html
import json
import subprocess
import sys

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

import semdom
from semdom.layout.front_matter import to_yaml

PAGE = """<html lang=en-gb><title>Tides: a guide | Harbour</title>
<meta name=description content="When to sail"><link rel=canonical href=/tides>
<h1>Tides: a guide</h1><p>By Ann Lee and Bo Chen</p><p>3 May 2024</p>"""
URL = "https://harbour.test/tides?from=feed"
FIELDS = {
    "title": "Tides: a guide",
    "authors": ["Ann Lee", "Bo Chen"],
    "date": "2024-05-03",
    "language": "en-GB",
    "description": "When to sail",
    "site": "Harbour",
    "canonical_url": "https://harbour.test/tides",
}


def split(output):
    head, body = output.removeprefix("---\n").split("\n---\n\n", 1)
    return yaml.safe_load(head), body


def test_page_metadata():
    metadata = semdom.parse(PAGE, url=URL).metadata
    assert metadata == semdom.Metadata(**{**FIELDS, "authors": ("Ann Lee", "Bo Chen")})
    assert metadata.author == "Ann Lee, Bo Chen"
    with pytest.raises(dataclasses.FrozenInstanceError):
        metadata.title = "Other"


def test_absent_fields_are_none():
    metadata = semdom.parse("<p>Hello</p>").metadata
    assert (metadata.title, metadata.author, metadata.authors, metadata.date) == (None, None, (), None)


def test_json_holds_the_metadata_and_takes_no_front_matter():
    assert json.loads(semdom.convert(PAGE, url=URL, format="json", front_matter=True))["metadata"] == FIELDS


@pytest.mark.parametrize("format", ["markdown", "text", "semantic"])
def test_front_matter_comes_before_the_same_output(format):
    fields, body = split(semdom.convert(PAGE, url=URL, format=format, front_matter=True))
    assert fields == {**FIELDS, "url": URL}
    assert body == semdom.convert(PAGE, url=URL, format=format)


def test_front_matter_of_a_page_without_metadata_is_an_empty_mapping():
    assert split(semdom.convert("<p>Hello</p>", format="text", front_matter=True)) == ({}, "Hello\n")


def test_front_matter_flag():
    command = [sys.executable, "-m", "semdom", "convert", "-", "--format", "markdown", "--front-matter"]
    output = subprocess.run(command, input=PAGE, capture_output=True, encoding="utf-8", check=True).stdout
    assert split(output)[0]["title"] == "Tides: a guide"


def test_converting_does_not_import_metadata():
    code = "import semdom, sys; semdom.convert('<p>a</p>'); sys.exit('semdom.page.metadata' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@given(st.text(min_size=1))
@example('a"\n---\nb: \\ \x85\u2028\ufffe\x00😀')
@example("null")
def test_yaml_gives_any_text_back(text):
    fields = {"title": text, "authors": [text, text]}
    assert split(to_yaml(fields)) == (fields, "")


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\:#-|&*!{[\n ")))
def test_front_matter_is_valid_for_any_title(title):
    page = semdom.parse(f"<title>{html.escape(title)}</title><p>Hello</p>")
    fields, body = split(page.render(format="text", front_matter=True))
    assert (fields.get("title"), body) == (page.metadata.title, "Hello\n")


@pytest.mark.parametrize(("declared", "date"), [("2024-09-10", "2024-09-10"), ("2024-01-01", "2024-10-09")])
def test_the_declared_date_settles_the_order_of_day_and_month(declared, date):
    page = semdom.parse(f"<meta name=date content={declared}><h1>Tides</h1><p>10/09/2024")
    assert page.metadata.date == date


@pytest.mark.parametrize(("kind", "date"), [("DiscussionForumPosting", "2024-01-14"), ("Article", "2024-01-18")])
def test_a_thread_is_dated_by_its_first_post_and_not_its_latest(kind, date):
    post = f"<div itemscope itemtype=https://schema.org/{kind}><meta itemprop=datePublished content=2024-01-14></div>"
    assert semdom.parse(f"<h1>Tides</h1><p><time>Jan 18, 2024</time></p>{post}").metadata.date == date


@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        ("<p>Posted on 7 March 2025 by <a>Abe Tarn</a>", ["Abe Tarn"]),
        ("<p class=byline>Montag, 3. März 2025 von Abe Tarn", ["Abe Tarn"]),
        ("<p class=byline><span>Last updated</span> <time>6 May 2025</time>", []),
        ("<p class=byline>Posted in <a href=/news>Harbour News</a>", []),
        ("<p class=byline>Tuesday", []),
        ("<p class=byline><time>May 6</time> <a href=#c>No Comments</a>", []),
        ("<p class=byline>Published Tuesday 4 March 2025 | Abe Tarn", ["Abe Tarn"]),
        ("<p class=byline>By María de los Ángeles Ruiz y Gómez", ["María de los Ángeles Ruiz y Gómez"]),
        ("<p>6 May 2025, photo by Abe Tarn", []),
        ("<p>By Sunday Adeyemi", ["Sunday Adeyemi"]),
        ("<p>By Kim In Soo", ["Kim In Soo"]),
        ("<meta name=author content='Abe Tarn, Jr. and Ann Last'>", ["Abe Tarn, Jr.", "Ann Last"]),
        ("<meta name=author content='Abe Tarn (Courier), Bo (Bob) Chen'>", ["Abe Tarn", "Bo (Bob) Chen"]),
        ("<meta name=author content='Abe Tarn <abe@tarn.test>'>", ["Abe Tarn"]),
        ("<meta name=author content='Abe Tarn - www.tarn.test'>", ["Abe Tarn"]),
        ("<meta name=author content='abe@tarn.test (Abe Tarn)'>", ["Abe Tarn"]),
    ],
)
def test_a_byline_gives_whole_names_and_no_other_words(markup, authors):
    assert list(semdom.parse(f"<h1>Tides</h1>{markup}").metadata.authors) == authors


@pytest.mark.parametrize(
    "markup",
    [
        "<h1>Tides</h1><p>Updated 9 May 2025 · Published 4 March 2025",
        "<h1>Tides</h1><dl><dt>Received<dd>1 June 2024<dt>Published online<dd>4 March 2025</dl>",
        "<h1>Tides</h1><p>Revised <time>9 May 2025</time>, published <time>4 March 2025</time>",
        "<h1>Tides</h1><figure><figcaption>The quay, 3 March 2019</figcaption></figure><p>4 March 2025",
        "<h1>Tides</h1><p>The vote of <b>3 March 2019</b> is undone.<p>4 March 2025",
        "<h1>Tides</h1><p>Submitted 1 June 2024; available online 4 March 2025",
        "<h1>Tides</h1><h2>Closed since 3 March 2019</h2><time datetime=2025-03-04>Tuesday</time>",
        "<div><h1>Tides</h1><span class=date>March 4, 2025</span><p>The quay is open again.</div>",
        "<h1>The storm of 3 March 2019</h1><p>4 March 2025",
    ],
)
def test_the_date_is_that_of_publication(markup):
    assert semdom.parse(markup).metadata.date == "2025-03-04"


@pytest.mark.parametrize(
    "markup",
    [
        "<title>Tides - The Harbour Pilot's Own Paper</title><h1>The Harbour Pilot's Own Paper</h1><h2>Tides",
        "<title>Harbour Pilot | Tides</title><h1>Harbour Pilot</h1><main><h2>Tides</h2></main>",
        "<title>Harbour Pilot: Tides</title><h1>Harbour Pilot</h1><h3 class=post-title>Tides</h3>",
        "<title>Tides « Harbour Pilot</title><h1><a href=https://pilot.test/>Harbour Pilot</a></h1><h2>Tides</h2>",
        "<title>Harbour Pilot - Tides</title><h1><a href=/>Harbour Pilot</a></h1><p>Twice a day.",
        "<title>Harbour Pilot</title><h1 class=site-title>Harbour Pilot</h1><article><h2>Tides</h2></article>",
    ],
)
def test_the_title_is_not_the_name_of_the_site(markup):
    assert semdom.parse(markup).metadata.title == "Tides"
