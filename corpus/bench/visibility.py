"""How well does static visibility agree with Chromium's?

Each real page is loaded at 1280x720 with its scripts forbidden and every request blocked, so that both sides have the
same markup and the same styles. Chromium's layout judges each text node. The node is then given a unique mark, semdom
converts the marked page, and the marks in its output are its verdict. Figures are shares of words.
"""

import argparse
import gzip
import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, Route, sync_playwright

import semdom

FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
HEADERS = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
}

JUDGE_AND_MARK = r"""() => {
  // Fade-ins and sliding panels are judged as they end.
  for (const animation of document.getAnimations()) try { animation.finish() } catch {}
  const isCutAway = element => {
    for (let box = element; box && box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box), { width, height } = box.getBoundingClientRect();
      const clips = style.overflow !== "visible" && !["inline", "contents"].includes(style.display);
      if (clips && (width <= 1 || height <= 1)) return true;
      if (/^rect\(([01]px,? ?){4}\)/.test(style.clip) && style.position === "absolute") return true;
      if (/^inset\((50|100)%\)/.test(style.clipPath)) return true;
    }
    return false;
  };
  const isSeen = text => {
    const range = new Range();
    range.selectNodeContents(text);
    const rect = range.getBoundingClientRect();
    let element = text.parentElement;
    while (getComputedStyle(element).display === "contents") element = element.parentElement;
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
      && rect.width > 0 && rect.height > 2 && rect.right > 0 && rect.bottom > 0 && !isCutAway(element);
  };
  // Chromium shows these for want of the stylesheet, and semdom knows what they mean.
  const wellKnown = new RegExp("(^|[\\s:_!-])(hidden|hide|none|invisible|sr-only|collapse|tab-pane|dropdown-menu|modal"
    + "|visuallyhidden|screen-(reader|only)|visible-(xs|sm|md)|w-form-(done|fail)|show-for-s\\w+)($|[\\s@!-])");
  const isGuessed = element => !!element
    && ([...element.classList].some(name => wellKnown.test(name) && !name.includes("overflow"))
      || isGuessed(element.parentElement));

  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const noText = "script, style, noscript, iframe, textarea, select, title, svg, math, video, audio";
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (/[\p{L}\p{N}]/u.test(text.data) && !text.parentElement.closest(noText)) texts.push(text);
  }
  const nodes = texts.map(text => ({
    words: text.data.trim().split(/\s+/).length, seen: isSeen(text), guessed: isGuessed(text.parentElement),
  }));
  texts.forEach((text, number) => { text.data = text.data.replace(/\S/, first => `zq${number}qz${first}`) });
  const doctype = document.compatMode === "CSS1Compat" ? "<!doctype html>" : "";
  return { nodes, html: doctype + document.documentElement.outerHTML };
}"""


def ask_chromium(browser: Browser, html: bytes) -> dict[str, Any]:
    pending = [html]

    def answer(route: Route) -> None:
        if pending:
            route.fulfill(body=pending.pop(), headers=HEADERS)
        elif route.request.is_navigation_request():
            route.fulfill(status=204)  # An aborted navigation would put an error page in the page's place.
        else:
            route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.route("**/*", answer)
        page = context.new_page()
        page.goto("https://page.test/", timeout=60_000)
        verdicts: dict[str, Any] = page.evaluate(JUDGE_AND_MARK)
        return verdicts


def marks(text: str) -> set[int]:
    return {int(number) for number in re.findall(r"zq(\d+)qz", text)}


def outcomes(verdicts: dict[str, Any]) -> dict[int, str]:
    """What became of each text node that semdom would print if it were visible."""
    page = semdom.parse(verdicts["html"])
    content, view = marks(page.render(format="text")), marks(page.render())
    found = {}
    for number in marks(semdom.convert(verdicts["html"], format="text", include_hidden=True)):
        node, is_kept = verdicts["nodes"][number], number in content or number in view
        if node["seen"]:
            found[number] = "both show" if is_kept else "class guessed" if node["guessed"] else "lost"
        else:
            found[number] = "both hide" if not is_kept else "kept" if number in view else "collapsed"
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/")
    parser.add_argument(
        "--every", type=int, default=4, metavar="N", help="take every Nth page that has a style element"
    )
    parser.add_argument("--start", type=int, default=0, metavar="N", help="the first of them to take")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep Chromium's verdicts between runs")
    args = parser.parse_args()

    pages = {path.name[:4]: gzip.decompress(path.read_bytes()) for path in sorted(args.data.glob("wcxb/dev/html/*.gz"))}
    names = [name for name, html in pages.items() if b"<style" in html][args.start :: args.every]
    by_page: dict[str, Counter[str]] = {}
    with sync_playwright() as playwright:
        chromium = os.environ.get("SEMDOM_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for name in names:
            cached = args.cache and args.cache / f"{name}.json"
            try:
                verdicts = (
                    json.loads(cached.read_text()) if cached and cached.exists() else ask_chromium(browser, pages[name])
                )
            except Error as error:
                print(f"{name}: Chromium failed: {error.message.splitlines()[0]}")
                continue
            if cached:
                cached.write_text(json.dumps(verdicts))
            by_page[name] = Counter()
            for number, outcome in outcomes(verdicts).items():
                by_page[name][outcome] += verdicts["nodes"][number]["words"]

    words = sum(by_page.values(), Counter())
    for outcome, count in words.most_common():
        worst = sorted(by_page, key=lambda name: -by_page[name][outcome])[:6]
        print(f"{outcome:14}{count:9,} {count / words.total():7.2%}   most on {' '.join(worst)}")
    agreed = words["both show"] + words["both hide"] + words["collapsed"]
    lost = words["lost"] / words.total()
    print(f"{len(by_page)} pages: {agreed / words.total():.2%} of words agree, and {lost:.3%} are lost")


if __name__ == "__main__":
    main()
