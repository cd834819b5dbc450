"""A folder served on loopback, and a browser that can reach nothing else."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from semdom.live.browser import chromium

ARGUMENTS = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# A saved page may name any address, and its scripts would keep it from settling.
OFFLINE = "default-src 'self' data:; style-src 'self' 'unsafe-inline'; script-src 'none'; frame-src 'none'"


@contextmanager
def serving(folder, policy=None):
    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            if policy:
                self.send_header("Content-Security-Policy", policy)
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def launch(playwright):
    path = chromium.find(None, playwright.chromium.executable_path)
    return playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@contextmanager
def browser_page():
    with sync_playwright() as playwright:
        yield launch(playwright).new_page()
