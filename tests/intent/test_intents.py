import json
import subprocess
import sys
from pathlib import Path

import pytest

import semdom
from semdom.options import RenderOptions
from semdom.page import rendering
from views import lines, shown

FILLER = "".join(
    f"<h2>Chapter {number}</h2><p>{'Rain fell on the hills and the river rose all night. ' * 6}</p>"
    for number in range(12)
)


def site(main):
    return f"""<title>Harbour</title>
    <header><nav><a href=/>Home</a> <a href=/jobs>Careers</a> <a href=/faq>Help</a></nav>
    <form role=search><input type=search aria-label=Search><button>Go</button></form></header>
    <main>{FILLER}{main}{FILLER}</main>
    <footer><p>Harbour Ltd, 12 Quay Street</p><p>+44 20 7946 0000</p><p>Gift cards from $10</p>
    <form><label>Your email <input type=email></label><button>Subscribe</button></form></footer>"""


def plan(name, price):
    return f"<div><h3>{name}</h3><ul><li>Many things</ul><p>{price}</p><p>per month</p><button>Choose</button></div>"


def product(number, name):
    return f"""<div><a href=/{number}><img alt='A photo'></a><a href=/{number}>{name}</a>
    <p>Sale price</p><p>${number}.50</p><button>Add</button></div>"""


PLANS = f"<div>{plan('Basic', '$5')}{plan('Plus', '$15')}</div>"
SHOP = "".join(product(number, "Walnut desk" if number == 70 else f"Oak chair {number}") for number in range(100))
LOGIN = """<h2>Welcome</h2><form><label>User <input></label><label>Password <input type=password></label>
    <p role=alert>That was wrong</p><button>Log in</button></form>"""
ROWS = "".join(f"<tr><td>Part {number}<td>{number} kg<td><button>Edit</button>" for number in range(100, 200))
TABLE = f"<table><tr><th>Name<th>Mass<th>Action{ROWS}</table>"
LONG = "Gulls nest on the old pier in spring. " * 20

CASES = {
    "prices with their plan, terms and button": (
        PLANS,
        "find pricing",
        ["Basic", "$5", "Plus", "$15", "per month", "Choose"],
        ["Home", "Gift cards", "Rain"],
    ),
    "the price of one product among many": (SHOP, "how much is the walnut desk", ["Walnut desk", "$70.50"], []),
    "a product with a long title": (
        product(1, "Headphones, 98% quieter, " + "with many features, " * 9) + product(2, "Cable"),
        "find pricing",
        ["Headphones", "$1.50"],
        [],
    ),
    "no other label beside a price": (
        "<div><h3>Kayak</h3><p>$699</p><p>Length:</p><p>9 feet</p></div>",
        "find pricing",
        ["Kayak", "$699"],
        ["Length:", "9 feet"],
    ),
    "a price whose sign stands apart": ("<div><h3>Pro</h3><p>$</p><p>49</p></div>", "price", ["Pro", '"$', "49"], []),
    "a price set as a heading": ("<div><h3>$99</h3><h3>Acme Movers</h3></div>", "what does Acme charge", ["$99"], []),
    "a form with its error and button": (
        LOGIN,
        "login",
        ["User", "Password", "That was wrong", "Log in"],
        ["Subscribe", "Search", "Rain"],
    ),
    "no field that only a hint matches": (LOGIN, "sign in", ["Password"], ["Your email"]),
    "a matching header with a row": (TABLE, "go to action", ["| Name |", "Part 100"], []),
    "the page's own form": (LOGIN, "fill form", ["User", "Log in"], ["Search", "Rain"]),
    "a form in other words": (LOGIN, "join the mailing list", ["Your email", "Subscribe"], ["Password"]),
    "fields with no form element": (
        "<div><input aria-label=Coupon><button>Apply</button></div>",
        "enter a coupon",
        ["Coupon", "Apply"],
        ["Subscribe"],
    ),
    "a link in other words": ("", "go to jobs", ['[Link: "Careers"'], ["Rain"]),
    "an icon's name": ("<button aria-label=Settings><svg></svg></button>", "open settings", ["Settings"], []),
    "navigation": ("", "navigate", ["Home", "Careers", "Help"], ["Rain"]),
    "a number that only the footer has": ("", "what is the phone number?", ["+44 20 7946 0000"], ["Rain"]),
    "an address": ("", "where are they located", ["12 Quay Street"], []),
    "a row with its header": (TABLE, "part 170", ["| Name | Mass | Action |", "| Part 170 | 170 kg |"], []),
    "the first of equal rows": (TABLE, "find Edit", ["Part 100", "Part 101", "Part 102"], ["Part 150"]),
    "a value with its label": ("<dl><dt>Weight<dd>332 g</dl>", "how heavy is it?", ["Weight", "332 g"], []),
    "a sentence under its heading": (
        f"<h2>Birds</h2><p>{LONG}A puffin was seen there once, in the year 1988. {LONG}</p>",
        "when was a puffin seen?",
        ["Birds", "A puffin was seen there once, in the year 1988."],
        [LONG],
    ),
    "a sentence in its column": (
        TABLE.replace("105 kg", f"{LONG}One puffin came to stay. {LONG}"),
        "puffin",
        ["| Name | Mass | Action |", "| Part 105 |", "| | …", "One puffin"],
        [LONG],
    ),
    "a panel with its control": (
        "<details><summary>Small print</summary><p>Refunds take ten days.</p></details>",
        "can I get my money back?",
        ["Small print", "collapsed", "Refunds take ten days."],
        [],
    ),
    "another spelling": ("<p>The organiser is Ann.</p>", "organizer", ["Ann"], []),
    "accents left untyped": ("<p>La comisión se reúne en Ávila.</p>", "comision", ["Ávila"], []),
    "accents that the page lacks": ("<p>The cafe shuts at six.</p>", "café", ["shuts at six"], []),
    "a task typed with no accents": (PLANS, "cuanto cuesta", ["Basic", "$5", "Plus", "$15"], ["Rain"]),
    "Chinese": ("<p>本店的退货期限是三十天。</p>", "退货期限是多久", ["三十天"], []),
    "Japanese": ("<p>送料は全国一律です。</p>", "送料について教えて", ["全国一律"], []),
    "Russian": ("<p>Доставка по городу бесплатна.</p>", "ДОСТАВКИ", ["бесплатна"], []),
    "Vietnamese": ("<p>Bảo hành 24 tháng.</p>", "bảo hành bao lâu", ["24 tháng"], []),
}


@pytest.mark.parametrize(("main", "intent", "kept", "dropped"), CASES.values(), ids=CASES)
def test_an_intent_keeps(main, intent, kept, dropped):
    view = semdom.convert(site(main), intent=intent)
    assert "**Note:**" not in view
    assert [each for each in kept if each not in shown(view)] == []
    assert [each for each in dropped if each in shown(view)] == []
    assert semdom.tokens.count(view) < 620


@pytest.mark.parametrize("intent", ["zebra", "how many zebras?", "go to the zebra page", "login"])
def test_an_intent_that_fits_nothing_says_so_and_gives_the_outline(intent):
    html = f"<nav><a href=/>Home</a></nav><h1>Orders</h1><input aria-label=Filter>{TABLE}"
    view = semdom.convert(html, intent=intent)
    assert "**Note:** nothing matches" in view
    assert all(each in shown(view) for each in ("Home", "Orders", "Filter", "Part 100"))
    assert json.loads(semdom.convert(html, intent=intent, format="json"))["outline"]
    with pytest.warns(semdom.SemdomWarning, match="nothing matches"):
        assert semdom.convert(html, intent=intent, format="markdown").count("# Orders") == 1


@pytest.mark.parametrize("intent", [None, "read content", "find pricing", "login", "zebra"])
def test_a_modal_dialog_is_the_view_under_every_intent(tab, intent):
    dialog = "<dialog id=d><p>Delete it?</p><button>Yes</button></dialog><script>d.showModal()</script>"
    view = semdom.convert(tab.open(PLANS + LOGIN + dialog).snapshot(), intent=intent)
    assert [line.partition(",")[0] for line in lines(view)] == ['[Text: "Delete it?"]', '[Button: "Yes"']


def test_navigation_gives_every_section_before_the_pages_of_the_first():
    pages = "".join(f"<li><a href=/page{number}>Page {number}</a>" for number in range(100))
    html = f"<nav><ul><li><a href=/w>World</a><ul>{pages}</ul><li><a href=/s>Science</a></ul></nav>"
    assert '[Link: "Science"' in semdom.convert(html, intent="navigate")


def test_no_limit_keeps_every_match():
    assert shown(semdom.convert(site(SHOP), intent="find pricing", max_tokens=0)).count(".50") == 100


def test_every_block_has_an_outcome():
    html = f"""<a href=/a><img alt=Pic></a><p><a href=/a>Kettle</a></p><p>Kettle 1</p><h2>Other</h2>
    <p>A kettle boils the water for the tea of the day. {LONG}</p>"""
    page = semdom.parse(html)._core

    def outcomes(**options):
        result = rendering.render(page, RenderOptions(**options))
        return [outcome for outcome, _ in result.plan.outcomes(result.budget)]

    assert outcomes(intent="kettle", max_tokens=100) == ["duplicate", "kept", "kept", "kept", "partly kept"]
    assert outcomes(intent="gulls")[1] == "off-intent"
    assert outcomes(max_tokens=10, format="text")[-1] == "over budget"


def test_the_answers_survive_on_real_pages(data):
    bench = [sys.executable, "-m", "corpus.bench.intents", data, "--at-least", "0.85"]
    subprocess.run(bench, check=True, cwd=Path(__file__).parents[2])
