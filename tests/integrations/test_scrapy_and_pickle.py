import pickle
import subprocess
import sys

import pytest

import semdom
from crawls import write
from web import answer, id_of

STYLED = "<link rel=stylesheet href=s.css><h1>Tides</h1><p class=x>Hidden<p class=y>Imported<p><a href=a>Shown</a>"


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_a_scrapy_response_brings_its_url_charset_and_type():
    from scrapy.http import HtmlResponse, Response, TextResponse

    url = "https://a.test/x/"
    body = "<a href=y>Привет</a>".encode("koi8-r")
    html = HtmlResponse(url, body=body, headers={"Content-Type": "text/html; charset=koi8-r"})
    assert semdom.convert(html, format="markdown") == "[Привет](https://a.test/x/y)\n"
    assert semdom.parse(html, url="https://b.test/").url == "https://b.test/"
    markdown = TextResponse(url, body=b"# A\n\n*b*", headers={"Content-Type": "text/markdown; charset=utf-8"})
    assert semdom.convert(markdown, format="text") == "A\n\nb\n"
    with pytest.raises(semdom.InputError, match="PDF"):
        semdom.parse(Response(url, body=b"%PDF-1.7"))


def test_a_pickled_page_needs_none_of_its_files(tmp_path):
    sheets = [
        write(tmp_path / "s.css", "@import 'sub/t.css'; .x{display:none}"),
        write(tmp_path / "sub/t.css", ".y{display:none}"),
    ]
    pages = [
        semdom.parse(write(tmp_path / "a.html", STYLED), exclude="h1"),
        semdom.parse(tmp_path / "a.html", url="https://a.test/b/"),
        semdom.parse(write(tmp_path / "b.md", "# Title\n\n- one")),
    ]
    for sheet in sheets:
        sheet.unlink()
    script = "import pickle, sys; print(*(page.render() for page in pickle.load(sys.stdin.buffer)))"
    shown = subprocess.run([sys.executable, "-X", "utf8", "-c", script], input=pickle.dumps(pages), capture_output=True)
    assert shown.stdout.decode().splitlines() == (" ".join(page.render() for page in pages) + "\n").splitlines()
    assert pages[0].render(format="text") == "Shown\n"


def test_a_fetched_page_keeps_its_stylesheets(web):
    web.serve(answer(".x, .y { display: none }", headers={"Content-Type": "text/css"}), "/s.css")
    page = semdom.fetch(web.serve(STYLED))
    assert again(again(page)).render(format="text") == "Tides\n\nShown\n"


def test_a_live_page_keeps_its_ids(session, web):
    script = "this.insertAdjacentHTML('beforebegin', '<button>New</button>')"
    add = id_of("Add", session.open(web.serve(f'<button onclick="{script}">Add</button>')))
    session.act("click", add)
    page = session.page()
    assert (again(page).render(), again(page).element(add).name) == (page.render(), "Add")


def test_a_diff_keeps_its_changes_and_options():
    old, new = (f"<h1>Plans</h1><p>Team: ${price}/month<p>Since {price}87" for price in (19, 20))
    for diff in (
        semdom.diff(old, new, intent=semdom.Policy(terms=["team"])),
        semdom.diff(old, "<p>Gone", max_tokens=200),
    ):
        assert (again(diff).changes, str(again(diff))) == (diff.changes, str(diff))
