"""Real Chromium, and a server on loopback for it to load pages from."""

import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest

# Every site gets its own process, as in a desktop browser, and no name resolves but loopback's.
ARGUMENTS = [
    "--disable-background-networking",
    "--site-per-process",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
HOW_TO_INSTALL = "Chromium is missing: put it on PATH, set SEMDOM_CHROMIUM, or run `playwright install chromium`"


def find_chromium(playwright):
    if setting := os.environ.get("SEMDOM_CHROMIUM"):
        return shutil.which(setting)
    candidates = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


# Playwright keeps an event loop running in this thread, so it must end before another module starts its own.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_INSTALL)
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()


class Site(http.server.ThreadingHTTPServer):
    """Serves `files`, by path. `url` and `other_site_url` reach the same files as two different sites."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.other_site_url = f"http://localhost:{self.server_port}"


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        text = self.server.files.get(self.path)
        self.send_response(404 if text is None else 200)
        kind = "text/css" if Path(self.path).suffix == ".css" else "text/html"
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write((text or "").encode())

    def log_message(self, *_):
        pass


class Tab:
    """One browser tab, and the ways to capture it."""

    def __init__(self, page, site):
        self.page, self.site = page, site
        self.url = f"{site.url}/page"
        self._cdp = page.context.new_cdp_session(page)

    def open(self, html, files=None):
        self.site.files = {"/page": html} | (files or {})
        self.page.goto(self.url)
        return self

    def snapshot(self, styles=()):
        """The bare result, as any client of the protocol gets it."""
        return self._cdp.send("DOMSnapshot.captureSnapshot", {"computedStyles": list(styles)})

    def named_snapshot(self):
        """A snapshot that says which styles it holds, as semdom's own do."""
        from semdom import _core

        return self.snapshot(_core.COMPUTED_STYLES) | {"computedStyles": _core.COMPUTED_STYLES}

    def mhtml(self):
        return self._cdp.send("Page.captureSnapshot")["data"].encode()


@pytest.fixture(scope="module")
def tab(chromium):
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        yield Tab(page, site)
        page.close()
        site.shutdown()
