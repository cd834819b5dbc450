"""A page in pieces for retrieval. The core chooses the cuts, and calls back here to lay out and count each piece."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from semdom import _core, tokens
from semdom.errors import OptionError, SemdomWarning
from semdom.intent.policy import resolve
from semdom.layout import markdown, plain, view
from semdom.options import ChunkOptions, RenderOptions

if TYPE_CHECKING:
    from collections.abc import Mapping

    from semdom.options import Format


@dataclass(frozen=True, slots=True)
class Chunk:
    """A piece of a page that can be read, embedded and cited by itself."""

    text: str
    headings: tuple[str, ...]
    """The headings of the section that it starts in, outermost first."""
    url: str | None
    """The page's address, with the anchor of that section if it has one."""
    tokens: int
    """The exact count of `text`."""
    id: int | None
    """The view's id of its first node, not counting what it repeats."""


def checked(max_tokens: int, overlap: int, options: Mapping[str, object]) -> tuple[ChunkOptions, RenderOptions]:
    """The arguments of `Page.chunks`, with their defaults."""
    sizes = ChunkOptions(max_tokens=max_tokens, overlap=overlap)
    rendering = RenderOptions(**{**options, "format": options.get("format") or "markdown"})
    if sizes.overlap >= sizes.max_tokens:
        raise OptionError(f"overlap must be less than max_tokens, and {sizes.overlap} is not")
    if rendering.front_matter:
        raise OptionError("chunks have no front matter: take it from the page's metadata")
    return sizes, rendering


def chunks(page: _core.Page, sizes: ChunkOptions, options: RenderOptions) -> list[Chunk]:
    policy = resolve(options.intent, options.rules)
    urls = options.format == "markdown" if options.urls is None else options.urls
    compiled = policy._compiled if policy else None
    plan = _core.Plan(
        page, compiled, options.focus, options.format, urls, options.images, options.comments, options.lean
    )
    if plan.is_outline and not page.is_empty:
        warnings.warn("nothing matches the intent, so this is the page's outline", SemdomWarning, stacklevel=3)
    count = None if options.tokenizer is None else partial(tokens.count, tokenizer=options.tokenizer)
    found = _core.chunks(plan, sizes.max_tokens, sizes.overlap, partial(_lay_out, options.format), count)
    if (most := max((size for _, _, _, size, _ in found), default=0)) > sizes.max_tokens:
        raise OptionError(f"max_tokens={sizes.max_tokens} is too small: one character takes {most} tokens")
    return [Chunk(text, tuple(headings), url, size, id) for text, headings, url, size, id in found]


def _lay_out(format: Format, columns: _core.Columns, is_plain: bool) -> str:
    """The format's own text, without the header that a whole page has."""
    if is_plain:
        return plain.lay_out(columns).removesuffix("\n")
    if format == "markdown":
        return markdown.lay_out(columns).removesuffix("\n")
    if format == "semantic":
        return "\n".join(view._node_lines(columns))
    return "\n".join(columns.texts)
