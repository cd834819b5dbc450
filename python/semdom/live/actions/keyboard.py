"""Keys, and text for fields and editors."""

from __future__ import annotations

import re

from playwright.async_api import ElementHandle, Error

from semdom.errors import ActionError
from semdom.live.browser import scripts
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Target

# A longer text goes in at once, but for its last key.
_MOST_KEYS = 200
_FORMATS = {
    "date": "2031-12-25",
    "time": "18:30",
    "datetime-local": "2031-12-25T18:30",
    "month": "2031-12",
    "week": "2031-W52",
    "color": "#ff8800",
    "number": "12.5",
}
_KEY_ALIASES = {"ctrl": "Control", "cmd": "Meta", "esc": "Escape", "return": "Enter", "del": "Delete"}
_KEY_ALIASES |= {
    f"{prefix}{side}": f"Arrow{side.title()}" for side in ("up", "down", "left", "right") for prefix in ("", "arrow")
}
_KEY_ALIASES |= {"pageup": "PageUp", "pagedown": "PageDown"}


async def press(controller: Controller, keys: str) -> None:
    def spelled(name: re.Match[str]) -> str:
        return _KEY_ALIASES.get(name[0].lower(), name[0].title() if name[0].islower() else name[0])

    keyboard, keys = controller.tab.page.keyboard, re.sub(r"\w{2,}", spelled, keys)
    try:
        await keyboard.press(keys)
    except Error as error:
        if "Unknown key" not in error.message:
            raise
        for modifier in {"Control", "Shift", "Alt", "Meta"}.intersection(keys.split("+")):
            await keyboard.up(modifier)
        raise ActionError("unknown key: use a name such as Enter, Escape, ArrowDown or Control+a") from None


def check_takes_text(target: Target) -> None:
    if not target.traits["isEditable"]:
        raise ActionError(f"id={target.id} takes no text: click it, or type into a field")
    if target.traits["isReadOnly"]:
        raise ActionError(f"id={target.id} is read-only: a click on it may open a picker")


async def replace_text(controller: Controller, target: Target, value: str) -> None:
    traits, field = target.traits, target.element
    if traits["isSecret"]:
        controller.secrets.add(value)
    check_takes_text(target)
    if traits["type"] in _FORMATS and not await field.evaluate(scripts.ACCEPTS, value.strip()):
        raise ActionError(f"id={target.id} takes a value such as {_FORMATS[traits['type']]}")
    if traits["isCode"] or traits["tag"] not in ("input", "textarea"):
        await _replace_in_editor(controller, target, value)
        return
    # Filling presses no key, but filters and suggestions wait for one. Half of a date or a password is no use.
    ends_with_key = not traits["isSecret"] and traits["type"] not in _FORMATS and value[-1:].isprintable()
    start = value[:-1] if ends_with_key else value
    await field.fill(start, timeout=target.timeout_ms, force=traits["isThin"] and not traits["isDisabled"])
    if not ends_with_key:
        await controller.tab.page.keyboard.press("Shift")
    elif len(value) <= _MOST_KEYS and "," not in value and await field.input_value() != start:
        # A mask, or a row of boxes for a code, takes one key at a time. A field of tags has used up its commas.
        await field.fill("", timeout=target.timeout_ms)
        await target.frame.evaluate(scripts.NEXT_FRAMES)
        await _type_keys(controller, value)
    else:
        await _type_keys(controller, value[-1:])


async def _replace_in_editor(controller: Controller, target: Target, value: str) -> None:
    """An editor keeps its own model of the text and the selection, which only keys and events reach."""
    keyboard = controller.tab.page.keyboard
    await _focus(target)
    await keyboard.press("ControlOrMeta+a")
    await target.frame.evaluate(scripts.NEXT_FRAMES)
    if not value:
        await keyboard.press("Backspace")
    elif target.traits["isCode"]:
        await _paste(controller, target.element, value)
    else:
        await keyboard.insert_text(value)
        await keyboard.press("Shift")


async def _focus(target: Target) -> bool:
    """Returns whether the caret is where it was left."""
    if target.traits["isDisabled"]:
        raise ActionError(f"id={target.id} is disabled")
    state = await target.element.evaluate(scripts.FOCUS)
    if state is None:
        # The keys would go to whatever has the focus instead.
        raise ActionError(f"id={target.id} does not take the focus: a dialog may be in the way")
    return bool(state)


async def _paste(controller: Controller, editor: ElementHandle, text: str) -> None:
    """A code editor indents and closes brackets in what is typed, but not in what is pasted."""
    if not await editor.evaluate(scripts.PASTE, text):
        await controller.tab.page.keyboard.insert_text(text)


async def write(controller: Controller, target: Target | None, text: str) -> None:
    """Type at the caret. A field that has had no caret yet gets one at its end."""
    keyboard = controller.tab.page.keyboard
    if target is not None:
        if target.role != "cell":
            check_takes_text(target)
        if not await _focus(target) and target.role != "cell":
            await keyboard.press("ControlOrMeta+End")
            await target.frame.evaluate(scripts.NEXT_FRAMES)
    focused = await _focused(controller)
    traits = await (target.element if target else focused).evaluate(scripts.AT_CARET)
    if traits is None:
        raise ActionError("nothing has the focus, so the text would be lost: give the id of a field")
    if traits["isSecret"]:
        controller.secrets.add(text)
        await keyboard.insert_text(text)
        await keyboard.press("Shift")
    elif traits["isCode"]:
        await _paste(controller, focused, text)
    else:
        await _type_keys(controller, text, is_enter_a_key=traits["tag"] != "textarea")
    controller.events.spawn(focused.dispose())


async def _focused(controller: Controller) -> ElementHandle:
    frame = controller.tab.page.main_frame
    while True:
        element = (await frame.evaluate_handle(scripts.FOCUSED)).as_element()
        if element is None:
            raise ActionError("the page has no content yet")
        if (inner := await element.content_frame()) is None:
            return element
        frame = inner


async def _type_keys(controller: Controller, text: str, *, is_enter_a_key: bool = False) -> None:
    keyboard = controller.tab.page.keyboard
    text = text.replace("\r\n", "\n")
    if len(text) > _MOST_KEYS:
        await keyboard.insert_text(text[:-1])
        text = text[-1]
    for char in text:
        if char.isascii() and (char.isprintable() or (char == "\n" and is_enter_a_key)):
            await keyboard.type(char)
        elif char.isprintable():
            # Playwright sends no key events for what is not on a US keyboard.
            send = controller.tab.frames.main.send
            await send("Input.dispatchKeyEvent", type="keyDown", key=char, text=char)
            await send("Input.dispatchKeyEvent", type="keyUp", key=char)
        else:
            await keyboard.insert_text(char)
