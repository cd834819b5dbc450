"""`semdom browse`."""

import os
import socket
import tempfile
from pathlib import Path

import pytest

from web import eventually, id_of, run

FORM = """<input aria-label=Amount onkeydown="event.key == 'Enter' && this.after('Sent')">
<input type=password aria-label=Word>"""


@pytest.fixture
def folder(offline, monkeypatch):
    """Not pytest's own, whose path is too long for a socket."""
    with tempfile.TemporaryDirectory() as runtime:
        monkeypatch.setenv("XDG_RUNTIME_DIR", runtime)
        yield Path(runtime) / f"semdom-{os.getuid()}"
        run("browse", "close")


def browse(*arguments, **options):
    done = run("browse", *arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_one_browser_serves_every_command(web, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = browse("open", web.serve(FORM), "--output-dir", "out")
    assert [path.stat().st_mode & 0o777 for path in (folder, folder / "default.sock")] == [0o700, 0o600]
    assert '"-5"' in browse("act", "type", id_of("Amount", view), "-5")
    assert "Sent" in browse("act", "press_key", "Enter")
    browse("act", "type", id_of("Word", view), "--stdin", stdin="hunter2\n")
    assert f'[Textbox: "Word", id={id_of("Word", view)}, filled' in browse("view")
    assert browse("screenshot") == f"{tmp_path / 'out' / 'screenshot.png'}\n"
    assert (tmp_path / "out" / "screenshot.png").read_bytes()[:4] == b"\x89PNG"

    stale, refused = run("browse", "act", "click", 999), run("browse", "open", web.url(), "--allowed-hosts", "a.test")
    assert (stale.returncode, stale.stdout, stale.stderr.count("\n")) == (1, "", 1)
    assert (refused.returncode, "running with other flags" in refused.stderr) == (2, True)
    assert "no browser is open" in run("browse", "--session", "other", "view").stderr
    assert browse("close") == "Closed.\n"
    assert browse("close") == "No browser was open.\n"


def test_replaces_a_dead_socket_and_ends_when_idle(web, folder):
    folder.mkdir(0o700)
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(str(folder / "default.sock"))
    assert "Amount" in browse("open", web.serve(FORM), "--idle", 1)
    assert eventually(lambda: not (folder / "default.sock").exists())


def test_bad_flags_start_nothing(folder):
    done = run("browse", "open", "http://localhost/", "--upload-dir", "/no/folder")
    assert (done.returncode, done.stderr) == (2, "Error: upload_dir is not a folder: /no/folder\n")
    assert not list(folder.glob("*.sock"))


def test_folder_that_others_can_enter_is_refused(folder):
    folder.mkdir()
    folder.chmod(0o755)
    assert "not a private folder" in run("browse", "view").stderr


def test_skill():
    assert browse("--skill").startswith("---\nname: semdom-browse\ndescription: ")
