"""Gathers the pages and failures of one series, and commits them a shard at a time."""

from __future__ import annotations

import time
from typing import NamedTuple

from semdom.batch.events import Converted, Failed, Input
from semdom.batch.json_text import to_json
from semdom.batch.settings import Settings
from semdom.batch.store import names
from semdom.batch.store.folder import Folder
from semdom.batch.store.ledger import Progress
from semdom.batch.store.shards import Shard, open_shard
from semdom.options import RenderOptions

# Inputs that give no page, such as images, still wait in memory for a commit.
_MOST_INPUTS = 10_000


class _File(NamedTuple):
    staged: str
    stem: str
    input: int
    position: int


class Writer:
    def __init__(self, folder: Folder, settings: Settings, series: int, commit_seconds: float | None = None) -> None:
        self._folder, self._settings, self._series = folder, settings, series
        self._ending = names.ending(settings.options.get("format", RenderOptions.format))
        self._commit_seconds = commit_seconds
        self._reset()

    def _reset(self) -> None:
        self._progress: dict[int, Progress] = {}
        self._pages = 0
        self._files: list[_File] = []
        self._shard: Shard | None = None
        self._errors: dict[str, Shard] = {}
        """By the ending of their file."""
        self._due = self._commit_seconds and time.monotonic() + self._commit_seconds

    def note(self, source: Input, progress: Progress) -> None:
        """Have the next commit record an input's progress, which must count exactly what has been added."""
        self._progress[source.number] = progress
        size = self._settings.shard_size
        if (
            self._pages >= size
            or len(self._progress) >= _MOST_INPUTS + size
            or (self._due and time.monotonic() > self._due)
        ):
            self.commit()

    def is_duplicate(self, source: Input, position: int, page: Converted) -> bool:
        return page.text_hash is not None and not self._folder.texts.claim(page.text_hash, source.number, position)

    def add_page(self, source: Input, position: int, page: Converted) -> None:
        id = page.id or f"{source.name}:{position}"
        self._pages += 1
        if self._settings.output == "files":
            staged = self._folder.stage()
            stem = names.stem(source.name, id, position, self._ending)
            self._files.append(_File(staged.name, stem, source.number, position))
            staged.write_bytes(page.text)
            return
        if page.rows == ():
            return
        self._shard = self._shard or open_shard(self._folder.stage(), self._settings)
        self._shard.add(source.number, id, page)

    def add_failure(self, source: Input, position: int, failure: Failed, *, retry: bool = False) -> None:
        if (ending := names.RETRY_ENDING if retry else ".jsonl") not in self._errors:
            self._errors[ending] = Shard(self._folder.stage())
        place = {"source": source.name, "position": position, "offset": failure.offset}
        record = place | {"id": failure.id, "url": failure.url, "cause": failure.cause}
        self._errors[ending].add_line(source.number, to_json(record) + b"\n")

    def commit(self) -> None:
        if not self._progress:
            return
        for unfinished in filter(None, (self._shard, *self._errors.values())):
            unfinished.finish()
        progress, files, shard, errors = self._progress, self._files, self._shard, self._errors
        self._reset()  # From here on only the ledger can tell whether the staged files are wanted.
        ledger = self._folder.ledger
        with self._folder.commit() as moves:
            ledger.save(progress)
            self._folder.texts.save()
            name = f"{self._series:07}-{ledger.next_commit(self._series):06}"
            # The underscore makes pyarrow and Spark pass over the errors when they are given the whole folder.
            outputs = {f"{names.ERRORS}/_{name}{ending}": staged for ending, staged in errors.items()}
            for path, staged in {f"{name}.{self._settings.output}": shard, **outputs}.items():
                if staged:
                    ledger.add_stretches(path, staged.stretches)
                    moves.append((staged.path.name, path))
            for file in files:
                path = self._folder.free_name(file.stem, self._ending, f"{file.input}-{file.position}")
                ledger.add_stretches(path, [(file.input, 1)])
                moves.append((file.staged, path))

    def discard(self) -> None:
        """Give back the room that uncommitted pages take."""
        for shard in filter(None, (self._shard, *self._errors.values())):
            shard.discard()
        for file in self._files:
            self._folder.unstage(file.staged)
        self._reset()
