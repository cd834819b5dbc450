"""`semdom diff`."""

from pathlib import Path
from typing import Any, Literal

import click

from semdom import SemdomError
from semdom.changes import diff
from semdom.cli.flags import fetch_flags, option_flags, output_flag
from semdom.cli.streams import CommandError, read_page, render_options, write
from semdom.options import ParseOptions
from semdom.records.changes import compare_offers, describe
from semdom.records.formats import as_jsonl


@click.command("diff")
@click.argument("old")
@click.argument("new")
@output_flag
@click.option("--format", type=click.Choice(["diff", "json"]), default="diff", show_default=True)
@click.option(
    "--extract", type=click.Choice(["offers"]), help="List the offers that came, went or changed, in any order."
)
@option_flags(only=["intent", "max_tokens", "rules", *ParseOptions.declared])
@fetch_flags
def command(
    old: str, new: str, output: Path | None, format: Literal["diff", "json"], extract: str | None, **flags: Any
) -> None:
    """Say what changed between two pages. Exits 0 if nothing did, 1 if they differ and 2 on any failure.

    \b
    Examples:
      semdom diff monday.html tuesday.html
      semdom diff monday.html tuesday.html --intent "find pricing" --format json
      semdom diff monday.html tuesday.html --extract offers
    """
    if old == new == "-":
        raise click.UsageError("only one of the two pages can come from standard input")
    options = render_options(flags)
    if extract and any(value is not None for value in options.values()):
        raise click.UsageError("--extract compares all the offers, so it takes no --intent, --max-tokens or --rules")
    try:
        before, after = read_page(old, flags), read_page(new, flags)
        if extract:
            offers = compare_offers(before.offers(), after.offers())
            has_changed, text = bool(offers), as_jsonl(offers) if format == "json" else describe(offers)
        else:
            changes = diff(before, after, **options)
            has_changed, text = bool(changes), changes.render(format=format)
        write(text, output)
    except (SemdomError, CommandError) as error:
        raise CommandError(str(error), exit_code=2) from None
    raise SystemExit(1 if has_changed else 0)
