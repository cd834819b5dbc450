"""Snapshots and MHTML, captured from real Chromium."""

import json

import pytest

import semdom
from semdom import _core

FORMATS = ["semantic", "markdown", "text", "json"]
CAPTURES = {
    "no styles": lambda tab: tab.snapshot(),
    "unnamed styles": lambda tab: tab.snapshot(["color", "display"]),
    "named styles": lambda tab: tab.named_snapshot(),
    "mhtml": lambda tab: tab.mhtml(),
}
SNAPSHOTS = {name: capture for name, capture in CAPTURES.items() if name != "mhtml"}
every_capture = pytest.mark.parametrize("capture", CAPTURES.values(), ids=CAPTURES)
every_snapshot = pytest.mark.parametrize("capture", SNAPSHOTS.values(), ids=SNAPSHOTS)

# Enough that no hidden element under test holds most of the page.
FILLER = "<main><h1>Hire</h1><p>" + "Bikes by the day or the week. " * 5 + "</p></main>"
STATIC_PAGES = {
    "prose": """<h1>Hire a <em>bike</em></h1><p>Helmets are <b>free</b>, <del>not €2</del>.
        See the <a href=terms>terms</a>.
        <ol start=3><li>Choose<li>Pay<ul><li>Card</ul></ol><blockquote>Lovely</blockquote><hr>
        <pre><code class=language-sh>a  b\nc</code></pre><p style="text-transform:uppercase">as written<br>twice
        <img alt="A red bike" src=bike.png width=90 height=60><math><mi>x</mi><mo>=</mo><mn>1</mn></math>""",
    "form": """<form><label>Name <input value=Ada></label><label><input type=checkbox checked> Lock</label>
        <select aria-label=Size><optgroup label=Adult><option>S<option selected>M</optgroup></select>
        <textarea aria-label=Note>None</textarea><input type=password aria-label=PIN><button>Book</button></form>""",
    "table": "<table><caption>Rates</caption><col><tr><th>Bike<th>Day<tr><td><a href=city>City</a><td>€14</table>",
    "hidden": FILLER
    + """<style>.a{display:none}.b{visibility:hidden}.c{opacity:0}.d{position:absolute;left:-9999px}.e{font-size:0}
        .f{height:0;overflow:hidden}.g{color:#fff;background:#fff}.h{opacity:0;transition:opacity 1s}
        .i{position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)}</style>
        <p class=a>a<p class=b>b <i style="visibility:visible">shown</i><p class=c>c<p class=d>d<p class=e>e
        <p class=f>f<p class=g>g<p class=h>fades in<p><span class=i>for readers</span><p hidden>j</p>
        <template>k</template><dialog>l</dialog><noscript><p>m</p></noscript><div style=display:contents>n</div>""",
    "collapsed": FILLER
    + """<details><summary>More</summary><p>Inside<p style="display:none">never</details>
        <button aria-expanded=false aria-controls=p>Open</button><div id=p style="display:none"><p>Panel</div>""",
    "shadow and frame": """<x-card><template shadowrootmode=closed><h2><slot name=title></slot></h2>
        <slot>Fallback</slot>
        <label for=a>Inner</label><input id=a></template><span slot=title>City</span><i slot=no>unslotted</i></x-card>
        <label for=a>Outer</label><input id=a><iframe srcdoc="<p>Framed <button>Go</button>"></iframe>""",
}


def view(source, **options):
    return semdom.convert(source, **options).partition("## Semantic Map\n")[2]


def words(source):
    return semdom.convert(source, format="text").split()


@pytest.mark.parametrize("name", STATIC_PAGES)
def test_a_static_page_reads_the_same_from_every_source(tab, name):
    html = f"<!doctype html><title>Bikes</title>{STATIC_PAGES[name]}"
    tab.open(html)
    for kind, capture in CAPTURES.items():
        source = capture(tab)
        assert view(source) == view(html), kind
        assert semdom.convert(source, format="markdown") == semdom.convert(html, format="markdown", url=tab.url), kind


def test_every_form_of_the_file_reads_the_same(tab):
    result = tab.open("<p>Café <a href=/menu>menu</a>").named_snapshot()
    names = result.pop("computedStyles")
    forms = [
        result,
        json.dumps(result, ensure_ascii=False),
        json.dumps(result, indent=2).encode("utf-16"),
        json.dumps({"id": 7, "result": result, "sessionId": "A1"}).encode("utf-8-sig"),
        {"semdom": _core.SNAPSHOT_VERSION, "computedStyles": names, **result},
        {"computedStyles": names, "id": 7, "result": result},
    ]
    assert {semdom.convert(form, format="markdown").strip() for form in forms} == {f"Café [menu]({tab.site.url}/menu)"}


def test_styles_may_be_any_list_in_any_order(tab):
    tab.open(f"<link rel=stylesheet href=a.css>{FILLER}<p class=a>gone", {"/a.css": ".a{opacity:0}"})
    names = ["top", "opacity", "color"]
    assert "gone" in words(tab.snapshot(names))
    assert "gone" not in words(tab.snapshot(names) | {"computedStyles": names})


@every_capture
def test_shadow_trees_that_scripts_attach_are_in_rendered_order(tab, capture):
    tab.open("""<div id=h><b slot=last>three</b> two <i slot=nowhere>never</i></div><script>
        h.attachShadow({mode: "closed"}).innerHTML = "one <slot></slot> <slot name=last></slot>"</script>""")
    assert words(capture(tab)) == ["one", "two", "three"]


@every_snapshot
def test_nested_components_keep_their_own_ids(tab, capture):
    field = "<x-f><template shadowrootmode=open><span id=l>{}</span><input aria-labelledby=l></template></x-f>".format
    tab.open(f"<x-form><template shadowrootmode=open>{field('Town')}{field('Street')}</template></x-form>")
    text = view(capture(tab))
    assert 'Textbox: "Town"' in text
    assert 'Textbox: "Street"' in text


@every_capture
def test_frames_stand_in_place_with_their_own_addresses(tab, capture):
    tab.open("<p>before</p><iframe src=/in/frame>fallback</iframe><p>after", {"/in/frame": "<a href=next>inside</a>"})
    assert semdom.convert(capture(tab), format="markdown").split() == [
        "before",
        f"[inside]({tab.site.url}/in/next)",
        "after",
    ]


def test_frames_of_other_sites_join_at_their_owners(tab):
    tab.open(f"<p>before</p><iframe src={tab.site.other_site_url}/frame></iframe><p>after", {"/frame": "<p>inside"})
    page = tab.snapshot()
    assert words(page) == ["before", "after"]
    assert words(tab.mhtml()) == ["before", "inside", "after"]

    session = tab.page.context.new_cdp_session(tab.page.frames[1])
    document = page["documents"][0]
    owner = document["nodes"]["nodeName"].index(page["strings"].index("IFRAME"))
    frame = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []}) | {
        "ownerFrameId": page["strings"][document["frameId"]],
        "ownerBackendNodeId": document["nodes"]["backendNodeId"][owner],
    }
    assert words(page | {"frames": [frame]}) == ["before", "inside", "after"]


@every_snapshot
def test_what_the_user_did_replaces_what_the_markup_said(tab, capture):
    form = """<input aria-label=A value={}><input aria-label=B {}><textarea aria-label=C>{}</textarea>
        <input type=checkbox aria-label=D {}><input type=radio aria-label=E {}>
        <select aria-label=F><option {}>S<option {}>M</select>""".format
    page = tab.open(form("old", "value=old", "old", "checked", "", "selected", "")).page
    for label, typed in {"A": "new", "B": "", "C": "new"}.items():
        page.get_by_label(label).fill(typed)
    page.evaluate("document.querySelectorAll('[type]').forEach(box => box.click())")
    page.get_by_label("F").select_option("M")
    assert view(capture(tab)) == view(form("new", "", "new", "", "checked", "", "selected"))


@every_snapshot
def test_passwords_and_hidden_values_are_never_kept(tab, capture):
    tab.open("<input type=PASSWORD aria-label=PIN value=s3cret-a><input type=hidden value=s3cret-b>")
    tab.page.get_by_label("PIN").fill("s3cret-c")
    snapshot = json.dumps(capture(tab)).encode()
    assert b"s3cret-c" in snapshot
    assert "filled" in view(snapshot)
    assert "s3cret" not in _core.dump_tree(snapshot)
    for format in FORMATS:
        assert "s3cret" not in semdom.convert(snapshot, format=format, include_hidden=True)


@every_snapshot
def test_a_listener_makes_a_button_but_not_of_a_delegation_root(tab, capture):
    tab.open("""<div id=root><h1>Shop</h1><div id=buy>Buy</div><ul id=list><li>One<li>Two</ul><a href=x>Help</a>
        <div contenteditable aria-label=Note><p>Draft</div></div><script>
        for (const node of [document.body, root, buy, list]) node.addEventListener("click", () => {})</script>""")
    buttons = [line for line in view(capture(tab)).splitlines() if "Button" in line]
    assert buttons == ['[Button: "Buy", id=2]']


def test_the_cursor_tells_a_card_from_a_delegation_root(tab):
    tab.open("""<div id=root><p>Pick one</p><div style="cursor:pointer"><span>City</span></div></div>
        <div id=card style="cursor:pointer">Cargo <button>Save</button></div>
        <script>for (const node of [root, card]) node.addEventListener("click", () => {})</script>""")
    text = view(tab.named_snapshot())
    assert text.splitlines()[:2] == ['[Text: "Pick one"]', '[Button: "City", id=2]']
    assert text.count("Button") == 3


def test_scripts_keep_only_their_metadata(tab):
    article = json.dumps({"@type": "Article", "author": {"name": "Ada Lee"}})
    snapshot = tab.open(f"<script type=application/ld+json>{article}</script><script>'unread'</script>").snapshot()
    dump = _core.dump_tree(json.dumps(snapshot).encode())
    assert "Ada Lee" in dump
    assert "unread" not in dump


@every_snapshot
def test_only_a_modal_dialog_blocks_the_page(tab, capture):
    tab.open("<p>Behind</p><div style=height:3000px></div><dialog id=d><button>Save</button></dialog>")
    tab.page.evaluate("d.show()")
    assert "Behind" in view(capture(tab))
    tab.page.evaluate("d.close(); scrollTo(0, 500); d.showModal()")
    text = semdom.convert(capture(tab))
    assert "Save" in text
    assert "blocked" in text
    assert "Behind" not in text


@pytest.mark.parametrize(("backdrop", "blocks"), [("inset:0", True), ("inset:0;display:none", False), ("", False)])
def test_aria_modal_blocks_the_page_only_over_a_backdrop(tab, backdrop, blocks):
    tab.open(f"""<p>Behind</p><div style="position:fixed;background:#0008;{backdrop}"></div>
        <div role=dialog aria-modal=true style="position:fixed;bottom:0"><button>Accept</button></div>""")
    text = view(tab.named_snapshot())
    assert "Accept" in text
    assert ("Behind" not in text) == blocks


@pytest.mark.parametrize(
    ("rule", "needs_styles"),
    [
        ("display:none", False),
        ("position:absolute;left:-9999px", False),
        ("position:relative;top:-5000px", False),
        ("position:absolute;left:-300px;width:200px", True),
        ("position:fixed;left:100%;width:200px", True),
        ("max-height:0;overflow:hidden", True),
        ("transform:scale(0)", True),
        ("visibility:hidden", True),
        ("opacity:0", True),
        ("font-size:0", True),
        ("color:transparent", True),
        ("color:#123;background:#123", True),
        ("text-indent:-9999px", True),
    ],
)
def test_a_sheet_that_only_the_browser_has_still_hides(tab, rule, needs_styles):
    tab.open(f"<link rel=stylesheet href=a.css>{FILLER}<div class=a><p>gone</div>", {"/a.css": f".a{{{rule}}}"})
    assert "gone" not in words(tab.named_snapshot())
    assert needs_styles or "gone" not in words(tab.snapshot())


@every_snapshot
@pytest.mark.parametrize(
    "markup",
    [
        "<p class=hidden>kept",
        "<p hidden class=shown>kept",
        "<div style='margin-top:9000px;content-visibility:auto'><p>kept</div>",
        "<div id=s style='height:50px;overflow:auto'><p>kept<p>b<p style=height:5000px>c</div>"
        "<script>s.scrollTop = 4000</script>",
        "<div class=flat><p style=float:left>kept</div>",
    ],
    ids=["utility class without a rule", "overridden attribute", "deferred layout", "scrolled away", "floats"],
)
def test_what_the_reader_can_reach_is_kept(tab, capture, markup):
    tab.open(f"<link rel=stylesheet href=a.css>{FILLER}{markup}", {"/a.css": ".shown{display:block}"})
    assert "kept" in words(capture(tab))


def test_the_exceptions_hold_for_computed_styles(tab):
    sheet = ".wait{visibility:hidden}.fade{opacity:0;transition:opacity 1s}.box{position:absolute;opacity:0}"
    html = f"<div class=wait>{FILLER}</div><p class=fade>fades</p><label><input type=checkbox class=box>Lock</label>"
    text = view(tab.open(f"<link rel=stylesheet href=a.css>{html}", {"/a.css": sheet}).named_snapshot())
    assert text == view(f"<style>{sheet}</style>{html}")
    assert all(word in text for word in ["Bikes", "fades", "Checkbox"])


def test_mhtml_brings_its_stylesheets(tab):
    files = {"/css/a.css": '@import "b.css"; .a{opacity:0}', "/css/b.css": ".b{display:none}"}
    html = f"<link rel=stylesheet href=css/a.css>{FILLER}<p class=a>gone<p class=b>gone<p>café"
    archive = tab.open(html, files).mhtml()
    for source in [archive, archive.replace(b"\r\n", b"\n"), archive.decode(), {"data": archive.decode()}]:
        assert words(source)[-2:] == ["week.", "café"]


def test_half_a_surrogate_pair_is_replaced(tab):
    snapshot = json.dumps(tab.open("<p>a-b").snapshot()).replace("a-b", r"a\ud83db")
    assert words(snapshot) == ["a\ufffdb"]
