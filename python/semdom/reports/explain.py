"""One HTML file that shows a page's blocks beside the output, each with what became of it.

It is written from the blocks' text, never from the page's markup, so nothing of the page can run or load.
"""

from __future__ import annotations

from collections import Counter
from html import escape
from importlib import resources
from string import Template

from semdom import _core, tokens
from semdom.options import RenderOptions
from semdom.page.rendering import render


def explain(page: _core.Page, options: RenderOptions) -> str:
    rendering = render(page, options)
    fates = rendering.plan.fates(rendering.budget)
    counts: Counter[str] = Counter()
    rows = []
    for block, id, label, text, content_score in _core.audit_entries(page):
        fate, rank = ("hidden", None) if block is None else fates[block]
        counts[fate] += 1
        role, reason = ("", f"<small>{escape(label)}</small>") if block is None else (label, "")
        rows.append(
            f'<tr class="{_class(fate)}"><td>{id or ""}<td>{role}<td class="text" dir="auto">{escape(text)}'
            f'<td class="fate">{fate}{reason}<td>{_score(rank)}<td>{_score(content_score)}'
        )
    filters = (
        f'<label class="{_class(fate)}"><input type="checkbox" id="{_class(fate)}" checked> {fate} {count}</label>'
        for fate, count in sorted(counts.items(), key=lambda item: ("kept" not in item[0], item[0]))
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


def _class(fate: str) -> str:
    return fate.replace(" ", "-")


def _score(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}"
