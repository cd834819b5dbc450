"""`semdom.fetch`, and URLs on the command line."""

import gzip
import json
import socket

import pytest

import semdom
from web import answer, redirect, run

SHELL = "<div id=app></div><script>app.innerHTML = '<h1>Made by a script</h1>'</script>"


def text(url, **options):
    return semdom.fetch(url, **options).render(format="text").strip()


def test_links_resolve_against_the_url_after_redirects(web, monkeypatch):
    monkeypatch.setenv("SEMDOM_CHROMIUM", "/no/browser/is/needed")
    web.serve("<a href=next>Next</a>", "/caf%C3%A9/page")
    page = semdom.fetch(web.serve(redirect("/café/page".encode().decode("latin-1"))))
    assert page.render(format="markdown").strip() == f"[Next]({web.url('/caf%C3%A9/next')})"


@pytest.mark.parametrize(
    ("body", "content_type", "options"),
    [
        ("<meta charset=utf-8><p>Привет".encode("koi8-r"), "text/html; charset=KOI8-R", {}),
        ("<meta charset=koi8-r><p>Привет".encode("koi8-r"), "text/html; charset=nonsense", {}),
        ("<p>Привет".encode("cp1251"), 'text/html; charset="utf-8"', {"encoding": "windows-1251"}),
        ("Привет".encode("koi8-r"), "text/plain; charset=koi8-r", {}),
    ],
)
def test_charset(web, body, content_type, options):
    assert text(web.serve(answer(body, headers={"Content-Type": content_type})), **options) == "Привет"


def test_plain_text_is_not_read_as_markup(web):
    url = web.serve(answer("a <b> &amp;\n  c", headers={"Content-Type": "text/plain"}))
    assert text(url) == "a <b> &amp;\n  c"


def test_compressed_answer(web):
    assert text(web.serve(answer(gzip.compress(b"<p>Small"), headers={"Content-Encoding": "gzip"}))) == "Small"


def test_size_limit_holds_after_decompression(web):
    url = web.serve(answer(gzip.compress(b" " * 5_000_000), headers={"Content-Encoding": "gzip"}))
    with pytest.raises(semdom.LimitError, match="larger than 100000 bytes"):
        semdom.fetch(url, max_bytes=100_000)


def test_time_limit_holds_for_an_answer_that_drips(web):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        while not web.ending.wait(0.05):
            handler.wfile.write(b"a")

    with pytest.raises(semdom.FetchError, match=r"within 0\.3 s"):
        semdom.fetch(web.serve(drip), timeout=0.3)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (answer("<h1>Gone</h1>", 404), "answered HTTP 404 Not Found"),
        (redirect("/"), "more than 20 redirects"),
        (redirect("file:///page.html"), "only http and https"),
        (redirect("http://[bad"), "cannot fetch"),
        (answer(b"%PDF-1.7", headers={"Content-Type": "application/pdf"}), "is application/pdf, not a web page"),
        (answer("<p>Half", headers={"Content-Length": 500}), "cut off"),
        (answer("<p>Plain", headers={"Content-Encoding": "gzip"}), "compression is damaged"),
    ],
)
def test_bad_answers_name_their_cause(web, page, message):
    with pytest.raises(semdom.FetchError, match=message):
        semdom.fetch(web.serve(page))


def test_refused_connection_hides_the_login(offline):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(semdom.FetchError, match=r"^cannot fetch http://127[\d.:]+/: Connection refused$"):
            semdom.fetch(f"http://ada:secret@127.0.0.1:{unused.getsockname()[1]}/")


@pytest.mark.parametrize("url", ["file:///page.html", "javascript:1", "http://", "http://localhost:port/", "", 7])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(semdom.OptionError):
        semdom.fetch(url)


def test_page_that_only_forwards_is_followed(web):
    web.serve("<p>Here", "/new")
    assert text(web.serve('<meta http-equiv="refresh" content="0; url=/new">Moved')) == "Here"


def test_cookies_last_through_redirects_and_netrc_is_not_read(web, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ada password made-up")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    web.serve("<p>In", "/in")
    semdom.fetch(web.serve(answer(status=302, headers={"Location": "/in", "Set-Cookie": "seen=1"})))
    headers = web.requests[-1][2]
    assert (headers["Cookie"], headers["Authorization"]) == ("seen=1", None)


def test_proxy_settings(web, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url(""))
    web.serve("<p>By proxy", web.url("/", "localhost"))
    assert text(web.url("/", "localhost")) == "By proxy"
    monkeypatch.setenv("no_proxy", "localhost")
    assert text(web.serve("<p>Direct", host="localhost")) == "Direct"


@pytest.mark.parametrize("render", ["never", "always"])
def test_headers_go_to_their_own_origin_alone(web, render):
    web.serve(redirect(web.serve("<p>Elsewhere", "/there", "localhost")), "/hop")
    headers = {"X-Key": "k", "Cookie": "a=1"}
    assert text(web.serve(redirect("/hop")), headers=headers, render=render) == "Elsewhere"
    sent = {path: (headers["X-Key"], headers["Cookie"]) for _, path, headers in web.requests if "icon" not in path}
    assert sent == {"/": ("k", "a=1"), "/hop": ("k", "a=1"), "/there": (None, None)}


def test_bad_header_is_not_echoed():
    with pytest.raises(semdom.OptionError, match=r"^the header X-Key must be one line of text$"):
        semdom.fetch("http://localhost/", headers={"X-Key": "secret\r\nHost: b"})


def test_script_shell_gets_a_browser(web):
    assert text(web.serve(f"<script>confirm('Sure?')</script>{SHELL}")) == "Made by a script"


def test_script_shell_without_a_browser_warns(web, monkeypatch):
    with pytest.warns(semdom.SemdomWarning, match="render is 'never'"):
        assert text(web.serve(SHELL), render="never") == ""
    monkeypatch.setenv("SEMDOM_CHROMIUM", "/no/browser")
    with pytest.warns(semdom.SemdomWarning, match="there is no browser at /no/browser"):
        assert text(web.url()) == ""


def test_http_error_in_a_browser(web):
    with pytest.raises(semdom.FetchError, match="HTTP 503"):
        semdom.fetch(web.serve(answer("<p>Later", 503)), render="always")


def test_convert_command_takes_a_url(web):
    done = run("convert", web.serve("<h1>Hello</h1>"), "--format", "markdown", "--header", "X-Key: a:b")
    assert (done.returncode, done.stdout, web.requests[0][2]["X-Key"]) == (0, "# Hello\n", "a:b")
    failed = run("convert", web.url("/absent"))
    assert (failed.returncode, failed.stderr) == (1, f"Error: {web.url('/absent')} answered HTTP 404 Not Found\n")
    assert run("convert", web.url(), "--header", "no colon").returncode == 2


def test_snapshot_command_saves_frames_and_no_secrets(web, tmp_path):
    inner = web.serve("<button>Pay</button><input type=password aria-label=PIN value=inner-secret>", "/pay", "pay.test")
    url = web.serve(
        f"""<meta name=csrf-token content=meta-secret><title>Shop</title><iframe src="{inner}"></iframe>
        <input type=hidden value=hidden-secret><input type=password aria-label=Word value=Shop>
        <script>const token = "script-secret"</script>"""
    )
    assert run("snapshot", url, "-o", tmp_path / "page.json").returncode == 0
    saved = (tmp_path / "page.json").read_text()
    assert "-secret" not in saved
    assert json.loads(saved)["semdom"] == 1
    view = semdom.convert(tmp_path / "page.json")
    assert view.startswith("# Shop\n")
    for line in ('[Button: "Pay", id=1]', '[Textbox: "PIN", id=2, filled', '[Textbox: "Word", id=3, filled'):
        assert line in view
