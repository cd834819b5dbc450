"""The URLs in a list: plain text, a table, JSONL, or a sitemap (https://www.sitemaps.org/protocol.html)."""

from __future__ import annotations

import csv
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree

from semdom.errors import InputError

# The protocol allows a sitemap 50 MB.
MOST_BYTES = 1 << 28
_SAMPLE_ROWS = 50
_URL = re.compile(r"(?i)\s*(?:https?://|www\.)")


class Listed(NamedTuple):
    url: str
    """As written, so it may be no URL at all."""
    line: int
    """In a sitemap, the number of the entry."""
    last_change: str | None = None
    is_sitemap: bool = False


def read(content: bytes, name: str, url_field: str) -> Iterator[Listed]:
    """Raises `InputError` where the whole list is at fault."""
    if content.startswith(b"\x1f\x8b"):
        content = _unpack(content)
    text = content.decode(json.detect_encoding(content), "replace")
    start = text[:4096].lstrip()[:1]
    if start == "<":
        return _sitemap(content.lstrip(b" \t\r\n"))
    if "\0" in text[:4096] or content.startswith(b"PK\x03\x04"):
        raise InputError("it is not text: save the URLs as plain text or CSV")
    if start in ("{", "["):
        return _jsonl(text, url_field)
    if re.search(r"(?i)\.[ct]sv(?:\.gz)?\Z", name) or re.search(
        r"(?m)\S\t+\S|[,;]\"?https?://\S*[,;]|^[\w ]+[,;]", text[:4096]
    ):
        return _table(text, url_field)
    return _plain(text, url_field)


def _unpack(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(31)
    try:
        content = unpacker.decompress(packed, MOST_BYTES)
    except zlib.error:
        content = b""
    if not unpacker.eof:
        raise InputError(f"its gzip data is damaged, cut off, or larger than {MOST_BYTES >> 20} MB")
    return content


def _plain(text: str, url_field: str) -> Iterator[Listed]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        url = re.sub(r"(?:^|\s)#.*", "", line.replace("\ufeff", "")).strip().strip("\"'")
        if url and url.casefold() != url_field.casefold():
            yield Listed(url, number)


def _jsonl(text: str, url_field: str) -> Iterator[Listed]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                yield Listed(str(json.loads(line.lstrip("\ufeff"))[url_field]), number)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"line {number} is not a JSON object with the field {url_field!r}") from None


def _table(text: str, url_field: str) -> Iterator[Listed]:
    def reader(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)

    def regular_rows(delimiter: str) -> int:
        """How many rows the delimiter cuts alike, if most. URLs hold commas, which mislead `csv.Sniffer`."""
        widths = Counter(len(row) for row in islice(reader(delimiter), _SAMPLE_ROWS) if _URL.search("".join(row)))
        rows = max((count for width, count in widths.items() if width > 1), default=0)
        return rows if 2 * rows > widths.total() else 0

    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    # The first is in no text, and stands for a table of one column.
    delimiter = max("\x1f\t;,|", key=regular_rows)
    if delimiter == "\x1f":
        header = next(
            (line for line in text.splitlines()[:_SAMPLE_ROWS] if url_field.casefold() in line.casefold()), ""
        )
        delimiter = next((one for one in "\t;," if one in header and not _URL.search(header)), delimiter)
    column, first = _url_column([*islice(reader(delimiter), _SAMPLE_ROWS)], url_field)
    for number, row in enumerate(islice(reader(delimiter), first, None), first + 1):
        if len(row) > column and (url := row[column].strip()) and not row[0].startswith("#"):
            yield Listed(url, number)


def _url_column(rows: list[list[str]], url_field: str) -> tuple[int, int]:
    """The column of URLs, and the first row below its header."""
    for number, row in enumerate(rows):
        if url_field.casefold() in (names := [cell.strip().casefold() for cell in row]):
            return names.index(url_field.casefold()), number + 1
    cells = [(column, number) for number, row in enumerate(rows) for column, cell in enumerate(row) if _URL.match(cell)]
    if len({column for column, _ in cells}) != 1:
        how_many = "several columns hold" if cells else "no column holds"
        raise InputError(f"{how_many} URLs, and none is called {url_field!r}: name the right one with --url-field")
    return cells[0]


def _sitemap(content: bytes) -> Iterator[Listed]:
    def name(element: ElementTree.Element) -> str:
        return element.tag.rpartition("}")[2]

    if not re.search(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]", content[:8192].replace(b"\0", b"")):
        raise InputError("it is a page or some other markup, and --fetch takes lists of URLs and sitemaps")
    number = 0
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(content)):
            if name(element) in ("url", "sitemap"):
                fields = {name(child): (child.text or "").strip() for child in reversed(element)}
                number += 1
                yield Listed(fields.get("loc", ""), number, fields.get("lastmod"), name(element) == "sitemap")
                element.clear()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"the sitemap is not valid XML: {error}") from None
