import json
import re
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

import semdom
from markup import documents, texts

COMMONMARK = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
FORMATS = ["semantic", "markdown", "text", "json"]

STRING = r'"(?:[^"\\\[\]\n]|\\["\\\[\]n|])*"'
STATE = rf"\w+(?:={STRING}|=\[(?:{STRING}(?:, )?)*\])?"
NODE = rf"\[\w+: {STRING}(?:, id=\d+)?(?:, {STATE})*\]"
WORDS = r'(?:[^"\\\[\]\n]|\\["\\\[\]n|])'
INLINE = rf"(?:{WORDS}|\[{WORDS}*\]\(#\d+\))*"
LINE = (
    rf'{NODE}|\[Text: "{INLINE}"\]|\[Heading\(\d\): "{INLINE}", id=\d+\]|\|(?:{WORDS}|\[{WORDS}*\]\(#\d+\)|{NODE})*\|'
)


def characters(html):
    return "".join(LexborHTMLParser("<body>" + html).body.text().split())


@pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")
@given(st.binary(max_size=200) | st.text(max_size=100), st.sampled_from(FORMATS))
def test_any_input_converts_or_is_refused_with_a_reason(source, format):
    try:
        output = semdom.convert(source, format=format)
    except semdom.SemdomError as error:
        output = str(error)
        assert len(output.splitlines()) == 1
    assert not re.search("[\0-\x08\x0b-\x1f]", output)


@given(documents)
def test_markdown_renders_back_to_the_same_text(html):
    assert characters(COMMONMARK.render(semdom.convert(html, format="markdown"))) == characters(html)


@given(documents)
def test_the_only_raw_html_in_markdown_is_what_markdown_cannot_say(html):
    blocks = COMMONMARK.parse(semdom.convert(html, format="markdown"))
    raw = [token.content for block in blocks for token in [block, *(block.children or [])] if "html" in token.type]
    assert all(re.fullmatch(r"</?(br|sub|sup|b|i)>|<!-- -->", tag) for tag in raw)


@given(documents)
def test_text_keeps_every_character_in_order(html):
    text = "".join(semdom.convert(html, format="text").split())
    if "<s>" in html or "<del>" in html:
        text, html = text.replace("~", ""), html.replace("~", "")
    assert text.replace("^", "") == characters(html)


@given(documents, texts)
def test_no_page_forges_a_node_or_a_header_line(html, title):
    label = escape(title)
    page = semdom.parse(f'<title>{label}</title><nav aria-label="{label}"><input value="{label}"></nav>{html}')
    head, _, body = page.render().partition("\n## Semantic Map\n")
    assert [line for line in head.splitlines() if line.startswith("**")] == re.findall(r"(?m)^\*\*Stats:.*", head)
    assert all(re.fullmatch(LINE, line) for line in body.splitlines())
    nodes = json.loads(page.render(format="json"))["nodes"]
    without_strings = re.sub(r"(?m)\\.|^\[More: .*", "", body)
    printed = re.findall(r'", id=(\d+)|\]\(#(\d+)\)', without_strings)
    with_ids = [node["id"] for node in nodes if node["role"] not in ("text", "row", "code", "image")]
    ids = sorted(int(a or b) for a, b in printed)
    # The view may leave out twins, which the JSON keeps.
    assert ids == [id for id in with_ids if id in ids]
