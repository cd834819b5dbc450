"""A SOCKS5 proxy on loopback, through which the browser's connections come under the address rule.

A browser looks names up for itself, so a check of its URLs would not be a check of what it reaches.
https://www.rfc-editor.org/rfc/rfc1928
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from ipaddress import ip_address

import anyio
from anyio.abc import ByteStream, SocketAttribute
from anyio.streams.buffered import BufferedByteStream

from semdom.fetching.errors import RefusedAddressError
from semdom.fetching.guard import AddressRule, allowed_addresses

_CONNECT = b"\x05\x01\x00"
_NO_LOGIN, _CONNECTED, _REFUSED = b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6), b"\x05\x02\x00\x01" + bytes(6)
_ADDRESS_BYTES = {1: 4, 4: 16}
_STREAM_ERRORS = (OSError, ValueError, anyio.IncompleteRead, anyio.BrokenResourceError, anyio.ClosedResourceError)


@asynccontextmanager
async def proxy(allows: AddressRule) -> AsyncIterator[int]:
    """Gives the port. All connections end with the block."""
    async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener:
        serving = asyncio.create_task(listener.serve(partial(_relay, allows)))
        try:
            yield listener.extra(SocketAttribute.local_port)
        finally:
            serving.cancel()
            await asyncio.wait([serving])


async def _relay(allows: AddressRule, connection: ByteStream) -> None:
    with suppress(*_STREAM_ERRORS):
        async with BufferedByteStream(connection) as browser:
            site = await _connect(*await _read_target(browser), allows)
            if site is None:
                await browser.send(_REFUSED)
                return
            async with site:
                await browser.send(_CONNECTED)
                async with anyio.create_task_group() as both:
                    both.start_soon(_copy, browser, site, both.cancel_scope)
                    both.start_soon(_copy, site, browser, both.cancel_scope)


async def _read_target(browser: BufferedByteStream) -> tuple[str, int]:
    _, methods = await browser.receive_exactly(2)
    await browser.receive_exactly(methods)
    await browser.send(_NO_LOGIN)
    if await browser.receive_exactly(3) != _CONNECT:
        raise ValueError("only CONNECT is offered")
    [kind] = await browser.receive_exactly(1)
    if kind in _ADDRESS_BYTES:
        host = str(ip_address(await browser.receive_exactly(_ADDRESS_BYTES[kind])))
    else:
        [length] = await browser.receive_exactly(1)
        host = (await browser.receive_exactly(length)).decode("ascii")
    return host, int.from_bytes(await browser.receive_exactly(2), "big")


async def _connect(host: str, port: int, allows: AddressRule) -> ByteStream | None:
    with suppress(OSError, RefusedAddressError):
        for address in await allowed_addresses(host, port, allows):
            with suppress(OSError):
                return await anyio.connect_tcp(address, port)
    return None


async def _copy(source: ByteStream, sink: ByteStream, both: anyio.CancelScope) -> None:
    with suppress(*_STREAM_ERRORS):
        async for chunk in source:
            await sink.send(chunk)
    both.cancel()
