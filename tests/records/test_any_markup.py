"""Whatever markup and words a page has, its records are well formed."""

import warnings
from datetime import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

import semdom

PIECES = [
    *("<div class=card>", "<div class=comment>", "<div class=price>", "</div>", "<li>", "<p>", "<p class=text>"),
    *("<h1>", "<h3>", "</h3>", "<table><tr><th>", "<td>", "<tr><td>", "</table>", "<dt>", "<dd class=title>"),
    *("<a href=/user/ü>", "<a href=/p/1>", "</a>", "<s>", "<sup>", "</sup>", "<span class=author>", "</span>", "<hr>"),
    *("<time datetime=2024-03-05T25:61+é>", "<time>", "<img src=a.jpg alt=é>", "<button>Add to cart</button>"),
    *("<br>", "<label>", "<blockquote>", "<input>"),
    *("Größe", "漢字", "ada", "A title of some length", "Free", "Price:", "by", "SKU:", "İ"),
    *("$", "€", "円", "US $", "Rs.", "kr", "1", "29", "299", "2024"),
    *("٣", "９", "\u0336", " ", ",", ".", "-", "–", "/", ":"),
    *("mo", "ago", "May 5, 2024", "03/04/24", "年", "Yesterday", "$19.99", "5,00 €", "edited", "..."),
]  # fmt: skip

# The middle part is repeated, since cards and posts come in runs.
parts = st.lists(st.sampled_from(PIECES), max_size=16).map("".join)
pages = st.builds(lambda head, part, times, tail: head + part * times + tail, parts, parts, st.integers(1, 4), parts)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(pages)
def test_records_are_well_formed(html):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", semdom.SemdomWarning)
        page = semdom.parse(f"<body>{html}")
    offers, posts, tables = page.offers(), page.posts(), page.tables()
    for record in [*offers, *posts, *page.items(), *tables, *page.links()]:
        assert page.element(record.id).id == record.id
    assert all(offer.amount >= 0 and (offer.was is None or offer.was > offer.amount) for offer in offers)
    assert all(post.author and (post.date is None or datetime.fromisoformat(post.date)) for post in posts)
    assert all(len({len(row) for row in [table.header or table.rows[0], *table.rows]}) == 1 for table in tables)
