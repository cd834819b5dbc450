"""Do the roles and names of controls agree with Chromium's accessibility tree?

Each page is loaded with every request blocked. semdom reads its DOM snapshot, and each control in the tree that
`Accessibility.getFullAXTree` gives is looked up by its `backendNodeId`. Two names are compared with Chromium's: the
accessible name, and the name that the view prints, which for a card is its first line and is never left empty.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Error, Route, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

import semdom
from semdom import _core

FLOOR = 0.97
ADDRESS = "https://page.test/"
# Three locks, since a page's own scripts run: no fetch is allowed, each is aborted, and no host has an address.
POLICY = "default-src 'unsafe-inline' 'unsafe-eval' data:"
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]

CONTROLS = {
    *("link", "button", "textbox", "searchbox", "checkbox", "radio", "switch", "combobox", "listbox", "option"),
    *("slider", "spinbutton", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem"),
}
# Chromium's own names for what ARIA has no role for, and the roles that DPUB-ARIA derives from `link`.
NEAREST_ROLE = {
    **dict.fromkeys(["DisclosureTriangle", "DisclosureTriangleGrouped"], "button"),
    **dict.fromkeys(["ColorWell", "Date", "DateTime", "InputTime"], "textbox"),
    **dict.fromkeys(["doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref"], "link"),
}


class Control(NamedTuple):
    role: str
    name: str


def capture(browser: Browser, html: bytes) -> dict[str, Any]:
    """The page's snapshot, and Chromium's controls by their `backendNodeId`."""
    pending = [html]

    def answer(route: Route) -> None:
        if pending:
            headers = {"content-type": "text/html; charset=utf-8", "content-security-policy": POLICY}
            route.fulfill(body=pending.pop(), headers=headers)
        elif route.request.is_navigation_request():
            route.fulfill(status=204)  # An aborted navigation would put an error page in the page's place.
        else:
            route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 720}, service_workers="block") as context:
        context.route("**/*", answer)
        page = context.new_page()
        page.goto(ADDRESS, wait_until="commit")
        # A page that tries to leave never finishes loading.
        with suppress(PlaywrightTimeout):
            page.wait_for_load_state(timeout=20_000)
        session = context.new_cdp_session(page)
        # Both captures must see the same page.
        session.send("Emulation.setScriptExecutionDisabled", {"value": True})
        styles = list(_core.COMPUTED_STYLES)
        snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": styles, "includePaintOrder": True})
        tree = session.send("Accessibility.getFullAXTree")["nodes"]
    in_page = set(snapshot["documents"][0]["nodes"]["backendNodeId"])
    return {"snapshot": {**snapshot, "computedStyles": styles}, "controls": list(chromium_controls(tree, in_page))}


def chromium_controls(tree: list[dict[str, Any]], in_page: set[int]) -> Iterator[tuple[int, Control]]:
    """Less the browser's own parts of a control, and a select's options, which semdom gives as a state."""
    roles = {node["nodeId"]: node.get("role", {}).get("value") for node in tree}
    parents = {node["nodeId"]: node.get("parentId") for node in tree}
    for node in tree:
        role = NEAREST_ROLE.get(roles[node["nodeId"]], roles[node["nodeId"]])
        parent = node.get("parentId")
        in_select = "MenuListPopup" in (roles.get(parent), roles.get(parents.get(parent)))
        if role in CONTROLS and not node["ignored"] and not in_select and node.get("backendDOMNodeId") in in_page:
            yield node["backendDOMNodeId"], Control(role, node.get("name", {}).get("value", ""))


def captures(pages: list[Path], cache: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    cache.mkdir(parents=True, exist_ok=True)
    saved = {page: cache / page.name.replace(".html", ".json") for page in pages}
    if missing := [page for page in pages if not saved[page].exists()]:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            for page in missing:
                try:
                    captured = capture(browser, gzip.decompress(page.read_bytes()))
                except Error as error:
                    print(f"{page.name}: not captured: {error.message.splitlines()[0]}", file=sys.stderr)
                else:
                    saved[page].write_bytes(gzip.compress(json.dumps(captured).encode(), 1))
    for page in pages:
        if saved[page].exists():
            yield page.name.split(".")[0], json.loads(gzip.decompress(saved[page].read_bytes()))


def comparable(name: str) -> str:
    """Less what cannot be read: repeated spaces, characters without width, and the glyphs of icon fonts."""
    return " ".join("".join(char for char in name if unicodedata.category(char) not in ("Cf", "Co")).split())


def verdict(theirs: Control, ours: Control) -> str:
    if ours.role != theirs.role:
        return "role differs"
    wanted, given = comparable(theirs.name), comparable(ours.name)
    if wanted == given:
        return "same"
    if not wanted:
        return "unnamed in Chromium"
    wanted, given = (name.replace(" ", "").casefold() for name in (wanted, given))
    if wanted == given:
        return "spacing or case differs"
    return "part of the name" if given and given in wanted else "name differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/dev")
    parser.add_argument("--every", type=int, default=13, metavar="N", help="take every Nth page (default: 13)")
    parser.add_argument("--start", type=int, default=6, metavar="N", help="the first page; 0 is the development sample")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir()) / "semdom-accessibility")
    parser.add_argument("--show", action="store_true", help="print each control that is not the same")
    options = parser.parse_args()
    pages = sorted((options.data / "wcxb" / "dev" / "html").glob("*.html.gz"))[options.start :: options.every]
    if not pages:
        parser.error("no pages in that folder")

    warnings.simplefilter("ignore", semdom.SemdomWarning)
    accessible: Counter[str] = Counter()
    printed: Counter[str] = Counter()
    captured_pages = absent = 0
    for page, captured in captures(pages, options.cache):
        captured_pages += 1
        ours = {key: rest for key, *rest in _core.dump_controls(semdom.parse(captured["snapshot"])._core)}
        for key, theirs in captured["controls"]:
            if key not in ours:
                absent += 1
                continue
            role, name, printed_name = map(str, ours[key])
            accessible[outcome := verdict(Control(*theirs), Control(role, name))] += 1
            printed[verdict(Control(*theirs), Control(role, printed_name))] += 1
            if options.show and outcome != "same":
                print(page, key, outcome, tuple(theirs), (role, name), sep="\t")

    compared = max(accessible.total(), 1)
    print(f"{'':<26}{'accessible':>12}{'printed':>12}")
    for outcome, _ in (accessible + printed).most_common():
        print(f"{outcome:<26}{accessible[outcome] / compared:>12.2%}{printed[outcome] / compared:>12.2%}")
    print(f"{absent} more of Chromium's controls are not on semdom's page")
    agreement = accessible["same"] / compared
    print(f"{agreement:.2%} of {compared} controls on {captured_pages} pages have Chromium's role and name")
    return 0 if agreement >= FLOOR else 1


if __name__ == "__main__":
    sys.exit(main())
