"""Modules import one way, as docs/architecture.md says."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import imports

ROOT = Path(__file__).parent.parent
CORE = ROOT / "rust" / "core" / "src"
RUST = imports.rust(CORE)
PYTHON = imports.python(ROOT / "python" / "semdom")


def folders(graph):
    return sorted({module[:-1] for module in graph if module})


def circle(entries):
    """One circle of imports, or an empty string."""
    try:
        TopologicalSorter({entry: sorted(used) for entry, used in sorted(entries.items())}).prepare()
    except CycleError as error:
        return " imports ".join(entry or "the folder's own file" for entry in reversed(error.args[1]))
    return ""


def stated_order():
    """The modules that the crate's own documentation lists."""
    return re.findall(r"`(\w+)`", (CORE / "lib.rs").read_text(encoding="utf-8").partition("\n\n")[0])


def test_each_rust_module_imports_only_from_those_before_it():
    order = [*stated_order(), "dev", ""]
    entries = imports.inside(RUST, ())
    assert sorted(order) == sorted(entries), "list every module, in order, at the top of lib.rs"
    late = [(entry, other) for place, entry in enumerate(order) for other in entries[entry] - {*order[:place]}]
    assert late == []


def test_the_architecture_page_lists_the_rust_modules_in_order():
    table = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").partition("## The core's modules")[2]
    assert re.findall(r"(?m)^\| `(\w+)` \|", table.partition("\n## ")[0]) == stated_order()


@pytest.mark.parametrize("folder", folders(RUST)[1:], ids="/".join)
def test_rust_files_of_one_folder_have_no_circle(folder):
    entries = imports.inside(RUST, folder)
    # A mod.rs may hold the type whose methods its files share out. The readers are whole modules, with no such need.
    if folder != ("read",):
        del entries[""]
    assert circle(entries) == ""


@pytest.mark.parametrize("folder", folders(PYTHON), ids=lambda folder: "/".join(["semdom", *folder]))
def test_python_files_of_one_folder_have_no_circle(folder):
    assert circle(imports.inside(PYTHON, folder)) == ""


def write(root, files):
    for name, source in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(source, encoding="utf-8")
    return root


@pytest.mark.parametrize(
    ("source", "is_circle"),
    [
        ("use super::{self as up, a::{self, A}};", True),
        ("use super::Renamed;", True),
        ("fn f() { crate::m::a::f('\"') }", True),
        ("use crate::m;\nfn f() { m::Renamed::new() }", True),
        ('// super::a::A\nconst S: &str = "super::a::A";', False),
        ("#[cfg(test)]\nmod tests { use crate::m::a::A; }", False),
    ],
)
def test_a_rust_circle_is_found_however_it_is_written(source, is_circle, tmp_path):
    files = {"lib.rs": "", "m/mod.rs": "pub use a::A as Renamed;", "m/a.rs": "use super::b::B;", "m/b.rs": source}
    assert bool(circle(imports.inside(imports.rust(write(tmp_path, files)), ("m",)))) == is_circle


@pytest.mark.parametrize("source", ["import p.a", "from p.a import A", "def f():\n    from p import a"])
def test_a_python_circle_is_found_however_it_is_written(source, tmp_path):
    root = write(tmp_path / "p", {"__init__.py": "", "a.py": "from p.b.c import C", "b/c.py": source})
    assert circle(imports.inside(imports.python(root), ())) == "a imports b imports a"
