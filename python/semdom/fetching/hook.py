"""A Claude Code PostToolUse hook that gives WebFetch's page again as clean Markdown. See docs/fetching.md."""

from __future__ import annotations

import hashlib
import json
import os
import re
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from semdom import addresses, tokens
from semdom._core import VERSION
from semdom.fetching import download, parse_download

TIMEOUT_SECONDS = 10
MOST_PAGE_BYTES = 20_000_000
CACHE_SECONDS = 300
CACHE_ENTRIES = 64

_NOT_HTML = re.compile(
    r"(?i)\.(?:mdx?|markdown|txt|rst|jsonl?|ya?ml|toml|xml|rss|atom|[ct]sv|diff|patch"
    r"|pdf|docx?|xlsx?|pptx?|epub|zip|t?gz|bz2|xz|zst|7z|tar|whl|jar|exe|dmg|deb|rpm|iso|wasm"
    r"|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|wav|ogg|woff2?|ttf)$"
)


def answer(event: dict[str, Any], *, intent: str, max_tokens: int) -> dict[str, Any] | None:
    """The hook's output, or None where the original result should stand. It never holds a permission decision."""
    response = event.get("tool_response")
    if event.get("hook_event_name", "PostToolUse") != "PostToolUse" or event.get("tool_name") != "WebFetch":
        return None
    # Anything but success includes WebFetch's report of a redirect to another host, which the user has not approved.
    if not isinstance(response, dict) or response.get("code") != 200:
        return None
    url = upgraded(addresses.checked(event["tool_input"]["url"]))
    if _NOT_HTML.search(urlsplit(url).path) or addresses.without_login(url) != url:
        return None
    entry = _cache_folder() / hashlib.sha256(json.dumps([VERSION, url, intent, max_tokens]).encode()).hexdigest()
    markdown = _read_fresh(entry)
    if markdown is None:
        markdown = _convert(url, intent, max_tokens)
        _store(entry, markdown)
    if not markdown.strip():
        return None
    replaced = {**response, "result": markdown}
    return {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": replaced}}


def upgraded(url: str) -> str:
    """WebFetch asks for https in place of http, so the hook must not fall back to less."""
    return "https" + url[4:] if url.lower().startswith("http:") and urlsplit(url).port is None else url


def is_same_site(approved: str, url: str) -> bool:
    """Whether a redirect stays where WebFetch would follow it without asking again."""
    ours, theirs = addresses.origin(approved), addresses.origin(url)
    return ours[::2] == theirs[::2] and ours[1].removeprefix("www.") == theirs[1].removeprefix("www.")


def _convert(url: str, intent: str, max_tokens: int) -> str:
    """The page as Markdown, or nothing if it is not HTML or needs its scripts."""
    found = download.get(
        url,
        headers={},
        timeout=TIMEOUT_SECONDS,
        max_bytes=MOST_PAGE_BYTES,
        may_follow=lambda target: is_same_site(url, target),
    )
    if "html" not in found.media_type:
        return ""
    page = parse_download(found, {})
    if page._core.is_script_shell:
        return ""
    whole = page.render(format="markdown", intent=intent)
    if not max_tokens or len(whole.encode()) <= max_tokens or tokens.count(whole) <= max_tokens:
        return whole
    notice = "\n(The page is longer than this: semdom left the rest out.)\n"
    return page.render(format="markdown", intent=intent, max_tokens=max(max_tokens - tokens.count(notice), 1)) + notice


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
