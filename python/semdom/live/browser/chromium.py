"""Finds, starts and ends the browser, or attaches to one."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import sys
import warnings
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, BrowserContext, BrowserType, Error, async_playwright

from semdom import addresses
from semdom.errors import BrowserError, OptionError, SemdomWarning
from semdom.live.browser.events import reason_of
from semdom.live.options import FilePath, SessionOptions

_ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"]
_INSTALLED = {
    "darwin": [
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    "win32": [
        r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
        r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
    ],
}


def find(setting: FilePath, playwrights_own: str) -> str:
    """The browser that the user named, or else the first on PATH, in Playwright's install or in the usual places."""
    if named := setting or os.environ.get("SEMDOM_CHROMIUM"):
        if found := shutil.which(Path(named).expanduser()):
            return str(found)
        raise BrowserError(f"there is no browser at {named}: check --chromium and SEMDOM_CHROMIUM")
    for candidate in [*_ON_PATH, playwrights_own, *map(os.path.expandvars, _INSTALLED.get(sys.platform, []))]:
        if found := shutil.which(candidate):
            return found
    raise BrowserError(
        "Chromium was not found: run `playwright install chromium`, put it on PATH, or set SEMDOM_CHROMIUM to its path"
    )


async def start(options: SessionOptions, cleanup: AsyncExitStack) -> BrowserContext:
    """The context to open tabs in. Playwright's driver ends a browser that it started even if Python is killed."""
    state = None if options.storage_state is None else _read_state(Path(options.storage_state).expanduser())
    playwright = await async_playwright().start()
    cleanup.push_async_callback(playwright.stop)
    browser = await (_attach if options.cdp_url else launch)(playwright.chromium, options)
    cleanup.push_async_callback(browser.close)
    if not owns_context(options):
        return browser.contexts[0]
    try:
        return await browser.new_context(viewport={"width": 1280, "height": 720}, storage_state=state)
    except Error as error:
        cause = f"cannot load {options.storage_state}" if state else "the browser did not start"
        raise BrowserError(f"{cause}: {reason_of(error)}") from None


def owns_context(options: SessionOptions) -> bool:
    """An attached browser is used with its own logins, unless a saved one is given."""
    return options.cdp_url is None or options.storage_state is not None


def _read_state(path: Path) -> Any:
    try:
        state = json.loads(path.read_bytes())
    except OSError as error:
        raise OptionError(f"cannot read {path}: {error.strerror}") from None
    except ValueError:
        state = None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise OptionError(
            f"{path} is not a login state: save one with `playwright open --save-storage={path.name} URL`"
        )
    return state


async def _attach(chromium: BrowserType, options: SessionOptions) -> Browser:
    url = str(options.cdp_url)
    try:
        # Its defaults would divert the downloads of every tab to a folder that is deleted afterwards.
        browser = await chromium.connect_over_cdp(url, timeout=options.timeout * 1000, no_defaults=True)
    except Error as error:
        raise BrowserError(
            f"cannot attach to {addresses.shown(url.partition('?')[0])}: {reason_of(error)}; "
            "start the browser with --remote-debugging-port, and a --user-data-dir other than its usual one"
        ) from None
    # Playwright dismisses any dialog that nothing listens for.
    browser.contexts[0].on("dialog", lambda _: None)
    return browser


async def launch(
    chromium: BrowserType, options: SessionOptions, arguments: Sequence[str] = (), *, sandbox: bool = True
) -> Browser:
    """Start a browser, with these switches after the user's own."""
    path = find(options.chromium, chromium.executable_path)
    # Chromium refuses its sandbox to root.
    sandbox = sandbox and not (hasattr(os, "geteuid") and os.geteuid() == 0)
    try:
        switches = [*shlex.split(os.environ.get("SEMDOM_CHROMIUM_ARGS", "")), *arguments]
    except ValueError as error:
        raise OptionError(f"cannot read SEMDOM_CHROMIUM_ARGS: {error}") from None
    try:
        return await chromium.launch(
            executable_path=path, headless=not options.headed, args=switches, chromium_sandbox=sandbox
        )
    except Error as error:
        if sandbox and "sandboxing failed" in error.message.lower():
            warnings.warn("this system has no sandbox for Chromium, so it runs without", SemdomWarning, stacklevel=1)
            return await launch(chromium, options, arguments, sandbox=False)
        has_no_display = options.headed and any(words in error.message for words in ("XServer", "X server"))
        reason = "a headed browser needs a display" if has_no_display else reason_of(error)
        raise BrowserError(f"cannot start {path}: {reason}") from None
