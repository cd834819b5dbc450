"""The columns of a batch that writes chunks or records."""

from typing import Any, get_type_hints

from semdom.batch.settings import RecordOptions

# Parquet's decimals have a fixed size. This is BigQuery's NUMERIC, and holds a price for one token.
AMOUNT_DIGITS, AMOUNT_PLACES = 38, 9
CHUNK_COLUMNS = {"url": str, "headings": tuple[str, ...], "text": str, "tokens": int}


def columns(records: RecordOptions) -> dict[str, Any]:
    """The name and Python type of each column, in the order of a row. In Parquet, a `dict` is a string of JSON."""
    if records.extract is None:
        return {"id": str, "page_id": str, **CHUNK_COLUMNS, "metadata": dict}
    from semdom.records import KINDS

    kind = KINDS[records.extract]
    own = {"data": dict} if kind is dict else get_type_hints(kind)
    return {"page_id": str, "page_url": str, **own, "metadata": dict}
