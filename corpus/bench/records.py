"""How right are a page's offers, posts and items, and what do they cost beside its Markdown?

The labels in corpus/records are model-labelled. For a check that needs no labels, each page that declares one product's
price is read again with its declarations hidden.
"""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

import semdom
from corpus.bench.pages import arguments, cpu_seconds, page, pages, whole_pages
from semdom.records import KINDS

LABELS = Path(__file__).parent.parent / "records"

Label = dict[str, Any]


def _words(text: str | None) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", (text or "").lower())))


def _is_same_name(got: str | None, wanted: str) -> bool:
    """A name may have a brand or a subtitle that its label lacks, up to about twice the length."""
    short, long = sorted([_words(got), _words(wanted)], key=len)
    return not short.isspace() and short in long and len(long) <= 2 * len(short) + 12


def _is_same_offer(offer: semdom.Offer, label: Label) -> bool:
    terms = (float(offer.amount), offer.period)
    return _is_same_name(offer.name, label["name"]) and terms == (label["amount"], label.get("period"))


def _is_same_post(post: semdom.Post, label: Label) -> bool:
    is_same_day = (post.date or "").startswith(label["date"] or "")
    return (
        _words(post.author) == _words(label["author"]) and is_same_day and _words(label["starts"]) in _words(post.text)
    )


def _is_same_item(item: semdom.Item, label: Label) -> bool:
    return _is_same_name(item.title, label["title"]) and item.url.endswith(label["href"].strip().lstrip("./"))


# For each kind: whether a record is a label's, and whether it is one that the labels neither ask for nor forbid.
MATCHERS: dict[str, tuple[Callable[[Any, Label], bool], Callable[[Any, Any], bool]]] = {
    "offers": (_is_same_offer, lambda offer, amount: bool(float(offer.amount) == amount)),
    "posts": (_is_same_post, lambda post, start: _words(start) in _words(post.text)),
    "items": (_is_same_item, lambda item, href: bool(item.url.endswith(href.strip().lstrip("./")))),
}


def f1_by_page(data: Path, kind: str) -> Iterator[float]:
    is_same, is_optional = MATCHERS[kind]
    for labelled in map(json.loads, (LABELS / f"{kind}.jsonl").read_text(encoding="utf-8").splitlines()):
        missed, right, wrong = list(labelled[kind]), 0, 0
        for record in getattr(semdom.parse(page(data, labelled["page"])), kind)():
            if label := next((label for label in missed if is_same(record, label)), None):
                missed.remove(label)
                right += 1
            elif not any(is_optional(record, optional) for optional in labelled.get("optional", [])):
                wrong += 1
        yield 2 * right / (2 * right + wrong + len(missed)) if right or wrong or missed else 1.0


def _declared_prices(value: Any) -> Iterator[float]:
    if isinstance(value, list):
        for each in value:
            yield from _declared_prices(each)
    elif isinstance(value, dict):
        amounts = (str(value.get(key)) for key in ("price", "lowPrice"))
        yield from (float(amount) for amount in amounts if re.fullmatch(r"\d+(\.\d+)?", amount))
        yield from _declared_prices([value.get(key) for key in ("offers", "hasVariant", "priceSpecification")])


def finds_declared_price(data: Path) -> Iterator[bool]:
    """For each page that declares one product: whether its first offer has that price with the declaration hidden."""
    for html in pages(data):
        products = [thing for thing in semdom.parse(html).data() if "Product" in str(thing.get("@type"))]
        prices = set(_declared_prices(products)) - {0}
        if prices and len({str(product.get("name")) for product in products}) == 1:
            hidden = re.sub(rb"(?i)ld\+json|item(prop|scope)|(?<=[\"'])(og|product):", b"hidden", html)
            yield any(float(offer.amount) in prices for offer in semdom.parse(hidden).offers()[:1])


def _extract(kind: str, html: bytes) -> object:
    return getattr(semdom.parse(html), kind)()


if __name__ == "__main__":
    data = arguments(__doc__).parse_args().data
    for kind in MATCHERS:
        scores = list(f1_by_page(data, kind))
        print(f"{kind}: mean F1 {mean(scores):.3f} on {len(scores)} pages")
    found = list(finds_declared_price(data))
    print(f"declared price found with the declaration hidden: {sum(found)} of {len(found)}")
    sample = whole_pages(data)
    markdown = cpu_seconds(partial(semdom.convert, format="markdown"), sample)
    print(f"Markdown: {markdown / len(sample) * 1000:.2f} ms a page")
    for kind in KINDS:
        print(f"{kind}: {cpu_seconds(partial(_extract, kind), sample) / markdown:.2f} times that")
