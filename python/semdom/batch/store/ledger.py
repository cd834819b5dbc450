"""`ledger.sqlite`: the inputs, how far each has been converted, and which outputs hold its pages."""

from __future__ import annotations

import os
import sqlite3
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from semdom.batch.discover import FoundFile
from semdom.batch.events import Input, is_url

_SCHEMA = """
CREATE TABLE IF NOT EXISTS inputs (
    number INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,  -- a URL, or relative to the output folder so that the two can move together
    name TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    alone INTEGER NOT NULL,     -- has shards of its own
    state TEXT NOT NULL DEFAULT 'open',  -- open, done, unreadable, or stale while its outputs are being removed
    start INTEGER NOT NULL DEFAULT 0, "end" INTEGER, skip INTEGER NOT NULL DEFAULT 0,  -- the span to resume
    items INTEGER NOT NULL DEFAULT 0,
    pages INTEGER NOT NULL DEFAULT 0, skipped INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0,
    warned INTEGER NOT NULL DEFAULT 0, bytes_in INTEGER NOT NULL DEFAULT 0, bytes_out INTEGER NOT NULL DEFAULT 0
);
-- In rowid order, the rows of one path say whose its records are.
CREATE TABLE IF NOT EXISTS outputs (
    path TEXT NOT NULL, folded TEXT NOT NULL, input INTEGER NOT NULL, records INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS outputs_by_path ON outputs (folded);
CREATE INDEX IF NOT EXISTS outputs_by_input ON outputs (input);
CREATE TABLE IF NOT EXISTS lanes (number INTEGER PRIMARY KEY, commits INTEGER NOT NULL);  -- one row a series
-- What the last commit has to put in place, or to delete where nothing is staged.
CREATE TABLE IF NOT EXISTS moves (staged TEXT, path TEXT NOT NULL);
"""
_PROGRESS = 'state, start, "end", skip, items, pages, skipped, failed, warned, bytes_in, bytes_out'
_ROWS_AT_ONCE = 1000

Move = tuple[str | None, str]
Stretch = tuple[int, int]
"""An input's number, and how many records in a row are its."""


@dataclass(slots=True)
class Progress:
    """How far an input has got. The fields are the ledger's columns."""

    state: str = "open"
    start: int = 0
    end: int | None = None
    skip: int = 0
    items: int = 0
    pages: int = 0
    skipped: int = 0
    failed: int = 0
    warned: int = 0
    bytes_in: int = 0
    bytes_out: int = 0


# `dataclasses.astuple` copies deeply, which takes longer than SQLite does to store the row.
_columns = attrgetter(*(field.name for field in fields(Progress)))


class Ledger:
    def __init__(self, path: Path, out: Path) -> None:
        """Takes SQLite's lock and keeps it. The system frees it however the process ends."""
        self._out = str(out)
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            # With the lock held throughout, a write-ahead log needs no shared memory, so network disks can hold it.
            self._db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA cache_size = -500; PRAGMA temp.cache_size = -500;"  # In KiB: the system caches the file anyway.
                f"BEGIN EXCLUSIVE; {_SCHEMA} COMMIT;"
            )
        except sqlite3.Error:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN")
        with self._db:
            yield

    def list_inputs(self, files: Iterable[FoundFile], has_own_series: Callable[[FoundFile], bool]) -> None:
        """Take this run's inputs. New ones are numbered in order of name, and changed ones become stale."""
        db = self._db
        db.execute("CREATE TEMP TABLE listed (path BLOB PRIMARY KEY, name, size, stamp, named, alone) WITHOUT ROWID")
        with self.transaction():
            db.executemany(
                "INSERT INTO listed VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (path) DO UPDATE SET "
                "named = max(named, excluded.named), name = min(name, excluded.name)",
                ((self._stored(file.path), *file[1:], has_own_series(file)) for file in files),
            )
            db.execute("CREATE TEMP TABLE new AS SELECT * FROM listed WHERE path NOT IN (SELECT path FROM inputs)")
            for row in db.execute("SELECT path, name, size, stamp, alone FROM new ORDER BY name, path"):
                self._add(*row)
            db.execute("DROP TABLE new")
            db.execute(
                "UPDATE inputs SET (state, size, stamp, alone) = "
                "(SELECT 'stale', size, stamp, alone FROM listed WHERE path = inputs.path) WHERE EXISTS ("
                "SELECT 1 FROM listed WHERE path = inputs.path AND "
                "(size != inputs.size OR stamp != inputs.stamp OR inputs.state = 'unreadable'))"
            )

    def _add(self, path: bytes, name: str, size: int, stamp: str, own_series: bool) -> None:
        insert = "INSERT OR IGNORE INTO inputs (path, name, size, stamp, alone) VALUES (?, ?, ?, ?, ?)"
        if self._db.execute(insert, (path, name, size, stamp, own_series)).rowcount:
            return
        old_path, old_size = self._db.execute("SELECT path, size FROM inputs WHERE name = ?", (name,)).fetchone()
        location = self._located(old_path)
        if old_size == size and not is_url(location) and not Path(location).exists():
            self._db.execute("UPDATE inputs SET path = ? WHERE name = ?", (path, name))  # It has moved.
        else:
            # A name is also an id, so a second file of that name goes into a folder of its own.
            (last,) = self._db.execute("SELECT max(number) FROM inputs").fetchone()
            self._add(path, f"~{last + 1}/{name}", size, stamp, own_series)

    def _stored(self, path: str) -> bytes:
        if not is_url(path) and os.path.splitdrive(path)[0] == os.path.splitdrive(self._out)[0]:
            folder, name = os.path.split(path)
            path = _relative_prefix(folder, self._out) + name
        return os.fsencode(path)

    def _located(self, stored: bytes) -> str:
        path = os.fsdecode(stored)
        return path if is_url(path) else os.path.normpath(os.path.join(self._out, path))

    def unfinished(self, *, own_series: bool) -> Iterator[tuple[Input, Progress]]:
        """This run's inputs that have work left. No query stays open, since commits come in between."""
        query = (
            f"SELECT number, path, inputs.name, inputs.size, inputs.stamp, named, {_PROGRESS} "
            "FROM inputs CROSS JOIN listed USING (path) "
            "WHERE number > ? AND state = 'open' AND inputs.alone = ? ORDER BY number LIMIT ?"
        )
        number = 0
        while rows := self._db.execute(query, (number, own_series, _ROWS_AT_ONCE)).fetchall():
            for number, path, name, size, stamp, named, *progress in rows:
                yield Input(number, self._located(path), name, size, stamp, bool(named)), Progress(*progress)

    def bytes_left(self) -> int:
        query = "SELECT total(inputs.size - bytes_in) FROM inputs JOIN listed USING (path) WHERE state = 'open'"
        return int(self._db.execute(query).fetchone()[0])

    def totals(self) -> Progress:
        names = ("pages", "skipped", "failed", "warned", "bytes_in", "bytes_out")
        sums = self._db.execute(f"SELECT {', '.join(f'ifnull(sum({name}), 0)' for name in names)} FROM inputs")
        return Progress(**dict(zip(names, sums.fetchone(), strict=True)))

    def has_only_failed(self) -> bool:
        query = "SELECT min(state != 'open') AND sum(pages) = 0 AND sum(failed) > 0 FROM inputs"
        return bool(self._db.execute(query).fetchone()[0])

    def save(self, progress: dict[int, Progress]) -> None:
        update = f"UPDATE inputs SET ({_PROGRESS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?"
        self._db.executemany(update, ((*_columns(state), number) for number, state in progress.items()))

    def next_commit(self, series: int) -> int:
        row = self._db.execute("SELECT commits FROM lanes WHERE number = ?", (series,)).fetchone()
        number = int(row[0]) if row else 0
        self._db.execute("INSERT OR REPLACE INTO lanes VALUES (?, ?)", (series, number + 1))
        return number

    def is_taken(self, path: str) -> bool:
        return self._db.execute("SELECT 1 FROM outputs WHERE folded = ?", (_fold(path),)).fetchone() is not None

    def stretches(self, path: str) -> list[tuple[Stretch, bool]]:
        """Whose records an output holds, and whether each of those inputs is stale."""
        query = "SELECT input, records, state FROM outputs JOIN inputs ON input = number WHERE folded = ?"
        rows = self._db.execute(query + " ORDER BY outputs.rowid", (_fold(path),))
        return [((number, records), state == "stale") for number, records, state in rows]

    def add_stretches(self, path: str, stretches: Iterable[Stretch]) -> None:
        folded = _fold(path)
        self._db.executemany("INSERT INTO outputs VALUES (?, ?, ?, ?)", ((path, folded, *one) for one in stretches))

    def remove_stretches(self, path: str) -> None:
        self._db.execute("DELETE FROM outputs WHERE folded = ?", (_fold(path),))

    def make_all_stale(self) -> None:
        self._db.execute("UPDATE inputs SET state = 'stale'")

    def stale_outputs(self) -> Iterator[list[str]]:
        """The outputs that hold records of stale inputs, some at a time. The caller removes those records."""
        query = (
            "SELECT input, outputs.path FROM inputs CROSS JOIN outputs ON input = number "
            "WHERE number >= ? AND state = 'stale' ORDER BY number LIMIT ?"
        )
        number = 0
        while rows := self._db.execute(query, (number, _ROWS_AT_ONCE)).fetchall():
            number = rows[-1][0]
            yield list(dict.fromkeys(path for _, path in rows))

    def reopen_stale(self) -> None:
        update = f"UPDATE inputs SET ({_PROGRESS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE state = 'stale'"
        self._db.execute(update, _columns(Progress()))

    def moves(self) -> list[Move]:
        return self._db.execute("SELECT staged, path FROM moves").fetchall()

    def set_moves(self, moves: Iterable[Move]) -> None:
        self._db.execute("DELETE FROM moves")
        self._db.executemany("INSERT INTO moves VALUES (?, ?)", moves)


def _fold(path: str) -> str:
    """Paths that macOS or Windows would take for the same one."""
    return unicodedata.normalize("NFD", path).casefold()


@lru_cache(maxsize=16)
def _relative_prefix(folder: str, start: str) -> str:
    """A relative path that a file's name can follow."""
    way = os.path.relpath(folder, start).replace(os.sep, "/")
    return "" if way == "." else f"{way}/"
