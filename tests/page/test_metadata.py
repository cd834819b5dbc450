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
