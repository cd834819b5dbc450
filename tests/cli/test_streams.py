"""Every command, with streams that are closed, full or cut off, on Ctrl-C, and in a locale without UTF-8."""

import io
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import semdom
from semdom.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")

READERS = ["convert", "chunks", "extract links", "stats", "explain", "diff old.html"]
ASCII_LOCALE = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.html").write_text("<p>Old <a href=/a>words</a>")
    (tmp_path / "new.html").write_text("<p>New <a href=/a>words</a>")
    (tmp_path / "empty.html").touch()


def shell(line, before="", **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = ["sh", "-c", f'{before} "$0" -m semdom {line}', sys.executable]
    return subprocess.run(command, stdin=subprocess.DEVNULL, encoding="utf-8", timeout=60, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def failure_of(command):
    return 2 if command.startswith("diff") else 1


@pytest.mark.parametrize("command", READERS)
def test_closed_input(command):
    result = shell(f"{command} - <&-")
    assert result.stderr == "Error: cannot read standard input: Bad file descriptor\n"
    assert result.returncode == failure_of(command)


@pytest.mark.parametrize("command", READERS)
def test_closed_output(command):
    result = shell(f"{command} new.html >&-")
    assert result.stderr == "Error: cannot write to standard output: Bad file descriptor\n"
    assert result.returncode == failure_of(command)


def test_the_mcp_server_needs_its_streams():
    result = shell("mcp <&-")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "is closed" in result.stderr


@pytest.mark.parametrize("line", ["convert new.html", "--version", "batch --help"])
def test_a_full_disk(line):
    result = shell(f"{line} >/dev/full")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


def test_a_disk_that_fills_while_output_is_unbuffered(tmp_path):
    (tmp_path / "new.html").write_text("words " * 1000)
    result = shell("convert new.html >out.md", "ulimit -f 1; PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1")
    assert (result.returncode, result.stderr) == (1, "Error: cannot write to standard output: File too large\n")


@pytest.mark.parametrize(
    ("line", "status"), [("convert new.html", 0), ("diff old.html new.html", 1), ("diff old.html old.html", 0)]
)
def test_a_closed_pipe_changes_no_status(closed_pipe, line, status):
    result = shell(line, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (status, "")


@pytest.mark.parametrize(
    ("line", "status"), [("diff old.html empty.html", 1), ("diff old.html missing.html", 2), ("batch . -o ../out", 0)]
)
def test_unheard_messages_change_no_status(closed_pipe, tmp_path, line, status):
    assert shell(line.replace("../out", f"{tmp_path}-out"), stderr=closed_pipe).returncode == status


def test_a_batch_needs_no_streams(tmp_path):
    assert shell("batch new.html -o out --format text <&- >&- 2>&-").returncode == 0
    assert (tmp_path / "out" / "new.txt").read_text() == "New words\n"


@pytest.mark.parametrize("command", ["convert", "diff old.html"])
def test_ctrl_c(tmp_path, command):
    os.mkfifo("slow.html")
    with (
        subprocess.Popen(
            [sys.executable, "-m", "semdom", *command.split(), "slow.html"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as child,
        (tmp_path / "slow.html").open("w"),  # This returns once the command is reading.
    ):
        child.send_signal(signal.SIGINT)
        assert (child.wait(60), child.stderr.read()) == (130, b"Error: interrupted\n")


def test_a_batch_of_names_that_the_locale_cannot_spell(tmp_path):
    (tmp_path / "site" / "été").mkdir(parents=True)
    (tmp_path / "site" / "été" / "漢.html").write_text("<p>Words")
    for in_this_run in ("1 page in", "(0 in this run)"):
        result = shell("batch site -o résultat --format text", ASCII_LOCALE)
        assert (result.returncode, in_this_run in result.stderr) == (0, True), result.stderr
    assert [path.read_text() for path in (tmp_path / "résultat" / "été").iterdir()] == ["Words\n"]
    assert (tmp_path / "résultat" / "été" / "漢.txt").exists()


@pytest.mark.parametrize("command", READERS)
def test_an_empty_file_draws_a_warning(command):
    assert CliRunner().invoke(main, f"{command} empty.html").stderr == "Warning: the input is empty\n"


@pytest.mark.parametrize(
    ("source", "message"), [(" \n", "the input is empty"), ("\ufeff", "nothing"), ("<p hidden>a", "nothing")]
)
def test_a_file_with_nothing_to_print_draws_a_warning(source, message):
    with pytest.warns(semdom.SemdomWarning, match=message):
        assert semdom.convert(io.BytesIO(source.encode()), format="text") == ""
