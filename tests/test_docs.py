"""The docs' examples give the output that they show, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from semdom import options
from semdom.cli import main

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
SESSIONS = [
    match for text in PAGES.values() for match in re.findall(r"(?s)```console\n\$ semdom (.*?)\n(.*?)```", text)
]


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "\n>>> " in text])
def test_python_examples(name):
    examples = doctest.DocTestParser().get_doctest(PAGES[name].replace("\n```", "\n\n```"), {}, name, name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@pytest.mark.parametrize(("command", "output"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_commands(command, output, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert CliRunner().invoke(main, shlex.split(command)).stdout == output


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


def test_every_option_is_documented():
    declared = options.ParseOptions.declared | options.RenderOptions.declared
    assert [name for name in declared if f"`{name}`" not in PAGES["api.md"]] == []
