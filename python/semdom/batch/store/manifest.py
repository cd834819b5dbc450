"""`manifest.json`: the format's version, and the options that every page in the folder was converted with."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from semdom import _core
from semdom.errors import SemdomError
from semdom.options import ParseOptions

VERSION = 1


def read(path: Path) -> dict[str, Any] | None:
    """The options on record, or None in a new folder."""
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] != VERSION:
            raise SemdomError(f"{path} has format version {manifest['version']}, which needs a newer semdom")
        return dict(manifest["options"])
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError):
        raise SemdomError(f"{path} is damaged: restore it, or start again with another --out") from None


def write(path: Path, options: dict[str, Any]) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as file:
        json.dump({"version": VERSION, "semdom": _core.VERSION, "options": options}, file, indent=2)
        file.write("\n")
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def only_raises_max_bytes(recorded: dict[str, Any], wanted: dict[str, Any]) -> bool:
    """That changes no page that is already converted."""
    old, new = ({"max_bytes": ParseOptions.max_bytes} | options for options in (recorded, wanted))
    return bool(new.pop("max_bytes") > old.pop("max_bytes") and new == old)


def differences(recorded: dict[str, Any], wanted: dict[str, Any]) -> str:
    def show(value: object) -> str:
        return "the default" if value is None else json.dumps(value, ensure_ascii=False)

    return "; ".join(
        f"--{name.replace('_', '-')} was {show(recorded.get(name))} and is now {show(wanted.get(name))}"
        for name in recorded | wanted
        if recorded.get(name) != wanted.get(name)
    )
