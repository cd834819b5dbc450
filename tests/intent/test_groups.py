"""What belongs together stays together: in a view, in heading paths and in the places of a diff."""

import json

import pytest

import semdom
from views import lines, shown

FILLER = "".join(
    f"<h2>Chapter {number}</h2><p>{f'Rain fell on hill {number} and the river rose all night. ' * 6}</p>"
    for number in range(12)
)
INSURERS = [f"{name} {kind}" for name in ("Alder", "Birch", "Cedar", "Elm", "Fir") for kind in ("Gold", "Care", "One")]
LEAD_IN = "The insurance that we accept:"
LISTS = {
    "marked up": f"<p>{LEAD_IN}</p><ul>{''.join(f'<li>{name}' for name in INSURERS)}</ul>",
    "like siblings": f"<p>{LEAD_IN}</p><div>{''.join(f'<div class=i>{name}</div>' for name in INSURERS)}</div>",
    "lines": f"<p><b>{LEAD_IN}</b></p><p>{'<br>'.join(INSURERS)}</p>",
    "links": f"<p>{LEAD_IN}</p><ul>{''.join(f'<li><a href=/{at}>{name}</a>' for at, name in enumerate(INSURERS))}</ul>",
    "columns": f"<p>{LEAD_IN}</p>"
    + "".join(f"<div><ul>{''.join(f'<li>{name}' for name in INSURERS[at : at + 5])}</ul></div>" for at in (0, 5, 10)),
}


def plans(team="$19"):
    cards = (("$4", "Solo"), (team, "Team"), ("$90", "Fleet"))
    return "".join(f"<div><div>{price}/month</div><h3>{name}</h3><p>For {name} use.</p></div>" for price, name in cards)


def headings(html):
    return {node["name"]: node["headings"] for node in json.loads(semdom.convert(html, format="json"))["nodes"]}


@pytest.mark.parametrize("intent", ["What insurance plans do they accept?", "is Elm Care accepted?"])
@pytest.mark.parametrize("html", LISTS.values(), ids=LISTS)
def test_a_list_that_fits_is_whole_and_has_its_lead_in(html, intent):
    view = shown(semdom.convert(f"{FILLER}<h2>Visits</h2>{html}{FILLER}", intent=intent, max_tokens=300))
    assert [each for each in (LEAD_IN, *INSURERS) if each not in view] == []


def test_a_list_that_does_not_fit_says_how_much_is_missing():
    items = "".join(f"<li>Insurer number {number}" for number in range(200))
    view = semdom.convert(f"<p>{LEAD_IN}</p><ul>{items}</ul>", intent="which insurance?", max_tokens=200)
    kept = view.count("Insurer number")
    assert LEAD_IN in view
    assert kept > 10
    assert f'[More: "{200 - kept} of 200 items"' in view


def test_a_definition_comes_with_its_term():
    terms = "".join(f"<dt>option-{number}<dd><p>Sets a size.<p>It needs valve {number}." for number in range(80))
    view = shown(semdom.convert(f"<dl>{terms}</dl>", intent='"valve 41"'))
    assert view == '[Text: "option-41"]\n[…]\n[Text: "It needs valve 41."]'


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"intent": "find pricing"},
        {"intent": "find pricing", "format": "markdown"},
        {"intent": "price", "format": "text"},
    ],
)
def test_a_cards_name_comes_before_its_price(options):
    output = semdom.convert(plans(), **options)
    places = [output.index(each) for each in ("Solo", "$4/", "Team", "$19/", "Fleet", "$90/")]
    assert places == sorted(places)


def test_markdown_with_no_intent_keeps_the_order_of_the_page():
    assert semdom.convert(plans(), format="markdown").startswith("$4/month\n\n### Solo")


def test_focus_on_a_cards_name_shows_all_of_the_card():
    assert (
        shown(semdom.convert(plans(), focus=5))
        == '[…]\n[Heading(3): "Team", id=5]\n[Text: "$19/month · For Team use."]'
    )


def test_a_price_above_its_name_is_under_that_name():
    assert headings(plans())["$19/month"] == ["Team"]
    assert '(in "Team")' in str(semdom.diff(plans(), plans("$21")))


def test_many_cards_are_a_line_each_and_keep_their_names():
    card = "<li><a href=/{0}>Racer {0}</a><p>Road shoes</p><p>Was $400. Now only ${0}.50</p><button>Add</button>"
    view = semdom.convert(f"<ul>{''.join(map(card.format, range(100, 160)))}</ul>", intent="find pricing")
    priced = [line for line in lines(view) if "$" in line]
    assert len(priced) > 15
    assert all(f"Racer {number}" in line and f"${number}.50" in line for number, line in enumerate(priced, 100))
    assert f'[More: "{60 - len(priced)} of 60 items"' in view


@pytest.mark.parametrize(
    "call_out",
    [
        "<div class=admonition><h4>Tip</h4><p>Back up.</p></div>",
        "<div><h4>Tip</h4><p>Back up.</p></div>",
        "<aside><h2>Tip</h2><p>Back up.</p></aside>",
        "<blockquote><h2>Tip</h2><p>Back up.</p></blockquote>",
    ],
)
def test_a_call_out_titles_nothing_after_it(call_out):
    found = headings(f"<h2>Install</h2><p>Unpack it.</p>{call_out}<p>Then restart.</p>")
    assert (found["Back up."][-1], found["Then restart."]) == ("Tip", ["Install"])


@pytest.mark.parametrize(
    "title",
    [
        "<div><h2>Hours</h2></div>",
        "<header><h2>Hours</h2><p>All year</p></header>",
        "<div><h2>Hours</h2><p>All year</p></div>",
    ],
)
def test_a_heading_in_a_wrapper_titles_what_follows_the_wrapper(title):
    assert headings(f"<section>{title}<p>We open at nine.</p></section>")["We open at nine."] == ["Hours"]


def test_a_footer_is_under_no_heading_of_the_article():
    assert headings("<h1>Tides</h1><h2>Spring</h2><p>High.</p><footer><p>Harbour Ltd</p></footer>")["Harbour Ltd"] == []


def table(rows):
    body = "".join(
        f"<tr><td>{number + 1}<td>Runner{chr(97 + number % 26)}{chr(97 + number // 26)}<td>{100 + number * 37 % 61} s"
        "<td>A long remark about the weather and the state of the track on that day"
        for number in range(rows)
    )
    return f"<table><tr><th>Rank<th>Athlete<th>Time<th>Remarks{body}</table>"


def test_a_table_that_does_not_fit_keeps_the_named_row_its_neighbours_and_its_ends():
    view = semdom.convert(table(200), intent="which athlete came after Runnerkd?", max_tokens=200)
    wanted = ("| Athlete |", "Runneraa", "Runnerjd", "Runnerkd", "Runnerld", "Runnerrh", "| … |", " of 200 rows")
    assert [each for each in wanted if each not in view] == []


@pytest.mark.parametrize("format", ["semantic", "markdown", "text"])
def test_a_table_gives_up_columns_before_rows_and_says_so(format):
    output = semdom.convert(table(24), intent="which athlete has the best time?", max_tokens=400, format=format)
    header = next(line for line in output.splitlines() if "Athlete" in line)
    assert output.count("Runner") == 24
    assert ("Time" in header, "Remarks" in header, "…" in header) == (True, False, True)
    assert format != "semantic" or ' of 4 columns", id=1]' in output


def test_a_table_that_fits_is_whole():
    assert shown(semdom.convert(table(5), intent="what is the time of Runnerba?")) == shown(semdom.convert(table(5)))


def test_short_texts_of_one_group_share_a_line_and_stay_apart_in_json():
    html = "<h2>Sizes</h2><ul><li>Small<li>Large</ul><ul><li><a href=/a>Fit</a><li><a href=/b>Care</a><li>Ask us</ul>"
    assert lines(semdom.convert(html))[1:] == ['[Text: "Small · Large · [Fit](#4) [Care](#5) · Ask us"]']
    assert list(headings(html)) == ["Sizes", "Small", "Large", "Fit", "Care", "Ask us"]


def test_a_link_with_a_state_keeps_its_own_line():
    html = "<nav><a href=/a>A</a> <a href=/b>B</a> <a href=/c aria-current=page>C</a> <a href=/d>D</a></nav>"
    assert lines(semdom.convert(html)) == [
        '[Text: "[A](#1) [B](#2)"]',
        '[Link: "C", id=3, current]',
        '[Link: "D", id=4]',
    ]


MENU = "<nav>" + "".join(f'<a href="/{n}">Buckles for belt {n}</a>' for n in range(80)) + "</nav>"


def test_a_question_about_a_products_price_gets_the_price_before_the_menus_that_name_it():
    page = f"{MENU}<main><h1>Silver belt buckle</h1><p class=price>$335.00</p><button>Add to cart</button></main>"
    view = semdom.convert(page, intent="how much is this belt buckle?", max_tokens=120)
    assert '"Silver belt buckle"' in view
    assert "$335.00" in view


def test_the_price_of_a_named_card_comes_with_its_name():
    cards = "".join(f"<div class=card><h3>KR{n}</h3><p>Robotic mower</p><p>${n}9.99</p></div>" for n in range(100, 160))
    view = semdom.convert(f"<h1>Mowers</h1>{cards}", intent="price of the KR142", max_tokens=120)
    assert view.index('"KR142"') < view.index("$1429.99")


def test_a_password_is_reset_by_its_form_and_not_by_the_login():
    login = "<form action=/login><input name=user><input type=password name=secret><button>Entrar</button></form>"
    reset = "<form action=/password_forgotten><label>Correio <input name=mail></label><button>Enviar</button></form>"
    page = f"{MENU}{login}<main>{reset}</main>"
    assert '[Textbox: "Correio"' in semdom.convert(page, intent="reset my password", max_tokens=120)


def test_an_outline_for_a_form_in_another_language_has_the_pages_own_form():
    form = "<form><label>Nimi <input></label><label>Osoite <input></label><button>Lähetä</button></form>"
    view = semdom.convert(f"{MENU}<main>{form}</main>", intent="register", max_tokens=150)
    assert "nothing matches the task" in view
    assert all(f'"{name}"' in view for name in ("Nimi", "Osoite", "Lähetä"))


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ('<a href=/a><img src=a.png alt="Oak chair"> Oak chair</a>', ['[Link: "Oak chair", id=1]']),
        ('<a href=/a><img src=a.png alt="gift_card"> Vouchers</a>', ['[Link: "Vouchers", id=1]']),
        ("<a href=/a>Bora Bora</a>", ['[Link: "Bora Bora", id=1]']),
        ('<p>Hen</p><img src=a.png alt="241D2AF6-56C5-4927-B5A2-ABE25FC9B371">', ['[Text: "Hen"]']),
        ("<h3><button>Care</button></h3>", ['[Button: "Care", id=2]']),
        ("<p>Sizes:</p><ul><li>Small<li>Large</ul>", ['[Text: "Sizes: Small · Large"]']),
        ("<blockquote>It is cold</blockquote><p>No.</p>", ['[Text: "> It is cold"]', '[Text: "No."]']),
    ],
)
def test_the_view_says_each_thing_once_and_as_what_it_is(html, lines):
    assert semdom.convert(html).partition("## Semantic Map\n")[2].splitlines() == lines


def test_each_panel_of_a_set_of_tabs_says_whose_it_is():
    tabs = "".join(f"<button role=tab aria-controls={name}>{name}</button>" for name in ("Bash", "Fish"))
    panels = "".join(f"<div role=tabpanel id={name}><pre>install {name[0]}</pre></div>" for name in ("Bash", "Fish"))
    view = semdom.convert(f"<div role=tablist>{tabs}</div>{panels}", intent="how do I install it?")
    assert view.endswith('[Text: "Bash:"]\n[Code: "install B"]\n[Text: "Fish:"]\n[Code: "install F"]\n')


def test_a_heading_that_says_what_was_asked_comes_with_its_first_sentence():
    mentions = "".join(f"<p>Shared services grew in year {n}, and shared services shrank later.</p>" for n in range(40))
    page = f"<h2>What are shared services?</h2><p>One unit does the paperwork for all.</p><h2>History</h2>{mentions}"
    assert "One unit does the paperwork" in semdom.convert(page, intent="what are shared services?", max_tokens=150)


def test_the_kind_of_a_control_is_never_said_to_be_absent():
    assert "Not on this page" not in semdom.convert("<button>Save</button>", intent="click the Save button")


def test_a_diff_for_a_task_keeps_what_the_page_announces():
    page = "<h2>Prices</h2><p>$4 a month</p><h2>Account</h2><p>Jo Marsh</p>"
    change = semdom.diff(page, page + "<p role=status>Saved.</p>", intent="find pricing")
    assert "Saved." in str(change)


def test_a_price_comes_with_the_label_above_it():
    story = "".join(f"<p>Pressed by hand from the seeds of orchard {n}, and bottled that day.</p>" for n in range(40))
    page = f"<h1>Seed oil</h1>{story}<p>30 ml bottle</p><p class=price>$13</p><button>Add to cart</button>"
    assert "30 ml bottle" in semdom.convert(page, intent="how much does it cost")


def test_a_duration_is_found_where_no_word_of_the_question_is_near_it():
    reviews = "".join(f"<p>Reader {name} was glad to complete it, and would take it again.</p>" for name in "ABCD" * 8)
    page = f"<h1>Course</h1><h2>Reviews</h2>{reviews}<h2>Includes</h2><p>7 hours of material</p>"
    assert "7 hours" in semdom.convert(page, intent="how long does it take to complete?", max_tokens=150)
