"""From the arguments to the files that they stand for, without holding them all in memory."""

from __future__ import annotations

import glob
import os
import stat
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from semdom.batch.discover.names import RESOURCE_FOLDER, WILDCARD, printable
from semdom.batch.discover.remote import on_web, through_fsspec
from semdom.batch.events import HEAD_BYTES, FoundFile, Input, describe, is_http, is_url
from semdom.batch.readers.files import open_input
from semdom.batch.readers.sniff import FileType, detect_type, has_crawl_name, has_page_name
from semdom.batch.settings import Settings
from semdom.errors import InputError, OptionError
from semdom.page.sources import format_of_name

# A crawl larger than this gets shards of its own. Smaller ones, and saved pages, share theirs.
_SMALL_BYTES = 1 << 20


def check(arguments: Sequence[str], out: Path, settings: Settings) -> None:
    """Refuse a mistyped argument before anything is written."""
    for argument in map(_expanded, arguments):
        if is_url(argument):
            continue
        path = Path(argument)
        if not argument or not os.path.exists(argument):
            if not WILDCARD.search(argument):
                raise InputError(f"cannot read {argument}: no such file or folder")
            if next(glob.iglob(argument, recursive=True), None) is None:
                raise InputError(f"nothing matches {argument}")
        elif not (path.is_file() or path.is_dir()):
            raise InputError(f"{argument} is a pipe or a device, which a batch could not resume: save it to a file")
        elif path.resolve().is_relative_to(out):
            raise OptionError(f"the input {argument} lies in the output folder: choose another --out")
    # Among other inputs, as when the shell expands `site/*`, a list is one failure.
    if all(_is_list(argument, settings) for argument in map(_expanded, arguments)):
        raise OptionError(f"{arguments[0]}: {_type_of(_expanded(arguments[0]), settings).fault}")


def _is_list(path: str, settings: Settings) -> bool:
    return os.path.isfile(path) and _type_of(path, settings).format == "list"


def _type_of(path: str, settings: Settings, name: str | None = None, named: bool = True) -> FileType:
    source = Input(0, path, name or path, 0, "", named)
    try:
        with open_input(source, settings.network) as file:
            return detect_type(file, source, settings.fields)
    except OSError:  # Reading it will say why.
        return FileType("other")


def discover(arguments: Sequence[str], out: Path, settings: Settings) -> Iterator[FoundFile]:
    """Names are relative to the deepest folder that holds all the local arguments."""
    arguments = [*map(_expanded, arguments)]
    local = [argument for argument in arguments if not is_url(argument)]
    try:
        root = os.path.commonpath([_base(argument) for argument in local])
    except ValueError:  # There are none, or they are on different drives.
        root = ""
    given = set(local)
    for argument in arguments:
        if is_url(argument):
            yield from (
                [on_web(argument, settings)] if is_http(argument) else through_fsspec(argument, len(arguments) > 1)
            )
            continue
        named = os.path.exists(argument)
        for match in [argument] if named else glob.iglob(argument, recursive=True):
            path, real = os.path.abspath(match), os.path.realpath(match)
            name = printable(path.removeprefix(root).replace(os.sep, "/").lstrip("/"))
            if Path(real).is_relative_to(out):
                continue
            # `site/*` reaches a page's folder of resources, and `**` its files, without asking for them.
            page = _page_of(match) or (None if named else _page_of(os.path.dirname(match)))
            if page and (
                page in given if named else len(os.path.abspath(os.path.dirname(page))) >= len(_base(argument))
            ):
                continue
            if not os.path.isdir(real):
                yield from _file(real, name, named)
            elif named or "**" not in argument or argument.endswith(("/", os.sep)):
                yield from _walk(real, name, str(out))


def is_large_crawl(found: FoundFile, settings: Settings) -> bool:
    if found.fault or 0 < found.size <= _SMALL_BYTES or has_page_name(found.name):
        return False
    if is_url(found.path):
        return has_crawl_name(found.name) or found.name.lower().endswith((".gz", ".zst"))
    if found.size == 0 or has_crawl_name(found.name):
        return found.size > 0
    return _type_of(found.path, settings, found.name, found.named).format not in ("page", "list", "other")


def _expanded(argument: str) -> str:
    """A shell leaves `~` alone in a quoted glob."""
    return argument if os.path.lexists(argument) else os.path.expanduser(argument)


def _base(argument: str) -> str:
    if not os.path.exists(argument):
        return os.path.abspath(os.path.dirname(WILDCARD.split(argument)[0]))
    path = os.path.abspath(argument)
    return path if os.path.isdir(path) else os.path.dirname(path)


def _walk(top: str, name: str, out: str) -> Iterator[FoundFile]:
    folders, linked = [(top, name, False)], {top}
    while folders:
        folder, prefix, is_output = folders.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.startswith(".") or (is_output and format_of_name(entry.name) == "markdown"):
                        continue
                    name = f"{prefix}/{printable(entry.name)}" if prefix else printable(entry.name)
                    path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                    if not os.path.isdir(path) if entry.is_symlink() else not entry.is_dir():
                        yield from _file(path, name, named=False)
                    elif path != out and not _page_of(entry.path):
                        if entry.is_symlink():
                            if path in linked or Path(path).is_relative_to(top):
                                continue
                            linked.add(path)
                        # The Markdown that another batch wrote here is no part of the site.
                        folders.append((path, name, is_output or os.path.isdir(f"{path}/.semdom")))
        except OSError as error:
            raise InputError(f"cannot read the folder {folder}: {describe(error)}") from None


def _page_of(folder: str) -> str | None:
    """The page whose resources a browser saved in this folder, if it is such a one."""
    stem = RESOURCE_FOLDER.sub("", folder)
    return next(filter(os.path.isfile, (f"{stem}.html", f"{stem}.htm")), None) if stem != folder else None


def _file(path: str, name: str, named: bool) -> Iterator[FoundFile]:
    try:
        status = os.stat(path)
    except OSError:
        if has_page_name(name) or has_crawl_name(name):
            yield FoundFile(path, name, 0, "missing", named)  # Reading it will say why.
    else:
        if stat.S_ISREG(status.st_mode):
            yield FoundFile(path, name, status.st_size, str(status.st_mtime_ns), named, _head_checksum(path, name))


def _head_checksum(path: str, name: str) -> int | None:
    try:
        if has_crawl_name(name):
            with open(path, "rb", buffering=0) as file:
                return zlib.crc32(file.read(HEAD_BYTES))
    except OSError:
        pass
    return None
