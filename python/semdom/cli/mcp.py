"""`semdom mcp`."""

import signal
import sys
from typing import Any

import click

from semdom.cli.flags import declared_flags
from semdom.cli.streams import CommandError
from semdom.extras import check_installed
from semdom.live.options import SessionOptions


@click.command("mcp")
@declared_flags(SessionOptions.declared)
def command(**options: Any) -> None:
    """Serve a browser to an agent, by MCP over standard input and output.

    \b
    Example:
      claude mcp add semdom -- semdom mcp --allowed-hosts 'example.org,*.example.org'
    """
    if None in (sys.__stdin__, sys.__stdout__):
        raise CommandError("the MCP server talks over standard input and output, and one of them is closed")
    for package in ("mcp", "playwright"):
        check_installed(package, "the MCP server", "mcp")
    import asyncio

    from semdom.live import AsyncSession
    from semdom.live.mcp_server import serve

    # A KeyboardInterrupt would wait for the SDK's thread, which waits for input. The browser ends with the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve(AsyncSession(**options)))
