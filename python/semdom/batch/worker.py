"""A worker process, and the pipes to it.

It is a fresh interpreter and not a `multiprocessing` child, so it is safe beside threads, never imports the caller's
script, and ends by itself when the coordinator is killed and the pipes close.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import IO

from semdom.batch.events import Event, Task, describe
from semdom.errors import SemdomError

# Ctrl-C reaches the whole process group, and is the coordinator's to handle.
_PROGRAM = """\
import sys
sys.path[:] = sys.argv[1:]
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
from semdom.batch.work import serve
serve()
"""
_ENVIRONMENT = {
    # pyarrow imports NumPy, whose idle threads would spin on the other workers' cores.
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would give each group of pages' memory back to the system, and fault it in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(8 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(32 << 20),
}
_PIPE_BYTES = 1 << 20


class WorkerDied(Exception):
    """The message says how."""


class Worker:
    """Starts on first use, and again after a death. One thread runs tasks on it; any may close it."""

    def __init__(self, packed_settings: bytes) -> None:
        self._settings = packed_settings
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._has_settings = False

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerDied("closed")
            if self._process is None:
                command = [sys.executable, "-c", _PROGRAM, *sys.path]
                env = {**_ENVIRONMENT, **os.environ}
                try:
                    self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
                except OSError as error:
                    raise SemdomError(f"cannot start a worker: {describe(error)}") from None
                self._has_settings = False
            return self._process

    def run(self, task: Task) -> Iterator[list[Event]]:
        process = self.start()
        assert process.stdin
        assert process.stdout
        try:
            if not self._has_settings:
                send(process.stdin, self._settings)
                self._has_settings = True
            send(process.stdin, task)
            while isinstance(message := pickle.load(process.stdout), list):
                yield message
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerDied(self._stop()) from None
        if message is not None:
            raise message

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> str:
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return "closed"
        process.kill()
        status = process.wait()
        for pipe in (process.stdin, process.stdout):
            with contextlib.suppress(OSError):
                if pipe:
                    pipe.close()
        return (signal.strsignal(-status) or f"signal {-status}") if status < 0 else f"exit status {status}"


def open_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """The worker's ends: the pipe that brings tasks, and the one that takes replies."""
    pipes = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not end up among the replies.
    if sys.platform == "linux":
        import fcntl

        # At the default 64 KB, a few pages take dozens of switches between the two processes.
        for pipe in pipes:
            with contextlib.suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return pipes


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()
