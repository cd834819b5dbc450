"""Where `--as files` puts a page. Ids come from the input, so they are never trusted as paths."""

import os
import re

_ENDINGS = {"semantic": ".md", "markdown": ".md", "text": ".txt", "json": ".json"}
_PAGE_ENDING = re.compile(r"(?<=.)\.(?:[xs]?html?|mht(?:ml)?|json|mdx?|markdown|mdown|mkd)(?:\.gz)?\Z", re.IGNORECASE)
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]+')
# https://learn.microsoft.com/windows/win32/fileio/naming-a-file
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z)", re.IGNORECASE)
# Most file systems allow 255, and a clash and the ending add some.
_LONGEST_BYTES = 200

ERRORS = "errors"
# The ending of the files of those errors that the next run tries again, and then removes.
RETRY_ENDING = "-retry.jsonl"


def ending(format: str) -> str:
    return _ENDINGS[format]


def stem(input_name: str, id: str, position: int, ending: str) -> str:
    """A path without its ending. A saved page keeps its place in the tree, and a crawl becomes a folder."""
    parts = input_name.split("/")
    if len(parts) > 2 and not parts[1]:  # A fetched page goes under its host.
        parts = [*parts[2:-1], parts[-1] or "index"] if len(parts) > 3 else [parts[2], "index"]
    if id == input_name and position == 1:
        parts[-1] = _PAGE_ENDING.sub("", parts[-1])
    else:
        parts.append(id.removeprefix(f"{input_name}:"))
    *folders, name = map(_safe, parts)
    # So that no folder can have the name of a page, or of the folder of errors.
    folders = [
        f"{folder}_" if folder.casefold().endswith(ending) or (depth == 0 and folder.casefold() == ERRORS) else folder
        for depth, folder in enumerate(folders)
    ]
    return "/".join([*folders, name])


def on_disk(path: str) -> str:
    """The path itself, or its UTF-8 bytes where the locale has no way to spell it."""
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        return os.fsdecode(path.encode())
    return path


def _safe(part: str) -> str:
    part = _UNSAFE.sub("_", part.removeprefix("<").removesuffix(">"))
    part = part.encode()[:_LONGEST_BYTES].decode(errors="ignore").strip(". ")
    return f"_{part}" if not part or _DEVICE.match(part) else part
