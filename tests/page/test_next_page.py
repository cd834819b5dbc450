"""The link to the next page is found in any language, and nothing else is taken for it."""

import pytest

import semdom

SITE = "https://shop.test"


def next_url(markup, path="/bikes"):
    found = semdom.parse(f"<h1>Bikes</h1>{markup}", url=SITE + path).next_url
    return found and found.removeprefix(SITE)


@pytest.mark.parametrize(
    "label",
    ["Next", "NEXT ›", "Nächste", "Suivant »", "Siguiente", "Вперёд", "Следующая", "Επόμενη", "التالي", "下一页",
     "次へ", "다음", "ถัดไป", "Next 20 results", "« Older posts", "›",
     "<i class='fa fa-angle-right'></i>", "Load more"],
)  # fmt: skip
def test_a_label_in_any_language(label):
    assert next_url(f"<div class=pager><a href=/bikes?offset=20>{label}</a></div>") == "/bikes?offset=20"


@pytest.mark.parametrize(
    "markup",
    [
        "<a href=/b>Next page</a>",
        "<a href=/b>Pagina successiva</a>",
        "<a href=/b title='Nächste Seite - Ergebnis 31 bis 60'><img src=a.gif></a>",
        "<a href=/b aria-label='Go to next page'><svg></svg></a>",
        "<link rel=next href=/b><a href=/b>next</a>",
        "<ul class=pagination><li class=next><a rel=next href=/b>Zulu words</a></ul>",
    ],
)
def test_a_link_whose_address_says_nothing(markup):
    assert next_url(markup) == "/b"


@pytest.mark.parametrize(
    "pager",
    [
        "<a href=l_1>1</a> <b>2</b> <a href=l_3>3</a> <a href=l_4>4</a> <a href=l_9>»</a>",
        "<a href=l_1>1</a> [2] <a href=l_3>[3]</a>",
        "<ul><li><a href=l_1>1</a><li class=active><a href=l_2>2</a><li><a href=l_3>3</a></ul>",
        "<a href=l_1>Page 1</a> <a aria-current=page href=l_2>Page 2</a> <a href=l_3>Page 3</a>",
        "<a href=l_1>۱</a> ۲ <a href=l_3>۳</a>",
    ],
)
def test_the_number_after_the_current_one(pager):
    assert next_url(f"<div class=pages>{pager}</div>") == "/l_3"


def test_the_address_decides_between_older_and_newer():
    pager = (
        "<div class=nav-previous><a href=/blog/page/5/>Older posts</a></div>"
        "<div class=nav-next><a href=/blog/page/3/>Newer posts</a></div>"
    )
    assert next_url(pager, "/blog/page/4/") == "/blog/page/5/"


def test_a_list_that_scrolls_declares_its_next_page():
    assert next_url("<link rel=next href='?page=2'>") == "/bikes?page=2"


@pytest.mark.parametrize(
    "end",
    [
        "<span>Next</span>",
        "<span class=disabled><a href='?page=4'>Next</a></span>",
        "<a aria-disabled=true href='?page=4'>Next</a>",
        "<a href='?page=3'>Next page</a>",
        "<a href=#>Next page</a>",
        "<a href='?page=1'>»</a>",
        "<a hidden href='?page=4'>Next page</a>",
    ],
)
def test_the_last_page_has_none(end):
    numbers = "<a rel=prev href='?page=2'>‹</a> <a href='?page=1'>1</a> <a href='?page=2'>2</a> <b>3</b>"
    assert next_url(f"<nav class=pagination>{numbers} {end}</nav>", "/bikes?page=3") is None


@pytest.mark.parametrize(
    "markup",
    [
        "<div class=carousel><a class=next href=/slides/b>Next</a></div>",
        "<a rel=next class=next href=/other>Next article</a>",
        "<link rel=next href=/other><a rel=next href=/other>How we built our new shop</a>",
        "<meta property=article:published_time content=2024-01-01><a rel=next href=/other>Next</a>",
        "<a rel=next href='/?p=48213'>Nächster Beitrag</a>",
        "<a href=/plan>What to do next with your old bike</a>",
        "<a href=/a>Read more</a> <a href=/b>»</a>",
        "<p>Size: <b>7</b> <a href=/eight>8</a> <a href=/nine>9</a>",
        "<div class=calendar><a href=/d/3>3</a> 4 <a href=/d/5>5</a> <a class=next href=/m/2>»</a></div>",
        "<a href=/thread/9>A thread</a> (<a href=/thread/9/page-2>2</a> <a href=/thread/9/page-3>3</a>)",
        "<p>A claim 1<a href=#n2>2</a>",
        "<a href='javascript:go(2)'>Next page</a>",
    ],
)
def test_what_is_not_the_next_page(markup):
    assert next_url(markup) is None


def test_a_button_is_found_though_it_has_no_address():
    page = semdom.parse(
        "<button>Buy</button><nav aria-label=Pagination><button>Back</button><button>Next</button></nav>"
    )
    assert [page.element(id).name for id in page._core.next_links()] == ["Next"]
    assert page.next_url is None


def test_the_address_stays_relative_where_the_page_has_none():
    assert semdom.parse("<a href='?page=2'>Next</a>").next_url == "?page=2"
