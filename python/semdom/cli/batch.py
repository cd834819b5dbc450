"""`semdom batch`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, get_args

import click

import semdom
from semdom.batch.settings import DEFAULT_SHARD_SIZE, OutputKind
from semdom.cli.flags import Command, option_flags
from semdom.cli.progress import ProgressDisplay, summarise
from semdom.cli.streams import CommandError


def _field_flag(name: str, holds: str) -> Callable[[Command], Command]:
    help = f"The JSONL field or Parquet column that holds {holds}."
    return click.option(f"--{name}-field", default=name, show_default=True, metavar="NAME", help=help)


@click.command("batch")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--out", required=True, metavar="DIR", help="The folder to write, or to resume.")
@click.option(
    "--as",
    "as_",
    type=click.Choice(get_args(OutputKind)),
    default="files",
    show_default=True,
    help="A file for each page, or shards of records.",
)
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="How many workers.  [default: one a core]")
@click.option("--ray", metavar="ADDRESS", help="Convert on this Ray cluster: HOST:PORT or auto.")
@click.option(
    "--shard-size",
    type=click.IntRange(1),
    default=DEFAULT_SHARD_SIZE,
    show_default=True,
    metavar="N",
    help="The most pages in a shard.",
)
@_field_flag("html", "the page")
@_field_flag("id", "its id")
@_field_flag("url", "its URL")
@click.option("-q", "--quiet", is_flag=True, help="Print no progress, and no summary unless something failed.")
@option_flags()
def command(inputs: tuple[str, ...], out: str, quiet: bool, **options: Any) -> None:
    """Convert a crawl: saved pages, WARC, JSONL or Parquet, as files, globs, folders or URLs.

    After an interruption, the same command finishes the job. Bad pages are listed in DIR/errors, and make the exit
    status 3.

    \b
    Examples:
      semdom batch saved/ --out text/ --intent "read content" --format markdown
      semdom batch 'crawl/*.warc.gz' --out corpus/ --as parquet --intent "read content" --format text
      semdom batch pages.jsonl.zst --out corpus/ --as jsonl --html-field content
    """
    display = ProgressDisplay()
    try:
        summary = semdom.convert_batch(inputs, out, progress=None if quiet else display.show, **options)
    except KeyboardInterrupt:
        raise CommandError("interrupted: the same command will go on from the last shard", 130) from None
    finally:
        display.clear()
    if summary.failed or not quiet:
        click.echo(summarise(summary, out, options["as_"]), err=True)
    if summary.failed:
        sys.exit(3)
