"""A fetched page is read with its stylesheets."""

import threading
import uuid

import pytest

import semdom
from semdom.fetching import stylesheets
from web import answer, css, redirect, run

BODY = "<p>In stock<p class=badge-out>Sold out"
HIDE = ".badge-out { display: none }"


def linking(*hrefs):
    return "".join(f'<link rel=stylesheet href="{href}">' for href in hrefs) + BODY


def text(url, **options):
    return " ".join(semdom.fetch(url, **options).render(format="text").split())


def paths(web):
    return [path for _, path, _ in web.requests]


def test_linked_sheet_hides_text_unless_it_is_turned_off(web):
    web.serve(css(HIDE), "/theme.css")
    url = web.serve(linking("/theme.css"))
    assert text(url) == "In stock"
    assert run("convert", url, "--format", "text", "--no-stylesheets").stdout == "In stock\n\nSold out\n"
    assert paths(web) == ["/", "/theme.css", "/"]


def test_imports_are_relative_to_where_their_sheet_was_found(web):
    web.serve(redirect("/v2/css/main.css"), "/assets/main.css")
    web.serve(css("@import url( '../parts/a.css' );"), "/v2/css/main.css")
    web.serve(css('@import "b.css"; @import "a.css";'), "/v2/parts/a.css")
    web.serve(css(HIDE), "/v2/parts/b.css")
    assert text(web.serve(f"<base href=/assets/><style>@import 'main.css';</style>{BODY}")) == "In stock"
    assert len(paths(web)) == len(set(paths(web))) == 5


def test_only_sheets_that_apply_are_fetched(web):
    links = "<link rel=stylesheet media=print href=a.css><link rel='alternate stylesheet' href=b.css>"
    assert text(web.serve(f"{links}<!-- <link rel=stylesheet href=c.css> -->{BODY}")) == "In stock Sold out"
    assert paths(web) == ["/"]


def test_sheets_load_side_by_side(web):
    all_asked = threading.Barrier(4, timeout=20)

    def waiting(handler):
        all_asked.wait()
        css(HIDE)(handler)

    assert text(web.serve(linking(*(web.serve(waiting, f"/{n}.css") for n in range(4))))) == "In stock"


def test_a_sheet_is_fetched_once_for_a_site_unless_it_forbids_that_or_credentials_are_sent(web):
    kept = f"/{uuid.uuid4()}.css"
    web.serve(css(HIDE, {"Cache-Control": "max-age=600"}), kept)
    web.serve(css(""), "/no-store.css")
    url = web.serve(linking(kept, "/no-store.css"))
    assert text(url, headers={"Cookie": "me=1"}) == text(url) == text(url) == "In stock"
    assert [headers["Cookie"] for _, path, headers in web.requests if path == kept] == ["me=1", None]
    assert paths(web).count("/no-store.css") == 3


def test_headers_and_logins_go_to_sheets_of_the_same_origin_alone(web):
    url = web.serve(linking(web.serve(css(""), "/own.css"), web.serve(css(HIDE), "/cdn.css", "localhost")))
    assert text(url.replace("://", "://ada:word@"), headers={"X-Key": "k"}) == "In stock"
    sent = {path: (headers["X-Key"], bool(headers["Authorization"])) for _, path, headers in web.requests}
    assert sent == {"/": ("k", True), "/own.css": ("k", True), "/cdn.css": (None, False)}


def test_sheet_in_another_encoding_and_sheet_in_a_data_url(web):
    web.serve(css(".épuisé { display: none }".encode("cp1252"), {"Content-Type": "text/css;charset=latin1"}), "/a.css")
    assert (
        text(web.serve(linking("/a.css", "data:text/css,.badge-out%7Bdisplay:none%7D") + "<p class=épuisé>Non"))
        == "In stock"
    )


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (answer("", 404), "answered HTTP 404"),
        (answer(HIDE), "is text/html, not CSS"),
        (css(" " * 5_000_001), "is too large"),
        (redirect("file:///theme.css"), "only http and https"),
    ],
)
def test_a_sheet_that_fails_gives_a_warning_and_the_others_apply(web, sheet, cause):
    url = web.serve(linking(web.serve(sheet, "/bad.css"), web.serve(css(HIDE), "/good.css")))
    with pytest.warns(semdom.SemdomWarning, match=f"hidden text may show, since a stylesheet did not load: .*{cause}"):
        assert text(url) == "In stock"


def test_a_sheet_on_disk_is_never_read(web, tmp_path):
    (tmp_path / "theme.css").write_text(HIDE)
    with pytest.warns(semdom.SemdomWarning, match="only http and https"):
        assert text(web.serve(linking((tmp_path / "theme.css").as_uri()))) == "In stock Sold out"


def test_a_sheet_that_hangs_does_not_cost_the_page(web):
    url = web.serve(linking(web.serve(answer(delay=60), "/slow.css")))
    with pytest.warns(semdom.SemdomWarning, match="no full answer in time"):
        assert text(url, timeout=2) == "In stock Sold out"


def test_endless_imports_end(web, monkeypatch):
    monkeypatch.setattr(stylesheets, "MOST_SHEETS", 5)
    web.serve(lambda handler: css(f'@import "{handler.path}x";')(handler), "/a.css")
    with pytest.warns(semdom.SemdomWarning, match="more than 5 stylesheets"):
        text(web.serve(linking("/a.css?x")))
    assert len(web.requests) == 6
