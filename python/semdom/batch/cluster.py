"""The same tasks on a Ray cluster."""

from __future__ import annotations

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from semdom.batch.events import Event, Task, describe
from semdom.batch.work import run_task
from semdom.batch.worker import WorkerDied
from semdom.errors import OptionError, SemdomError
from semdom.extras import require


@contextmanager
def connect(address: str, packed_settings: bytes, jobs: int | None) -> Iterator[list[RayRunner]]:
    """Join a running cluster, unless this process already has, and give a runner for each task to keep in flight."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    ray = require("ray", "--ray", extra="ray")
    joined = not ray.is_initialized()
    if joined:
        _check_address(address)
        try:
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise SemdomError(f"cannot join the Ray cluster at {address}: {describe(error)}") from None
    try:
        # The pool repeats tasks itself, since it knows how much of each has arrived.
        remote = ray.remote(num_returns="streaming", max_retries=0)(_run_task)
        settings = ray.put(packed_settings)
        # Two a core, so that one is on its way while the other runs.
        count = jobs or 2 * max(1, int(ray.cluster_resources().get("CPU", 1)))
        yield [RayRunner(ray, remote, settings) for _ in range(count)]
    finally:
        if joined:
            ray.shutdown()


def _check_address(address: str) -> None:
    """Ray itself would go on trying a wrong address for minutes."""
    if address == "auto":
        return
    host, _, port = address.rpartition(":")
    if not host or "://" in host or not port.isdecimal() or int(port) > 65535:
        raise OptionError(f"--ray takes `auto` or the head node's HOST:PORT, not {address!r}")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except OSError as error:
        raise SemdomError(f"cannot join the Ray cluster at {address}: {describe(error)}") from None


def _run_task(task: Task, packed_settings: bytes) -> Iterator[list[Event] | SemdomError]:
    try:
        yield from run_task(task, packed_settings)
    except SemdomError as error:
        yield error  # Raised, it would arrive wrapped in a traceback.


class RayRunner:
    def __init__(self, ray: Any, remote: Any, settings: Any) -> None:
        self._ray, self._remote, self._settings = ray, remote, settings
        self._stream: Any = None

    def run(self, task: Task) -> Iterator[list[Event]]:
        errors = self._ray.exceptions
        try:
            self._stream = self._remote.remote(task, self._settings)
            for reference in self._stream:
                if isinstance(message := self._ray.get(reference), SemdomError):
                    raise message
                yield message
        except (errors.RayTaskError, errors.RaySystemError, errors.RuntimeEnvSetupError) as error:
            cause = str(error).strip().rpartition("\n")[2]
            raise SemdomError(f"a Ray task failed; every node needs the same semdom installed: {cause}") from None
        except errors.RayError as error:
            raise WorkerDied(type(error).__name__) from None
        finally:
            self._stream = None

    def close(self) -> None:
        if (stream := self._stream) is not None:
            self._ray.cancel(stream)
