"""`semdom hook`."""

import json
import shlex
import sys

import click

from semdom.cli.streams import write


@click.command("hook")
@click.option("--settings", is_flag=True, help="Print what to add to .claude/settings.json, and exit.")
@click.option("--intent", default="read content", show_default=True, help="What to keep of each page; '' for all.")
@click.option(
    "--max-tokens", type=click.IntRange(0), default=10_000, show_default=True, metavar="N", help="0 lifts the limit."
)
@click.pass_context
def command(context: click.Context, settings: bool, intent: str, max_tokens: int) -> None:
    """Replace the result of Claude Code's WebFetch with the page's clean Markdown.

    A PostToolUse hook: it reads the event on standard input. On any failure the original result stands.
    """
    if settings or sys.stdin.isatty():
        words = [sys.executable, "-m", "semdom", "hook"]
        for name, value in context.params.items():
            if name != "settings" and context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                words += [f"--{name.replace('_', '-')}", str(value)]
        # Or a file in the project's folder could be imported in place of ours.
        words.insert(1, "-P" if sys.version_info >= (3, 11) else "-I")
        entry = {"matcher": "WebFetch", "hooks": [{"type": "command", "command": shlex.join(words), "timeout": 30}]}
        write(json.dumps({"hooks": {"PostToolUse": [entry]}}, indent=2) + "\n", None)
        return
    try:
        from semdom.fetching.hook import answer

        output = answer(json.load(sys.stdin.buffer), intent=intent, max_tokens=max_tokens)
    except Exception as error:
        click.echo(f"semdom hook: the result is unchanged: {type(error).__name__}: {error}", err=True)
        return
    if output:
        write(json.dumps(output) + "\n", None)
