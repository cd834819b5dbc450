"""The home page and `--render`, in real Chromium."""

import os
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from semdom import tokens
from serving import failure
from web import CHROMIUM_ARGUMENTS, answer, descendants, eventually, redirect

SHELL = "<div id=app></div><script>app.innerHTML = `<h1>Made by a script for ${document.cookie}</h1>`</script>"


@pytest.fixture
def home(chromium):
    with chromium.new_context() as context:
        yield context.new_page()


def convert(home, page, intent):
    home.get_by_label("URL or HTML").fill(page)
    home.get_by_label("Intent").fill(intent)
    home.get_by_role("button", name="Convert").click()
    home.locator("#result:visible, #error:visible").wait_for()
    return home.locator("#error:visible, #output:visible").text_content()


def test_the_home_page_shows_the_output_the_saving_and_the_report_and_loads_nothing_else(home, web, serve):
    service = str(serve().base_url).rstrip("/")
    asked, problems = [], []
    home.on("request", lambda request: asked.append(request.url))
    home.on("console", lambda message: problems.append(message.text))
    home.goto(service)
    page = f"""<title></iframe><img src={web.url("/title")}></title><script>fetch("{web.url("/script")}")</script>
    <h1>Plans</h1><p>Team costs $19 a month &lt;img src={web.url("/text")}&gt;
    <p hidden>Secret<img src={web.url("/img")}>"""
    output = convert(home, page, "find pricing")
    assert "Team costs $19 a month" in output
    assert (
        home.get_by_role("status")
        .text_content()
        .startswith(f"{tokens.count(page)} tokens in, {tokens.count(output)} out")
    )
    assert "hidden" in home.frame_locator("iframe").get_by_role("row").filter(has_text="Secret").text_content()
    assert (asked, problems, web.requests) == ([f"{service}/", f"{service}/explain"], [], [])
    assert convert(home, web.serve("<h1>Fetched</h1>"), "") == "# Fetched\n"
    assert convert(home, web.url("/gone"), "").endswith("answered HTTP 404 Not Found")


def test_the_home_page_asks_for_the_token_or_has_it_in_its_path(home, serve):
    service = str(serve(token="word").base_url).rstrip("/")
    home.goto(service)
    assert convert(home, "<p>Hi", "") == "This service needs its token."
    home.get_by_label("Token", exact=True).fill("word")
    assert convert(home, "<p>Hi", "") == "Hi\n"
    home.goto(f"{service}/t/word")
    assert convert(home, "<p>Hi", "") == "Hi\n"


def test_a_page_of_another_site_cannot_make_the_service_fetch(home, web, serve):
    service, target = str(serve().base_url).rstrip("/"), web.serve("<p>Target", "/target")
    statuses = []
    home.on("response", lambda response: response.request.is_navigation_request() and statuses.append(response.status))
    for host in ("localhost", "127.0.0.1"):
        home.goto(web.serve(f"<img src={service}/{target}><iframe src={service}/{target}></iframe>", host=host))
        home.evaluate(
            "([url, body]) => fetch(url, {method: 'POST', mode: 'no-cors', body}).catch(() => {})",
            [service, f'{{"url": "{target}"}}'],
        )
    assert (statuses, [path for _, path, _ in web.requests if path == "/target"]) == ([200, 403] * 2, [])
    assert "Target" in home.goto(f"{service}/{target}").text()


def test_render_uses_one_browser_under_the_address_rule_and_shares_no_cookie(
    chromium, web, second_web, serve, monkeypatch
):
    # The browser could reach the second server by itself, so only the rule keeps it away.
    arguments = [f"{word}, EXCLUDE 127.0.0.2" if "resolver" in word else word for word in CHROMIUM_ARGUMENTS]
    monkeypatch.setenv("SEMDOM_CHROMIUM_ARGS", shlex.join(arguments))
    asked = set()

    def rule(address):
        asked.add(str(address))
        return str(address) == "127.0.0.1"

    def browsers():
        return {pid for pid, line in descendants(os.getpid()).items() if "webrtc-ip" in line and "--type=" not in line}

    client, inside = serve(rule=rule, render=True), second_web.url(host="127.0.0.2")
    assert "Plain" in client.get(f"/{web.serve('<p>Plain', '/plain')}").text
    assert browsers() == set()

    reaching = f"<img src={inside}><iframe src={inside}></iframe>"
    reaching += f"<script>fetch('{inside}'); new WebSocket('ws{inside[4:]}')</script>"
    first = web.serve(answer(SHELL, headers={"Set-Cookie": "visitor=ada"}), "/first")
    assert "# Made by a script for visitor=ada\n" in client.get(f"/{first}").text
    started = browsers()
    with ThreadPoolExecutor() as threads:
        bodies = [{"url": web.serve(SHELL + reaching)}, {"url": web.serve(SHELL, "/keyed"), "headers": {"X-Key": "k"}}]
        texts = list(
            threads.map(lambda body: client.post("/", json=body | {"render": "always", "intent": ""}).text, bodies)
        )
    assert all("# Made by a script for\n" in text for text in texts), texts
    assert {path for _, path, headers in web.requests if headers["X-Key"] and "icon" not in path} == {"/keyed"}
    assert asked == {"127.0.0.1", "127.0.0.2"}
    assert failure(client.post("/", json={"url": inside, "render": "always"}))[0] == 403
    assert failure(client.post("/", json={"url": web.serve(redirect(inside), "/hop"), "render": "always"}))[0] == 502
    assert second_web.requests == []
    assert browsers() == started != set()

    for pid in started:
        os.kill(pid, 9)
    assert eventually(lambda: "# Made by" in client.get(f"/{first}", headers={"X-No-Cache": "1"}).text, 60)
