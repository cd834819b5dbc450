"""The routes, and the limits on time and on the requests that are under way."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress

import anyio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from semdom import addresses
from semdom._core import VERSION
from semdom.errors import SemdomError
from semdom.fetching.download import Download
from semdom.fetching.guard import AddressRule, is_public
from semdom.fetching.threads import DaemonThreads
from semdom.service import answers, home, notices, schema
from semdom.service.access import AccessCheck
from semdom.service.draining import DrainBeforeClosing
from semdom.service.errors import error_response
from semdom.service.loader import Loader
from semdom.service.options import ServiceOptions
from semdom.service.query import Query, read_query


def create_app(options: ServiceOptions, allows: AddressRule = is_public) -> Starlette:
    service = _Service(options, None if options.allow_private else allows)
    routes = [
        Route("/", service.read, methods=["POST"]),
        Route("/", home.page),
        Route("/health", _health),
        Route("/openapi.json", schema.page),
        Route("/explain", service.explain, methods=["POST"]),
        Route("/{target:path}", service.read, methods=["GET", "POST"]),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(DrainBeforeClosing), Middleware(AccessCheck, options)],
        exception_handlers={HTTPException: _on_error, Exception: _on_error},
        lifespan=service.lifespan,
    )


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "ok", "version": VERSION})


async def _on_error(_: Request, error: Exception) -> Response:
    return error_response(error)


class _Places:
    """Counts what is under way, and refuses at once what is beyond the limit."""

    def __init__(self, limit: int, what: str) -> None:
        self._free = limit
        self._message = f"the service is busy with {limit} {what}: try again shortly"

    @contextmanager
    def one(self) -> Iterator[None]:
        if not self._free:
            raise HTTPException(503, self._message, {"Retry-After": "1"})
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class _Service:
    def __init__(self, options: ServiceOptions, allows: AddressRule | None) -> None:
        self._options = options
        # The core releases the GIL. A spare thread keeps one large page from holding up the rest.
        self._workers = ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, 16), "semdom-convert")
        self._loader = Loader(allows, self._workers, options.render)
        self._requests = _Places(options.max_requests, "requests")
        # Slow sites leave room for the pages that are posted.
        self._fetches = _Places(options.max_requests - options.max_requests // 8, "fetches")

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(DaemonThreads())
        with notices.routed_by_thread(), self._workers:
            yield
            await self._loader.aclose()

    async def read(self, request: Request) -> Response:
        return await self._respond(request, answers.answer)

    async def explain(self, request: Request) -> Response:
        return await self._respond(request, answers.answer_with_report)

    async def _respond(self, request: Request, answer: answers.Answerer) -> Response:
        loop, url = asyncio.get_running_loop(), None
        start = loop.time()
        try:
            with self._requests.one(), anyio.fail_after(self._options.timeout):
                query = await read_query(request, self._options)
                url = query.url
                found = await self._load(request, url, query) if url and query.html is None else None
                response = await loop.run_in_executor(self._workers, answer, query, found, self._options.style)
        except TimeoutError:
            response = error_response(HTTPException(504, f"there was no answer within {self._options.timeout:g} s"))
        except ClientDisconnect:
            response = Response(status_code=499)  # Nobody receives it. The number is what nginx logs.
        except (SemdomError, HTTPException) as error:
            response = error_response(error)
        if self._options.access_log:
            shown = addresses.shown(url.partition("?")[0]).encode("unicode_escape").decode() if url else "-"
            with suppress(OSError):  # A log that nobody reads any more must not fail the request.
                print(f"{response.status_code} {request.method} {shown} {loop.time() - start:.3f} s", file=sys.stderr)
        return response

    async def _load(self, request: Request, url: str, query: Query) -> Download:
        """Gives up as soon as the client does."""

        async def cancel_when_gone() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            scope.cancel()

        with self._fetches.one(), anyio.CancelScope() as scope:
            watcher = asyncio.create_task(cancel_when_gone())
            try:
                return await self._loader.load(url, query)
            finally:
                watcher.cancel()
        raise ClientDisconnect
