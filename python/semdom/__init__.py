"""Turns a web page into the least text that lets a language model do its task."""

from importlib import import_module
from typing import TYPE_CHECKING

from semdom._core import VERSION as __version__
from semdom.errors import (
    ActionError,
    BrowserError,
    FetchError,
    InputError,
    LimitError,
    OptionError,
    SemdomError,
    SemdomWarning,
)
from semdom.intent.policy import Policy
from semdom.page import Page, convert, parse

if TYPE_CHECKING:
    from semdom.batch.many import convert_many
    from semdom.batch.run import BatchSummary, convert_batch
    from semdom.changes import Change, Diff, Edit, diff
    from semdom.fetching.single_page import fetch
    from semdom.page.chunks import Chunk
    from semdom.page.element import Element
    from semdom.page.metadata import Metadata
    from semdom.records import Item, Link, Offer, Post, Table

__all__ = [
    "ActionError",
    "BatchSummary",
    "BrowserError",
    "Change",
    "Chunk",
    "Diff",
    "Edit",
    "Element",
    "FetchError",
    "InputError",
    "Item",
    "LimitError",
    "Link",
    "Metadata",
    "Offer",
    "OptionError",
    "Page",
    "Policy",
    "Post",
    "SemdomError",
    "SemdomWarning",
    "Table",
    "__version__",
    "convert",
    "convert_batch",
    "convert_many",
    "diff",
    "fetch",
    "parse",
]

# Imported on first use, so that converting one page starts fast.
_LAZY = {
    "Change": "semdom.changes",
    "Diff": "semdom.changes",
    "Edit": "semdom.changes",
    "diff": "semdom.changes",
    "BatchSummary": "semdom.batch.run",
    "convert_batch": "semdom.batch.run",
    "convert_many": "semdom.batch.many",
    "Chunk": "semdom.page.chunks",
    "Element": "semdom.page.element",
    "Metadata": "semdom.page.metadata",
    "fetch": "semdom.fetching.single_page",
    **dict.fromkeys(["Item", "Link", "Offer", "Post", "Table"], "semdom.records"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'semdom' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
