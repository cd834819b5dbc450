"""The options of a session and its actions, declared once for the library, the commands and the server."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NamedTuple, TypeAlias, TypedDict, get_args

from semdom.options import FetchOptions, Options, ParseOptions, option

Action = Literal[
    "click",
    "double_click",
    "right_click",
    "hover",
    "drag",
    "type",
    "write",
    "fill",
    "select",
    "press_key",
    "scroll",
    "wait",
    "navigate",
    "go_back",
    "go_forward",
    "switch_tab",
]
ACTIONS: tuple[Action, ...] = get_args(Action)
NAVIGATIONS = ("navigate", "go_back", "go_forward")
# Models refuse a larger picture once a conversation has more than twenty.
MODEL_PIXELS = 2000


class Takes(NamedTuple):
    """Whether an action is given an id and a value."""

    id: Literal["always", "maybe", "never"]
    value: Literal["always", "maybe", "never"]


TAKES: dict[str, Takes] = {
    **dict.fromkeys(("click", "double_click", "right_click", "hover"), Takes("always", "never")),
    **dict.fromkeys(("drag", "type", "select"), Takes("always", "always")),
    **dict.fromkeys(("write", "press_key"), Takes("maybe", "always")),
    **dict.fromkeys(("fill", "navigate", "switch_tab"), Takes("never", "always")),
    **dict.fromkeys(("go_back", "go_forward"), Takes("never", "never")),
    "scroll": Takes("maybe", "maybe"),
    "wait": Takes("never", "maybe"),
}

FilePath: TypeAlias = str | PathLike[str] | None
_PATH = (str, PathLike)


class SessionOptions(Options):
    """Which browser to use, and what it may do."""

    headed: bool = option(False, bool, "Show the browser's window.")
    chromium: FilePath = option(None, _PATH, "The browser to start. Also read from SEMDOM_CHROMIUM.", metavar="PATH")
    cdp_url: str | None = option(None, str, "Attach to the running browser that listens here.", metavar="URL")
    storage_state: FilePath = option(None, _PATH, "Start with a login that Playwright saved.", metavar="FILE")
    allowed_hosts: str | Sequence[str] | None = option(
        None, (str, list, tuple), "Load nothing from other hosts: a.com,*.b.com", metavar="HOSTS"
    )
    allow_file: bool = option(False, bool, "Let file: URLs open.")
    upload_dir: FilePath = option(None, _PATH, "Let the files in this folder be uploaded.", metavar="DIR")
    output_dir: FilePath = option(
        None, _PATH, "Save downloads, screenshots and traces here, not in a temporary folder.", metavar="DIR"
    )
    trace: bool = option(False, bool, "Save a Playwright trace of each call that fails.")
    timeout: float = FetchOptions.declared["timeout"]  # type: ignore[assignment]
    select: str | None = ParseOptions.declared["select"]  # type: ignore[assignment]
    exclude: str | None = ParseOptions.declared["exclude"]  # type: ignore[assignment]


class SessionKeywords(TypedDict, total=False):
    headed: bool
    chromium: FilePath
    cdp_url: str | None
    storage_state: FilePath
    allowed_hosts: str | Sequence[str] | None
    allow_file: bool
    upload_dir: FilePath
    output_dir: FilePath
    trace: bool
    timeout: float
    select: str | None
    exclude: str | None
