"""The client of `semdom browse`: finds the session's socket, starts its daemon, and asks it one thing."""

from __future__ import annotations

import json
import os
import re
import socket
import stat
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from semdom.errors import ActionError, BrowserError, OptionError


def socket_path(name: str) -> Path:
    """In a folder that only this user can enter."""
    if not hasattr(socket, "AF_UNIX"):
        raise BrowserError("semdom browse needs Unix sockets: use semdom mcp on this system")
    if not re.fullmatch(r"\w[\w.-]{0,31}", name, re.ASCII):
        raise OptionError(f"a session's name is up to 32 letters, digits, dots and dashes, not {name!r}")
    folder = Path(os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir()) / f"semdom-{os.getuid()}"
    try:
        folder.mkdir(0o700, exist_ok=True)
        found = folder.lstat()
    except OSError as error:
        raise BrowserError(f"cannot make {folder}: {error.strerror}") from None
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise BrowserError(f"{folder} is not a private folder of yours: remove it, or set XDG_RUNTIME_DIR")
    return folder.absolute() / f"{name}.sock"


def ask(path: Path, request: dict[str, Any]) -> str | None:
    """The daemon's reply, or None if none is running."""
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(path))
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        except OSError as error:
            raise BrowserError(f"cannot reach {path}: {error.strerror or error}") from None
        try:
            connection.sendall(json.dumps(request).encode() + b"\n")
            with connection.makefile("rb") as answers:
                answer = json.loads(answers.readline())
        except (OSError, ValueError):
            raise BrowserError("the browser ended before it answered: run `semdom browse open URL` again") from None
    if "error" in answer:
        raise (OptionError if answer["is_wrong_call"] else ActionError)(answer["error"])
    return str(answer["text"])


def start(path: Path, options: dict[str, Any], idle_seconds: float) -> None:
    """Start a daemon, and return once it listens. The options go by a pipe, where no other user can read them."""
    import_module("semdom.live.browser")  # Says how to install Playwright, where it is missing.
    daemon = subprocess.Popen(
        [sys.executable, "-m", "semdom.live.daemon.server"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=path.parent,
        start_new_session=True,
    )
    assert daemon.stdin
    assert daemon.stdout
    with daemon.stdin:
        daemon.stdin.write(json.dumps({"path": str(path), "options": options, "idle": idle_seconds}).encode())
    with daemon.stdout:
        verdict = daemon.stdout.readline().decode().strip()
    daemon.returncode = 0  # It outlives this command, by design.
    if verdict != "ready":
        raise OptionError(verdict) if verdict else BrowserError("the browser's daemon did not start")
