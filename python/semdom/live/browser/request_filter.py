"""Applies the permissions to every request that a browser makes."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext, CDPSession, Error, WebSocketRoute

from semdom import addresses
from semdom.errors import BrowserError
from semdom.live.browser.events import Events
from semdom.live.browser.permissions import Permissions


async def install(context: BrowserContext, permissions: Permissions, events: Events, *, is_ours: bool) -> CDPSession:
    """Playwright's routes never see a redirect, so this pauses requests in the browser itself, until it is detached."""
    if context.browser is None:
        raise BrowserError("allowed_hosts cannot be enforced on this page: Playwright does not expose its browser")
    cdp = await context.browser.new_browser_cdp_session()

    def report(url: str) -> None:
        events.note("Blocked", f"{addresses.shown(url.partition('?')[0])} is not on an allowed host")

    async def decide(paused: dict[str, Any]) -> None:
        request, reply = paused["request"], {"requestId": paused["requestId"]}
        with suppress(Error):  # The page may have given the request up.
            if not permissions.allows(request["url"]):
                is_document = paused["resourceType"] == "Document"
                if is_document or paused["resourceType"] in ("XHR", "Fetch", "Script"):
                    report(request["url"])
                events.blocked_documents += is_document
                events.changed.set()
                # An aborted navigation leaves the page as it was, where a blocked one shows an error page.
                await cdp.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
                return
            if added := permissions.headers_for(request["url"]):
                headers = {name.lower(): value for name, value in [*request["headers"].items(), *added.items()]}
                reply["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            await cdp.send("Fetch.continueRequest", reply)

    async def refuse(socket: WebSocketRoute) -> None:
        report(socket.url)
        with suppress(Error):
            await socket.close()

    cdp.on("Fetch.requestPaused", lambda paused: events.spawn(decide(paused)))
    await cdp.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}]})
    # This route cannot be removed again, so a context that outlives the session goes without.
    if is_ours and permissions.limits_hosts:
        await context.route_web_socket(lambda url: not permissions.allows(url), refuse)
    return cdp
