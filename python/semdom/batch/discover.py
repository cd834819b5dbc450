"""From the arguments to the files that they stand for, without holding them all in memory."""

from __future__ import annotations

import glob
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from semdom.batch.events import Input, describe, is_url
from semdom.batch.readers.files import open_input
from semdom.batch.readers.sniff import detect_type, has_crawl_name, has_page_name
from semdom.batch.settings import FieldNames
from semdom.errors import InputError, OptionError
from semdom.extras import require

_WILDCARD = re.compile(r"[*?[]")
# A crawl larger than this gets shards of its own. Smaller ones, and saved pages, share theirs.
_SMALL_BYTES = 1 << 20
_REMOTE_STAMPS = (
    "ETag",
    "etag",
    "md5Hash",
    "generation",
    "sha",
    "blob_id",
    "mtime",
    "LastModified",
    "Last-Modified",
    "created",
)


class FoundFile(NamedTuple):
    """An `Input` that has no number yet."""

    path: str
    """With links resolved, so that a file reached in two ways is converted once."""
    name: str
    size: int
    stamp: str
    named: bool


def check(arguments: Sequence[str], out: Path) -> None:
    """Refuse a mistyped argument before anything is written."""
    if not arguments:
        raise OptionError("there is no input")
    for argument in map(_expanded, arguments):
        if is_url(argument):
            continue
        path = Path(argument)
        if not argument or not os.path.exists(argument):
            if not _WILDCARD.search(argument):
                raise InputError(f"cannot read {argument}: no such file or folder")
            if next(glob.iglob(argument, recursive=True), None) is None:
                raise InputError(f"nothing matches {argument}")
        elif not (path.is_file() or path.is_dir()):
            raise InputError(f"{argument} is a pipe or a device, which a batch could not resume: save it to a file")
        elif path.resolve().is_relative_to(out):
            raise OptionError(f"the input {argument} lies in the output folder: choose another --out")


def discover(arguments: Sequence[str], out: Path) -> Iterator[FoundFile]:
    """Names are relative to the deepest folder that holds all the local arguments."""
    arguments = [*map(_expanded, arguments)]
    local = [argument for argument in arguments if not is_url(argument)]
    try:
        root = os.path.commonpath([_base(argument) for argument in local])
    except ValueError:  # There are none, or they are on different drives.
        root = ""
    for argument in arguments:
        if is_url(argument):
            yield from _remote(argument, len(arguments) > 1)
            continue
        named = os.path.exists(argument)
        for match in [argument] if named else glob.iglob(argument, recursive=True):
            path, real = os.path.abspath(match), os.path.realpath(match)
            name = _printable(path.removeprefix(root).replace(os.sep, "/").lstrip("/"))
            if Path(real).is_relative_to(out):
                continue
            if not os.path.isdir(real):
                yield from _file(real, name, named)
            elif named or "**" not in argument or argument.endswith(("/", os.sep)):
                yield from _walk(real, name, str(out))


def is_large_crawl(found: FoundFile, fields: FieldNames) -> bool:
    if 0 < found.size <= _SMALL_BYTES or has_page_name(found.name):
        return False
    if is_url(found.path):
        return has_crawl_name(found.name) or found.name.lower().endswith((".gz", ".zst"))
    if found.size == 0 or has_crawl_name(found.name):
        return found.size > 0
    source = Input(0, *found)
    try:
        with open_input(source) as file:
            return detect_type(file, source, fields).format not in ("page", "other")
    except OSError:
        return False


def _expanded(argument: str) -> str:
    """A shell leaves `~` alone in a quoted glob."""
    return argument if os.path.lexists(argument) else os.path.expanduser(argument)


def _base(argument: str) -> str:
    if not os.path.exists(argument):
        return os.path.abspath(os.path.dirname(_WILDCARD.split(argument)[0]))
    path = os.path.abspath(argument)
    return path if os.path.isdir(path) else os.path.dirname(path)


def _walk(top: str, name: str, out: str) -> Iterator[FoundFile]:
    folders, linked = [(top, name)], {top}
    while folders:
        folder, prefix = folders.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.startswith("."):
                        continue
                    name = f"{prefix}/{_printable(entry.name)}" if prefix else _printable(entry.name)
                    path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                    if not os.path.isdir(path) if entry.is_symlink() else not entry.is_dir():
                        yield from _file(path, name, named=False)
                    elif path != out and not _holds_resources(entry.path):
                        if entry.is_symlink():
                            if path in linked or Path(path).is_relative_to(top):
                                continue
                            linked.add(path)
                        folders.append((path, name))
        except OSError as error:
            raise InputError(f"cannot read the folder {folder}: {describe(error)}") from None


def _holds_resources(folder: str) -> bool:
    """Whether a browser saved a page's styles, images and frames here."""
    page = folder.removesuffix("_files")
    return page != folder and any(os.path.isfile(page + ending) for ending in (".html", ".htm"))


def _file(path: str, name: str, named: bool) -> Iterator[FoundFile]:
    try:
        status = os.stat(path)
    except OSError:
        if has_page_name(name) or has_crawl_name(name):
            yield FoundFile(path, name, 0, "missing", named)  # Reading it will say why.
    else:
        if stat.S_ISREG(status.st_mode):
            yield FoundFile(path, name, status.st_size, str(status.st_mtime_ns), named)


def _remote(url: str, keep_folder: bool) -> Iterator[FoundFile]:
    fsspec = require("fsspec.core", "reading a URL")
    if "::" in url:
        raise OptionError(f"chained URLs are not supported: {url}")
    is_http = url.startswith(("http://", "https://"))
    try:
        system, path = fsspec.url_to_fs(url)
        base, named = path.rpartition("/")[0], False
        listing: dict[str, dict[str, Any]]
        if _WILDCARD.search(path) and not is_http:
            base, listing = _WILDCARD.split(path)[0].rpartition("/")[0], system.glob(path, detail=True)
        elif (details := system.info(path))["type"] == "directory":
            base, listing = base if keep_folder else path, system.find(path, detail=True)
        else:
            listing, named = {path: details}, True
    except Exception as error:  # Each file system has errors of its own, and may need a package.
        cause = "no such file or folder" if isinstance(error, FileNotFoundError) else describe(error)
        raise InputError(f"cannot read {url}: {cause}") from None
    if not listing:
        raise InputError(f"nothing matches {url}")
    # A file system's own paths leave out the host, where there is one.
    origin = url.removesuffix("/").removesuffix(path.removesuffix("/")) if path.removesuffix("/") in url else None
    for member, details in listing.items():
        if details["type"] != "directory":
            name = member.removeprefix(base).lstrip("/")
            name = name.partition("?")[0] or "index.html" if is_http else name
            stamp = next((str(details[key]) for key in _REMOTE_STAMPS if details.get(key)), "none")
            full = system.unstrip_protocol(member) if origin is None else origin + member
            yield FoundFile(full, _printable(name), details.get("size") or 0, stamp, named)


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and an id must be."""
    return name if name.isascii() else name.encode(errors="surrogateescape").decode(errors="backslashreplace")
