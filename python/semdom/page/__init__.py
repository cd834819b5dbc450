"""The library's entry points: `parse` a page once, `render` it many times, or `convert` in one step."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

from semdom import _core
from semdom.errors import OptionError, SemdomWarning
from semdom.intent.policy import resolve
from semdom.options import ParseOptions, RenderOptions, split
from semdom.page import sources
from semdom.page.rendering import render

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from typing_extensions import Unpack

    from semdom.options import ChunkKeywords, ConvertKeywords, ParseKeywords, RenderKeywords
    from semdom.page.chunks import Chunk
    from semdom.page.element import Element
    from semdom.page.metadata import Metadata
    from semdom.page.sources import Source
    from semdom.records import Item, Link, Offer, Post, Table


class Page:
    """A parsed page. It never changes, and threads may share it. Get one from `parse`."""

    __slots__ = ("_content", "_core", "_options")

    def __init__(self, core: _core.Page, content: bytes | str, options: ParseOptions) -> None:
        self._core, self._content, self._options = core, content, options

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds all that was parsed, since the stylesheets' files may not be where it is loaded."""
        content = self._content
        if isinstance(content, str) and (ids := _core.ids_to_save(self._core)):
            import json

            content = json.dumps(json.loads(content.removeprefix("\ufeff")) | {"ids": json.loads(ids)})
        return _unpickle, (content, vars(self._options), dict(self._core.linked_sheets()))

    def __repr__(self) -> str:
        return f"<semdom.Page title={self.title!r} url={self.url!r}>"

    @property
    def title(self) -> str:
        """The text of the `title` element, or an empty string."""
        return self._core.title

    @property
    def url(self) -> str | None:
        """The URL that was given, or that the source records."""
        return self._core.url

    @property
    def metadata(self) -> Metadata:
        """The title, authors, date, language, description, site and canonical URL, found on first use."""
        from semdom.page.metadata import Metadata

        fields = self._core.metadata()
        return Metadata(**{**fields, "authors": tuple(fields["authors"])})

    @property
    def next_url(self) -> str | None:
        """The address of the next page of a list or an article. None on the last page, or where it is in doubt."""
        return self._core.next_url()

    def render(self, **options: Unpack[RenderKeywords]) -> str:
        """Return the page as text. `RenderKeywords` lists the options."""
        return render(self._core, RenderOptions(**options)).text

    def chunks(self, max_tokens: int = 512, overlap: int = 0, **options: Unpack[ChunkKeywords]) -> list[Chunk]:
        """Cut the page into pieces of at most `max_tokens`, in Markdown unless `format` says otherwise."""
        from semdom.page.chunks import checked, chunks

        return chunks(self._core, *checked(max_tokens, overlap, options))

    def element(self, id: int) -> Element:
        """Return the role, name, state, attributes and selector of the node with this id."""
        import json

        from semdom.page.element import Element

        described = self._core.element(id) if isinstance(id, int) and 0 <= id < 1 << 32 else None
        if described is None:
            raise OptionError(f"the page has no node with id {id!r}")
        return Element(**json.loads(described))

    def offers(self) -> list[Offer]:
        """Return what the page sells, in document order, except that a product page's own offer is first."""
        from semdom import records

        return records.offers(self._core)

    def posts(self) -> list[Post]:
        """Return the posts of a thread, or a page's answers, comments and reviews."""
        from semdom import records

        return records.posts(self._core)

    def items(self) -> list[Item]:
        """Return the page's main list, such as its stories, results or products, without menus and related links."""
        from semdom import records

        return records.items(self._core)

    def tables(self) -> list[Table]:
        """Return the tables of data. Those that only lay out other content are not among them."""
        from semdom import records

        return records.tables(self._core)

    def links(self) -> list[Link]:
        """Return the links that a reader can see or open."""
        from semdom import records

        return records.links(self._core)

    def data(self) -> list[dict[str, Any]]:
        """Return the objects that the page declares in JSON-LD and microdata, all in the shape of JSON-LD."""
        from semdom import records

        return records.data(self._core)


def parse(source: Source, **options: Unpack[ParseKeywords]) -> Page:
    """Parse HTML, Markdown, MHTML or a CDP snapshot, gzipped or not. A `str` is always markup, never a path or URL."""
    return _parse(source, ParseOptions(**options))


def convert(source: Source, **options: Unpack[ConvertKeywords]) -> str:
    """Parse a page and render it. Takes the options of both `parse` and `Page.render`."""
    parsing, rendering = split(options)
    return render(_parse(source, parsing)._core, rendering).text


def parse_quietly(
    source: Source, options: ParseOptions, stylesheet_at: Callable[[str], str | None] | None = None
) -> Page:
    """For callers that judge an empty page themselves. `stylesheet_at` gives the text of the sheet at a URL."""
    return _build(source, options, stylesheet_at)


def why_empty(page: Page) -> str:
    """The warning for a page that has nothing to print."""
    if not page._content or page._content.isspace():
        return "the input is empty"
    if page._options.select is not None:
        return f"nothing visible matches {page._options.select!r}"
    return "the page is empty: nothing on it is visible"


def check_options(options: Mapping[str, object]) -> None:
    """Raise for any option of `convert` that would fail on every page, such as a bad selector or rules file."""
    parsing, rendering = split(options)
    for selector in (parsing.select, parsing.exclude):
        if selector is not None:
            _core.check_selector(selector)
    if parsing.encoding is not None:
        _core.check_encoding(parsing.encoding)
    resolve(rendering.intent, rendering.rules)


def is_known_charset(label: str) -> bool:
    """Browsers ignore a charset that they do not know, and look in the page."""
    try:
        _core.check_encoding(label)
    except ValueError:
        return False
    return True


def _unpickle(content: bytes | str, options: dict[str, Any], sheets: dict[str, str]) -> Page:
    return _build(content, ParseOptions(**options), sheets.get)


def _build(source: Source, options: ParseOptions, stylesheet_at: Callable[[str], str | None] | None = None) -> Page:
    if not isinstance(source, (bytes, str)):
        source, options = sources.with_own_options(source, options)
    content, folder = sources.read(source, min(options.max_bytes, _core.HIGHEST_MAX_BYTES))
    core = _core.Page(
        content,
        options.url,
        options.encoding,
        options.input_format or "html",
        folder,
        options.root,
        options.select,
        options.exclude,
        options.include_hidden,
        options.max_bytes,
        stylesheet_at,
    )
    if core.style_limit and not options.include_hidden:
        message = f"hidden text may show, since the stylesheets were not applied in full: {core.style_limit}"
        warnings.warn(message, SemdomWarning, stacklevel=4)
    return Page(core, content, options)


def _parse(source: Source, options: ParseOptions) -> Page:
    page = _build(source, options)
    if options.select is None and page._core.is_script_shell:
        message = "the page is an empty shell that scripts fill, so it needs a browser: convert its URL instead"
        warnings.warn(message, SemdomWarning, stacklevel=3)
    # A caller who holds the markup can see that it is empty, and one who names a file cannot.
    elif page._core.is_empty and (options.select is not None or not isinstance(source, (str, bytes))):
        warnings.warn(why_empty(page), SemdomWarning, stacklevel=3)
    return page
