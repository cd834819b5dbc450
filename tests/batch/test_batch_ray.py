import gzip
import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest

import semdom
from crawls import contents, html, jsonl, members, responses, rows, run, started, write
from tokenizers_for_workers import Words


@pytest.fixture
def loopback_only():
    """An environment in which Ray tries no other host. The folder's name is short, since it will hold sockets."""
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        # Without this file a head node asks the clouds' metadata services where it runs, even with usage stats off.
        write(Path(home, "ray_bootstrap_config.yaml"), "provider: {type: local}\n")
        yield os.environ | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            # It also reports that usage stats are off. With no URL, that fails before a socket is opened.
            "RAY_USAGE_STATS_REPORT_URL": "none",
            "RAY_raylet_start_wait_time_s": "120",
            # Despite its name, this keeps Ray on 127.0.0.1 on Linux too, and from finding its address by 8.8.8.8.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }


@pytest.mark.skipif(sys.platform != "linux", reason="Ray has clusters only on Linux")
def test_a_cluster_that_loses_a_node_writes_what_one_machine_does(tmp_path, loopback_only):
    crawl = tmp_path / "in"
    write(crawl / "a.warc.gz", members(responses(rows(300, padding=60_000))))
    write(crawl / "b.jsonl.gz", gzip.compress(jsonl(rows(100, 30_000, start=300)) + b"bad\n", 1))
    page = write(crawl / "c.html", html(400))

    script = Path(__file__).parents[1] / "support" / "ray_cluster.py"
    with started([sys.executable, script, crawl, page, tmp_path], env=loopback_only) as process:
        _, log = process.communicate(timeout=300)
    assert process.returncode == 0, log

    local = semdom.convert_batch(
        crawl, tmp_path / "local", as_="jsonl", shard_size=10, max_tokens=999, tokenizer=Words()
    )
    assert (local.pages, local.failed) == (401, 1)
    assert (tmp_path / "stalled").exists()
    assert contents(tmp_path / "ray") == contents(tmp_path / "local")
    assert contents(tmp_path / "command") == {"c.md": semdom.convert(page).encode()}


def test_a_wrong_address_fails_at_once(tmp_path, loopback_only):
    arguments = (write(tmp_path / "p.html", html(1)), "--out", tmp_path / "out", "--ray")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run(*arguments, f"127.0.0.1:{unused.getsockname()[1]}", env=loopback_only)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: cannot join the Ray cluster")
    assert run(*arguments, "head", env=loopback_only).returncode == 2
