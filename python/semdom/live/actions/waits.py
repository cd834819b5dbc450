"""The `wait` action."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from time import monotonic

from semdom.changes import diff
from semdom.errors import OptionError
from semdom.live.actions.steps import GONE
from semdom.live.browser.controller import Controller
from semdom.live.browser.targets import Observation
from semdom.page import Page

WAIT_SECONDS = 5
_POLL_SECONDS = 0.2


async def wait(controller: Controller, value: str, seen: Observation | None) -> None:
    """For so many seconds, or until a text shows or has gone, or else until anything changes."""
    most = controller.options.timeout
    if seconds := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*s?\s*", value):
        if float(seconds[1]) > most:
            raise OptionError(f"wait takes at most {most:g} seconds")
        await asyncio.sleep(float(seconds[1]))
    elif value.lstrip().lower().startswith(GONE):
        text = value.lstrip()[len(GONE) :]
        if not await _until(controller, lambda page: not _shows(page, text), most):
            controller.events.note("Note", f"the text was still there after {most:g} s")
    elif value:
        if not await _until(controller, lambda page: _shows(page, value), most):
            controller.events.note("Note", f"the text did not show within {most:g} s")
    else:
        await _until(controller, lambda page: seen is None or bool(diff(seen.page, page)), min(most, WAIT_SECONDS))
    controller.allow_more_time()


async def _until(controller: Controller, holds: Callable[[Page], bool], seconds: float) -> bool:
    """A new tab ends the wait too."""
    deadline = monotonic() + seconds
    while not (controller.tab.popups or holds((await controller.observe()).page)):
        if monotonic() >= deadline:
            return False
        await asyncio.sleep(_POLL_SECONDS)
    return True


def _shows(page: Page, words: str) -> bool:
    """The view also has names and values, such as a spinner's label, but splits and escapes the text."""
    wanted = " ".join(words.casefold().split())
    view = page.render(max_tokens=0).partition("## Semantic Map")[2]
    quoted = " ".join(re.findall(r'"((?:[^"\\]|\\.)*)"', view))
    return any(wanted in " ".join(text.casefold().split()) for text in (page.render(format="text"), quoted))
