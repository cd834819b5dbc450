"""The way back from an id to the page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Element:
    """One node of the semantic view."""

    id: int
    role: str
    """The ARIA role in lower case, or `text`, `code` or `row`."""
    name: str
    state: dict[str, bool | int | str | list[str]]
    attributes: dict[str, str]
    """Those of `id`, `name`, `type`, `href`, `role`, `aria-label` and `data-testid` that the element has."""
    selector: str
    """A CSS selector that matches this element alone. ` >>> ` steps into a shadow tree or a frame."""
