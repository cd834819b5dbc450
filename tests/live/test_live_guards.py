"""What a session may open and load."""

import pytest

from semdom import ActionError, FetchError, OptionError
from semdom.live import Session
from semdom.live.browser.permissions import Permissions
from semdom.live.options import SessionOptions
from web import id_of, redirect


@pytest.fixture(scope="module")
def limited(offline):
    with Session(allowed_hosts=["shop.test", "*.cdn.test"], allow_file=True, timeout=20) as session:
        yield session


@pytest.mark.parametrize(
    "url", ["file:///page.html", "FILE:/page.html", "javascript:1", "data:,a", "chrome://version", "view-source:a.test"]
)
def test_only_http_opens_by_default(url):
    with Session() as session:
        for call in (lambda: session.open(url), lambda: session.act("navigate", url=url)):
            with pytest.raises(OptionError, match="only http and https"):
                call()


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://shop.test:8443/a", True),
        ("http://SHOP.test./", True),
        ("http://a.b.cdn.test/", True),
        ("http://xn--bcher-kva.test/", True),
        ("http://cdn.test/", False),
        ("http://evilcdn.test/", False),
        ("http://www.shop.test/", False),
        ("http://shop.test.evil.test/", False),
        ("http://shop.test@evil.test/", False),
        ("http://evil.test\\@shop.test/", False),
        ("ws://evil.test/", False),
    ],
)
def test_host_patterns(url, is_allowed):
    assert Permissions(SessionOptions(allowed_hosts="shop.test, *.cdn.test,bücher.test")).allows(url) == is_allowed


@pytest.mark.parametrize("hosts", ["", "*", "https://shop.test", "shop.test:80", "a.test,,b.test"])
def test_bad_host_list(hosts):
    with pytest.raises(OptionError, match="allowed_hosts takes names"):
        Session(allowed_hosts=hosts)


def test_uploads_are_off_by_default():
    with pytest.raises(ActionError, match="--upload-dir"):
        Permissions(SessionOptions()).files_to_upload("cv.txt")


def test_file_urls_with_the_flag(limited, tmp_path):
    (tmp_path / "a page.html").write_text("<h1>Local</h1>")
    assert "Local" in limited.open((tmp_path / "a page.html").as_uri())


def test_other_hosts_do_not_open_even_by_redirect(limited, web):
    outside = web.serve("<h1>Outside</h1>", "/outside", "other.test")
    with pytest.raises(OptionError, match="not among the allowed hosts"):
        limited.open(outside)
    web.serve(redirect(outside), "/hop")
    with pytest.raises(FetchError, match="redirects to a host that is not allowed"):
        limited.open(web.serve(redirect(web.url("/hop", "a.cdn.test")), host="shop.test"))
    assert web.hosts() == {"shop.test", "a.cdn.test"}


def test_no_request_leaves_the_allowed_hosts(limited, web):
    outside = web.serve("<h1>Outside</h1>", "/outside", "other.test")
    web.serve(redirect(outside), "/hop")
    framed = web.serve(f"<p>Framed</p><img src={outside}>", "/frame", "a.cdn.test")
    page = f"""<iframe src={outside}></iframe><iframe src={framed}></iframe><img src=/hop>
        <a href=/hop>Hop</a> <a href={outside} target=_blank>Tab</a>
        <button onclick="fetch('{outside}'); new WebSocket('ws{outside[4:]}')">Send</button>"""
    view = limited.open(web.serve(page, host="shop.test"))
    assert "Framed" in view
    for name in ("Hop", "Tab", "Send"):
        reply = limited.act("click", id_of(name, view))
        assert f"**Blocked:** {outside} is not on an allowed host\n" in reply
        assert reply.endswith("No changes\n")
    assert web.hosts() == {"shop.test", "a.cdn.test"}


def test_a_login_in_the_url_is_neither_shown_nor_saved(web, session):
    image = web.url("/b.png").replace("//", "//bo:other-secret@")
    url = web.serve(f'<a href=/next>Next</a><img src=/a.png alt=Own><img src="{image}" alt=Other>')
    assert f"**URL:** {url}\n" in session.open(url.replace("//", "//ada:url-secret@"))
    assert f"[Next]({url}next)" in session.page().render(format="markdown")
    assert "-secret" not in session.snapshot()
