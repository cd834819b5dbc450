"""A browser for an agent: a pruned view once, and then only what each action changed. See docs/agents.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semdom.live.session import AsyncSession
    from semdom.live.sync import Session

__all__ = ["AsyncSession", "Session"]

# Imported on first use: `--help` and the client of `semdom browse` need no Playwright.
_LAZY = {"AsyncSession": "semdom.live.session", "Session": "semdom.live.sync"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'semdom.live' has no attribute {name!r}")
        import_module("semdom.live.browser")  # Says how to install Playwright, where it is missing.
        return getattr(import_module(_LAZY[name]), name)
