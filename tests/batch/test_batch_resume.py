"""Every page exactly once: through kills, dead workers, full disks and changed inputs."""

import functools
import gzip
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import inline_worker
import semdom
from crawls import (
    children,
    command,
    contents,
    errors_in,
    html,
    ids_in,
    jsonl,
    members,
    records_in,
    responses,
    rows,
    run,
    started,
    wait_until,
    write,
    write_parquet,
)
from tokenizers_for_workers import Deadly, Words

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, limits and /proc")
FLAGS = ("--as", "jsonl", "--shard-size", "10", "--jobs", "2")


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    """Each kind of input, large enough to be split."""
    folder = tmp_path_factory.mktemp("crawl")
    write(folder / "a.warc.gz", members(responses(rows(200, padding=50_000)))[:-500])
    write(folder / "b.jsonl", jsonl(rows(100, 50_000, start=200)) + b"bad\n" + jsonl(rows(100, 50_000, start=300)))
    write(folder / "c.jsonl.gz", gzip.compress(jsonl(rows(100, 50_000, start=400)), 1))
    for number in range(500, 600):
        write(folder / "pages" / f"{number}.html", html(number))
    return folder


@pytest.fixture(scope="module")
def clean(crawl, tmp_path_factory):
    out = tmp_path_factory.mktemp("clean")
    summary = semdom.convert_batch(crawl, out, as_="jsonl", shard_size=10, jobs=1)
    assert (summary.pages, summary.failed, len(set(ids_in(out)))) == (599, 2, 599)
    return contents(out)


def shards(out):
    return len(list(out.glob("*.jsonl")))


@on_linux
def test_a_run_killed_again_and_again_ends_as_a_clean_one(crawl, clean, tmp_path):
    out = tmp_path / "out"
    moments = [out.exists, *(lambda count=count: shards(out) >= count for count in (1, 8, 16, 24, 32))]
    for moment, kill in zip(moments, itertools.cycle([os.killpg, os.kill])):
        with started(command(crawl, "--out", out, *FLAGS)) as process:
            wait_until(moment)
            kill(process.pid, signal.SIGKILL)
            # The workers share this pipe, so it closes only when the orphans have ended by themselves.
            assert "Traceback" not in process.stderr.read()
            assert process.wait() == -signal.SIGKILL
        assert contents(out).items() < clean.items(), "the kill came after the last page"
    assert run(crawl, "--out", out, *FLAGS).returncode == 3
    assert contents(out) == clean
    assert not any((out / ".semdom" / "staged").iterdir())


# Dies just before its nth sync, rename or removal: the moments that a kill from outside would rarely hit.
DIES_AT_STEP = """
import os, sys, semdom.batch.run, inline_worker
semdom.batch.run.Worker = inline_worker.InlineWorker
steps = int(sys.argv[1])
def deadly(function):
    def step(*arguments, **options):
        global steps
        if (steps := steps - 1) < 0:
            os._exit(9)
        return function(*arguments, **options)
    return step
os.fsync, os.replace, os.unlink = map(deadly, (os.fsync, os.replace, os.unlink))
semdom.convert_batch(sys.argv[2], sys.argv[3], as_=sys.argv[4], shard_size=3, jobs=1)
"""


@pytest.mark.parametrize("layout", ["jsonl", "files"])
def test_a_death_at_any_step_of_replacing_an_input_is_made_good(tmp_path, monkeypatch, layout):
    monkeypatch.setattr("semdom.batch.run.Worker", inline_worker.InlineWorker)
    support = Path(inline_worker.__file__).parent

    def convert(out):
        semdom.convert_batch(tmp_path / "in", out, as_=layout, shard_size=3, jobs=1)
        return contents(out)

    write(tmp_path / "in" / "a.html", html(1))
    write(tmp_path / "in" / "b.jsonl", jsonl(rows(3)) + b"bad\n")
    convert(tmp_path / "before")
    write(tmp_path / "in" / "b.jsonl", b"worse\n" + jsonl(rows(2, start=2)))
    expected = convert(shutil.copytree(tmp_path / "before", tmp_path / "after"))
    for step in itertools.count():
        out = shutil.copytree(tmp_path / "before", tmp_path / str(step))
        status = subprocess.run(
            [sys.executable, "-c", DIES_AT_STEP, str(step), tmp_path / "in", out, layout], cwd=support
        ).returncode
        assert convert(out) == expected, step
        if status != 9:
            break
    assert (status, step > 8) == (0, True)


@pytest.mark.parametrize("group", [3, 1000])
def test_parquet_resumes_in_mid_file_under_another_number_of_jobs(tmp_path, monkeypatch, group):
    crawl = write_parquet(tmp_path / "p.parquet", rows(120, padding=30_000), row_group_size=group)
    replace, renames = os.replace, itertools.count(1)

    def interrupt(source, target):
        if next(renames) % 5 == 0:
            raise KeyboardInterrupt
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupt)
        for jobs in (2, 3):
            with pytest.raises(KeyboardInterrupt):
                semdom.convert_batch(crawl, tmp_path / "out", as_="parquet", shard_size=10, jobs=jobs)
    assert 0 < semdom.convert_batch(crawl, tmp_path / "out", as_="parquet", shard_size=10, jobs=1).new_pages < 60
    assert ids_in(tmp_path / "out") == [f"p{n}" for n in range(120)]


@on_linux
def test_killed_workers_cost_no_page(crawl, clean, tmp_path):
    with started(command(crawl, "--out", tmp_path, *FLAGS)) as process:
        for count in (1, 10, 20):
            wait_until(lambda count=count: shards(tmp_path) >= count)
            os.kill(process.pid, signal.SIGSTOP)
            assert len(contents(tmp_path)) < len(clean), "the kill came after the last page"
            for worker in children(process.pid):
                os.kill(worker, signal.SIGKILL)
            os.kill(process.pid, signal.SIGCONT)
        assert process.wait() == 3
    assert contents(tmp_path) == clean


def test_a_page_that_kills_workers_is_the_only_one_lost(tmp_path):
    crawl = write(tmp_path / "p.warc", b"".join(responses(rows(30))))
    semdom.convert_batch(crawl, tmp_path / "out", as_="jsonl", max_tokens=999, tokenizer=Deadly())
    assert ids_in(tmp_path / "out") == [f"p{n}" for n in range(30) if n != 13]
    [error] = errors_in(tmp_path / "out")
    assert (error["id"], error["position"]) == ("p13", 14)
    assert error["cause"] == "converting the page killed its worker (exit status 70)"


def test_a_file_that_kills_its_reader_is_the_only_one_lost(tmp_path, monkeypatch):
    write(tmp_path / "broken" / "fastwarc.py", "import os; os._exit(70)")
    for name in ("a.html", "c.html"):
        write(tmp_path / "in" / name, html(1))
    write(tmp_path / "in" / "b.warc", responses(rows(1))[0])
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path / "broken")
        semdom.convert_batch(tmp_path / "in", tmp_path / "out", as_="jsonl")
    assert ids_in(tmp_path / "out") == ["a.html", "c.html"]
    assert [error["source"] for error in errors_in(tmp_path / "out")] == ["b.warc"]

    assert semdom.convert_batch(tmp_path / "in", tmp_path / "out", as_="jsonl").failed == 0
    assert ids_in(tmp_path / "out") == ["a.html", "c.html", "p0"]


@on_linux
def test_ctrl_c_is_one_line_and_a_second_run_is_refused_meanwhile(crawl, clean, tmp_path):
    # A shell starts background jobs with SIGINT ignored, and their children inherit that.
    hear_ctrl_c = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with started(command(crawl, "--out", tmp_path, *FLAGS, "--quiet"), preexec_fn=hear_ctrl_c) as process:
        wait_until(lambda: shards(tmp_path))
        os.killpg(process.pid, signal.SIGSTOP)
        second = run(crawl, "--out", tmp_path, *FLAGS)
        os.killpg(process.pid, signal.SIGINT)
        os.killpg(process.pid, signal.SIGCONT)
        assert process.stderr.read() == "Error: interrupted: the same command will go on from the last shard\n"
        assert process.wait() == 130
    assert second.returncode == 1
    assert "another batch is running" in second.stderr
    run(crawl, "--out", tmp_path, *FLAGS)
    assert contents(tmp_path) == clean


@on_linux
@pytest.mark.parametrize(
    ("layout", "limit"), [("jsonl", 0), ("jsonl", 70_000), ("jsonl", 900_000), ("parquet", 900_000), ("files", 900_000)]
)
def test_a_full_disk_stops_the_run_cleanly(tmp_path, layout, limit):
    """The limits are met by the first write, by the ledger and by a long page."""
    import resource

    long = {"id": "long", "html": html(0, padding=2_000_000).replace("script", "p")}
    crawl = write(tmp_path / "p.jsonl", jsonl([*rows(25), long, *rows(5, start=25)]))
    arguments = (crawl, "--out", tmp_path / "out", "--as", layout, "--shard-size", "10", "--quiet")
    result = run(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert result.returncode == 1
    assert result.stderr.startswith("Error: cannot write to")
    assert result.stderr.count("\n") == 1
    if limit == 900_000:
        assert not any((tmp_path / "out" / ".semdom" / "staged").iterdir())

    for out in ("out", "clean"):
        semdom.convert_batch(crawl, tmp_path / out, as_=layout, shard_size=10, jobs=1)
    assert contents(tmp_path / "out") == contents(tmp_path / "clean")


@pytest.mark.parametrize("layout", ["jsonl", "parquet"])
def test_new_and_changed_inputs_are_picked_up(tmp_path, layout):
    folder, out = tmp_path / "in", tmp_path / "out"
    for number, name in enumerate(["a.html", "b.html", "gone.html"]):
        write(folder / name, html(number))
    write(folder / "c.jsonl", jsonl(rows(3)) + b"bad\n")
    assert semdom.convert_batch(folder, out, as_=layout).failed == 1

    write(folder / "b.html", "<p>Changed")
    write(folder / "c.jsonl", jsonl(rows(2, start=2)))
    write(folder / "0.html", html(9))
    (folder / "gone.html").unlink()
    summary = semdom.convert_batch(folder, out, as_=layout)

    assert ids_in(out) == ["a.html", "gone.html", "b.html", "p2", "p3", "0.html"]
    assert "Changed" in records_in(out)[2]["text"]
    assert (summary.pages, summary.new_pages, summary.failed) == (6, 4, 0)
    assert not (out / "errors").exists()


def test_moving_the_input_or_the_output_doubles_nothing(tmp_path):
    write(tmp_path / "in" / "a.html", html(1))
    semdom.convert_batch(tmp_path / "in", tmp_path / "out", as_="jsonl")
    (tmp_path / "far").mkdir()
    out = (tmp_path / "out").rename(tmp_path / "far" / "out")
    assert semdom.convert_batch(tmp_path / "in", out, as_="jsonl").new_pages == 0
    assert semdom.convert_batch((tmp_path / "in").rename(tmp_path / "moved"), out, as_="jsonl").new_pages == 0

    semdom.convert_batch(write(tmp_path / "other" / "a.html", html(2)), out, as_="jsonl")
    assert ids_in(out) == ["a.html", "~2/a.html"]


def test_other_options_are_refused_with_the_reason(tmp_path):
    page, rules = write(tmp_path / "a.html", html(1)), write(tmp_path / "rules.toml", "")
    first = {"format": "text", "tokenizer": Words(), "rules": rules}
    semdom.convert_batch(page, tmp_path / "out", **first)
    semdom.convert_batch(page, tmp_path / "out", **first | {"tokenizer": Words(), "images": True, "jobs": 1})
    changes = {
        '--format was "text" and is now the default': {"format": "semantic"},
        '--as was "files" and is now "jsonl"': {"as_": "jsonl"},
        "--tokenizer was": {"tokenizer": Deadly()},
        "--rules was": {"rules": write(tmp_path / "other.toml", "# other")},
    }
    for reason, change in changes.items():
        with pytest.raises(semdom.OptionError, match=reason):
            semdom.convert_batch(page, tmp_path / "out", **first | change)


def test_a_policy_reaches_the_workers_and_is_known_again_by_its_content(tmp_path):
    page, out = write(tmp_path / "a.html", html(1)), tmp_path / "out"
    for _ in range(2):
        semdom.convert_batch(page, out, intent=semdom.Policy(terms=["café"], name="coffee"))
    assert contents(out) == {"a.md": semdom.convert(page, intent=semdom.Policy(terms=["café"], name="coffee")).encode()}
    with pytest.raises(semdom.OptionError, match="--intent was"):
        semdom.convert_batch(page, out, intent=semdom.Policy(terms=["tea"], name="coffee"))


def test_a_wrong_field_name_can_be_put_right(tmp_path):
    crawl = write(tmp_path / "p.jsonl", jsonl([{"content": html(1)}]))
    assert semdom.convert_batch(crawl, tmp_path / "out").failed == 1
    summary = semdom.convert_batch(crawl, tmp_path / "out", html_field="content")
    assert (summary.pages, summary.failed) == (1, 0)


@pytest.fixture
def stored(tmp_path):
    """A folder of format 1, killed between a commit and its rename. Never write it anew: it stands for users' own."""
    folder = shutil.copytree(Path(__file__).parents[1] / "stored" / "batch-1", tmp_path / "batch")
    for path in (folder / "in").iterdir():
        os.utime(path, (1_000_000_000, 1_000_000_000))
    return folder


def test_a_stored_folder_of_version_1_resumes(stored):
    summary = semdom.convert_batch(stored / "in", stored / "out", as_="jsonl", format="text", shard_size=2)
    assert ids_in(stored / "out") == ["a.html", "p0", "p1", "p2", "p3", "p4", "p5"]
    assert (summary.pages, summary.new_pages, summary.failed) == (7, 3, 1)
    assert [(error["source"], error["position"]) for error in errors_in(stored / "out")] == [("b.jsonl", 3)]


def test_a_newer_or_damaged_folder_is_refused(stored):
    state = stored / "out" / ".semdom"
    faults = [
        ("ledger.sqlite", "rubbish" * 1000, "ledger .* is damaged"),
        ("manifest.json", json.dumps({"version": 2}), "needs a newer semdom"),
        ("manifest.json", "{", "is damaged"),
    ]
    (state / "ledger.sqlite-wal").unlink(missing_ok=True)
    for name, content, message in faults:
        write(state / name, content)
        with pytest.raises(semdom.SemdomError, match=message):
            semdom.convert_batch(stored / "in", stored / "out", as_="jsonl", format="text", shard_size=2)


def test_a_stored_folder_gains_the_files_that_its_version_skipped_or_could_not_read(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "stored" / "batch-1-skipped", tmp_path / "batch")
    for path in (folder / "in").iterdir():
        os.utime(path, (1_000_000_000, 1_000_000_000))
    summary = semdom.convert_batch(folder / "in", folder / "out", as_="jsonl", format="text", jobs=1)
    assert ids_in(folder / "out") == ["a.html", "b.md", "p0", "p1"]
    assert (summary.new_pages, summary.failed, summary.skipped, errors_in(folder / "out")) == (3, 0, 0, [])


def test_duplicates_are_skipped_once_whatever_the_interruptions(tmp_path, monkeypatch):
    monkeypatch.setattr("semdom.batch.discover._SMALL_BYTES", 0)
    for name, start in (("a", 0), ("b", 4), ("c", 2)):
        write(tmp_path / "in" / f"{name}.jsonl", jsonl(rows(12, start=start)))
    replace, renames = os.replace, itertools.count(1)

    def interrupt(source, target):
        if next(renames) % 3 == 0:
            raise KeyboardInterrupt
        replace(source, target)

    options = {"as_": "jsonl", "shard_size": 3, "skip_duplicates": True, "jobs": 1}
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupt)
        for _ in range(2):
            with pytest.raises(KeyboardInterrupt):
                semdom.convert_batch(tmp_path / "in", tmp_path / "out", **options)
    assert semdom.convert_batch(tmp_path / "in", tmp_path / "out", **options).skipped == 20
    assert sorted(ids_in(tmp_path / "out")) == sorted(f"p{n}" for n in range(16))
