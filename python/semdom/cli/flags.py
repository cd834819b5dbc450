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


def option_flags(*, only: Collection[str] | None = None, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command a flag for each option of `convert`. One that is not set arrives as None."""

    both = RenderOptions.declared | ParseOptions.declared
    return declared_flags({name: both[name] for name in both if name not in without and (only is None or name in only)})


def declared_flags(options: Mapping[str, Option], **details: Any) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, declared in reversed(list(options.items())):
            if declared.flag:
                command = _flag(name, declared, **details)(command)
        return command

    return decorate


def fetch_flags(command: Command) -> Command:
    """Give a command the flags for loading a URL. They go straight to `read_page`, not through the command."""
    return declared_flags(FetchOptions.declared, **_FOR_READ_PAGE)(header_flag(command))


def fetch_options() -> dict[str, Any]:
    """What the running command's `fetch_flags` were set to."""
    context = click.get_current_context(silent=True)
    return context.meta.setdefault("semdom.fetch", {}) if context else {}


def _keep(_: click.Context, flag: click.Parameter, value: object) -> None:
    fetch_options()[str(flag.name)] = value


def _keep_headers(context: click.Context, flag: click.Parameter, lines: tuple[str, ...]) -> None:
    if not all(":" in line for line in lines):
        raise click.BadParameter("write it as 'Name: value'")
    _keep(context, flag, dict(line.split(":", 1) for line in lines))


_FOR_READ_PAGE = {"expose_value": False, "callback": _keep}
header_flag = click.option(
    "-H",
    "--header",
    "headers",
    multiple=True,
    metavar="'NAME: VALUE'",
    help="Send this to the URL's own origin. Can be repeated.",
    expose_value=False,
    callback=_keep_headers,
)


def _flag(name: str, declared: Option, **details: Any) -> Callable[[Command], Command]:
    flag = name.replace("_", "-")
    accepts = declared.accepts[0] if isinstance(declared.accepts, tuple) else declared.accepts
    if accepts is bool:
        names = f"--{flag}" if declared.default is False else f"--{flag}/--no-{flag}"
        return click.option(names, name, is_flag=True, default=None, help=declared.help, **details)
    kind = click.Choice(declared.choices) if declared.choices else accepts
    default = "" if declared.default is None else f"  [default: {declared.default}]"
    return click.option(f"--{flag}", name, type=kind, metavar=declared.metavar, help=declared.help + default, **details)
