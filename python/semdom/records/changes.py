"""The offers that came, went or changed between two versions of a page, whatever their order."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from semdom.records import Offer


@dataclass(frozen=True)
class OfferChange:
    kind: Literal["added", "removed", "changed"]
    name: str | None
    old: Offer | None
    new: Offer | None


def compare_offers(old: Sequence[Offer], new: Sequence[Offer]) -> list[OfferChange]:
    """In the order of the new page, and then those that went."""
    partners: dict[int, Offer] = {}
    unpaired = dict(enumerate(old))
    for key in _KEYS:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, offer in unpaired.items():
            waiting[_name(offer), key(offer)].append(index)
        for index, offer in enumerate(new):
            if index not in partners and (alike := waiting[_name(offer), key(offer)]):
                partners[index] = unpaired.pop(alike.popleft())
    changes = [
        OfferChange("changed" if index in partners else "added", offer.name, partners.get(index), offer)
        for index, offer in enumerate(new)
        if index not in partners or _terms(partners[index]) != _terms(offer)
    ]
    return changes + [OfferChange("removed", offer.name, offer, None) for offer in unpaired.values()]


def describe(changes: Sequence[OfferChange]) -> str:
    """A line for each change."""
    signs = {"added": "+", "removed": "-", "changed": "~"}
    return "".join(
        f"{signs[change.kind]} {change.name or '(no name)'}: "
        + " → ".join(price_in_words(offer) for offer in (change.old, change.new) if offer)
        + "\n"
        for change in changes
    )


def _name(offer: Offer) -> str:
    return (offer.name or "").casefold()


def _terms(offer: Offer) -> Hashable:
    return offer.amount, offer.currency, offer.period, offer.was, offer.availability


def _path(offer: Offer) -> str:
    """A query often only records the card's position or the visit."""
    return (offer.url or "").partition("?")[0]


# Several offers may share a name, as colours and terms of payment do. They are paired by the surest key first.
_KEYS: list[Callable[[Offer], Hashable]] = [
    lambda offer: (offer.sku, _path(offer), _terms(offer)),
    lambda offer: (offer.sku, _path(offer), offer.period),
    _terms,
    lambda offer: offer.period,
    lambda offer: None,
]


def price_in_words(offer: Offer) -> str:
    def money(amount: Decimal) -> str:
        currency = offer.currency or ""
        return f"{amount:f} {currency}" if currency.isalpha() else f"{currency}{amount:f}"

    price = money(offer.amount) + (f"/{offer.period}" if offer.period else "")
    notes = ", ".join(filter(None, [f"was {money(offer.was)}" if offer.was else None, offer.availability]))
    return f"{price} ({notes})" if notes else price
