"""`semdom stats`."""

import math
from pathlib import Path
from typing import Any

import click

from semdom.cli.flags import page_command
from semdom.cli.streams import read_page, render_options, write
from semdom.reports import stats


@page_command("stats")
@click.option("--price", type=click.FloatRange(0, 1e9), metavar="AMOUNT", help="What a million tokens cost.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def command(source: str, output: Path | None, price: float | None, as_json: bool, **flags: Any) -> None:
    """Count nodes and tokens after each stage, and say what was saved.

    \b
    Example:
      semdom stats page.html --intent "find pricing" --price 3
    """
    if price is not None and math.isnan(price):
        raise click.BadParameter("nan is not an amount", param_hint="--price")
    options = render_options(flags)
    stages = stats.measure(read_page(source, flags)._core, options)
    write((stats.as_json if as_json else stats.as_table)(stages, price), output)
