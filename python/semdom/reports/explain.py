"""One HTML file that shows a page's blocks beside the output, each with what became of it.

It is written from the blocks' text, never from the page's markup, so nothing of the page can run or load.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from html import escape
from importlib import resources
from string import Template

from semdom import _core, records, tokens
from semdom.options import RenderOptions
from semdom.page.rendering import render
from semdom.records.changes import price_in_words


def explain(page: _core.Page, options: RenderOptions) -> str:
    rendering = render(page, options)
    outcomes = rendering.plan.outcomes(rendering.budget)
    counts: Counter[str] = Counter()
    rows = []
    outlines, outline = _outlines(page), None
    for block, id, label, text, content_score in _core.audit_entries(page):
        outcome, rank = ("hidden", None) if block is None else outcomes[block]
        counts[outcome] += 1
        role, reason = ("", f"<small>{escape(label)}</small>") if block is None else (label, "")
        record = ""
        if block is not None and outlines.get(block) is not outline:
            outline = outlines.get(block)
            rows.append('<tbody class="record">' if outline else "<tbody>")
            record = "<br>".join(map(escape, outline or []))
        rows.append(
            f'<tr class="{_class(outcome)}"><td>{id or ""}<td>{role}<td class="text" dir="auto">{escape(text)}'
            f'<td class="outcome">{outcome}{reason}<td>{_score(rank)}<td>{_score(content_score)}'
            f'<td class="record" dir="auto">{record}'
        )
    filters = (
        f'<label class="{_class(outcome)}"><input type="checkbox" id="{_class(outcome)}" checked> '
        f"{outcome} {count}</label>"
        for outcome, count in sorted(counts.items(), key=lambda item: ("kept" not in item[0], item[0]))
    )
    switches = (
        f"body:has(#{name}:not(:checked)) tr.{name} {{ display: none }}" for name in map(_class, sorted(counts))
    )
    task = f"“{options.intent}”: " if isinstance(options.intent, str) else ""
    before, after = tokens.count(_core.audit_markup(page)[0][0]), tokens.count(rendering.text)
    template = resources.files(__package__).joinpath("explain.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=escape(page.title or "Untitled page"),
        summary=escape(f"{task}{before:,} tokens in, {after:,} out"),
        filters="".join(filters),
        switches="\n".join(switches),
        rows="\n".join(rows),
        output=escape(rendering.text),
    )


def _outlines(page: _core.Page) -> dict[int, list[str]]:
    """By block: the labels of the smallest record around it, in one list that all its blocks share."""
    labelled = {
        "offers": [f"Offer: {offer.name}, {price_in_words(offer)}" for offer in records.offers(page)],
        "posts": [f"Post: {post.author}, {post.date or 'no date'}" for post in records.posts(page)],
        "items": [f"Item: {item.title}" for item in records.items(page)],
        "tables": [f"Table: {len(table.rows)} rows" for table in records.tables(page)],
    }
    by_blocks: dict[range, list[str]] = defaultdict(list)
    for kind, labels in labelled.items():
        for blocks, label in zip(_core.record_blocks(page, kind), labels, strict=True):
            by_blocks[range(*blocks)].append(label)
    return {block: by_blocks[blocks] for blocks in sorted(by_blocks, key=len, reverse=True) for block in blocks}


def _class(outcome: str) -> str:
    return outcome.replace(" ", "-")


def _score(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}"
