"""Main content keeps groups whole, and drops what only reads like content."""

from pathlib import Path

import pytest

import semdom

STORY = [
    "The old lock keeper's house at Marsh End has stood empty since the flood, and the council has now agreed to sell.",
    "Engineers who surveyed the walls in March found the footings sound, although most of the roof must be replaced.",
    "A trust formed by boat owners hopes to open a workshop there, with two rooms upstairs for visiting apprentices.",
    "The sale still needs the consent of the river authority, which is expected to meet before the end of the summer.",
]
OTHER = [
    "Anglers say that the weir has never held so many trout, and they put it down to the mild and rainy spring.",
    "The regatta will move to August next year, so that crews from the upper river can take part after harvest.",
    "Work on the towpath starts on Monday, and walkers are asked to use the lane behind the mill until it ends.",
]


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def teasers(template):
    return "".join(
        template.format(f'<a href="/n/{at}">News from the river, part {at}</a>', text) for at, text in enumerate(OTHER)
    )


def read(middle="", end="", before="", after="", format="markdown"):
    html = f"""<title>Lock house to be sold | River Post</title><nav><a href=/>Home</a> <a href=/sport>Sport</a></nav>
    <div>{before}<article><h1>Lock house to be sold</h1><div class=entry-content>{paragraphs(STORY[:2])}{middle}
    {paragraphs(STORY[2:])}{end}</div></article>{after}</div><footer>© River Post</footer>"""
    content = semdom.convert(html, intent="read content", format=format)
    assert all(text in content for text in STORY)
    return content


KEPT = {
    "source in a footer": (
        {
            "middle": "<blockquote><p>We will not let it fall down.</p><footer><a href=/u>Una Marr</a></footer>"
            "</blockquote>"
        },
        "Una Marr",
    ),
    "source in a caption": (
        {
            "middle": "<figure><blockquote>We will not let it fall down, whatever it costs.</blockquote>"
            "<figcaption><a href=/u>Una Marr</a></figcaption></figure>"
        },
        "Una Marr",
    ),
    "source after the quotation": (
        {
            "middle": "<blockquote>We will not let it fall down, whatever it costs.</blockquote><p><cite>"
            "<a href=/u>Una Marr</a></cite>"
        },
        "Una Marr",
    ),
    "picture beside an advertisement": (
        {"middle": "<div class=ad>Advertisement</div><p><img src=lock.jpg></p><div class=ad>Advertisement</div>"},
        "![](lock.jpg)",
    ),
    "picture on the line of its credit": (
        {"middle": "<div><img src=lock.jpg> <a href=https://agency.test>Getty Images</a></div>"},
        "![](lock.jpg)",
    ),
    "picture that opens a larger one": (
        {"middle": "<div><a href=big.jpg><img src=lock.jpg></a><div><a href=/buy>Buy photo</a></div></div>"},
        "![](lock.jpg)",
    ),
    "embed": ({"middle": "<iframe src=https://v.test/embed/7></iframe>"}, "(https://v.test/embed/7)"),
    "notes in a plain list": (
        {
            "middle": "<p>The flood stayed for nine days, and it reached the upstairs windows.<sup>1</sup></p>",
            "after": "<hr><ol><li>From the parish records of 1947.</ol>",
        },
        "parish records",
    ),
    "note with a sign": (
        {
            "middle": "<p>The flood stayed for nine days, and it reached the upstairs windows.<sup>†</sup></p>",
            "after": "<footer class=footnotes><small>† Parish records.</small></footer>",
        },
        "Parish records",
    ),
    "notes that a script points to": (
        {
            "middle": "<p>The flood stayed for nine days, and it reached the upstairs.<span class=n>1</span></p>",
            "after": "<aside class=footnotes><ol><li>From the parish records of 1947.</ol></aside>",
        },
        "parish records",
    ),
    "note with a raised digit": (
        {
            "middle": "<p>The flood stayed for nine days, and it reached the upstairs windows.¹</p>",
            "after": "<footer><small>¹ Parish records.</small></footer>",
        },
        "Parish records",
    ),
    "lead-in": (
        {
            "middle": "<div class=label>Needed:</div><ul>"
            "<li>Slates from the quarry at Penn, about four thousand<li>Oak for the rafters and the lock gates</ul>"
        },
        "Needed:\n\n- Slates",
    ),
    "labels of a reference": (
        {
            "middle": "<pre>lock.open(gate)</pre><div class=params><h4>Parameters</h4><div class=param><div class=name>"
            "<code>gate</code></div><div class=type><a href=/Gate>Gate</a></div><p>The gate that is to be opened first."
            "</p></div><h4>Returns</h4><div><a href=/bool>bool</a></div></div>"
        },
        "Parameters\n\n`gate`\n\n[Gate](/Gate)\n\nThe gate that is to be opened first.\n\n#### Returns"
        "\n\n[bool](/bool)",
    ),
}
DROPPED = {
    "feed before": {"before": f"<div>{teasers('<div class=item><h2>{}</h2><p>{}</p></div>')}</div>"},
    "feed of articles": {"after": f"<section>{teasers('<article><h2>{}</h2><p>{}</p></article>')}</section>"},
    "related stories": {"end": f"<ul class=related-stories>{teasers('<li>{}<p>{}</p></li>')}</ul>"},
    "related stories on one line": {"end": f"<div class=yarpp-related>{teasers('<div>{} {}</div>')}</div>"},
    "teasers under a heading": {
        "end": f"<h2>You might also like</h2><div>{teasers('<div class=c><h3>{}</h3><p>{}</p></div>')}</div>"
    },
    "teasers with a link to read on": {
        "end": f"<div><h3>You may also like</h3>{teasers('<div><h4>River news</h4><p>{1}</p>{0}</div>')}</div>"
    },
    "links between the paragraphs": {"middle": f"<h3>Read also</h3><ul>{teasers('<li>{}</li>')}</ul>"},
    "label over what a script would fill": {"end": "<h2>Recommended for you</h2><div id=widget></div>"},
    "ticker": {"before": f"<ul>{teasers('<li>{} <span>{}</span></li>')}</ul>"},
    "next article": {
        "after": f"<article><h1>Trout are back</h1><div class=entry-content>{paragraphs(OTHER)}</div></article>"
    },
    "sidebar by role": {"after": f"<div role=complementary>{paragraphs(OTHER)}</div>"},
    "sidebar by class": {"before": f"<div class=right-sidebar><div class=text>{paragraphs(OTHER)}</div></div>"},
    "sidebar of a block": {"after": f"<div class=layout__sidebar>{paragraphs(OTHER)}</div>"},
    "footer of prose": {"after": f"<div class=footer-text>{paragraphs(OTHER)}</div>"},
    "legal notice by its label": {"after": f"<section aria-label='Legal disclaimer'>{paragraphs(OTHER)}</section>"},
    "cookie notice by its words": {"after": f"<div><p>Käytämme evästeitä. {OTHER[0]}</p><button>Selvä</button></div>"},
    "legal notice": {"after": f"<section id=legal-notice>{paragraphs(OTHER)}</section>"},
    "small print": {"after": f"<p class=fine-print>{' '.join(OTHER)}</p>"},
    "cookie notice": {"before": f"<div id=cookie-law-info-bar>{paragraphs(OTHER)}<a href=#>OK</a></div>"},
    "cookie notice as a dialog": {"after": f"<div role=dialog>{paragraphs(OTHER)}<button>Hyväksy</button></div>"},
}


@pytest.mark.parametrize(("parts", "wanted"), KEPT.values(), ids=KEPT)
def test_kept(parts, wanted):
    assert wanted in read(**parts)


@pytest.mark.parametrize("parts", DROPPED.values(), ids=DROPPED)
def test_dropped(parts):
    assert read(**parts) == read()


@pytest.mark.parametrize("head", ["<h3>From the river</h3>", "<p><b>From the river</b></p>", "<p>From the river:</p>"])
def test_a_head_goes_with_the_links_under_it(head):
    links = "".join(f"<li><a href=/n/{at}>Read more news from the river</a>" for at in range(3))
    assert "From the river" not in read(end=f"{head}<ul class=related>{links}</ul>")


def test_a_picture_of_another_story_is_dropped():
    assert "![" not in read(middle="<div><a href=/n/1><img src=t.jpg></a><p><a href=/n/1>Read more: trout</a></div>")


@pytest.mark.parametrize("name", ["cookies", "legal"])
def test_a_section_may_be_about_cookies_or_the_law(name):
    sections = (
        f"<section id={id}><h2>{id}</h2><p>{text}</p></section>"
        for id, text in zip([name, "b", "c"], OTHER, strict=True)
    )
    assert OTHER[0] in read(middle="".join(sections))


def test_a_term_may_be_named_after_cookies():
    entries = "".join(f"<dt id=jar.cookies.get{at}><a href=/g>get{at}</a><dd>{text}" for at, text in enumerate(OTHER))
    html = f"<nav><a href=/>Home</a></nav><div><h1>The jar</h1>{paragraphs(STORY)}<dl>{entries}</dl></div>"
    assert semdom.convert(html, intent="read content", format="text").count("get") == 3


@pytest.mark.parametrize("count", [10, 3000])
def test_a_reference_is_whole_at_any_length(count):
    entries = "".join(
        f"<dt>lock.gate{at}</dt><dd><p>{STORY[at % 4]} Default: <code>{at}</code>.<p>See <a href=/g{at}>gate({at})</a>."
        for at in range(count)
    )
    html = f"<nav><a href=/>Home</a></nav><div id=content><h1>Settings</h1><dl>{entries}</dl><p>{OTHER[0]}</div>"
    text = semdom.convert(html, intent="read content", format="text")
    assert (text.count("lock.gate"), text.count("Default:"), text.count("See gate")) == (count,) * 3
    assert "Home" not in text


def test_each_plan_keeps_its_name_and_price():
    page = Path(__file__).parents[2] / "corpus" / "pages" / "pricing.html"
    text = " ".join(semdom.convert(page, intent="read content", format="text").split())
    assert "Solo $4/month 1 computer" in text
    assert "Team ~~$24~~ $19/month 10 computers" in text


@pytest.mark.parametrize("format", ["markdown", "text"])
def test_a_thread_keeps_every_post_under_its_name(format):
    post = """<div class=message><div class=message-user><a class=username href=/members/{0}>{0}</a><p>Posts: 40</div>
    <div class=message-body><p>{1}</p></div><div class=actions><a href=/quote>Quote</a></div></div>"""
    posts = dict(zip(["heron", "otter", "vole", "coot"], [*STORY[:3], "Thanks!"], strict=True))
    html = "<title>Lock house</title><h1>Lock house</h1><div class=thread>" + "".join(
        post.format(*each) for each in posts.items()
    )
    text = semdom.convert(html, intent="read content", format=format, urls=False)
    assert text.endswith("\n\n".join(f"{name}\n\n{body}" for name, body in posts.items()) + "\n")
