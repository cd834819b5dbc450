"""Crawls on a web server and in S3, under the conditions of a real network."""

import re
import socket

import pytest

import semdom
from crawls import contents, errors_in, html, ids_in, jsonl, members, responses, rows, write, write_parquet
from semdom.batch.settings import NetworkOptions
from semdom.batch.web.hosts import Unavailable, seconds_to_wait
from semdom.batch.web.remote_file import RemoteFile
from web import answer

PAGES = rows(30, padding=20_000)
IDS = [row["id"] for row in PAGES]


class File:
    """Serves bytes, and hangs up at `fails_at`. Once `is_down`, it answers 503 for everything from there on."""

    def __init__(self, content, ranges=True):
        self.content, self.ranges, self.tag = content, ranges, '"1"'
        self.fails_at, self.is_down, self.starts = None, False, []

    def __call__(self, handler):
        asked = re.fullmatch(r"bytes=(\d+)-(\d*)", handler.headers.get("Range", "") if self.ranges else "")
        size = len(self.content)
        start, end = (int(asked[1]), min(int(asked[2] or size) + 1, size)) if asked else (0, size)
        self.starts.append(start)
        if self.is_down and start >= self.fails_at:
            return answer(status=503, headers={"Retry-After": "0"})(handler)
        headers = {"ETag": self.tag, "Content-Length": end - start}
        if asked:
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
        if self.fails_at is not None and start < self.fails_at < end:
            end, self.fails_at = self.fails_at, self.fails_at if self.is_down else None
        return answer(self.content[start:end], 206 if asked else 200, headers)(handler)


def convert(inputs, out, **options):
    return semdom.convert_batch(inputs, out, **{"as_": "jsonl", "jobs": 1, "retries": 1} | options)


def test_a_rerun_keeps_its_records_and_asks_only_for_the_rest(web, tmp_path):
    crawls = {"a.warc.gz": members(responses(PAGES)), "b.warc": b"".join(responses(PAGES)), "c.jsonl": jsonl(PAGES)}
    files = {web.serve(file := File(content), f"/{name}"): file for name, content in crawls.items()}
    for file in files.values():
        file.fails_at, file.is_down = len(file.content) * 4 // 5, True
    first = convert([f"{url}?sig=1" for url in files], tmp_path)
    assert [error["cause"] for error in errors_in(tmp_path)] == [
        "cannot read the file: the server answered HTTP 503 Service Unavailable"
    ] * 3
    assert 45 < first.pages < 90

    for file in files.values():
        file.fails_at, file.is_down, file.starts = None, False, []
    second = convert([f"{url}?sig=2" for url in files], tmp_path)
    assert (second.new_pages, second.failed, errors_in(tmp_path)) == (90 - first.pages, 0, [])
    assert sorted(ids_in(tmp_path)) == sorted(IDS * 3)
    assert all(file.starts[-1] > len(file.content) // 2 for file in files.values())
    assert b"sig=" not in (tmp_path / ".semdom" / "ledger.sqlite").read_bytes()


@pytest.mark.parametrize("ranges", [True, False])
def test_a_dropped_connection_is_taken_up_again(web, monkeypatch, ranges):
    monkeypatch.setattr("semdom.batch.web.hosts._FIRST_WAIT", 0)
    file = File(jsonl(PAGES), ranges)
    file.fails_at = 200_000
    with RemoteFile(web.serve(file), NetworkOptions(), from_start=True) as remote:
        assert remote.readall() == file.content
    assert file.starts == [0, 200_000 * ranges]

    file.fails_at = 200_000
    with RemoteFile(web.url(), NetworkOptions(), from_start=True) as remote:
        remote.read(10)
        file.tag = '"2"'
        with pytest.raises(Unavailable, match="changed on the server"):
            remote.readall()


def test_failing_servers_are_retried_and_recorded_and_the_rest_goes_on(web, tmp_path):
    good, busy = File(jsonl(rows(1))), [answer(status=503, headers={"Retry-After": "0"})]
    parquet = File(write_parquet(tmp_path / "p", rows(2, start=1)).read_bytes())
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        urls = [
            web.serve(lambda handler: (busy.pop() if busy else good)(handler), "/a.jsonl") + "?unknown=1",
            web.serve(parquet, "/b.parquet"),
            web.serve(answer(status=403, headers={"Retry-After": "0"}), "/c.warc") + "?sig=secret",
            f"http://127.0.0.1:{unused.getsockname()[1]}/d.warc",
        ]
        convert(urls, tmp_path / "out")
    assert ids_in(tmp_path / "out") == ["p0", "p1", "p2"]
    assert {error["source"]: error["cause"].partition(": ")[2] for error in errors_in(tmp_path / "out")} == {
        web.url("/c.warc"): "the server answered HTTP 403 Forbidden",
        urls[3]: "Connection refused",
    }

    web.serve(File(responses(rows(1, start=3))[0]), "/c.warc")
    summary = convert([urls[0].replace("=1", "=2"), *urls[1:3]], tmp_path / "out")
    assert (ids_in(tmp_path / "out"), summary.failed) == (["p0", "p1", "p2", "p3"], 0)
    with pytest.raises(semdom.InputError, match="no such file"):
        convert(web.url("/typo.warc"), tmp_path / "out")


def test_the_proxy_of_the_environment_is_used(web, tmp_path, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/a.jsonl"
        web.serve(File(jsonl(rows(1))), url)
        monkeypatch.setenv("HTTP_PROXY", web.url(""))
        convert(url, tmp_path)
    assert ids_in(tmp_path) == ["p0"]


def test_retry_after_is_seconds_or_a_date():
    values = ["120", "Fri, 31 Dec 1999 23:59:59 GMT", "soon", "-1", None]
    assert [seconds_to_wait(value) for value in values] == [120, 0, None, None, None]
    assert seconds_to_wait("Fri, 31 Dec 2999 23:59:59 GMT") > 10**9


@pytest.fixture
def s3(offline, tmp_path, monkeypatch):
    """A real S3 server on loopback. With keys and an endpoint given, no client looks for them anywhere else."""
    import s3fs
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    for name in ("AWS_PROFILE", "AWS_ENDPOINT_URL_S3", "FSSPEC_S3_ENDPOINT_URL"):
        monkeypatch.delenv(name, raising=False)
    yield s3fs.S3FileSystem(skip_instance_cache=True)
    s3fs.S3FileSystem.clear_instance_cache()
    server.stop()


def test_a_bucket_converts_like_a_folder_and_resumes(s3, tmp_path):
    files = {"a.warc.gz": members(responses(PAGES)), "sub/b.html": html(1).encode(), ".git/c.html": b"<p>No"}
    s3.mkdir("crawls")
    for name, content in files.items():
        s3.pipe(f"crawls/site/{name}", content)
        write(tmp_path / "site" / name, content)
    convert("s3://crawls/site/*", tmp_path / "remote")
    convert(tmp_path / "site", tmp_path / "local")
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")

    s3.rm("crawls/site/a.warc.gz")
    summary = convert("s3://crawls/site", tmp_path / "remote", drop_gone=True)
    assert (ids_in(tmp_path / "remote"), summary.new_pages) == (["sub/b.html"], 0)
