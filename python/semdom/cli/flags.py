"""Flags made from the library's options, so that the two cannot differ."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from semdom.options import FetchOptions, Option, ParseOptions, RenderOptions

Command = TypeVar("Command", bound=Callable[..., Any])

output_flag = click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to this file, not standard output."
)


def _read_headers(_: click.Context, __: click.Parameter, lines: tuple[str, ...]) -> dict[str, str]:
    if not all(":" in line for line in lines):
        raise click.BadParameter("write it as 'Name: value'")
    return dict(line.split(":", 1) for line in lines)


header_flag = click.option(
    "-H",
    "--header",
    "headers",
    multiple=True,
    metavar="'NAME: VALUE'",
    help="Send this to the URL's own origin. Can be repeated.",
    callback=_read_headers,
)


def option_flags(*, only: Collection[str] | None = None) -> Callable[[Command], Command]:
    """Give a command a flag for each option of `convert`. One that is not set arrives as None."""
    both = RenderOptions.declared | ParseOptions.declared
    return declared_flags({name: both[name] for name in both if only is None or name in only})


def fetch_flags(command: Command) -> Command:
    """Give a command the flags for loading a URL."""
    return declared_flags(FetchOptions.declared)(header_flag(command))


def page_command(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A command that reads one page with the options of `convert`, and writes one result."""
    source = click.argument("source", metavar="FILE|URL|-")
    return lambda command: click.command(name)(source(output_flag(option_flags()(fetch_flags(command)))))


def declared_flags(options: Mapping[str, Option]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, declared in reversed(list(options.items())):
            if declared.flag:
                command = _flag(name, declared)(command)
        return command

    return decorate


def _flag(name: str, declared: Option) -> Callable[[Command], Command]:
    flag = name.replace("_", "-")
    if declared.kind is bool:
        names = f"--{flag}" if declared.default is False else f"--{flag}/--no-{flag}"
        return click.option(names, name, is_flag=True, default=None, help=declared.help)
    kind = click.Choice(declared.choices) if declared.choices else declared.kind
    default = "" if declared.default is None else f"  [default: {declared.default}]"
    return click.option(f"--{flag}", name, type=kind, metavar=declared.metavar, help=declared.help + default)
