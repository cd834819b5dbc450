"""`semdom diff`."""

from pathlib import Path
from typing import Any, Literal

import click

from semdom import SemdomError
from semdom.changes import diff
from semdom.cli.flags import fetch_flags, option_flags, output_flag
from semdom.cli.streams import CommandError, read_page, render_options, write
from semdom.options import ParseOptions


@click.command("diff")
@click.argument("old")
@click.argument("new")
@output_flag
@click.option("--format", type=click.Choice(["diff", "json"]), default="diff", show_default=True)
@option_flags(only=["intent", "max_tokens", "rules", *ParseOptions.declared])
@fetch_flags
def command(old: str, new: str, output: Path | None, format: Literal["diff", "json"], **flags: Any) -> None:
    """Say what changed between two pages. Exits 0 if nothing did, 1 if they differ and 2 on any failure.

    \b
    Examples:
      semdom diff monday.html tuesday.html
      semdom diff monday.html tuesday.html --intent "find pricing" --format json
    """
    if old == new == "-":
        raise click.UsageError("only one of the two pages can come from standard input")
    options = render_options(flags)
    try:
        changes = diff(read_page(old, flags), read_page(new, flags), **options)
        write(changes.render(format=format), output)
    except (SemdomError, CommandError) as error:
        raise CommandError(str(error), exit_code=2) from None
    raise SystemExit(1 if changes else 0)
