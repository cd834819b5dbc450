"""What the service answers, to the clients of defuddle.md and Jina Reader and to any other."""

import json
from urllib.parse import quote

import pytest
import yaml

import semdom
from semdom import options, tokens
from semdom.service.query import checked_url, url_in_path
from serving import connect, failure
from web import answer, css, redirect

PROSE = "Bikes can be hired by the day or by the week, and helmets are free of charge. " * 4
PAGE = f"""<html lang=en><title>Hire "a" bike</title><meta name=description content="Bikes for hire">
<meta name=author content="Ada Byron"><meta property=article:published_time content=2026-03-01>
<nav><a href=/>Home</a></nav><main><h1>Hire "a" bike</h1><p id=intro>{PROSE}<a href=/terms>Terms</a>
<p><img src=/bike.png alt="A red bike" width=400 height=300><h2>Prices</h2><p class=price>A day costs €12, or zwölf.
<table><tr><th>Size<th>Height<tr><td>S<td>160<tr><td>M<td>175</table></main>"""
READ = {"intent": "read content", "format": "markdown"}
JSON = {"Accept": "application/json"}


def split(response):
    assert response.status_code == 200, response.text
    _, head, content = response.text.split("---\n", 2)
    return yaml.safe_load(head), content.removeprefix("\n")


def test_an_upload_is_markdown_by_its_name_or_its_type(serve):
    client, source = serve(), b"# Hire\n\n- Bikes\n"
    for upload in (("a.md", source, "application/octet-stream"), ("a", source, "text/markdown")):
        assert client.post("/", files={"file": upload}).text.endswith("\n\n# Hire\n\n- Bikes\n")


def test_a_form_is_decoded_as_browsers_decode_it(serve):
    form = b"format=text&html=%3cp%3E50%+%2B+%C3%A9+%zz+%4"
    assert (
        serve().post("/", content=form, headers={"Content-Type": "application/x-www-form-urlencoded"}).text
        == "50% + é %zz %4\n"
    )


def test_get_gives_the_main_content_after_the_front_matter_of_defuddle(web, serve):
    url = web.serve(PAGE, "/hire%0A") + "?a=1&b=%2F"
    response = serve().get(f"/{url}")
    head, content = split(response)
    assert response.headers["Content-Type"] == "text/markdown; charset=utf-8"
    assert content == semdom.convert(PAGE, url=url, **READ)
    assert "Home" not in content
    assert head == {
        "title": 'Hire "a" bike',
        "author": "Ada Byron",
        "site": "127.0.0.1",
        "published": "2026-03-01",
        "source": url,
        "domain": "127.0.0.1",
        "language": "en",
        "description": "Bikes for hire",
        "word_count": len(content.split()),
    }
    assert web.requests[0][1] == "/hire%0A?a=1&b=%2F"


@pytest.mark.parametrize(
    ("path", "url"),
    [
        ("shop.test/a%2Fb", "https://shop.test/a%2Fb"),
        ("shop.test:8443", "https://shop.test:8443"),
        ("shop.test/?next=http://a.test", "https://shop.test/?next=http://a.test"),
        ("http:/shop.test/a", "http://shop.test/a"),
        ("https%3A%2F%2Fshop.test%2Fa%3Fb%3D1", "https://shop.test/a?b=1"),
        ("shop.test%2Fa", "https://shop.test/a"),
    ],
)
def test_url_in_the_path(path, url):
    path, _, query = path.encode().partition(b"?")
    assert checked_url(url_in_path(b"/" + path, query)) == url


def test_jina_json_and_jina_lines(web, serve):
    url, client = web.serve(PAGE), serve(style="jina")
    content = semdom.convert(PAGE, url=url, **READ)
    data = {"title": 'Hire "a" bike', "description": "Bikes for hire", "url": url, "publishedTime": "2026-03-01"}
    data |= {"content": content, "usage": {"tokens": tokens.count(content)}}
    assert client.get(f"/{url}", headers=JSON).json() == {"code": 200, "status": 20000, "data": data}
    lines = f'Title: Hire "a" bike\n\nURL Source: {url}\n\nPublished Time: 2026-03-01\n\nMarkdown Content:\n'
    assert client.get(f"/{url}", headers={"Accept": "application/json, text/plain, */*"}).text == lines + content


def test_headers(web, serve):
    url, client = web.serve(PAGE), serve()
    cases = [
        ({"X-Intent": "find pricing"}, {"intent": "find pricing"}),
        ({"X-Intent": "zwölf".encode()}, {"intent": "zwölf"}),
        ({"X-Respond-With": "markdown"}, {"intent": None}),
        ({"X-Return-Format": "Text"}, {"intent": None, "format": "text"}),
        ({"X-Respond-With": "semantic", "X-Intent": "prices"}, {"intent": "prices", "format": "semantic"}),
        ({"X-Target-Selector": "nav"}, {"intent": None, "select": "nav"}),
        ([("X-Remove-Selector", ".price"), ("X-Remove-Selector", "table")], {"exclude": ".price, table"}),
        ({"X-Retain-Links": "text", "X-Retain-Images": "none"}, {"urls": False, "images": False}),
        ({"X-Max-Tokens": "40", "X-Timeout": "900"}, {"max_tokens": 40}),
    ]
    for headers, same in cases:
        response = client.get(
            f"/{url}", headers=[*(headers.items() if isinstance(headers, dict) else headers), *JSON.items()]
        )
        assert response.json()["data"]["content"] == semdom.convert(PAGE, url=url, **READ | same), headers


def test_the_page_itself_is_never_served_as_html(web, serve):
    response = serve().get(f"/{web.serve(PAGE)}", headers={"X-Respond-With": "html"})
    assert response.text == PAGE
    assert (response.headers["Content-Type"], response.headers["X-Content-Type-Options"]) == (
        "text/plain; charset=utf-8",
        "nosniff",
    )


def test_every_way_to_post_gives_the_same_and_fetches_nothing(web, serve):
    page, client = f"<link rel=stylesheet href=/a.css>{PAGE}", serve()
    fields = {"url": web.url(), "urls": "false", "max_tokens": "", "exclude": "table"}
    as_json = json.dumps(fields | {"html": page, "urls": False, "max_tokens": None})
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    requests = [
        {"content": as_json, "headers": {"Content-Type": "application/json"}},
        {"content": as_json.encode("utf-8-sig"), "headers": form},
        {"content": as_json.encode("utf-16"), "headers": {"Content-Type": "application/json"}},
        {"json": {"html": page, "url": web.url(), "retainLinks": "none", "removeSelector": ["table", "hr"]}},
        {"data": fields | {"html": page}},
        {"data": fields, "files": {"file": ("page.html", f"<meta charset=cp1252>{page}".encode("cp1252"))}},
        {"data": fields, "files": {"html": (None, page)}},
        {"params": fields, "content": page.encode("cp1252"), "headers": {"Content-Type": "text/html; charset=latin1"}},
        {"params": fields, "content": page, "headers": form},
    ]
    expected = semdom.convert(page, url=web.url(), urls=False, exclude="table", **READ)
    assert [split(client.post("/", **request))[1] for request in requests] == [expected] * len(requests)
    assert split(client.post("/", json={"html": "", "url": web.url()}))[1] == ""
    assert web.requests == []


def test_text_in_json_is_not_decoded_again_and_may_hold_half_an_emoji(serve):
    client = serve()
    for html, text in [("<meta charset=koi8-r><p>é", "é"), ("\ufeff<p>é", "é"), ("<p>cut \ud83d", "cut \ufffd")]:
        body = json.dumps({"html": html, "format": "text", "encoding": "latin1"})
        assert client.post("/", content=body).text == f"{text}\n"


def test_post_fetches_a_url_with_its_headers_and_cookies(web, serve):
    url, client = web.serve(PAGE), serve()
    own = {"Authorization": "Bearer jina_key", "X-Set-Cookie": "a=1; Path=/, b=2; Secure"}
    response = client.post("/", json={"url": url, "headers": {"X-Key": "k"}, "front_matter": False}, headers=own)
    assert response.text == semdom.convert(PAGE, url=url, **READ)
    assert [web.requests[0][2][name] for name in ("X-Key", "Cookie", "Authorization")] == ["k", "a=1; b=2", None]


@pytest.mark.parametrize("style", ["defuddle", "jina"])
def test_max_tokens_holds_for_the_whole_answer(serve, style):
    client = serve(style=style)
    for limit in (60, 150, 400):
        text = client.post("/", json={"html": PAGE * 9, "intent": "", "max_tokens": float(limit)}).text
        assert limit // 2 < tokens.count(text) <= limit
    assert failure(client.post("/", json={"html": PAGE, "max_tokens": 3}))[0] == 400


def test_records_and_chunks(serve):
    client = serve()
    table = {"caption": None, "header": ["Size", "Height"], "rows": [["S", "160"], ["M", "175"]]}
    lines = client.post("/", json={"html": PAGE, "extract": "tables"})
    assert (lines.headers["Content-Type"], lines.json().items() > table.items()) == ("application/x-ndjson", True)
    enveloped = client.post("/", json={"html": PAGE}, headers=JSON | {"X-Respond-With": "tables"})
    assert enveloped.json()["data"]["tables"] == [lines.json()]
    chunks = client.post("/", json={"html": PAGE, "chunks": True, "max_tokens": 50, "overlap": 10}).text.splitlines()
    expected = [chunk.text for chunk in semdom.parse(PAGE).chunks(50, 10, **READ)]
    assert [json.loads(line)["text"] for line in chunks] == expected
    assert len(expected) > 2


def test_warnings_reach_the_client(web, serve):
    client = serve()
    shell = client.get(f"/{web.serve('<div id=app></div><script src=app.js></script>')}")
    assert "needs a browser" in split(shell)[0]["warning"]
    assert "needs a browser" in shell.headers["X-Warning"]
    unstyled = client.get(f"/{web.serve('<link rel=stylesheet href=gone.css><p>Hi', '/b')}", headers=JSON)
    assert "a stylesheet did not load" in unstyled.json()["data"]["warning"]
    for _ in range(2):
        assert (
            split(client.post("/", json={"html": PAGE, "select": ".é"}))[0]["warning"] == "nothing visible matches '.é'"
        )
    assert "X-Warning" not in client.post("/", json={"html": PAGE}).headers


def test_bad_requests_name_their_cause(web, serve):
    client = serve()
    cases = [
        ({"json": {}}, 400, "needs a `url` or `html`"),
        ({"json": []}, 400, "a JSON object"),
        ({"content": "{", "headers": {"Content-Type": "application/json"}}, 400, "not valid JSON"),
        ({"content": "[" * 100_000, "headers": {"Content-Type": "application/json"}}, 400, "not valid JSON"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}, 400, "form is damaged"),
        ({"content": "x", "headers": {"Content-Type": "image/png"}}, 415, "send JSON"),
        ({"json": {"html": 5}}, 400, "html must be of type str"),
        ({"json": {"html": "a", "colour": 1}}, 400, "'colour' is unknown"),
        ({"json": {"html": "a", "intent": {}}}, 400, "intent must be of type str"),
        ({"json": {"html": "a", "headers": [1]}}, 400, "headers must be a mapping"),
        ({"json": {"url": web.url(), "select": "a["}}, 400, "selector"),
        ({"json": {"url": web.url(), "render": "always"}}, 400, "start it with --render"),
        ({"json": {"html": "a"}, "headers": {"X-Max-Tokens": "many"}}, 400, "X-Max-Tokens must be a whole number"),
        ({"json": {"html": "a"}, "headers": {"X-Timeout": "nan"}}, 400, "timeout must be between"),
        ({"json": {"html": "a"}, "headers": {"X-Respond-With": "screenshot"}}, 400, "choose from content"),
        ({"files": {"html": b"%PDF-1.7\n\0\0"}}, 422, "PDF"),
    ]
    for request, status, cause in cases:
        found = failure(client.post("/", **request))
        assert (found[0], cause in found[1]) == (status, True), found
    assert failure(client.delete("/"))[0] == 405
    assert [failure(client.get(path))[0] for path in ("/favicon.ico", "/robots.txt", "/word", "/.env")] == [404] * 4
    assert web.requests == []


def test_a_failing_site_gives_a_fitting_status(web, serve):
    client = serve()
    assert failure(client.get(f"/{web.url('/gone')}")) == (502, f"{web.url('/gone')} answered HTTP 404 Not Found")
    assert failure(client.get(f"/{web.serve(answer('%PDF', headers={'Content-Type': 'application/pdf'}))}"))[0] == 415
    assert failure(client.get(f"/{web.serve(redirect('file:///page.html'))}"))[0] == 502


def test_no_request_names_a_file(serve, tmp_path):
    client, secret = serve(), tmp_path / "secret.html"
    secret.write_text("<p>classified")
    for name in ("rules", "root", "tokenizer"):
        assert failure(client.post("/", json={"html": "a", name: str(secret)})) == (
            400,
            f"the field {name!r} is not open to requests",
        )
    for url in (secret.as_uri(), str(secret)):
        assert failure(client.post("/", json={"url": url}))[0] == 400
    assert [client.get(f"/{path}").status_code for path in (secret.as_uri(), secret, quote(str(secret), safe=""))] == [
        400,
        404,
        404,
    ]
    assert "classified" not in client.post("/", json={"html": str(secret)}).text
    (tmp_path / "a.css").write_text("p { display: none }")
    linking = {"html": f"<link rel=stylesheet href={tmp_path}/a.css><p>Shown", "url": secret.as_uri()}
    assert "Shown" in client.post("/", json=linking).text


def test_the_cache_serves_any_options_and_nothing_fetched_with_credentials(web, serve):
    def counting(handler):
        answer(f"<p>Visit {len(web.requests)}")(handler)

    url, client = web.serve(counting), serve()

    def visit(url=url, **headers):
        return client.get(f"/{url}", headers={"X-Respond-With": "text", **headers}).text.strip()

    assert visit(**{"X-Set-Cookie": "me=1"}) == "Visit 1"
    assert visit() == visit(**{"X-Target-Selector": "p"}) == "Visit 2"
    assert visit(**{"X-Set-Cookie": "me=1"}) == "Visit 3"
    assert [visit(url.replace("://", "://ada:word@")) for _ in range(2)] == ["Visit 4", "Visit 5"]
    assert visit() == "Visit 2"
    assert visit(**{"X-No-Cache": "true"}) == visit() == "Visit 6"


def test_cookies_do_not_pass_from_one_request_to_the_next(web, serve):
    client = serve()
    web.serve(css(""), "/a.css")
    client.get(f"/{web.serve(answer('<link rel=stylesheet href=a.css>', headers={'Set-Cookie': 'me=1'}))}")
    client.get(f"/{web.serve('<p>Next', '/next')}")
    assert [headers["Cookie"] for _, _, headers in web.requests] == [None, "me=1", None]


def test_the_schema_lists_every_option_that_names_no_file(serve):
    client = serve()
    fields = client.get("/openapi.json").json()["components"]["schemas"]["Request"]["properties"]
    declared = options.ParseOptions.declared | options.RenderOptions.declared | options.FetchOptions.declared
    assert declared.keys() - fields.keys() == {"rules", "root", "tokenizer"}
    assert fields["format"]["enum"] == ["semantic", "markdown", "text", "json"]
    assert client.get("/health").json() == {"status": "ok", "version": semdom.__version__}
    with connect(client, b"not http\r\n\r\n") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
