"""WARC as crawlers really write it, and as disks and downloads break it."""

import gzip
import itertools
import sys
import zlib

import brotli
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import semdom
from crawls import HTML_TYPE, errors_in, ids_in, members, record, records_in, response, responses, rows, write
from semdom.batch import discover, readers
from semdom.batch.events import End, Failed, Input, RawPage, Span
from semdom.batch.settings import FieldNames, checked_settings

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PAGE = "<p>Привет, мир".encode()


def chunked(body):
    parts = [body[:5], body[5:], b""]
    return b"".join(b"%x;note=1\r\n%b\r\n" % (len(part), part) for part in parts)


def convert(tmp_path, content, **options):
    summary = semdom.convert_batch(
        write(tmp_path / "crawl.warc", content), tmp_path / "out", as_="jsonl", format="text", jobs=2, **options
    )
    return summary, tmp_path / "out"


def read(path):
    """The events of a file, read in this process."""
    source = Input(1, str(path), path.name, path.stat().st_size, "", True)
    return list(readers.read(Span(source), checked_settings("jsonl", 1, FieldNames(), {})))


def test_charsets_chunks_and_content_encodings_are_honoured(tmp_path):
    koi8 = "<meta charset=utf-8><p>Привет, мир".encode("koi8-r")
    chunks, gzipped = "Transfer-Encoding: chunked", "Content-Encoding: gzip"
    cases = {
        "charset": (koi8, 'content-type: TEXT/HTML; Charset="KOI8-R"'),
        "unknown charset": (PAGE, f"{HTML_TYPE}; charset=none"),
        "charset in a second type": (koi8, HTML_TYPE, f"{HTML_TYPE}; charset=koi8-r"),
        "charset in a first type": (koi8, f"{HTML_TYPE}; charset=koi8-r, text/html, */*"),
        "the last type counts": (PAGE, "Content-Type: text/plain; charset=koi8-r", HTML_TYPE),
        "comma in quotes": (PAGE, f'{HTML_TYPE}; note="a, image/png"'),
        "invalid type": (PAGE, "Content-Type: html"),
        "unknown type": (PAGE, "Content-Type: unknown/unknown"),
        "chunked": (chunked(PAGE), HTML_TYPE, chunks),
        "gzip in chunks": (chunked(gzip.compress(PAGE)), HTML_TYPE, gzipped, chunks),
        "gzip and a comment": (gzip.compress(PAGE) + b"<!-- cached -->", HTML_TYPE, gzipped),
        "deflate": (zlib.compress(PAGE), HTML_TYPE, "Content-Encoding: deflate"),
        "raw deflate": (zlib.compress(PAGE)[2:-4], HTML_TYPE, "Content-Encoding: deflate"),
        "brotli": (brotli.compress(PAGE), HTML_TYPE, "Content-Encoding: br"),
        "zstd": (zstd.compress(PAGE), HTML_TYPE, "Content-Encoding: zstd"),
        "two encodings": (brotli.compress(gzip.compress(PAGE)), HTML_TYPE, "Content-Encoding: gzip, br"),
        "stale headers": (PAGE, HTML_TYPE, gzipped, chunks),
        "nonsense encoding": (PAGE, HTML_TYPE, "Content-Encoding: utf-8"),
        "xhtml": (PAGE, "Content-Type: application/xhtml+xml"),
        "no type": (PAGE,),
    }
    records = [response(name, *case) for name, case in cases.items()]
    records += [
        record("resource", PAGE, "resource", content_type="text/html"),
        response("letter case", PAGE, HTML_TYPE, kind="Response", content_type="Application/HTTP"),
        record("early hints", b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\nContent-Type: text/html\n\n" + PAGE),
        record("http/2", b"HTTP/2 200\r\ncontent-type: text/html\r\n\r\n" + PAGE),
        response("truncated", b"fff\r\n" + PAGE, HTML_TYPE, chunks, extra=["WARC-Truncated: length"]),
    ]
    _, out = convert(tmp_path, members(records))
    assert errors_in(out) == []
    assert [page["text"] for page in records_in(out)] == ["Привет, мир\n"] * len(records)
    assert {page["metadata"].get("status") for page in records_in(out)} == {200, None}
    assert records_in(out)[-1]["metadata"]["truncated"] == "length"


def test_what_is_no_page_is_counted_and_skipped(tmp_path):
    records = [
        record("info", b"software: test", "warcinfo", content_type="application/warc-fields"),
        record("request", b"GET / HTTP/1.1\r\n\r\n", "request"),
        record("revisit", b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n", "revisit"),
        record("dns", b"site.test. 60 IN A 192.0.2.1", content_type="text/dns"),
        response("image", b"\x89PNG", "Content-Type: image/png"),
        response("untyped image", b"\x89PNG"),
        response("redirect", b"<p>Moved", HTML_TYPE, status="301 Moved"),
        response("missing", b"<p>Not found", HTML_TYPE, status="404 Not FoundFile", url="<https://site.test/x>"),
    ]
    summary, out = convert(tmp_path, b"".join(records), page_metadata=False)
    assert (summary.pages, summary.skipped, summary.failed) == (1, 7, 0)
    metadata = {"source_file": "crawl.warc", "date": "2026-01-02T03:04:05Z", "status": 404}
    assert records_in(out) == [
        {"id": "missing", "url": "https://site.test/x", "text": "Not found\n", "metadata": metadata}
    ]


def test_a_bad_response_fails_alone(tmp_path):
    bomb = b"<p>" + b"a" * 5_000_000
    cases = {
        "cut chunk": (b"ff\r\n<p>a", "Transfer-Encoding: chunked"),
        "cut gzip": (gzip.compress(PAGE)[:-12], "Content-Encoding: gzip"),
        "cut brotli": (brotli.compress(PAGE * 9)[:-3], "Content-Encoding: br"),
        "gzip bomb": (gzip.compress(bomb), "Content-Encoding: gzip"),
        "brotli bomb": (brotli.compress(bomb, quality=1), "Content-Encoding: br"),
        "too large": (bomb, "Server: test"),
        "pdf": (b"%PDF-1.7", "Server: test"),
    }
    records = [response(name, body, HTML_TYPE, header) for name, (body, header) in cases.items()]
    _, out = convert(tmp_path, b"".join([*records, *responses(rows(1))]), max_bytes=10_000)
    assert ids_in(out) == ["p0"]
    causes = ["cut off"] * 3 + ["larger than 10000"] * 3 + ["PDF"]
    offsets = itertools.accumulate(map(len, records), initial=0)
    for error, name, cause, offset in zip(errors_in(out), cases, causes, offsets, strict=False):
        assert (error["id"], error["offset"]) == (name, offset)
        assert cause in error["cause"]
    assert len(errors_in(out)) == len(cases)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstd.compress])
def test_a_cut_at_any_byte_keeps_the_whole_records_and_reports_the_short_one(tmp_path, pack):
    first, second, last = map(pack, responses(rows(3)))
    # A plain record is whole without the blank lines after it.
    for kept in range(1, len(last) - (4 if pack is bytes else 0)):
        events = read(write(tmp_path / "cut.warc", first + second + last[:kept]))
        pages = [event.id for event in events if isinstance(event, RawPage)]
        failures = [event for event in events if isinstance(event, Failed)]
        only_checksum_is_lost = pack is gzip.compress and kept >= len(last) - 14
        assert pages == ["p0", "p1"] or (only_checksum_is_lost and pages == ["p0", "p1", "p2"]), kept
        assert len(failures) == 1, kept
        assert events[-1] == End(None)


@pytest.mark.parametrize("piece", [100, 1000, 1 << 20])
@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 0)])
def test_splitting_is_not_fooled_by_an_archive_in_an_archive_or_by_damage(tmp_path, monkeypatch, pack, piece):
    monkeypatch.setattr(discover, "_SMALL_BYTES", 0)
    monkeypatch.setattr(readers, "PIECE_BYTES", piece)
    inner = b"".join(map(pack, responses(rows(8, start=100))))
    download = pack(response("download", inner, "Content-Type: application/warc"))
    a, b, c, d = map(pack, responses(rows(4)))
    summary, out = convert(tmp_path, a + download + b + b"\xffrubbish" * 40 + c + download + d)
    assert ids_in(out) == ["p0", "p1", "p2", "p3"]
    assert (summary.skipped, summary.failed) == (2, 1)


def test_a_member_that_fails_its_checksum_gives_no_page(tmp_path):
    a, b, c = (gzip.compress(one, 0) for one in responses(rows(3)))
    _, out = convert(tmp_path, a + b.replace(b"Next", b"Text") + c)
    assert ids_in(out) == ["p0", "p2"]
    [error] = errors_in(out)
    assert (error["position"], error["offset"]) == (2, len(a))
    assert "damaged" in error["cause"]


@given(st.booleans(), st.integers(0, 2000), st.integers(0, 40), st.binary(max_size=20))
def test_damage_anywhere_ends_cleanly_and_doubles_nothing(tmp_path_factory, packed, at, removed, inserted):
    # The first bytes say what kind of file it is, and one that claims to be another kind fails whole.
    assume(packed or at > 0)
    records = responses(rows(6))
    content = members(records) if packed else b"".join(records)
    path = tmp_path_factory.getbasetemp() / ("damaged.warc.gz" if packed else "damaged.warc")
    events = read(write(path, content[:at] + inserted + content[at + removed :]))
    offsets = [event.offset for event in events if isinstance(event, RawPage)]
    assert events[-1] == End(None)
    assert len(set(offsets)) == len(offsets) >= 4


@pytest.mark.parametrize("missing", [10, 40, 300])
def test_a_record_cut_off_in_mid_file_is_a_failure_and_not_a_page(tmp_path, missing):
    a, b, c, d = responses(rows(4, padding=400))
    _, out = convert(tmp_path, a + b[:-missing] + c + d + b"rubbish")
    assert ids_in(out) == ["p0", "p2", "p3"]
    cut, rubbish = errors_in(out)
    assert (cut["id"], cut["position"], cut["offset"]) == ("p1", 2, len(a))
    assert cut["cause"] == "the record is cut off: another starts inside it"
    assert rubbish["cause"] == "what follows this record is no WARC record"
