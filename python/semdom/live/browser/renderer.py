"""A DevTools connection to one renderer: a tab's own, or that of a frame from another site."""

from __future__ import annotations

import asyncio
import itertools
import json
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error

from semdom import _core
from semdom.live.browser import listeners, scripts

_CAPTURE = {"computedStyles": _core.COMPUTED_STYLES, "includePaintOrder": True}


class Renderer:
    def __init__(self, cdp: CDPSession) -> None:
        self.cdp = cdp
        self.frame_id = ""
        """Of its outermost frame."""
        self.parent_id: str | None = None
        self._navigated: set[str] = set()
        """The frames whose document has been replaced since the last capture began."""
        self._documents: dict[str, str] = {}
        self._nested_session: str | None = None
        self._root: str | None = None
        """The protocol's handle on the outermost document."""
        self._numbers = itertools.count(1)
        self._awaited: dict[int, asyncio.Future[str]] = {}

    async def connect(self) -> None:
        self.cdp.on("Page.frameNavigated", self._on_navigated)
        self.cdp.on("Target.receivedMessageFromTarget", self._receive)
        await asyncio.gather(
            self.send("Page.enable"),
            self.send("Page.addScriptToEvaluateOnNewDocument", source=scripts.WATCH, runImmediately=True),
            self.documents(),
        )
        with suppress(Error):
            attached = await self.send("Target.attachToTarget", targetId=self.frame_id, flatten=False)
            self._nested_session = attached["sessionId"]

    async def send(self, method: str, **parameters: object) -> Any:
        return await self.cdp.send(method, parameters)

    async def documents(self) -> dict[str, str]:
        """For each of its frames, a name for the document that the frame now holds."""
        trees = [(await self.send("Page.getFrameTree"))["frameTree"]]
        self.frame_id, self.parent_id = trees[0]["frame"]["id"], trees[0]["frame"].get("parentId")
        for tree in trees:
            trees.extend(tree.get("childFrames", ()))
        documents = {tree["frame"]["id"]: f"{tree['frame']['id']}/{tree['frame']['loaderId']}" for tree in trees}
        self._documents = {frame: name for frame, name in documents.items() if frame not in self._navigated}
        return documents

    def still_holds(self, frame_id: str, document: str) -> bool:
        """As of the latest reply, since a navigation is announced before any reply from the new document."""
        return self._documents.get(frame_id) == document

    def _on_navigated(self, event: dict[str, Any]) -> None:
        self._navigated.add(event["frame"]["id"])
        self._documents.pop(event["frame"]["id"], None)
        if event["frame"]["id"] == self.frame_id:
            self._root = None

    async def capture(self) -> tuple[str, dict[str, str]]:
        """The members of a snapshot's JSON object, and the documents in it. One that was being replaced is left out."""
        self._navigated.clear()
        taken = self._call_as_text("DOMSnapshot.captureSnapshot", **_CAPTURE)
        snapshot, documents, listening = await asyncio.gather(taken, self.documents(), self._listeners())
        members = f'{snapshot[1:-1]},"listeners":{json.dumps(listening)}'
        return members, {frame: name for frame, name in documents.items() if frame not in self._navigated}

    async def _listeners(self) -> dict[str, list[int]]:
        with suppress(Error, KeyError):  # Between two documents, which the capture finds out for itself.
            if self._root is None:
                found = await self._call_as_text("Runtime.evaluate", expression="document")
                self._root = json.loads(found)["result"]["objectId"]
            found = await self._call_as_text(
                "DOMDebugger.getEventListeners", objectId=self._root, depth=-1, pierce=True
            )
            return listeners.by_event(json.loads(found)["listeners"])
        self._root = None
        return {}

    async def _call_as_text(self, method: str, **parameters: object) -> str:
        """Playwright makes an object of every number. A nested connection gives one string, in half the time."""
        if self._nested_session is not None:
            # The protocol has deprecated nested connections, so a later browser may refuse the message.
            with suppress(Error):
                return await self._call_nested(method, parameters)
        return json.dumps(await self.send(method, **parameters))

    async def _call_nested(self, method: str, parameters: dict[str, object]) -> str:
        number = next(self._numbers)
        self._awaited[number] = asyncio.get_running_loop().create_future()
        try:
            request = json.dumps({"id": number, "method": method, "params": parameters})
            await self.send("Target.sendMessageToTarget", sessionId=self._nested_session, message=request)
            text = await self._awaited[number]
        finally:
            del self._awaited[number]
        opening = f'{{"id":{number},"result":'
        if text.startswith(opening) and text.endswith("}}"):
            return text[len(opening) : -1]
        parsed = json.loads(text)
        if "result" not in parsed:
            raise Error(f"{method}: {parsed['error']['message']}")
        return json.dumps(parsed["result"])

    def _receive(self, event: dict[str, str]) -> None:
        for number, reply in self._awaited.items():
            if event["message"].startswith(f'{{"id":{number},') and not reply.done():
                reply.set_result(event["message"])
