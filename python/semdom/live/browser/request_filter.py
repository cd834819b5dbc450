"""Applies the permissions to every request that a browser makes."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from playwright.async_api import BrowserContext, CDPSession, Error, WebSocketRoute

from semdom import addresses
from semdom.errors import BrowserError
from semdom.live.browser.events import Events
from semdom.live.browser.permissions import Permissions
from semdom.live.browser.users_tabs import UsersTabs


async def install(
    context: BrowserContext, permissions: Permissions, events: Events, *, is_ours: bool, is_attached: bool
) -> CDPSession:
    """Playwright's routes never see a redirect, so this pauses requests in the browser itself, until it is detached."""
    if context.browser is None:
        raise BrowserError("allowed_hosts cannot be enforced on this page: Playwright does not expose its browser")
    cdp = await context.browser.new_browser_cdp_session()
    users_tabs = UsersTabs(cdp, context.browser.contexts[0], events) if is_attached else None
    if users_tabs:
        await users_tabs.watch()

    def report(url: str) -> None:
        events.note("Blocked", f"{addresses.shown(url.partition('?')[0])} is not on an allowed host")

    async def decide(paused: dict[str, Any]) -> None:
        request, reply = paused["request"], {"requestId": paused["requestId"]}
        with suppress(Error):  # The page may have given the request up.
            is_allowed, added = permissions.allows(request["url"]), permissions.headers_for(request["url"])
            if (added or not is_allowed) and users_tabs and await users_tabs.hold(paused.get("frameId")):
                is_allowed, added = True, {}
            if not is_allowed:
                is_document = paused["resourceType"] == "Document"
                if is_document or paused["resourceType"] in ("XHR", "Fetch", "Script"):
                    report(request["url"])
                events.blocked_documents += is_document
                events.changed.set()
                # An aborted navigation leaves the page as it was, where a blocked one shows an error page.
                await cdp.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
                return
            if added:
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
