"""Writes records to staged files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import Any

from semdom.batch.events import Converted
from semdom.batch.json_text import to_json
from semdom.batch.store.ledger import Stretch
from semdom.extras import require

_COLUMNS = ("id", "url", "text", "metadata")
_ROW_GROUP_BYTES = 2 << 20


class Shard:
    """A JSONL file in the making, which remembers whose records it holds."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stretches: list[Stretch] = []
        self._file = path.open("wb", buffering=1 << 18)

    def add_line(self, input: int, line: bytes) -> None:
        self._count(input)
        self._file.write(line)

    def add(self, input: int, id: str, page: Converted) -> None:
        fields = (to_json(id), to_json(page.url), page.text, page.metadata)
        self.add_line(input, b'{"id":%b,"url":%b,"text":%b,"metadata":%b}\n' % fields)

    def finish(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
        self._file.close()

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()
        self.path.unlink(missing_ok=True)

    def _count(self, input: int) -> None:
        before = self.stretches.pop()[1] if self.stretches and self.stretches[-1][0] == input else 0
        self.stretches.append((input, before + 1))


class ParquetShard(Shard):
    """Every column is a string, the metadata as JSON, so that all shards share one schema whatever the inputs held."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._arrow = require("pyarrow", "writing Parquet")
        self._schema = self._arrow.schema([(name, self._arrow.string()) for name in _COLUMNS])
        self._writer = _parquet().ParquetWriter(self._file, self._schema, **_PARQUET_OPTIONS)
        self._rows: list[tuple[bytes, bytes | None, bytes, bytes]] = []
        self._size = 0

    def add(self, input: int, id: str, page: Converted) -> None:
        self._count(input)
        self._rows.append((id.encode(), None if page.url is None else page.url.encode(), page.text, page.metadata))
        self._size += len(page.text) + len(page.metadata)
        if self._size >= _ROW_GROUP_BYTES:
            self._flush()

    def finish(self) -> None:
        self._flush()
        self._writer.close()
        super().finish()

    def discard(self) -> None:
        with suppress(OSError, ValueError):
            self._writer.close()
        self._writer.is_open = False
        super().discard()

    def _flush(self) -> None:
        if self._rows:
            columns = [self._strings(column) for column in zip(*self._rows, strict=True)]
            self._writer.write_batch(self._arrow.RecordBatch.from_arrays(columns, schema=self._schema))
            self._rows, self._size = [], 0

    def _strings(self, values: tuple[bytes | None, ...]) -> Any:
        """Built from buffers, because `pyarrow.array` imports pandas where it can, which takes half a second."""
        from array import array
        from itertools import accumulate

        present = sum(1 << row for row, value in enumerate(values) if value is not None)
        offsets = array("i", accumulate((len(value or b"") for value in values), initial=0))
        buffers = (present.to_bytes(len(values) // 8 + 1, "little"), offsets, b"".join(filter(None, values)))
        return self._arrow.Array.from_buffers(self._arrow.string(), len(values), [*map(self._arrow.py_buffer, buffers)])


# Dictionaries and statistics gain nothing on whole pages.
_PARQUET_OPTIONS = {"compression": "snappy", "use_dictionary": False, "write_statistics": False}


def _parquet() -> Any:
    return require("pyarrow.parquet", "writing Parquet")


def copy_some(source: Path, target: Path, keep: Iterable[bool]) -> None:
    """Copy a shard, or a file of errors, with only some of its records."""
    with source.open("rb") as old, target.open("wb") as new:
        if source.suffix == ".parquet":
            _parquet().write_table(_parquet().read_table(old).filter(list(keep)), new, **_PARQUET_OPTIONS)
        else:
            new.writelines(compress(old, keep))
        new.flush()
        os.fsync(new.fileno())
