"""Clicking, dragging and scrolling. Playwright waits until the element is ready for each."""

from __future__ import annotations

import asyncio
import math
from typing import Any, NamedTuple

from playwright.async_api import ElementHandle

from semdom.errors import ActionError
from semdom.live.browser import scripts
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Target

# Libraries take a press for a drag only after some pixels, and some only after it has been held.
_DRAG_START_PIXELS = 12
_HOLD_SECONDS = 0.15
_DRAG_STEPS = 8
_MOST_APPROACHES = 3
_EDITOR_KEYS = {"down": "PageDown", "up": "PageUp", "left": "Home", "right": "End"}
_EDITOR_KEYS |= {"top": "ControlOrMeta+Home", "bottom": "ControlOrMeta+End"}


class Point(NamedTuple):
    x: float
    y: float


async def click(controller: Controller, target: Target, **how: Any) -> None:
    controller.tab.chooser = None
    await target.pointed.click(timeout=target.timeout_ms, position=target.traits["point"], **how)


async def hover(target: Target) -> None:
    await target.pointed.hover(timeout=target.timeout_ms)


async def drag(controller: Controller, source: Target, place: Target | tuple[int, int]) -> None:
    """Chromium makes HTML drag and drop of the same moves, where the page asks for that."""
    mouse = controller.tab.page.mouse
    handle = (await source.pointed.evaluate_handle(scripts.DRAG_HANDLE)).as_element() or source.pointed
    if isinstance(place, Target):
        await place.pointed.scroll_into_view_if_needed(timeout=place.timeout_ms)
    await handle.hover(timeout=source.timeout_ms)
    start = await _point_in(handle, source.id)
    await mouse.move(*start)
    await mouse.down()
    try:
        await asyncio.sleep(_HOLD_SECONDS)
        if isinstance(place, Target):
            await _move_onto(controller, source, start, place)
        else:
            await mouse.move(start.x + place[0], start.y + place[1], steps=_DRAG_STEPS)
            await source.frame.evaluate(scripts.NEXT_FRAMES)
    except BaseException:
        controller.clean_up(_give_up_drag(controller, start))
        raise
    await mouse.up()


async def _move_onto(controller: Controller, source: Target, start: Point, place: Target) -> None:
    mouse = controller.tab.page.mouse
    zone = (await place.pointed.evaluate_handle(scripts.DROP_ZONE)).as_element() or place.pointed
    are_neighbours = source.frame == place.frame and await zone.evaluate(scripts.ARE_NEIGHBOURS, source.pointed)
    end = await _point_in(zone, place.id)
    share = min(_DRAG_START_PIXELS / max(math.dist(start, end), 1), 1)
    await mouse.move(start.x + share * (end.x - start.x), start.y + share * (end.y - start.y), steps=3)
    await source.frame.evaluate(scripts.NEXT_FRAMES)
    # Lists make room as the item passes, which moves the place. But a neighbour that is followed would swap back.
    for approach in range(1 if are_neighbours else _MOST_APPROACHES):
        await zone.evaluate(scripts.BRING_INTO_VIEW)
        last, end = end, await _point_in(zone, place.id, beyond=start if are_neighbours else None)
        if approach and math.dist(last, end) < 2:
            break
        await mouse.move(*end, steps=_DRAG_STEPS)
        # An element hears of a drag over it only on the move after the entry, and libraries skip moves that come fast.
        # The very middle of an item is neither before it nor after it, so the moves go both ways.
        for nudge in (2, -2, 0):
            await asyncio.sleep(_HOLD_SECONDS / 2)
            await mouse.move(end.x + nudge, end.y + nudge)
            await place.frame.evaluate(scripts.NEXT_FRAMES)


async def _point_in(element: ElementHandle, id: int, *, beyond: Point | None = None) -> Point:
    """The middle, or a point past it as seen from `beyond`, since a list swaps two items only there."""
    box = await element.bounding_box()
    if box is None:
        raise ActionError(f"cannot drag: id={id} is not visible")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if beyond is None:
        return Point(x, y)
    if abs(y - beyond.y) > box["height"] / 2:
        return Point(x, y + math.copysign(box["height"] / 4, y - beyond.y))
    return Point(x + math.copysign(box["width"] / 4, x - beyond.x), y)


async def _give_up_drag(controller: Controller, start: Point) -> None:
    mouse = controller.tab.page.mouse
    await mouse.move(*start)
    await mouse.up()


async def scroll(controller: Controller, target: Target | None, direction: str) -> None:
    page = controller.tab.page
    if target is None:
        along = await page.evaluate(f"direction => ({scripts.SCROLL})(null, direction)", direction or "down")
        _note_position(controller, along)
    elif not direction:
        await target.pointed.scroll_into_view_if_needed(timeout=target.timeout_ms)
    elif target.traits["hasHiddenInput"]:
        await _scroll_editor(controller, target, direction)
    else:
        _note_position(controller, await target.pointed.evaluate(scripts.SCROLL, direction))
    await (target.frame if target else page).evaluate(scripts.NEXT_FRAMES)


def _note_position(controller: Controller, along: object) -> None:
    controller.events.note("Scrolled", f"to {along}%" if isinstance(along, int) else "nothing, since all of it fits")


async def _scroll_editor(controller: Controller, target: Target, direction: str) -> None:
    """A code editor scrolls its lines itself, and by its keys it goes a whole page. Its caret moves along."""
    await target.element.focus()
    await controller.tab.page.keyboard.press(_EDITOR_KEYS[direction])
