import gzip
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import semdom
from semdom.cli import main

COMMAND = [sys.executable, "-m", "semdom", "convert"]


def run(*arguments, **keywords):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **keywords)


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("<p>Très <a href=b>bon</a> 漢", encoding="utf-8")
    return path


def test_flags_are_the_librarys_options(page):
    result = run("convert", page, "--format", "markdown", "--url", "https://s.test/a")
    assert result.stdout == "Très [bon](https://s.test/b) 漢\n"
    assert run("convert", "-", "--format", "markdown", "--no-urls", input=page.read_bytes()).stdout == "Très bon 漢\n"


def test_version_and_examples():
    assert run("--version").stdout == f"semdom {semdom.__version__}\n"
    assert 'semdom convert page.html --intent "find pricing"' in run("convert", "--help").stdout


@pytest.mark.parametrize(
    ("content", "flags", "status", "cause"),
    [
        (None, [], 1, "No such file"),
        (b"%PDF-1.7\n", [], 1, "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", [], 1, "image"),
        (gzip.compress(b"<p>words" * 99)[:-12], [], 1, "gzip"),
        (b"<p>words", ["--max-bytes", "4"], 1, "limit"),
        (b"<p>words", ["--encoding", "klingon"], 2, "klingon"),
        (b"<p>words", ["--select", "p["], 2, "selector"),
        (b"<p>words", ["-o", "/nowhere/out.md"], 1, "cannot write"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, content, flags, status, cause):
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    result = run("convert", tmp_path / "input", *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert cause in result.stderr


def test_a_folder_points_to_batch(tmp_path):
    assert "is a folder" in run("convert", tmp_path).stderr


def test_a_crawl_points_to_batch(tmp_path):
    (tmp_path / "a.warc").write_bytes(b"WARC/1.1\r\nWARC-Type: warcinfo\r\n")
    assert "semdom batch" in run("convert", tmp_path / "a.warc").stderr


def test_a_price_must_be_a_number(page):
    assert run("stats", page, "--price", "nan", "--json").exit_code == 2


def test_a_warning_is_one_line_on_standard_error():
    result = run("convert", "-", "--format", "text", input="<div id=app></div><script src=a.js></script>")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("Warning: the page is an empty shell")


def test_a_failed_write_leaves_the_old_file(page, tmp_path):
    resource = pytest.importorskip("resource")
    output = tmp_path / "out.md"
    output.write_text("old")
    result = subprocess.run(
        [*COMMAND, page, "-o", output],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert result.returncode == 1
    assert output.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.md", "page.html"]


def test_output_is_utf8_in_any_locale(page):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output([*COMMAND, page, "--format", "text"], env=env) == "Très bon 漢\n".encode()
