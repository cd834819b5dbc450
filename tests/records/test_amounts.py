"""Amounts as the world writes them, and the words and markup that say which one is the price."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semdom


def own_offer(box, *, lang="", url=None):
    """The first offer of a product page whose price box holds `box`."""
    html = f"<html lang='{lang}'><title>Tarn Jacket</title><h1>Tarn Jacket</h1>{box}<button>Add to cart</button>"
    offers = semdom.parse(html, url=url).offers()
    return offers[0] if offers else None


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("$1,299.50", "1299.50", "$"),
        ("1.299,00 €", "1299.00", "EUR"),
        ("€ 1.299", "1299", "EUR"),
        ("1&nbsp;299 kr", "1299", "kr"),
        ("1&#8239;299,95&nbsp;zł", "1299.95", "PLN"),
        ("₹1,29,999", "129999", "INR"),
        ("Rs. 1,499.00", "1499.00", "Rs"),
        ("1.290.000₫", "1290000", "VND"),
        ("1.290.000 VNĐ", "1290000", "VND"),
        ("¥1,299", "1299", "¥"),
        ("1,980円（税込）", "1980", "JPY"),
        ("１，９８０円", "1980", "JPY"),
        ("29,000원", "29000", "KRW"),
        ("NT$1,280", "1280", "TWD"),
        ("CHF 1'299.–", "1299", "CHF"),
        ("Fr. 49.90", "49.90", "CHF"),
        ("1 299:-", "1299", None),
        ("kr 499,-", "499", "kr"),
        ("R$ 1.299,90", "1299.90", "BRL"),
        ("R 1 299.00", "1299.00", "ZAR"),
        ("Rp 150.000", "150000", "IDR"),
        ("RM49.90", "49.90", "MYR"),
        ("S/ 89.90", "89.90", "PEN"),
        ("12 990 Ft", "12990", "HUF"),
        ("1 290 руб./шт", "1290", "RUB"),
        ("450 грн.", "450", "UAH"),
        ("149,90 TL", "149.90", "TRY"),
        ("1,290 บาท", "1290", "THB"),
        ("۱۲۰,۰۰۰ تومان", "120000", "تومان"),
        ("KWD 1.250", "1.250", "KWD"),
        ("US $19.99", "19.99", "USD"),
        ("$19.99 AUD", "19.99", "AUD"),
        ("$0.005", "0.005", "$"),
        ("19€99", "19.99", "EUR"),
        ("$19<sup>99</sup>", "19.99", "$"),
        ("<sup>$</sup>1,299<sup>.50</sup>", "1299.50", "$"),
        ("1.299<sup>99</sup> lei", "1299.99", "RON"),
        ("19<sup>€99</sup>", "19.99", "EUR"),
        ("<span class=a>$</span><span class=b>129</span><span class=c>00</span>", "129.00", "$"),
        ("<span class=a>24,</span> <span class=b>95</span> €", "24.95", "EUR"),
        ("<div>€</div><div>303</div><div>95</div>", "303.95", "EUR"),
        ("From £12", "12", "GBP"),
        ("$10.00 – $25.00", "10.00", "$"),
        ("<i class='fa fa-inr'></i> 2,499", "2499", None),
        ("1 200 сум", "1200", "UZS"),
        ("1 200 манат", "1200", None),
        ("148.50 inc GST", "148.50", None),
        ("1.837, 32 €", "1837.32", "EUR"),
        ("$.75", "0.75", "$"),
        ("26 – 50 €", "26", "EUR"),
        ("39'90€", "39.90", "EUR"),
        ("12 € 50", "12.50", "EUR"),
        ("45 руб. 50 коп.", "45.50", "RUB"),
        ("85p", "0.85", "GBP"),
        ("199 ש״ח", "199", "ILS"),
        ("Rs. 5.49 Lakh", "549000", "Rs"),
        ("2,5 tỷ", "2500000000", "VND"),
        ("3,980万円", "39800000", "JPY"),
        ("1,5 млн руб.", "1500000", "RUB"),
        ("<div>۱,۲۵۰,۰۰۰</div><div>تومان</div>", "1250000", "تومان"),
    ],
)
def test_reads_an_amount(written, amount, currency):
    offer = own_offer(f"<div class=price>{written}</div>")
    assert (str(offer.amount), offer.currency, offer.was) == (amount, currency, None)


@pytest.mark.parametrize(
    ("box", "amount", "was"),
    [
        ("<p><del>$40</del> <ins>$30</ins>", 30, 40),
        ("<p><span style='text-decoration: line-through'>$40</span> $30", 30, 40),
        ("<p>£̶9̶,̶9̶5̶0̶<p>£7,450", 7450, 9950),
        ("<p>Was $40, now $30", 30, 40),
        ("<p><span>$30</span> <span>$40</span>", 30, 40),
        ("<p class=old-price>40,00 €<p class=price>30,00 €<p class=saving>10,00 €", 30, 40),
        ("<p>Special Price $151 You Save $118 Regular Price $269", 151, 269),
        ("<dl><dt>Regular price<dd>$19</dl>", 19, None),
        ("<dl><dt>You save:<dd>$10<dt>RRP:<dd>$40<dt>Price:<dd>$30</dl>", 30, 40),
        ("<p>-50,00 €<p>149,00 € <s>199,00 €</s>", 149, 199),
        ("<p>$5 off<p>$30", 30, None),
        ("<p>Free shipping over $50<p>$30", 30, None),
        ("<p>Versandkostenfrei ab 29 €<p>49,00 € inkl. MwSt. zzgl. Versand", 49, None),
        ("<p>4 interest-free payments of $7.50<p>$30", 30, None),
        ("<p>$25/mo with Affirm<p>$300", 300, None),
        ("<p>De: R$ 199,00<p>Por: R$ 149,00<p>ou 3x de R$ 49,67 sem juros", 149, 199),
        ("<p>12 cuotas de $ 1.250<p>$ 15.000", 15000, None),
        ("<p>(39,98 € / 1 Liter)<p>20,00 € *", 20, None),
        ("<p>20,00 € (4,00 € / 100 g)", 20, None),
        ("<ul><li><h2>$122.00</h2><li>Ex Tax: $100.00</ul>", 122, None),
        ("<p>£100.00 ex VAT<p>£120.00 inc VAT", 120, None),
        ("<p>100,00 zł netto<p>123,00 zł brutto", 123, None),
        ("<p>M.R.P.: ₹999<p>Price: ₹499<p>You Save: ₹500 (50%)", 499, 999),
        ("<p>Giá thị trường: 500.000₫<p>Giá: 390.000₫<p>Tiết kiệm: 110.000₫", 390000, 500000),
        (
            "<table><tr><th>소비자가<td>39,000원<tr><th>판매가<td>29,000원<tr><th>배송비<td>2,500원</table>",
            29000,
            39000,
        ),
        (
            "<table><tr><th>通常価格<td>3,000円<tr><th>販売価格<td>2,400円(税込)<tr><th>送料<td>500円</table>",
            2400,
            3000,
        ),
        ("<p>Цена: <b>1290</b>", 1290, None),
        ("<ul><li>市场价：￥120<li>本店价：<b>￥88</b></ul>", 88, 120),
        ("<dl><dt>정상가<dd>39,000원<dt>할인가<dd>29,000원<dt>적립금<dd>290원</dl>", 29000, 39000),
        ("<p>ราคาปกติ 790 บาท<p>ราคาพิเศษ 590 บาท<p>ประหยัด 200 บาท", 590, 790),
        ("<dl><dt>Retail Price<dd>$209<dt>Dealer Discount<dd>$20<dt>Internet Price<dd>$189</dl>", 189, 209),
        ("<p>10,00 €<p><s>40,00 €</s><p>30,00 €", 30, 40),
        ("<p>$59<p>Member price: $49", 59, None),
        ("<p>Fiyat: 100,00 TL + KDV<p>KDV Dahil: 118,00 TL", 118, None),
        ("<table><tr><td>Cena bez DPH:<td>1 000 Kč<tr><td>Cena s DPH:<td>1 210 Kč</table>", 1210, None),
        ("<p>€ 100 IVA esclusa<p>€ 122 IVA inclusa", 122, None),
        ("<table><tr><th>Quantity<th>Each<tr><td>1+<td>$25<tr><td>10+<td>$21<tr><td>100+<td>$18</table>", 25, None),
        ("<p>Offers over £450,000", 450000, None),
        ("<p>45 990 <span class=rouble>i</span>", 45990, None),
        ("<p class=promo-price>49 <sup>00</sup><p>Adviesprijs € 59", 49, 59),
        ("<p>R$ 149,00 em até 10x sem juros", 149, None),
        ("<p>Preço com desconto: R$ 149,00", 149, None),
        ("<p><b>Free shipping</b> <b>$30</b>", 30, None),
        ("<p>Used from $20<p class=price>$30", 30, None),
        ("<p>Pack of 5 $19", 19, None),
        ("<p>Model 3 - 50 €", 50, None),
        ("<p><span class=rating>4</span> <span>799 €</span>", 799, None),
    ],
)
def test_tells_the_price_from_the_amounts_beside_it(box, amount, was):
    offer = own_offer(f"<div>{box}</div>")
    assert (offer.amount, offer.was) == (amount, was)


@pytest.mark.parametrize(
    "box",
    [
        "<p><del>$40</del>",
        "<p>Save $10",
        "<p>Free delivery on orders over £39",
        "<p>Needs PHP 8 and 16 GB",
        "<p class=price>21.09.2026",
        "<p class=price>-30%",
        "<p>Kr3w",
        "<p>4.75",
        "<p>The company that makes it raised $5M, and its founder once sold a jacket like this for $900 at an auction.",
    ],
)
def test_with_no_price_there_is_no_offer(box):
    assert own_offer(box) is None


@pytest.mark.parametrize(
    ("box", "period"),
    [
        ("$9/mo", "month"),
        ("$9 per user per month, billed annually", "month"),
        ("$9 <s>$12</s> /month", "month"),
        ("<p>$9<p>per seat<p>per year", "year"),
        ("<p>$9<p>/<p>week", "week"),
        ("Price per day $9", "day"),
        ("$9 an hour", "hour"),
        ("9 € par an", "year"),
        ("9 € monatlich", "month"),
        ("月額 980円", "month"),
        ("$9 every 3 months", None),
        ("$9 Day pass", None),
        ("<p>$9<p>Monthly financing available", None),
    ],
)
def test_reads_the_period(box, period):
    assert own_offer(f"<div class=price>{box}</div>").period == period


@pytest.mark.parametrize(
    ("written", "page", "amount", "currency"),
    [
        ("199 kr", {"lang": "sv"}, "199", "SEK"),
        ("199 kr", {"url": "https://shop.example.dk/a"}, "199", "DKK"),
        ("¥1,299", {"lang": "ja"}, "1299", "JPY"),
        ("$19", {"lang": "en-AU"}, "19", "AUD"),
        ("$19", {"lang": "en-US"}, "19", "$"),
        ("$1.250", {"lang": "en"}, "1.250", "$"),
        ("$1.250", {"lang": "es-CL"}, "1250", "CLP"),
    ],
)
def test_the_pages_country_settles_a_shared_sign(written, page, amount, currency):
    offer = own_offer(f"<p class=price>{written}", **page)
    assert (str(offer.amount), offer.currency) == (amount, currency)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    cents=st.integers(1, 10**9),
    marks=st.sampled_from([(",", "."), (".", ","), (" ", ","), ("\u00a0", "."), ("'", "."), ("", "."), ("", ",")]),
    layout=st.sampled_from(["€{}", "€ {}", "{} €", "{}€", "EUR {}", "{} EUR"]),
)
def test_any_amount_with_cents_is_read_back(cents, marks, layout):
    written = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    offer = own_offer(f"<p>{layout.format(written)}")
    assert (offer.amount, offer.currency) == (Decimal(cents) / 100, "EUR")
