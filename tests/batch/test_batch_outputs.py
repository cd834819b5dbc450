"""What a batch writes and prints."""

import json
import os
import re
import struct
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom
from crawls import command, contents, html, jsonl, records_in, rows, run, write
from semdom.batch.json_text import to_json
from semdom.batch.store import names
from semdom.cli.progress import ProgressDisplay
from tokenizers_for_workers import Words


def test_files_mirror_the_tree_and_never_replace_one_another(tmp_path):
    pages = ["A.html", "a.htm", "a.html", "a.md/b.html", "deep/er/c.xhtml", "errors/d.html", "mine.html"]
    for number, name in enumerate(pages):
        write(tmp_path / "in" / name, html(number))
    ids = ["../../../escape", "/etc/passwd", "C:\\x", "..", "same", "same", "SAME", "nul", "a\0b", "é" * 300, None]
    write(tmp_path / "in" / "z.jsonl", jsonl({"id": id, "html": html(100 + n)} for n, id in enumerate(ids)))
    write(tmp_path / "out" / "mine.md", "The user's own")

    semdom.convert_batch(tmp_path / "in", tmp_path / "out", format="markdown", shard_size=5)

    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]
    paths = ["A", "a~2-1", "a~3-1", "a.md_/b", "deep/er/c", "errors_/d", "mine~7-1"]
    crawled = [
        "_.._.._escape",
        "_etc_passwd",
        "C_x",
        "_",
        "same",
        "same~8-6",
        "SAME~8-7",
        "_nul",
        "a_b",
        "é" * 100,
        "11",
    ]
    numbered = [*enumerate(paths), *((100 + n, f"z.jsonl/{name}") for n, name in enumerate(crawled))]
    texts = {f"{path}.md": semdom.convert(html(n), format="markdown").encode() for n, path in numbered}
    assert contents(tmp_path / "out") == texts | {"mine.md": b"The user's own"}


@given(st.text(st.sampled_from("a./\\: \0é"), min_size=1), st.text(min_size=1))
def test_no_name_leaves_the_folder_or_enters_its_state(name, id):
    for stem in (names.stem(name, id, 2, ".md"), names.stem(name, name, 1, ".md")):
        for part in stem.split("/"):
            assert 0 < len(part.encode()) <= 202
            assert not part.startswith(".")
            assert not set(part) & set("\\:\0")


@given(st.text(st.characters(max_codepoint=0x2030) | st.sampled_from("\x85\u2028\x7f🚲"), min_size=1))
def test_a_record_is_one_line_for_every_reader(text):
    assert [json.loads(line) for line in to_json(text).decode().splitlines()] == [text]


def test_a_shard_holds_a_thousand_pages(tmp_path):
    semdom.convert_batch(write(tmp_path / "p.jsonl", jsonl(rows(2100))), tmp_path / "out", as_="jsonl")
    shards = contents(tmp_path / "out")
    assert {name: shard.count(b"\n") for name, shard in shards.items()} == {
        "0000000-000000.jsonl": 1000,
        "0000000-000001.jsonl": 1000,
        "0000000-000002.jsonl": 100,
    }
    assert list(records_in(tmp_path / "out")[0]) == ["id", "url", "text", "metadata"]


def test_parquet_shards_share_a_schema_and_load_as_they_are(tmp_path):
    lines = [{"html": html(1), "tag": 1}, {"html": html(2)}, {"html": 3}, {"html": "", "tag": ["x"]}, *rows(2)]
    out = tmp_path / "out"
    semdom.convert_batch(write(tmp_path / "p.jsonl", jsonl(lines)), out, as_="parquet", shard_size=2)
    semdom.convert_batch(tmp_path / "p.jsonl", tmp_path / "lines", as_="jsonl")

    assert records_in(out) == records_in(tmp_path / "lines")
    assert len({pq.read_schema(shard) for shard in out.glob("*.parquet")}) == 1
    table = pq.read_table(out)
    table.validate(full=True)
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    script = "import datasets, json, sys; print(json.dumps(datasets.load_dataset(sys.argv[1])['train'].to_list()))"
    environment = os.environ | offline | {"HF_HOME": str(tmp_path / "cache")}
    loaded = subprocess.run([sys.executable, "-c", script, out], env=environment, capture_output=True, check=True)
    assert json.loads(loaded.stdout) == table.to_pylist()


def test_the_options_of_convert_reach_the_workers(tmp_path):
    class Local(Words):
        """One that the workers could not import."""

    page = "<h1>Title</h1>" + "".join(f"<p class=n{n}>Paragraph number {n}" for n in range(50))
    options = {"max_tokens": 60, "tokenizer": Local(), "exclude": ".n1", "url": "https://site.test/"}
    semdom.convert_batch(write(tmp_path / "p.html", page), tmp_path / "out", as_="jsonl", **options)
    [record] = records_in(tmp_path / "out")
    assert (record["url"], record["text"]) == ("https://site.test/", semdom.convert(page, **options))


@pytest.mark.parametrize(
    "flags", [["--select", "p["], ["--encoding", "none"], ["--jobs", "0"], ["--as", "csv"], ["--out", "s3://b/k"]]
)
def test_a_bad_option_is_refused_before_anything_is_written(tmp_path, flags):
    result = run(write(tmp_path / "p.html", html(1)), "--out", "out", *flags, cwd=tmp_path)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["p.html"]


def test_the_output_may_not_hold_the_input_or_foreign_shards(tmp_path):
    crawl = write(tmp_path / "data" / "p.jsonl", jsonl(rows(1)))
    with pytest.raises(semdom.OptionError, match="lies in the output folder"):
        semdom.convert_batch(crawl, tmp_path / "data")
    with pytest.raises(semdom.OptionError, match="taken for a shard"):
        semdom.convert_batch(write(tmp_path / "p.html", html(1)), tmp_path / "data", as_="jsonl")


def test_the_summary_counts_and_warnings_do_not_flood_it(tmp_path):
    crawl = write(tmp_path / "p.jsonl", jsonl(rows(50)) + b"oops\n")
    arguments = (crawl, "--out", tmp_path / "out", "--as", "jsonl", "--select", "table")
    first, again = run(*arguments), run(*arguments, "--jobs", "1")
    assert (first.returncode, again.returncode, first.stdout) == (3, 3, "")
    assert len(first.stderr.splitlines()) < 6
    assert "\r" not in first.stderr
    for part in ("Converted 50 pages", "kB in", "kB out", f"1 failed: see {tmp_path}", "50 converted with a warning"):
        assert part in first.stderr
    assert "(0 in this run)" in again.stderr
    assert records_in(tmp_path / "out")[0]["metadata"]["warnings"] == ["nothing visible matches 'table'"]


def test_a_terminal_gets_a_bar(tmp_path):
    screen, terminal = pytest.importorskip("pty").openpty()
    pytest.importorskip("fcntl").ioctl(
        terminal, pytest.importorskip("termios").TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0)
    )
    arguments = command(write(tmp_path / "p.html", html(1)), "--out", tmp_path / "out")
    assert subprocess.run(arguments, stderr=terminal).returncode == 0
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert re.search(r"\r  0%\| +\| \? left, 0 pages", shown)
    assert "\rConverted 1 page in" in shown


def test_progress_gives_the_rate_and_the_time_left(capsys):
    display = ProgressDisplay()
    for seconds, read in ((1, 0), (10, 100), (12, 110)):
        counts = {"pages": 50 * read, "new_pages": 50 * read, "failed": 2, "skipped": 0, "warned": 0, "bytes_out": 0}
        display.show(semdom.BatchSummary(**counts, bytes_in=read, bytes_left=1000 - read, seconds=seconds))
    assert capsys.readouterr().err == "10%, 01:30 left, 5,000 pages, 500 pages/s, 2 failed\n"


def test_saved_pages_need_no_extra_and_a_crawl_says_which(tmp_path):
    for package in ("fastwarc", "pyarrow", "fsspec", "isal", "cloudpickle", "brotli", "ray"):
        write(tmp_path / "absent" / f"{package}.py", "raise ImportError")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "absent")}
    write(tmp_path / "in" / "p.html", html(1))
    write(tmp_path / "in" / "p.jsonl", jsonl(rows(1)))
    arguments = (tmp_path / "in", "--out", tmp_path / "out", "--as", "jsonl")
    assert run(*arguments, env=environment).returncode == 0
    assert len(records_in(tmp_path / "out")) == 2

    write(tmp_path / "in" / "p.warc", b"WARC/1.1\r\n")
    result = run(*arguments, env=environment)
    assert result.returncode == 1
    assert result.stderr.endswith("Error: reading WARC needs the `batch` extra: pip install 'semdom[batch]'\n")
    assert "pip install 'semdom[ray]'" in run(*arguments, "--ray", "127.0.0.1:1", env=environment).stderr
