"""A web on loopback for fetching and live sessions, and ways to read their replies."""

import http.server
import os
import re
import shlex
import ssl
import subprocess
import sys
import threading
import time

import pytest

# Names under .test lead to loopback, and no other name leads anywhere.
CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--site-per-process",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


class Web(http.server.ThreadingHTTPServer):
    """Serves `pages` by path: markup, or a function that answers. `requests` records the host, path and headers."""

    request_queue_size = 64
    scheme = "http"

    def __init__(self, address="127.0.0.1"):
        super().__init__((address, 0), _Handler)
        self.pages, self.requests = {}, []
        self.ending = threading.Event()

    def url(self, path="/", host="127.0.0.1"):
        return f"{self.scheme}://{host}:{self.server_port}{path}"

    def serve(self, page, path="/", host="127.0.0.1"):
        self.pages[path] = page
        return self.url(path, host)

    def hosts(self):
        return {host for host, _, _ in self.requests}

    def handle_error(self, *_):
        """Clients hang up on purpose."""


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.headers["Host"].partition(":")[0], self.path, self.headers))
        page = self.server.pages.get(self.path.partition("?")[0], answer("<h1>Not found</h1>", 404))
        (page if callable(page) else answer(page))(self)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def answer(body="", status=200, headers=None, delay=0):
    def send(handler):
        data = body.encode() if isinstance(body, str) else body
        handler.server.ending.wait(delay)
        handler.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(data), "Cache-Control": "no-store"}
        for name, value in (usual | (headers or {})).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(data)

    return send


def css(body, headers=None):
    return answer(body, headers={"Content-Type": "text/css"} | (headers or {}))


def redirect(location):
    return answer(status=302, headers={"Location": location})


@pytest.fixture(scope="session")
def offline():
    """Keeps every client, and every process that a test starts, away from the user's proxies and the internet."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMDOM_CHROMIUM_ARGS", shlex.join(CHROMIUM_ARGUMENTS))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        yield


def _running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.ending.set()
        server.shutdown()


@pytest.fixture
def web(offline):
    yield from _running(Web())


@pytest.fixture
def second_web(offline):
    """On another address of loopback, so that an address rule can tell the two apart."""
    if sys.platform != "linux":
        pytest.skip("only Linux has 127.0.0.2 without being set up")
    yield from _running(Web("127.0.0.2"))


@pytest.fixture
def secure_web(offline, tmp_path, monkeypatch):
    """HTTPS for `localhost`, under a new authority that the environment names."""
    import trustme

    authority, tls, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Web()
    authority.issue_cert("localhost").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    server.socket, server.scheme = tls.wrap_socket(server.socket, server_side=True), "https"
    yield from _running(server)


@pytest.fixture(scope="session")
def session(offline, tmp_path_factory):
    """One browser for all the tests that do it no harm. Its `folder` holds `uploads` and `outputs`."""
    from semdom.live import Session

    folder = tmp_path_factory.mktemp("session")
    (folder / "uploads").mkdir()
    with Session(upload_dir=folder / "uploads", output_dir=folder / "outputs") as session:
        session.folder = folder
        yield session


def id_of(name, *replies):
    """The id of the control with this name, from the last reply that shows one."""
    name = re.escape(name)
    for reply in reversed(replies):
        if found := re.search(rf'\[\w+(?:\(\d\))?: "{name}", id=(\d+)|\[{name}\]\(#(\d+)\)', reply):
            return int(found[1] or found[2])
    raise AssertionError(f"no control is called {name!r} in:\n" + "\n".join(replies))


def run(*arguments, stdin="", env=None):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "semdom", *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | (env or {}), timeout=90
    )


def descendants(pid):
    """The command line of each living process below this one, by process id."""
    table = subprocess.run(["ps", "-Awwo", "pid=,ppid=,stat=,args="], capture_output=True, text=True, check=True).stdout
    rows = [row for line in table.splitlines() if len(row := line.split(None, 3)) == 4 and "Z" not in row[2]]
    found, parents = {}, {str(pid)}
    while children := {row[0]: row[3] for row in rows if row[1] in parents}:
        found |= {int(child): command for child, command in children.items()}
        parents = set(children)
    return found


def all_end(pids):
    def is_running(pid):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
        return state.strip() and "Z" not in state

    return eventually(lambda: not any(map(is_running, pids)))


def eventually(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.05)
    return holds()
