"""Filling a form in, hearing what it refused, and the intent that ends with it."""

import pytest

from semdom import ActionError, tokens
from web import id_of

FORM = """<form onsubmit="out.textContent = [...new FormData(this)].join(';'); return false">
<label>Motto <input name=motto value=Old></label><label>Notes <textarea name=notes></textarea></label>
<label>Section <select name=section><option>Rowing<option>Sailing</select></label>
<label><input type=checkbox name=locker> Locker</label><label><input type=checkbox name=news checked> News</label>
<label><input type=checkbox name=paid checked> Paid</label><button>Join</button></form><p id=out></p>"""


def test_fill_sets_every_kind_of_field_in_one_diff(session, web):
    view = session.open(web.serve(FORM))
    fields = [("Motto", "a = b"), ("Notes", "One"), ("Notes", "Two"), ("Section", "sailing")]
    fields += [("Locker", "True"), ("News", "false"), ("Paid", "true")]
    reply = session.act("fill", value="\r\n".join(f"{id_of(name, view)}={value}" for name, value in fields) + "\r\n")
    assert reply.count(", id=") == 5
    assert "motto,a = b;notes,One Two;section,Sailing;locker,on;paid,on" in session.act("click", id_of("Join", view))


def test_fill_checks_first_and_says_what_is_left(session, web):
    view = session.open(web.serve(FORM))
    motto, section, locker = (id_of(name, view) for name in ("Motto", "Section", "Locker"))
    for wrong, message in [(f"{locker}=maybe", "takes true or false"), ("99999999=x", "not on the page now")]:
        with pytest.raises(ActionError, match=message):
            session.act("fill", value=f"{motto}=New\n{wrong}")
    assert 'value="Old"' in session.view()
    with pytest.raises(ActionError, match=f"no such option.*has not set these ids: {section}, {locker}"):
        session.act("fill", value=f"{motto}=New\n{section}=Chess\n{locker}=true")


def test_type_sends_a_key_whatever_the_text_and_feeds_a_mask(session, web):
    view = session.open(
        web.serve(
            """<input aria-label=Find onkeyup="out.textContent = `Saw <${value}>`"><p id=out></p><input aria-label=Code
            oninput="if (event.data?.length > 1) value = ''; else if (value.length == 2) value += '-'">"""
        )
    )
    for text in ("C++", "Zoë", "語", ""):
        assert f"Saw <{text}>" in session.act("type", id_of("Find", view), text)
    assert '"12-34"' in session.act("type", id_of("Code", view), "1234")


def test_write_keeps_the_text_and_hides_a_password(session, web):
    page = """<input aria-label=City value=Pari><input type=password aria-label=Word onkeyup="out.innerText = value">"""
    view = session.open(web.serve(f"{page}<p id=out></p>"))
    with pytest.raises(ActionError, match="nothing has the focus"):
        session.act("write", value="s")
    assert '"Pari" → "Paris"' in session.act("write", id_of("City", view), "s")
    session.act("press_key", 0, "Home")
    assert '"Paris" → "In Paris"' in session.act("write", 0, "In ")
    session.act("click", id_of("Word", view))
    assert '[Text: "•••"]' in session.act("write", value="written-secret")


@pytest.mark.parametrize(
    "wrong",
    [
        "<p id=why>Too short</p><label>Sign <input aria-invalid=true aria-describedby=why></label>",
        "<ul class=errorlist><li>Too short</ul><label class=error for=s>Sign</label><input id=s>",
        "<label for=s>Sign</label><span><input id=s></span><small class='help text-danger'>Too short</small>",
    ],
    ids=["by ARIA", "before", "after"],
)
def test_a_long_form_that_comes_back_shows_its_error_first(session, web, wrong):
    others = "".join(f"<div><label>Field {number} <input></label></div>" for number in range(70))
    web.serve(f"<form><p class=errornote>Please correct this.</p>{others}<div>{wrong}</div></form>", "/again")
    view = session.open(web.serve("<form action=/again><button>Save</button></form>"))
    reply = session.act("click", id_of("Save", view))
    assert reply.splitlines()[1:3] == ["**Invalid:** Sign: Too short", f'[Textbox: "Sign", id={id_of("Sign", reply)}]']
    assert reply.count("**Invalid:**") == 1
    assert tokens.count(reply) <= 500


def test_the_browsers_refusals_have_ids_and_are_counted(session, web):
    fields = "".join(f"<label>Field {number} <input required></label>" for number in range(30))
    view = session.open(web.serve(f"<form>{fields}<button>Save</button></form>"))
    reply = session.act("click", id_of("Save", view))
    assert id_of("Field 3", reply) == id_of("Field 3", view)
    assert f"**Invalid:** {30 - reply.count('Please fill')} more, among them the ids" in reply
    assert "Invalid" not in session.act("hover", id_of("Save", view))


def test_a_second_failure_that_changes_nothing_is_still_told(session, web):
    page = """<div><input aria-label=Zip><p class=error id=why></p></div><input aria-label=Town>
        <button onclick="why.textContent = 'Five digits'">Next</button>"""
    view = session.open(web.serve(page))
    for _ in range(2):
        assert "**Invalid:** Zip: Five digits\n" in session.act("click", id_of("Next", view))
    assert "Invalid" not in session.act("type", id_of("Town", view), "York")


def test_an_intent_for_a_form_ends_with_the_form(session, web):
    search = "<input aria-label=Search>"
    login = "<form action={}><input aria-label=Email><input type=password aria-label=Password><button>Log in</button>"
    web.serve(search + login.format("/retry"), "/login")
    web.serve(search + login.format("/home"), "/retry")
    web.serve(f"{search}<h1>Home</h1><input type=password aria-label='New password'><a href=/retry>On</a>", "/home")
    view = session.open(web.serve("<a href=/login>Log in</a>"), intent="login")
    for holds in (True, True, False):
        session.act("click", id_of("Log in", view))
        view = session.view()
        assert ("**Task:** login" in view) == holds
    session.act("click", id_of("On", session.view(intent="go to on")))
    assert "**Task:** go to on" in session.view()


def test_fill_types_into_a_field_that_only_suggests(session, web):
    view = session.open(web.serve("<input role=combobox aria-label=Search>"))
    reply = session.act("fill", value=f"{id_of('Search', view)}=red hats")
    assert ("was only typed" in reply, '"" → "red hats"' in reply) == (True, True)
