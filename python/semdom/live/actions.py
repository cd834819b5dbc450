"""What each action does in a tab. They go through Playwright, which waits until the element is ready for them."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple

from playwright.async_api import Error, Frame
from playwright.async_api import TimeoutError as PlaywrightTimeout

from semdom import _core
from semdom.changes import diff
from semdom.errors import ActionError, OptionError
from semdom.live.browser import scripts, targets
from semdom.live.browser.controller import Controller
from semdom.live.browser.events import reason_of
from semdom.live.browser.targets import Observation, Target
from semdom.live.options import ACTIONS, NAVIGATIONS

READY_SECONDS = 5
OBSTRUCTED_SECONDS = 1
"""The page has settled, so what is in the way now is unlikely to leave."""
WAIT_SECONDS = 5
_POLL_SECONDS = 0.2
_DIRECTIONS = ("down", "up", "bottom", "top", "left", "right")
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


class Step(NamedTuple):
    action: str
    id: int | None
    value: str | None

    @property
    def label(self) -> str:
        """Never the value, which may be a password."""
        return self.action if self.id is None else f"{self.action} on id={self.id}"


def checked(action: str, id: int | None, value: str | None, url: str | None) -> Step:
    if action not in ACTIONS:
        raise OptionError(f"unknown action {action!r}: choose from {', '.join(ACTIONS)}")
    if id is not None and (isinstance(id, bool) or not isinstance(id, int) or not 0 <= id < 1 << 32):
        raise OptionError(f"id must be a number from the view, not {id!r}")
    if value is not None and (not isinstance(value, str) or re.search("[\ud800-\udfff]", value)):
        raise OptionError("value must be text")
    if action == "navigate":
        value = url or value
    if id is None and action in ("click", "type", "select", "hover"):
        raise OptionError(f"{action} needs an id")
    if (value is None and action in ("type", "select")) or (not value and action in ("press_key", "navigate")):
        raise OptionError(f"{action} needs a {'url' if action == 'navigate' else 'value'}")
    if action == "scroll" and value and value not in _DIRECTIONS:
        raise OptionError(f"scroll takes one of {', '.join(_DIRECTIONS)}")
    return Step(action, None if action in (*NAVIGATIONS, "wait") else id, value)


async def perform(controller: Controller, step: Step, seen: Observation | None) -> Frame | None:
    """Do one step on the page that the agent has `seen`. Returns the frame that it took place in."""
    tab = controller.tab
    if step.action == "wait":
        await _wait(controller, step.value, seen)
        return None
    tab.settler.begin()
    if step.id is None:
        await _without_target(controller, step)
        return None
    if seen is None or _core.source_of(seen.page._core, step.id) is None:
        seen = await controller.observe()  # It may have come back since.
    target = await targets.find(seen, step.id, for_mouse=step.action in ("click", "hover"))
    try:
        if target.frame != tab.page.main_frame:
            await tab.page.evaluate(scripts.BEGIN)
        await _ON_TARGET[step.action](controller, target, step.value or "")
    except Error as error:
        # The click was made, and only the page that it led to is slow. Or the click closed its own frame.
        if "click action done" not in error.message.rpartition("attempting")[2]:
            raise await _explain(controller, step, target, error) from None
    finally:
        controller.events.spawn(target.release())
    return target.frame


async def _without_target(controller: Controller, step: Step) -> None:
    page = controller.tab.page
    if step.action == "navigate":
        await controller.navigate(step.value or "")
        return
    await page.evaluate(scripts.BEGIN)
    if step.action == "scroll":
        along = await page.evaluate(f"direction => ({scripts.SCROLL})(null, direction)", step.value or "down")
        _note_position(controller, along)
        await page.evaluate(scripts.NEXT_FRAMES)
    elif step.action == "press_key":
        await _press(controller, step.value or "")
    else:
        await controller.move_in_history(-1 if step.action == "go_back" else 1)


def _timeout_ms(target: Target) -> float:
    is_obstructed = any(target.traits[fact] for fact in ("isDisabled", "isHidden", "isCovered"))
    return 1000 * (OBSTRUCTED_SECONDS if is_obstructed else READY_SECONDS)


async def _click(controller: Controller, target: Target, _: str) -> None:
    controller.tab.chooser = None
    corner = {"x": 2, "y": 2} if target.traits["hasLinkInMiddle"] else None
    await target.element.click(timeout=_timeout_ms(target), position=corner)  # type: ignore[arg-type]


async def _hover(controller: Controller, target: Target, _: str) -> None:
    await target.element.hover(timeout=_timeout_ms(target))


async def _type(controller: Controller, target: Target, value: str) -> None:
    traits, tab = target.traits, controller.tab
    if traits["type"] == "file" or (tab.chooser and not traits["isEditable"] and traits["tag"] != "select"):
        await _upload(controller, target, value)
        return
    if traits["tag"] == "select":
        await _select(controller, target, value)
        return
    if traits["isSecret"]:
        controller.secrets.add(value)
    if not traits["isEditable"] or traits["type"] in ("checkbox", "radio", "button", "submit", "reset", "image"):
        raise ActionError(f"id={target.id} takes no text: click it, or type into a field")
    if traits["isReadOnly"]:
        raise ActionError(f"id={target.id} is read-only: a click on it may open a picker")
    if traits["type"] in _FORMATS and not await target.element.evaluate(scripts.ACCEPTS, value.strip()):
        raise ActionError(f"id={target.id} takes a value such as {_FORMATS[traits['type']]}")
    # Suggestions often wait for a key, which filling alone does not press.
    ends_with_key = traits["type"] in ("text", "search") and not traits["isSecret"] and value[-1:].isalnum()
    await target.element.fill(value[:-1] if ends_with_key else value, timeout=_timeout_ms(target))
    if ends_with_key:
        await tab.page.keyboard.type(value[-1])


async def _upload(controller: Controller, target: Target, value: str) -> None:
    files, chooser = controller.permissions.files_to_upload(value), controller.tab.chooser
    if target.traits["isDisabled"]:
        raise ActionError(f"id={target.id} is disabled")
    element = chooser.element if chooser and target.traits["type"] != "file" else target.element
    await element.set_input_files(files)
    controller.tab.chooser = None
    controller.events.note("Uploaded", ", ".join(file.name for file in files) or "nothing")


async def _select(controller: Controller, target: Target, value: str) -> None:
    if target.traits["tag"] != "select":
        await _select_in_widget(target, value)
        return
    wanted = value.splitlines() if target.traits["isMultiple"] else [value]
    indexes = [_option_index(target, one) for one in wanted]
    await target.element.select_option(index=indexes, timeout=_timeout_ms(target))


def _option_index(target: Target, wanted: str) -> int:
    options: list[tuple[str, str, bool]] = target.traits["options"]
    tests: list[Callable[[str, str], bool]] = [
        lambda label, _: label == wanted,
        lambda _, value: value == wanted,
        lambda label, _: label.casefold().split() == wanted.casefold().split(),
    ]
    for matches in tests:
        for index, (label, value, is_disabled) in enumerate(options):
            if matches(label, value):
                if is_disabled:
                    raise ActionError(f"that option of id={target.id} is disabled")
                return index
    # The view lists only the start of a long list, so the likeliest come first.
    labels = sorted((label for label, _, _ in options), key=lambda label: wanted.casefold()[:3] not in label.casefold())
    listed = ", ".join(f'"{_core.escape(label[:40])}"' for label in labels[:15])
    raise ActionError(f"id={target.id} has no such option: it has {listed}{', …' * (len(labels) > 15)}")


async def _select_in_widget(target: Target, value: str) -> None:
    """Opens a list that the page draws itself, and clicks the option."""
    role = await target.element.get_attribute("role")
    is_opener = role == "combobox" or await target.element.get_attribute("aria-haspopup") == "listbox"
    if not is_opener and role != "listbox":
        raise ActionError(f"id={target.id} is not a list of options: click it instead")
    if is_opener and await target.element.get_attribute("aria-expanded") != "true":
        await target.element.click(timeout=_timeout_ms(target))
    controlled = await target.element.get_attribute("aria-controls" if is_opener else "id")
    has_own_list = controlled and re.fullmatch(r"[\w:.-]+", controlled)
    within = target.frame.locator(f'[id="{controlled}"]') if has_own_list else target.frame
    try:
        # Playwright refuses where several match.
        await within.get_by_role("option", name=value, exact=True).click(timeout=2000 * OBSTRUCTED_SECONDS)
    except Error:
        raise ActionError(
            f"id={target.id} is open, but no one option has that name: get the view, and click one"
        ) from None


async def _scroll(controller: Controller, target: Target, direction: str) -> None:
    if direction:
        _note_position(controller, await target.element.evaluate(scripts.SCROLL, direction))
    else:
        await target.element.scroll_into_view_if_needed(timeout=_timeout_ms(target))
    await target.frame.evaluate(scripts.NEXT_FRAMES)


def _note_position(controller: Controller, along: object) -> None:
    controller.events.note("Scrolled", f"to {along}%" if isinstance(along, int) else "nothing, since all of it fits")


async def _press_on(controller: Controller, target: Target, key: str) -> None:
    await target.element.focus()
    await _press(controller, key)


async def _press(controller: Controller, keys: str) -> None:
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


async def _wait(controller: Controller, value: str | None, seen: Observation | None) -> None:
    """For so many seconds, or until a text shows, or else until anything changes."""
    most = controller.options.timeout
    if value and (seconds := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*s?\s*", value)):
        if float(seconds[1]) > most:
            raise OptionError(f"wait takes at most {most:g} seconds")
        await asyncio.sleep(float(seconds[1]))
        return
    deadline = monotonic() + (most if value else min(most, WAIT_SECONDS))
    while monotonic() < deadline and not controller.tab.popups:
        page = (await controller.observe()).page
        if _contains(page.render(format="text"), value) if value else seen is None or diff(seen.page, page):
            return
        await asyncio.sleep(_POLL_SECONDS)
    if value:
        controller.events.note("Note", f"the text did not show within {most:g} s")


def _contains(text: str, words: str) -> bool:
    return " ".join(words.casefold().split()) in " ".join(text.casefold().split())


async def _explain(controller: Controller, step: Step, target: Target, error: Error) -> ActionError:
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
    return ActionError(f"cannot {step.label}: {reason}")


_ON_TARGET: dict[str, Callable[[Controller, Target, str], Awaitable[None]]] = {
    "click": _click,
    "hover": _hover,
    "type": _type,
    "select": _select,
    "scroll": _scroll,
    "press_key": _press_on,
}
