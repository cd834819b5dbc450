"""Says how to install what is missing."""

from importlib.util import find_spec
from typing import Literal

from semdom.errors import BrowserError

_PACKAGES = {"live": ["playwright"], "mcp": ["mcp", "playwright"]}


def require(extra: Literal["live", "mcp"]) -> None:
    for package in _PACKAGES[extra]:
        if find_spec(package) is None:
            raise BrowserError(f"{package} is not installed: run pip install 'semdom[{extra}]'")
