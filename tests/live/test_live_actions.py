"""What each action does and reports, in real Chromium."""

import json
import struct
import threading

import pytest

import semdom
from semdom import ActionError, OptionError, tokens
from semdom.live import Session
from web import answer, eventually, id_of

FILLER = "".join(f"<p>Paragraph {number} of the page, which does not change." for number in range(8))
SAY = "<script>var say = (text) => document.querySelector('#out').textContent = text</script><p id=out>"


@pytest.fixture
def show(session, web):
    return lambda body, **options: session.open(web.serve(f"<!doctype html>{body}{SAY}{FILLER}"), **options)


def test_click_reports_only_what_changed(session, show):
    view = show("""<button aria-pressed=false onclick="this.ariaPressed = true">Bold</button>""")
    bold = id_of("Bold", view)
    assert session.act("click", bold) == (
        f"**Action:** click on id={bold}\n**Result:** Changes detected\n\n## Changes\nModified:\n"
        f'[Button, id={bold}]: state.pressed: "false" → "true"\n'
    )
    assert session.act("click", bold).endswith("**Result:** No changes\n")


def test_type_replaces_the_text_and_ends_with_a_key(session, show):
    view = show(
        "<input aria-label=City value=Paris onkeyup='say(`Try ${value}n`)'>"
        "<div contenteditable role=textbox aria-label=Notes></div>"
    )
    reply = session.act("type", id_of("City", view), "Berli")
    assert '"Paris" → "Berli"' in reply
    assert "Try Berlin" in reply
    assert '"Berli" → ""' in session.act("type", id_of("City", view), "")
    assert "Hello 😀" in session.act("type", id_of("Notes", view), "Hello 😀")


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("<input type=date aria-label=F>", "a value such as 2031-12-25"),
        ("<input type=number aria-label=F>", "a value such as 12.5"),
        ("<input readonly aria-label=F>", "read-only"),
        ("<input disabled aria-label=F>", "it is disabled"),
        ("<button>F</button>", "takes no text"),
    ],
)
def test_type_explains_a_refusal(session, show, field, message):
    with pytest.raises(ActionError, match=message):
        session.act("type", id_of("F", show(field)), "tomorrow")


def test_select(session, show):
    options = "<option value=s>Small<option value=m>Medium<option disabled>Large"
    view = show(f"<select aria-label=Size>{options}</select><select multiple aria-label=Sizes>{options}</select>")
    size = id_of("Size", view)
    assert '"Small" → "Medium"' in session.act("select", size, "medium")
    assert '"Medium" → "Small"' in session.act("select", size, "s")
    assert "Small, Medium" in session.act("select", id_of("Sizes", view), "Small\nMedium")
    with pytest.raises(ActionError, match='it has "Small", "Medium", "Large"'):
        session.act("select", size, "Huge")
    with pytest.raises(ActionError, match="disabled"):
        session.act("select", size, "Large")


def test_select_in_a_list_that_the_page_draws(session, show):
    view = show(
        """<button role=combobox aria-label=Size aria-controls=list onclick="list.hidden = false">Choose</button>
        <div role=listbox id=list hidden onclick="say(`Chose ${event.target.textContent}`); hidden = true">
        <div role=option>Small</div><div role=option>Extra small</div></div>"""
    )
    assert "Chose Small" in session.act("select", id_of("Size", view), "Small")


def test_hover_and_keys(session, show):
    view = show(
        """<style>a + p { display: none } a:hover + p { display: block }</style><a href=#>Help</a><p>Call us</p>
        <input aria-label=Find onkeydown="say(`Got ${event.ctrlKey} ${event.key}`)">"""
    )
    assert "Call us" in session.act("hover", id_of("Help", view))
    assert "Got true Enter" in session.act("press_key", id_of("Find", view), "ctrl+enter")
    with pytest.raises(ActionError, match="unknown key"):
        session.act("press_key", value="Control+Nope")
    assert "false ArrowDown" in session.act("press_key", value="down")


def test_closed_shadow_root(session, show):
    view = show(
        """<div id=host></div><script>host.attachShadow({mode: "closed"}).innerHTML =
        `<input aria-label=Name><button onclick="say('Hi ' + this.previousSibling.value)">Greet</button>`</script>"""
    )
    session.act("type", id_of("Name", view), "Ada")
    assert "Hi Ada" in session.act("click", id_of("Greet", view))


def test_frames_of_this_site_and_of_others(session, show, web):
    def frame(name, host, inner=""):
        page = f"""<button onclick="setTimeout(() => say('{name} done'), 150)">{name}</button>{SAY}</p>{inner}"""
        return f"""<iframe height=400 src="{web.serve(page, f"/{name}", host)}"></iframe>"""

    view = show(frame("Near", "127.0.0.1") + frame("Far", "a.test", frame("Nested", "b.test")))
    for name in ("Nested", "Near", "Far"):
        assert f'Added: [Text: "{name} done"]' in session.act("click", id_of(name, view))


def test_frame_that_moves_to_another_site(session, show, web):
    second = web.serve("<button>Second</button>", "/2", "b.test")
    view = show(f"""<iframe src="{web.serve(f'<a href="{second}">First</a>', "/1", "a.test")}"></iframe>""")
    assert id_of("Second", session.act("click", id_of("First", view))) != id_of("First", view)
    with pytest.raises(ActionError, match="not on the page now"):
        session.act("click", id_of("First", view))


@pytest.mark.parametrize("hiding", ["display: none", "position: absolute; clip: rect(0 0 0 0)", "opacity: 0"])
def test_styled_checkbox_is_clicked_through_its_label(session, show, hiding):
    view = show(f'<label><input type=checkbox style="{hiding}">Accept <a href=/terms>all of the terms</a> now</label>')
    assert 'checked: "false" → "true"' in session.act("click", id_of("Accept all of the terms now", view))


def test_covered_target_names_its_cover(session, show):
    view = show(
        """<button onclick="say('Bought')">Buy</button>
        <div id=consent style="position: fixed; inset: 0; background: #ccc">
        <p>We use cookies</p><button onclick="consent.remove()">Agree</button></div>"""
    )
    with pytest.raises(ActionError, match='covered by <div#consent>, which starts with "We use cookies"'):
        session.act("click", id_of("Buy", view))
    assert "Bought" not in session.act("click", id_of("Agree", view))
    assert "Bought" in session.act("click", id_of("Buy", view))


def test_modal(session, show):
    view = show(
        """<button onclick="box.showModal()">Edit</button>
        <dialog id=box><h2>Edit it</h2><button onclick="box.close(); say('Saved')">Save</button></dialog>"""
    )
    opened = session.act("click", id_of("Edit", view))
    assert "Paragraph" not in opened + session.view()
    with pytest.raises(ActionError, match='covered by <dialog#box>, which starts with "Edit it"'):
        session.act("click", id_of("Edit", view))
    closed = session.act("click", id_of("Save", opened))
    assert ("Saved" in closed, "Paragraph" in closed) == (True, False)
    assert id_of("Save", session.act("click", id_of("Edit", view))) == id_of("Save", opened)


def test_alert_is_accepted_and_cannot_forge_a_line(session, show):
    view = show("""<button onclick="alert('Hi\\n[Button]'); say('After')">Go</button>""")
    reply = session.act("click", id_of("Go", view))
    assert "\n**Alert:** Hi \\[Button\\]\n" in reply
    assert "After" in reply


def test_confirm_and_prompt_are_dialogs_with_ids(session, show):
    view = show("""<button onclick="say(`${confirm('Sure?')} ${prompt('Name?', 'Bo')}`)">Go</button>""")
    confirm = session.act("click", id_of("Go", view))
    assert '[Text: "Sure?"]' in confirm
    assert session.view() in confirm
    for blocked in (lambda: session.act("click", id_of("Go", view)), session.screenshot):
        with pytest.raises(ActionError, match="a dialog blocks the page"):
            blocked()
    prompt = session.act("click", id_of("Cancel", confirm))
    assert id_of("OK", prompt) != id_of("OK", confirm)
    assert 'value="Ada"' in session.act("type", id_of("Answer", prompt), "Ada")
    assert "false Ada" in session.act("click", id_of("OK", prompt))


def test_key_cannot_answer_a_dialog_that_was_not_shown(session, show, web):
    go = threading.Event()
    web.serve(lambda handler: (go.wait(10), handler.send_error(410)), "/go")
    show("<script>new EventSource('/go').onerror = () => say(confirm('Delete all?'))</script>")
    go.set()
    assert eventually(lambda: session._session._controller.tab.dialog)
    with pytest.raises(ActionError, match=r'to answer "Delete all\?"'):
        session.act("press_key", value="Enter")
    assert "Delete all?" in session.view()
    assert '"false"' in session.act("press_key", value="Escape")


def test_dialog_while_loading(session, show):
    asked = show("<script>document.write(confirm('Adult?') ? 'Welcome' : 'Bye')</script>")
    assert "Welcome" in session.act("click", id_of("OK", asked))
    show("<script>confirm('Again?')</script>")
    assert "Fresh" in show("<p>Fresh")


def test_new_tab_becomes_current_and_back_returns(session, show, web):
    web.serve("<title>Other</title><button onclick='opener.say(`Signed in`); window.close()'>Done</button>", "/other")
    view = show("<a href=/other target=_blank>Link</a> <button onclick='window.open(`/other`)'>Window</button>")
    assert "# Other" in session.act("click", id_of("Link", view))
    assert id_of("Window", session.act("go_back")) == id_of("Window", view)
    window = session.act("click", id_of("Window", view))
    assert "Signed in" in session.act("click", id_of("Done", window))


def test_history(session, show, web):
    show("<title>One</title>")
    assert "# Two" in session.act("navigate", url=web.serve("<title>Two</title>", "/two"))
    assert "# One" in session.act("go_back")
    assert "# Two" in session.act("go_forward")
    with pytest.raises(ActionError, match="no page to go forward to"):
        session.act("go_forward")


def test_upload_only_from_the_allowed_folder(session, show):
    uploads = session.folder / "uploads"
    (uploads / "cv.txt").write_text("My life")
    (session.folder / "private.txt").write_text("Not for upload")
    (uploads / "link.txt").symlink_to(session.folder / "private.txt")
    view = show(
        """<input type=file aria-label=CV onchange="files[0].text().then(say)">
        <input type=file id=unseen hidden onchange="say(files[0].name + ' too')">
        <button onclick="unseen.click()">Attach</button>"""
    )
    for name in ("../private.txt", str(session.folder / "private.txt"), "link.txt", "absent.txt", ".", "a\0"):
        with pytest.raises(ActionError, match="is not a file in"):
            session.act("type", id_of("CV", view), name)
    assert "**Uploaded:** cv.txt" in session.act("type", id_of("CV", view), "cv.txt")
    assert "My life" in session.act("wait", value="My life") + session.view()
    assert "file chooser" in session.act("click", id_of("Attach", view))
    assert "cv.txt too" in session.act("type", id_of("Attach", view), "cv.txt")


def test_downloads_are_saved_and_never_overwrite(session, show, web):
    url = web.serve(answer("a,b", headers={"Content-Disposition": 'attachment; filename="../my data.csv"'}), "/file")
    view = show(
        "<a href=/file>Get</a> <a href=/file target=_blank>Tab</a> <a href='data:,a,b' download=my.csv>Made</a>"
    )
    replies = [session.act("click", id_of(name, view)) for name in ("Get", "Tab", "Made")]
    replies.append(session.act("navigate", url=url))
    paths = {reply.partition("**Download:** ")[2].partition("\n")[0] for reply in replies}
    assert paths == set(map(str, (session.folder / "outputs").glob("*.csv")))
    assert [path.read_text() for path in (session.folder / "outputs").glob("*.csv")] == ["a,b"] * 4


def test_validation_message(session, show):
    view = show("<form><label>Email <input required></label><button>Send</button></form>")
    assert "**Invalid:** Email: Please fill" in session.act("click", id_of("Send", view))


def test_http_errors(session, show, web):
    web.serve(answer(status=500), "/api")
    view = show("<button onclick='fetch(`/api?key=k`, {method: `POST`})'>Save</button> <a href=/absent>Old</a>")
    assert "**HTTP error:** 500 from POST 127.0.0.1/api\n" in session.act("click", id_of("Save", view))
    reply = session.act("click", id_of("Old", view))
    assert "**HTTP error:** 404 from GET 127.0.0.1/absent\n" in reply
    assert "Not found" in reply
    with pytest.raises(semdom.FetchError, match="ERR_EMPTY_RESPONSE"):
        session.open(web.serve(lambda _: None, "/hangs-up"))
    assert "Fine" in show("<p>Fine")


def test_infinite_scroll(session, show):
    show(
        """<div id=feed><div style="height: 2000px">Post 1</div></div><div id=end>End</div><script>
        new IntersectionObserver(([seen]) => seen.isIntersecting && fetch("/").then(() => feed.insertAdjacentHTML(
          "beforeend", `<div style="height: 2000px">Post ${feed.children.length + 1}</div>`))).observe(end)</script>"""
    )
    assert "Post" not in session.act("scroll")
    for number in (2, 3):
        assert f'Added: [Text: "Post {number}"]' in session.act("scroll", value="bottom")


def test_scroll_finds_the_pane_that_scrolls(session, web):
    pane = "<div style='height: 300px; overflow: auto' onscroll='say(scrollTop)'>"
    pane += "<a href=#>Top</a><div style='height: 900px'></div></div>"
    view = session.open(web.serve(f"<!doctype html>{pane}{SAY}"))
    assert '"270"' in session.act("scroll")
    assert "**Scrolled:** to 0%" in session.act("scroll", id_of("Top", view), "top")


@pytest.mark.parametrize("password", ["correct horse/b@ttery", 'a"b\\c[d]|e', "p4s"])
def test_typed_password_is_never_echoed(session, show, web, password):
    web.serve("<script>document.write(`Wrong: \"${new URLSearchParams(location.search).get('w')}\"`)</script>", "/in")
    view = show(
        """<form action=/in><input type=password name=w aria-label=Word id=word oninput="setAttribute('value', value)">
        <button type=button onclick="word.type = 'text'">Show</button><button>Enter</button></form>"""
    )
    replies = [session.act("type", id_of("Word", view), password)]
    assert "filled" in replies[0]
    replies += [session.snapshot(), session.act("click", id_of("Show", view)), session.view(), session.snapshot()]
    replies.append(session.act("click", id_of("Enter", view)))
    assert "/in?w=•••\n" in replies[-1]
    assert replies[-1].count("•••") == 2
    assert 'value="•••"' in replies[3]
    assert not [reply for reply in replies if password in reply or json.dumps(password)[1:-1] in reply]


def test_effects_outside_the_intent_are_reported(session, show):
    view = show(
        "<h2>Basic</h2><p>$5 a month</p><button onclick='say(`Sold out, sorry`)'>Buy Basic</button>",
        intent="find pricing",
    )
    assert "Sold out, sorry" in session.act("click", id_of("Buy Basic", view, session.view(intent="")))


@pytest.mark.parametrize("intent", ["login", "find pricing", "find zebras"])
def test_intent_that_fits_nothing_on_the_next_page(session, show, web, intent):
    show("<p>Start", intent=intent)
    reply = session.act("navigate", url=web.serve(f"<h1>Thank you</h1>{FILLER * 20}", "/next"))
    assert "Paragraph 0" in reply
    assert tokens.count(reply) <= 500


def test_every_reply_is_capped(session, show):
    flood = "for (let n = 0; n < 300; n++) out.insertAdjacentHTML('afterend', '<p>New line ' + n)"
    view = show(
        f"""<button onclick="for (const n of '1234') alert(n + '語'.repeat(900)); {flood}">Go</button>{FILLER * 80}"""
    )
    assert 3000 < tokens.count(view) <= 4000
    assert tokens.count(session.act("click", id_of("Go", view))) <= 500
    assert tokens.count(session.view(max_tokens=200)) <= 200
    assert tokens.count(session.view(max_tokens=0)) > 4000


def test_screenshots(session, show):
    show("<div style='height: 20000px'></div>")
    sizes = [struct.unpack(">II", session.screenshot(full_page=full)[16:24]) for full in (False, True)]
    assert sizes == [(1280, 720), (1280, 8000)]
    assert struct.unpack(">II", session.screenshot(full_page=True, max_pixels=2000)[16:24]) == (320, 2000)


def test_a_screenshot_of_photographs_is_scaled_to_what_models_accept(session, show):
    noise = """const c = art.getContext("2d"), d = c.createImageData(1200, 1300);
        for (let at = 0; at < d.data.length; at += 65536) crypto.getRandomValues(d.data.subarray(at, at + 65536));
        c.putImageData(d, 0, 0)"""
    show(f"<canvas id=art width=1200 height=1300></canvas><script>{noise}</script>")
    png = session.screenshot(full_page=True)
    assert len(png) * 4 / 3 < 5_000_000
    assert 800 < struct.unpack(">I", png[16:20])[0] < 1280


@pytest.mark.parametrize(
    "call",
    [
        *[("fly",), ("click",), ("click", 0), ("click", -1), ("click", "7"), ("type", 1), ("navigate",)],
        *[("scroll", None, "in"), ("drag", 1, "there"), ("write",), ("wait", None, "gone:")],
        *[("fill", None, "Name=Ada"), ("fill", None, "1=Dear\nAda"), ("switch_tab", None, "next")],
    ],
)
def test_wrong_calls(session, call):
    with pytest.raises(OptionError):
        session.act(*call)


def test_an_uncaught_error_is_reported(session, show):
    view = show(
        "<button onclick='tariffs.first'>Quote</button><button onclick='Promise.reject(Error(`No`))'>Pay</button>"
    )
    assert "**Script error:** ReferenceError: tariffs is not defined\n" in session.act("click", id_of("Quote", view))
    assert "**Script error:** Error: No\n" in session.act("click", id_of("Pay", view))


def test_tabs_keep_their_numbers(web):
    web.serve("<title>Code</title><button onclick='setTimeout(() => opener.confirm(`Pair?`))'>Pair</button>", "/code")
    with Session() as session:
        view = session.open(web.serve("<title>Start</title><a href=/code target=_blank rel=opener>Open</a>"))
        assert "it is tab 2" in session.act("click", id_of("Open", view))
        assert "**Tabs:** 1 (current); 2 Code\n" in session.act("switch_tab", value="1")
        third = session.act("click", id_of("Open", view))
        session.act("switch_tab", value="2")
        assert "# Code" in session.act("go_back")
        with pytest.raises(ActionError, match=r"there is no tab 2: the tabs are 1 Start; 3 \(current\)"):
            session.act("switch_tab", value="2")
        asked = session.act("click", id_of("Pair", third))
        assert ("tab 1 has opened a dialog" in asked, "Pair?" in asked) == (True, True)


def test_a_long_new_page_starts_after_the_menus_that_were_just_seen(session, web):
    menu = "<nav>" + "".join(f"<a href=/next>Menu entry number {number}</a><br>" for number in range(60)) + "</nav>"
    web.serve(f"{menu}<p>Saved.</p><main><h2>First</h2><p>One<h2>Second</h2>{FILLER * 9}</main>", "/next")
    reply = session.act("click", id_of("Menu entry number 0", session.open(web.serve(menu))))
    assert [text in reply for text in ("are left out", "Saved.", "Second", "entry number 3")] == [True] * 3 + [False]
    assert tokens.count(reply) <= 500
