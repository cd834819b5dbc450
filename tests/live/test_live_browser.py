"""Finding, wrapping and attaching to a browser, outliving its failures, and leaving none running."""

import asyncio
import gc
import inspect
import json
import os
import signal
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import pytest
from playwright import sync_api
from playwright.async_api import async_playwright
from playwright.sync_api import sync_playwright

from semdom import ActionError, BrowserError, FetchError, OptionError, SemdomError
from semdom.live import AsyncSession, Session, sync_bridge
from semdom.live.browser import chromium
from semdom.live.browser.renderer import Renderer
from web import CHROMIUM_ARGUMENTS, all_end, answer, descendants, eventually, id_of

ASKS = """<button onclick="this.after(confirm('Sure?') ? 'Confirmed' : 'Declined')">Go</button>"""


def in_own_thread(function):
    """Another module's Playwright may have an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


def launch(playwright, *arguments):
    path = chromium.find(None, playwright.chromium.executable_path)
    return playwright.chromium.launch(executable_path=path, args=[*CHROMIUM_ARGUMENTS, *arguments])


def test_order_of_search(tmp_path, monkeypatch):
    for name in ("chromium", "named", "installed"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setattr(chromium, "_INSTALLED", {})
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("SEMDOM_CHROMIUM", "named")
    installed = str(tmp_path / "installed")
    assert chromium.find(None, installed) == str(tmp_path / "named")
    monkeypatch.delenv("SEMDOM_CHROMIUM")
    assert chromium.find(None, installed) == str(tmp_path / "chromium")
    (tmp_path / "chromium").unlink()
    assert chromium.find(None, installed) == installed
    with pytest.raises(BrowserError, match="playwright install chromium"):
        chromium.find(None, "absent")


def test_missing_extra_says_how_to_install_it():
    code = "import sys; sys.modules['playwright'] = None; from semdom.cli import main; main(['mcp'])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "Error: the MCP server needs the `mcp` extra: pip install 'semdom[mcp]'\n"


def test_nothing_starts_before_a_page_is_opened():
    with Session(chromium="/no/browser") as session, pytest.raises(ActionError, match="open a URL first"):
        session.view()


@pytest.mark.parametrize(("content", "message"), [(None, "cannot read"), ("{", "not a login"), ("[]", "not a login")])
def test_bad_login_state(tmp_path, content, message):
    if content:
        (tmp_path / "state.json").write_text(content)
    with Session(storage_state=tmp_path / "state.json") as session, pytest.raises(OptionError, match=message):
        session.open("http://localhost/")


def test_wraps_a_sync_page_and_leaves_it_usable(web):
    def use():
        with sync_playwright() as playwright:
            page = launch(playwright).new_page()
            page.goto(
                web.serve(f"<iframe src={web.serve(ASKS, '/frame', 'a.test')}></iframe>{ASKS.replace('Go', 'Own')}")
            )
            with pytest.raises(OptionError, match="Session wraps one of sync_api"):
                AsyncSession(page)
            with Session(page) as session:
                asked = session.act("click", id_of("Go", session.view()))
                assert "Confirmed" in session.act("click", id_of("OK", asked))
            page.get_by_text("Own").click()
            assert "Declined" in page.inner_text("body")

    in_own_thread(use)


def test_wraps_an_async_page_and_attaches_to_a_running_browser(web, tmp_path):
    async def use():
        async with async_playwright() as playwright:
            path = chromium.find(None, playwright.chromium.executable_path)
            arguments = [*CHROMIUM_ARGUMENTS, "--remote-debugging-port=0"]
            context = await playwright.chromium.launch_persistent_context(
                tmp_path, executable_path=path, args=arguments
            )
            [page] = context.pages
            await page.goto(web.serve("<button onclick='this.after(`Clicked`)'>Mine</button>"))
            async with AsyncSession(page) as session:
                assert "Clicked" in await session.act("click", id_of("Mine", await session.view()))
            port = (tmp_path / "DevToolsActivePort").read_text().split()[0]
            async with AsyncSession(cdp_url=f"http://127.0.0.1:{port}") as session:
                assert "Clicked" in await session.view()
                assert "Theirs" in await session.open(web.serve("<p>Theirs", "/theirs"))
            assert await page.inner_text("button") == "Mine"
            assert context.pages == [page]
            await context.close()

    in_own_thread(lambda: asyncio.run(use()))


def test_saved_login_trace_and_time_limits(web, tmp_path):
    cookie = {"name": "user", "value": "ada", "domain": "shop.test", "path": "/"}
    (tmp_path / "state.json").write_text(json.dumps({"cookies": [cookie]}))
    page = """<script>document.write(document.cookie)</script><input type=password aria-label=Word>
        <button disabled>Off</button><button onclick="setTimeout(() => { for (;;); })">Spin</button>"""
    with Session(storage_state=tmp_path / "state.json", trace=True, output_dir=tmp_path) as session:
        view = session.open(web.serve(page, host="shop.test"))
        assert "user=ada" in view
        session.act("type", id_of("Word", view), "typed-secret")
        with pytest.raises(ActionError, match=rf"it is disabled \(Trace: {tmp_path}/trace.zip\)"):
            session.act("click", id_of("Off", view))
        with zipfile.ZipFile(tmp_path / "trace.zip") as trace:
            recorded = b"".join(map(trace.read, trace.namelist()))
        assert (b'"fill"' in recorded, b"typed-secret" in recorded) == (True, False)

        options = session._session._controller.options
        options.timeout = 0.5
        with pytest.raises(FetchError, match=r"no answer within 0\.5 s"):
            session.open(web.serve(answer(delay=60), "/slow"))
        options.timeout = 2
        stuck = session.open(web.serve("<p>Top<script src=/slow></script>", "/stuck"))
        assert ("had not loaded after 2 s" in stuck, "Top" in stuck) == (True, True)
        options.timeout = 30
        view = session.open(web.url(host="shop.test"))
        options.timeout = 0.5
        with pytest.raises(BrowserError, match="the page stopped responding"):
            session.act("click", id_of("Spin", view))
        options.timeout = 30
        reopened = session.view()
        assert ("opened again with new ids" in reopened, "user=ada" in reopened) == (True, True)


def test_recovers_from_crashes_and_leaves_nothing_running(web):
    others, started = descendants(os.getpid()).keys(), set()
    roles = {
        "renderer": lambda command: "--type=renderer" in command,
        "browser": lambda command: "--remote-debugging-pipe" in command and "--type=" not in command,
        "driver": lambda command: "run-driver" in command,
    }
    with Session() as session:
        view = session.open(web.serve("<button onclick='this.after(`Clicked`)'>Go</button>"))
        for has_role in roles.values():
            ours = {pid: command for pid, command in descendants(os.getpid()).items() if pid not in others}
            started |= ours.keys()
            doomed = [pid for pid, command in ours.items() if has_role(command)]
            assert doomed
            for pid in doomed:
                os.kill(pid, signal.SIGKILL)
            assert all_end(doomed)
            with pytest.raises(SemdomError):
                session.act("click", id_of("Go", view))
            view = session.view()
            assert "Clicked" in session.act("click", id_of("Go", view))
        started |= descendants(os.getpid()).keys() - others
    assert all_end(started)


def test_actions_leave_no_objects_behind(session, web):
    go = id_of("Go", session.open(web.serve("<button onclick='this.textContent = Math.random()'>Go</button>")))

    def objects_after(actions):
        for _ in range(actions):
            session.act("click", go)
        session.view()
        gc.collect()
        return sum(
            str(type(one).__module__).startswith(("semdom", "playwright", "_asyncio")) for one in gc.get_objects()
        )

    before = objects_after(3)
    assert objects_after(25) - before < 20


def test_a_browser_that_refuses_nested_connections_is_still_read(web, session, monkeypatch):
    send = Renderer.send

    def refusing(self, method, **parameters):
        return send(self, method.replace("sendMessageToTarget", "noSuchMethod"), **parameters)

    monkeypatch.setattr(Renderer, "send", refusing)
    assert '[Text: "Still here"]' in session.open(web.serve("<p>Still here"))


def test_playwright_still_has_the_private_parts_that_a_sync_page_needs():
    """If this fails, a new Playwright has changed them: mend sync_bridge.py, which alone uses them."""
    assert len(inspect.signature(sync_api.Page._sync).parameters) == 2
    assert any(package.startswith("greenlet") for package in metadata.requires("playwright"))
    with pytest.raises(BrowserError, match="use AsyncSession"):
        sync_bridge.check(object())


def test_a_cancelled_call_stops_its_load(web):
    release = threading.Event()

    async def use():
        async with AsyncSession() as session:
            await session.open(web.serve("<p>First"))
            slow = web.serve(lambda handler: (release.wait(20), answer("<p>Second")(handler)), "/slow")
            call = asyncio.ensure_future(session.open(slow))
            await asyncio.to_thread(eventually, lambda: any(path == "/slow" for _, path, _ in web.requests))
            call.cancel()
            await asyncio.wait([call])
            assert "First" in await asyncio.wait_for(session.view(), 15)
            release.set()
            assert "Second" not in await session.act("wait", value="0.3")

    in_own_thread(lambda: asyncio.run(use()))
