"""Sets a slider: a native one by its value, and one that the page draws by the mouse and the arrow keys."""

from __future__ import annotations

import math
import re

from semdom.errors import ActionError
from semdom.live.browser import scripts
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Target

# A longer way is gone by the mouse first.
_MOST_STEPS = 30
_MOST_PRESSES = 150


async def slide(controller: Controller, target: Target, value: str) -> None:
    found = re.fullmatch(r"[^\d.-]{0,4}(-?\d*\.?\d+)[^\d]{0,12}", value.strip())
    now, least, most = await target.element.evaluate(scripts.SLIDER_RANGE)
    if now is None:
        raise ActionError(f"id={target.id} does not say its value: drag it, or press its arrow keys")
    if found is None or not least <= (wanted := float(found[1])) <= most:
        raise ActionError(f"id={target.id} takes a number from {least:g} to {most:g}")
    if target.traits["isDisabled"]:
        raise ActionError(f"id={target.id} is disabled")
    if target.traits["type"] == "range":
        await target.element.fill(await target.element.evaluate(scripts.NEAREST_VALUE, wanted), force=True)
        now = await _value(target)
    elif not math.isclose(now, wanted):
        now = await _move(controller, target, now, wanted)
    if not math.isclose(now, wanted):
        controller.events.note("Note", f"the slider stops at {now:g}, and not at {wanted:g}")


async def _move(controller: Controller, target: Target, now: float, wanted: float) -> float:
    await target.element.focus()
    keys = ("ArrowRight", "ArrowLeft")
    after = await _press(controller, target, keys[wanted < now], now)
    if after == now:
        keys = ("ArrowUp", "ArrowDown")
        after = await _press(controller, target, keys[wanted < now], now)
    if (after - now) * (wanted - now) < 0:
        keys = keys[::-1]  # It runs from right to left.
    step, now = abs(after - now), after
    if step == 0 or abs(wanted - now) > _MOST_STEPS * step:
        now = await _drag(controller, target, wanted)
        await target.element.focus()
    for _ in range(_MOST_PRESSES):
        if step == 0 or abs(wanted - now) <= step / 2:
            break
        before, now = now, await _press(controller, target, keys[wanted < now], now)
        if now == before:
            break
    return now


async def _press(controller: Controller, target: Target, key: str, before: float) -> float:
    await controller.tab.page.keyboard.press(key)
    if (now := await _value(target)) == before:
        await target.frame.evaluate(scripts.NEXT_FRAMES)
        now = await _value(target)
    return now


async def _drag(controller: Controller, target: Target, wanted: float) -> float:
    await target.pointed.hover(timeout=target.timeout_ms)
    box = await target.pointed.bounding_box()
    if box and (way := await target.element.evaluate(scripts.SLIDER_WAY, wanted)):
        mouse, x, y = controller.tab.page.mouse, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await mouse.down()
        await mouse.move(x + way[0], y + way[1], steps=4)
        await target.frame.evaluate(scripts.NEXT_FRAMES)
        await mouse.up()
        await target.frame.evaluate(scripts.NEXT_FRAMES)
    return await _value(target)


async def _value(target: Target) -> float:
    return float((await target.element.evaluate(scripts.SLIDER_RANGE))[0] or 0)
