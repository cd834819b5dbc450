"""The optional dependencies, and how to install one that is missing."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from semdom.errors import SemdomError

Extra = Literal["batch", "datatrove", "langchain", "live", "llama-index", "mcp", "ray", "serve"]


class MissingExtraError(SemdomError, ImportError):
    """A package is missing. That stops a batch, since every later input of the kind would fail too."""


def require(module: str, purpose: str, extra: Extra = "batch") -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise _missing(purpose, extra) from error


def check_installed(package: str, purpose: str, extra: Extra) -> None:
    """`require` without the import, which for Playwright takes longer than most commands."""
    if find_spec(package) is None:
        raise _missing(purpose, extra)


@cache
def optional(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        return None


def _missing(purpose: str, extra: Extra) -> MissingExtraError:
    return MissingExtraError(f"{purpose} needs the `{extra}` extra: pip install 'semdom[{extra}]'")
