"""How the HTTP client is set up, and how its connections are held to an address rule."""

from __future__ import annotations

import os
import ssl
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import lru_cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from typing import Any

import certifi
import httpcore2
import httpx2

from semdom._core import VERSION
from semdom.errors import FetchError, OptionError
from semdom.fetching.guard import AddressRule, allowed_addresses

USER_AGENT = f"Mozilla/5.0 (compatible; semdom/{VERSION})"
# What a request raises when the network, the server or the URL is at fault.
REQUEST_ERRORS = (
    OSError,
    ValueError,
    zlib.error,
    httpx2.HTTPError,
    httpx2.InvalidURL,
    httpcore2.NetworkError,
    httpcore2.ProtocolError,
    httpcore2.TimeoutException,
)

_CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
_IDLE_CONNECTIONS, _IDLE_SECONDS = 32, 5
_SECONDS_AN_ADDRESS = 3


def client_settings() -> dict[str, Any]:
    """The keywords of an httpx client that keeps no cookies, and trusts the certificates that the user names."""
    return {
        "headers": {"User-Agent": USER_AGENT},
        "cookies": CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        "verify": _tls_context(next(filter(None, map(os.environ.get, _CERTIFICATE_VARIABLES)), certifi.where())),
        "limits": httpx2.Limits(max_keepalive_connections=_IDLE_CONNECTIONS, keepalive_expiry=_IDLE_SECONDS),
    }


def async_client(allows: AddressRule | None) -> httpx2.AsyncClient:
    """Under an address rule no proxy is used, since it would hide the address that is reached."""
    settings = client_settings()
    if allows:
        settings |= {"transport": _GuardedTransport(settings["verify"], allows), "trust_env": False}
    try:
        return httpx2.AsyncClient(**settings, timeout=None)
    except (ImportError, ValueError, httpx2.InvalidURL):
        # The library's message would print the proxy's password.
        raise FetchError("cannot use the proxy settings: each must be an http or https URL") from None


@lru_cache(maxsize=4)
def _tls_context(certificates: str) -> ssl.SSLContext:
    try:
        if Path(certificates).is_dir():
            return ssl.create_default_context(capath=certificates)
        return ssl.create_default_context(cafile=certificates)
    except OSError as error:
        raise OptionError(f"cannot read the certificates in {certificates}: {error.strerror}") from None


class _GuardedNetwork(httpcore2.AsyncNetworkBackend):
    def __init__(self, allows: AddressRule) -> None:
        self._allows = allows
        self._network: Any = httpcore2.AnyIOBackend()

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> Any:
        *others, last = await allowed_addresses(host, port, self._allows)
        for address in others:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return await self._network.connect_tcp(address, port, _SECONDS_AN_ADDRESS)
        return await self._network.connect_tcp(last, port)


class _GuardedTransport(httpx2.AsyncBaseTransport):
    """httpx's own transport offers no way to choose how it connects."""

    def __init__(self, tls: ssl.SSLContext, allows: AddressRule) -> None:
        self._pool = httpcore2.AsyncConnectionPool(
            ssl_context=tls,
            max_connections=None,
            max_keepalive_connections=_IDLE_CONNECTIONS,
            keepalive_expiry=_IDLE_SECONDS,
            network_backend=_GuardedNetwork(allows),
        )

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        target = httpcore2.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        sent = httpcore2.Request("GET", target, headers=request.headers.raw, extensions=request.extensions)
        answer = await self._pool.handle_async_request(sent)
        return httpx2.Response(
            answer.status, headers=answer.headers, stream=_Body(answer), extensions=answer.extensions
        )

    async def aclose(self) -> None:
        await self._pool.aclose()


class _Body(httpx2.AsyncByteStream):
    def __init__(self, answer: httpcore2.Response) -> None:
        self._answer = answer

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._answer.aiter_stream()

    async def aclose(self) -> None:
        await self._answer.aclose()
