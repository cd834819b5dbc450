"""`--fetch`: the pages at a list of URLs, downloaded politely by the coordinator for the workers to convert."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from collections.abc import Collection
from typing import Any
from urllib.parse import urljoin

from semdom import addresses
from semdom.batch.events import (
    Begin,
    End,
    Event,
    Failed,
    Input,
    RawPage,
    Reached,
    Skipped,
    Span,
    Task,
    Unreadable,
)
from semdom.batch.settings import Settings
from semdom.batch.web.hosts import PASSING, Hosts, Unavailable
from semdom.batch.web.stylesheets import Sheets
from semdom.errors import FetchError, LimitError
from semdom.extras import require
from semdom.fetching.blocking import BlockingClient
from semdom.fetching.download import Download
from semdom.fetching.errors import NotAPageError, StatusError

# What a robots.txt calls semdom.
_AGENT = "semdom"
_MOST_ROBOTS_BYTES = 10_000_000
_MOST_REDIRECTS = 10
# A login or an allowance may have come by the next run.
_TRIED_AGAIN = PASSING | {401, 403, 407}


class _Elsewhere(Exception):
    """A redirect to another site, which has its own turns and its own robots.txt."""


class Fetcher:
    """Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._protego = require("protego", "--fetch").Protego
        self._hosts = Hosts(settings.network.retries)
        self._robots: dict[object, Any] = {}
        """For each site, its rules or why they could not be had."""
        self._robots_locks: defaultdict[object, threading.Lock] = defaultdict(threading.Lock)
        self._client = BlockingClient()
        self._sheets = Sheets(self._get)

    def __enter__(self) -> Fetcher:
        self._client.__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        """After an exception, the requests that are under way are cancelled."""
        self._hosts.close()
        self._client.__exit__(*exception)

    def task(self, span: Span) -> Task:
        return Task(events=(Begin(span, 0), *self._events(span.input)), name=span.input.name)

    def _events(self, source: Input) -> tuple[Event, ...]:
        if source.fault:
            return (Unreadable(source.fault),)
        settings, url = self._settings, addresses.without_login(source.path)
        try:
            found = self._get(source.path, settings.max_bytes)
        except NotAPageError:
            return Skipped(), End(None)
        except LimitError as error:
            return Failed(str(error).replace("max_bytes", "--max-bytes"), None, url, url), End(None)
        except Unavailable as error:
            if error.status in _TRIED_AGAIN:
                return (Unreadable(str(error), url),)
            is_unwanted = settings.records.skip_error_pages and (error.status or 0) >= 400
            return Skipped() if is_unwanted else Failed(str(error), None, url, url), End(None)
        if settings.network.stylesheets and not settings.options.get("include_hidden"):
            found = self._sheets.added_to(found, settings.max_bytes)
        metadata = {"date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())}
        return Reached(len(found.body)), RawPage(found, url, found.url, metadata), End(None)

    def _get(self, url: str, max_bytes: int, passing: Collection[int | None] = PASSING) -> Download:
        """Fetch a URL if robots.txt allows it, and every URL that it redirects to."""
        redirects = 0

        def may_follow(target: str) -> bool:
            nonlocal redirects
            if (redirects := redirects + 1) > _MOST_REDIRECTS:
                raise Unavailable(f"{addresses.shown(url)} redirects more than {_MOST_REDIRECTS} times", 302)
            if addresses.origin(target) != addresses.origin(url):
                raise _Elsewhere(target)
            self._check_allowed(target)
            return True

        while True:
            self._check_allowed(url)
            try:
                return self._request(url, max_bytes, passing, may_follow=may_follow)
            except _Elsewhere as redirect:
                url = str(redirect)

    def _request(self, url: str, max_bytes: int, passing: Collection[int | None], **rules: Any) -> Download:
        def request() -> Download:
            timeout = self._settings.network.timeout
            try:
                return self._client.get(
                    url, headers={}, timeout=timeout, max_bytes=max_bytes, stylesheets=False, **rules
                )
            except StatusError as error:
                raise Unavailable(str(error), error.status, error.retry_after) from None
            except NotAPageError:
                raise
            except FetchError as error:
                raise Unavailable(str(error)) from None

        return self._hosts.ask(url, request, passing)

    def _check_allowed(self, url: str) -> None:
        site = addresses.origin(url)
        with self._robots_locks[site]:
            if site not in self._robots:
                self._robots[site] = self._read_robots(url)
        if isinstance(rules := self._robots[site], Unavailable):
            raise Unavailable(f"the site's robots.txt cannot be read, so nothing is fetched from it: {rules}")
        if not rules.can_fetch(url, _AGENT):
            raise Unavailable(f"robots.txt disallows {addresses.shown(url)}", 403)

    def _read_robots(self, url: str) -> Any:
        """A missing file allows everything, and a failing one nothing: https://www.rfc-editor.org/rfc/rfc9309."""
        text = ""
        try:
            text = self._request(urljoin(url, "/robots.txt"), _MOST_ROBOTS_BYTES, PASSING).body.decode(
                "utf-8-sig", "replace"
            )
        except Unavailable as error:
            if error.status in PASSING or (error.status or 0) >= 500:
                return error
        except (NotAPageError, LimitError):
            pass
        rules = self._protego.parse(text)
        self._hosts.keep_apart(url, rules.crawl_delay(_AGENT) or 0)
        return rules
