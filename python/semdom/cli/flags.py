"""Flags made from the library's options, so that the two cannot differ."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import click

from semdom.options import Option, ParseOptions, RenderOptions

Command = TypeVar("Command", bound=Callable[..., Any])

output_flag = click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to this file, not standard output."
)


def option_flags(*, only: Collection[str] | None = None, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command a flag for each option of `convert`. One that is not set arrives as None."""

    def decorate(command: Command) -> Command:
        for name, declared in reversed((RenderOptions.declared | ParseOptions.declared).items()):
            if declared.flag and name not in without and (only is None or name in only):
                command = _flag(name, declared)(command)
        return command

    return decorate


def _flag(name: str, declared: Option) -> Callable[[Command], Command]:
    flag = name.replace("_", "-")
    accepts = declared.accepts[0] if isinstance(declared.accepts, tuple) else declared.accepts
    if accepts is bool:
        names = f"--{flag}" if declared.default is False else f"--{flag}/--no-{flag}"
        return click.option(names, name, is_flag=True, default=None, help=declared.help)
    kind = click.Choice(declared.choices) if declared.choices else accepts
    default = "" if declared.default is None else f"  [default: {declared.default}]"
    return click.option(f"--{flag}", name, type=kind, metavar=declared.metavar, help=declared.help + default)
