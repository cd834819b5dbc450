"""From a parsed page and options to the finished output."""

from semdom import _core
from semdom.markdown import lay_out
from semdom.options import RenderOptions


def render(page: _core.Page, options: RenderOptions) -> str:
    urls = options.format == "markdown" if options.urls is None else options.urls
    return lay_out(page, page.render(options.format, urls, options.images), options.format, task=None)
