"""The service on loopback, in this process or as the real command."""

import contextlib
import os
import socket
import subprocess
import sys
import threading

import httpx2
import pytest

from semdom.service.options import ServiceOptions
from web import eventually


@pytest.fixture
def serve(offline):
    """Starts a service and gives a client of it. It may fetch from loopback, unless it is given a rule."""
    from semdom.service import app, server

    def start(rule=None, **options):
        options = ServiceOptions(**{"allow_private": rule is None} | options)
        running = server.create_server(app.create_app(options, *filter(None, [rule])), options)
        listener = stack.enter_context(server.listen("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, running, "should_exit", True)
        assert eventually(lambda: running.started)
        return stack.enter_context(httpx2.Client(base_url=url, timeout=60, verify=False, trust_env=False))

    with contextlib.ExitStack() as stack:
        yield start


@contextlib.contextmanager
def command(*flags, env=None):
    """`semdom serve` in a process of its own, and its URL."""
    words = [sys.executable, "-m", "semdom", "serve", "--port", "0", *flags]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, env=os.environ | (env or {})) as process:
        try:
            yield process, process.stderr.readline().removeprefix("Listening on ").strip()
        finally:
            process.kill()


def connect(client, data):
    """A bare connection to the service, which has sent these bytes."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=30)
    connection.sendall(data)
    return connection


def failure(response):
    return response.status_code, response.json()["error"]
