"""From a parsed page and options to the finished output."""

from semdom import _core
from semdom.markdown import lay_out
from semdom.markdown.front_matter import front_matter
from semdom.options import RenderOptions


def render(page: _core.Page, options: RenderOptions) -> str:
    urls = options.format == "markdown" if options.urls is None else options.urls
    head = front_matter(page) if options.front_matter and options.format != "json" else ""
    return head + lay_out(page, page.render(options.format, urls, options.images), options.format, task=None)
