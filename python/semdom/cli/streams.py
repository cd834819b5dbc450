"""Where commands read their pages and write their results and errors."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import click

from semdom import InputError, Page, parse
from semdom.options import FetchOptions, ParseOptions, RenderOptions

# What shells report for Ctrl-C.
INTERRUPTED = 130


class CommandError(click.ClickException):
    """An error as one line on standard error."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(" ".join(message.splitlines()))
        self.exit_code = exit_code  # type: ignore[misc, unused-ignore]

    def show(self, file: IO[Any] | None = None) -> None:
        tell(f"Error: {self.message}")


def replace_closed_streams() -> None:
    """Or the next file to be opened would take the stream's number. Reading input and writing output still fail."""
    for name, mode, access in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="replace"))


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
    except OSError as error:
        raise InputError(f"cannot read standard input: {error.strerror}") from None
    except InputError as error:
        if argument != "-" and str(Path(argument)) in str(error):
            raise
        from semdom.batch.readers.sniff import has_crawl_name

        hint = ": use `semdom batch` for a crawl" if has_crawl_name(argument) else ""
        raise InputError(f"{'standard input' if argument == '-' else argument}: {error}{hint}") from None


def _among(flags: Mapping[str, Any], declared: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if name in declared}


def write(text: str, path: Path | None) -> None:
    """Write UTF-8 with Unix line ends, whatever the locale. A reader that has gone has what it wanted."""
    data = text.encode()
    try:
        if path is None or str(path) == "-":
            _print(data)
        elif path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            _replace(path.resolve(), data)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise CommandError(f"cannot write {path or 'to standard output'}: {error.strerror}") from None


def tell(line: str) -> None:
    """Write to standard error. The work and its exit status are the same if nobody listens there."""
    try:
        click.echo(line, err=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: IO[str]) -> None:
    """After a failed write, or Python would try the same bytes again at exit, and print a second error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _print(data: bytes) -> None:
    rest = memoryview(data)
    try:
        while rest:  # Under PYTHONUNBUFFERED, a disk that fills takes a part and raises nothing.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError:
        discard(sys.stdout)
        raise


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
