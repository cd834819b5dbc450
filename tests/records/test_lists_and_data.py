"""Items, tables, links and declared data."""

import pytest

import semdom
from semdom import Item, Link, Table

TITLES = ["Rivers rise after a week of rain", "The council votes on a new bridge", "A bakery opens by the old station"]
LINKS = "".join(f"<li><a href=/other/{n}>Another story that many people read, number {n}</a>" for n in range(5))
CHROME = (
    f"<nav><ul>{LINKS}</ul></nav><aside><h2>Most read</h2><ul>{LINKS}</ul></aside><footer><ul>{LINKS}</ul></footer>"
)


def listing(item):
    return "".join(item.format(title=title, n=n) for n, title in enumerate(TITLES))


@pytest.mark.parametrize(
    "html",
    [
        listing(
            "<article><p><a href=/tag>Local</a><h2><a href=/news/{n}>{title}</a></h2>"
            "<p>By <a href=/jo>Jo Park</a></article>"
        ),
        listing("<a href=/news/{n}><div><img src=a.jpg></div><p>7 reviews</p><h3>{title}</h3></a>"),
        listing("<div><h3>{title}</h3><p><a href=/news/{n}>Read more</a></div>"),
        listing("<h2><a href=/news/{n}>{title}</a> <a href=/c/{n}>12</a></h2><p>A few words about it."),
        listing("<p><a href=/news/{n}>{title}</a>, 27 February 2026<p>A few words about it."),
        listing("<dt><a href=/news/{n}>No. {n}</a><dd><p class=title><b>Title:</b> {title}<p><a href=/jo>Jo Park</a>"),
        "<table>" + listing("<tr><td>{n}.<td><a href=/news/{n}>{title}</a><td>2026") + "</table>",
    ],
)
def test_items_are_the_main_list(html):
    items = semdom.parse(f"<main><h1>News</h1>{html}</main>{CHROME}").items()
    assert [(item.title, item.url) for item in items] == [(title, f"/news/{n}") for n, title in enumerate(TITLES)]


def test_an_item_gives_every_field():
    item = """<div><a href=/news/{n}><img src=/{n}.jpg></a><h2><a href=/news/{n}>{title}</a></h2><p>March 5, 2024
        <p>What happened, told in a sentence.</div>"""
    page = semdom.parse(listing(item), url="https://news.example/")
    first = page.items()[0]
    assert first == Item(
        TITLES[0],
        "https://news.example/news/0",
        "What happened, told in a sentence.",
        "https://news.example/0.jpg",
        "2024-03-05",
        first.id,
    )
    assert page.element(first.id).name == TITLES[0]


def test_a_featured_story_joins_the_list():
    lead = """<section><img src=a.jpg><h2 class=lead><a href=/news/9>The storm of the decade is on its way</a>
        </h2></section>"""
    items = semdom.parse(
        lead + "<ul>" + listing("<li><h3><a href=/news/{n}>{title}</a></h3><p>More.") + "</ul>"
    ).items()
    assert [item.url for item in items] == ["/news/9", "/news/0", "/news/1", "/news/2"]


def test_an_articles_related_links_are_no_items():
    prose = f"<p>{'The river rose through the night, and the town watched it. ' * 8}" * 6
    related = listing("<div><img src=a.jpg><h3><a href=/news/{n}>{title}</a></h3></div>")
    assert semdom.parse(f"<article><h1>Flood</h1>{prose}</article><div>{related}</div>{CHROME}").items() == []


def test_a_products_recommendations_are_no_items():
    related = listing("<div><img src=a.jpg><h3><a href=/p/{n}>{title}</a></h3></div>")
    assert semdom.parse(f"<h1>Tarn Jacket</h1><p>$90<p><button>Add to cart</button><div>{related}</div>").items() == []


def test_links_under_a_heading_are_not_the_name_of_its_box():
    links = "".join(f"<div class=title><a href=/{{n}}/{k}>Treatment {k}</a></div>" for k in range(3))
    page = semdom.parse(listing(f"<div><h3>{{title}}</h3>{links}<p>$9{{n}}</p></div>"))
    assert [offer.name for offer in page.offers()] == TITLES


def test_a_table_gives_its_cells():
    html = """<h1>Sizes</h1><table><caption>Frames</caption><tr><th>Size<th>Height<th>Stocked
        <tr><td>S<td>150<br>160<td><img src=y.png alt=Yes><tr><td colspan=2>Custom<td>No<tr><td>L</table>"""
    rows = (("S", "150\n160", "Yes"), ("Custom", "", "No"), ("L", "", ""))
    assert semdom.parse(html).tables() == [Table("Frames", ("Size", "Height", "Stocked"), rows, 3)]


def test_a_table_may_have_no_header_and_one_for_layout_is_none():
    html = "<table><tr><td>a<td>1<tr><td>b<td>2</table><table><tr><td><h2>Menu</h2><td><p>Text</table>"
    assert semdom.parse(html).tables() == [Table(None, None, (("a", "1"), ("b", "2")), 1)]


def test_links_say_where_they_are():
    prose = "The river rose through the night, and the town watched it. " * 5
    html = f"""<header><a href=/><img src=l.png alt=Home></a><nav><a href=/news>News</a></nav></header>
        <main><h1>Flood</h1><p>{prose}<a href=map>A map</a> shows it. <a href='javascript:go()'>Go</a>
        <a hidden href=/x>X</a></main>
        <aside><a href=/ad>Offers</a></aside><footer><a href=mailto:a@b.example>Write</a></footer>"""
    page = semdom.parse(html, url="https://news.example/2024/flood")
    assert page.links()[2] == Link("A map", "https://news.example/2024/map", "content", 5)
    assert [(link.text, link.place) for link in page.links()] == [
        ("Home", "header"),
        ("News", "navigation"),
        ("A map", "content"),
        ("Offers", "sidebar"),
        ("Write", "footer"),
    ]


def test_json_ld_is_unwrapped():
    html = """<script type=application/ld+json>[{"@type": "A", "n": 1.5}]</script>
        <script type=application/ld+json>{"@context": "https://schema.org", "@graph": [{"@type": "B"}]}</script>
        <template><script type=application/ld+json>{"@type": "C"}</script></template><p>Text"""
    assert semdom.parse(html).data() == [{"@type": "A", "n": 1.5}, {"@context": "https://schema.org", "@type": "B"}]


def test_microdata_has_the_shape_of_json_ld():
    html = """<div itemscope itemtype=https://schema.org/Product itemref=brand><h1 itemprop=name>Tarn <b>Jacket</b></h1>
        <img itemprop=image src=a.jpg><img itemprop=image src=b.jpg>
        <time itemprop=releaseDate datetime=2024-03-05>March</time>
        <p itemprop=offers itemscope><span itemprop=price content=90>$90</span></div><p id=brand itemprop=brand>Fell"""
    assert semdom.parse(html, url="https://shop.example/").data() == [
        {
            "@context": "https://schema.org",
            "@type": "Product",
            "name": "Tarn Jacket",
            "image": ["https://shop.example/a.jpg", "https://shop.example/b.jpg"],
            "releaseDate": "2024-03-05",
            "offers": {"price": "90"},
            "brand": "Fell",
        }
    ]


@pytest.mark.parametrize(
    "broken",
    [
        '<script type=application/ld+json>{"name": "a",, }</script>',
        "<script type=application/ld+json>" + '{"a":' * 500 + "1" + "}" * 500 + "</script>",
        "<div itemscope>" + "<div itemprop=a itemscope>" * 100,
        "<div itemscope>" + "".join(f"<p id=n{n} itemprop='a b c' itemscope itemref=n{n + 1}></p>" for n in range(22)),
    ],
    ids=["malformed", "deep JSON", "deep microdata", "references that multiply"],
)
def test_declared_data_that_is_left_out_is_reported(broken):
    page = semdom.parse('<script type=application/ld+json>{"name": "whole"}</script><p>Text</p>' + broken)
    with pytest.warns(semdom.SemdomWarning, match="left out"):
        assert page.data()[0] == {"name": "whole"}


@pytest.mark.parametrize("kind", ["offers", "posts", "items", "tables", "links", "data"])
@pytest.mark.parametrize("html", ["", "<hr>", "<p>Only words."])
def test_a_page_with_no_records_gives_none(kind, html):
    assert getattr(semdom.parse(html), kind)() == []


def test_a_brand_in_a_heading_of_its_own_is_no_title():
    card = """<li><h2 class=brand><a href=/brand/{0}>Fell Outdoors of Keswick {0}</a></h2>
        <h3 class=name><a href=/p/{0}>Tarn Jacket {0}</a></h3><p>$90</li>"""
    items = semdom.parse(f"<ul>{''.join(map(card.format, range(4)))}</ul>").items()
    assert [item.title for item in items] == [f"Tarn Jacket {n}" for n in range(4)]


def test_a_blog_may_list_its_entries_in_full():
    prose = f"<p>{'Flour and water are all that it takes to start. ' * 5}" * 50
    entries = "".join(
        f"<article><h1><a href=/{n}>All about loaf number {n}</a></h1>{prose}</article>" for n in range(3)
    )
    assert [item.url for item in semdom.parse(entries).items()] == ["/0", "/1", "/2"]
