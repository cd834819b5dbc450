"""The `semdom` command. Each subcommand has a module, which is imported only when it runs."""

from __future__ import annotations

import atexit
import gc
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from semdom import OptionError, SemdomError, SemdomWarning, __version__
from semdom.cli.streams import INTERRUPTED, CommandError, discard, replace_closed_streams, tell

# In the order of `--help`. Each names a module of this package that has a `command`.
COMMANDS = [
    "convert",
    "chunks",
    "extract",
    "diff",
    "stats",
    "explain",
    "batch",
    "snapshot",
    "mcp",
    "browse",
    "hook",
    "serve",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"semdom.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        replace_closed_streams()
        try:
            return super().main(*arguments, **keywords)
        except OSError as error:  # What click prints itself, such as help to a full disk.
            discard(sys.stdout)
            tell(f"Error: {error}")
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", SemdomWarning)
                warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
                return super().invoke(ctx)
        except SemdomError as error:
            raise CommandError(str(error), 2 if isinstance(error, OptionError) else 1) from None
        except KeyboardInterrupt:  # click would exit with 1, which from `diff` means that the pages differ.
            raise CommandError("interrupted", INTERRUPTED) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="semdom", message="%(prog)s %(version)s")
def main() -> None:
    """Turn a web page into the least text that lets a language model do its task.

    \b
    Example:
      semdom convert page.html --intent "find pricing"
    """
    # At exit Python searches every module's objects for cycles, which takes longer than converting a page.
    atexit.register(gc.freeze)
