"""Captures a tab with all its frames, and leads from a captured node back to its element."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import ElementHandle, Error, Frame, Page

from semdom import _core, addresses
from semdom.live.browser import scripts
from semdom.live.browser.events import Events
from semdom.live.browser.renderer import Renderer
from semdom.live.timeouts import within

# A frame from another site must not hold up the page.
FRAME_SECONDS = 3
_HEAD = json.dumps({"semdom": _core.SNAPSHOT_VERSION, "computedStyles": _core.COMPUTED_STYLES})[:-1]


class Capture(NamedTuple):
    json: str
    """In the form of docs/snapshots.md, but with the page's secrets still in it."""
    documents: dict[str, str]
    """The name of each frame's document, by frame id."""
    renderers: dict[str, Renderer]
    main_document: str


class Frames:
    def __init__(self, page: Page, main: Renderer, events: Events) -> None:
        self.main = main
        self._page, self._events = page, events
        self._renderers: dict[Frame, Renderer | None] = {}
        """None for a frame that shares its parent's."""

    def forget(self, frame: Frame) -> None:
        """A frame that navigates may move to another process."""
        if renderer := self._renderers.pop(frame, None):
            self._events.spawn(renderer.cdp.detach())

    async def detach(self) -> None:
        renderers = [self.main, *filter(None, self._renderers.values())]
        await asyncio.gather(*(renderer.cdp.detach() for renderer in renderers), return_exceptions=True)

    async def capture(self) -> Capture:
        """Raises Playwright's Error if the page navigates meanwhile."""
        others = [frame for frame in self._page.frames if frame != self._page.main_frame]
        own, captured = await asyncio.gather(self.main.capture(), asyncio.gather(*map(self._capture_frame, others)))
        snapshot, documents = own
        if self.main.frame_id not in documents:
            raise Error("the page keeps navigating")
        renderers = dict.fromkeys(documents, self.main)
        for renderer, _, inner in filter(None, captured):
            documents |= inner
            renderers |= dict.fromkeys(inner, renderer)
        joined = await asyncio.gather(*(_join(*frame[:2], renderers) for frame in captured if frame))
        text = f'{_HEAD},{snapshot},"frames":[{",".join(filter(None, joined))}]}}'
        return Capture(_without_login(text, self._page.url), documents, renderers, documents[self.main.frame_id])

    async def _capture_frame(self, frame: Frame) -> tuple[Renderer, str, dict[str, str]] | None:
        async def capture() -> tuple[Renderer, str, dict[str, str]] | None:
            if frame not in self._renderers:
                self._renderers[frame] = await self._connect(frame)
            renderer = self._renderers[frame]
            return (renderer, *await renderer.capture()) if renderer else None

        try:
            return await within(capture(), FRAME_SECONDS)
        except TimeoutError:
            self._events.note("Note", "a frame did not answer, and is left out")
        except Error:
            self.forget(frame)
        return None

    async def _connect(self, frame: Frame) -> Renderer | None:
        try:
            renderer = Renderer(await self._page.context.new_cdp_session(frame))
        except Error:
            return None
        await renderer.connect()
        return renderer

    async def take_stored(self, key: str, frame_id: str) -> tuple[Frame, ElementHandle] | None:
        """The element that element.js stored. Playwright keeps frame ids to itself, so each frame is asked."""

        async def ask(frame: Frame) -> tuple[Frame, ElementHandle] | None:
            with suppress(Error):
                handle = await frame.evaluate_handle(scripts.TAKE_STORED, key)
                if element := handle.as_element():
                    return frame, element
                await handle.dispose()
            return None

        if frame_id == self.main.frame_id:
            return await ask(self._page.main_frame)
        asked = [asyncio.ensure_future(ask(frame)) for frame in self._page.frames if frame != self._page.main_frame]
        try:
            for answer in asyncio.as_completed(asked):
                if found := await answer:
                    return found
            return None
        finally:
            for task in asked:
                task.cancel()


def _without_login(snapshot: str, url: str) -> str:
    """A login in the page's URL would show in the header and in every relative link."""
    login = addresses.login_of(url)
    return snapshot.replace(f"//{login}", "//") if login else snapshot


async def _join(renderer: Renderer, snapshot: str, renderers: dict[str, Renderer]) -> str | None:
    """A frame's entry in `frames`, unless the frame has gone."""
    if parent := renderers.get(renderer.parent_id or ""):
        with suppress(Error):
            owner = (await parent.send("DOM.getFrameOwner", frameId=renderer.frame_id))["backendNodeId"]
            return f'{{"ownerFrameId":{json.dumps(renderer.parent_id)},"ownerBackendNodeId":{owner},{snapshot}}}'
    return None
