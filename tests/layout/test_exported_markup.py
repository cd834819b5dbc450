"""Markup that says a thing by its looks: editors' lists, code without `pre`, split prices, tabs, icons and embeds."""

import pytest

import semdom


def check(html, expected, format="markdown"):
    assert semdom.convert(html, format=format) == expected + "\n"


def word_item(marker, text, style):
    return (
        f'<p class=MsoListParagraph style="{style}"><span style="mso-list:Ignore">{marker}'
        f"<span>&nbsp;&nbsp;</span></span>{text}</p>"
    )


LISTS = {
    "word, numbered and nested": (
        word_item("1.", "Wash", "mso-list:l1 level1 lfo2")
        + word_item("a)", "Hands", "mso-list:l1 level2 lfo2")
        + word_item("2.", "Dry", "mso-list:l1 level1 lfo2")
        + "<p class=MsoNormal>Done.</p>",
        "1. Wash\n   - a) Hands\n2. Dry\n\nDone.",
    ),
    "word, filtered": (
        word_item("·", "Fruit", "") + word_item("§", "Pears", "margin-left:72.0pt") + word_item("·", "Nuts", ""),
        "- Fruit\n  - Pears\n- Nuts",
    ),
    "word, with an empty item": (
        word_item("·", "", "") + word_item("·", "Fruit", "") + word_item("o", "", "margin-left:1in"),
        "- Fruit",
    ),
    "google docs": (
        '<ol class="c1 lst-kix_a-0 start" start=1><li>Wash</ol><ul class="lst-kix_a-1"><li>Hands<li>Face</ul>'
        '<ol class="lst-kix_a-0" start=2><li>Dry</ol>',
        "1. Wash\n   - Hands\n   - Face\n2. Dry",
    ),
    "google docs, pasted": (
        "<ul><li aria-level=1><p>Fruit</p></li><ul><li aria-level=2><p>Pears</p></li></ul><li aria-level=1>Nuts</ul>",
        "- Fruit\n  - Pears\n- Nuts",
    ),
    "notion": (
        "<ul class=bulleted-list><li>Fruit<ul class=bulleted-list><li>Pears</ul><ul class=bulleted-list><li>Figs</ul>"
        "</ul><ul class=bulleted-list><li>Nuts</ul>",
        "- Fruit\n  - Pears\n  - Figs\n- Nuts",
    ),
    "quill": (
        "<ol><li>Wash<li class=ql-indent-1>Hands<li>Dry</ol>",
        "1. Wash\n   1. Hands\n2. Dry",
    ),
    "roman, from a start": ("<ol type=I start=4><li>Late<li value=9>Lost</ol>", "- IV. Late\n- IX. Lost"),
    "letters from a sheet": (
        "<style>.terms{list-style:upper-alpha inside}</style><ol class=terms start=26><li><p>Late<li>Lost</ol>",
        "- Z. Late\n- AA. Lost",
    ),
    "letters out of range": ("<ol type=a start=0><li>Late</ol>", "0. Late"),
    "confluence tasks": (
        "<ul class=inline-task-list><li class=checked data-inline-task-id=1>Order<li data-inline-task-id=2>Paint</ul>",
        "- [x] Order\n- [ ] Paint",
    ),
    "notion tasks": (
        '<ul class=to-do-list><li><div class="checkbox checkbox-on"></div> <span>Order</span></ul>'
        '<ul class=to-do-list><li><div class="checkbox checkbox-off"></div> <span>Paint</span></ul>',
        "- [x] Order\n- [ ] Paint",
    ),
    "quill tasks": ("<ol><li data-list=checked>Order<li data-list=unchecked>Paint</ol>", "- [x] Order\n- [ ] Paint"),
    "quill tasks, a list for each state": (
        "<ul data-checked=true><li>Order<li>Paint</ul>",
        "- [x] Order\n- [x] Paint",
    ),
    "asciidoctor tasks": (
        '<ul class=checklist><li><p><i class="fa fa-check-square-o"></i> Order<li><p><i class="fa fa-square-o">'
        "</i> Paint",
        "- [x] Order\n- [ ] Paint",
    ),
    "aria tasks": (
        "<ul><li><span role=checkbox aria-checked=true></span><p>Order</p>"
        "<li role=checkbox aria-checked=false><p>Paint</p></ul>",
        "- [x] Order\n- [ ] Paint",
    ),
    "a checklist of features": ("<ul class=checklist><li>Fast<li>Small</ul>", "- Fast\n- Small"),
}
INLINE = {
    "bold from a class": ("<style>.c2{font-weight:700}</style><p>Bring <span class=c2>a mug</span>", "Bring **a mug**"),
    "italics from a style": ('<p>Bring <span style="font-style:italic">a mug</span>', "Bring *a mug*"),
    "bold turned off inside": (
        '<b>Bring <span style="font-weight:normal">your own</span> mug</b>',
        "**Bring** your own **mug**",
    ),
    "a reset of every b": ("<style>b{font-weight:400}</style>Bring <b>a mug</b>", "Bring **a mug**"),
    "a heading's own weight": ('<h2><span style="font-weight:700">Mugs</span></h2>', "## Mugs"),
    "drop cap in a box": ("<div class=dropcap>T</div>\n<p>he board met.</p>", "The board met."),
    "drop cap as an image": ("<p><img src=t.png alt=T>he board met.</p>", "The board met."),
    "drop cap before capitals": ('<p><span style="float:left">“T</span>HE BOARD met.', "“THE BOARD met."),
    "drop cap that is a word": ('<p><span style="float:left">A</span> board met.', "A board met."),
    "drop cap before small capitals": (
        '<p><b style="float:left">W</b><span class=sc>hen we</span> met.',
        "When we met.",
    ),
    "cents raised by a style": ('<p>$<span>24</span><span style="vertical-align:super">99</span>', "$24.99"),
    "cents raised with the sign": ("<p>24<sup>€99</sup>", "24,99 €"),
    "permalink in words": ("<h2>Funding<a class=anchor href=#f>Link to this section</a></h2>", "## Funding"),
    "lazy image with no file type": ("<img src=/placeholder.png data-url=/i/7 alt=Map>", "![Map](/i/7)"),
    "cents before the sign": ("<p>1.299<sup>95</sup> €", "1.299,95 €"),
    "raised sign and cents": ("<p>Now <sup>$</sup>24<small>99</small> each", "Now $24.99 each"),
    "cents with their point": ("<p>£24<sup>.99</sup>", "£24.99"),
    "a price in boxes": (
        "<div class=price>\n<div>$</div>\n<div>24</div>\n<div class=fraction>99</div>\n</div>",
        "$24.99",
    ),
    "a power": ("<p>10<sup>12</sup> cells", "10<sup>12</sup> cells"),
    "a note after a price": ("<p>$24<sup><a href=#n>12</a></sup>", "$24<sup>[12](#n)</sup>"),
    "facts without classes": (
        "<p><b>4.5</b><span>120 reviews</span><span>PG</span><span>HD</span>",
        "**4.5** 120 reviews PG HD",
    ),
    "a year that an editor cut": (
        '<p><span style="color:red">in 19</span><span style="color:red">94</span>',
        "in 1994",
    ),
    "a counter": ("<p><span>4</span><span>2</span><span>7</span>", "427"),
    "an old price by its class": ("<p><span class=old-price>£30</span> £24", "~~£30~~ £24"),
    "edit link after a heading": (
        "<div><h2>Funding</h2><span class=mw-editsection>[<a href=/e>Quelltext</a>]</span></div>",
        "## Funding",
    ),
    "edit link by its word": ("<h2>Funding <small>[<a href=/e>bearbeiten</a>]</small></h2>", "## Funding"),
    "a heading that is about editing": ("<h2><a href=/e>Edit</a></h2>", "## [Edit](/e)"),
    "permalink of a term": ("<dl><dt>queue <a href=page#q>§</a><dd>A line.</dl>", "**queue**\n\nA line."),
    "formula in a parameter": ('<img src="https://s.test/latex.php?latex=a+%2B+b%5E2&bg=fff">', "$a + b^2$"),
    "formula with a useless alt": (
        '<img alt=equation src="https://c.test/png.latex?\\dpi{110}&space;\\sqrt{2}">',
        "$\\sqrt{2}$",
    ),
    "formula in a chart": ('<img src="https://c.test/chart?cht=tx&chl=x%5E2">', "$x^2$"),
    "a picture of a maths class": (
        '<img alt=Class src="/math/room.jpg?from=cdn">',
        "![Class](/math/room.jpg?from=cdn)",
    ),
    "lazy image behind a blank": ("<img src=/i/blank.gif data-echo=/i/map.png alt=Map>", "![Map](/i/map.png)"),
    "lazy set": ('<img data-lazy-srcset="/s.jpg 1x, /l.jpg 2x" alt=Map>', "![Map](/l.jpg)"),
    "an image that is only called blank": ("<img src=/blank-map.png alt=Map>", "![Map](/blank-map.png)"),
    "video": ("<video controls><source src=/hives.mp4>No video.</video>", "[Video](/hives.mp4)"),
    "recording": ('<audio src=/talk.mp3 aria-label="The talk"></audio>', "[The talk](/talk.mp3)"),
    "lazy frame": (
        "<iframe src=about:blank data-src=//v.test/chart/7></iframe>",
        "[Embedded content](//v.test/chart/7)",
    ),
    "custom player": ("<lite-youtube videoid=aB3></lite-youtube>", "[Video](https://www.youtube.com/watch?v=aB3)"),
    "frames that are no content": (
        "Hi<iframe src=https://ad.doubleclick.net/x></iframe><iframe src=/t.html width=1></iframe>"
        "<video src=/a.mp4 autoplay muted></video><iframe src=' JavaScript:a.b'></iframe>",
        "Hi",
    ),
}
CODE = {
    "named lines with br": ("<pre><div class=line>a</div><br><div class=line>b</div></pre>", "", "a\nb"),
    "a blank line stays": ("<pre><span class=line>a</span><br><span class=line></span><br>b</pre>", "", "a\n\nb"),
    "indented markup": ("<pre><ol>\n  <li>a</li>\n  <li>  b</li>\n</ol></pre>", "", "a\n  b"),
    "lines of any name": ("<pre><span class=hl-line>a</span><span class=hl-line>b</span></pre>", "", "a\nb"),
    "a token called line": ("<pre>a <span class=line-comment># b</span>\nc</pre>", "", "a # b\nc"),
    "code with br": ("<p><code>if a:<br>\n&nbsp;&nbsp;b()</code></p>", "", "if a:\n  b()"),
    "code alone": ("<div><code class=language-py>if a:\n  b()</code></div>", "py", "if a:\n  b()"),
    "an editor": ("<div class=cm-content><div class=cm-line>a</div><div class=cm-line>  b</div></div>", "", "a\n  b"),
    "doxygen": ("<div class=fragment><div class=line>a;</div>\n<div class=line>b;</div></div>", "", "a;\nb;"),
    "bar around the code": (
        "<pre><div><div>python<button>Copy code</button></div><div><code>a = 1</code></div></div></pre>",
        "python",
        "a = 1",
    ),
    "bar beside the code": (
        "<div><div class=code-header><span>Bash</span><a href=#>Copy</a></div><pre>ls</pre></div>",
        "bash",
        "ls",
    ),
    "copy control in the code": ("<pre><code><span class=copy-code>Copy code</span>ls</code></pre>", "", "ls"),
    "label in the pre": ("<pre><span class=lang>JS</span><code>a()</code></pre>", "js", "a()"),
    "language in an attribute": ("<pre data-enlighter-language=Ruby>a</pre>", "ruby", "a"),
    "language in a wrapper": ('<figure class="highlight rust"><pre>a</pre></figure>', "rust", "a"),
    "language in a class": ('<pre class="src src-python">a</pre>', "python", "a"),
    "language in a brush": ('<pre class="brush:csharp;gutter:false">a</pre>', "csharp", "a"),
}
SIGNATURES = {
    "old sphinx": (
        "<dl><dt><code class=descname>put</code>(<em>*items</em>: <a href=/i>int</a>)"
        "<a href=/s><span class=viewcode-link>[source]</span></a><dd>Adds.</dl>",
        "`put(*items: int)`\n\nAdds.",
    ),
    "javadoc": (
        "<div class=member-signature><span>public</span> <a href=/l>List</a>&lt;T&gt; take(int&nbsp;n)</div>",
        "`public List<T> take(int n)`",
    ),
    "doxygen": (
        "<div class=memproto><table><tr><td>void put</td><td>(</td><td>int *</td><td><em>a</em>,</td>"
        "<tr><td><td><td>int</td><td><em>b</em> )</td></table></div>",
        "`void put ( int * a, int b )`",
    ),
    "a member's signature": ("<div class=signature>Bees <i>forever</i> (mostly)</div>", "Bees *forever* (mostly)"),
    "a term with a plural": ("<dl><dt><span>Author(s)</span><dd>Ann</dl>", "**Author(s)**\n\nAnn"),
    "a forum's quotation": ("<div class=bbCodeBlock-content>Is it<br>so?</div>", "Is it  \nso?"),
    "a term that is a link": (
        "<dl><dt><a href=/put><code>put()</code></a><dd>Adds.</dl>",
        "**[`put()`](/put)**\n\nAdds.",
    ),
    "prose in a box called code": ("<div class=promo-code>Use it\nnow.</div>", "Use it now."),
}
PANELS = "<div role=tabpanel {}><p>apt add</div><div role=tabpanel hidden {}><p>dnf add</div>"
TABS = {
    "by id": "<div role=tablist><button role=tab aria-controls=a>Debian</button>"
    "<button role=tab aria-controls=b>Fedora</button></div>" + PANELS.format("id=a", "id=b"),
    "by position": "<ul role=tablist><li role=tab aria-selected=true>Debian<li role=tab>Fedora</ul><div>"
    + PANELS.format("", ""),
    "by link": "<ul class=nav-tabs><li><a href=#a>Debian</a><li><a href=#b>Fedora</a></ul>"
    "<div class=tab-content><div id=a>apt add</div><div id=b>dnf add</div></div>",
    "in turn": "<div class=tab-set><input type=radio id=a><label for=a>Debian</label><div>apt add</div>"
    "<input type=radio id=b><label for=b>Fedora</label><div>dnf add</div></div>",
}


@pytest.mark.parametrize("name", [*LISTS, *INLINE, *SIGNATURES])
def test_markdown(name):
    check(*(LISTS | INLINE | SIGNATURES)[name])


@pytest.mark.parametrize(("html", "language", "code"), CODE.values(), ids=CODE)
def test_code(html, language, code):
    check(html, f"```{language}\n{code}\n```")


def test_the_name_of_a_file_in_a_toolbar_stays():
    check("<pre><div class=header>app.py<button></button></div><code>a</code></pre>", "app.py\n\n```\na\n```")


@pytest.mark.parametrize("html", TABS.values(), ids=TABS)
def test_each_label_of_a_tab_stands_before_its_panel(html):
    check(html, "**Debian**\n\napt add\n\n**Fedora**\n\ndnf add")
    check(html, "Debian\n\napt add\n\nFedora\n\ndnf add", "text")


@pytest.mark.parametrize(
    ("icon", "says"),
    [
        ('<i class="fa fa-check text-green"></i>', "✓"),
        ("<svg><use href=#icon-cross /></svg>", "✗"),
        ("<span class=no></span>", "✗"),
        ("<svg><title>Partly</title><path d=M0 /></svg>", "Partly"),
        ("<img src=/tick.png alt=Yes>", "Yes"),
        ("<img src=/kettle.png alt=Kettle>", ""),
        ('<i class="fa fa-check" hidden></i>', ""),
        ('<span class="no-underline gap-x-2"></span>', ""),
    ],
)
def test_an_icon_that_is_all_of_a_cell_is_its_text(icon, says):
    check(f"<table><tr><th>Plan<th>SSO<tr><td>Team<td>{icon}</table>", f"Plan\tSSO\nTeam\t{says}".strip(), "text")


def test_text_shows_what_is_struck_and_what_is_ticked():
    html = "<p><del>£30</del> £24<ul><li><input type=checkbox checked>Order<li><input type=checkbox><p>Paint</ul>"
    check(html, "~~£30~~ £24\n\n[x] Order\n[ ] Paint", "text")
