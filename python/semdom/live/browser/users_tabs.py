"""Tells the user's own tabs in an attached browser from the session's, so that their requests are left alone."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext, CDPSession, Error, Page

from semdom.live.browser.events import Events
from semdom.live.timeouts import within

_ANSWER_SECONDS = 1
_MOST_FRAME_DEPTH = 10


class UsersTabs:
    """Whatever cannot be traced to a tab of the user's counts as the session's, and so is checked."""

    def __init__(self, cdp: CDPSession, context: BrowserContext, events: Events) -> None:
        self._cdp, self._context, self._events = cdp, context, events
        self._tabs: set[str] = set()
        """By the id of the target, which is also that of its main frame."""
        self._tab_of_frame: dict[str, str] = {}

    async def watch(self) -> None:
        targets = (await self._cdp.send("Target.getTargets"))["targetInfos"]
        self._tabs = {target["targetId"] for target in targets if target["type"] == "page"}
        self._cdp.on("Target.targetCreated", lambda event: self._on_created(event["targetInfo"]))
        await self._cdp.send("Target.setDiscoverTargets", {"discover": True})

    def _on_created(self, target: dict[str, Any]) -> None:
        # A link that the agent opens with Control held has no opener either.
        opener = target.get("openerId")
        if target["type"] == "page" and (self._is_the_users(opener) if opener else not self._events.is_in_call):
            self._tabs.add(target["targetId"])

    def _is_the_users(self, tab: str | None) -> bool:
        return tab in self._tabs and tab not in self._events.used_tabs

    async def hold(self, frame_id: str | None) -> bool:
        if frame_id is None or frame_id in self._events.used_tabs:
            return False
        if frame_id not in self._tabs and frame_id not in self._tab_of_frame:
            await self._trace(frame_id)
        return self._is_the_users(self._tab_of_frame.get(frame_id, frame_id))

    async def _trace(self, frame_id: str) -> None:
        """A frame of another site is a target that names its parent. Any other is in its tab's tree."""
        outer = frame_id
        with suppress(Error, KeyError):
            for _ in range(_MOST_FRAME_DEPTH):
                outer = (await self._cdp.send("Target.getTargetInfo", {"targetId": outer}))["targetInfo"][
                    "parentFrameId"
                ]
        for page in self._context.pages:
            if outer not in self._tabs and outer not in self._tab_of_frame:
                with suppress(Error, TimeoutError):
                    await within(self._read_frames(page), _ANSWER_SECONDS)
        self._tab_of_frame[frame_id] = self._tab_of_frame.get(outer, outer)

    async def _read_frames(self, page: Page) -> None:
        cdp = await self._context.new_cdp_session(page)
        try:
            trees = [(await cdp.send("Page.getFrameTree"))["frameTree"]]
        finally:
            self._events.spawn(cdp.detach())
        for tree in trees:
            trees.extend(tree.get("childFrames", ()))
            self._tab_of_frame[tree["frame"]["id"]] = trees[0]["frame"]["id"]
