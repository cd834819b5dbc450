"""`semdom explain`."""

from pathlib import Path
from typing import Any

import click

from semdom.cli.flags import fetch_flags, option_flags, output_flag
from semdom.cli.streams import read_page, write
from semdom.options import ParseOptions, RenderOptions
from semdom.reports.explain import explain


@click.command("explain")
@click.argument("source", metavar="FILE|URL|-")
@output_flag
@option_flags()
@fetch_flags
def command(source: str, output: Path | None, **options: Any) -> None:
    """Write an HTML page that shows what was kept, what was dropped, and why.

    \b
    Example:
      semdom explain page.html --intent "find pricing" -o why.html
    """
    parsing = {name: options.pop(name) for name in ParseOptions.declared}
    write(explain(read_page(source, **parsing)._core, RenderOptions(**options)), output)
