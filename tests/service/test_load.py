"""Limits, slow sites, clients that leave, and stopping. corpus/bench/service.py does the same at full size."""

import gzip
import signal
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2
import pytest

from semdom.fetching import cache
from serving import command, connect, failure
from web import answer, eventually

PAGE = {"html": "<p>Hello"}


def get(url):
    return f"GET /{url} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def test_too_large_is_413_before_the_body_is_sent(web, serve):
    client = serve(max_bytes=10_000)
    with connect(client, b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10001\r\n\r\n") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert failure(client.post("/", content=iter([b"<p>" * 2000] * 3)))[0] == 413
    assert (
        failure(client.post("/", files={"html": gzip.compress(b"<p>" * 9000)}, data={"max_bytes": "99999"}))[0] == 413
    )
    assert failure(client.get(f"/{web.serve('<p>' * 9000)}")) == (413, f"{web.url()} is larger than 10000 bytes")


def test_a_client_that_sends_all_before_it_reads_gets_its_413(serve):
    with pytest.raises(urllib.error.HTTPError, match="413") as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(str(serve().base_url), b"<p>" * 10_000_000)
    refusal.value.close()


def test_too_slow_is_504(web, serve):
    url = web.serve(answer(delay=60))
    assert failure(serve().get(f"/{url}", headers={"X-Timeout": "0.2"}))[0] == 504
    client = serve(timeout=0.3)
    assert failure(client.get(f"/{url}", headers={"X-Timeout": "50"}))[0] == 504
    with connect(client, b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n<p>") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 504")


def test_while_50_fetches_hang_others_are_answered(web, serve):
    client, slow = serve(), web.serve(answer(delay=60), "/slow")
    with ExitStack() as stack:
        for number in range(50):
            stack.enter_context(connect(client, get(f"{slow}?{number}")))
        assert eventually(lambda: len(web.requests) == 50)
        assert "Hello" in client.post("/", json=PAGE).text
        assert "Quick" in client.get(f"/{web.serve('<p>Quick')}").text


def test_beyond_the_limit_is_503_and_a_client_that_leaves_frees_its_place_and_its_fetch(web, serve):
    closed = threading.Event()

    def silent(handler):
        handler.rfile.read()
        closed.set()

    client = serve(max_requests=1)
    with connect(client, get(web.serve(silent))):
        assert eventually(lambda: web.requests)
        busy = client.post("/", json=PAGE)
        assert (failure(busy)[0], busy.headers["Retry-After"], client.get("/health").status_code) == (503, "1", 200)
    assert closed.wait(20)
    assert eventually(lambda: client.post("/", json=PAGE).status_code == 200)


def test_every_answer_is_its_own_among_bad_and_dropped_requests(web, serve):
    client = serve()
    web.serve(lambda handler: answer(f"<p>Fetched {handler.path}.")(handler))

    def ask(number):
        if number % 5 == 0:
            connect(client, b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n<p>Half").close()
            return client.post("/", json={"html": number}).status_code == 400
        if number % 5 == 1:
            return client.get(f"/{web.url()}?{number % 7}").text.endswith(f"Fetched /?{number % 7}.\n")
        response = client.post(
            "/", json={"html": f"<p>Posted {number}.", "select": "p" if number % 2 else f"#n{number}"}
        )
        own = f"Posted {number}.\n" if number % 2 else f"'#n{number}'"
        return own in response.text and ("warning" in response.text) == (number % 2 == 0)

    with ThreadPoolExecutor(16) as threads:
        assert all(threads.map(ask, range(200)))


def test_sigterm_lets_requests_finish(web):
    release = threading.Event()
    url = web.serve(lambda handler: release.wait(30) and answer("<p>Finished")(handler))
    with command("--allow-private") as (process, service), ThreadPoolExecutor(1) as thread:
        response = thread.submit(httpx2.get, f"{service}/{url}", timeout=60)
        assert eventually(lambda: web.requests)
        process.send_signal(signal.SIGTERM)

        def has_stopped_listening():
            try:
                return not httpx2.get(f"{service}/health", verify=False)
            except httpx2.TransportError:
                return True

        assert eventually(has_stopped_listening)
        release.set()
        assert response.result().text.endswith("Finished\n")
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_the_cache_is_bounded_by_bytes_entries_and_time(monkeypatch):
    pages = cache.Cache(1_024_000)
    for number in range(3000):
        pages.put(number, "small", 1)
    assert sum(pages.get(number) is not None for number in range(3000)) == cache.MOST_ENTRIES
    for name in "abc":
        pages.put(name, name, 400_000)
    pages.put("huge", "huge", 2_000_000)
    assert [pages.get(name) for name in ("a", "b", "c", "huge")] == [None, "b", "c", None]
    monkeypatch.setattr(cache, "SECONDS", 0.05)
    brief = cache.Cache(1000)
    brief.put("a", "a", 1)
    assert eventually(lambda: brief.get("a") is None)
