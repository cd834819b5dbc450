"""The project's own pages against their expected output. `UPDATE_CORPUS=1 pytest` rewrites it: read the diff."""

import os
from pathlib import Path

import pytest

import semdom

CORPUS = Path(__file__).parents[2] / "corpus"
INTENTS = {
    "article": "read content",
    "checkout": "fill form",
    "dashboard": "go to routes",
    "docs": "what is the default number of attempts?",
    "forum": "read content",
    "login": "login",
    "pricing": "find pricing",
}


@pytest.mark.parametrize("name", INTENTS)
@pytest.mark.parametrize("ending", ["view.txt", "intent.txt", "md"])
def test_output_is_as_expected(name, ending):
    options = {"view.txt": {}, "intent.txt": {"intent": INTENTS[name]}, "md": {"format": "markdown"}}[ending]
    output = semdom.convert(CORPUS / "pages" / f"{name}.html", **options)
    expected = CORPUS / "expected" / f"{name}.{ending}"
    if os.environ.get("UPDATE_CORPUS"):
        expected.write_bytes(output.encode())
    assert output == expected.read_bytes().decode()
