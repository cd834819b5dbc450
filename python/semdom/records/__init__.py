"""What `Page.offers`, `posts`, `items`, `tables`, `links` and `data` return. What a page does not say is None."""

import json
import warnings
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from semdom import _core
from semdom.errors import SemdomWarning


@dataclass(frozen=True, slots=True)
class Offer:
    """A thing for sale at its present price."""

    name: str | None
    amount: Decimal
    """Zero for "Free", and the lowest of a range."""
    currency: str | None
    """An ISO 4217 code where the page settles it, and otherwise the sign as shown, such as `$`."""
    period: str | None
    """`hour`, `day`, `week`, `month` or `year`."""
    was: Decimal | None
    """The struck or list price."""
    sku: str | None
    availability: str | None
    """A name from schema.org, such as `InStock` or `OutOfStock`."""
    url: str | None
    id: int | None
    """The view's id for the name. None for an offer that the page declares and does not show."""


@dataclass(frozen=True, slots=True)
class Post:
    """A message in a thread, or an answer, comment or review."""

    author: str
    date: str | None
    """ISO 8601: a day, with the time where the markup gives it."""
    text: str
    """Paragraphs with a blank line between them. Quoted lines start with `> `."""
    parent: int | None
    """The id of the post that this one is nested under."""
    id: int
    """The view's id for the author's name."""


@dataclass(frozen=True, slots=True)
class Item:
    """An entry of the page's main list."""

    title: str
    url: str
    text: str | None
    """Its summary."""
    image: str | None
    date: str | None
    """As in `Post`."""
    id: int
    """The view's id for the title."""


@dataclass(frozen=True, slots=True)
class Table:
    """A table of data. Its rows are all of one length."""

    caption: str | None
    header: tuple[str, ...] | None
    rows: tuple[tuple[str, ...], ...]
    id: int
    """The view's id for the first row."""


@dataclass(frozen=True, slots=True)
class Link:
    """A link that leads somewhere."""

    text: str | None
    url: str
    place: str
    """`content`, `navigation`, `header`, `footer`, `sidebar`, `dialog` or `other`."""
    id: int


KINDS: dict[str, type] = {"offers": Offer, "posts": Post, "items": Item, "tables": Table, "links": Link, "data": dict}
"""Each is also the name of the method of `Page` that gives a list of them."""


def offers(page: _core.Page) -> list[Offer]:
    return [
        Offer(name, Decimal(amount), currency, period, was and Decimal(was), *rest)
        for name, amount, currency, period, was, *rest in _core.record_fields(page, "offers")
    ]


def posts(page: _core.Page) -> list[Post]:
    return [Post(*fields) for fields in _core.record_fields(page, "posts")]


def items(page: _core.Page) -> list[Item]:
    return [Item(*fields) for fields in _core.record_fields(page, "items")]


def tables(page: _core.Page) -> list[Table]:
    return [
        Table(caption, header and tuple(header), tuple(map(tuple, rows)), id)
        for caption, header, rows, id in _core.record_fields(page, "tables")
    ]


def links(page: _core.Page) -> list[Link]:
    return [Link(*fields) for fields in _core.record_fields(page, "links")]


def data(page: _core.Page) -> list[dict[str, Any]]:
    array, is_whole = _core.declared_data(page)
    if not is_whole:
        message = "some of the page's JSON-LD or microdata is left out: it is malformed, too deep or over 10 MB"
        warnings.warn(message, SemdomWarning, stacklevel=3)
    objects: list[dict[str, Any]] = json.loads(array)
    return objects
