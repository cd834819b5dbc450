"""Compares this run's inputs with those on record: which are new, changed, renamed or gone.

The run's inputs are kept in the temporary table `listed`, so that millions of them take no memory.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable

from semdom.batch.events import UNLISTABLE, FoundFile, is_http, on_this_disk
from semdom.batch.store import names
from semdom.batch.store.ledger import Ledger
from semdom.page.sources import format_of_name

# No file has this stamp, so an input that is given it starts again when it is next listed.
OUTDATED = "outdated"
_ERROR_HOLDER = "unlistable://"
# The parameters with which S3, Google Cloud Storage, Azure, CloudFront and others sign a URL.
_SIGNATURE = re.compile(
    r"(?i)x-(?:amz|goog|oss)-[\w-]+|s(?:ig|e|t|p|pr|v|r|s|rt|ip|k[a-z]+)|signature|expires|policy|key-pair-id|token"
    r"|(?:aws|oss)accesskeyid|googleaccessid"
)
_IS_SIGNED = re.compile(r"(?i)[?&](?:[\w-]*sig(?:nature)?|token)=")
_IS_LISTED = "path IN (SELECT path FROM listed)"


def list_inputs(
    ledger: Ledger, files: Iterable[FoundFile], has_own_series: Callable[[FoundFile], bool], *, drop_gone: bool
) -> None:
    """Enter the new inputs, and set the state of those whose records have to go."""
    db = ledger.db
    db.execute(
        "CREATE TEMP TABLE listed (path BLOB PRIMARY KEY, url, name, size, stamp, named, head, fault, turn, alone) "
        "WITHOUT ROWID"
    )
    with ledger.transaction():
        _upgrade(ledger)
        db.executemany(
            "INSERT INTO listed VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (path) DO UPDATE SET "
            "named = max(named, excluded.named), name = min(name, excluded.name)",
            ((*_key_and_url(ledger, file), *file[1:], has_own_series(file)) for file in files),
        )
        _follow_moves(ledger)
        db.execute("CREATE TEMP TABLE new AS SELECT * FROM listed WHERE path NOT IN (SELECT path FROM inputs)")
        for row in db.execute("SELECT path, name, size, stamp, alone FROM new ORDER BY turn, name, path"):
            _add(ledger, *row)
        db.execute("DROP TABLE new")
        db.execute(
            "INSERT OR REPLACE INTO heads SELECT number, head FROM listed JOIN inputs USING (path) WHERE head NOT NULL"
        )
        db.execute(f"UPDATE inputs SET state = 'retry' WHERE state = 'unreadable' AND {_IS_LISTED}")
        db.execute(
            "UPDATE inputs SET (state, size, stamp, alone) = "
            "(SELECT 'stale', size, stamp, alone FROM listed WHERE path = inputs.path) WHERE EXISTS ("
            "SELECT 1 FROM listed WHERE path = inputs.path AND (size != inputs.size OR stamp != inputs.stamp))"
        )
        if drop_gone:
            _mark_gone(ledger)


def _key_and_url(ledger: Ledger, file: FoundFile) -> tuple[bytes, str | None]:
    """What the ledger knows an input by, and the URL that opens it today."""
    if file.fault:
        return f"{_ERROR_HOLDER}{file.name}".encode(), None
    if not is_http(file.path):
        return ledger.stored(file.path), file.path if "@" in file.path and on_this_disk(file.path) is None else None
    is_fetched = is_http(file.name)
    return ledger.stored(file.path if is_fetched else _unsigned(file.path)), file.path


def _unsigned(url: str) -> str:
    if not _IS_SIGNED.search(url):
        return url
    address, _, query = url.partition("?")
    kept = "&".join(part for part in query.split("&") if not _SIGNATURE.fullmatch(part.partition("=")[0]))
    return f"{address}?{kept}" if kept else address


def _upgrade(ledger: Ledger) -> None:
    """Bring up to date a ledger that version 0.1.0 wrote."""
    db = ledger.db
    if db.execute("PRAGMA user_version").fetchone()[0]:
        return
    db.execute("PRAGMA user_version = 1")
    db.create_function("is_now_read", 1, lambda name: bool(format_of_name(name)) or name.lower().endswith(".wacz"))
    # It counted the error of an unreadable input among the input's records, and skipped these kinds of file.
    db.execute(
        "UPDATE inputs SET stamp = ? WHERE state = 'unreadable' OR (items = 1 AND skipped = 1 AND is_now_read(name))",
        (OUTDATED,),
    )
    for (path,) in db.execute("SELECT path FROM inputs WHERE instr(CAST(path AS TEXT), '://')").fetchall():
        url = ledger.located(path)
        key = ledger.stored(_unsigned(url) if is_http(url) else url)
        db.execute("UPDATE OR IGNORE inputs SET path = ? WHERE path = ?", (key, path))


def _follow_moves(ledger: Ledger) -> None:
    """Give an input that has left its place the path of the new file that is the same one."""
    db = ledger.db
    db.execute(
        "CREATE TEMP TABLE absent AS SELECT number, path, name, size, stamp, checksum AS head "
        f"FROM inputs LEFT JOIN heads ON input = number WHERE NOT {_IS_LISTED}"
    )
    if db.execute("SELECT 1 FROM absent").fetchone():
        db.execute("CREATE INDEX absent_by_name ON absent (name)")
        db.execute("CREATE INDEX absent_by_head ON absent (size, head)")
        db.execute("CREATE INDEX absent_by_stamp ON absent (size, stamp)")
        _pair(ledger, "name = :name AND ifnull(head = :head, 1)", "path = :path")
        # A crawl keeps the name that its records have.
        _pair(ledger, "head = :head", "path = :path")
        # A page's name is its id, so it is converted again. That also loses no new page if the match is by chance.
        is_free = "NOT EXISTS (SELECT 1 FROM inputs WHERE name = :name)"
        _pair(
            ledger, f"stamp = :stamp AND head ISNULL AND {is_free}", f"path = :path, name = :name, stamp = '{OUTDATED}'"
        )
    db.execute("DROP TABLE absent")


def _pair(ledger: Ledger, likeness: str, change: str) -> None:
    """Apply `change` to the absent input, if any, that has a new file's size and is like it."""
    db = ledger.db
    fields = ("path", "name", "size", "stamp", "head")
    db.execute(
        f"CREATE TEMP TABLE new AS SELECT {', '.join(fields)} FROM listed "
        "WHERE size > 0 AND path NOT IN (SELECT path FROM inputs)"
    )
    for row in db.execute("SELECT * FROM new"):
        file = dict(zip(fields, row, strict=True))
        address = ledger.located(file["path"]).partition("?")[0]
        query = f"SELECT rowid, number, path, head FROM absent WHERE size = :size AND {likeness} LIMIT 1"
        while found := db.execute(query, file).fetchone():
            rowid, number, path, head = found
            db.execute("DELETE FROM absent WHERE rowid = ?", (rowid,))
            old = ledger.located(path)
            # The same bytes under another query are a URL that was signed anew, in some way that is not known here.
            is_renewed = is_http(old) and head is not None and old.partition("?")[0] == address
            if is_renewed or _is_deleted(old):
                db.execute(f"UPDATE inputs SET {change} WHERE number = :number", file | {"number": number})
                break
    db.execute("DROP TABLE new")


def _is_deleted(path: str) -> bool:
    return (local := on_this_disk(path)) is not None and not os.path.lexists(local)


def _add(ledger: Ledger, path: bytes, name: str, size: int, stamp: str, own_series: bool) -> None:
    insert = "INSERT OR IGNORE INTO inputs (path, name, size, stamp, alone) VALUES (?, ?, ?, ?, ?)"
    if not ledger.db.execute(insert, (path, name, size, stamp, own_series)).rowcount:
        # A name is also an id, so a second file of that name goes into a folder of its own.
        (last,) = ledger.db.execute("SELECT max(number) FROM inputs").fetchone()
        _add(ledger, path, f"~{last + 1}/{name}", size, stamp, own_series)


def _mark_gone(ledger: Ledger) -> None:
    """A remote input has gone when it is not listed, unless part of the listing failed."""
    db = ledger.db
    is_whole = not db.execute("SELECT 1 FROM listed WHERE stamp = ?", (UNLISTABLE,)).fetchone()

    def is_gone(stored: bytes) -> bool:
        path = ledger.located(stored)
        return is_whole if on_this_disk(path) is None else _is_deleted(path)

    db.create_function("is_gone", 1, is_gone)
    db.execute(f"UPDATE inputs SET state = 'gone' WHERE CASE WHEN {_IS_LISTED} THEN 0 ELSE is_gone(path) END")


def forget_listing_errors(ledger: Ledger) -> None:
    """An argument that could not be listed is on record only to hold its error, until the next run."""
    ledger.db.execute(
        "UPDATE inputs SET state = 'gone' WHERE path BETWEEN ? AND ?",
        (_ERROR_HOLDER.encode(), _ERROR_HOLDER.encode() + b"\xff"),
    )


def restore_deleted_files(ledger: Ledger, out: str) -> None:
    """Make stale this run's inputs that have lost a page's file."""
    ledger.db.create_function("is_missing", 1, lambda path: not os.path.lexists(f"{out}/{names.on_disk(path)}"))
    with ledger.transaction():
        ledger.db.execute(
            f"UPDATE inputs SET state = 'stale' WHERE {_IS_LISTED} AND EXISTS (SELECT 1 FROM outputs "
            f"WHERE input = number AND outputs.path NOT LIKE '{names.ERRORS}/%' AND is_missing(outputs.path))"
        )
