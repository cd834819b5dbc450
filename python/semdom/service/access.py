"""Who may use the service: those with its token, and no page of another site."""

from __future__ import annotations

import hmac
import re
from ipaddress import ip_address
from urllib.parse import unquote_to_bytes

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from semdom.service.errors import error_response
from semdom.service.options import ServiceOptions

# They are the same for everyone and do no work. A browser could not send a token for the first.
_OPEN_PATHS = ("/", "/health", "/openapi.json")
_TOKEN_PATH = re.compile(rb"/t/([^/]*)/?")


class AccessCheck:
    """Middleware. It also takes `/t/TOKEN` off the path, so that nothing after it can log the token."""

    def __init__(self, app: ASGIApp, options: ServiceOptions) -> None:
        self._app = app
        self._token = options.token.encode() if options.token else None
        self._names = {name.strip().lower() for name in (options.public_hosts or "").split(",")} - {""}
        self._is_local = is_loopback(options.host)
        self._names |= set() if self._is_local else {options.host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            try:
                self._check(scope, _take_token(scope))
            except HTTPException as error:
                app = error_response(error)
        await app(scope, receive, send)

    def _check(self, scope: Scope, path_token: bytes) -> None:
        if scope["path"] in _OPEN_PATHS and scope["method"] in ("GET", "HEAD"):
            return
        headers = Headers(scope=scope)
        if is_from_another_site(headers):
            raise HTTPException(403, "pages of other sites may not use this service")
        if self._token:
            scheme, _, bearer = headers.get("authorization", "").partition(" ")
            offered = [path_token, bearer.strip().encode("latin-1") if scheme.lower() == "bearer" else b""]
            if not any(hmac.compare_digest(token, self._token) for token in offered):
                message = "the token is missing or wrong: send `Authorization: Bearer TOKEN`"
                raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        elif not self._is_own_name(_without_port(headers.get("host", "localhost"))):
            raise HTTPException(403, "the service is not known by this name: give it a --token, or --public-hosts")

    def _is_own_name(self, host: str) -> bool:
        """Another site can point its own domain name at this address, and would then be the same origin."""
        if host in self._names or is_loopback(host):
            return True
        return not self._is_local and re.fullmatch(r"[\d.]+|[^.]+", host) is not None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_from_another_site(headers: Headers) -> bool:
    """Browsers send Fetch Metadata only to https and loopback. Elsewhere, `Origin` or `Referer` tells."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    source = headers.get("origin") or headers.get("referer")
    return source is not None and source.lower().split("/")[2:3] != [headers.get("host", "").lower()]


def _without_port(host: str) -> str:
    return re.sub(r":\d*$", "", host).strip("[]").lower()


def _take_token(scope: Scope) -> bytes:
    """The routes get the path as it was sent, since its escapes belong to the page's URL."""
    found = _TOKEN_PATH.match(scope["raw_path"])
    if found:
        scope["raw_path"] = b"/" + scope["raw_path"][found.end() :]
    scope["path"] = scope["raw_path"].decode("latin-1")
    return unquote_to_bytes(found[1]) if found else b""
