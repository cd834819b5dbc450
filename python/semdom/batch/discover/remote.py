"""The files that a URL stands for."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import Any

from semdom import addresses
from semdom.batch.discover.names import RESOURCE_FOLDER, WILDCARD, printable
from semdom.batch.events import UNLISTABLE, FoundFile, describe
from semdom.batch.settings import Settings
from semdom.errors import InputError, OptionError
from semdom.extras import require

_REMOTE_STAMPS = ("ETag", "etag", "md5Hash", "generation", "sha", "blob_id", "mtime", "LastModified", "created")


def on_web(url: str, settings: Settings) -> FoundFile:
    from semdom.batch.web.hosts import Unavailable
    from semdom.batch.web.remote_file import look_up

    address = addresses.shown(addresses.checked(url).partition("?")[0])
    try:
        size, stamp, head = look_up(url, settings.network)
    except Unavailable as error:
        if error.status in (404, 410):
            raise InputError(f"cannot read {address}: no such file ({error})") from None
        return _unlistable(address, describe(error))
    name = url.partition("?")[0].rpartition("/")[2] or "index.html"
    return FoundFile(url, printable(name), size, stamp, True, zlib.crc32(head))


def _unlistable(address: str, cause: str) -> FoundFile:
    return FoundFile(address, printable(address), 0, UNLISTABLE, True, fault=f"cannot read the file: {cause}")


def through_fsspec(url: str, keep_folder: bool) -> Iterator[FoundFile]:
    fsspec = require("fsspec.core", "reading a URL")
    if "::" in url:
        raise OptionError(f"chained URLs are not supported: {url}")
    try:
        system, path = fsspec.url_to_fs(url)
    except Exception as error:  # Each file system has errors of its own, and may need a package.
        raise InputError(f"cannot read {addresses.shown(url)}: {describe(error)}") from None
    try:
        base, listing, named = _list_remote(system, path, keep_folder)
    except FileNotFoundError:
        raise InputError(f"cannot read {addresses.shown(url)}: no such file or folder") from None
    except Exception as error:
        yield _unlistable(addresses.shown(url), describe(error))
        return
    if not listing:
        raise InputError(f"nothing matches {addresses.shown(url)}")
    # A file system's own paths leave out the host, where there is one.
    origin = url.removesuffix("/").removesuffix(path.removesuffix("/")) if path.removesuffix("/") in url else None
    # As on this disk, a name that starts with a dot is wanted only where the argument spells that out.
    first_wild = next((depth for depth, part in enumerate(path.split("/")) if WILDCARD.search(part)), None)
    spelled = len(path.removesuffix("/").split("/")) if first_wild is None else first_wild
    wants_dots = any(part.startswith(".") for part in path.split("/")[spelled:])
    for member, details in listing.items():
        parts = member.split("/")
        is_unwanted = any(
            (parts[depth].startswith(".") and not wants_dots) or _is_remote_resource(parts[: depth + 1], listing)
            for depth in range(spelled, len(parts))
        )
        if details["type"] != "directory" and not is_unwanted:
            stamp = next((str(details[key]) for key in _REMOTE_STAMPS if details.get(key)), "none")
            full = system.unstrip_protocol(member) if origin is None else origin + member
            yield FoundFile(
                full, printable(member.removeprefix(base).lstrip("/")), details.get("size") or 0, stamp, named
            )


def _list_remote(system: Any, path: str, keep_folder: bool) -> tuple[str, dict[str, dict[str, Any]], bool]:
    """The folder that names are relative to, the details of each file, and whether the path names one file."""
    system.invalidate_cache()  # fsspec keeps its listings for as long as the process lives.
    parent = WILDCARD.split(path)[0].rpartition("/")[0]
    if WILDCARD.search(path):
        listing = system.glob(path, detail=True)
        if "**" not in path:
            for folder in [name for name, details in listing.items() if details["type"] == "directory"]:
                listing |= {} if folder.rpartition("/")[2].startswith(".") else system.find(folder, detail=True)
        return parent, listing, False
    if (details := system.info(path))["type"] == "directory":
        return parent if keep_folder else path, system.find(path, detail=True), False
    return parent, {path: details}, True


def _is_remote_resource(parts: list[str], listing: dict[str, Any]) -> bool:
    if not RESOURCE_FOLDER.search(parts[-1]):
        return False
    stem = RESOURCE_FOLDER.sub("", "/".join(parts))
    return f"{stem}.html" in listing or f"{stem}.htm" in listing
