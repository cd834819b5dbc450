"""What a format's header says besides the page's own facts."""

from collections.abc import Sequence
from typing import NamedTuple


class Header(NamedTuple):
    task: str | None = None
    limit: int | None = None
    """The budget of the whole output. A small one gets a short header."""
    is_outline: bool = False
    """Whether nothing matched the task."""
    absent: Sequence[str] = ()
    """The subjects of the task that are nowhere on the page."""
