"""How fast do snapshots and MHTML convert, and do they say what the page's HTML says?

Real pages are loaded in Chromium with scripts off and every request blocked, so that all sources show the same page.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

import semdom
from semdom import _core

ADDRESS = "http://127.0.0.1/page"
HEADERS = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
}
ROUNDS = 5


def captures(pages: list[bytes]) -> Iterator[dict[str, bytes]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("SEMDOM_CHROMIUM") or shutil.which("chromium"),
            args=["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        tab = browser.new_page(java_script_enabled=False, viewport={"width": 1280, "height": 720})
        session = tab.context.new_cdp_session(tab)
        tab.route("**", lambda route: route.abort())
        for html in pages:
            tab.route(ADDRESS, lambda route, _, html=html: route.fulfill(body=html, headers=HEADERS), times=1)
            tab.goto(ADDRESS)
            styles = {"computedStyles": _core.COMPUTED_STYLES}
            bare = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
            styled = session.send("DOMSnapshot.captureSnapshot", styles) | styles
            yield {
                "snapshot, no styles": json.dumps(bare, separators=(",", ":")).encode(),
                "snapshot, named styles": json.dumps(styled, separators=(",", ":")).encode(),
                "MHTML": session.send("Page.captureSnapshot")["data"].encode(),
            }


def milliseconds(job: Callable[[bytes], object], sources: list[bytes]) -> float:
    """The mean over the sources of each one's best time."""

    def once(source: bytes) -> float:
        start = time.process_time()
        job(source)
        return time.process_time() - start

    return 1000 * sum(min(once(source) for _ in range(ROUNDS)) for source in sources) / len(sources)


def agreement(html: bytes, capture: bytes) -> float:
    """The F1 of the two sources' words."""
    ours, theirs = (Counter(re.findall(r"\w+", semdom.convert(page, format="text"))) for page in (html, capture))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/")
    parser.add_argument("--every", type=int, default=28, help="take one page in this many")
    arguments = parser.parse_args()
    pages = [gzip.decompress(path.read_bytes()) for path in sorted(arguments.data.glob("wcxb/dev/html/*.gz"))]
    pages = [html for html in pages if b"<script" in html][:: arguments.every]
    pages = [html for html in pages if not re.search(rb"(?i)http-equiv=.?refresh", html)]
    captured = list(captures(pages))

    print(f"{len(pages)} pages\n{'':24}{'KB':>6}{'convert ms':>12}{'json.loads ms':>15}{'words as in HTML':>18}")
    for kind in captured[0]:
        sources = [capture[kind] for capture in captured]
        size = sum(map(len, sources)) / len(sources) / 1000
        loads = "" if kind == "MHTML" else f"{milliseconds(json.loads, sources):.1f}"
        same = sum(map(agreement, pages, sources)) / len(pages)
        print(f"{kind:24}{size:6.0f}{milliseconds(semdom.convert, sources):12.1f}{loads:>15}{same:18.1%}")


if __name__ == "__main__":
    main()
