"""Playwright traces of the calls that fail."""

from __future__ import annotations

import zipfile
from pathlib import Path

from playwright.async_api import BrowserContext

from semdom.live.outputs import Outputs
from semdom.live.secrets import Secrets

CALLS_PER_CHUNK = 50
"""A trace starts afresh this often, or it would grow for as long as nothing failed."""


class Traces:
    def __init__(self, context: BrowserContext, outputs: Outputs, secrets: Secrets) -> None:
        self._tracing, self._outputs, self._secrets = context.tracing, outputs, secrets
        self._calls = 0

    @classmethod
    async def start(cls, context: BrowserContext, outputs: Outputs, secrets: Secrets) -> Traces:
        # DOM snapshots would bring along every request's body and cookies.
        await context.tracing.start(screenshots=True, snapshots=False)
        return cls(context, outputs, secrets)

    async def count_call(self) -> None:
        self._calls += 1
        if self._calls > CALLS_PER_CHUNK:
            await self._next_chunk(None)

    async def save(self) -> Path:
        """The calls that led up to now."""
        path = self._outputs.new_file("trace.zip")
        await self._next_chunk(path)
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                is_log = not name.endswith((".jpeg", ".png", ".webp"))
                archive.writestr(name, self._secrets.mask(data.decode(errors="replace")) if is_log else data)
        return path

    async def _next_chunk(self, path: Path | None) -> None:
        self._calls = 0
        await self._tracing.stop_chunk(path=path)
        await self._tracing.start_chunk()
