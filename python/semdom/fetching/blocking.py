"""The client, for code that does not await."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack
from functools import partial
from typing import Any

from anyio.from_thread import start_blocking_portal

from semdom.fetching.cache import Cache
from semdom.fetching.client import Client
from semdom.fetching.download import Download
from semdom.fetching.stylesheets import CACHE_BYTES
from semdom.fetching.threads import DaemonThreads

# Shared, so that one call of `fetch` after another finds a site's sheets again.
_STYLESHEETS: Cache[str] = Cache(CACHE_BYTES)


class BlockingClient:
    """Runs a `Client` on a thread of its own while its `with` block lasts. Threads may share one.

    A blocking socket times each read alone, so an answer that drips would outlast any limit.
    """

    def __enter__(self) -> BlockingClient:
        with ExitStack() as stack:
            self._client = Client(cache=_STYLESHEETS)
            self._portal = stack.enter_context(start_blocking_portal())
            stack.callback(self._portal.call, self._client.aclose)
            self._portal.call(lambda: asyncio.get_running_loop().set_default_executor(DaemonThreads()))
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._cleanup.__exit__(*exception)

    def get(self, url: str, **keywords: Any) -> Download:
        """Takes the keywords of `Client.get`."""
        return self._portal.call(partial(self._client.get, url, **keywords))
