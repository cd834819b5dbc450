import json

import pytest

import semdom
from views import ids, lines, shown

MENU = "<nav><a href=/a>A</a> <a href=/b>B</a> <a href=/c>C</a></nav>"
COUNTRIES = "<select aria-label=Country>" + "".join(f"<option>Land{number}" for number in range(40)) + "</select>"


def test_a_menu_is_printed_once():
    assert lines(semdom.convert(f"{MENU}<p>Body</p>{MENU}"))[1:] == ['[Text: "Body"]']


@pytest.mark.parametrize("format", ["markdown", "text", "json"])
def test_other_formats_keep_twins(format):
    assert semdom.convert(f"{MENU}<p>x</p>{MENU}".replace(">B<", ">Bee<"), format=format).count("Bee") == 2


def test_a_picture_and_a_title_that_link_to_one_place_are_one_link():
    html = "<a href=/k><img alt='A photo'></a><h3><a href=/k>Kettle</a></h3>"
    assert lines(semdom.convert(html)) == ['[Heading(3): "[Kettle](#3)", id=2]']


def test_a_line_that_names_the_control_beside_it_is_dropped():
    html = "<p>Search for:</p><input title='Search for:'><p><button>Menu</button><p>Menu<p>Menus"
    assert lines(semdom.convert(html)) == [
        '[Textbox: "Search for:", id=2]',
        '[Button: "Menu", id=3]',
        '[Text: "Menus"]',
    ]


def test_an_image_that_its_caption_repeats_is_dropped():
    assert lines(semdom.convert("<p><img alt='The pier'></p><p>The pier</p>")) == ['[Text: "The pier"]']


@pytest.mark.parametrize(
    "control",
    [
        "<button>Edit</button>",
        "<a href=#>Edit</a>",
        "<a href='javascript:edit(this)'>Edit</a>",
        "<a href=/e onclick='edit(this)'>Edit</a>",
        "<a href=/e{}>Edit</a>",
    ],
)
def test_controls_that_may_do_different_things_are_never_merged(control):
    html = "".join(f"<p>{control.format(number)}</p>" for number in range(6))
    assert [len(ids(semdom.convert(html, intent=intent))) for intent in (None, "edit")] == [6, 6]


def test_a_link_that_only_its_method_sets_apart_is_kept():
    html = "<p><a href=/7>Post</a><p><a href=/7 data-method=delete><img alt=Delete></a>"
    assert ids(semdom.convert(html)) == {1, 2}


def test_a_name_that_is_repeated_beside_other_text_is_kept():
    cards = "".join(f"<p><a href=/{number}>Item {number}</a><p>${number}" for number in range(5))
    assert semdom.convert(cards * 2).count("Item") == 10


def test_a_run_of_equal_lines_is_counted():
    assert lines(semdom.convert("<p>Yes</p>" * 9)) == ['[Text: "Yes"]', '[More: "8 more of the same", id=2]']
    assert lines(semdom.convert("<p>Yes</p>" * 3)) == ['[Text: "Yes · Yes · Yes"]']


def test_a_long_list_of_options_is_folded_with_its_count():
    assert shown(semdom.convert(COUNTRIES)).endswith('"Land4"], more_options=35]')
    assert shown(semdom.convert(COUNTRIES, intent="select Land33")).endswith('"Land33"], more_options=34]')
    assert shown(semdom.convert(COUNTRIES, focus=1)).endswith('"Land39"]]')
    assert len(json.loads(semdom.convert(COUNTRIES, format="json"))["nodes"][0]["state"]["options"]) == 40


def test_under_a_budget_a_long_run_gives_way_to_the_rest_of_the_page():
    items = "".join(f"<li>Item {number}" for number in range(200))
    view = lines(semdom.convert(f"<ul>{items}</ul><button>Save</button>", max_tokens=200))
    kept = view[0].count("Item")
    assert view[1:] == [f'[More: "{200 - kept} of 200 items", id={kept + 1}]', '[Button: "Save", id=201]']


def test_a_footer_link_that_is_already_shown_is_dropped():
    html = f"{MENU}<footer><a href=/a>A</a> <a href=/terms>Terms</a></footer>"
    assert lines(semdom.convert(html))[1:] == ['[Link: "Terms", id=5]']
