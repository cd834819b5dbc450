"""Answers that are odd, and that browsers read all the same."""

import asyncio
import gzip
import json
import threading
import zlib

import pytest

import semdom
from captures import Capture
from semdom.fetching.headers import content_type, refresh_target
from web import answer, eventually

CODE = "if a<b and c>d:\n    print('&amp;')"


def text(url, **options):
    return semdom.fetch(url, **options).render(format="text").strip()


def raw(data):
    return lambda handler: handler.wfile.write(data)


def typed(body, media_type):
    return answer(body, headers={"Content-Type": media_type})


def test_early_hints_are_passed_over(web):
    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>; rel=preload\r\n\r\n"
    assert text(web.serve(raw(hints * 2 + b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Late"))) == "Late"


def test_a_pasted_url_and_pasted_headers(web):
    web.serve("<p>Here", "/a/bc")
    assert text(web.url("/a\\b\nc"), headers={"Content-Length": "5"}) == "Here"


def test_two_content_types(web):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=koi8-r\r\nContent-Type: text/html\r\n\r\n"
    assert text(web.serve(raw(head + "<p>Да".encode("koi8-r")))) == "Да"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("text/plain;charset=gbk, text/html", ("text/html", None)),
        ("text/html;charset=gbk;a=b, text/html;x=y", ("text/html", "gbk")),
        ('TEXT/HTML; a="x, text/plain"; charset="GBK"', ("text/html", "gbk")),
        ("text/html, cannot-parse, */*, ", ("text/html", None)),
        ("html", ("", None)),
    ],
)
def test_content_type(header, expected):
    assert content_type(header) == expected


@pytest.mark.parametrize(("name", "compress"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_compressed_answer_that_is_cut_off(web, name, compress):
    whole = compress("".join(f"<p>Line {number}" for number in range(5000)).encode())
    assert text(web.serve(answer(whole, headers={"Content-Encoding": name}))).endswith("Line 4999")
    with pytest.raises(semdom.FetchError, match="the answer was cut off"):
        text(web.serve(answer(whole[: len(whole) // 2], headers={"Content-Encoding": name})))


@pytest.mark.parametrize(
    "media_type",
    [
        "text/x-python",
        "application/yaml",
        "application/x-yaml",
        "application/rss+xml",
        "application/xml",
        "text/xml",
        "application/json",
        "application/x-sh",
        "application/toml",
        "application/x-ndjson",
        "application/octet-stream",
    ],
)
def test_source_and_data_stay_as_they_are(web, media_type):
    assert text(web.serve(typed(CODE, media_type))) == CODE


def test_a_feed_and_json_are_text_but_xhtml_and_a_snapshot_are_pages(web):
    feed = '<?xml version="1.0"?>\n<rss><channel><title>News</title></channel></rss>'
    assert text(web.serve(typed(feed, "application/rss+xml"))) == feed
    assert text(web.serve(typed('{"a": "<b>"}', "application/json"))) == '{"a": "<b>"}'
    xhtml = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><body><p>Page</p></body></html>'
    assert text(web.serve(typed(xhtml, "application/xml"))) == "Page"
    capture = Capture()
    capture.text("Captured", capture.element("p"))
    assert text(web.serve(typed(json.dumps(capture.result()), "application/json"))) == "Captured"


def test_markdown_is_read_as_markdown(web):
    page = semdom.fetch(web.serve(typed("# Title\n\n- one\n", "text/markdown")))
    assert page.render(format="markdown") == "# Title\n\n- one\n"


def test_latin_1_means_windows_1252(web):
    assert text(web.serve(typed("“quoted” – €5".encode("cp1252"), "text/plain; charset=iso-8859-1"))) == "“quoted” – €5"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<meta http-equiv=refresh content="0; /next">Moved', "Next"),
        ("<META CONTENT=\"1,URL='next'\" HTTP-EQUIV=Refresh>" + "<p>Moved" * 1000, "Next"),
        ('<base href=/next/><meta http-equiv=refresh content="0;url=../next?a=1&amp;b">', "Next"),
        (answer("Moved", headers={"Refresh": "0; url=/next"}), "Next"),
        ('<!-- <meta http-equiv=refresh content="0; url=/next"> -->Here', "Here"),
        ("<script>'<meta http-equiv=refresh content=0;url=/next>'</script>Here", "Here"),
        ('<noscript><meta http-equiv=refresh content="0; url=/next"></noscript>Here', "Here"),
        ('<meta http-equiv=refresh content="300; url=/next">Here', "Here"),
        ('<meta http-equiv=refresh content="0; url=/#top">Here', "Here"),
        ('<meta http-equiv=refresh content="0; url=app://open">Here', "Here"),
    ],
    ids=range(10),
)
def test_refresh(web, page, expected):
    web.serve("<p>Next", "/next")
    assert text(web.serve(page)) == expected


@pytest.mark.parametrize(
    ("value", "target"),
    [
        ("0.5 url = a b", "a b"),
        ('.9;"a"b', "a"),
        ("00;urn", "urn"),
        ("0", None),
        ("0x;a", None),
        ("10;a", None),
        (";a", None),
    ],
)
def test_refresh_syntax(value, target):
    assert refresh_target(value) == target


def test_refreshes_in_a_circle_end(web):
    web.serve('<meta http-equiv=refresh content="0;/">', "/other")
    with pytest.raises(semdom.FetchError, match="more than 20 redirects"):
        text(web.serve('<meta http-equiv=refresh content="0;/other">'))


def test_a_timeout_leaves_no_thread_and_no_socket(web):
    closed = threading.Event()

    def silent(handler):
        handler.rfile.read()
        closed.set()

    url, before = web.serve(silent), set(threading.enumerate())
    with pytest.raises(semdom.FetchError, match=r"within 1\.5 s"):
        text(url, timeout=1.5)
    assert closed.wait(20)
    assert eventually(lambda: set(threading.enumerate()) <= before)


def test_a_name_server_that_hangs_does_not_outlast_the_timeout(web, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: web.ending.wait(60) and answered.set())
    with pytest.raises(semdom.FetchError, match=r"within 0\.3 s"):
        text(web.url(host="localhost"), timeout=0.3)
    assert not answered.is_set()


def test_fetch_works_inside_an_event_loop_as_in_a_notebook(web):
    async def cell():
        return text(web.serve("<p>Here"))

    assert asyncio.run(cell()) == "Here"
