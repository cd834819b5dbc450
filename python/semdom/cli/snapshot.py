"""`semdom snapshot`."""

from pathlib import Path
from typing import Any

import click

from semdom.cli.flags import declared_flags, header_flag, output_flag
from semdom.cli.streams import write
from semdom.live.options import SessionOptions

_FLAGS = ("headed", "chromium", "cdp_url", "storage_state", "allowed_hosts", "allow_file", "timeout")


@click.command("snapshot")
@click.argument("url")
@output_flag
@header_flag
@declared_flags({name: SessionOptions.declared[name] for name in _FLAGS})
def command(url: str, output: Path | None, headers: dict[str, str], **options: Any) -> None:
    """Save a live page, with its frames and without its secrets, to convert or diff offline.

    \b
    Example:
      semdom snapshot https://example.org -o page.json
    """
    from semdom.fetching.headers import checked_headers
    from semdom.live import snapshot_file
    from semdom.live.browser import single_page
    from semdom.live.secrets import Secrets

    capture = single_page.capture(url, checked_headers(headers), **options)
    write(snapshot_file.to_file(capture, None, Secrets()), output)
