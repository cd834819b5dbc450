"""From a parsed page and options to the finished output, within its budget."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import NamedTuple

from semdom import _core, tokens
from semdom.errors import OptionError, SemdomWarning
from semdom.intent.policy import resolve
from semdom.layout import Header, lay_out
from semdom.layout.front_matter import front_matter
from semdom.options import RenderOptions

# About what the view's header takes, besides its title and task.
HEADER_TOKENS = 55
# Each try lays the output out and counts it. The first few nearly always settle it.
MOST_TRIES = 8


class Rendering(NamedTuple):
    """The output, and the choice that led to it: `plan.fates(budget)` says what became of each block."""

    text: str
    nodes: int
    plan: _core.Plan
    budget: int | None
    """The estimated tokens that the core was given to spend."""
    is_cut: bool


def render(page: _core.Page, options: RenderOptions) -> Rendering:
    policy = resolve(options.intent, options.rules)
    urls = options.format == "markdown" if options.urls is None else options.urls
    compiled = policy._compiled if policy else None
    plan = _core.Plan(
        page, compiled, options.focus, options.format, urls, options.images, options.comments, options.lean
    )
    limit = (policy.budget if policy and options.max_tokens is None else options.max_tokens) or None
    header = Header(policy.name if policy else None, limit, plan.is_outline)
    yaml = front_matter(page) if options.front_matter and options.format != "json" else ""
    has_header = options.format in ("semantic", "json")
    if plan.is_outline and not has_header and not page.is_empty:
        warnings.warn("nothing matches the intent, so this is the page's outline", SemdomWarning, stacklevel=3)

    def attempt(budget: int | None) -> Rendering:
        columns, is_cut = plan.render(budget)
        return Rendering(yaml + lay_out(page, columns, options.format, header), columns.nodes, plan, budget, is_cut)

    if limit is None:
        return attempt(None)
    reserved = (
        HEADER_TOKENS + _core.estimate_tokens(f"{page.title} {page.url or ''} {header.task}") if has_header else 0
    )
    guess = max(limit - reserved, limit // 2)
    if options.max_tokens is None:
        return attempt(guess)
    return _fit(attempt, lambda text: tokens.count(text, options.tokenizer), limit, guess)


def _fit(attempt: Callable[[int], Rendering], count: Callable[[str], int], limit: int, budget: int) -> Rendering:
    """Search for the estimated budget whose output has the most tokens that are within `limit`."""
    best, best_size = None, -1
    fits, too_large = -1, 1 << 40
    tries = 0
    while best is None or (tries < MOST_TRIES and too_large - fits > 1):
        result = attempt(budget)
        size = count(result.text)
        tries += 1
        if size > limit:
            if budget == 0:
                raise OptionError(f"max_tokens={limit} is too small: the header alone takes {size} tokens")
            too_large = budget
        else:
            fits = budget
            if size > best_size:
                best, best_size = result, size
            if not result.is_cut or limit - size <= limit // 50:
                return result
        budget += (limit - size) * max(budget, 1) // max(size, budget, 1) if size > limit else limit - size
        # Where the estimate is no guide, halving the range ends the search soon.
        if not fits < budget < too_large or (best is None and tries > 3):
            budget = (fits + too_large) // 2
    return best
