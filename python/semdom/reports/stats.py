"""Nodes and tokens after each stage."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from semdom import _core, tokens
from semdom.options import RenderOptions
from semdom.page.rendering import render

JSON_VERSION = 1


class Stage(NamedTuple):
    name: str
    nodes: int | None
    """None in a format that prints no nodes."""
    tokens: int


def measure(page: _core.Page, options: dict[str, Any]) -> list[Stage]:
    """The stages that these options of `render` go through."""
    (source, raw_nodes), (visible, visible_nodes) = _core.audit_markup(page)
    stages = [Stage("source", raw_nodes, tokens.count(source)), Stage("visible", visible_nodes, tokens.count(visible))]
    variants = {
        "flattened": options | {"intent": None, "focus": None, "max_tokens": 0},
        "pruned": options | {"max_tokens": 0},
        "output": options,
    }
    has_nodes = options.get("format") in (None, "semantic", "json")
    for name, variant in variants.items():
        rendering = render(page, RenderOptions(**variant))
        stages.append(Stage(name, rendering.nodes if has_nodes else None, tokens.count(rendering.text)))
    return stages


def as_table(stages: list[Stage], price: float | None) -> str:
    """`price` is for a million tokens, in any currency."""
    source, output = stages[0].tokens, stages[-1].tokens
    rows = [["Stage", "Nodes", "Tokens", "Saved", "Cost per 1,000 pages"]]
    for stage in stages:
        nodes = "-" if stage.nodes is None else f"{stage.nodes:,}"
        cost = f"{stage.tokens * (price or 0) / 1000:,.2f}"
        # Rounding must not claim that nothing is left.
        saving = min(_saving(source, stage.tokens), 0.999 if stage.tokens else 1)
        rows.append([stage.name, nodes, f"{stage.tokens:,}", f"{saving:.1%}", cost])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][: 4 if price is None else 5]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    summary = f"Saved {source - output:,} of {source:,} tokens"
    if price is not None:
        summary += f", worth {(source - output) * price / 1000:,.2f} per 1,000 pages at {price:g} per million"
    return "\n".join([*lines, "", summary + ".", ""])


def as_json(stages: list[Stage], price: float | None) -> str:
    def cost(count: int) -> float | None:
        return None if price is None else round(count * price / 1e6, 9)

    source, output = stages[0].tokens, stages[-1].tokens
    document = {
        "version": JSON_VERSION,
        "stages": [stage._asdict() | {"cost": cost(stage.tokens)} for stage in stages],
        "saved": {"tokens": source - output, "share": round(_saving(source, output), 4), "cost": cost(source - output)},
    }
    return json.dumps(document, indent=2) + "\n"


def _saving(before: int, after: int) -> float:
    return 1 - after / before if before else 0.0
