"""Listens, and on SIGTERM or Ctrl-C finishes the requests that are under way."""

from __future__ import annotations

import math
import os
import signal
import socket
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette

from semdom.errors import OptionError, SemdomError
from semdom.service.access import is_loopback
from semdom.service.app import create_app
from semdom.service.options import ServiceOptions

_BACKLOG = 2048
# Longer than clients keep an idle connection, so that they are the ones to close it.
_IDLE_SECONDS = 65


def serve(options: ServiceOptions, announce: Callable[[str], None]) -> None:
    """`announce` gets the service's URL once it can be reached."""
    check(options)
    server = create_server(create_app(options), options)
    with listen(options.host, options.port) as listener:
        # uvicorn raises the signal again when it has finished, which would make a clean stop look like a crash.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        host = f"[{options.host}]" if ":" in options.host else options.host
        announce(f"http://{host}:{listener.getsockname()[1]}")
        server.run([listener])


def check(options: ServiceOptions) -> None:
    if options.token and options.no_token:
        raise OptionError("--no-token contradicts --token and SEMDOM_TOKEN")
    if options.token and not (options.token.isascii() and options.token.isprintable() and " " not in options.token):
        raise OptionError("the token must be printable ASCII with no spaces")
    if not (options.token or options.no_token or is_loopback(options.host)):
        raise OptionError(
            f"others can reach {options.host or 'every address'}: give a --token, or waive it with --no-token"
        )


def create_server(app: Starlette, options: ServiceOptions) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        # httptools sets no limit on the size of headers, and uvloop looks all names up on four threads.
        http="h11",
        loop="asyncio",
        ws="none",
        lifespan="on",
        backlog=_BACKLOG,
        # Its own lines would print the token in a path.
        access_log=False,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=math.ceil(options.timeout) + 5,
        h11_max_incomplete_event_size=1 << 16,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        raise SemdomError(
            f"cannot listen on {host} port {port}: {os.strerror(number) if number > 0 else error}"
        ) from None
    # asyncio sets this only on a socket that names its protocol. Without it a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
