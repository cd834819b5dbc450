"""`semdom chunks`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from semdom.cli.flags import declared_flags, fetch_flags, option_flags, output_flag
from semdom.cli.streams import read_page, render_options, write
from semdom.options import ChunkOptions, ParseOptions, RenderOptions
from semdom.page.chunks import checked

_OWN_FLAGS = ChunkOptions.declared | {"format": RenderOptions.declared["format"]._replace(default="markdown")}
_SHARED_FLAGS = {*RenderOptions.declared, *ParseOptions.declared} - {*_OWN_FLAGS, "front_matter"}


@click.command("chunks")
@click.argument("source", metavar="FILE|URL|-")
@output_flag
@declared_flags(_OWN_FLAGS)
@option_flags(only=_SHARED_FLAGS)
@fetch_flags
def command(source: str, output: Path | None, max_tokens: int, overlap: int, **flags: Any) -> None:
    """Cut one page into pieces for a search index, and print a line of JSON for each.

    \b
    Examples:
      semdom chunks manual.html --url https://docs.example/manual --intent "read content"
      semdom chunks README.md --max-tokens 256 --overlap 32 -o chunks.jsonl
    """
    options = render_options(flags)
    checked(max_tokens, overlap, options)
    chunks = read_page(source, flags).chunks(max_tokens, overlap, **options)
    write("".join(json.dumps(asdict(chunk), ensure_ascii=False) + "\n" for chunk in chunks), output)
