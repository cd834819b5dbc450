"""Gives a field its value in the way that its kind needs: one for `type`, or a whole form for `fill`."""

from __future__ import annotations

from semdom import _core
from semdom.errors import ActionError
from semdom.live.actions import keyboard, mouse, selects, sliders
from semdom.live.actions.aiming import aimed_at
from semdom.live.browser import scripts, targets
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Target

_CHECKABLE = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_TRUTH = dict.fromkeys(("true", "yes", "on", "1", "checked"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0", "unchecked"), False)


async def type_into(controller: Controller, target: Target, value: str) -> None:
    traits = target.traits
    takes_text = traits["isEditable"] and not traits["isReadOnly"]
    if traits["type"] == "file" or (controller.tab.chooser and not traits["isEditable"] and traits["tag"] != "select"):
        await _upload(controller, target, value)
    elif target.role == "slider":
        await sliders.slide(controller, target, value)
    elif traits["tag"] == "select" or (target.role == "combobox" and not takes_text):
        await selects.select(controller, target, value)
    elif target.role == "cell" and not traits["isEditable"]:
        await _edit_cell(controller, target, value)
    else:
        await keyboard.replace_text(controller, target, value)


async def _upload(controller: Controller, target: Target, value: str) -> None:
    files, chooser = controller.permissions.files_to_upload(value), controller.tab.chooser
    if target.traits["isDisabled"]:
        raise ActionError(f"id={target.id} is disabled")
    element = chooser.element if chooser and target.traits["type"] != "file" else target.element
    await element.set_input_files(files)
    controller.tab.chooser = None
    controller.events.note("Uploaded", ", ".join(file.name for file in files) or "nothing")


async def _edit_cell(controller: Controller, target: Target, value: str) -> None:
    keys = controller.tab.page.keyboard
    await mouse.click(controller, target, click_count=2)
    await controller.pause(target.frame)
    if not await target.frame.evaluate(scripts.IS_EDITING):
        raise ActionError(f"id={target.id} opened no text field on a double click: get the view to see what it did")
    await keys.press("ControlOrMeta+a")
    await (keyboard.write(controller, None, value) if value else keys.press("Backspace"))
    await keys.press("Enter")


async def fill(controller: Controller, fields: dict[int, str]) -> None:
    """In the order given. What can be checked beforehand is, so that a slip does not leave half a form."""
    seen = await controller.observe()  # A checkbox may have changed since the last reply.
    for id, value in fields.items():
        if _core.source_of(seen.page._core, id) is None:
            raise targets.stale(id)
        role = seen.page.element(id).role
        if role in _CHECKABLE and value.strip().lower() not in _TRUTH:
            raise ActionError(f"id={id} is a {role}, which takes true or false, so nothing was done")
    done: list[int] = []
    try:
        for id, value in fields.items():
            controller.allow_more_time()
            async with aimed_at(controller, seen, "fill", id, "keys") as target:
                may_change_others = await _set(controller, target, value)
            done.append(id)
            if may_change_others and len(done) < len(fields):
                await controller.pause(target.frame)
                seen = await controller.observe()
    except BaseException as error:
        # A dialog that a field opens ends the work too, and the reply must not let the rest pass for done.
        left = ", ".join(str(id) for id in fields if id not in done)
        if done or not isinstance(error, ActionError):
            controller.events.note("Note", f"fill stopped, and has not set these ids: {left}")
        if done and isinstance(error, ActionError):
            raise ActionError(str(error).replace(", so nothing was done", "")) from None
        raise


async def _set(controller: Controller, target: Target, value: str) -> bool:
    """Returns whether the field is of a kind that other fields often depend on."""
    if target.role in _CHECKABLE:
        wanted = _TRUTH[value.strip().lower()]
        if target.state.get("checked") == wanted:
            return False
        if not wanted and target.role.endswith("radio"):
            raise ActionError(f"id={target.id} is a radio button: set another of its group to true")
        await mouse.click(controller, target)
        if not wanted and target.state.get("checked") == "mixed":
            await mouse.click(controller, target)
    elif target.role in ("combobox", "listbox") and not target.traits["takesAnyText"]:
        await _choose_or_type(controller, target, value)
    else:
        await type_into(controller, target, value)
        return False
    return True


async def _choose_or_type(controller: Controller, target: Target, value: str) -> None:
    """A field that only suggests, such as a search box, takes any text. A select drops it on losing the focus."""
    is_input = target.traits["tag"] == "input" and not target.traits["isReadOnly"] and not target.traits["hasKeyTarget"]
    try:
        await (keyboard.replace_text if is_input and not value else selects.select)(controller, target, value)
    except selects.NoSuchOption:
        if not is_input:
            raise
        await keyboard.replace_text(controller, target, value)
        await target.element.evaluate("input => input.blur()")
        await controller.pause(target.frame)
        if await target.element.input_value() != value:
            raise
        controller.events.note("Note", f"id={target.id} offered no such option, so the text was only typed")
