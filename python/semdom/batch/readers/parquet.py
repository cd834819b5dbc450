"""Parquet, through pyarrow. A span counts row groups."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import IO, Any

from semdom.batch.events import Begin, End, Entry, Event, Failed, Input, Reached, Span, describe
from semdom.batch.json_text import map_values
from semdom.batch.readers.rows import no_such_field, page_from
from semdom.batch.settings import FieldNames, Settings
from semdom.extras import require

_BATCH_ROWS = 8
# A span's results wait in memory for those before it.
_MOST_SPAN_ROWS = 5000
# A footer grows with the file, so parsing it for every span would take quadratic time.
_last_footer: dict[Input, Any] = {}


def divide(file: IO[bytes], source: Input, jobs: int, piece_bytes: int) -> tuple[int, int] | None:
    """The number of row groups and how many make a span, unless they are too few or too large to share out evenly."""
    footer = _open(file, source).metadata
    groups = [footer.row_group(index) for index in range(footer.num_row_groups)]
    rows = max(group.num_rows for group in groups)
    # Workers idle while the last groups finish, but dealing pages out from one reader costs more than a little of that.
    busy = len(groups) / (math.ceil(len(groups) / jobs) * jobs)
    if rows > _MOST_SPAN_ROWS or len(groups) == 1 or busy < 0.75:
        return None
    size = max(group.total_byte_size for group in groups)
    return len(groups), max(1, min(piece_bytes // max(size, 1), 256 // max(rows, 1)))


def read(file: IO[bytes], span: Span, settings: Settings) -> Iterator[Event]:
    yield Begin(span, span.start)
    try:
        table = _open(file, span.input)
    except Exception as error:
        yield from (_damage(error, "the file"), End(None))
        return
    if settings.fields.html not in table.schema_arrow.names:
        yield from (Failed(no_such_field(settings.fields, table.schema_arrow.names)), End(None))
        return
    groups = table.metadata.num_row_groups
    for group in range(span.start, groups if span.end is None else span.end):
        rows, done = table.metadata.row_group(group).num_rows, 0
        try:
            for batch in table.iter_batches(_BATCH_ROWS, row_groups=[group], use_threads=False):
                yield from _pages(batch, settings.fields)
                done += batch.num_rows
                yield Reached(int(span.input.size * (group + done / rows) / groups))
        except Exception as error:
            yield from [_damage(error, f"row group {group}")] * (rows - done)
        # Left to itself, pyarrow keeps the buffers of several groups.
        require("pyarrow", "reading Parquet").default_memory_pool().release_unused()
    yield End(span.end)


def _open(file: IO[bytes], source: Input) -> Any:
    parquet = require("pyarrow.parquet", "reading Parquet")
    # With a buffer, a column is read a page at a time and not a row group at a time.
    table = parquet.ParquetFile(file, metadata=_last_footer.get(source), buffer_size=1 << 20, pre_buffer=False)
    _last_footer.clear()
    _last_footer[source] = table.metadata
    return table


def _pages(batch: Any, fields: FieldNames) -> list[Entry]:
    arrow = require("pyarrow", "reading Parquet")
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    binary = {arrow.string(): arrow.binary(), arrow.large_string(): arrow.large_binary()}.get(columns[fields.html].type)
    if binary is not None:
        columns[fields.html] = columns[fields.html].view(binary)
    rows = zip(*map(_values, columns.values()), strict=True)
    return [page_from(dict(zip(columns, row, strict=True)), fields, is_text=binary is not None) for row in rows]


def _values(column: Any) -> list[Any]:
    try:
        values: Any = column.to_pylist()
    except (ValueError, OverflowError):  # Python's dates hold no nanoseconds, and no year past 9999.
        return list(column.cast("string").to_pylist())
    return list(map_values(values, _time_as_text) if re.search("time|duration", str(column.type)) else values)


def _time_as_text(value: object) -> object:
    """With `+00:00`, since msgspec would write a `Z`, which Python 3.10 cannot read."""
    if isinstance(value, (datetime, time)):
        return value.isoformat()
    return str(value) if isinstance(value, timedelta) else value


def _damage(error: Exception, place: str) -> Failed:
    """pyarrow reports damage as a ValueError or a bare OSError. Anything else is trouble in reaching the file."""
    arrow = require("pyarrow", "reading Parquet")
    if isinstance(error, (ValueError, arrow.ArrowException)) or (type(error) is OSError and error.errno is None):
        return Failed(f"{place} is damaged or cut off: {describe(error)}")
    raise error
