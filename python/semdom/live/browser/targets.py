"""From an id to its element, and to the reason why it cannot be acted on."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from playwright.async_api import ElementHandle, Error, Frame

from semdom import _core
from semdom.errors import ActionError
from semdom.live.browser import scripts
from semdom.live.browser.frames import Capture
from semdom.live.browser.renderer import Renderer
from semdom.live.browser.tab import Tab
from semdom.page import Page

Device = Literal["mouse", "keys"]

_OBJECT_GROUP = "semdom"
_READY_SECONDS = 5
# The page has settled, so what is in the way now is unlikely to leave.
_OBSTRUCTED_SECONDS = 1
_TAKING_TEXT = ("textbox", "searchbox", "combobox", "spinbutton")


class Observation(NamedTuple):
    """A tab at one moment."""

    tab: Tab
    capture: Capture
    page: Page


class Target(NamedTuple):
    id: int
    role: str
    state: dict[str, Any]
    """Both as the view has them."""
    element: ElementHandle
    """What takes the keys, such as the hidden input of a code editor."""
    pointed: ElementHandle
    """What the mouse points at, such as the label of a hidden checkbox. Most often it is the same."""
    frame: Frame
    traits: dict[str, Any]
    """What element.js found."""
    frame_id: str
    renderer: Renderer
    object_id: str

    @property
    def timeout_ms(self) -> float:
        is_obstructed = any(self.traits[trait] for trait in ("isDisabled", "isHidden", "isCovered"))
        return 1000 * (_OBSTRUCTED_SECONDS if is_obstructed else _READY_SECONDS)

    async def release(self) -> None:
        await asyncio.gather(
            *(handle.dispose() for handle in {self.element, self.pointed}),
            self.renderer.send("Runtime.releaseObject", objectId=self.object_id),
            return_exceptions=True,
        )


def stale(id: int) -> ActionError:
    return ActionError(
        f"id={id} is not on the page now, so nothing was done: get the current view, and use an id from it"
    )


async def find(observation: Observation, id: int, device: Device) -> Target:
    """The very element that had this id. One that has been replaced is never swapped for its successor."""
    source = _core.source_of(observation.page._core, id)
    if source is None or source[0] not in observation.capture.renderers:
        raise stale(id)
    (frame_id, backend_node_id), node = source, observation.page.element(id)
    renderer = observation.capture.renderers[frame_id]
    key, take = f"semdom.{os.urandom(8).hex()}", observation.tab.frames.take_stored
    try:
        resolved = await renderer.send("DOM.resolveNode", backendNodeId=backend_node_id)
        # Backend ids start again in a new process, where this one may name some other element.
        if not renderer.still_holds(frame_id, observation.capture.documents[frame_id]):
            raise stale(id)
        object_id = resolved["object"]["objectId"]
        # Sent together to save a round trip. They go by two connections, so the second can come too early.
        prepared, stored = await asyncio.gather(
            _prepare(renderer, object_id, key, device, node.role in _TAKING_TEXT, returnByValue=True),
            take(key, frame_id),
        )
    except Error:
        raise stale(id) from None
    traits = prepared.get("value")
    if not isinstance(traits, dict) or (stored := stored or await take(key, frame_id)) is None:
        raise stale(id)
    frame, pointed = stored
    keyed = await take(f"{key}/keys", frame_id) if traits.get("hasKeyTarget") else None
    element = keyed[1] if keyed else pointed
    return Target(id, node.role, node.state, element, pointed, frame, traits, frame_id, renderer, object_id)


async def _prepare(renderer: Renderer, object_id: str, *values: object, **options: object) -> Any:
    arguments = [{"value": value} for value in values]
    called = await renderer.send(
        "Runtime.callFunctionOn",
        objectId=object_id,
        functionDeclaration=scripts.ELEMENT,
        arguments=arguments,
        **options,
    )
    return called["result"]


async def name_cover(target: Target, now: Page) -> str | None:
    """What lies over the target: its tag, and the first thing in it that the view shows."""
    with suppress(Error, KeyError):
        try:
            cover = await _prepare(target.renderer, target.object_id, objectGroup=_OBJECT_GROUP)
            node = (await target.renderer.send("DOM.describeNode", objectId=cover["objectId"]))["node"]
        finally:
            await target.renderer.send("Runtime.releaseObjectGroup", objectGroup=_OBJECT_GROUP)
        name = f"<{_core.escape(cover['description'][:60])}>"
        inside = _core.first_id_within(now._core, target.frame_id, node["backendNodeId"])
        if inside is None:
            return name
        return f'{name}, which starts with "{_core.escape(now.element(inside).name[:80])}" (focus={inside} shows it)'
    return None
