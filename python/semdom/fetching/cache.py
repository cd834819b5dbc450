"""Keeps what was fetched for five minutes, in bounded memory."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

from cachetools import TTLCache

SECONDS = 300
MOST_ENTRIES = 1024

_T = TypeVar("_T")


class Cache(Generic[_T]):
    """Threads may share one. When it is full, what was used longest ago goes."""

    def __init__(self, max_bytes: int) -> None:
        least = max_bytes // MOST_ENTRIES
        self._entries: TTLCache[Hashable, tuple[_T, int]] = TTLCache(
            max_bytes, SECONDS, getsizeof=lambda entry: max(entry[1], least)
        )
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> _T | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: _T, size: int) -> None:
        with self._lock:
            self._entries.pop(key, None)
            if size <= self._entries.maxsize // 2:
                self._entries[key] = value, size
