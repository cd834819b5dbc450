"""What each action does in a tab."""

from __future__ import annotations

from typing import NamedTuple

from playwright.async_api import Frame

from semdom.live.actions import fields, keyboard, mouse, selects, steps, waits
from semdom.live.actions.aiming import aimed_at, find
from semdom.live.actions.steps import Step
from semdom.live.browser import scripts
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Device, Observation, Target

_BY_KEYS = ("type", "write", "select", "press_key", "scroll")


class Done(NamedTuple):
    frame: Frame | None = None
    """The frame that the action took place in."""
    role: str = ""
    """Of its target."""


async def perform(controller: Controller, step: Step, seen: Observation | None) -> Done:
    """Do one step on the page that the agent has `seen`."""
    if step.action == "wait":
        await waits.wait(controller, step.value or "", seen)
        return Done()
    controller.tab.settler.begin()
    if step.id is None:
        await _without_target(controller, step.action, step.value or "")
        return Done()
    device: Device = "keys" if step.action in _BY_KEYS else "mouse"
    async with aimed_at(controller, seen, step.action, step.id, device) as target:
        await _on_target(controller, step.action, target, step.value or "", seen)
    return Done(target.frame, target.role)


async def _without_target(controller: Controller, action: str, value: str) -> None:
    if action not in ("navigate", "switch_tab"):
        await controller.tab.page.evaluate(scripts.BEGIN)
    match action:
        case "navigate":
            await controller.navigate(value)
        case "switch_tab":
            await controller.tabs.switch(steps.tab_number(value))
        case "scroll":
            await mouse.scroll(controller, None, value)
        case "press_key":
            await keyboard.press(controller, value)
        case "write":
            await keyboard.write(controller, None, value)
        case "fill":
            await fields.fill(controller, steps.fields_to_fill(value))
        case _:
            await controller.move_in_history(-1 if action == "go_back" else 1)


async def _on_target(controller: Controller, action: str, target: Target, value: str, seen: Observation | None) -> None:
    match action:
        case "click":
            await mouse.click(controller, target)
        case "double_click":
            await mouse.click(controller, target, click_count=2)
        case "right_click":
            await mouse.click(controller, target, button="right")
        case "hover":
            await mouse.hover(target)
        case "scroll":
            await mouse.scroll(controller, target, value)
        case "drag":
            await _drag(controller, target, steps.drop_place(value), seen)
        case "type":
            await fields.type_into(controller, target, value)
        case "write":
            await keyboard.write(controller, target, value)
        case "select":
            await selects.select(controller, target, value)
        case _:
            await target.element.focus()
            await keyboard.press(controller, value)


async def _drag(controller: Controller, source: Target, place: int | tuple[int, int], seen: Observation | None) -> None:
    if not isinstance(place, int):
        await mouse.drag(controller, source, place)
        return
    zone = await find(controller, seen, place, "mouse")
    try:
        await mouse.drag(controller, source, zone)
    finally:
        controller.events.spawn(zone.release())
