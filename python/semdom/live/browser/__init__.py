"""Chromium, through Playwright: its tabs, their captures and what they may load. Nothing here writes a reply."""

from semdom.extras import check_installed

check_installed("playwright", "a browser", "live")
