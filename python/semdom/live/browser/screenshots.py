"""A picture of a tab, within what a model accepts."""

from __future__ import annotations

import base64
import math
from typing import Any

from semdom.live.browser.tab import Tab

# A full page is cut off here.
MOST_PAGE_PIXELS = 8000
# In base64 this is under 5 MB, the lowest limit among the models' services.
MOST_BYTES = 3_700_000


async def take(tab: Tab, *, full_page: bool, most_pixels: int) -> bytes:
    """A PNG, scaled down until neither side has over `most_pixels`, and it has no more than MOST_BYTES."""
    send = tab.frames.main.send
    metrics = await send("Page.getLayoutMetrics")
    window, content = metrics["cssVisualViewport"], metrics["cssContentSize"]
    area = {
        "x": window["pageX"],
        "y": window["pageY"],
        "width": window["clientWidth"],
        "height": window["clientHeight"],
    }
    if full_page:
        area = {"x": 0, "y": 0} | {side: min(content[side], MOST_PAGE_PIXELS) for side in ("width", "height")}
    scale, png = min(most_pixels / max(area["width"], area["height"], 1), 1), b""
    if scale == 1:
        clip: Any = area if full_page else None
        png = await tab.page.screenshot(full_page=full_page, clip=clip, scale="css")
    while not png or len(png) > MOST_BYTES:
        scale *= min(math.sqrt(MOST_BYTES / len(png)), 1) * 0.9 if png else 1
        density = await tab.page.evaluate("devicePixelRatio")
        clip = area | {"scale": scale / density}
        png = base64.b64decode(
            (await send("Page.captureScreenshot", clip=clip, captureBeyondViewport=full_page))["data"]
        )
    return png
