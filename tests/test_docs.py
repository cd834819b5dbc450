"""The docs' examples run and give the output that they show, and their links lead somewhere.

`UPDATE_CORPUS=1 pytest tests/test_docs.py` rewrites the output in `console` blocks: read the diff.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import pytest

import semdom
from corpus.bench import chart
from semdom import _core, changes, options
from semdom.batch.store import manifest
from semdom.cli import main
from semdom.intent import rule_file
from semdom.layout import json_nodes
from semdom.reports import stats

ROOT = Path(__file__).parent.parent
PATHS = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
CONSOLE = re.compile(r"(?ms)^(`{3,})console\n(.*?)^\1$")
SCRIPTS = {
    f"{name}-{number}": script
    for name, text in PAGES.items()
    for number, script in enumerate(re.findall(r"(?s)```python\n(?!>>>)(.*?)```", text))
    # That one would ask Hugging Face. test_batch_outputs.py loads shards so, offline.
    if "datasets." not in script
}
# The ids that the examples use are on this page.
SAMPLE = "<h1>Sign in</h1><p>Team: $19</p><input aria-label=Email>" + "<p>Terms</p><button>Agree</button>" * 4


def command_lines(text):
    """The calls in shell blocks, up to a comment or a redirection, and the whole calls that the prose quotes."""
    for block in re.findall(r"(?s)```sh\n(.*?)```", text):
        yield from re.findall(r"(?m)(?:^|[|&-] )semdom ([^#>\n]*)", block)
    yield from re.findall(r"`semdom (\w+ [^`…]* --[^`…]*)`", text)


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "\n>>> " in text])
def test_python_examples(name):
    examples = doctest.DocTestParser().get_doctest(PAGES[name].replace("\n```", "\n\n```"), {}, name, name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if CONSOLE.search(text)])
def test_commands_print_what_is_shown(name, tmp_path):
    (tmp_path / "corpus").symlink_to(ROOT / "corpus")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}

    def run(command):
        shell = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True)
        assert shell.stderr == b""
        return f"$ {command}\n{shell.stdout.decode()}"

    def replay(block):
        return f"{block[1]}console\n{''.join(map(run, re.findall(r'(?m)^[$] (.*)', block[2])))}{block[1]}"

    replayed = CONSOLE.sub(replay, PAGES[name])
    if os.environ.get("UPDATE_CORPUS"):
        PATHS[name].write_bytes(replayed.encode())
    assert replayed == PATHS[name].read_text(encoding="utf-8")


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_python_scripts_run(script, web, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crawl").mkdir()
    (tmp_path / "crawl" / "page.html").write_text(SAMPLE)
    names = {"semdom": semdom}
    if "a Playwright page" in script:
        names["page"] = request.getfixturevalue("tab").open(SAMPLE).page
    exec(script.replace("https://example.org", web.serve(SAMPLE)).replace("example.org", "127.0.0.1"), names)


@pytest.mark.parametrize("line", sorted({line.strip() for text in PAGES.values() for line in command_lines(text)}))
def test_command_lines_are_valid_calls(line):
    command, words = main, shlex.split(line)
    with suppress(click.exceptions.Exit):  # A flag that prints something ends the call.
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
            if words and words[0].startswith("-"):
                break
        command.make_context(command.name, words)


def test_the_listed_format_versions_are_the_codes():
    listed = re.findall(r"(?m)^\| \[[^|]*\| (\d+) \|", PAGES["api.md"])
    versions = [_core.SNAPSHOT_VERSION, manifest.VERSION, rule_file.VERSION, json_nodes.VERSION]
    assert list(map(int, listed)) == [*versions, changes.JSON_VERSION, stats.JSON_VERSION]


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", PAGES[name])
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = folder / (file or name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in PAGES["README.md"]] == []


@pytest.mark.parametrize("name", PAGES)
def test_the_source_files_that_are_named_exist(name):
    paths = re.findall(r"`((?:rust|python|tests|corpus)/[\w./-]+)`", PAGES[name])
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_option_is_documented():
    declared = options.ParseOptions.declared | options.RenderOptions.declared
    assert [name for name in declared if f"`{name}`" not in PAGES["api.md"]] == []


def test_the_chart_shows_the_figures_in_the_tables():
    assert chart.CHART.read_text(encoding="utf-8") == chart.draw(), "run python -m corpus.bench.chart"
