"""What an index needs of a batch: chunks, records, addresses, and a folder that follows its inputs."""

import gzip
import hashlib
import io
import json
import os
import zipfile
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import semdom
from crawls import (
    HTML_TYPE,
    contents,
    errors_in,
    html,
    ids_in,
    jsonl,
    members,
    records_in,
    response,
    responses,
    rows,
    write,
)
from semdom.batch import discover
from semdom.batch.columns import columns
from semdom.batch.events import RawPage
from semdom.batch.rows import encode, take
from semdom.batch.settings import FieldNames, RecordOptions, checked_settings
from semdom.batch.store.shards import open_shard
from semdom.cli import main

SHOP = "<html lang=de><h1>Räder</h1><ul>" + "".join(
    f"<li class=card><h3><a href=/{name}>{name}</a></h3><p class=price>{price} €</p><button>Buy</button>"
    for name, price in (("Gravel", "1.299,00"), ("City", "499,90"), ("Cargo", "3.150,00"))
)


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def convert(inputs, out, **options):
    return semdom.convert_batch(inputs, out, **{"as_": "jsonl", "jobs": 1} | options)


def manual(*topics):
    sections = (f"<h2 id={topic}>On {topic}</h2><p>" + f"This sentence is about {topic}. " * 7 for topic in topics)
    return "<html lang=en><title>Manual</title><h1>Manual</h1>" + "".join(sections)


@pytest.mark.parametrize("kind", ["files", "parquet"])
def test_a_chunk_is_a_row_whose_id_lasts_while_its_text_does(site, out, kind):
    page = write(site / "guide" / "a b.html", manual("tyres", "brakes", "gears"))
    write(site / "empty.html", "")
    write(site / "notes.md", "# Notes\n\nSome *words*.\n")
    options = {"as_": kind, "chunks": 60, "base_url": "https://docs.test/v2"}
    summary = convert(site, out, **options)

    before = records_in(out)
    chunks = semdom.parse(page, url="https://docs.test/v2/guide/a%20b.html").chunks(60)
    assert [(row["url"], tuple(row["headings"]), row["text"], row["tokens"]) for row in before[:-1]] == [
        (chunk.url, chunk.headings, chunk.text, chunk.tokens) for chunk in chunks
    ]
    assert list(before[1]) == ["id", "page_id", "url", "headings", "text", "tokens", "metadata"]
    assert (before[1]["page_id"], before[1]["url"]) == (
        "guide/a b.html",
        "https://docs.test/v2/guide/a%20b.html#brakes",
    )
    assert "Some *words*." in before[-1]["text"]
    assert (summary.pages, summary.rows) == (3, 4)

    write(page, manual("tyres", "chains", "brakes", "gears"))
    summary = convert(site, out, **options)
    assert (summary.new_pages, summary.rows, len(set(ids_in(out)))) == (1, 5, 5)
    assert {row["id"]: row["text"] for row in before}.items() < {r["id"]: r["text"] for r in records_in(out)}.items()


def test_the_chunks_of_a_crawl_are_known_by_url_and_repeats_are_numbered(site, out):
    twice = manual("tyres", "brakes", "brakes")
    write(site / "a.warc", response("<urn:new-in-every-crawl>", twice.encode(), HTML_TYPE, url="https://a.test/x"))
    write(site / "b.jsonl", jsonl([{"html": "<p>Same"}] * 2))
    convert(site, out, chunks=60, format="text")
    _, second, third, *unnamed = ids_in(out)
    assert (second.partition("#")[0], third) == ("https://a.test/x", f"{second}-2")
    assert [id.partition("#")[0] for id in unnamed] == ["b.jsonl:1", "b.jsonl:2"]


def test_offers_are_typed_rows_that_resume(site, out):
    write(site / "shop.jsonl", jsonl({"id": f"s{n}", "url": f"https://shop.test/{n}", "html": SHOP} for n in range(2)))
    write(site / "z.html", "<p>No offer here")
    summary = convert(site, out / "parquet", extract="offers", as_="parquet", shard_size=1)
    assert (summary.pages, summary.rows, summary.failed) == (3, 6, 0)
    table = pq.read_table(out / "parquet")
    assert (table.schema.field("amount").type, table.schema.field("id").type) == (pa.decimal128(38, 9), pa.int64())
    assert table.select(["page_id", "page_url", "name", "amount", "currency", "was", "url"]).to_pylist()[4] == {
        "page_id": "s1",
        "page_url": "https://shop.test/1",
        "name": "City",
        "amount": Decimal("499.90"),
        "currency": "EUR",
        "was": None,
        "url": "https://shop.test/City",
    }

    write(site / "a.html", SHOP)
    convert(site, out / "jsonl", extract="offers")
    assert b'"name":"City","amount":499.90,' in contents(out / "jsonl")["0000000-000000.jsonl"]
    write(site / "a.html", "<p>Closed")
    assert convert(site, out / "jsonl", extract="offers").rows == 6
    assert [row["page_id"] for row in records_in(out / "jsonl")] == ["s0"] * 3 + ["s1"] * 3


@pytest.mark.parametrize("kind", ["posts", "items", "tables", "links", "data"])
def test_every_kind_of_record_fits_its_parquet_columns(tmp_path, kind):
    posts = "".join(
        f"<article class=comment><span class=author>{name}</span> <time datetime=2026-01-02>2 January 2026</time>"
        "<p>I have ridden this one for a year, and like it.</p></article>"
        for name in ("Ada", "Bo", "Cy")
    )
    table = "<table><tr><th>Size<th>Rider<tr><td>S<td>160 cm<tr><td>M<td>175 cm</table>"
    data = '<script type=application/ld+json>{"@type": "Store", "name": "Räder"}</script>'
    page = semdom.parse({"posts": posts, "tables": table, "data": data}.get(kind, SHOP), url="https://shop.test/")
    settings = checked_settings("parquet", 1, FieldNames(), {}, RecordOptions(extract=kind))
    shard = open_shard(tmp_path / "a.parquet", settings)
    shard.add(1, "p", encode(RawPage(""), take(page, page.url, settings), {}, False, settings))
    shard.finish()

    found, expected = records_in(tmp_path), getattr(page, kind)()
    assert list(found[0]) == list(columns(settings.records))
    for row, record in zip(found, expected, strict=True):
        if kind == "data":
            assert json.loads(row["data"]) == record
        else:
            assert json.dumps([row[name] for name in record.__slots__]) == json.dumps(
                [getattr(record, name) for name in record.__slots__]
            )


def test_a_mirror_has_addresses_stylesheets_and_metadata(site, out):
    write(site / "css" / "site.css", ".x { display: none }")
    head = "<html lang=en-GB><title>Tides</title><meta name=date content=2026-03-04><h1>Tides</h1>"
    for name, href in (("a/up.html", "../css/site.css"), ("a/b/é.html", "/css/site.css")):
        write(site / name, f"{head}<link rel=stylesheet href={href}><p class=x>Hidden<p><a href=next>Next</a>")
    write(site / "rows.jsonl", jsonl([{"html": "<p>Row", "page": 7}]))
    convert(site, out, base_url="https://docs.test/", format="markdown")

    first, second, row = records_in(out)
    assert (first["url"], first["text"]) == (
        "https://docs.test/a/b/%C3%A9.html",
        "# Tides\n\n[Next](https://docs.test/a/b/next)\n",
    )
    assert (second["url"], "Hidden" in second["text"]) == ("https://docs.test/a/up.html", False)
    digest = hashlib.sha256(first["text"].encode()).hexdigest()
    assert first["metadata"]["page"] == {"title": "Tides", "language": "en-GB", "date": "2026-03-04", "hash": digest}
    assert (row["url"], row["metadata"]["page"], row["metadata"]["semdom_page"]["title"]) == (None, 7, None)


def test_json_can_be_the_object_and_error_pages_can_be_left_out(site, out):
    missing = response("missing", b"<p>Not found", HTML_TYPE, status="404 Not Found")
    write(site / "a.warc", missing + response("found", "<p>a\nb\u2028c".encode(), HTML_TYPE))
    summary = convert(site, out, format="json", json_object=True, skip_error_pages=True)
    [record] = records_in(out)
    assert record["text"] == json.loads(semdom.convert("<p>a\nb\u2028c", format="json", url="https://site.test/"))
    assert summary.skipped == 1


def test_a_duplicate_is_skipped_until_the_page_that_it_repeats_goes(site, out):
    for name in ("a.html", "b.html", "c.html"):
        write(site / name, "<p>The same")
    other = write(site.with_name("other") / "d.html", "<p>Not named later, but still there")
    options = {"skip_duplicates": True, "base_url": "https://docs.test/"}
    assert convert([site, other], out, **options).skipped == 2

    (site / "a.html").unlink()
    assert convert(site, out, **options).new_pages == 0
    summary = convert(site, out, drop_gone=True, **options)
    assert ids_in(out) == ["other/d.html", "site/b.html"]
    assert (summary.pages, summary.skipped) == (2, 1)


def test_a_renamed_input_is_not_written_twice(site, out):
    write(site / "a.html", html(1))
    write(site / "b.jsonl", jsonl(rows(2)))
    twin = write(site / "c.jsonl", jsonl(rows(2, start=2)))
    convert(site, out)
    (site / "a.html").rename(site / "new.html")
    (site / "b.jsonl").rename(site / "new.jsonl")
    # Another crawl of the same size and time takes the place of a deleted one.
    os.utime(write(site / "d.jsonl", jsonl(rows(2, start=4))), ns=(0, twin.stat().st_mtime_ns))
    twin.unlink()
    assert convert(site, out).new_pages == 3
    assert sorted(ids_in(out)) == ["new.html", *(f"p{n}" for n in range(6))]


def test_a_deleted_file_is_written_again_and_a_higher_limit_is_accepted(site, out):
    write(site / "a.html", html(1))
    write(site / "b.md", "# Title")
    write(site / "bad.jsonl", jsonl(rows(1)) + b"bad\n")
    write(site / "large.html", html(2, padding=5000))
    convert(site, out, as_="files", format="markdown", max_bytes=1000)
    assert ["max" in error["cause"] for error in errors_in(out)] == [False, True]
    (out / "a.md").unlink()
    summary = convert(site, out, as_="files", format="markdown", max_bytes=10_000)
    assert (summary.pages, summary.new_pages, summary.failed) == (4, 2, 1)
    assert {name for name in contents(out) if "errors" not in name} == {"a.md", "b.md", "bad.jsonl/p0.md", "large.md"}
    with pytest.raises(semdom.OptionError, match="--max-bytes was 10000"):
        convert(site, out, as_="files", format="markdown", max_bytes=1000)


def zipped(files, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_wacz_markdown_and_mislabelled_records(site, out):
    pdf = response("pdf", b"%PDF-1.7", HTML_TYPE, extra=["WARC-Identified-Payload-Type: application/pdf"])
    markdown = response("md", b"# Title\n\n- a\n- b\n", "Content-Type: text/markdown")
    files = {
        "archive/1.warc.gz": members(responses(rows(2))),
        "archive/2.warc": pdf + markdown,
        "indexes/index.cdx.gz": gzip.compress(b"test,site)/"),
        "pages/pages.jsonl": b'{"format": "json-pages-1.0"}',
        "datapackage.json": b"{}",
    }
    write(site / "a.wacz", zipped(files))
    inner = zipped({"archive/data.warc": responses(rows(1, start=2))[0]}, zipfile.ZIP_DEFLATED)
    write(site / "b.wacz", zipped({"crawl.wacz": inner, "datapackage.json": b"{}"}))
    write(site / "cut.wacz", zipped(files)[:-30])
    summary = convert(site, out, format="markdown")
    assert ids_in(out) == ["p0", "p1", "md", "p2"]
    assert records_in(out)[2]["text"] == "# Title\n\n- a\n- b\n"
    assert (summary.skipped, [error["source"] for error in errors_in(out)]) == (1, ["cut.wacz"])


@pytest.mark.parametrize("pattern", ["{}", "{}/*", "{}/**/*.html", "file://{}", "file://{}/*", "file://{}/**/*.html"])
def test_every_way_to_name_a_site_finds_the_same_pages(site, out, pattern):
    pages = ["Seite.html", "deep/er/page.html", "my_files/kept.html", "sub/page.html"]
    for name in [*pages, "Seite-Dateien/frame.html", "sub/page_fichiers/ad.html", ".git/x.html", "sub/.cache/y.html"]:
        write(site / name, html(1))
    found = discover.discover([pattern.format(site)], out, checked_settings("files", 1, FieldNames(), {}))
    assert sorted(file.name for file in found) == pages


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("urls.txt", "# Docs\r\nhttps://a.test/\r\nhttps://a.test/b\r\n".encode("utf-16")),
        ("rows.csv", "id,html\n1,<p>a\n"),
        ("sitemap.xml.gz", gzip.compress(b'<?xml version="1.0"?><urlset xmlns="x"><url><loc>https://a.test/')),
    ],
)
def test_a_list_is_not_taken_for_a_page(site, out, name, content):
    with pytest.raises(semdom.OptionError, match="--fetch"):
        convert(write(site / name, content), out)
    assert not out.exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--chunks 100 --as files", "needs --as jsonl"),
        ("--chunks 100 --extract offers", "cannot be combined"),
        ("--chunks 100 --overlap 100", "overlap"),
        ("--overlap 10", "needs --chunks"),
        ("--extract offers --format text", "--format shapes"),
        ("--json-object --as jsonl", "with --format json"),
        ("--base-url https://a.test/?page=1", "no query"),
    ],
)
def test_flags_that_do_not_fit_are_refused(site, out, flags, message):
    result = CliRunner().invoke(
        main, ["batch", str(write(site / "a.html", html(1))), "--out", str(out), *flags.split()]
    )
    assert (result.exit_code, message in result.stderr, out.exists()) == (2, True, False)
