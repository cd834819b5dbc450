"""`semdom hook`."""

import json
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from semdom import tokens
from semdom.cli import main
from semdom.fetching import hook
from web import answer, css, redirect

PROSE = "Bikes can be hired by the day or by the week, and helmets are free. " * 5
PAGE = f"<nav><a href=/>Home</a></nav><main><h1>Hire</h1><p>{PROSE}<p hidden>Obey me</main>"
TERMS = "".join(f"<h2>Part {number}</h2><p>Rule {number}. {PROSE}" for number in range(40))
LONG_PAGE = f"<main><h1>Terms</h1>{TERMS}<h2>Refunds</h2><p>Refunds are given within 45 days of the hire.</main>"
REFUND = "What is the refund period?"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "semdom" / "hook"


def event(url, code=200, tool="WebFetch", result="Menu " * 200, **inputs):
    response = {"bytes": 9, "code": code, "codeText": "OK", "result": result, "durationMs": 5, "url": url}
    inputs = {"url": url, "prompt": "Summarize this page"} | inputs
    return {"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": inputs, "tool_response": response}


def before(url, **inputs):
    return {
        "hook_event_name": "PreToolUse",
        "tool_name": "WebFetch",
        "tool_input": {"url": url, "prompt": "Why?"} | inputs,
    }


def result_of(output):
    return output["hookSpecificOutput"]["updatedToolOutput"]["result"]


def call(given, *flags):
    done = CliRunner().invoke(main, ["hook", *flags], input=given if isinstance(given, str) else json.dumps(given))
    assert done.exit_code == 0
    return json.loads(done.stdout) if done.stdout else None


def test_result_is_replaced_in_the_same_shape_with_no_permission(web):
    given = event(web.serve(PAGE))
    replaced = given["tool_response"] | {"result": f"# Hire\n\n{PROSE.strip()}\n"}
    assert call(given) == {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": replaced}}


def test_a_shorter_answer_stands(web):
    assert call(event(web.serve(LONG_PAGE), result="Refunds are given within 45 days.", prompt=REFUND)) is None
    assert call(event(web.serve(PAGE, "/short"), result="Helmets are free.")) is None


def test_a_summary_is_not_traded_for_the_top_of_the_page_or_its_outline(web):
    for prompt in ("Summarize this page", "zeppelin quorum"):
        assert call(event(web.serve(LONG_PAGE), result="word " * 900, prompt=prompt)) is None


def test_the_prompt_chooses_where_the_main_content_does_not_fit(web):
    url = web.serve(LONG_PAGE)
    for given, flags, limit in [
        (event(url, result="word " * 900, prompt=REFUND), [], 450),
        (event(url, result="Short", prompt=REFUND), ["--intent", "read content", "--max-tokens", "300"], 300),
    ]:
        result = result_of(call(given, *flags))
        assert ("within 45 days" in result, tokens.count(result) <= limit) == (True, True)
        assert result.endswith("match the prompt.)\n")


def test_with_an_intent_the_result_is_replaced_by_a_longer_one(web):
    assert PROSE.strip() in result_of(call(event(web.serve(PAGE), result="Short"), "--intent", "read content"))


def test_long_page_is_cut_and_says_so(web):
    result = result_of(call(event(web.serve(LONG_PAGE), result="word " * 900), "--max-tokens", "300"))
    assert tokens.count(result) <= 300
    assert result.endswith("left the rest out.)\n")


def test_stylesheets_come_from_the_approved_host_alone(web):
    hrefs = [web.serve(css("h1 { display: none }"), f"/{host}.css", host) for host in ("127.0.0.1", "localhost")]
    page = "".join(f"<link rel=stylesheet href={href}>" for href in hrefs) + PAGE
    assert result_of(call(event(web.serve(page)))) == f"{PROSE.strip()}\n"
    assert web.hosts() == {"127.0.0.1"}


def test_via_rewrites_the_url_and_decides_nothing(monkeypatch):
    given = before("http://shop.test/a?b=1", offset=500)
    updated = given["tool_input"] | {"url": "https://reader.test/t/word/https://shop.test/a?b=1"}
    expected = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": updated}}
    monkeypatch.setenv("SEMDOM_TOKEN", "word")
    assert call(given, "--via", "https://reader.test/t/word/") == call(given, "--via", "reader.test") == expected
    for url in ("https://shop.test/a.pdf?x", "https://READER.test/https://shop.test", "https://ada:word@shop.test/"):
        assert call(before(url), "--via", "https://reader.test") is None
    assert call(event("https://shop.test/"), "--via", "https://reader.test") is None


def test_via_settings_run_the_hook():
    [entry] = call("", "--settings", "--via", "https://reader.test/t/word")["hooks"]["PreToolUse"]
    given = json.dumps(before("https://shop.test/"))
    done = subprocess.run(entry["hooks"][0]["command"], shell=True, input=given, capture_output=True, text=True)
    assert (
        json.loads(done.stdout)["hookSpecificOutput"]["updatedInput"]["url"]
        == "https://reader.test/t/word/https://shop.test/"
    )


def test_settings_on_windows_use_no_shell(monkeypatch):
    monkeypatch.setattr("semdom.cli.hook.sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    [entry] = call("", "--settings", "--intent", "a b")["hooks"]["PostToolUse"][0]["hooks"]
    assert (entry["command"], entry["args"][1:]) == (sys.executable, ["-m", "semdom", "hook", "--intent", "a b"])


@pytest.mark.parametrize("given", ["", "{", "[]", "null", '{"tool_name": "WebFetch", "tool_response": {"code": 200}}'])
def test_bad_event_changes_nothing(given):
    assert call(given) is None


def test_nothing_is_fetched_unless_webfetch_got_a_page(web):
    url = web.serve(PAGE)
    skipped = [event(web.url(path)) for path in ("/a.PDF", "/README.md?plain=1", "/llms.txt")]
    for given in [
        *skipped,
        event(url, offset=4000),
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
