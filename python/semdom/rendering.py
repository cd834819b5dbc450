"""From a parsed page and options to the finished output."""

from __future__ import annotations

from typing import NamedTuple

from semdom import _core, tokens
from semdom.errors import OptionError
from semdom.intent import resolve
from semdom.markdown import lay_out
from semdom.markdown.front_matter import front_matter
from semdom.options import RenderOptions


class Rendering(NamedTuple):
    """The output, and the choice that led to it: `plan.fates(budget)` says what became of each block."""

    text: str
    plan: _core.Plan
    budget: int | None


def render(page: _core.Page, options: RenderOptions) -> str:
    return choose(page, options).text


def choose(page: _core.Page, options: RenderOptions) -> Rendering:
    intent = resolve(options.intent, options.rules)
    task = intent.text if intent else None
    urls = options.format == "markdown" if options.urls is None else options.urls
    policy = intent.policy if intent else None
    plan = _core.Plan(page, policy, options.focus, options.format, urls, options.images, options.comments, options.lean)
    head = front_matter(page) if options.front_matter and options.format != "json" else ""

    def attempt(budget: int | None) -> Rendering:
        return Rendering(head + lay_out(page, plan.render(budget), options.format, task), plan, budget)

    if not options.max_tokens:
        return attempt(intent.budget if intent and options.max_tokens is None else None)
    budget = options.max_tokens
    while (over := tokens.count((result := attempt(budget)).text, options.tokenizer) - options.max_tokens) > 0:
        if budget == 0:
            raise OptionError(f"max_tokens={options.max_tokens} is too small for the header")
        budget = max(budget - over, 0)
    return result
