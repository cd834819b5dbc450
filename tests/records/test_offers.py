"""Offers on product pages, category pages, plan cards, tables and price lists."""

import json
from decimal import Decimal

import pytest

import semdom
from semdom import Offer

SHOES = [("Pegasus 41", 140), ("Vomero 18", 150), ("Invincible 3", 180)]


def offers(html, **options):
    return semdom.parse(html, **options).offers()


def priced(html):
    return [(offer.name, offer.amount) for offer in offers(html)]


def grid(card, products=SHOES):
    return (
        "<div>"
        + "".join(card.format(name=name, price=price, n=n) for n, (name, price) in enumerate(products))
        + "</div>"
    )


def json_ld(value):
    return f"<script type='application/ld+json'>{json.dumps(value)}</script>"


def product(price, **more):
    return json_ld({"@type": "Product", "name": "Tarn Jacket", "offers": {"@type": "Offer", "price": price, **more}})


RELATED = "<h2>You may also like</h2>" + grid(
    "<div><a href=/{n}><img src=/{n}.jpg></a><h3><a href=/{n}>{name}</a></h3><p>${price}</p></div>"
)


@pytest.mark.parametrize(
    "card",
    [
        "<div><h3>{name}</h3><p>${price}</p></div>",
        "<div><div>${price}</div><h3>{name}</h3><p>Road shoe</p></div>",
        "<div><p class=badge>Just in</p><p class=title>{name}</p><p class=subtitle>Men's Road Shoes</p>"
        "<p>${price}</p></div>",
        "<div><p>Best seller</p><p>{name}</p><p>${price}</p><button>Add to cart</button></div>",
        "<div><a href=/{n}>Quick view</a><p><a href=/brand>Nike</a></p><p><a href=/{n}>{name}</a></p>"
        "<p>${price}</p></div>",
        "<a href=/{n}><img src=/{n}.jpg><div><span class=name>{name}</span> <span class=sku>SKU: A{n}</span>"
        "</div><div>${price}</div></a>",
        "<div><div><a href=/{n}><img src=a.jpg alt='{name}'></a></div><p>${price}<p>Rated 4.{n} out of 5 stars</div>",
        "<x-card><a href=/{n}>{name}</a><div>${price}</div></x-card>",
        "<div><h3>{name}</h3><p>${price}</p><div><p>Subscribe and save</p><p>$12</p></div></div>",
        "<div><h3>{name} - ${price}</h3><p>A cushioned shoe for long runs on the road.</p></div>",
        "<p>{name} ........ ${price}</p>",
        "<li>{name}: ${price}</li>",
    ],
)
def test_each_price_has_its_own_name(card):
    assert priced(f"<h1>Running shoes</h1>{grid(card)}") == SHOES


def test_a_card_gives_every_field():
    card = "<li><a href=/p/{n}>{name}</a><p><s>$200</s> ${price}<p>SKU: RS-{n}<p>In stock</li>"
    page = semdom.parse(f"<ul>{grid(card)[5:-6]}</ul>", url="https://shop.example/all")
    first = page.offers()[0]
    assert first == Offer(
        "Pegasus 41", Decimal(140), "$", None, Decimal(200), "RS-0", "InStock", "https://shop.example/p/0", 1
    )
    assert page.element(first.id).name == "Pegasus 41"


def test_the_last_row_of_a_grid_may_have_one_card():
    card = "<div class=card><h3>{name}</h3><p>${price}</p></div>"
    assert priced(grid(card, SHOES[:2]) + grid(card, SHOES[2:])) == SHOES


def test_plans_may_be_free_picked_out_or_without_a_price():
    html = """<h1>Pricing</h1><div>
      <div class=plan><h3>Hobby</h3><p class=price>Free<ul><li>1 site<li>Extra sites $2 each</ul></div>
      <div class=plan><h3>Solo</h3><p class=price>$9/month<ul><li>5 sites</ul></div>
      <div class=featured><p>Most popular<h3>Team</h3><p class=price>$19/month<ul><li>Free<li>50 sites</ul></div>
      <div class=plan><h3>Enterprise</h3><p class=price>Contact us<ul><li>SSO</ul></div></div>"""
    assert [(o.name, o.amount, o.period) for o in offers(html)] == [
        ("Hobby", 0, None),
        ("Solo", 9, "month"),
        ("Team", 19, "month"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "<tr><th>Plan<th>Price per month<tr><td>Solo<td>$9<tr><td>Team<td>$19",
        "<tr><th><th>Solo<th>Team<tr><th>Price<td>$9/mo<td>$19/mo<tr><th>Extra seat<td>$2<td>$1",
        "<tr><th>Features<th>Solo $9/mo<th>Team $19/mo<tr><td>Support<td>$5<td>Included",
    ],
)
def test_a_table_has_its_plans_in_rows_or_in_columns(table):
    assert [(o.name, o.amount, o.period) for o in offers(f"<table>{table}</table>")] == [
        ("Solo", 9, "month"),
        ("Team", 19, "month"),
    ]


def test_several_prices_of_one_row_are_told_apart():
    html = """<h2>Prices</h2><table><tr><th>Pass<th>Adult<th>Child<tr><td>Morning<td>$9<td>$5<tr>
        <td>Evening<td>$12<td>$7</table>"""
    assert priced(html) == [
        ("Morning (Adult)", 9),
        ("Morning (Child)", 5),
        ("Evening (Adult)", 12),
        ("Evening (Child)", 7),
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<p>Nothing is sold here.",
        "<table><tr><th>Country<th>GDP per head<tr><td>Chile<td>$17,000<tr><td>Peru<td>$8,000</table>",
        "<h1>Tents</h1><h3>Price</h3><ul><li>$0 to $49.99 (6)<li>$50 to $99.99 (7)<li>$100 to $200 (2)</ul>",
        "<h2>Prices</h2><ul><li>Registration fee: $40<li>Shipping: $5<li>Total: $45</ul>",
        "<title>The best tents</title>"
        + f"<p>{'A tent is a shelter of cloth. ' * 20}" * 8
        + "<h2>Prices</h2><p>Dome: $90<p>Tunnel: $200",
        "<nav>" + grid("<div><h3>{name}</h3><p>${price}</p></div>") + "</nav>",
    ],
    ids=["no amounts", "statistics", "filter", "fees", "article", "menu"],
)
def test_amounts_that_sell_nothing_are_no_offers(html):
    assert offers(html) == []


def test_a_carousels_copies_count_once_and_colours_each():
    card = "<div><a href=/{price}-{n}><img src=a.jpg><h3>{name}</h3></a><p>$90</p></div>"
    assert len(offers(grid(card, [("Tarn", "red"), ("Tarn", "blue")]) * 2)) == 2


def test_a_products_own_offer_is_first():
    html = f"""<title>Tarn Jacket</title><p><a href=/cart>Cart $0.00</a>{RELATED}<div><h1>Tarn Jacket</h1>
        <p>$90<p><button>Add to bag</button></div>"""
    assert priced(html) == [("Tarn Jacket", 90), *SHOES]


def test_declared_data_adds_what_is_not_shown():
    declared = product("90.00", priceCurrency="CAD", sku="TJ-1", availability="https://schema.org/PreOrder")
    (offer,) = offers(f"{declared}<h1>Tarn Jacket</h1><p>$90.00", url="https://shop.example/tarn")
    assert offer == Offer(
        "Tarn Jacket", Decimal(90), "CAD", None, None, "TJ-1", "PreOrder", "https://shop.example/tarn", 1
    )


@pytest.mark.parametrize(
    "declared",
    [
        product(1299.5, priceCurrency="EUR"),
        product("1.299,50 €"),
        product("1299.5000", priceCurrency="eur"),
        json_ld(
            {
                "@graph": [
                    {
                        "@type": ["Product"],
                        "name": "Tarn Jacket",
                        "offers": [{"lowPrice": 1299.5, "priceCurrency": "EUR"}],
                    }
                ]
            }
        ),
        json_ld(
            {
                "@type": "ProductGroup",
                "hasVariant": {"offers": {"priceSpecification": {"price": 1299.5, "priceCurrency": "EUR"}}},
            }
        ),
        "<meta property=product:price:amount content=1299.50><meta property=product:price:currency content=EUR>",
        "<p itemscope itemtype=http://schema.org/Offer><meta itemprop=price content=1299.50>"
        "<meta itemprop=priceCurrency content=EUR>",
    ],
)
def test_a_declared_price_stands_in_where_none_is_shown(declared):
    first = offers(f"<title>Tarn Jacket</title>{declared}<h1>Tarn Jacket</h1>{RELATED}")[0]
    assert (first.name, first.amount, first.currency) == ("Tarn Jacket", Decimal("1299.5"), "EUR")


@pytest.mark.parametrize(
    "declared",
    [
        "<meta itemprop=price content=19.99>",
        "<span property=schema:price content=19.99></span>",
        "<meta name=twitter:label1 content=Price><meta name=twitter:data1 content='$19.99 USD'>",
    ],
)
def test_a_price_may_be_declared_with_no_product_around_it(declared):
    assert priced(f"<title>Tarn Jacket</title>{declared}<h1>Tarn Jacket</h1>") == [("Tarn Jacket", Decimal("19.99"))]


def test_a_name_may_share_its_block_with_its_price():
    html = "<title>Tarn Jacket - Fell</title><p><b>Tarn Jacket</b><br>Item 123<br>Our Price: $90"
    assert priced(html) == [("Tarn Jacket", 90)]


def test_a_question_names_no_offer():
    assert offers(grid("<div><h3>What does a {name} cost?</h3><p>${price}</p></div>")) == []


def test_a_columns_button_is_no_part_of_its_name():
    heads = "".join(f"<th>{name} <a href=/{price}>View details</a>" for name, price in SHOES)
    assert priced(f"<table><tr><th>{heads}<tr><th>Price<td>$140<td>$150<td>$180</table>") == SHOES


@pytest.mark.parametrize("declared", ["120.00", "9000", "0"])
def test_the_reader_wins_over_declared_data(declared):
    assert priced(f"{product(declared)}<h1>Tarn Jacket</h1><p class=price><s>$120.00</s> $90.00") == [
        ("Tarn Jacket", 90)
    ]


def test_a_hidden_price_is_not_read():
    assert priced("<h1>Tarn Jacket</h1><p class=price hidden>$10<p class=price>$90") == [("Tarn Jacket", 90)]


def test_a_badge_on_every_card_says_nothing_of_stock():
    html = grid("<div><p>Sold out</p><h3>{name}</h3><p>${price}</p></div>")
    assert [offer.availability for offer in offers(html)] == [None] * 3
    assert [offer.availability for offer in offers(html.replace("Sold out", "New", 2))] == [None, None, "OutOfStock"]


def test_a_name_that_is_cut_short_is_whole_in_its_links_title():
    assert priced(grid("<div><a href=/{n} title='{name}'>{name:.4}...</a><p>${price}</p></div>")) == SHOES


@pytest.mark.parametrize(
    "page",
    [
        "<h1><a href=/>Fell Outdoors</a></h1>{related}"
        "<div><h2>Tarn Jacket</h2><p>$90<p><button>Add to cart</button></div>",
        "{related}<div><p>Tarn Jacket<p class=price>$90<p><input type=image alt='Add to basket'></div>",
        "<h1>Tarn Jacket</h1>{related}<div><p class=price>90 €<p><button class=add-to-cart>Í körfu</button></div>",
        """<h1>Tarn Jacket</h1><div><div><h3>Small</h3><p>$90</div><div><h3>Large</h3><p>$95</div></div>
        <button>Add to cart</button>{related}""",
    ],
    ids=["a logo in h1", "no heading", "a button in an unknown language", "sizes"],
)
def test_a_products_own_offer_is_found_without_declared_data(page):
    html = "<title>Tarn Jacket | Fell Outdoors</title>" + page.format(related=RELATED)
    assert priced(html) == [("Tarn Jacket", 90), *SHOES]


def test_a_shop_for_the_trade_may_mean_its_price_without_tax():
    html = "<h1>Tarn Jacket</h1><p class=price>£100.00 ex VAT<p>£120.00 inc VAT"
    assert [priced(product(price) + html)[0][1] for price in (100, 120)] == [100, 120]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "payments", ["$50.00/mo for 12 months", "$50 x 12 months", "$60 × 10 payments", "$66.50 a month over 10 months"]
)
def test_payments_are_neither_the_price_nor_a_reduction(payments, order):
    lines = "".join(f"<p class=price>{line}" for line in ["$600", payments][::order])
    [offer] = offers(f"<h1>Tarn Phone</h1>{lines}<p><button>Add to cart</button>")
    assert (offer.amount, offer.period, offer.was) == (600, None, None)


@pytest.mark.parametrize(
    ("shown", "was"),
    [
        ("$10/month<p class=price>$120", None),
        ("$10/month for 12 months<p class=price>Billed as $120", None),
        ("$10/month for 12 months<p class=price>You pay $120 today", None),
        ("$60 $10/month", 60),
        ("<s>$120</s> $10/month", 120),
    ],
)
def test_a_subscription_keeps_its_rate(shown, was):
    [offer] = offers(f"<h1>Tarn Cloud</h1><p class=price>{shown}<p><button>Buy now</button>")
    assert (offer.amount, offer.period, offer.was) == (10, "month", was)


@pytest.mark.parametrize(
    ("written", "currency", "amount"),
    [
        (12.345, "USD", "12.345"),
        ("12.345", "USD", "12.345"),
        ("12.345", "KWD", "12.345"),
        (1.799, "EUR", "1.799"),
        ("1.299", "EUR", "1299"),
        ("1,299", "USD", "1299"),
        (12.345, "CLP", "12345"),
        ("1.290", "JPY", "1290"),
    ],
)
def test_a_declared_point_is_decimal_unless_its_currency_groups_by_points(written, currency, amount):
    [offer] = offers(f"{product(written, priceCurrency=currency)}<h1>Tarn Jacket</h1>")
    assert offer.amount == Decimal(amount)
