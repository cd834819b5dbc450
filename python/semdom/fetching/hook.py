"""Two hooks for Claude Code's WebFetch: one replaces its result, and one sends it through `semdom serve`.

Neither returns a permission decision. See docs/fetching.md.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
import time
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from semdom import addresses, tokens
from semdom._core import VERSION
from semdom.errors import SemdomWarning
from semdom.intent.policy import resolve
from semdom.options import RenderOptions
from semdom.page import Page
from semdom.page.rendering import render

TIMEOUT_SECONDS = 10
MOST_PAGE_BYTES = 20_000_000
CACHE_SECONDS = 300
CACHE_ENTRIES = 64
# A result this short is already an answer to the prompt, which a few parts of the page could only make worse.
LEAST_TOKENS_TO_PRUNE = 500

_TEXT_FILE = re.compile(r"(?i)\.(?:mdx?|markdown|txt|rst|jsonl?|ya?ml|toml|xml|rss|atom|[ct]sv|diff|patch)$")
_BINARY_FILE = re.compile(
    r"(?i)\.(?:pdf|docx?|xlsx?|pptx?|epub|zip|t?gz|bz2|xz|zst|7z|tar|whl|jar|exe|dmg|deb|rpm|iso|wasm"
    r"|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|wav|ogg|woff2?|ttf)$"
)
_PRUNED = "\n(The page is longer than this: semdom kept the parts that match the prompt.)\n"
_CUT = "\n(The page is longer than this: semdom left the rest out.)\n"


def replace_result(event: dict[str, Any], *, intent: str | None, max_tokens: int) -> dict[str, Any] | None:
    """The output for a PostToolUse event, or None where WebFetch's result should stand."""
    url, response = _url_of(event, "PostToolUse"), event.get("tool_response")
    # Anything but success includes WebFetch's report of a redirect to another host, which the user has not approved.
    if not url or not isinstance(response, dict) or response.get("code") != 200:
        return None
    if event["tool_input"].get("offset") or _TEXT_FILE.search(urlsplit(url).path):
        return None
    prompt = event["tool_input"].get("prompt") or ""
    original = tokens.count(response["result"]) if intent is None else None
    key = json.dumps([VERSION, url, intent, max_tokens, prompt, original])
    entry = _cache_folder() / hashlib.sha256(key.encode()).hexdigest()
    markdown = _read_fresh(entry)
    if markdown is None:
        page = _fetch(url)
        markdown = _shorten(page, intent, prompt, max_tokens, original) if page else ""
        _store(entry, markdown)
    return _output("PostToolUse", updatedToolOutput={**response, "result": markdown}) if markdown.strip() else None


def redirect_call(event: dict[str, Any], *, service: str, token: str | None) -> dict[str, Any] | None:
    """The output for a PreToolUse event, or None where WebFetch should go to the URL itself."""
    url, service = _url_of(event, "PreToolUse"), service.rstrip("/")
    if not url or addresses.origin(url) == addresses.origin(upgraded(service)):
        return None
    if token and not re.search("/t/[^/]+$", urlsplit(service).path):
        service += f"/t/{quote(token, safe='')}"
    return _output("PreToolUse", updatedInput={**event["tool_input"], "url": f"{service}/{url}"})


def _url_of(event: dict[str, Any], name: str) -> str | None:
    """The URL of a WebFetch call, unless it names a binary file or holds a login."""
    if event.get("hook_event_name", name) != name or event.get("tool_name") != "WebFetch":
        return None
    url = upgraded(addresses.checked(event["tool_input"]["url"]))
    return None if _BINARY_FILE.search(urlsplit(url).path) or addresses.login_of(url) else url


def _output(name: str, **fields: object) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": name, **fields}}


def upgraded(url: str) -> str:
    """WebFetch asks for https in place of http, so the hook must not fall back to less."""
    return "https" + url[4:] if url.lower().startswith("http:") and urlsplit(url).port is None else url


def is_same_site(approved: str, url: str) -> bool:
    """Whether a redirect stays where WebFetch would follow it without asking again."""
    ours, theirs = addresses.origin(approved), addresses.origin(url)
    return ours[::2] == theirs[::2] and ours[1].removeprefix("www.") == theirs[1].removeprefix("www.")


def _fetch(url: str) -> Page | None:
    """None if it is not HTML, or needs its scripts. Nothing is asked of a host that the user has not approved."""
    from semdom.fetching.blocking import BlockingClient
    from semdom.fetching.download import parse_download

    def is_approved(target: str) -> bool:
        return is_same_site(url, target)

    with BlockingClient() as client:
        limits = {"timeout": TIMEOUT_SECONDS, "max_bytes": MOST_PAGE_BYTES}
        found = client.get(url, headers={}, may_follow=is_approved, may_load=is_approved, **limits)
    if "html" not in found.media_type:
        return None
    page = parse_download(found, {})
    return None if page._core.is_script_shell else page


def _shorten(page: Page, intent: str | None, prompt: str, max_tokens: int, original: int | None) -> str:
    """The page's Markdown, or nothing. `original` is the size of the result, where ours must be smaller."""
    main = "read content" if intent is None else intent
    whole = page.render(format="markdown", intent=main)
    size, room = tokens.count(whole), max_tokens or sys.maxsize
    if size <= room and (original is None or size < original):
        return whole
    if original is not None:
        if original < LEAST_TOKENS_TO_PRUNE:
            return ""
        room = min(room, original // 2)
    if _is_reading(main) and not _is_reading(prompt) and (parts := _within(page, prompt, room, _PRUNED)):
        return parts
    # The top of a page is no better than an answer that was drawn from all of it.
    is_wanted = original is None or 0 < max_tokens < original
    return _within(page, main, room, _CUT) if is_wanted else ""


def _is_reading(intent: str) -> bool:
    """Whether it asks for the whole page or its whole content, and so gives nothing to choose by."""
    policy = resolve(intent, None)
    return policy is None or policy.task == "read"


def _within(page: Page, intent: str, room: int, notice: str) -> str:
    """What the intent keeps, with a notice. Nothing if no part of the page matches, or none fits."""
    options = RenderOptions(format="markdown", intent=intent, max_tokens=max(room - tokens.count(notice), 1))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SemdomWarning)
        rendering = render(page._core, options)
    return rendering.text + notice if rendering.text.strip() and not rendering.plan.is_outline else ""


def _cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "semdom" / "hook"


def _read_fresh(entry: Path) -> str | None:
    try:
        return entry.read_bytes().decode() if 0 <= time.time() - entry.stat().st_mtime < CACHE_SECONDS else None
    except (OSError, ValueError):
        return None


def _store(entry: Path, markdown: str) -> None:
    """Hooks run side by side, so an entry appears whole. A cache that cannot be written is only slower."""
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial = entry.with_suffix(f".{os.getpid()}")
        partial.write_bytes(markdown.encode())
        partial.replace(entry)
        newest_first = sorted(((path.stat().st_mtime, path) for path in entry.parent.iterdir()), reverse=True)
        for rank, (written, path) in enumerate(newest_first):
            if rank >= CACHE_ENTRIES or time.time() - written > CACHE_SECONDS:
                path.unlink(missing_ok=True)
    except OSError:
        pass
