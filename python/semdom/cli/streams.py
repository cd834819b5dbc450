"""Where commands read their pages and write their results and errors."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from semdom import InputError, Page, parse
from semdom.options import FetchOptions, ParseOptions, RenderOptions


class CommandError(click.ClickException):
    """An error as one line on standard error."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(" ".join(message.splitlines()))
        self.exit_code = exit_code  # type: ignore[misc, unused-ignore]


def render_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that `read_page` leaves. They are checked at once, so that a wrong call waits for no download."""
    options = _among(flags, RenderOptions.declared)
    RenderOptions(**options)
    return options


def read_page(argument: str, flags: Mapping[str, Any]) -> Page:
    """Parse the page that a command's argument names: a file, a URL, or `-` for standard input."""
    options = _among(flags, ParseOptions.declared)
    if argument.lower().startswith(("http://", "https://")):
        from semdom.fetching.single_page import fetch

        del options["url"]
        return fetch(argument, headers=flags["headers"], **_among(flags, FetchOptions.declared), **options)
    try:
        return parse(sys.stdin.buffer if argument == "-" else Path(argument), **options)
    except InputError as error:
        if argument != "-" and str(Path(argument)) in str(error):
            raise
        from semdom.batch.readers.sniff import has_crawl_name

        hint = ": use `semdom batch` for a crawl" if has_crawl_name(argument) else ""
        raise InputError(f"{'standard input' if argument == '-' else argument}: {error}{hint}") from None


def _among(flags: Mapping[str, Any], declared: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if name in declared}


def write(text: str, path: Path | None) -> None:
    """Write UTF-8 with Unix line ends, whatever the locale."""
    data = text.encode()
    try:
        if path is None or str(path) == "-":
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            _replace(path.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        if path is None:
            discard_output()
        raise CommandError(f"cannot write {path or 'to standard output'}: {error.strerror}") from None


def discard_output() -> None:
    """After a failed write, or Python would try the same bytes again at exit, and print a second error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _replace(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that it is never half written."""
    partial = path.with_name(f".semdom-{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
