import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import semdom
from semdom import tokens
from semdom.cli import main

PRICING = Path(__file__).parents[2] / "corpus" / "pages" / "pricing.html"


def run(*arguments, **keywords):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **keywords)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_stats_count_each_stage():
    report = json.loads(run("stats", PRICING, "--intent", "find pricing", "--max-tokens", 150, "--price", 3, "--json"))
    counts = {stage["name"]: stage["tokens"] for stage in report["stages"]}
    assert list(counts) == ["source", "visible", "flattened", "pruned", "output"]
    assert counts["source"] == tokens.count(PRICING.read_text(encoding="utf-8"))
    assert counts["source"] > counts["visible"] > counts["flattened"] > counts["output"]
    assert counts["output"] == tokens.count(semdom.convert(PRICING, intent="find pricing", max_tokens=150))
    assert report["saved"]["cost"] == pytest.approx((counts["source"] - counts["output"]) * 3 / 1e6)


def test_stats_as_a_table():
    lines = run("stats", "-", "--format", "text", "--price", 2000, input="<p>One<p hidden>Two").splitlines()
    assert lines[0].split("  ")[-1] == "Cost per 1,000 pages"
    assert lines[5].split() == ["output", "-", "2", "71.4%", "4.00"]
    assert lines[-1] == "Saved 5 of 7 tokens, worth 10.00 per 1,000 pages at 2000 per million."


def test_explain_gives_each_block_its_outcome(tab):
    page = tab.open(run("explain", PRICING, "--intent", "find pricing")).page

    def outcome(text):
        return page.locator("tr", has_text=text).first.get_attribute("class")

    assert (outcome("$19/month"), outcome("ignore your task")) == ("kept", "hidden")
    assert outcome("Your key never leaves") in ("off-intent", "over-budget")
    assert page.locator("pre").text_content() == semdom.convert(PRICING, intent="find pricing")
    page.uncheck("#hidden")
    assert not page.locator("tr", has_text="ignore your task").is_visible()


def test_explain_runs_and_loads_nothing_of_the_page(tab):
    hostile = "</pre></title><img src=/seen onerror=alert(1)><script>document.title='ran'</script>"
    escaped = hostile.replace("<", "&lt;")
    html = f"<title>{escaped}</title><p>{escaped}<p hidden>{escaped}{hostile}<input type=password value=hunter2>"
    report = run("explain", "-", "--intent", hostile, input=html)
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    page = tab.open(report).page
    assert requests == [tab.url]
    assert page.locator("script, img").count() == 0
    assert page.locator("h1").text_content() == hostile
    assert "hunter2" not in report
