"""Writes pages, rows and failures to staged files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import compress
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

from semdom.batch.columns import AMOUNT_DIGITS, AMOUNT_PLACES, columns
from semdom.batch.events import Converted
from semdom.batch.json_text import to_json
from semdom.batch.settings import Settings
from semdom.batch.store.ledger import Stretch
from semdom.extras import require

_COLUMNS = ("id", "url", "text", "metadata")
_ROW_GROUP_BYTES = 2 << 20


def open_shard(path: Path, settings: Settings) -> Shard:
    if settings.output == "jsonl":
        return Shard(path)
    return _ParquetRows(path, columns(settings.records)) if settings.records.has_rows else _ParquetPages(path)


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
        if page.rows is None:
            fields = (to_json(id), to_json(page.url), page.text, page.metadata)
            self.add_line(input, b'{"id":%b,"url":%b,"text":%b,"metadata":%b}\n' % fields)
        for row in page.rows or ():
            own_id = {} if row.key is None else {"id": f"{page.lasting_name or id}#{row.key}"}
            self.add_line(input, b"%b,%b\n" % (to_json(own_id | {"page_id": id})[:-1], row.members[1:]))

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


class _Parquet(Shard):
    """Gathers rows, and writes them a row group at a time."""

    def __init__(self, path: Path, types: dict[str, Any], **options: object) -> None:
        super().__init__(path)
        self._arrow = require("pyarrow", "writing Parquet")
        self._schema = self._arrow.schema([(name, self._arrow_type(kind)) for name, kind in types.items()])
        self._writer = _parquet().ParquetWriter(self._file, self._schema, **options)
        self._rows: list[Any] = []
        self._size = 0

    def finish(self) -> None:
        self._flush()
        self._writer.close()
        super().finish()

    def discard(self) -> None:
        with suppress(OSError, ValueError):
            self._writer.close()
        self._writer.is_open = False
        super().discard()

    def _gather(self, input: int, row: object, size: int) -> None:
        self._count(input)
        self._rows.append(row)
        self._size += size
        if self._size >= _ROW_GROUP_BYTES:
            self._flush()

    def _flush(self) -> None:
        if self._rows:
            self._writer.write(self._table())
            self._rows, self._size = [], 0

    def _table(self) -> Any:
        raise NotImplementedError

    def _arrow_type(self, kind: Any) -> Any:
        arrow, origin = self._arrow, get_origin(kind)
        if origin in (Union, UnionType):  # Every column may be null.
            return self._arrow_type(get_args(kind)[0])
        if origin is tuple:
            return arrow.list_(self._arrow_type(get_args(kind)[0]))
        amount = arrow.decimal128(AMOUNT_DIGITS, AMOUNT_PLACES)
        return {int: arrow.int64(), bool: arrow.bool_(), Decimal: amount}.get(kind, arrow.string())


class _ParquetRows(_Parquet):
    """Chunks or records. pyarrow parses the same lines that JSONL would hold into typed columns."""

    def add_line(self, input: int, line: bytes) -> None:
        self._gather(input, line, len(line))

    def _table(self) -> Any:
        json = require("pyarrow.json", "writing Parquet")
        reading = json.ReadOptions(use_threads=False, block_size=self._size)
        parsing = json.ParseOptions(explicit_schema=self._schema, unexpected_field_behavior="error")
        return json.read_json(self._arrow.BufferReader(b"".join(self._rows)), reading, parsing)


class _ParquetPages(_Parquet):
    """Every column is a string, the metadata as JSON, so that all shards share one schema whatever the inputs held."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, dict.fromkeys(_COLUMNS, str), **_PARQUET_OPTIONS)

    def add(self, input: int, id: str, page: Converted) -> None:
        row = (id.encode(), None if page.url is None else page.url.encode(), page.text, page.metadata)
        self._gather(input, row, len(page.text) + len(page.metadata))

    def _table(self) -> Any:
        arrays = [self._strings(column) for column in zip(*self._rows, strict=True)]
        return self._arrow.RecordBatch.from_arrays(arrays, schema=self._schema)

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
