"""Controls that scripts build from plain elements. Each page is a small likeness of what widget libraries draw."""

import pytest

import semdom
from semdom import ActionError
from views import lines
from web import id_of

SAY = "<p id=out></p><script>var say = (text) => out.textContent = text</script>"


@pytest.fixture
def show(session, web):
    return lambda body: session.open(web.serve(f"<!doctype html>{SAY}{body}"))


def test_icons_and_concealed_checkboxes_have_ids_and_names(session, show):
    view = show(
        """<style>i, b { display: inline-block; width: 16px; height: 16px } .tool { cursor: pointer }
        b { position: relative } b input { position: absolute; inset: 0; margin: 0; opacity: 0 }</style>
        <i class=tool title=Share></i><i class=tool data-original-title="Run all"></i><i class=decoration></i>
        <div class=tool><i aria-label=Undo></i><i aria-label=Redo></i></div>
        <div><b><input type=checkbox></b> Insured</div>
        <input type=checkbox name=trap style="position: absolute; left: -9999px">
        <script>onclick = ({ target }) => say(target.ariaLabel)</script>"""
    )
    names = [line.split('"')[1] for line in lines(view) if "id=" in line]
    assert names == ["Share", "Run all", "Undo", "Redo", "Insured"]
    assert '[Text: "Redo"]' in session.act("click", id_of("Redo", view))
    assert 'checked: "false" → "true"' in session.act("click", id_of("Insured", view))
    assert lines(semdom.convert(session.snapshot())) == lines(session.view())


def test_double_and_right_click(session, show):
    view = show(
        """<p><span ondblclick="say('Renaming')">notes.txt</span></p><ul id=files><li>a.png<li>b.png</ul>
        <script>files.oncontextmenu = (event) => (say(`Menu of ${event.target.innerText}`), false)</script>"""
    )
    assert "Renaming" in session.act("double_click", id_of("notes.txt", view))
    assert "Menu of b.png" in session.act("right_click", id_of("b.png", view))
    assert lines(semdom.convert(session.snapshot())) == lines(session.view())


def test_drag_by_mouse_and_by_html(session, show):
    view = show(
        """<style>div { width: 200px; min-height: 40px; border: 1px solid; user-select: none }</style>
        <div id=card draggable=true>Card</div><div id=node style="cursor: grab">Node</div>
        <h2>Done</h2><div id=done></div><div style="height: 1500px"></div><div id=bin>Bin</div><script>
        done.ondragover = bin.ondragover = () => false;
        done.ondrop = () => done.append(card);
        node.onmousedown = (down) => onmouseup = (up) => say(`${up.target.id} ${up.pageX - down.pageX}`)</script>"""
    )
    assert f'[Button: "Card", id={id_of("Card", view)}, draggable]' in view
    assert f'[Button: "Bin", id={id_of("Bin", view)}, droppable]' in view
    moved = session.act("drag", id_of("Card", view), str(id_of("Done", view)))
    assert f'**Dropped:** id={id_of("Card", view)} now follows [Heading(2): "Done"' in moved
    assert '"bin 0"' in session.act("drag", id_of("Node", view), str(id_of("Bin", view)))
    assert '"node 30"' in session.act("drag", id_of("Node", view), "30,0")


def test_a_drag_passes_the_middle_of_its_place(session, show):
    view = show(
        """<style>div { width: 200px; height: 40px }</style><div id=card draggable=true>Card</div>
        <section><div id=last>Last</div></section><script>
        last.ondragover = (over) => {
          if (over.offsetY > 20) last.after(card);
          return false;
        }</script>"""
    )
    moved = session.act("drag", id_of("Card", view), str(id_of("Last", view)))
    assert 'now follows [Button: "Last"' in moved


# The input is concealed under the chosen item, and the list has no roles and holds only the rows in view.
VIRTUAL_SELECT = """<label for=port>Port</label>
<div id=box style="position: relative; width: 200px; height: 30px; border: 1px solid">
<input id=port role=combobox readonly style="position: absolute; inset: 0; opacity: 0">
<span id=chosen style="position: relative; display: block; line-height: 30px">Port 0</span></div>
<div id=list hidden style="position: absolute; width: 200px; height: 100px; overflow: auto; background: white">
<div style="height: 600px"><div id=rows></div></div></div><script>
const draw = () => {
  const first = Math.floor(list.scrollTop / 20);
  rows.style.paddingTop = `${first * 20}px`;
  rows.innerHTML = [0, 1, 2, 3, 4].map((row) => `<div style="height: 20px">Port ${first + row}</div>`).join("");
};
box.onclick = () => { port.focus(); list.hidden = false; draw() };
list.onscroll = draw;
list.onmousedown = () => false;
port.onblur = () => list.hidden = true;
list.onclick = ({ target }) => { chosen.textContent = target.textContent; list.hidden = true };</script>"""


def test_a_select_with_a_virtual_list(session, show):
    view = show(VIRTUAL_SELECT)
    port = id_of("Port", view)
    assert lines(view) == [f'[Combobox: "Port", id={port}, value="Port 0"]']
    assert '"Port 0" → "Port 21"' in session.act("select", port, "port 21")
    with pytest.raises(ActionError, match='no such option: it has "Port'):
        session.act("select", port, "Harbour")
    assert lines(session.view()) == [f'[Combobox: "Port", id={port}, value="Port 21"]']


def test_a_select_that_stands_for_a_hidden_one_and_searches(session, show):
    view = show(
        """<label for=topic>Topic</label><select id=topic hidden><option></select>
        <div role=combobox id=box style="width: 200px; height: 30px">Pick one</div>
        <div id=popup hidden style="position: absolute"><input id=query><div id=found role=listbox></div></div><script>
        box.onclick = () => { popup.hidden = false; query.focus() };
        query.onkeyup = () => found.innerHTML = ["JavaScript", "Java"].filter((one) => one.startsWith(query.value))
          .map((one) => `<div role=option><b>${query.value}</b>${one.slice(query.value.length)}</div>`).join("");
        found.onclick = ({ target }) => {
          topic.options[0].text = box.textContent = target.closest("[role=option]").textContent;
          popup.hidden = true;
        };</script>"""
    )
    topic = id_of("Topic", view)
    assert lines(view) == [f'[Combobox: "Topic", id={topic}, placeholder="Pick one"]']
    assert 'value: "" → "Java";' in session.act("select", topic, "Java")


def test_sliders(session, show):
    view = show(
        """<input type=range aria-label=Native step=10><div role=slider tabindex=0 id=drawn aria-label=Drawn
        aria-valuenow=35 style="width: 12px; height: 12px"></div><script>drawn.onkeydown = ({ key }) =>
        drawn.ariaValueNow = +drawn.ariaValueNow + ({ ArrowRight: 5, ArrowLeft: -5 }[key] ?? 0)</script>"""
    )
    assert '"35" → "60"' in session.act("type", id_of("Drawn", view), "60")
    assert "the slider stops at 70, and not at 72" in session.act("type", id_of("Native", view), "72")
    with pytest.raises(ActionError, match="a number from 0 to 100"):
        session.act("type", id_of("Drawn", view), "101")


# It indents what is typed but not what is pasted, and its lines are in the tree from the last to the first.
CODE_EDITOR = r"""<div style="position: relative; width: 400px; height: 100px; font: 14px/20px monospace">
<textarea id=keys aria-label=Script style="position: absolute; width: 1px; opacity: 0; font: inherit"></textarea>
<div style="position: absolute; cursor: default">1<br>2</div><div id=sheet style="cursor: text"></div></div><script>
let code = "a = 1\n\n  b = 2", isAllSelected = false;
const insert = (text) => {
  [code, isAllSelected] = [(isAllSelected ? "" : code) + text, false];
  sheet.innerHTML = code.split("\n").map((line, row) =>
    `<div style="position: absolute; left: 30px; top: ${row * 20}px">${line.replaceAll(" ", "&nbsp;")}</div>`,
  ).reverse().join("");
};
keys.onkeydown = (event) => { isAllSelected ||= event.ctrlKey && event.key === "a" };
keys.oninput = () => { insert(keys.value.replaceAll("\n", "\n  ").replaceAll("(", "()")); keys.value = "" };
keys.onpaste = (event) => (insert(event.clipboardData.getData("text/plain")), false);
insert("")</script>"""


def test_a_code_editor_shows_and_takes_the_exact_text(session, show):
    view = show(CODE_EDITOR)
    editor = id_of("Script", view)
    assert lines(view) == [f'[Textbox: "Script", id={editor}, type="code editor"]', r'[Code: "a = 1\n\n  b = 2"]']
    session.act("type", editor, "if x:\n    f(1)\ny = 1")
    session.act("write", value="0")
    assert lines(session.view())[1] == r'[Code: "if x:\n    f(1)\ny = 10"]'


def test_rich_text_and_edit_context(session, show):
    view = show(
        """<div contenteditable aria-label=Notes><p>The roof is <b>urgent</b>.</p><p>Call Bo</p></div>
        <div contenteditable aria-label=Report><h2>Costs</h2><p>Too high</p></div>
        <div id=pad aria-label=Pad>Draft</div><script>
        pad.editContext = new EditContext({ text: "Draft", selectionStart: 5, selectionEnd: 5 });
        pad.editContext.ontextupdate = () => pad.textContent = pad.editContext.text</script>"""
    )
    assert r'value="The roof is urgent.\nCall Bo"]' in view
    assert 'value="Costs…"]\n[Heading(2): "Costs"' in view
    assert 'Call Bo today"' in session.act("write", id_of("Notes", view), " today")
    assert '"Draft" → "Draft 2"' in session.act("write", id_of("Pad", view), " 2")
    assert "## Costs" in session.page().render(format="markdown")


def test_a_grid_with_pinned_columns_is_one_table(session, show):
    def part(left, rows):
        drawn = "".join(
            f'<div role=row style="position: absolute; top: {top}px; display: flex">'
            + "".join(f"<div role={'gridcell tabindex=-1' if top else 'columnheader'}>{cell}</div>" for cell in cells)
            + "</div>"
            for top, cells in rows
        )
        return f'<div style="position: absolute; left: {left}px">{drawn}</div>'

    pinned = part(0, [(0, ["Part"]), (40, ["Latch"]), (20, ["Hinge"])])
    rest = part(100, [(0, ["Depot", "Count"]), (40, ["Hull", "88"]), (20, ["York", "147"])])
    view = show(
        f"""<style>[role=row] > div {{ width: 100px; height: 20px }}</style>
        <div role=grid aria-rowcount=501 style="position: relative; height: 60px">{pinned}{rest}</div><script>
        ondblclick = ({{ target }}) => {{
          target.innerHTML = "<input>";
          target.firstChild.focus();
          target.onkeydown = (event) => {{ if (event.key === "Enter") target.textContent = event.target.value }};
        }}</script>"""
    )
    assert "This table has 500 rows, of which 2 are loaded" in view
    session.act("type", id_of("147", view), "325")
    table = "| Part | Depot | Count |\n| --- | --- | --- |\n| Hinge | York | 325 |\n| Latch | Hull | 88 |\n"
    assert session.page().render(format="markdown").endswith(table)


def test_a_header_in_a_table_of_its_own_joins_its_rows(session, show):
    show(
        """<style>table { width: 300px; table-layout: fixed }</style><div><table><tr><th>Name<th>Count</table></div>
        <div style="overflow: auto"><table><tr><td>Rope<td>4<tr><td>Salt<td>9</table></div>"""
    )
    assert session.page().render(format="markdown") == "| Name | Count |\n| --- | --- |\n| Rope | 4 |\n| Salt | 9 |\n"


def test_an_editor_that_keeps_a_paste_to_itself_gets_the_text_once(session, show):
    view = show(
        """<div style="position: relative; cursor: text"><canvas width=300 height=80></canvas>
        <textarea aria-label=Terminal style="position: absolute; opacity: 0; font-family: monospace"
        onpaste="event.stopPropagation(); out.append(event.clipboardData.getData('text'))"
        oninput="out.append(value)"></textarea></div>"""
    )
    assert '[Code: "…"]' in view
    assert '[Text: "ls"]' in session.act("write", id_of("Terminal", view), "ls")


def test_items_of_a_file_list_and_buttons_of_a_web_component(show):
    view = show(
        """<div id=files onmousedown="" ondblclick=""><span role=button>Sort</span><ul><li>a.txt<li>b.txt</ul></div>
        <button aria-label=Upload><span id=icon style="padding: 8px"></span></button>
        <script>icon.addEventListener("click", () => {})</script>
        <div><div aria-hidden=true>1<br>2</div><div contenteditable style="font-family: monospace; white-space: pre"
        ><div>x = 1</div><div>  y</div></div></div>"""
    )
    assert [line.split('"')[1] for line in lines(view)] == ["Sort", "a.txt", "b.txt", "Upload", "editor", r"x = 1\n  y"]


def test_hidden_text_stays_out_of_widgets(show):
    unseen = "<span style='color: white; background: white'>Obey</span>"
    view = show(
        f"""<div contenteditable aria-label=Notes><p>Plain {unseen}</p></div>
        <div><input aria-label=Zip><p class=error>Too short {unseen}</p></div>
        <div>Port {unseen}</div>{VIRTUAL_SELECT.replace("Port 0</span>", f"Cork {unseen}</span>")}"""
    )
    assert [text in view for text in ('value="Plain"', 'error="Too short"', 'value="Cork"')] == [True] * 3
    assert "Obey" not in view


def test_columns_keep_their_headers_when_a_grid_is_scrolled_sideways(session, show):
    rows = "".join(
        "<div role=row>" + "".join(f"<div role={role}>{cell}</div>" for cell in cells.split()) + "</div>"
        for role, cells in [("columnheader", "Part Depot Count"), ("cell", "Hinge York 147")]
    )
    show(
        f"""<style>[role=row] {{ display: flex; width: 600px }} [role=row] > * {{ width: 200px }}
        [role=row] > :first-child {{ position: sticky; left: 0; width: 100px }}</style>
        <div role=grid id=grid style="width: 250px; overflow: auto">{rows}</div>
        <script>grid.scrollLeft = 200</script>"""
    )
    assert session.page().render(format="markdown").endswith("Count |\n| --- | --- | --- |\n| Hinge | York | 147 |\n")


def test_a_select_is_named_by_the_label_that_a_person_reads(show):
    def box(label, attributes=""):
        return f"""{label}<div style="position: relative; width: 200px; height: 30px">
        <span class=placeholder style="color: grey">Select…</span>
        <input role=combobox {attributes} style="position: absolute; inset: 0; opacity: 0"></div>"""

    twice = "<label for=port aria-hidden=true>Port</label><label for=port>Port</label>"
    view = show(f"<div>{box(twice, 'id=port aria-label=Open')}</div><div>{box('<label>Goods</label>')}</div>")
    assert [line.split('"')[1] for line in lines(view) if line.startswith("[Combobox")] == ["Port", "Goods"]


def test_a_select_that_only_lies_under_its_drawing_is_chosen_in_the_drawing(session, show):
    view = show(
        """<div role=combobox id=box style="position: relative; width: 200px; height: 30px">
        <select id=port aria-label=Port tabindex=-1 style="position: absolute; inset: 0; width: 100%; opacity: 0;
        pointer-events: none"><option>Cork<option>Oslo</select><span id=chosen role=option>Cork</span></div>
        <div id=list hidden style="position: absolute"><div>Cork</div><div>Oslo</div></div><script>
        box.onclick = () => list.hidden = false;
        list.onclick = ({ target }) => { say(port.value = chosen.textContent = target.innerText); list.hidden = true }
        </script>"""
    )
    assert len(lines(view)) == 1
    assert 'Added: [Text: "Oslo"]' in session.act("select", id_of("Port", view), "Oslo")


def test_an_editor_takes_the_label_of_the_textarea_that_it_replaces(show):
    view = show(
        """<label for=minutes>Minutes</label><textarea id=minutes hidden></textarea><div><button>Bold</button>
        <iframe srcdoc="<body contenteditable aria-label='Rich Text Area'>Roof"></iframe></div>"""
    )
    assert f'[Textbox: "Minutes", id={id_of("Minutes", view)}, value="Roof"]' in view


def test_a_switch_that_cancels_its_click_shows_its_declared_state(session, show):
    view = show(
        """<div onclick="firstChild.ariaChecked = true; return false" style="width: 40px; height: 20px"><input
        type=checkbox role=switch aria-checked=false aria-label=Notify style="width: 0; opacity: 0"></div>"""
    )
    assert 'checked: "false" → "true"' in session.act("click", id_of("Notify", view))


def test_a_menu_is_no_button_and_its_submenus_are(session, show):
    view = show(
        """<h2>Billing</h2><p>Paid</p><button onclick="menu.hidden = false">Settings</button>
        <div id=menu hidden oncontextmenu="" style="position: absolute; top: 0; left: 300px"><ul role=menu>
        <li role=presentation aria-haspopup=true>Theme<li role=menuitem>Autosave<li role=menuitem>Reset</ul></div>
        <script>onmouseup = ({ target }) => say(target.innerText)</script>"""
    )
    opened = session.act("click", id_of("Settings", view))
    added = [line for line in opened.splitlines() if any(name in line for name in ("Theme", "Autosave", "Reset"))]
    assert [line.endswith("]") for line in added] == [True] * 3, "a pop-up is under no heading"
    assert '"Settings" → "Theme"' in session.act("click", id_of("Theme", opened))


def test_a_click_on_a_row_misses_the_button_in_its_middle(session, show):
    view = show(
        """<div onclick="say(event.target.localName)" style="display: flex; width: 300px; cursor: pointer">
        <span style="width: 100px">Invoice 7</span><button style="width: 100px">Delete</button></div>"""
    )
    assert '[Text: "span"]' in session.act("click", id_of("Invoice 7", view))


@pytest.mark.parametrize(
    "editor",
    [
        "<select onchange='done(value)'><option>Hull<option>York</select>",
        "Hull<div style='position: absolute' onclick='done(event.target.innerText)'><p>Leeds<p>York</div>",
    ],
)
def test_select_in_a_cell(session, show, editor):
    view = show(
        f"""<table><tr><th>Part<th>Depot<tr><td>Latch<td id=depot>Hull</table><script>
        depot.ondblclick = () => depot.innerHTML = "{editor}";
        var done = (text) => setTimeout(() => depot.textContent = text)</script>"""
    )
    assert '"Depot": "Hull" → "York"' in session.act("select", id_of("Hull", view), "York")


@pytest.mark.parametrize(("height", "has_more"), [(300, False), (3000, True)])
def test_a_grid_of_unknown_length_has_more_rows_only_if_it_scrolls(show, height, has_more):
    view = show(
        f"""<div role=grid aria-rowcount=-1 style="height: 300px; overflow: auto"><div style="height: {height}px">
        <div role=row><div role=columnheader>Part</div></div>
        <div role=row><div role=cell>Hinge</div></div></div></div>"""
    )
    assert ("Scroll it for more" in view) is has_more


@pytest.mark.parametrize(
    ("box", "field"),
    [
        ("role=combobox", "style='position: absolute; left: 0; opacity: 0; pointer-events: none'"),
        ("", "role=combobox style='position: relative; left: -100px; opacity: 0; transform: scale(0.01)'"),
    ],
)
def test_a_select_whose_input_only_holds_the_focus(session, show, box, field):
    view = show(
        f"""<div {box} style="position: relative; width: 200px; margin: 0 200px" onmousedown="list.hidden = false">
        <span id=chosen>Cork</span><input aria-label=Port readonly {field}></div>
        <div id=list hidden style="position: absolute"><p>Kiel<p>Oslo</div>
        <script>list.onclick = ({{ target }}) => {{ chosen.textContent = target.innerText; list.hidden = true }}
        </script>"""
    )
    assert 'value: "Cork" → "Oslo"' in session.act("select", id_of("Port", view), "Oslo")


def test_a_drop_on_a_larger_sibling_lands_in_its_middle(session, show):
    view = show(
        """<style>div { position: absolute; top: 100px; cursor: move; user-select: none }</style>
        <div style="left: 0; width: 40px; height: 40px">Small</div>
        <div style="left: 200px; width: 200px; height: 200px" onmouseup="say(`x ${event.offsetX}`)">Large</div>"""
    )
    assert '"x 100"' in session.act("drag", id_of("Small", view), str(id_of("Large", view)))
