"""`semdom serve`."""

import os
from typing import Any

import click

from semdom.cli.flags import declared_flags
from semdom.cli.streams import tell
from semdom.extras import check_installed
from semdom.service.options import ServiceOptions


@click.command("serve")
@declared_flags(ServiceOptions.declared)
def command(token: str | None, **flags: Any) -> None:
    """Serve pages as Markdown over HTTP, to clients of defuddle.md or Jina Reader and to any other program.

    \b
    Example:
      semdom serve
      curl localhost:8000/https://example.org -H 'X-Intent: find pricing'
    """
    # An unset shell variable must not open the service.
    if token is not None and not token.strip():
        raise click.BadParameter("it is empty", param_hint="--token")
    options = ServiceOptions(token=(token or os.environ.get("SEMDOM_TOKEN", "")).strip() or None, **flags)
    for package in ("starlette", "uvicorn", "python_multipart"):
        check_installed(package, "the service", "serve")
    if options.render:
        check_installed("playwright", "--render", "live")
    from semdom.service.server import serve

    serve(options, lambda url: tell(f"Listening on {url}"))
