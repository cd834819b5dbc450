"""From a parsed page and options to the finished output, within its budget."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import NamedTuple

from semdom import _core, tokens
from semdom.errors import OptionError, SemdomWarning
from semdom.intent.policy import resolve, subjects_of
from semdom.layout import Header, lay_out, view
from semdom.layout.front_matter import front_matter
from semdom.options import RenderOptions

# Each try lays the output out and counts it. The first few nearly always settle it.
MOST_TRIES = 8
# An output is full if it leaves no more than this share of its limit.
UNSPENT_SHARE = 0.03


class Rendering(NamedTuple):
    """The output, and the choice that led to it: `plan.outcomes(budget)` says what became of each block."""

    text: str
    nodes: int
    plan: _core.Plan
    budget: int | None
    """The estimated tokens that the core was given to spend."""
    is_cut: bool
    spent: int
    """How many of them it took."""


def render(page: _core.Page, options: RenderOptions) -> Rendering:
    policy = resolve(options.intent, options.rules)
    urls = options.format == "markdown" if options.urls is None else options.urls
    compiled = policy._compiled if policy else None
    plan = _core.Plan(
        page, compiled, options.focus, options.format, urls, options.images, options.comments, options.lean
    )
    limit = (policy.budget if policy and options.max_tokens is None else options.max_tokens) or None
    absent = subjects_of(policy, tuple(terms)) if policy and (terms := plan.absent_terms) else ()
    header = Header(policy.name if policy else None, limit, plan.is_outline, absent)
    yaml = front_matter(page) if options.front_matter and options.format != "json" else ""
    has_header = options.format in ("semantic", "json")
    if plan.is_outline and not has_header and not page.is_empty:
        warnings.warn("nothing matches the intent, so this is the page's outline", SemdomWarning, stacklevel=3)

    def attempt(budget: int | None) -> Rendering:
        columns, is_cut, spent = plan.render(budget)
        text = yaml + lay_out(page, columns, options.format, header)
        return Rendering(text, columns.nodes, plan, budget, is_cut, spent)

    if limit is None:
        return attempt(None)
    reserved = _core.estimate_tokens("\n".join([yaml, *(view.header_lines(page, 0, header) if has_header else ())]))
    if options.max_tokens is None:
        return attempt(max(limit - reserved, limit // 2))

    def count(text: str) -> int:
        return tokens.count(text, options.tokenizer)

    best = _fit(attempt, count, limit, min(reserved, limit // 2))
    # The estimate may have cut a page that only just fits.
    if best.is_cut and (not policy or policy.task == "read"):
        whole = attempt(best.spent * 5 // 4 + 40)
        return whole if not whole.is_cut and count(whole.text) <= limit else best
    return best


def _fit(attempt: Callable[[int], Rendering], count: Callable[[str], int], limit: int, header: int) -> Rendering:
    """Search for the estimated budget whose output has the most tokens that are within `limit`."""
    best, best_size = None, -1
    fits, too_large = -1, 1 << 40
    # The middle of what counts as full.
    aim = limit * (1 - UNSPENT_SHARE / 2)
    budget, tries = max(int(aim) - header, 0), 0
    while best is None or (tries < MOST_TRIES and too_large - fits > 1):
        result = attempt(budget)
        size = count(result.text)
        tries += 1
        # What one of the estimate's tokens has turned out to be worth.
        worth = max(size - header, 1) / max(result.spent, 1)
        if size > limit:
            if budget == 0:
                raise OptionError(f"max_tokens={limit} is too small: the header alone takes {size} tokens")
            too_large = budget
        else:
            fits = budget
            if size > best_size:
                best, best_size = result, size
            # Room that the core had and could not use is too small for whatever comes next.
            unusable = (budget - result.spent) * worth if result.spent else 0
            if not result.is_cut or limit - size <= limit * UNSPENT_SHARE + unusable:
                return best if best and result.is_cut else result
        budget = min(result.spent or budget, budget) + int((aim - size) / worth)
        # Where the estimate is no guide, halving the range ends the search soon.
        if not fits < budget < too_large or (best is None and tries > 3):
            budget = max(min((fits + too_large) // 2, 2 * fits + limit), 0)
    return best
