"""`semdom explain`."""

from pathlib import Path
from typing import Any

from semdom.cli.flags import page_command
from semdom.cli.streams import read_page, render_options, write
from semdom.options import RenderOptions
from semdom.reports.explain import explain


@page_command("explain")
def command(source: str, output: Path | None, **flags: Any) -> None:
    """Write an HTML page that shows what was kept, what was dropped, and why.

    \b
    Example:
      semdom explain page.html --intent "find pricing" -o why.html
    """
    options = render_options(flags)
    write(explain(read_page(source, flags)._core, RenderOptions(**options)), output)
