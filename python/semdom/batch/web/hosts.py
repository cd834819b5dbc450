"""How hard a host is asked: how many requests at once, how far apart, and how often after a failure."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from itertools import count
from typing import TypeVar

from semdom import addresses

Answer = TypeVar("Answer")

# The statuses that may pass by themselves. None is for no answer at all.
PASSING = frozenset({None, 408, 425, 429, 500, 502, 503, 504, *range(520, 525)})
_REQUESTS_AT_ONCE = 2
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0
# A longer `Retry-After` is honoured by leaving the site to the next run.
_LONGEST_RETRY_AFTER = 300.0
# After this many URLs in a row have used up their retries, a site's URLs get one try each until it answers.
_MOST_GIVEN_UP = 3


def seconds_to_wait(retry_after: str | None) -> float | None:
    """The header holds seconds or a date: https://www.rfc-editor.org/rfc/rfc9110#field.retry-after."""
    if not retry_after:
        return None
    if re.fullmatch(r"\s*\d+(?:\.\d+)?\s*", retry_after):
        return float(retry_after)
    try:
        date = parsedate_tz(retry_after)
        return date and max(mktime_tz(date) - time.time(), 0)
    except (ValueError, OverflowError):
        return None


class Unavailable(Exception):
    """A request failed. This is no OSError, which the readers of WARC, Parquet and ZIP would take for damage."""

    def __init__(self, cause: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(cause)
        self.status, self.retry_after = status, seconds_to_wait(retry_after)


@dataclass
class _Site:
    not_before: float = 0
    gap: float = 0
    given_up: int = 0


class Hosts:
    """Threads may share it."""

    def __init__(self, retries: int) -> None:
        self._retries = retries
        self._slots: dict[str, threading.Semaphore] = {}
        self._sites: dict[object, _Site] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def close(self) -> None:
        """Have the threads that wait for a turn give up."""
        self._closed.set()

    def keep_apart(self, url: str, seconds: float) -> None:
        """Leave this long between the starts of two requests to a site."""
        self._site(url).gap = seconds

    def ask(self, url: str, request: Callable[[], Answer], passing: Collection[int | None] = PASSING) -> Answer:
        """Make a request in its turn, and again after a failure that may pass. It keeps its slot while it waits."""
        site = self._site(url)
        with self._slots.setdefault(addresses.origin(url)[1], threading.Semaphore(_REQUESTS_AT_ONCE)):
            for attempt in count():
                self._wait_for_turn(site)
                try:
                    answer = request()
                except Unavailable as error:
                    if error.status not in passing:
                        raise
                    if error.retry_after is not None:
                        with self._lock:
                            site.not_before = max(site.not_before, time.monotonic() + error.retry_after)
                    if attempt >= self._retries or site.given_up >= _MOST_GIVEN_UP:
                        site.given_up += 1
                        raise
                    if error.retry_after is None:
                        self._closed.wait(min(_FIRST_WAIT * 2**attempt, _LONGEST_WAIT))
                else:
                    site.given_up = 0
                    break
        return answer

    def _site(self, url: str) -> _Site:
        return self._sites.setdefault(addresses.origin(url), _Site())

    def _wait_for_turn(self, site: _Site) -> None:
        while not self._closed.is_set():
            with self._lock:
                if (wait := site.not_before - time.monotonic()) <= 0:
                    site.not_before = time.monotonic() + site.gap
                    return
            if wait > _LONGEST_RETRY_AFTER + site.gap:
                raise Unavailable(f"the site asked, with Retry-After, for no requests in the next {wait:,.0f} s")
            self._closed.wait(wait)
        raise Unavailable("the run was stopped")
