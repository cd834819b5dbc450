"""Runs hostile cases in a child process, on a small stack and under caps on memory and processor time.

A module has `CASES`, a dict, and `check(case)`. The caps are far above what linear work takes, and below what a
quadratic step would. A crash fails one test, which names the case.
"""

import os
import runpy
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

STACK_BYTES, MEMORY_BYTES, SECONDS_A_CASE = 128 << 10, 2 << 30, 15


def assert_survives(module):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on address space")
    # Each of malloc's arenas reserves address space that it never uses.
    environment = os.environ | {"MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, __file__, sys.modules[module].__file__]
    child = subprocess.run(command, capture_output=True, text=True, env=environment)
    case = child.stdout.strip().rpartition("\n")[2]
    assert child.returncode == 0, f"{case!r} ended with status {child.returncode}:\n{child.stderr[-2000:]}"


def _run(module):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    threading.stack_size(STACK_BYTES)
    with ThreadPoolExecutor(1) as thread:
        for name, case in module["CASES"].items():
            print(name, flush=True)
            seconds = int(time.process_time()) + SECONDS_A_CASE
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))
            thread.submit(module["check"], case).result()


if __name__ == "__main__":
    _run(runpy.run_path(sys.argv[1]))
