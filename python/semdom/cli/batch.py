"""`semdom batch`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, get_args

import click
from click.core import ParameterSource

import semdom
from semdom.batch.settings import DEFAULT_SHARD_SIZE, NetworkOptions, OutputKind
from semdom.cli.flags import Command, option_flags
from semdom.cli.progress import ProgressDisplay, summarise
from semdom.cli.streams import INTERRUPTED, CommandError, tell
from semdom.records import KINDS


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
    help="A file for each page, or shards of records. --chunks and --extract default to jsonl.",
)
@click.option("--chunks", type=click.IntRange(1), metavar="N", help="Write a row for each chunk of at most N tokens.")
@click.option("--overlap", type=click.IntRange(0), default=0, metavar="N", help="The tokens that a chunk may repeat.")
@click.option("--extract", type=click.Choice(tuple(KINDS)), help="Write a row for each record of this kind.")
@click.option("--json-object", is_flag=True, help="With --format json, write each page as an object, not a string.")
@click.option(
    "--page-metadata/--no-page-metadata", default=True, help="Write each page's title, language, date and hash."
)
@click.option("--base-url", metavar="URL", help="The address of the input folder, from which each file gets its own.")
@click.option("--fetch", is_flag=True, help="The inputs are lists of URLs, or sitemaps: fetch the pages in them.")
@click.option("--stylesheets/--no-stylesheets", default=True, help="With --fetch, load each page's stylesheets too.")
@click.option("--skip-error-pages", is_flag=True, help="Leave out the pages with a status of 400 or above.")
@click.option("--skip-duplicates", is_flag=True, help="Leave out the pages whose text the folder already has.")
@click.option("--drop-gone", is_flag=True, help="Remove the records of inputs that no longer exist.")
@click.option(
    "--retries",
    type=click.IntRange(0),
    default=NetworkOptions().retries,
    show_default=True,
    metavar="N",
    help="How often to repeat an HTTP request that failed.",
)
@click.option(
    "--timeout",
    type=float,
    default=NetworkOptions().timeout,
    show_default=True,
    metavar="SECONDS",
    help="How long a fetched page may take, and a crawl's server may be silent.",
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
    """Convert a crawl: saved pages, Markdown, WARC, WACZ, JSONL or Parquet, as files, globs, folders or URLs.

    After an interruption, the same command finishes the job. Bad pages are listed in DIR/errors, and make the exit
    status 3.

    \b
    Examples:
      semdom batch saved/ --out text/ --intent "read content" --format markdown
      semdom batch 'crawl/*.warc.gz' --out corpus/ --as parquet --intent "read content" --format text
      semdom batch pages.jsonl.zst --out corpus/ --as jsonl --html-field content
      semdom batch manual/ --out index/ --chunks 300 --intent "read content" --base-url https://docs.example/
      semdom batch --fetch urls.txt --out prices/ --extract offers --as parquet
    """
    noun = "chunk" if options["chunks"] else options["extract"] and "record"
    is_chosen = click.get_current_context().get_parameter_source("as_") is not ParameterSource.DEFAULT
    if noun and options["as_"] == "files":
        if is_chosen:
            raise semdom.OptionError(f"a row for each {noun} needs --as jsonl or --as parquet")
        options["as_"] = "jsonl"
    display = ProgressDisplay()
    try:
        summary = semdom.convert_batch(inputs, out, progress=None if quiet else display.show, **options)
    except KeyboardInterrupt:
        raise CommandError("interrupted: the same command will go on from the last shard", INTERRUPTED) from None
    finally:
        display.clear()
    if summary.failed or not quiet:
        tell(summarise(summary, out, options["as_"], noun))
    if summary.failed:
        sys.exit(3)
