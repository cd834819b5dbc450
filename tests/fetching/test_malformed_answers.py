"""Answers that break the rules of HTTP."""

import asyncio
import gzip
import time
import zlib

import pytest

import semdom
from semdom.fetching.client import Client

BODY = b"<p>Here it is"
CHUNKS = b"7\r\n<p>Here\r\n6;a=b\r\n it is\r\n0\r\n\r\n"
CHUNKED = b"Transfer-Encoding: chunked"
GZIP = b"Content-Encoding: gzip"


def ok(headers, body=BODY):
    return b"HTTP/1.1 200 OK\r\n" + headers + b"\r\nContent-Type: text/html\r\n\r\n" + body


def raw(data):
    return lambda handler: handler.wfile.write(data)


def text(url):
    return semdom.fetch(url).render(format="text").strip()


HARMLESS = {
    "space in a name": ok(b"Bad Name: x"),
    "no colon": ok(b"junk"),
    "no name": ok(b": x"),
    "space before the colon": ok(b"Content-Encoding : gzip", gzip.compress(BODY)),
    "header after a bad one": ok(b"Bad Name: x\r\n" + GZIP, gzip.compress(BODY)),
    "folded": ok(b"Content-Encoding:\r\n\tgzip", gzip.compress(BODY)),
    "folded first line": ok(b" A: b"),
    "odd bytes": ok(b"\xe9: a\r\nB: \xff\0\r\vc"),
    "long headers": ok(b"A: " + b"x" * 200_000),
    "bare line feeds": b"HTTP/1.1 200 OK\nA: b\n\n" + BODY,
    "no reason": b"HTTP/1.1 200\r\n\r\n" + BODY,
    "loose status line": b"\r\nHTTP/1.x \t200  \xe9\r\n\r\n" + BODY,
    "length in words": ok(b"Content-Length: many"),
    "negative length": ok(b"Content-Length: -1"),
    "repeated length": ok(b"Content-Length: 13, +13"),
    "bytes past the length": ok(b"Content-Length: 13", BODY + b" not"),
    "identity": ok(b"Transfer-Encoding: identity"),
    "chunked twice, with a length": ok(CHUNKED + b"\r\n" + CHUNKED + b"\r\nContent-Length: 3", CHUNKS),
    "chunk sizes with bare line feeds": ok(CHUNKED, b"d\n" + BODY + b"\r\n0\n\n"),
    "no blank line after the chunks": ok(CHUNKED, CHUNKS[:-2]),
    "bad trailer": ok(CHUNKED, CHUNKS[:-2] + b"Bad Name: x\r\n\r\n"),
    "bare deflate": ok(b"Content-Encoding: deflate", zlib.compress(BODY)[2:-4]),
    "gzip members": ok(GZIP, gzip.compress(BODY[:7]) + gzip.compress(BODY[7:])),
    "bytes after gzip": ok(GZIP, gzip.compress(BODY) + b"\njunk"),
    "gzip without its checksum": ok(GZIP, gzip.compress(BODY)[:-8]),
}


@pytest.mark.parametrize("fault", HARMLESS)
def test_a_harmless_fault_is_passed_over(web, fault):
    assert text(web.serve(raw(HARMLESS[fault]))) == "Here it is"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ok(b"Content-Length: 99"), "cut off"),
        (ok(CHUNKED, CHUNKS[:-5]), "cut off"),
        (ok(CHUNKED, CHUNKS[:6]), "cut off"),
        (ok(GZIP, gzip.compress(BODY) + gzip.compress(BODY)[:-12]), "cut off"),
        (ok(b"Content-Length: 13\r\nContent-Length: 9"), "conflicting Content-Length"),
        (ok(b"A: b\r\n" * 50_000), "headers are over 256 KB"),
        (ok(b"A: " + b"x" * 400_000), "headers are over 256 KB"),
        (b"SSH-2.0\r\n", "not HTTP"),
        (b"", "no answer"),
    ],
    ids=range(9),
)
def test_an_answer_that_may_not_be_whole_is_refused(web, data, cause):
    with pytest.raises(semdom.FetchError, match=cause):
        text(web.serve(raw(data)))


def test_an_answer_that_comes_a_byte_at_a_time(web):
    def drip(handler):
        for byte in ok(b"Bad Name: x\r\n" + CHUNKED, CHUNKS):
            handler.wfile.write(bytes([byte]))
            time.sleep(0.001)

    assert text(web.serve(drip)) == "Here it is"


def test_over_https_through_a_proxy_and_under_an_address_rule(web, secure_web, monkeypatch):
    page = raw(ok(b"Bad Name: x"))
    assert text(secure_web.serve(page, host="localhost")) == "Here it is"

    async def guarded():
        client = Client(allows=lambda address: address.is_loopback)
        try:
            return await client.get(web.serve(page), headers={}, timeout=30, max_bytes=1000)
        finally:
            await client.aclose()

    assert asyncio.run(guarded()).body == BODY
    monkeypatch.setenv("http_proxy", web.url(""))
    web.serve(page, web.url("/proxied", "localhost"))
    assert text(web.url("/proxied", "localhost")) == "Here it is"


@pytest.mark.parametrize("cookie", [b"a=\xc3\xa9", b"a=\xe9"])
def test_a_sloppy_redirect_on_a_connection_that_stays_open(web, cookie):
    def moved(handler):
        handler.close_connection = False
        head = b"HTTP/1.1 302 Found\r\nLocation: /next?\1\r\nSet-Cookie: %b\r\nContent-Length: 0\r\n\r\n" % cookie
        handler.wfile.write(head + b"Moved\r\n")

    web.serve(BODY, "/next")
    assert text(web.serve(moved)) == "Here it is"
    _, path, headers = web.requests[-1]
    assert (path, headers["Cookie"].encode("latin-1")) == ("/next?%01", cookie)
