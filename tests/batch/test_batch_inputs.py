"""What a batch finds and reads: saved pages, JSONL, Parquet and URLs."""

import datetime
import decimal
import functools
import gzip
import http.server
import json
import os
import sys
import threading

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import semdom
from crawls import errors_in, html, ids_in, jsonl, members, records_in, responses, rows, write, write_parquet
from semdom.batch import discover, readers, tasks
from semdom.batch.events import Converted, Input, JsonLine, RawPage, Span, Task
from semdom.batch.readers import jsonl as jsonl_reader
from semdom.batch.settings import FieldNames, checked_settings
from semdom.batch.work import run_task

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def convert(inputs, out, **options):
    return semdom.convert_batch(inputs, out, **{"as_": "jsonl", "format": "markdown", "jobs": 2} | options)


def expected(row):
    return row["id"], row["url"], semdom.convert(row["html"], url=row["url"], format="markdown")


def essentials(out):
    return [(record["id"], record["url"], record["text"]) for record in records_in(out)]


ENCODERS = {
    "a.jsonl": jsonl,
    "b.jsonl.gz": lambda records: gzip.compress(jsonl(records), 1),
    "c.jsonl.zst": lambda records: zstd.compress(jsonl(records)),
    "d-members.jsonl.gz": lambda records: members([jsonl([row]) for row in records]),
    "e-utf16.jsonl": lambda records: jsonl(records).decode().encode("utf-16"),
    "e-utf16be.jsonl": lambda records: jsonl(records).decode().encode("utf-16-be"),
    "e-utf16le.jsonl": lambda records: jsonl(records).decode().encode("utf-16-le"),
    "f.warc": lambda records: b"".join(responses(records)),
    "g.warc.gz": lambda records: members(responses(records)),
    "h-whole.warc.gz": lambda records: gzip.compress(b"".join(responses(records)), 1),
    "i-blocks.warc.gz": lambda records: members(blocks(b"".join(responses(records)))),
    "j.warc.zst": lambda records: b"".join(map(zstd.compress, responses(records))),
    "k-no-ending": jsonl,
    "l-no-ending": lambda records: members(responses(records)),
    "m.JSON.GZ": lambda records: gzip.compress(jsonl(records), 1),
}


def blocks(data):
    return [data[at : at + 999] for at in range(0, len(data), 999)]


@pytest.mark.parametrize("way", ["bundled", "split", "dealt"])
def test_every_format_gives_the_text_of_convert(tmp_path, out, monkeypatch, way):
    if way != "bundled":
        monkeypatch.setattr(discover, "_SMALL_BYTES", 0)
        monkeypatch.setattr(readers, "PIECE_BYTES", 1500)
    if way == "dealt":
        monkeypatch.setattr(readers, "divide", lambda *_: None)
        monkeypatch.setattr("semdom.batch.tasks._WORKERS_PER_READER", 10**6)
        monkeypatch.setattr("semdom.batch.store.ledger.Ledger.work_left", lambda _: (0, 0))
    everything = []
    for name, encode in ENCODERS.items():
        everything += (records := rows(40, padding=400, start=len(everything)))
        write(tmp_path / "in" / name, encode(records))
    for name, size in (("n.parquet", 1), ("o.parquet", 1000)):
        everything += (records := rows(40, padding=400, start=len(everything)))
        write_parquet(tmp_path / "in" / name, records, row_group_size=size)

    summary = convert(tmp_path / "in", out, shard_size=7)

    assert errors_in(out) == []
    assert essentials(out) == [expected(row) for row in everything]
    assert (summary.pages, summary.failed, summary.skipped) == (len(everything), 0, 0)
    assert summary.bytes_in == sum(path.stat().st_size for path in (tmp_path / "in").iterdir())
    assert summary.bytes_out == sum(len(text.encode()) for *_, text in essentials(out))


def test_a_string_is_read_as_convert_reads_it_whatever_it_looks_like(tmp_path, out):
    pages = ["<meta charset=koi8-r><p>é", "<p>x1AY&SY", "%PDF-é", "\ufeff\ufeff<p>é", "<p>\0a\0b\0c", "<p>\ud800", ""]
    records = [{"id": str(n), "url": None, "html": page} for n, page in enumerate(pages)]
    convert(write(tmp_path / "p.jsonl", jsonl(records)), out, encoding="shift_jis")
    assert essentials(out) == [expected(row) for row in records]


@pytest.mark.parametrize(
    "line",
    [
        rb'{"n": 123456789012345678901234567890, "html": "<p>\ud83d\udeb2 \/ \"a\"", "metadata": {"url": "u"}}',
        rb'{"html": "<p>first", "html": "<p>last", "a": [1.5, {"b": null}]}',
        rb'{"html": "<p>a", "note": "\ud800", "score": Infinity}',
        b'{"html": "<p>\xff"}',
        b'{"html": "<p>a", "note": "\xff"}',
        b'{"html": "<p>\t"}',
        b'{"html": {"documents": []}}',
        b'{"html": null}',
        b'{"text": "a"}',
        b'["html"]',
        b'{"html": "a"} {}',
    ],
)
def test_the_quick_way_through_a_line_agrees_with_pythons_parser(line):
    line = JsonLine(line, 0)
    assert jsonl_reader.parse(line, FieldNames()) == jsonl_reader._parse_unusual(line, FieldNames())


def test_a_folder_is_searched_for_pages_by_name_and_by_content(tmp_path, out):
    site = tmp_path / "site"
    snapshot = {"documents": [], "strings": []}
    files = {
        "UPPER.HTM": html(1),
        "a b/é.html.gz": gzip.compress(html(2).encode()),
        "article.php": "<!DOCTYPE html>" + html(3),
        "no-ending": html(4),
        "saved.html": '<link rel=stylesheet href="saved_files/s.css"><p>Shown<p class=x>Hidden',
        "saved_files/frame.html": "<p>Advert",
        "saved_files/s.css": ".x { display: none }",
        ".git/index.html": html(5),
        "logo.png": b"\x89PNG\r\n",
        "logo.svg": "<svg><title>Logo</title></svg>",
        "package.json": '{"name": "site"}',
        "empty-snapshot.json": json.dumps(snapshot),
    }
    for name, content in files.items():
        write(site / name, content)
    (site / "loop").symlink_to(site)
    (site / "same.html").symlink_to(site / "UPPER.HTM")

    summary = convert([site, site / "saved.html"], site / "out")

    records = {record["id"]: record["text"] for record in records_in(site / "out")}
    assert list(records) == ["UPPER.HTM", "a b/é.html.gz", "article.php", "no-ending", "saved.html"]
    assert records["saved.html"] == semdom.convert(site / "saved.html", format="markdown")
    assert [error["source"] for error in errors_in(site / "out")] == ["empty-snapshot.json"]
    assert summary.skipped == 3
    assert convert([site], site / "out").new_pages == 0


def test_globs_and_several_folders_keep_their_places_in_the_tree(tmp_path, out, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("a/index.html", "b/deep/index.html", "b/other.htm", "c/[1].html"):
        write(tmp_path / name, html(1))
    convert([tmp_path / "a", "~/b/**/*.html", tmp_path / "c/[1].html"], out)
    assert ids_in(out) == ["a/index.html", "b/deep/index.html", "c/[1].html"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_need_not_be_unicode(tmp_path, out):
    write(tmp_path / "in" / os.fsdecode(b"caf\xe9.html"), html(1))
    convert(tmp_path / "in", out)
    assert ids_in(out) == ["caf\\xe9.html"]


@pytest.mark.parametrize(("name", "message"), [("absent.warc", "no such file"), ("*.warc", "nothing matches")])
def test_a_mistyped_input_is_refused_before_anything_is_written(tmp_path, out, name, message):
    with pytest.raises(semdom.InputError, match=message):
        convert(tmp_path / name, out)
    assert not out.exists()


def test_fields_can_be_chosen_and_the_others_carry_over(tmp_path, out):
    lines = [
        {"key": 2**70, "link": "https://a.test/x", "body": html(1), "id": "kept", "tags": ["a"], "big": 10**30},
        {"body": html(2), "metadata": {"score": float("nan"), "note": "a\u2028b\ud800"}},
        {"body": html(3), "metadata": {"link": "https://b.test/"}},
    ]
    convert(
        write(tmp_path / "p.jsonl", jsonl(lines)),
        out,
        html_field="body",
        id_field="key",
        url_field="link",
        page_metadata=False,
    )
    first, second, third = records_in(out)
    assert (first["id"], first["url"]) == (str(2**70), "https://a.test/x")
    assert first["metadata"] == {"source_file": "p.jsonl", "id": "kept", "tags": ["a"], "big": 10**30}
    assert (second["id"], second["url"]) == ("p.jsonl:2", None)
    assert second["metadata"] == {"source_file": "p.jsonl", "score": None, "note": "a\u2028b?"}
    assert third["url"] == "https://b.test/"
    assert "[Next](https://b.test/n)" in third["text"]


def test_bad_lines_are_reported_with_their_numbers_across_pieces(tmp_path, out, monkeypatch):
    monkeypatch.setattr(discover, "_SMALL_BYTES", 0)
    monkeypatch.setattr(readers, "PIECE_BYTES", 100)
    good = jsonl([{"html": html(1)}]).rstrip()
    bad = [b'{"html": "cut', b"[1]", b'{"html": null}', b'{"text": "x"}', b'{"html": "\xff"}', b"[" * 20_000]
    content = b"\xef\xbb\xbf" + b"\r\n".join([good, b"", b"  ", *bad, good])
    summary = convert(write(tmp_path / "p.jsonl", content), out)

    assert ids_in(out) == ["p.jsonl:1", "p.jsonl:10"]
    causes = ["not valid JSON", "not a JSON object", "is null", "--html-field", "not UTF-8", "nests too deeply"]
    for error, number, line, cause in zip(errors_in(out), range(4, 10), bad, causes, strict=True):
        assert (error["source"], error["position"]) == ("p.jsonl", number)
        assert content[error["offset"] :].startswith(line)
        assert cause in error["cause"]
    assert (summary.failed, summary.skipped) == (6, 0)


def test_an_endless_line_is_passed_over_without_being_held(tmp_path, out):
    convert(write(tmp_path / "p.jsonl", b"x" * 1_100_000 + b"\n" + jsonl(rows(1))), out, max_bytes=1000)
    assert ids_in(out) == ["p0"]
    assert "--max-bytes" in errors_in(out)[0]["cause"]


@pytest.mark.parametrize("compress", [gzip.compress, zstd.compress])
def test_cut_off_jsonl_keeps_its_whole_lines(tmp_path, out, compress):
    packed = compress(jsonl(rows(300, padding=2000)))
    summary = convert(write(tmp_path / "p.jsonl.gz", packed[: len(packed) * 3 // 4]), out)
    assert summary.pages > 150
    assert ids_in(out) == [f"p{n}" for n in range(summary.pages)]
    [error] = errors_in(out)
    assert "cut off" in error["cause"]
    assert error["position"] == summary.pages + 1


def test_parquet_values_become_json_and_its_faults_are_reported(tmp_path, out):
    folder = tmp_path / "in"
    table = {
        "id": [7, 8],
        "html": ["<meta charset=latin1><p>é".encode("latin1"), None],
        "seen": [datetime.datetime(2026, 1, 2, 3, 4, 5, tzinfo=datetime.timezone.utc)] * 2,
        "price": [decimal.Decimal("1.50")] * 2,
        "digest": [b"\0\1"] * 2,
    }
    folder.mkdir()
    pq.write_table(pa.table(table), folder / "a.parquet")
    write(folder / "b.parquet", (folder / "a.parquet").read_bytes()[:-20])
    write_parquet(folder / "c.parquet", [{"text": "x"}])
    damaged = write_parquet(folder / "d.parquet", rows(6), row_group_size=2)
    at = pq.read_metadata(damaged).row_group(1).column(2).dictionary_page_offset
    write(damaged, damaged.read_bytes()[:at] + b"\xff" * 30 + damaged.read_bytes()[at + 30 :])

    convert(folder, out, page_metadata=False)

    assert ids_in(out) == ["7", "p0", "p1", "p4", "p5"]
    first = records_in(out)[0]
    assert first["text"] == "é\n"
    assert first["metadata"] == {
        "source_file": "a.parquet",
        "seen": "2026-01-02T03:04:05+00:00",
        "price": "1.50",
        "digest": "AAE=",
    }
    causes = ["is null", "damaged or cut off", "--html-field", "row group 1", "row group 1"]
    assert all(cause in error["cause"] for cause, error in zip(causes, errors_in(out), strict=True))


def test_a_crawl_in_the_wrong_form_is_one_failure_that_names_it(tmp_path, out):
    files = {
        "a.jsonl.bz2": (b"BZh91AY&SY", "bzip2"),
        "b.jsonl": (json.dumps(rows(3), indent=2), "JSON array"),
        "c.jsonl": (jsonl(rows(3)).replace(b"\n", b"\r"), "no line feed"),
        "d.warc": (responses(rows(1))[0].replace(b"\r\n", b"\n"), "CRLF"),
        "e.json": (json.dumps(rows(3)), "JSON array"),
    }
    for name, (content, _) in files.items():
        write(tmp_path / "in" / name, content)
    convert([tmp_path / "in" / name for name in files], out)
    for error, (_, cause) in zip(errors_in(out), files.values(), strict=True):
        assert cause in error["cause"]


def remote_crawl(folder):
    write(folder / "a.warc.gz", members(responses(rows(3))))
    write(folder / "b.jsonl.zst", zstd.compress(jsonl(rows(3, start=3))))
    write(folder / "c.html", html(6))
    return [*(f"p{n}" for n in range(6)), "c.html"]


def test_file_and_memory_urls_go_through_fsspec(tmp_path, out):
    ids = remote_crawl(tmp_path / "in")
    write_parquet(tmp_path / "in" / "d.parquet", rows(1, start=7))
    memory = fsspec.filesystem("memory")
    memory.put(str(tmp_path / "in"), f"/{tmp_path.name}", recursive=True)
    for number, url in enumerate([(tmp_path / "in").as_uri(), f"memory://{tmp_path.name}/*"]):
        convert(url, out / str(number))
        assert ids_in(out / str(number)) == [*ids, "p7"]
        assert convert(url, out / str(number)).new_pages == 0
    memory.rm(f"/{tmp_path.name}", recursive=True)


def test_http_needs_no_ranges(tmp_path, out):
    ids = remote_crawl(tmp_path / "in")
    write(tmp_path / "in" / "0.warc.gz", members(responses(large := rows(30, padding=100_000, start=10))))
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "in")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            names = sorted(path.name for path in (tmp_path / "in").iterdir())
            convert([f"http://127.0.0.1:{server.server_port}/{name}" for name in names], out, jobs=1)
        finally:
            server.shutdown()
    assert errors_in(out) == []
    assert ids_in(out) == ids + [row["id"] for row in large]


def test_an_empty_name_is_not_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(semdom.OptionError, match="name is empty"):
        semdom.convert_batch(write(tmp_path / "a.html", b"<p>page"), "")


def test_large_fields_beside_small_pages_do_not_pile_up(tmp_path):
    records = [row | {"shots": [{"bytes": bytes(500_000)}]} for row in rows(24)]
    path = write_parquet(tmp_path / "p.parquet", records)
    span = Span(Input(1, str(path), path.name, path.stat().st_size, "", True))
    settings = checked_settings("jsonl", 1000, FieldNames("html", "id", "url"), {})
    dealt = [task.events for task in tasks.large_input(span, settings, 2, 0)]
    sent = list(run_task(Task((span,)), settings.pack()))
    for groups in (dealt, sent):
        counts = [sum(isinstance(event, (RawPage, Converted)) for event in group) for group in groups]
        assert (sum(counts), max(counts)) == (24, 5)
