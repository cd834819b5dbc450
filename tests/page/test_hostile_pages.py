"""Pages built to make work or output grow faster than the page."""

import semdom
from confined import assert_survives


def cases(size):
    attributes = " ".join(f"a{n}" for n in range(25 * size))
    return {
        "nested items": "<ol start=999999990><li>x" * size,
        "nested quotes": "<blockquote>words " * size,
        "nested tables with headers": "<table><tr><th>a<th>b<tr><td>x<td>" * (size // 10),
        "staircase of spans": "<table>" + "<tr><td colspan=1000 rowspan=65534>x" * (size // 10) + "</table>",
        "one wide row over many short ones": "<table><tr>" + "<th>h" * size + "<tr><td>x" * size + "</table>",
        "long spanning header": f"<table><tr><th colspan=999>{'word ' * size}<th>b<tr>{'<th>h' * 999}<tr><td>x</table>",
        "controls in one paragraph": "<p>" + "word <button>Go</button> <a href=/a>link</a> " * size,
        "labels of one field": "<input id=i>" + "<label for=i>words</label>" * size,
        "nested controls over many blocks": "<div role=link><div role=button>" * 200 + "<p>x</p>" * size,
        "emphasis in one paragraph": "<p>" + "<b>a.</b>b<i>c</i>!<a href=/a>d</a>" * size,
        "long base": f"<base href='https://a.test/{'x' * size}/'>" + "<a href=b>c</a>" * size,
        "long heading over many lines": f"<h1>{'word ' * size}</h1>" + "<p>a line of words" * size,
        "gutters in gutters": "<pre>" + "<span class=lineno>1" * 400 + "<i>2</i>" * size + "x</pre>",
        "dollars and backslashes": "<script>MathJax={}</script><p>" + "\\( $$ \\begin{a} $" * size,
        "one source around many formulas": f"<div data-tex={'a' * size}>" + "<span class=katex><i>x</i></span>" * size,
        "many attributes above many nodes": f"<p {attributes} disabled aria-disabled=false>" + "<input>" * size,
        "many classes above many listings": f"<div class='{'a ' * 5 * size}'>" + "<pre>x</pre>" * size,
        "closed details": "<details><summary>a</summary>" * 400 + "<p>x" * size + "</details>" * 400,
        "backticks": "<pre>" + "`" * size + "</pre><code>" + "` " * size + "</code>",
    }


CASES = cases(20_000)


def check(html):
    page = semdom.parse(html + "<p>closing words")
    for format in ("semantic", "markdown", "text"):
        output = page.render(format=format)
        assert "closing words" in output
        assert len(output) < 25 * len(html)
    assert "closing words" in page.render(intent="find closing", max_tokens=300)
    assert "closing" in str(semdom.diff(html, page))


def test_output_stays_in_proportion_and_keeps_the_end():
    assert_survives(__name__)
