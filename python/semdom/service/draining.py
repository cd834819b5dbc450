"""Lets a client read a refusal that comes before it has finished sending."""

from __future__ import annotations

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_SECONDS = 5


class DrainBeforeClosing:
    """Middleware. Closing a socket with unread data resets it, and the client would see that and not the 413."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # On a connection that stays open, the server discards the rest by itself.
        if scope.get("method") != "POST" or Headers(scope=scope).get("connection", "").lower() != "close":
            await self._app(scope, receive, send)
            return
        has_more = True

        async def watched_receive() -> Message:
            nonlocal has_more
            message = await receive()
            has_more = message.get("more_body", False)
            return message

        async def draining_send(message: Message) -> None:
            if has_more and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with anyio.move_on_after(MOST_SECONDS):
                    while has_more:
                        await watched_receive()
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, watched_receive, draining_send)
