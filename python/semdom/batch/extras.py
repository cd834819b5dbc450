"""The optional dependencies."""

from importlib import import_module
from typing import Any

from semdom.errors import SemdomError


class MissingExtraError(SemdomError, ImportError):
    """A package is missing. That stops a run, since every later input of the kind would fail too."""


def require(module: str, purpose: str, extra: str = "batch") -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(f"{purpose} needs the `{extra}` extra: pip install 'semdom[{extra}]'") from error


def optional(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        return None
