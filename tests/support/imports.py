"""Which source file imports which. A module is its path as a tuple: `read/cdp/mod.rs` is `("read", "cdp")`."""

import ast
import re
from collections import defaultdict

_NOT_CODE = re.compile(r"""(?s)//[^\n]*|\bb?r(#*)".*?"\1|'(?:\\.|[^\\'])'|"(?:\\.|[^\\"])*\"""")
_USE = re.compile(r"\buse\s+([^;]+);")
_INNERMOST_BRACES = re.compile(r"([\w:]*)\{([^{}]*)\}")


def _files(root, ending):
    """Each module's source. The file that stands for a folder takes the folder's name."""
    found = {}
    for path in root.rglob(f"*{ending}"):
        parts = path.relative_to(root).with_suffix("").parts
        found[parts[:-1] if parts[-1] in ("mod", "lib", "__init__") else parts] = path.read_text(encoding="utf-8")
    return found


def _expand(tree):
    """`a::{b, c::{self, d as e}}` as `a::b`, `a::c::self` and `a::c::d as e`."""
    while "{" in tree:
        tree = _INNERMOST_BRACES.sub(
            lambda braces: ",".join(braces[1] + item.strip() for item in braces[2].split(",") if item.strip()), tree
        )
    return [item.strip() for item in tree.split(",")]


def rust(root):
    """Counts `use` and paths in code, and follows a name through re-exports to the file that defines it."""
    paths, names = {}, {}
    for module, source in _files(root, ".rs").items():
        code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", _NOT_CODE.sub(" ", source))[0]
        code = re.sub(r"pub\([^)]*\)", "", code)
        paths[module] = [path.split("::") for path in re.findall(r"\w+(?:::\w+)+", _USE.sub("", code))]
        names[module] = {}
        for item in (item for tree in _USE.findall(code) for item in _expand(tree)):
            path, _, alias = item.partition(" as ")
            path = path.removesuffix("::self").split("::")
            paths[module].append(path)
            names[module][alias or path[-1]] = path

    def resolve(module, path):
        for place, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in paths:
                module = (*module, name)
            elif names[module].get(name, [name])[0] != name:
                return resolve(module, names[module][name] + path[place + 1 :])
            elif name != "self":
                break
        return module

    return {module: {resolve(module, path) for path in used} - {module} for module, used in paths.items()}


def python(root):
    """Counts every import, also those inside functions and those for the type checker alone."""
    files = _files(root, ".py")
    graph = {module: set() for module in files}
    for module, source in files.items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{'.'.join(module)} has a relative import"
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for package, *path in ((prefix + alias.name).split(".") for alias in node.names):
                    if package == root.name and path[:1] != ["_core"]:
                        graph[module].add(tuple(path if tuple(path) in files else path[:-1]))
        graph[module].discard(module)
    return graph


def inside(graph, folder):
    """The imports among a folder's entries. A subfolder is one entry, and the folder's own file is `""`."""
    depth = len(folder)
    entries = defaultdict(set)
    for module, used in graph.items():
        if module[:depth] == folder:
            entry = "".join(module[depth : depth + 1])
            entries[entry] |= {"".join(other[depth : depth + 1]) for other in used if other[:depth] == folder} - {entry}
    return dict(entries)
