"""`semdom convert`."""

from pathlib import Path
from typing import Any

from semdom.cli.flags import page_command
from semdom.cli.streams import read_page, render_options, write


@page_command("convert")
def command(source: str, output: Path | None, **flags: Any) -> None:
    """Convert one page: HTML, MHTML or a CDP snapshot, gzipped or not.

    \b
    Examples:
      semdom convert page.html --intent "find pricing"
      semdom convert page.html --intent "read content" --format markdown -o page.md
      semdom convert page.html --select main --exclude .advert --format text
      semdom convert https://example.org --render always
      curl -s https://example.org | semdom convert - --url https://example.org
    """
    options = render_options(flags)
    write(read_page(source, flags).render(**options), output)
