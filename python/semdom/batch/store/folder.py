"""The output folder, and the one way in which anything appears in it.

A file is first written under `.semdom/staged`. One transaction then records its final name together with the progress
that it stands for, and only then is it renamed. Opening the folder finishes the renames of the last transaction and
deletes whatever else is staged, so a kill at any moment neither loses a page nor doubles one.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from semdom.batch.events import FoundFile, describe
from semdom.batch.settings import Settings
from semdom.batch.store import listing, manifest, names
from semdom.batch.store.ledger import Ledger, Move
from semdom.batch.store.shards import copy_some
from semdom.batch.store.texts import Texts
from semdom.errors import OptionError, SemdomError

_STATE = ".semdom"


@contextmanager
def open_folder(out: Path, settings: Settings) -> Iterator[Folder]:
    """Lock the folder and make it consistent. A failure to write, in here or in the caller, becomes one line."""
    state, wanted = out / _STATE, settings.as_json()
    try:
        # Before the ledger is touched, since a newer version may have another kind.
        if manifest.read(state / "manifest.json") is None:
            _refuse_foreign_files(out)
        elif not (state / "ledger.sqlite").exists():
            raise SemdomError(f"{state / 'ledger.sqlite'} is missing: restore it, or start again with another --out")
        (state / "staged").mkdir(parents=True, exist_ok=True)
        with closing(Ledger(state / "ledger.sqlite", out)) as ledger:
            recorded = manifest.read(state / "manifest.json")
            has_higher_limit = recorded is not None and manifest.only_raises_max_bytes(recorded, wanted)
            # A first try that converted nothing, as under a wrong field name, binds nobody.
            if recorded is not None and recorded != wanted and not (has_higher_limit or ledger.has_only_failed()):
                changes = manifest.differences(recorded, wanted)
                raise OptionError(f"{out} was written with other options ({changes}): repeat them, or change --out")
            folder = Folder(out, ledger)
            if recorded != wanted:
                if has_higher_limit:
                    folder.retry_large_pages()
                else:
                    ledger.make_all_stale()
                manifest.write(state / "manifest.json", wanted)
            yield folder
    except (OSError, sqlite3.Error) as error:
        raise _write_error(error, out) from None


def _refuse_foreign_files(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise OptionError(f"{out} is not a folder")
    for pattern in ("*.jsonl", "*.parquet"):
        if foreign := next(out.glob(pattern), None):
            raise OptionError(f"{out} holds {foreign.name}, which would be taken for a shard: choose another --out")


def _write_error(error: OSError | sqlite3.Error, out: Path) -> SemdomError:
    if isinstance(error, sqlite3.OperationalError) and "locked" in str(error):
        return SemdomError(f"another batch is running in {out}: wait for it to end, or choose another --out")
    if type(error) is sqlite3.DatabaseError:
        return SemdomError(f"the ledger in {out / _STATE} is damaged ({error}): start again with another --out")
    return SemdomError(f"cannot write to {out}: {describe(error)}. Mend that, and the same command will go on")


class Folder:
    def __init__(self, out: Path, ledger: Ledger) -> None:
        self.ledger = ledger
        self.texts = Texts(ledger.db)
        self._out = out
        self._staged = out / _STATE / "staged"
        self._numbers = count()
        self._move(ledger.moves())
        with ledger.transaction():
            ledger.set_moves([])
        shutil.rmtree(self._staged)
        self._staged.mkdir()

    def stage(self) -> Path:
        return self._staged / str(next(self._numbers))

    def unstage(self, name: str) -> None:
        (self._staged / name).unlink(missing_ok=True)

    @contextmanager
    def commit(self) -> Iterator[list[Move]]:
        """A transaction on the ledger. The files that the caller adds to the list appear if it succeeds."""
        moves: list[Move] = []
        _sync(self._staged)
        with self.ledger.transaction():
            yield moves
            self.ledger.set_moves(moves)
        self._move(moves)

    def free_name(self, stem: str, ending: str, mark: str) -> str:
        """A name that no other page has, and no file of the user's. `mark` should be the page's own."""
        path = stem + ending
        for attempt in count(2):
            if not (self.ledger.is_taken(path) or os.path.lexists(f"{self._out}/{names.on_disk(path)}")):
                break
            path = f"{stem}~{mark}{ending}" if attempt == 2 else f"{stem}~{mark}~{attempt}{ending}"
        return path

    def take_inputs(
        self,
        files: Iterable[FoundFile],
        has_own_series: Callable[[FoundFile], bool],
        settings: Settings,
        drop_gone: bool,
    ) -> None:
        """Enter this run's inputs, and remove every record and error that no longer holds."""
        listing.forget_listing_errors(self.ledger)
        self._remove_obsolete()
        listing.list_inputs(self.ledger, files, has_own_series, drop_gone=drop_gone)
        if settings.output == "files":
            listing.restore_deleted_files(self.ledger, str(self._out))
        self._remove_obsolete()
        while self.texts.restore_lost():
            self._remove_obsolete()

    def retry_large_pages(self) -> None:
        """Have the inputs start again that had a page refused for its size, or whose errors have been deleted."""
        query = f"SELECT DISTINCT path FROM outputs WHERE path LIKE '{names.ERRORS}/%'"
        update = f"UPDATE inputs SET stamp = '{listing.OUTDATED}' WHERE "
        with self.ledger.transaction():
            for (path,) in self.ledger.db.execute(query).fetchall():
                try:
                    errors = [*map(json.loads, (self._out / path).read_bytes().splitlines())]
                except (OSError, ValueError):
                    self.ledger.db.execute(update + "number IN (SELECT input FROM outputs WHERE path = ?)", (path,))
                else:
                    sources = {(error["source"],) for error in errors if re.search("max.bytes", error["cause"])}
                    self.ledger.db.executemany(update + "name = ?", sources)

    def _remove_obsolete(self) -> None:
        for paths in self.ledger.obsolete_outputs():
            with self.commit() as moves:
                moves += [move for path in paths if (move := self._without_obsolete(path))]
        with self.commit():
            self.ledger.reopen()

    def _without_obsolete(self, path: str) -> Move | None:
        stretches = self.ledger.stretches(path)
        kept = [stretch for stretch, obsolete in stretches if not obsolete]
        self.ledger.remove_stretches(path)
        if not kept:
            return None, path
        self.ledger.add_stretches(path, kept)
        if not (self._out / path).exists():  # Users may move finished shards away.
            return None
        staged = self.stage()
        copy_some(
            self._out / path, staged, (not obsolete for (_, records), obsolete in stretches for _ in range(records))
        )
        _sync(self._staged)
        return staged.name, path

    def _move(self, moves: list[Move]) -> None:
        """Safe to repeat."""
        folders = set()
        for staged, path in moves:
            target = self._out / names.on_disk(path)
            if staged is None:
                target.unlink(missing_ok=True)
                if path.startswith(f"{names.ERRORS}/") and target.parent.is_dir() and not any(target.parent.iterdir()):
                    target.parent.rmdir()
            elif os.path.lexists(source := f"{self._staged}/{staged}"):
                if target.parent not in folders:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    folders.add(target.parent)
                os.replace(source, target)
        if moves:
            _sync(self._out)


def _sync(folder: Path) -> None:
    """Make a folder's entries survive a power cut, where the system has a way to."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:  # Windows opens no folder.
        return
    try:
        os.fsync(descriptor)
    except OSError:  # Nor does every network disk sync one.
        pass
    finally:
        os.close(descriptor)
