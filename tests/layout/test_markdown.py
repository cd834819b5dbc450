import pytest

import semdom

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACw="

CASES = {
    "rowspan": (
        "<table><tr><th>Day<th>Slot<th>Act<tr><td rowspan=2>Sat<td>am<td>Yoga<tr><td>pm<td>Swim</table>",
        "| Day | Slot | Act |\n| --- | --- | --- |\n| Sat | am | Yoga |\n| | pm | Swim |",
    ),
    "no header": (
        "<table><tr><td>Tea<td>2<tr><td>Cake<td>3</table>",
        "| | |\n| --- | --- |\n| Tea | 2 |\n| Cake | 3 |",
    ),
    "bold first row is the header": (
        "<table><tr><td><b>Item</b><td><b>Cost</b><tr><td>Tea<td>2</table>",
        "| **Item** | **Cost** |\n| --- | --- |\n| Tea | 2 |",
    ),
    "row wider than the header": (
        "<table><tr><th>A<th>B<tr><td>1<td>2<td>3<tr><td>4</table>",
        "| A | B | |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 4 |",
    ),
    "footer written before the body": (
        "<table><thead><tr><th>A<th>B<tfoot><tr><td>Sum<td>3<tbody><tr><td>x<td>3</table>",
        "| A | B |\n| --- | --- |\n| x | 3 |\n| Sum | 3 |",
    ),
    "title row": (
        "<table><tr><th colspan=99>Tides<tr><th>Day<th>High<tr><td>Mon<td>6:10</table>",
        "Tides\n\n| Day | High |\n| --- | --- |\n| Mon | 6:10 |",
    ),
    "table in a data cell": (
        "<table><tr><th>Kit<th>Parts<tr><td>Shelf<td><table><tr><td>Pin<td>4<tr><td>Board<td>1</table></table>",
        "| Kit | Parts |\n| --- | --- |\n| Shelf | Pin 4<br>Board 1 |",
    ),
    "hidden row and cell": (
        "<table><tr><th>A<th hidden>X<th>B<tr hidden><td>x<td>y<tr><td>1<td hidden>x<td>2</table>",
        "| A | B |\n| --- | --- |\n| 1 | 2 |",
    ),
    "table in an item": (
        "<ul><li>Rates<table><tr><th>A<th>B<tr><td>1<td>2</table><li>Next</ul>",
        "- Rates\n\n  | A | B |\n  | --- | --- |\n  | 1 | 2 |\n- Next",
    ),
    "list directly in a list": ("<ul><li>A</li><ul><li>B</li></ul><li>C</li></ul>", "- A\n  - B\n- C"),
    "adjacent bullet lists": ("<ul><li>A</ul><ul><li>B</ul><ul><li>C</ul>", "- A\n\n* B\n\n- C"),
    "numbers that jump": ("<ol><li>A<li value=7>B<li>C</ol>", "1. A\n\n7) B\n8) C"),
    "nested list that starts at 3": ("<ul><li>A<ol start=3><li>B</ol></ul>", "- A\n\n  3. B"),
    "empty and hidden items": ("<ol><li hidden>X<li>A<li>B<li> </ol>", "1. A\n2. B"),
    "task list": (
        "<ul><li><input type=checkbox disabled checked> Done<li><input type=checkbox disabled> Open</ul>",
        "- [x] Done\n- [ ] Open",
    ),
    "linked code that looks like a definition": ("<a href=/u><code>a]: b</code></a>", "<i></i>[`a]: b`](/u)"),
    "fence in code": ("<pre>```js\nx\n```</pre>", "````\n```js\nx\n```\n````"),
    "line spans with newlines": (
        "<pre><code><span class=line>a</span>\n<span class=line></span>\n<span class=line>  b</span></code></pre>",
        "```\na\n\n  b\n```",
    ),
    "line spans that end in br": (
        "<pre><span class=token-line>a<br></span><span class=token-line>b<br></span></pre>",
        "```\na\nb\n```",
    ),
    "a row for each line": (
        "<table><tr><td class=blob-num>1<td class=blob-code>if x:<tr><td class=blob-num>2<td class=blob-code>  7",
        "```\nif x:\n  7\n```",
    ),
    "numbers in code named line-numbers": ("<pre class=line-numbers><code>1\n2</code></pre>", "```\n1\n2\n```"),
    "gutter after the code": (
        "<div class=language-go><pre>go()</pre><div class=line-numbers-wrapper><span>1</span></div></div>",
        "```go\ngo()\n```",
    ),
    "copy button beside the code": ("<div><button>Copy</button><pre>ls</pre></div>", "```\nls\n```"),
    "code by white-space": (
        "<div style='white-space:pre;font-family:monospace'>if x:\n  y</div>",
        "```\nif x:\n  y\n```",
    ),
    "prose that keeps its newlines": ("<div style='white-space:pre-line'>Roses\nare red</div>", "Roses  \nare red"),
    "lines that are boxes": (
        "<pre><code><span style=display:block>a</span><span style=display:block>b</span></code></pre>",
        "```\na\nb\n```",
    ),
    "text aligned by white-space": ("<div style='white-space: pre'>x  y\n  z</div>", "```\nx  y\n  z\n```"),
    "numbers that cannot be selected": ("<pre><span style=user-select:none>1 </span>a</pre>", "```\na\n```"),
    "language as a bare word": (
        "<pre lang=ruby>a</pre><pre><code class=python>b</code></pre><pre lang=en class=wide>c</pre>",
        "```ruby\na\n```\n\n```python\nb\n```\n\n```\nc\n```",
    ),
    "carousel's lazy image": ("<img src=/p.gif data-lazy=/real.jpg alt=Owl>", "![Owl](/real.jpg)"),
    "link in code": ("<code>Vec&lt;<a href=/t>T</a>&gt;</code>", "`Vec<`[`T`](/t)`>`"),
    "emphasis in a word": ("un<i>believ</i>able", "un*believ*able"),
    "bold that ends in punctuation before a letter": ("<b>Note:</b>text", "<b>Note:</b>text"),
    "nested emphasis": ("<b>very <i>old</i></b> mill", "**very *old*** mill"),
    "struck price": ("<s>$9</s> $7", "~~$9~~ $7"),
    "ruby": ("<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>字", "漢(kan)字"),
    "nothing is escaped needlessly": ("snake_case, 2 * 3 < 7, R&D [1] #4 - C:\\tmp",) * 2,
    "touching links": ("<a href=/a>One</a><a href=/b>Two</a>", "[One](/a) [Two](/b)"),
    "styled spans that would fuse": ("<span class=a>Plans</span><span class=b>From 4</span>", "Plans From 4"),
    "card link": ("<a href=/c><div>New</div><h3>Kiln</h3><p>Hot.</p></a>", "New\n\n### [Kiln](/c)\n\nHot."),
    "linked image": ("<a href=/c><img src=/k.png alt=Kiln></a>", "[![Kiln](/k.png)](/c)"),
    "button in a link": ("<a href=/buy><button>Buy</button></a>", "[Buy](/buy)"),
    "label in a link": ("<a href=/c>x <label>Go <input></label> y</a>", "[x Go](/c) y"),
    "balanced parentheses": ("<a href='/w/Tin_(metal)'>Tin</a>", "[Tin](/w/Tin_(metal))"),
    "script link with a tab": ("<a href='java&#9;script:go()'>Go</a>", "Go"),
    "permalink": ("<h2>Use<a href=#use>¶</a></h2>", "## Use"),
    "inline data": (f"Before <img src='{PIXEL}' alt=Chart> after", "Before Chart after"),
    "tracking pixel": ("A <img src=/t.gif width=1 height=1> B", "A B"),
    "source only in the noscript twin": (
        f"<p>Text</p><img src='{PIXEL}' alt=Owl><noscript><img src=/owl.jpg alt=Owl></noscript>",
        "Text\n\n![Owl](/owl.jpg)",
    ),
    "picture": ("<picture><source srcset='/a.webp 1x, /b.webp 2x'><img alt=Owl></picture>", "![Owl](/b.webp)"),
    "line numbers that no class names": (
        "<pre><div><span>9</span><div>a = 1</div></div><div><span>10</span><div>b = 2</div></div></pre>",
        "```\na = 1\nb = 2\n```",
    ),
    "numbers that a program printed": (
        "<pre><div><span>1</span><span> a</span></div><div><span>2</span><span> b</span></div></pre>",
        "```\n1 a\n2 b\n```",
    ),
    "emoji image": ("Hi <img src=/e.svg alt=👋>", "Hi 👋"),
    "markup in TeX": ("<math alttext='a<b>c[x](y)'></math>", "$a< b>c[x] (y)$"),
    "less-than in TeX": ("<math alttext='a<b'></math>", "$a<b$"),
    "TeX delimiters with nothing to typeset them": (r"\(a_1\)", r"\\(a_1\\)"),
    "hidden formula": ("<p>A<div hidden><math><mi>x</mi></math></div>", "A"),
    "rules only between blocks": ("<hr><p>A<hr><hr><p>B", "A\n\n---\n\nB"),
    "values of fields": ("Size <select><option>S<option selected>M</select> <input type=password value=x>", "Size M"),
}


@pytest.mark.parametrize(("html", "expected"), CASES.values(), ids=CASES)
def test_markdown(html, expected):
    assert semdom.convert(html, format="markdown") == expected + "\n"


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("b", "https://site.test/a/b"),
        ("../b", "https://site.test/b"),
        ("/x/../b", "https://site.test/b"),
        ("//cdn.test/b", "https://cdn.test/b"),
        ("?p=2", "https://site.test/a/page?p=2"),
        ("#top", "https://site.test/a/page?q#top"),
        (" /my file\n", "https://site.test/my%20file"),
        ("mailto:a@site.test", "mailto:a@site.test"),
    ],
)
def test_links_resolve_against_the_url(href, expected):
    markdown = semdom.convert(f'<a href="{href}">x</a>', format="markdown", url="https://site.test/a/page?q")
    assert markdown == f"[x]({expected})\n"


def test_urls_and_images_can_be_left_out():
    html = "<p>See <a href=/m>the map</a> <img src=/m.png alt=Map> here"
    assert semdom.convert(html, format="markdown", urls=False) == "See the map Map here\n"
    assert semdom.convert(html, format="markdown", images=False) == "See [the map](/m) here\n"


def test_indentation_stops_at_sixteen_levels():
    lines = semdom.convert("<ul><li>x" * 40, format="markdown").split()
    assert lines.count("x") == 40
    assert lines.count("-") == 16
