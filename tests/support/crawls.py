"""Builds small crawls for the batch tests, and reads back what a batch wrote."""

import gzip
import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

HTML_TYPE = "Content-Type: text/html"


def html(number, padding=0):
    """The padding is a script of random digits, which costs the converter nothing and compresses only by half."""
    script = random.Random(number).randbytes(padding // 2).hex()
    return f'<title>Page {number}</title><script>{script}</script><h1>Café {number}</h1><p><a href="/n">Next</a>'


def rows(count, padding=0, start=0):
    numbers = range(start, start + count)
    return [{"id": f"p{n}", "url": f"https://site.test/{n}", "html": html(n, padding)} for n in numbers]


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def write_parquet(path, records, **options):
    pq.write_table(pa.Table.from_pylist(records), path, **options)
    return path


def record(id, block, kind="response", url="https://site.test/", content_type="application/http", extra=()):
    head = [
        "WARC/1.1",
        f"WARC-Type: {kind}",
        f"WARC-Record-ID: {id}",
        f"WARC-Target-URI: {url}",
        "WARC-Date: 2026-01-02T03:04:05Z",
        f"Content-Type: {content_type}",
        *extra,
        f"Content-Length: {len(block)}",
    ]
    return "\r\n".join(head).encode() + b"\r\n\r\n" + block + b"\r\n\r\n"


def response(id, body, *headers, status="200 OK", **details):
    head = "\r\n".join([f"HTTP/1.1 {status}", *headers]).encode()
    return record(id, head + b"\r\n\r\n" + body, **details)


def responses(records):
    return [response(row["id"], row["html"].encode(), HTML_TYPE, url=row["url"]) for row in records]


def members(records):
    return b"".join(gzip.compress(one, 1, mtime=0) for one in records)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def _lines(paths):
    return [json.loads(line) for path in sorted(paths) for line in path.read_text("utf-8").splitlines()]


def records_in(out):
    tables = [row for path in sorted(out.glob("*.parquet")) for row in pq.read_table(path).to_pylist()]
    return _lines(out.glob("*.jsonl")) + [row | {"metadata": json.loads(row["metadata"])} for row in tables]


def ids_in(out):
    return [record["id"] for record in records_in(out)]


def errors_in(out):
    return _lines(out.glob("errors/*"))


def contents(out):
    """Everything that a batch wrote for its user."""
    files = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    return {path.as_posix(): (out / path).read_bytes() for path in files if path.parts[0] != ".semdom"}


def command(*arguments):
    return [sys.executable, "-m", "semdom", "batch", *map(str, arguments)]


def run(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, timeout=120, **options)


@contextmanager
def started(arguments, **options):
    """A command in a process group of its own, all of which is gone afterwards."""
    with subprocess.Popen(arguments, start_new_session=True, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return result


def children(pid):
    """From Linux's /proc."""
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, listing.read_text().split())
    return found
