"""Tells what an input is, mostly by its first bytes."""

from __future__ import annotations

import json
import re
import zlib
from typing import IO, Literal, NamedTuple

from semdom.batch.events import Input
from semdom.batch.readers.files import Compression, Unpacked, compression_of, read_up_to
from semdom.batch.settings import FieldNames
from semdom.page.sources import format_of_name

_HEAD = 1 << 16
_PAGE_NAME = re.compile(r"\.(?:[xs]?html?|mht(?:ml)?)(?:\.gz)?\Z", re.IGNORECASE)
_CRAWL_NAME = re.compile(r"\.(warc|wacz|jsonl|ndjson|parquet)(\.(?:gz|zstd?|bz2|xz|lz4|br))?\Z", re.IGNORECASE)
_DOCUMENT = re.compile(rb"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_MHTML = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
_SNAPSHOT = re.compile(rb'"documents"\s*:\s*\[\s*\{|"computedStyles"\s*:\s*\[|"documentURL"\s*:|"strings"\s*:\s*\[')
_SITEMAP = re.compile(rb"(?:<\?[^>]*>\s*|<!--(?:[^-]|-(?!->))*-->\s*)*<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")
_TABLE_NAME = re.compile(r"\.[ct]sv(?:\.gz)?\Z", re.IGNORECASE)
# A URL that is a whole line or a whole cell.
_LISTED_URL = re.compile(
    rb"""(?i)(?:^\s*|[,;\t])"?(?:https?://|www\.)[^\s<>]+\s*(?:$|[,;\t#])|^[\w-]+(?:\.[\w-]+)+(?:/\S*)?\s*$"""
)
_UNREAD_COMPRESSION = {b"BZh": "bzip2", b"\xfd7zXZ": "xz", b"\x04\x22\x4d\x18": "LZ4", b"PK\x03\x04": "ZIP"}


class FileType(NamedTuple):
    format: Literal["page", "warc", "wacz", "jsonl", "parquet", "list", "other"]
    compression: Compression | None = None
    codec: str | None = None
    """The text's encoding, unless it is UTF-8."""
    fault: str | None = None
    """Why a file that should hold pages cannot be read."""

    @property
    def is_plain_jsonl(self) -> bool:
        return self.format == "jsonl" and not self.compression and not self.codec


_ARRAY = FileType("other", fault="the file is one JSON array, not an object a line: convert it with jq -c '.[]'")


def has_page_name(name: str) -> bool:
    return _PAGE_NAME.search(name) is not None or format_of_name(name) == "markdown"


def has_crawl_name(name: str) -> bool:
    return _CRAWL_NAME.search(name) is not None


def detect_type(file: IO[bytes], source: Input, fields: FieldNames) -> FileType:
    """Leaves the file at its start."""
    if has_page_name(source.name):
        return FileType("page")
    head = file.read(_HEAD)
    file.seek(0)
    compression = compression_of(head)
    if compression == "gzip":
        head = _inflate(head)
    elif compression:
        head = read_up_to(Unpacked(file, compression), _HEAD)
        file.seek(0)
    detected = json.detect_encoding(head)
    codec = None if detected.startswith("utf-8") else detected
    head = head.decode(detected, "replace").encode().lstrip() if detected != "utf-8" else head.lstrip()

    if re.match(rb"WARC/1\.[01](?:\n|\r[^\n])", head):
        return FileType("other", fault="the WARC's line ends are not CRLF: it was probably copied or edited as text")
    if head.startswith((b"WARC/1.", b"WARC/0.")):
        return FileType("warc", compression)
    if source.name.lower().endswith(".wacz"):
        return FileType("wacz")
    if head.startswith(b"PAR1"):
        return FileType("other", fault="unpack the Parquet file first") if compression else FileType("parquet")
    if named := _CRAWL_NAME.search(source.name):
        if named[0].lower() == ".warc.gz":
            compression = compression or "gzip"
        return _by_name(named[1].lower(), head, compression, codec)
    if head.startswith(b"{"):
        if b'"%s"' % fields.html.encode() in re.findall(rb'("[^"]{1,200}")\s*:', head):
            return FileType("jsonl", compression, codec)
        if _SNAPSHOT.search(head):
            return FileType("page")
        if source.named:
            return FileType("jsonl", compression, codec)
    if source.named and _is_array(head):
        return _ARRAY
    if source.named and (fault := _list_fault(head, source.name)):
        return FileType("list", fault=fault)
    return FileType("page" if source.named or _looks_like_page(head, source.name) else "other")


def _by_name(ending: str, head: bytes, compression: Compression | None, codec: str | None) -> FileType:
    """A crawl whose start does not say what it is. It is reported, or read for what can be saved, never skipped."""
    for magic, name in _UNREAD_COMPRESSION.items():
        if head.startswith(magic):
            return FileType("other", fault=f"the file is packed with {name}: unpack it, or use gzip or zstd")
    if _is_array(head):
        return _ARRAY
    if ending == "parquet":
        return FileType("parquet")
    return FileType("warc", compression) if ending == "warc" else FileType("jsonl", compression, codec)


def _list_fault(head: bytes, name: str) -> str | None:
    """Lists and tables would convert without complaint, as one page of no use."""
    if _SITEMAP.match(head):
        return "the file is a sitemap, not a page: add --fetch to convert the pages that it lists"
    if _TABLE_NAME.search(name):
        return "the file is a table, not a page: add --fetch to convert the URLs in it, or save rows of HTML as JSONL"
    lines = [line for line in head.splitlines()[:50] if line.strip() and not line.startswith(b"#")]
    if lines and not head.startswith(b"<") and 2 * sum(bool(_LISTED_URL.search(line)) for line in lines) >= len(lines):
        return "the file is a list of URLs, not a page: add --fetch to convert the pages that it lists"
    return None


def _is_array(head: bytes) -> bool:
    return re.match(rb"\[\s*\{", head) is not None and b"}\n{" not in head.replace(b"\r", b"")


def _looks_like_page(head: bytes, name: str) -> bool:
    if not head.startswith(b"<"):
        return _MHTML.search(head, 0, 2048) is not None and re.match(rb"[\w-]+:", head) is not None
    has_ending = "." in name.rpartition("/")[2]
    is_other_xml = head.startswith((b"<?xml", b"<svg", b"<rss", b"<?php"))
    return _DOCUMENT.search(head, 0, 1024 if is_other_xml else 8192) is not None or not (has_ending or is_other_xml)


def _inflate(head: bytes) -> bytes:
    """With the standard library, since a gzipped page or snapshot needs no extra."""
    try:
        return zlib.decompressobj(wbits=31).decompress(head, _HEAD)
    except zlib.error:
        return b""
