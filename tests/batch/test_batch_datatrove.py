import json

import pytest

import semdom
from crawls import jsonl, write

ARTICLE = (
    "<nav><a href=/>Home</a> <a href=/about>About</a></nav><main><h1>Tides</h1>"
    + "<p>The moon pulls the <a href=sea>sea</a> up the beach twice a day, and lets it go again." * 6
    + "</main><footer><a href=/terms>Terms</a></footer>"
)


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))


def test_a_pipeline_keeps_the_main_content_and_counts_what_it_drops(tmp_path):
    from datatrove.executor import LocalPipelineExecutor
    from datatrove.pipeline.readers import JsonlReader
    from datatrove.pipeline.writers import JsonlWriter

    from semdom.batch.datatrove import Semdom

    pages = {"article": ARTICLE, "empty": "<p></p>", "large": "<p>" + "x" * 2000}
    documents = ({"id": id, "text": text, "url": "https://site.test/"} for id, text in pages.items())
    write(tmp_path / "in" / "pages.jsonl", jsonl(documents))
    pipeline = [
        JsonlReader(str(tmp_path / "in")),
        Semdom(favour_precision=True, timeout=0.1, format="markdown", max_bytes=1000),
        JsonlWriter(str(tmp_path / "out"), compression=None),
    ]

    stats = LocalPipelineExecutor(pipeline, logging_dir=str(tmp_path / "logs")).run()

    [document] = map(json.loads, (tmp_path / "out" / "00000.jsonl").read_text().splitlines())
    assert (document["id"], document["metadata"]["url"]) == ("article", "https://site.test/")
    options = {"intent": "read content", "format": "markdown", "lean": "precision", "url": "https://site.test/"}
    assert document["text"] + "\n" == semdom.convert(ARTICLE, **options)
    assert "The moon pulls the [sea](https://site.test/sea)" in document["text"]
    counts = {name: stats.stats[1][name].total for name in ("total", "forwarded", "dropped", "clean_error")}
    assert counts == {"total": 3, "forwarded": 1, "dropped": 1, "clean_error": 1}


def test_the_default_is_the_main_content_as_text():
    from semdom.batch.datatrove import Semdom

    assert Semdom().extract(ARTICLE) == semdom.convert(ARTICLE, intent="read content", format="text")
    with pytest.raises(semdom.OptionError):
        Semdom(select="p[")
