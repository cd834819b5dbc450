"""`--fetch`: lists and sitemaps, politeness, and resuming."""

import gzip
import threading
import time

import pytest

import semdom
from crawls import contents, errors_in, html, ids_in, records_in, write
from semdom.batch.discover import url_lists
from web import answer, redirect

A, B = "https://a.test/x?ids=1,2", "https://a.test/y"


def fetch(lists, out, **options):
    return semdom.convert_batch(lists, out, **{"fetch": True, "as_": "jsonl", "format": "text", "jobs": 1} | options)


def listing(tmp_path, urls):
    return write(tmp_path / "urls.txt", "\n".join(urls))


def paths(web):
    return [path for _, path, _ in web.requests]


def test_a_list_is_fetched_politely(web, tmp_path):
    lock, running, most, times = threading.Lock(), [], [], []

    def counted(send):
        def serve(handler):
            with lock:
                running.append(1)
                most.append(len(running))
            time.sleep(0.02)
            running.pop()
            send(handler)

        return serve

    def busy_once(handler):
        times.append(time.monotonic())
        (answer("<p>Later") if times[1:] else answer(status=429, headers={"Retry-After": "1"}))(handler)

    web.serve(
        answer("User-agent: *\nDisallow: /private\nDisallow: /*.zip$", headers={"Content-Type": "text/plain"}),
        "/robots.txt",
    )
    web.serve(counted(answer(".x { display: none }", headers={"Content-Type": "text/css"})), "/s.css")
    page = "<link rel=stylesheet href=/s.css><p class=x>Hidden<p><a href=/linked>Shown</a>"
    pages = [web.serve(counted(answer(page)), f"/{n}") for n in range(8, 0, -1)]
    others = [
        web.serve(busy_once, "/busy"),
        web.serve(redirect(web.serve("<p>Elsewhere", "/moved", "localhost")), "/old"),
        web.serve(answer("# Title\n\n*a*", headers={"Content-Type": "text/markdown"}), "/notes"),
    ]
    refused = [
        web.url("/private/a"),
        web.url("/a.zip"),
        web.serve(redirect("/private/b"), "/detour"),
        web.url("/missing"),
    ]
    pdf = web.serve(answer("%PDF-", headers={"Content-Type": "application/pdf"}), "/paper")
    out = tmp_path / "out"

    summary = fetch(listing(tmp_path, [*pages, pages[0] + "#again", *others, *refused, pdf, "not a URL"]), out)

    assert ids_in(out) == pages + others
    assert [record["text"] for record in records_in(out)[-4:]] == ["Shown\n", "Later\n", "Elsewhere\n", "Title\n\na\n"]
    assert records_in(out)[-2]["url"] == web.url("/moved", "localhost")
    causes = {error["source"].rpartition("/")[2]: error["cause"] for error in errors_in(out)}
    assert all(causes.pop(name).startswith("robots.txt disallows") for name in ("a", "a.zip", "detour"))
    assert ("404" in causes.pop("missing"), list(causes), summary.skipped) == (True, ["urls.txt:18"], 1)
    assert (max(most), times[1] - times[0] >= 1) == (2, True)
    assert (paths(web).count("/robots.txt"), paths(web).count("/s.css")) == (2, 1)
    assert not {"/linked", "/private/a", "/private/b", "/a.zip"} & set(paths(web))


def test_ctrl_c_keeps_what_was_fetched_and_a_rerun_asks_for_the_rest(web, tmp_path):
    urls = [
        web.serve(html(0), "/"),
        web.serve(answer(status=500), "/a/b.html"),
        web.serve(answer(html(2), delay=60), "/c?d"),
    ]
    web.pages["/c"] = web.pages.pop("/c?d")

    def interrupt(now):
        if now.urls_left == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(listing(tmp_path, urls), tmp_path / "out", as_="files", retries=0, progress=interrupt)
    web.pages |= {"/a/b.html": html(1), "/c": html(2)}
    web.requests.clear()
    summary = fetch(listing(tmp_path, urls), tmp_path / "out", as_="files")
    assert (summary.pages, summary.failed, sorted(paths(web))) == (3, 0, ["/a/b.html", "/c?d", "/robots.txt"])
    assert {name.partition("/")[2] for name in contents(tmp_path / "out")} == {"index.txt", "a/b.txt", "c_d.txt"}


def test_a_sitemap_says_which_pages_changed_and_which_went(web, tmp_path):
    def publish(**dates):
        entries = (
            f"<url><loc> {web.url('/' + name)} </loc><lastmod>{date}</lastmod></url>" for name, date in dates.items()
        )
        web.serve(answer(gzip.compress(f'<urlset xmlns="urn:x">{"".join(entries)}</urlset>'.encode())), "/part.xml.gz")

    for name in "abc":
        web.serve(f"<p>Page {name}", f"/{name}")
    parts = "".join(f"<sitemap><loc>{web.url(path)}</loc></sitemap>" for path in ("/part.xml.gz", "/index.xml"))
    index = web.serve(f'\n<?xml version="1.0"?><sitemapindex>{parts}</sitemapindex>', "/index.xml")
    publish(a="2026-01-01", b="2026-01-01", c="2026-01-01")
    fetch(index, tmp_path)

    web.serve(answer(status=500), "/part.xml.gz")
    summary = fetch(index, tmp_path, drop_gone=True, retries=0)
    assert (summary.pages, summary.failed) == (3, 1)

    web.serve("<p>Changed", "/a")
    publish(a="2026-02-01", b="2026-01-01")
    summary = fetch(index, tmp_path, drop_gone=True)
    assert ([record["text"] for record in records_in(tmp_path)], summary.new_pages) == (["Page b\n", "Changed\n"], 1)
    assert summary.failed == 0


def test_nothing_is_fetched_from_a_site_whose_robots_file_fails(web, tmp_path):
    web.serve(answer(status=503, headers={"Retry-After": "3600"}), "/robots.txt")
    fetch(listing(tmp_path, [web.serve(html(1), "/a"), web.url("/b")]), tmp_path / "out")
    assert paths(web) == ["/robots.txt"]
    assert ["Retry-After" in error["cause"] for error in errors_in(tmp_path / "out")] == [True, True]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f'# Pages, by hand\r\n\r\n {A}  # first\r\n"{B}"'.encode("utf-8-sig")),
        ("a.txt", f"URL\r{A}\r{B}\r".encode("utf-16")),
        ("a.txt", f"Title\tAddress\nOne, two\t{A}\nThree\t{B}\n".encode()),
        ("a.csv", f"url\n{A}\n{B}\n".encode()),
        ("a.csv", f'"{A}",1\n{B},2\n'.encode()),
        ("a.csv", f"sep=;\nPreise\n\nBild; URL ;Größe\nhttps://a.test/i;{A};1,5\n;;\n;{B};2\n".encode("cp1252")),
        ("a.jsonl", f'{{"url": "{A}"}}\n\n{{"url": "{B}"}}'.encode()),
        (
            "a.xml",
            f'<urlset xmlns:i="i"><url><i:image><i:loc>x</i:loc></i:image><loc>{A}</loc></url>'
            f"<url><loc><![CDATA[{B}]]></loc></url></urlset>".encode("utf-16"),
        ),
    ],
)
def test_lists_are_read_as_people_save_them(name, content):
    assert [listed.url for listed in url_lists.read(content, name, "url")] == [A, B]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "# Nothing yet", "lists no URL"),
        ("a.html", "<!doctype html><p>A page", "takes lists of URLs and sitemaps"),
        ("a.csv", f"from,to\n{B},{B}", "--url-field"),
        ("a.xlsx", b"PK\x03\x04", "plain text or CSV"),
        ("a.xml", "<urlset><url><loc>a&b</loc>", "not valid XML"),
    ],
)
def test_a_bad_list_is_refused_before_anything_is_written(tmp_path, offline, name, content, message):
    with pytest.raises(semdom.InputError, match=message):
        fetch(write(tmp_path / name, content), tmp_path / "out")
    assert not (tmp_path / "out").exists()
