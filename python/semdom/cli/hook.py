"""`semdom hook`."""

import json
import os
import shlex
import sys
from typing import Any

import click

from semdom import addresses
from semdom.cli.streams import tell, write


@click.command("hook")
@click.option("--settings", is_flag=True, help="Print what to add to .claude/settings.json, and exit.")
@click.option("--intent", help="Always replace the result with what this keeps of the page; '' for all of it.")
@click.option(
    "--max-tokens", type=click.IntRange(0), default=10_000, show_default=True, metavar="N", help="0 lifts the limit."
)
@click.option("--via", metavar="URL", help="Instead, send WebFetch through the `semdom serve` at this address.")
@click.pass_context
def command(context: click.Context, settings: bool, intent: str | None, max_tokens: int, via: str | None) -> None:
    """Replace the result of Claude Code's WebFetch with the page's clean Markdown, where that is shorter.

    It reads the event on standard input. On any failure WebFetch works as it would without the hook.

    \b
    Examples:
      semdom hook --settings
      semdom hook --settings --via https://reader.example.org/t/TOKEN
    """
    given = {
        f"--{name.replace('_', '-')}": str(value)
        for name, value in context.params.items()
        if name != "settings" and context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
    }
    if settings or sys.stdin.isatty():
        if via is not None:
            _check_service(via, given)
        write(json.dumps(_settings("PostToolUse" if via is None else "PreToolUse", given), indent=2) + "\n", None)
        return
    try:
        from semdom.fetching import hook

        event = json.load(sys.stdin.buffer)
        if via is None:
            output = hook.replace_result(event, intent=intent, max_tokens=max_tokens)
        else:
            output = hook.redirect_call(event, service=addresses.checked(via), token=os.environ.get("SEMDOM_TOKEN"))
    except Exception as error:
        tell(f"semdom hook: the result is unchanged: {type(error).__name__}: {error}")
        return
    if output:
        write(json.dumps(output) + "\n", None)


def _check_service(via: str, given: dict[str, str]) -> None:
    if len(given) > 1:
        raise click.UsageError("--via takes no --intent or --max-tokens, since WebFetch cannot pass them on")
    if "?" in via or "#" in via:
        raise click.UsageError("--via takes the service's address, with no query")
    if addresses.origin(addresses.checked(via))[0] != "https":
        tell("Warning: WebFetch reaches only public hosts, over https")


def _settings(event: str, flags: dict[str, str]) -> dict[str, Any]:
    # Without -P or -I, a file in the project's folder could be imported in place of ours.
    arguments = ["-P" if sys.version_info >= (3, 11) else "-I", "-m", "semdom", "hook"]
    arguments += (word for flag in flags.items() for word in flag)
    # On Windows a command line may go to PowerShell or to Bash, which quote differently. `args` uses no shell.
    call = (
        {"command": sys.executable, "args": arguments}
        if sys.platform == "win32"
        else {"command": shlex.join([sys.executable, *arguments])}
    )
    return {"hooks": {event: [{"matcher": "WebFetch", "hooks": [{"type": "command", **call, "timeout": 30}]}]}}
