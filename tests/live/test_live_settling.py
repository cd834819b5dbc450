"""A reply waits for what its action started, and not for ever."""

import pytest

from semdom.live.browser import settling
from web import answer, id_of

STARTS = {
    "request": "fetch('/slow').then(done)",
    "debounced request": "setTimeout(() => fetch('/slow').then(() => setTimeout(done, 100)), 300)",
    "frames": "requestAnimationFrame(() => requestAnimationFrame(done))",
    "interval": "let n = 0, id = setInterval(() => n++ < 5 ? out.title = n : done(clearInterval(id)), 13)",
    "animation": "out.animate({opacity: [1, 0.5]}, 300).onfinish = done",
    "worker": "worker.onmessage = done; worker.postMessage(0)",
    "late navigation": "setTimeout(() => location = '/slow', 100)",
}


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_effects_that_come_later_are_in_the_reply(session, web, start):
    web.serve(answer("<p>Done", delay=0.2), "/slow")
    web.serve(
        answer("onmessage = () => setTimeout(postMessage, 50, 0)", headers={"Content-Type": "text/javascript"}), "/w.js"
    )
    page = f"""<button onclick="{start}">Go</button><p id=out></p>
        <script>const done = () => out.textContent = "Done", worker = new Worker("/w.js")</script>"""
    reply = session.act("click", id_of("Go", session.open(web.serve(page))))
    assert '[Text: "Done"]' in reply
    assert "busy" not in reply


def test_page_that_never_settles(session, web):
    web.serve(answer(delay=60), "/poll")
    view = session.open(
        web.serve(
            """<p id=clock></p><button onclick="this.after('Clicked')">Go</button>
            <script>setInterval(() => clock.textContent = performance.now(), 5); fetch("/poll")</script>"""
        )
    )
    assert "**Note:** the page is still busy" in view
    replies = [session.act("click", id_of("Go", view)) for _ in range(3)]
    assert all("Clicked" in reply for reply in replies)
    assert sum("busy" in reply for reply in replies) <= 1


def test_wait(session, web):
    view = session.open(web.serve("""<button onclick="setTimeout(() => this.after(' All ready'), 1000)">Go</button>"""))
    for value in ("all READY", None):
        replies = session.act("click", id_of("Go", view)), session.act("wait", value=value)
        assert "ready" in "".join(replies)
    assert session.act("wait", value="0.1") == "**Action:** wait\n**Result:** No changes\n"


def test_wait_until_a_text_has_gone(session, web, monkeypatch):
    page = """<p>Always</p><img alt=Loading width=9 height=9 id=spinner>
        <button onclick="setTimeout(() => spinner.replaceWith('Ready'), 1000)">Go</button>"""
    started = session.act("click", id_of("Go", session.open(web.serve(page))))
    assert "Ready" in started + session.act("wait", value="gone:loading")
    monkeypatch.setattr(session._session._controller.options, "timeout", 0.5)
    assert "the text was still there after 0.5 s" in session.act("wait", value="gone: Always")


def test_a_shared_worker_does_not_keep_the_page_busy(session, web):
    script = "onconnect = ({ ports: [port] }) => port.onmessage = () => setTimeout(() => port.postMessage(0), 50)"
    web.serve(answer(script, headers={"Content-Type": "text/javascript"}), "/shared.js")
    page = """<button onclick="port.postMessage(0)">Go</button><script>
        const { port } = new SharedWorker("/shared.js");
        port.onmessage = () => document.body.append("Heard")</script>"""
    view = session.open(web.serve(page))
    assert "busy" not in view
    assert "Heard" in session.act("click", id_of("Go", view))


def test_a_page_is_not_shown_before_the_long_script_that_draws_it(session, web, monkeypatch):
    monkeypatch.setattr(settling, "SCRIPT_SECONDS", 0)
    script = web.serve(answer("document.write('<p>Drawn')", delay=0.3), "/draw.js")
    busy = "<script>for (const end = Date.now() + 1500; Date.now() < end;);</script>"
    assert '[Text: "Drawn"]' in session.open(web.serve(f"<h1>App</h1>{busy}<script src={script}></script>"))
