"""`ledger.sqlite`: the inputs, how far each has been converted, and which outputs hold its pages."""

from __future__ import annotations

import os
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from semdom import addresses
from semdom.batch.events import Input, is_url, on_this_disk
from semdom.batch.store import names

_SCHEMA = """
CREATE TABLE IF NOT EXISTS inputs (
    number INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,  -- a URL, or relative to the output folder so that the two can move together
    name TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    alone INTEGER NOT NULL,     -- has shards of its own
    -- open, done or unreadable. While its outputs are being removed: stale (it will start again), gone (it will be
    -- forgotten) or retry (it will go on, and loses only the error that stopped it).
    state TEXT NOT NULL DEFAULT 'open',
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
CREATE TABLE IF NOT EXISTS heads (input INTEGER PRIMARY KEY, checksum INTEGER NOT NULL);
-- For --skip-duplicates: the page that holds each text, and the other inputs that skipped it.
CREATE TABLE IF NOT EXISTS texts (
    hash BLOB PRIMARY KEY, input INTEGER NOT NULL, position INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS texts_by_input ON texts (input);
CREATE TABLE IF NOT EXISTS duplicates (
    input INTEGER NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (input, hash)
) WITHOUT ROWID;
-- What the last commit has to put in place, or to delete where nothing is staged.
CREATE TABLE IF NOT EXISTS moves (staged TEXT, path TEXT NOT NULL);
"""
_PROGRESS = 'state, start, "end", skip, items, pages, skipped, failed, warned, bytes_in, bytes_out'
_ROWS_AT_ONCE = 1000
# Whether a row of `outputs`, joined with its input, is to be removed.
_IS_OBSOLETE = (
    f"(state IN ('stale', 'gone') OR state = 'retry' AND outputs.path LIKE '{names.ERRORS}/%{names.RETRY_ENDING}')"
)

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
        self.db = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            # With the lock held throughout, a write-ahead log needs no shared memory, so network disks can hold it.
            self.db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA cache_size = -500; PRAGMA temp.cache_size = -500;"  # In KiB: the system caches the file anyway.
                f"BEGIN EXCLUSIVE; {_SCHEMA} COMMIT;"
            )
        except sqlite3.Error:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN")
        with self.db:
            yield

    def stored(self, path: str) -> bytes:
        """How the ledger knows an input. The login of a URL, which may be renewed, is no part of that."""
        if on_this_disk(path) is None:
            return addresses.without_login(path).encode(errors="surrogateescape")
        if not is_url(path) and os.path.splitdrive(path)[0] == os.path.splitdrive(self._out)[0]:
            folder, name = os.path.split(path)
            path = _relative_prefix(folder, self._out) + name
        return os.fsencode(path)

    def located(self, stored: bytes) -> str:
        path = os.fsdecode(stored)
        return path if is_url(path) else os.path.normpath(os.path.join(self._out, path))

    def unfinished(self, *, own_series: bool) -> Iterator[tuple[Input, Progress]]:
        """This run's inputs that have work left. No query stays open, since commits come in between."""
        query = (
            f"SELECT number, path, url, inputs.name, inputs.size, inputs.stamp, named, listed.name, fault, {_PROGRESS} "
            "FROM inputs CROSS JOIN listed USING (path) "
            "WHERE number > ? AND state = 'open' AND inputs.alone = ? ORDER BY number LIMIT ?"
        )
        number = 0
        while rows := self.db.execute(query, (number, own_series, _ROWS_AT_ONCE)).fetchall():
            for number, path, url, name, size, stamp, named, place, fault, *progress in rows:
                source = Input(number, url or self.located(path), name, size, stamp, bool(named), place, fault)
                yield source, Progress(*progress)

    def work_left(self) -> tuple[int, int]:
        """How many of this run's inputs are unfinished, and how many of their bytes."""
        query = (
            "SELECT count(*), total(max(inputs.size - bytes_in, 0)) FROM inputs JOIN listed USING (path) "
            "WHERE state = 'open'"
        )
        inputs, size = self.db.execute(query).fetchone()
        return inputs, int(size)

    def rows(self) -> int:
        """How many rows the shards hold."""
        return int(self.db.execute("SELECT total(records) FROM outputs WHERE path NOT LIKE '%/%'").fetchone()[0])

    def totals(self) -> Progress:
        names = ("pages", "skipped", "failed", "warned", "bytes_in", "bytes_out")
        sums = self.db.execute(f"SELECT {', '.join(f'ifnull(sum({name}), 0)' for name in names)} FROM inputs")
        return Progress(**dict(zip(names, sums.fetchone(), strict=True)))

    def has_only_failed(self) -> bool:
        query = "SELECT min(state != 'open') AND sum(pages) = 0 AND sum(failed) > 0 FROM inputs"
        return bool(self.db.execute(query).fetchone()[0])

    def save(self, progress: dict[int, Progress]) -> None:
        update = f"UPDATE inputs SET ({_PROGRESS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?"
        self.db.executemany(update, ((*_columns(state), number) for number, state in progress.items()))

    def next_commit(self, series: int) -> int:
        row = self.db.execute("SELECT commits FROM lanes WHERE number = ?", (series,)).fetchone()
        number = int(row[0]) if row else 0
        self.db.execute("INSERT OR REPLACE INTO lanes VALUES (?, ?)", (series, number + 1))
        return number

    def is_taken(self, path: str) -> bool:
        return self.db.execute("SELECT 1 FROM outputs WHERE folded = ?", (_fold(path),)).fetchone() is not None

    def stretches(self, path: str) -> list[tuple[Stretch, bool]]:
        """Whose records an output holds, and whether each stretch is to be removed."""
        query = f"SELECT input, records, {_IS_OBSOLETE} FROM outputs JOIN inputs ON input = number WHERE folded = ?"
        rows = self.db.execute(query + " ORDER BY outputs.rowid", (_fold(path),))
        return [((number, records), bool(is_obsolete)) for number, records, is_obsolete in rows]

    def add_stretches(self, path: str, stretches: Iterable[Stretch]) -> None:
        folded = _fold(path)
        self.db.executemany("INSERT INTO outputs VALUES (?, ?, ?, ?)", ((path, folded, *one) for one in stretches))

    def remove_stretches(self, path: str) -> None:
        self.db.execute("DELETE FROM outputs WHERE folded = ?", (_fold(path),))

    def make_all_stale(self) -> None:
        self.db.execute("UPDATE inputs SET state = 'stale'")

    def obsolete_outputs(self) -> Iterator[list[str]]:
        """The outputs that hold records to be removed, some at a time. The caller removes those records."""
        query = (
            "SELECT input, outputs.path FROM inputs CROSS JOIN outputs ON input = number "
            f"WHERE number >= ? AND state IN ('stale', 'gone', 'retry') AND {_IS_OBSOLETE} ORDER BY number LIMIT ?"
        )
        number = 0
        while rows := self.db.execute(query, (number, _ROWS_AT_ONCE)).fetchall():
            number = rows[-1][0]
            yield list(dict.fromkeys(path for _, path in rows))

    def reopen(self) -> None:
        """The last step for the inputs whose outputs have been removed."""
        for table in ("texts", "duplicates"):
            self.db.execute(
                f"DELETE FROM {table} WHERE input IN (SELECT number FROM inputs WHERE state IN ('stale', 'gone'))"
            )
        self.db.execute("DELETE FROM heads WHERE input IN (SELECT number FROM inputs WHERE state = 'gone')")
        self.db.execute("DELETE FROM inputs WHERE state = 'gone'")
        self.db.execute(
            "UPDATE inputs SET state = 'open', failed = failed - 1, bytes_in = min(bytes_in, start) "
            "WHERE state = 'retry'"
        )
        update = f"UPDATE inputs SET ({_PROGRESS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE state = 'stale'"
        self.db.execute(update, _columns(Progress()))

    def moves(self) -> list[Move]:
        return self.db.execute("SELECT staged, path FROM moves").fetchall()

    def set_moves(self, moves: Iterable[Move]) -> None:
        self.db.execute("DELETE FROM moves")
        self.db.executemany("INSERT INTO moves VALUES (?, ?)", moves)


def _fold(path: str) -> str:
    """Paths that macOS or Windows would take for the same one."""
    return unicodedata.normalize("NFD", path).casefold()


@lru_cache(maxsize=16)
def _relative_prefix(folder: str, start: str) -> str:
    """A relative path that a file's name can follow."""
    way = os.path.relpath(folder, start).replace(os.sep, "/")
    return "" if way == "." else f"{way}/"
