"""What changed between two pages."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from semdom import _core, tokens
from semdom.changes import listing, wording
from semdom.changes.change import Change, Edit, as_json
from semdom.errors import OptionError
from semdom.intent.policy import Policy, resolve
from semdom.options import RenderOptions
from semdom.page import Page, parse

if TYPE_CHECKING:
    from semdom.page.sources import Source

__all__ = ["Change", "Diff", "Edit", "diff"]

JSON_VERSION = 1


def diff(
    old: Page | Source,
    new: Page | Source,
    *,
    intent: str | Policy | None = None,
    max_tokens: int | None = None,
    rules: str | PathLike[str] | None = None,
    tokenizer: tokens.Tokenizer | None = None,
) -> Diff:
    """Compare two pages or sources. An `intent` keeps only the changes that matter for that task."""
    options = RenderOptions(intent=intent, max_tokens=max_tokens, rules=rules, tokenizer=tokenizer)
    policy = resolve(options.intent, options.rules)
    before, after = (page if isinstance(page, Page) else parse(page) for page in (old, new))
    rows, mostly_changed, live = _core.compare(before._core, after._core, policy._compiled if policy else None)
    changes = [] if policy else wording.page_changes(before._core, after._core)
    changes += (wording.node_change(row, live) for row in rows)
    return Diff(tuple(changes), mostly_changed, after, options)


class Diff:
    """The result of `diff`. It is true if anything changed, and `str` gives it in the diff format."""

    def __init__(self, changes: tuple[Change, ...], mostly_changed: bool, new: Page, options: RenderOptions) -> None:
        self.changes = changes
        """Every change, whatever the budget."""
        self.mostly_changed = mostly_changed
        """Whether so little is left of the old page that the diff format gives the new view instead."""
        self._new = new
        self._options = options

    def __len__(self) -> int:
        return len(self.changes)

    def __iter__(self) -> Iterator[Change]:
        return iter(self.changes)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<semdom.Diff of {len(self)} changes>"

    def render(
        self, *, format: Literal["diff", "json"] = "diff", action: str | None = None, max_tokens: int | None = None
    ) -> str:
        """The diff as text. `action` says what led to it, and `max_tokens` overrides the one given to `diff`."""
        budget = self._options.max_tokens if max_tokens is None else RenderOptions(max_tokens=max_tokens).max_tokens
        if format == "json":
            return self._fit(lambda shown, omitted: self._json(action, shown, omitted), list(range(len(self))), budget)
        if format != "diff":
            raise OptionError(f"unknown format {format!r}: choose from diff, json")
        head = f"**Action:** {' '.join(action.split())}\n" if action else ""
        if self.mostly_changed:
            return self._new_view(f"{head}**Result:** Most of the page changed. This is the new view.\n\n", budget)

        def lay_out(shown: list[Change], omitted: list[Change] | None) -> str:
            if not self.changes:
                return f"{head}**Result:** No changes\n"
            lines = (
                listing.lines(shown) if omitted is None else listing.lines([*map(listing.shortened, shown)], omitted)
            )
            return "\n".join([f"{head}**Result:** Changes detected", "", "## Changes", *lines, ""])

        return self._fit(lay_out, listing.by_priority(self.changes) if budget else [], budget)

    def _fit(
        self, lay_out: Callable[[list[Change], list[Change] | None], str], priority: list[int], budget: int | None
    ) -> str:
        """Everything if it fits, and otherwise as many as do of the changes in `priority`."""
        if not budget or len(self) < budget:
            whole = lay_out(list(self.changes), None)
            if not budget or self._count(whole) <= budget:
                return whole

        def keeping(count: int) -> str:
            kept = set(priority[:count])
            shown = [change for index, change in enumerate(self.changes) if index in kept]
            return lay_out(shown, [change for index, change in enumerate(self.changes) if index not in kept])

        counts = range(min(len(priority), budget) + 1)
        too_many = bisect_left(counts, True, key=lambda count: self._count(keeping(count)) > budget)
        if too_many == 0:
            raise OptionError(f"max_tokens={budget} is too small: this diff needs {self._count(keeping(0))}")
        return keeping(too_many - 1)

    def _new_view(self, head: str, budget: int | None) -> str:
        options: dict[str, Any] = {key: getattr(self._options, key) for key in ("intent", "rules", "tokenizer")}
        if not budget:
            return head + self._new.render(max_tokens=budget, **options)
        room = budget - self._count(head)
        while room > 0:
            text = head + self._new.render(max_tokens=room, **options)
            if (over := self._count(text) - budget) <= 0:
                return text
            room -= over
        raise OptionError(f"max_tokens={budget} is too small for the header")

    def _json(self, action: str | None, shown: list[Change], omitted: list[Change] | None) -> str:
        document = {
            "version": JSON_VERSION,
            "action": action,
            "mostly_changed": self.mostly_changed,
            "omitted": len(omitted or ()),
            "changes": [as_json(change) for change in shown],
        }
        return json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"

    def _count(self, text: str) -> int:
        return tokens.count(text, self._options.tokenizer)
