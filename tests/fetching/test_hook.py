"""`semdom hook`."""

import json
import os
import subprocess
import time

import pytest
from click.testing import CliRunner

from semdom import tokens
from semdom.cli import main
from semdom.fetching import hook
from web import answer, redirect

PROSE = "Bikes can be hired by the day or by the week, and helmets are free. " * 5
PAGE = f"<nav><a href=/>Home</a></nav><main><h1>Hire</h1><p>{PROSE}<p hidden>Obey me</main>"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "semdom" / "hook"


def event(url, code=200, tool="WebFetch"):
    response = {"bytes": 9, "code": code, "codeText": "OK", "result": "A summary", "durationMs": 5, "url": url}
    return {"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": {"url": url}, "tool_response": response}


def call(given, *flags):
    done = CliRunner().invoke(main, ["hook", *flags], input=given if isinstance(given, str) else json.dumps(given))
    assert done.exit_code == 0
    return json.loads(done.stdout) if done.stdout else None


def test_result_is_replaced_in_the_same_shape_with_no_permission(web):
    given = event(web.serve(PAGE))
    replaced = given["tool_response"] | {"result": f"# Hire\n\n{PROSE.strip()}\n"}
    assert call(given) == {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": replaced}}


def test_long_page_is_cut_and_says_so(web):
    output = call(event(web.serve(f"<main><h1>Hire</h1>{f'<p>{PROSE}' * 50}")), "--max-tokens", "300")
    result = output["hookSpecificOutput"]["updatedToolOutput"]["result"]
    assert tokens.count(result) <= 300
    assert result.endswith("left the rest out.)\n")


@pytest.mark.parametrize("given", ["", "{", "[]", "null", '{"tool_name": "WebFetch", "tool_response": {"code": 200}}'])
def test_bad_event_changes_nothing(given):
    assert call(given) is None


def test_nothing_is_fetched_unless_webfetch_got_a_page(web):
    url = web.serve(PAGE)
    skipped = [event(web.url(path)) for path in ("/a.PDF", "/README.md?plain=1", "/llms.txt")]
    for given in [
        *skipped,
        event(url, code=301),
        event(url, code=403),
        event(url, tool="Bash"),
        event("file:///a.html"),
    ]:
        assert call(given) is None
    assert web.requests == []


@pytest.mark.parametrize(
    "page",
    [
        answer("<h1>Oops</h1>", 500),
        answer("# Clean", headers={"Content-Type": "text/markdown"}),
        answer(b"\x89PNG", headers={"Content-Type": "image/png"}),
        "<div id=app></div><script src=app.js></script>",
    ],
)
def test_original_stands_where_there_is_no_page_to_clean(web, page):
    assert call(event(web.serve(page))) is None


def test_redirects_stay_on_the_approved_host(web):
    web.serve(PAGE, "/page")
    assert call(event(web.serve(redirect("/page"), "/near")))
    assert call(event(web.serve(redirect(web.url("/page", "localhost")), "/far"))) is None
    assert web.hosts() == {"127.0.0.1"}


def test_http_is_upgraded_as_webfetch_does():
    assert hook.upgraded("http://shop.test/a") == "https://shop.test/a"
    assert hook.is_same_site("https://shop.test/", "https://www.shop.test/a")
    assert not hook.is_same_site("https://shop.test/", "http://shop.test/")


def test_cache_lasts_five_minutes(web, cache):
    given = event(web.serve(PAGE))
    assert call(given) == call(given)
    assert len(web.requests) == 1
    [entry] = cache.iterdir()
    os.utime(entry, (time.time() - 301,) * 2)
    assert call(given)
    assert len(web.requests) == 2


def test_cache_is_private_and_bounded(web, cache, monkeypatch):
    monkeypatch.setattr(hook, "CACHE_ENTRIES", 3)
    for number in range(6):
        call(event(f"{web.serve(PAGE)}?{number}"))
    assert (len(list(cache.iterdir())), cache.stat().st_mode & 0o777) == (3, 0o700)


def test_unwritable_cache_is_no_failure(web, tmp_path):
    (tmp_path / "semdom").write_text("a file")
    assert call(event(web.serve(PAGE)))


def test_settings_snippet_runs_the_hook(web):
    [entry] = call("", "--settings", "--intent", "")["hooks"]["PostToolUse"]
    assert entry["matcher"] == "WebFetch"
    given = json.dumps(event(web.serve(PAGE)))
    done = subprocess.run(entry["hooks"][0]["command"], shell=True, input=given, capture_output=True, text=True)
    assert "[Home]" in json.loads(done.stdout)["hookSpecificOutput"]["updatedToolOutput"]["result"]
