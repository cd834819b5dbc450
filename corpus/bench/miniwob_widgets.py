"""Solvers for the MiniWoB++ tasks that need dragging, sliders, an editor, menus or suggestions."""

import re

# The editor's palette, by the names that the instructions use.
COLOURS = {
    "red": "e60000",
    "orange": "ff9900",
    "yellow": "ffff00",
    "green": "008a00",
    "blue": "0066cc",
    "purple": "9933ff",
}


def draggables(agent):
    return [node for node in agent.all("Button") if f"id={node.id}, draggable" in agent.replies[0]]


def drag_item(agent, columns=1):
    items = draggables(agent)
    name, way = re.fullmatch(r"Drag (\S+) (.*)\.", agent.instruction).groups()
    start = [item.name for item in items].index(name)
    steps = {"up": -columns, "down": columns, "left": -1, "right": 1}
    if way.split()[0] in steps:
        end = start + steps[way.split()[0]]
    elif number := re.search(r"\d", way):
        end = int(number[0]) - 1
    elif columns == 1:
        end = 0 if "top" in way else len(items) - 1
    else:
        end = 3 * (1 - ("top" in way) + ("bottom" in way)) + 1 - ("left" in way) + ("right" in way)
    agent.act("drag", items[start], str(items[end].id))


def sort_numbers(agent):
    items = draggables(agent)
    for place, wanted in enumerate(sorted(items, key=lambda item: int(item.name))):
        if items[place] != wanted:
            agent.act("drag", wanted, str(items[place].id))
            items.remove(wanted)
            items.insert(place, wanted)
    agent.submit()


def drag_box(agent):
    agent.act("drag", agent.named("s"), str(agent.named("L").id))
    agent.submit()


def slide(agent):
    """These sliders have no role, and show their value as the text after the handle."""
    wanted = re.findall(r"-?\d+", agent.instruction)
    for handle, number in zip(draggables(agent), wanted, strict=True):
        now = int(re.search(rf'id={handle.id}, draggable\]\n\[Text: "(-?\d+)', agent.replies[0])[1])
        for _ in range(abs(int(number) - now)):
            agent.act("press_key", handle, "ArrowRight" if int(number) > now else "ArrowLeft")
    agent.submit()


def edit_text(agent):
    [editor] = agent.all("Textbox")
    style = agent.wanted(r"(\w+)(?: and press|\.$)")
    if "everything" in agent.instruction:
        agent.act("press_key", editor, "Control+a")
    else:
        word, text = agent.wanted(r"the text (\S+) the"), re.search('value="(.*)"', agent.replies[0])[1]
        agent.act("press_key", editor, "Control+Home")
        for key in ["ArrowRight"] * text.index(word) + ["Shift+ArrowRight"] * len(word):
            agent.act("press_key", editor, key)
    if style in COLOURS:
        agent.act("click", agent.all("Button")[0])
        agent.act("click", next(node for node in agent.nodes(-1) if COLOURS[style] in node.name))
    else:
        agent.act("click", next(node for node in agent.all("Button") if style[:4] in node.name))
    agent.submit()


def follow_menu(agent):
    *outer, last = agent.wanted("Select (.*)").split(">")
    for name in outer:
        agent.act("hover", agent.named(name, reply=-1))
    agent.act("click", agent.named(last, reply=-1))


def search_menu(agent):
    """An item that is asked for by its icon is lost, since the instruction shows the icon as a picture."""
    agent.click("Menu")
    name = agent.wanted('labeled "(.*?)"')
    if not agent.named(name, reply=-1):
        agent.act("hover", agent.named("Playback", reply=-1))
    agent.act("click", agent.named(name, reply=-1))


def complete(agent):
    start, *end = re.findall('"(.*?)"', agent.instruction)
    agent.act("type", agent.all("Textbox")[0], start)
    offered = (node for node in agent.nodes(-1) if node.id and node.name.startswith(start))
    agent.act("click", next(node for node in offered if node.name.endswith("".join(end))))
    agent.submit()


SOLVERS = {
    "drag-items": drag_item,
    "drag-items-grid": lambda agent: drag_item(agent, columns=3),
    "drag-sort-numbers": sort_numbers,
    "drag-box": drag_box,
    "use-slider": slide,
    "use-slider-2": slide,
    "text-editor": edit_text,
    "click-menu": follow_menu,
    "click-menu-2": search_menu,
    "use-autocomplete": complete,
    "use-autocomplete-nodelay": complete,
}
