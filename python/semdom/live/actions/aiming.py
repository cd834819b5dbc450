"""Lends an action its element, and turns a refusal into the reason for it."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from semdom import _core
from semdom.errors import ActionError
from semdom.live.browser import scripts, targets
from semdom.live.browser.controller import Controller
from semdom.live.browser.events import reason_of
from semdom.live.browser.targets import Device, Observation, Target


async def find(controller: Controller, seen: Observation | None, id: int, device: Device) -> Target:
    if seen is None or _core.source_of(seen.page._core, id) is None:
        seen = await controller.observe()  # It may have come back since.
    return await targets.find(seen, id, device)


@asynccontextmanager
async def aimed_at(
    controller: Controller, seen: Observation | None, action: str, id: int, device: Device
) -> AsyncIterator[Target]:
    target = await find(controller, seen, id, device)
    try:
        if target.frame != controller.tab.page.main_frame:
            await controller.tab.page.evaluate(scripts.BEGIN)
        yield target
    except Error as error:
        # The click was made, and only the page that it led to is slow. Or the click closed its own frame.
        if "click action done" not in error.message.rpartition("attempting")[2]:
            raise await _explain(controller, action, target, error) from None
    finally:
        controller.events.spawn(target.release())


async def _explain(controller: Controller, action: str, target: Target, error: Error) -> ActionError:
    """Playwright's own message can hold what was typed, so it is read here and not passed on."""
    log = error.message
    if "not attached" in log or "detached" in log or "context was destroyed" in log:
        return targets.stale(target.id)
    if not isinstance(error, PlaywrightTimeout):
        reason = reason_of(error)
    elif "not enabled" in log:
        reason = "it is disabled"
    elif "intercepts pointer events" in log:
        cover = await targets.name_cover(target, (await controller.observe()).page)
        reason = f"it is covered by {cover or 'something outside its frame'}"
    elif "not visible" in log:
        reason = "it is not visible; open what holds it first"
    elif "outside of the viewport" in log:
        reason = "it cannot be scrolled into view"
    else:
        reason = "it keeps moving" if "not stable" in log else "it did not become ready"
    return ActionError(f"cannot {action} on id={target.id}: {reason}")
