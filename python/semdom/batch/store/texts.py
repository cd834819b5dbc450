"""The texts that the folder holds, for `--skip-duplicates`."""

from __future__ import annotations

import sqlite3


class Texts:
    """Each text belongs to the page that had it first.

    A claim is saved with the next commit of any series, even if its page is not yet written. That page then finds its
    own claim after a kill, so a text is never skipped in one place and missing in the other.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._claims: dict[bytes, tuple[int, int]] = {}
        self._duplicates: set[tuple[int, bytes]] = set()

    def claim(self, text_hash: bytes, input: int, position: int) -> bool:
        """Whether the text is this page's, which it becomes if it is new."""
        query = "SELECT input, position FROM texts WHERE hash = ?"
        owner = self._claims.get(text_hash) or self._db.execute(query, (text_hash,)).fetchone()
        if owner is None:
            owner = self._claims[text_hash] = (input, position)
        elif owner[0] != input:
            self._duplicates.add((input, text_hash))
        return bool(owner == (input, position))

    def save(self) -> None:
        """Call this in a transaction."""
        self._db.executemany("INSERT INTO texts VALUES (?, ?, ?)", ((key, *at) for key, at in self._claims.items()))
        self._db.executemany("INSERT OR IGNORE INTO duplicates VALUES (?, ?)", self._duplicates)
        self._claims, self._duplicates = {}, set()

    def restore_lost(self) -> bool:
        """Make stale this run's inputs that skipped a text which has since left the folder. Says if there were any."""
        update = (
            "UPDATE inputs SET state = 'stale' WHERE number IN "
            "(SELECT input FROM duplicates WHERE hash NOT IN (SELECT hash FROM texts)) "
            "AND path IN (SELECT path FROM listed)"
        )
        return self._db.execute(update).rowcount > 0
