"""`semdom browse`."""

import os
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from semdom import BrowserError, __version__
from semdom.cli.flags import declared_flags, option_flags
from semdom.cli.streams import write
from semdom.live.daemon import client
from semdom.live.options import ACTIONS, TAKES, SessionOptions

_view_flags = option_flags(only=["intent", "focus", "max_tokens"])
_PATHS = ("storage_state", "upload_dir", "output_dir")


def _print_skill(context: click.Context, _: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        write(files("semdom.live").joinpath("SKILL.md").read_text(encoding="utf-8"), None)
        context.exit()


@click.group("browse")
@click.option("--session", default="default", envvar="SEMDOM_SESSION", metavar="NAME", help="Use a separate browser.")
@click.option(
    "--skill", is_flag=True, is_eager=True, expose_value=False, callback=_print_skill, help="Print SKILL.md, and exit."
)
@click.pass_context
def command(context: click.Context, session: str) -> None:
    """Drive one browser from a shell, a command at a time.

    \b
    Example:
      semdom browse open https://example.org --intent login
      semdom browse act type 3 ada@example.org
      semdom browse act click 5
    """
    context.obj = session


def _ask(command: str, **arguments: Any) -> str | None:
    path = client.socket_path(click.get_current_context().obj)
    return client.ask(path, {"command": command, "version": __version__, **arguments})


def _print(reply: str | None) -> None:
    if reply is None:
        raise BrowserError("no browser is open: run `semdom browse open URL` first")
    write(reply, None)


@command.command("open")
@click.argument("url")
@_view_flags
@click.option(
    "--idle",
    type=click.FloatRange(1, 1e6),
    default=900,
    show_default=True,
    metavar="SECONDS",
    help="End the browser after so long without a command.",
)
@declared_flags(SessionOptions.declared)
def open_url(url: str, idle: float, **arguments: Any) -> None:
    """Go to a URL and print its view. Starts the browser if need be."""
    options = {name: value for name in SessionOptions.declared if (value := arguments.pop(name)) is not None}
    # The daemon has a folder of its own.
    for name, value in options.items():
        if name in _PATHS or (name == "chromium" and os.sep in value):
            options[name] = str(Path(value).expanduser().absolute())
    reply = _ask("open", url=url, options=options, **arguments)
    if reply is None:
        client.start(client.socket_path(click.get_current_context().obj), options, idle)
        reply = _ask("open", url=url, options=options, **arguments)
    _print(reply)


@command.command("act", context_settings={"ignore_unknown_options": True})
@click.argument("action", type=click.Choice(ACTIONS), metavar="ACTION")
@click.argument("words", nargs=-1, metavar="[ID] [VALUE]")
@click.option("--stdin", is_flag=True, help="Read the value from standard input, as a password should be.")
def act(action: str, words: tuple[str, ...], stdin: bool) -> None:
    """Do one action and print what changed.

    \b
      click ID    double_click ID    right_click ID    hover ID    drag ID ID
      type ID TEXT    write [ID] TEXT    select ID OPTION    fill ID=VALUE...
      press_key [ID] KEY    scroll [ID] [down|up|bottom|top|left|right]
      wait [SECONDS|TEXT|gone:TEXT]
      navigate URL    go_back    go_forward    switch_tab NUMBER
    """
    values = [*words, sys.stdin.read().removesuffix("\n").removesuffix("\r")] if stdin else list(words)
    if action == "fill" and values:
        values = ["\n".join(values)]
    takes = TAKES[action]
    is_value_alone = takes.value != "never" and (
        takes.id == "never" or (takes == ("maybe", "always") and len(values) == 1)
    )
    id = int(values.pop(0)) if values and not is_value_alone and values[0].isdecimal() and len(values[0]) < 11 else None
    if len(values) > 1:
        raise click.UsageError("an action takes an id and one value: put quotes around a value with spaces")
    _print(_ask("act", action=action, id=id, value=values[0] if values else None))


@command.command("view")
@_view_flags
def view(**arguments: Any) -> None:
    """Print the view again, without navigating."""
    _print(_ask("view", **arguments))


@command.command("screenshot")
@click.option("--full-page", is_flag=True, help="The whole page, not just the window.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Save it here.")
def screenshot(full_page: bool, output: Path | None) -> None:
    """Save a PNG and print its path."""
    _print(_ask("screenshot", full_page=full_page, output=output and str(output.absolute())))


@command.command("close")
def close() -> None:
    """End the browser."""
    write(_ask("close") or "No browser was open.\n", None)
