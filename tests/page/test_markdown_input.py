"""Markdown and plain text are read into the same tree as HTML."""

import gzip
import io

import pytest
from click.testing import CliRunner

import semdom
from semdom.cli import main
from semdom.page.sources import format_of_media_type

MANUAL = """\
# Crème

Some *stress*, `a <b>` and [a link](https://a.test/b).

- [x] Done
- [ ] Not ~~yet~~

| Plan | Price |
| --- | --- |
| Solo | $9 |

```sh
# not a heading
pip install x
```

Energy is $m_0 * c^2$.
"""


def parse(source, **options):
    return semdom.parse(source, input_format="markdown", **options)


def text(source):
    return parse(source).render(format="text")


@pytest.mark.parametrize("intent", [None, "read content"])
def test_markdown_comes_back_as_it_was(intent):
    assert parse(MANUAL).render(format="markdown", intent=intent) == MANUAL


def test_all_of_it_is_main_content():
    source = "[Home](/) [Docs](/docs)\n\n# Title\n\n" + "A long sentence about bikes. " * 40 + "\n\n© 2024 Privacy\n"
    assert parse(source).render(format="text", intent="read content") == text(source)


@pytest.mark.parametrize("name", ["a.md", "README.MD", "a.markdown", "a.mdx", "a.md.gz"])
def test_a_file_is_known_by_its_name(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(gzip.compress(MANUAL.encode()) if name.endswith("gz") else MANUAL.encode())
    assert CliRunner().invoke(main, ["convert", str(path), "--format", "markdown"]).stdout == MANUAL
    with path.open("rb") as file:
        assert semdom.convert(file, format="markdown") == MANUAL


def test_the_option_overrules_the_name(tmp_path):
    (tmp_path / "a.md").write_text("*a* <b>b</b>")
    formats = ["html", "markdown", "text"]
    assert [semdom.convert(tmp_path / "a.md", input_format=name, format="text") for name in formats] == [
        "*a* b\n",
        "a b\n",
        "*a* <b>b</b>\n",
    ]


def test_a_whole_html_document_is_html_whatever_it_is_called():
    assert text("<!DOCTYPE html>\n<body>\n\n    <p>*a*</p>") == "*a*\n"


@pytest.mark.parametrize(
    ("media_type", "path", "expected"),
    [
        ("text/markdown", "/a", "markdown"),
        ("text/plain", "/README.md", "markdown"),
        ("text/plain", "/a.txt", "text"),
        ("text/html", "/blob/README.md", None),
    ],
)
def test_media_types(media_type, path, expected):
    assert format_of_media_type(media_type, path) == expected


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding, line_end):
    source = f"---\ntitle: Crème brûlée à l'été\n---\n{MANUAL}".replace("\n", line_end)
    page = parse(io.BytesIO(source.encode(encoding)))
    assert (page.title, page.render(format="markdown")) == ("Crème brûlée à l'été", MANUAL)


@pytest.mark.parametrize(
    "front_matter",
    [
        '---\ntitle: "Bikes: <a> & b"\nauthors: [Ada Lovelace, Grace Hopper]\ndate: 2024-03-05\nlang: de\n---',
        "---\n# A comment\nseo: {title: Wrong}\nTitle: >-\n  Bikes: <a>\n  & b\nauthor:\n- Ada Lovelace\n"
        "- Grace Hopper\ndate: 2024-03-05T10:00:00Z\nlanguage: de\n...",
        "+++\ntitle = 'Bikes: <a> & b'\nauthors = ['Ada Lovelace', 'Grace Hopper']\n"
        "date = 2024-03-05\nlang = 'de'\n+++",
    ],
)
def test_front_matter_is_metadata_and_its_title_is_the_heading(front_matter):
    page = parse(f"{front_matter}\nText")
    found = page.metadata
    assert (found.authors, found.date, found.language) == (("Ada Lovelace", "Grace Hopper"), "2024-03-05", "de")
    assert (page.title, page.render(format="text")) == ("Bikes: <a> & b", "Bikes: <a> & b\n\nText\n")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: a: b\n---\nText", "title: a: b\n\nText\n"),
        ("---\n\nBetween rules\n\n---\nText", "Between rules\n\nText\n"),
        ("Text\n\n---\nkey: value\n---\n", "Text\n\nkey: value\n"),
        ("---\ntitle: never closed", "title: never closed\n"),
        ("From $5-$10, or $20 and $30", "From $5-$10, or $20 and $30\n"),
        ("Use <script> or <title> here.\n\nMore", "Use <script> or <title> here.\n\nMore\n"),
        ("## GET /users/{id}", "GET /users/{id}\n"),
        ("> [!NOTE]\n> Mind it.", "Note\n\nMind it.\n"),
    ],
)
def test_no_text_is_lost(source, expected):
    assert text(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("!!! note\n\n    Mind *it*.\n\n    Twice.\nAfter", "> **Note**\n>\n> Mind *it*.\n>\n> Twice.\n\nAfter\n"),
        ('Before\n???+ tip "Why?"\n\tBecause.', "Before\n\n> **Why?**\n>\n> Because.\n"),
        ('=== "pip"\n    ```\n    !!! note\n      a\n    ```', "> **pip**\n>\n> ```\n> !!! note\n>   a\n> ```\n"),
        (":::tip[Fast]\nUse it.\n:::\nAfter", "> **Fast**\n>\n> Use it.\n\nAfter\n"),
        ("::::note\n::: danger\nHot.\n:::\nOn.\n::::", "> **Note**\n>\n> > **Danger**\n> >\n> > Hot.\n>\n> On.\n"),
        ("::: package.module\n\n!!! do not run", "::: package.module\n\n!!! do not run\n"),
        ("````\n```\n:::note\n````", "````\n```\n:::note\n````\n"),
    ],
)
def test_call_outs_of_documentation_sites_are_quotes(source, expected):
    assert semdom.convert(source, input_format="markdown", format="markdown") == expected


def test_an_element_that_is_never_closed_swallows_nothing():
    assert text('<iframe src="a" />\n\nAfter').endswith("After\n")


def test_html_in_it_is_html():
    assert text('<p style="display: none">Hidden</p>\n\n<script>\na < b\n</script>\n\nA<br>b') == "A\nb\n"


def test_a_footnote_links_to_its_note():
    source = "A claim.[^why]\n\n[^why]: The *reason*."
    assert "(#fn-why)" in parse(source).render(format="markdown")
    assert parse(source, select="#fn-why").render(format="text").endswith("why The reason.\n")


@pytest.mark.parametrize(
    ("anchor", "heading"),
    [
        ("whats-new-in-v20", "What's new in v2.0?"),
        ("über-uns", "Über uns"),
        ("über-uns-1", "ÜBER uns"),
        ("own", "Mine"),
    ],
)
def test_headings_have_the_anchors_that_github_gives(anchor, heading):
    source = "# What's new in `v2.0`?\n## Über uns\n## ÜBER uns\n## Mine {#own}"
    assert parse(source, select=f"#{anchor}").render(format="text") == f"{heading}\n"


def test_the_title_is_the_first_heading():
    assert parse(MANUAL).title == "Crème"


def test_a_binary_file_is_refused():
    with pytest.raises(semdom.InputError, match="a PDF"):
        parse(b"%PDF-1.7")
