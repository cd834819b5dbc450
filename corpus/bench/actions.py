"""How long does an action take beside Playwright's click and ARIA snapshot, and does memory stay flat?

The two take turns on the same pages in one browser, each in a tab of its own. Memory is read from Linux's /proc.
"""

import argparse
import asyncio
import gc
import gzip
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from loopback import OFFLINE, launch, serving
from playwright.async_api import async_playwright

from semdom.live import AsyncSession

ADD_BUTTON = """() => {
  const button = Object.assign(document.createElement("button"), { id: "bench", textContent: "Bench 0" });
  button.style = "position: fixed; top: 0; left: 0; z-index: 2147483647; display: block";
  let clicks = 0;
  button.onclick = () => (button.textContent = `Bench ${++clicks}`);
  document.body.prepend(button);
}"""
# Every click fetches, and replaces every element, so every id is new.
APP = """<!doctype html><div id=app></div><script>
let turn = 0;
const rows = () => Array.from({ length: 200 }, (_, n) => `<li><a href="#${n}">Item ${n} of turn ${turn}</a>`).join("");
const draw = () => app.innerHTML =
  `<button onclick="fetch('').then((r) => r.text()).then(draw)">Bench ${turn++}</button>${rows()}`;
draw();</script>"""
# A refresh would leave the page, and Playwright's snapshot waits 30 s for a frame that cannot load.
NOT_OFFLINE = re.compile(rb"(?i)http-equiv=.?refresh|</?iframe[^>]*>")
BUTTON = re.compile(r'\[Button: "Bench \d+", id=(\d+)')


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def compare(browser, url, rounds):
    """The median seconds of each, or None where the page hides or covers the button."""
    ours, theirs = await browser.new_page(), await browser.new_page()
    try:
        for page in (ours, theirs):
            await page.goto(url)
            await page.evaluate(ADD_BUTTON)
        async with AsyncSession(ours) as session:
            if not (button := BUTTON.search(await session.view(max_tokens=0))):
                return None

            async def by_semdom():
                assert "Bench" in await session.act("click", int(button[1]))

            async def by_playwright():
                await theirs.locator("#bench").click()
                assert "Bench" in await theirs.locator("body").aria_snapshot(mode="ai")

            times = [(await timed(by_semdom()), await timed(by_playwright())) for _ in range(rounds + 1)]
        return [statistics.median(column) for column in zip(*times[1:], strict=True)]
    finally:
        await ours.close()
        await theirs.close()


async def resident_megabytes(page):
    """Of this process, and of the page's JavaScript heap with the count of its DOM nodes."""
    gc.collect()
    cdp = await page.context.new_cdp_session(page)
    await cdp.send("HeapProfiler.collectGarbage")
    heap, counters = await cdp.send("Runtime.getHeapUsage"), await cdp.send("Memory.getDOMCounters")
    await cdp.detach()
    own = int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    return own / 1e3, heap["usedSize"] / 1e6, counters["nodes"]


async def endure(browser, url, actions):
    """The growth of this process over the second half of the actions, in megabytes."""
    page = await browser.new_page()
    readings = []
    async with AsyncSession(page) as session:
        reply = await session.open(url)
        for number in range(1, actions + 1):
            reply = await session.act("click", int(re.search(r"\[Button.*?id=(\d+)", reply)[1]))
            if number % (actions // 4) == 0:
                readings.append(await resident_megabytes(page))
                print(
                    "after {} actions: Python {:.1f} MB, page heap {:.1f} MB, {} DOM nodes".format(
                        number, *readings[-1]
                    )
                )
    return readings[-1][0] - readings[1][0]


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with saved pages somewhere below it")
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--actions", type=int, default=200, help="in the memory run; 0 skips it")
    args = parser.parse_args()
    saved = sorted([*args.data.rglob("*.html"), *args.data.rglob("*.html.gz")])
    saved = saved[:: max(len(saved) // args.pages, 1)][: args.pages]
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with tempfile.TemporaryDirectory() as name, serving(name, OFFLINE) as offline, serving(name) as scripted:
            folder, results = Path(name), []
            (folder / "small.html").write_text("<!doctype html><h1>Small</h1>" + "<p>A <a href=/>link</a>" * 10)
            (folder / "app.html").write_text(APP)
            small = await compare(browser, f"{offline}/small.html", args.rounds * 5)
            for number, path in enumerate(saved):
                markup = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
                (folder / f"{number}.html").write_bytes(NOT_OFFLINE.sub(b"", markup))
                if times := await compare(browser, f"{offline}/{number}.html", args.rounds):
                    results.append(times)
                    print(
                        f"{path.name:24.24} semdom {times[0] * 1e3:6.0f} ms   Playwright {times[1] * 1e3:6.0f} ms",
                        flush=True,
                    )
            growth = await endure(browser, f"{scripted}/app.html", args.actions) if args.actions else 0
    ours, theirs = (statistics.median(column) * 1e3 for column in zip(*results, strict=True))
    print(f"a page of ten lines: semdom {small[0] * 1e3:.0f} ms, Playwright {small[1] * 1e3:.0f} ms")
    faster = sum(one <= other for one, other in results)
    print(f"{len(results)} real pages, median: semdom {ours:.0f} ms, Playwright {theirs:.0f} ms; faster on {faster}")
    return ours > theirs or growth > 5


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
