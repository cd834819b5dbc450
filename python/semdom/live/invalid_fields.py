"""The fields that a form has refused, for the top of a reply."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import Error

from semdom import _core
from semdom.live.browser import scripts
from semdom.live.browser.targets import Observation
from semdom.page import Page

# Some libraries mark every required field of a fresh form as invalid, and say nothing until it is touched.
_MOST_WITHOUT_ERRORS = 3


class InvalidField(NamedTuple):
    id: int | None
    """None for a field that the view does not show."""
    role: str
    name: str
    error: str


async def to_report(old: Observation | None, new: Observation, *, was_sent: bool) -> list[InvalidField]:
    """All of them after an attempt to send a form. At other times the diff shows each as it turns invalid."""
    settler = new.tab.settler
    was_sent, settler.has_submitted = was_sent or settler.has_submitted, False
    refused = await _refused_by_browser(new)
    marked = [field for field in _marked_by_page(new.page) if field.id not in {one.id for one in refused}]
    is_same_page = old is not None and old.capture.main_document == new.capture.main_document
    if old and is_same_page and marked and not was_sent:
        # A form that a script sends shows only by its errors.
        was_sent = bool({*marked} - {*_marked_by_page(old.page)}) and any(field.error for field in marked)
    elif not is_same_page and not any(field.error for field in marked):
        was_sent = was_sent and len(marked) <= _MOST_WITHOUT_ERRORS
    return refused + marked if was_sent or refused else []


def _marked_by_page(page: Page) -> list[InvalidField]:
    return [InvalidField(*field) for field in _core.invalid_fields(page._core)]


async def _refused_by_browser(seen: Observation) -> list[InvalidField]:
    """Those that failed the browser's own checks in the last action, whose messages are not part of the page."""
    messages, seen.tab.settler.refusals = seen.tab.settler.refusals, []
    ids: list[int | None] = []
    with suppress(Error, KeyError):
        ids = await _ids_of_refused(seen) if messages else []
    controls = {id: (role, name) for id, role, name, _ in _core.controls_of(seen.page._core)} if ids else {}
    ids = ids if len(ids) == len(messages) else [None] * len(messages)
    return [
        InvalidField(id, *controls[id], error) if id in controls else InvalidField(None, "", name, error)
        for id, (name, error) in zip(ids, messages, strict=True)
    ]


async def _ids_of_refused(seen: Observation) -> list[int | None]:
    main, group = seen.tab.frames.main, "semdom-refused"
    try:
        fields = await main.send("Runtime.evaluate", expression=scripts.REFUSED_FIELDS, objectGroup=group)
        listed = await main.send("Runtime.getProperties", objectId=fields["result"]["objectId"], ownProperties=True)
        elements = [item["value"]["objectId"] for item in listed["result"] if item["name"].isdecimal()]
        nodes = [(await main.send("DOM.describeNode", objectId=element))["node"] for element in elements]
    finally:
        await main.send("Runtime.releaseObjectGroup", objectGroup=group)
    return [_core.first_id_within(seen.page._core, main.frame_id, node["backendNodeId"]) for node in nodes]
