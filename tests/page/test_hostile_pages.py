"""Pages built to make work or output grow faster than the page."""

import semdom
from confined import assert_survives

N = 20_000
CASES = {
    "nested items": "<ol start=999999990><li>x" * N,
    "nested quotes": "<blockquote>words " * N,
    "nested tables with headers": "<table><tr><th>a<th>b<tr><td>x<td>" * 2000,
    "staircase of spans": "<table>" + "<tr><td colspan=1000 rowspan=65534>x" * 2000 + "</table>",
    "one wide row over many short ones": "<table><tr>" + "<th>h" * N + "<tr><td>x" * N + "</table>",
    "long spanning header": f"<table><tr><th colspan=999>{'word ' * N}<th>b<tr>{'<th>h' * 999}<tr><td>x</table>",
    "controls in one paragraph": "<p>" + "word <button>Go</button> <a href=/a>link</a> " * N,
    "labels of one field": "<input id=i>" + "<label for=i>words</label>" * N,
    "nested controls over many blocks": "<div role=link><div role=button>" * 200 + "<p>x</p>" * N,
    "emphasis in one paragraph": "<p>" + "<b>a.</b>b<i>c</i>!<a href=/a>d</a>" * N,
    "long base": f"<base href='https://a.test/{'x' * N}/'>" + "<a href=b>c</a>" * N,
    "long heading over many lines": f"<h1>{'word ' * N}</h1>" + "<p>a line of words" * N,
    "gutters in gutters": "<pre>" + "<span class=lineno>1" * 400 + "<i>2</i>" * N + "x</pre>",
    "dollars and backslashes": "<script>MathJax={}</script><p>" + "\\( $$ \\begin{a} $" * N,
    "one source around many formulas": f"<div data-tex={'a' * N}>" + "<span class=katex><i>x</i></span>" * N,
    "many attributes above many nodes": f"<p {' '.join(f'a{n}' for n in range(25 * N))} disabled aria-disabled=false>"
    + "<input>" * N,
    "many classes above many listings": f"<div class='{'a ' * 5 * N}'>" + "<pre>x</pre>" * N,
    "closed details": "<details><summary>a</summary>" * 400 + "<p>x" * N + "</details>" * 400,
    "backticks": "<pre>" + "`" * N + "</pre><code>" + "` " * N + "</code>",
}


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
