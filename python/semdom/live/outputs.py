"""The folder for downloads, screenshots and traces."""

from __future__ import annotations

import itertools
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from semdom.errors import BrowserError
from semdom.live.options import FilePath


class Outputs:
    def __init__(self, folder: FilePath) -> None:
        self._folder = None if folder is None else Path(folder).expanduser().absolute()

    def new_file(self, name: str) -> Path:
        """Create an empty file with a name like this one, which a page may have chosen. Nothing is overwritten."""
        wanted = Path(re.sub(r"[^\w.-]+", "_", name)[-60:].lstrip(".-") or "file")
        try:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="semdom-"))
            self._folder.mkdir(parents=True, exist_ok=True)
            path, numbers = self._folder / wanted, itertools.count(2)
            while True:
                with suppress(FileExistsError):
                    path.touch(0o600, exist_ok=False)
                    return path
                path = path.with_stem(f"{wanted.stem}-{next(numbers)}")
        except OSError as error:
            raise BrowserError(f"cannot write to {self._folder or 'a temporary folder'}: {error.strerror}") from None
