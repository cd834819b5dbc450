"""Ids stay with their elements, are never given twice, and are saved with a snapshot."""

import json
import threading

import pytest

import semdom
from semdom import ActionError, _core
from web import eventually, id_of

APP = """<title>App</title><h1>Jobs</h1><p id=out></p><div id=app></div><script>
const jobs = ["Wash", "Cook", "Shop"];
const draw = () => app.innerHTML = jobs.map((job, n) =>
  `<p>${job} today</p>
  <button onclick="out.append('Did ${job}. '); jobs.splice(${n}, 1); draw()">Do ${job}</button>`).join("");
draw();</script>"""


def all_ids(page):
    return [node["id"] for node in json.loads(page.render(format="json"))["nodes"]]


def test_ids_survive_insertions_renaming_and_hiding(session, web):
    view = session.open(
        web.serve(
            """<button onclick="this.before(Object.assign(document.createElement('button'), {textContent: 'New'}));
            b.hidden = !b.hidden; textContent = 'Again'">Add</button><button id=b>Other</button>"""
        )
    )
    add, other = id_of("Add", view), id_of("Other", view)
    session.act("click", add)
    with pytest.raises(ActionError, match="not on the page now"):
        session.act("click", other)
    session.act("click", add)
    after = session.view()
    assert (id_of("Again", after), id_of("Other", after)) == (add, other)
    assert id_of("New", after) > other


def test_app_that_draws_itself_again(session, web):
    view = session.open(web.serve(APP))
    reply = session.act("click", id_of("Do Wash", view))
    with pytest.raises(ActionError, match="get the current view, and use an id from it"):
        session.act("click", id_of("Do Cook", view))
    again = session.view()
    pairs = (f"{id_of(name, view)}→{id_of(name, again)}" for name in ("Do Cook", "Do Shop"))
    assert reply.endswith(f"\nNew ids: {', '.join(pairs)}\n")
    session.act("click", id_of("Do Shop", again))
    assert '[Text: "Did Wash. Did Shop."]' in session.view()


def test_new_ids_do_not_crowd_out_a_change(session, web):
    links = "".join(f"<li><a href=#{number}>Link {number}</a>" for number in range(300))
    redraw = "app.innerHTML = app.innerHTML.replace('Total 1', 'Total 2')"
    page = f'<button onclick="{redraw}">Add</button><div id=app><ul>{links}</ul><p>Total 1</div>'
    reply = session.act("click", id_of("Add", session.open(web.serve(page))))
    assert '"Total 1" → "Total 2"' in reply
    assert reply.endswith(" not listed\n")


@pytest.mark.parametrize("change", ["tell(draw())", "location = location.href.replace('a.test', 'b.test')"])
def test_element_that_goes_between_reply_and_action(session, web, change):
    """The second lands in a new process, where the same markup gets the same backend node ids."""
    go = threading.Event()
    web.serve(lambda handler: (go.wait(10), handler.send_error(410)), "/go")
    script = f"""<script>const tell = () => fetch("/gone");
        if (location.hostname == "b.test") tell(); else new EventSource("/go").onerror = () => {change}</script>"""
    view = session.open(web.serve(APP + script, host="a.test"))
    go.set()
    assert eventually(lambda: any(path == "/gone" for _, path, _ in web.requests))
    with pytest.raises(ActionError, match="not on the page now"):
        session.act("click", id_of("Do Wash", view))
    assert "Did" not in session.view()


def test_no_id_is_given_twice_across_navigations(session, web):
    seen = []
    for host in ("a.test", "b.test", "b.test", "a.test"):
        session.open(web.serve(APP, host=host))
        seen += all_ids(session.page())
    assert len(seen) == len(set(seen)) == 28


def test_saved_snapshot_gives_the_same_view(session, web):
    frame = web.serve("<a href=/x>Framed</a>", "/frame", "a.test")
    shared = "<div>One<p>Two</p>Three<input aria-label=Four>Five</div><h2 onclick=0>Six</h2><p hidden>Seven"
    view = session.open(web.serve(f"{APP}{shared}</p><iframe src='{frame}'></iframe>"))
    session.act("click", id_of("Do Cook", view))
    saved, live = session.snapshot(), session.page()
    assert semdom.convert(saved) == session.view()
    assert semdom.convert(saved, format="json") == live.render(format="json")
    assert len(set(all_ids(live))) == len(all_ids(live))
    assert set(all_ids(semdom.parse(saved, include_hidden=True))) > set(all_ids(live))
    three = next(id for id in all_ids(live) if live.element(id).name == "Three")
    assert session.view(focus=three) == semdom.convert(saved, focus=three)
    assert '[…]\n[Text: "Three"]' in session.view(focus=three)


def snapshot(first_backend_id, buttons, **extra):
    nodes = {
        "parentIndex": [-1] + [0] * buttons,
        "nodeType": [9] + [1] * buttons,
        "nodeName": [-1] + [0] * buttons,
        "backendNodeId": list(range(first_backend_id, first_backend_id + buttons + 1)),
    }
    return {"documents": [{"frameId": 1, "nodes": nodes}], "strings": ["BUTTON", "F"]} | extra


def test_registry_forgets_only_what_has_long_been_gone():
    registry = _core.Registry("series")

    def first_id(first_backend_id):
        page = semdom.parse(snapshot(first_backend_id, 5000))
        registry.number(page._core, {"F": "document"})
        return _core.first_id_within(page._core, "F", first_backend_id + 1)

    assert [first_id(10_000 * number) for number in (0, 1, 0)] == [1, 5001, 1]
    for number in range(2, 12):
        first_id(10_000 * number)
    assert (first_id(100_000), first_id(0)) == (50_001, 60_001)


@pytest.mark.parametrize(
    ("ids", "message"), [([7, 7], "two nodes have the id 7"), ([7], "differ in length"), ([0, 1], "out of range")]
)
def test_damaged_ids(ids, message):
    saved = {"series": "s", "frames": [{"frameId": "F", "backendNodeId": [2, 3], "part": [0, 0], "id": ids}]}
    with pytest.raises(semdom.InputError, match=message):
        semdom.parse(snapshot(1, 2, ids=saved))
