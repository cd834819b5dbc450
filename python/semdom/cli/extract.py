"""`semdom extract`."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from semdom.cli.flags import fetch_flags, option_flags, output_flag
from semdom.cli.streams import read_page, tell, write
from semdom.options import ParseOptions
from semdom.records import KINDS
from semdom.records.formats import as_csv, as_jsonl, as_table


@click.command("extract")
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("source", metavar="FILE|URL|-")
@click.option(
    "--as",
    "layout",
    type=click.Choice(["jsonl", "csv", "table"]),
    help="How to print the records.  [default: table on a terminal, else jsonl]",
)
@output_flag
@option_flags(only=ParseOptions.declared)
@fetch_flags
def command(kind: str, source: str, layout: str | None, output: Path | None, **flags: Any) -> None:
    """Print a page's offers, posts, items, tables, links or declared data as records.

    \b
    Examples:
      semdom extract offers shop.html
      semdom extract posts https://example.org/forum/topic-1 --as csv -o posts.csv
    """
    if kind == "data" and layout not in (None, "jsonl"):
        raise click.UsageError("declared data is nested, so it can only be printed as jsonl")
    if layout is None and kind != "data":
        is_csv = output is not None and output.suffix.lower() == ".csv"
        layout = "csv" if is_csv else "table" if output is None and sys.stdout.isatty() else "jsonl"
    records = getattr(read_page(source, flags), kind)()
    if layout == "csv":
        write(as_csv(KINDS[kind], records), output)
    elif layout == "table":
        write(as_table(KINDS[kind], records, shutil.get_terminal_size((120, 24)).columns), output)
        if not records:
            tell(f"The page has no {kind}.")
    else:
        write(as_jsonl(records), output)
