"""Keeps one session between the commands of `semdom browse`. A request and its answer are a line of JSON each."""

from __future__ import annotations

import asyncio
import fcntl
import json
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from semdom._core import VERSION
from semdom.errors import OptionError, SemdomError
from semdom.live.options import MODEL_PIXELS
from semdom.live.outputs import Outputs
from semdom.live.session import AsyncSession
from semdom.live.timeouts import within

_MOST_REQUEST_BYTES = 1 << 24


class Daemon:
    def __init__(self, path: Path, options: dict[str, Any], idle_seconds: float) -> None:
        self._path, self._options, self._idle_seconds = path, options, idle_seconds
        self._session = AsyncSession(**options)
        self._outputs = Outputs(options.get("output_dir"))
        self._busy, self._last_used = 0, time.monotonic()
        self._ending = asyncio.Event()

    async def serve(self) -> None:
        with self._path.with_name("lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if await _is_served(self._path):  # Another `open` was quicker.
                _report_start("ready")
                return
            self._path.unlink(missing_ok=True)
            server = await asyncio.start_unix_server(self._on_connection, self._path, limit=_MOST_REQUEST_BYTES)
            self._path.chmod(0o600)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, self._end)
        _report_start("ready")
        while not self._ending.is_set():
            left = self._last_used + self._idle_seconds - time.monotonic()
            if left <= 0 and not self._busy:
                self._end()
            with suppress(TimeoutError):
                await within(self._ending.wait(), max(left, 0.1))
        server.close()
        await self._session.close()
        while self._busy:
            await asyncio.sleep(0.01)

    def _end(self) -> None:
        """The name is given up at once, and only once, since a new daemon may then take it."""
        if not self._ending.is_set():
            self._path.unlink(missing_ok=True)
            self._ending.set()

    async def _on_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError):
            request = json.loads(await within(reader.readline(), self._idle_seconds))
            self._busy += 1
            try:
                # A command that is interrupted hangs up, which cancels its call. The browser still closes whole.
                answer, hang_up = asyncio.ensure_future(self._answer(request)), asyncio.ensure_future(_closed(reader))
                await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
                hang_up.cancel()
                if not answer.done() and not self._ending.is_set():
                    answer.cancel()
                else:
                    writer.write(json.dumps(await answer).encode() + b"\n")
                    await writer.drain()
            finally:
                self._busy, self._last_used = self._busy - 1, time.monotonic()
        writer.close()

    async def _answer(self, request: dict[str, Any]) -> dict[str, object]:
        try:
            return {"text": await self._do(**request)}
        except Exception as error:
            message = str(error) if isinstance(error, SemdomError) else f"internal error: {type(error).__name__}"
            return {"error": message, "is_wrong_call": isinstance(error, OptionError)}

    async def _do(self, command: str, version: str, **arguments: Any) -> str:
        if command == "close":
            self._end()
            await self._session.close()
            return "Closed.\n"
        if version != VERSION:
            raise OptionError("another version of semdom runs this browser: run `semdom browse close` first")
        if command == "open":
            # Ignoring a list of allowed hosts, say, would be unsafe.
            if any(self._options.get(name) != value for name, value in arguments.pop("options").items()):
                raise OptionError("the browser is running with other flags: run `semdom browse close` first")
            return await self._session.open(**arguments)
        if command == "screenshot":
            return await self._screenshot(**arguments)
        return await (self._session.act(**arguments) if command == "act" else self._session.view(**arguments))

    async def _screenshot(self, full_page: bool, output: str | None) -> str:
        png = await self._session.screenshot(full_page=full_page, max_pixels=MODEL_PIXELS)
        path = Path(output) if output else self._outputs.new_file("screenshot.png")
        try:
            path.write_bytes(png)
        except OSError as error:
            raise SemdomError(f"cannot write {path}: {error.strerror}") from None
        return f"{path}\n"


async def _closed(reader: asyncio.StreamReader) -> None:
    with suppress(OSError):
        await reader.read()


async def _is_served(path: Path) -> bool:
    try:
        (await asyncio.open_unix_connection(path))[1].close()
    except OSError:
        return False
    return True


def _report_start(verdict: str) -> None:
    """Then let go of the pipe, which the starter is about to close."""
    print(verdict, flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    setup = json.load(sys.stdin)
    try:
        daemon = Daemon(Path(setup["path"]), setup["options"], setup["idle"])
    except SemdomError as error:
        _report_start(str(error))
    else:
        asyncio.run(daemon.serve())


if __name__ == "__main__":
    main()
