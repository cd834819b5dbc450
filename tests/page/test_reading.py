"""Encodings, gzip, and files that are not pages."""

import codecs
import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom
from semdom import _core

JAPANESE = "図書館は午前九時に開きます。本を借りるには、カードが必要です。"
RUSSIAN = "Библиотека открывается в девять утра. Чтобы взять книгу, нужен читательский билет."
FRENCH = "La bibliothèque ouvre à neuf heures ; l’entrée coûte 2 €."
PAGE = f"<p>{FRENCH}".encode()


def text(source, **options):
    return semdom.convert(source, format="text", **options).strip()


@pytest.mark.parametrize(
    ("words", "codec", "head"),
    [
        (RUSSIAN, "utf-8-sig", "<meta charset=koi8-r>"),
        (RUSSIAN, "utf-16", ""),
        (RUSSIAN, "utf-16-le", ""),
        (RUSSIAN, "utf-16-be", ""),
        (RUSSIAN, "cp1251", ""),
        (RUSSIAN, "koi8-r", '<meta http-equiv=Content-Type content="text/html; charset=KOI8-R">'),
        (RUSSIAN, "mac-cyrillic", f"<script>{'f();' * 2000}</script><meta charset=x-mac-cyrillic>"),
        (RUSSIAN, "mac-cyrillic", "<?xml version='1.0' encoding='x-mac-cyrillic'?>"),
        (JAPANESE, "shift_jis", ""),
        (JAPANESE, "euc-jp", "<meta charset=no-such-thing>"),
        (JAPANESE, "iso-2022-jp", ""),
        (JAPANESE, "iso-2022-jp", "<meta charset=iso-2022-jp>"),
        (FRENCH, "cp1252", "<meta charset=iso-8859-1>"),
        (FRENCH, "utf-8", "<meta charset=iso-8859-1>"),
        (FRENCH, "utf-8", "<meta charset=utf-16>"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_encoding_is_found(words, codec, head):
    assert text(f"{head}<p>{words}".encode(codec)) == words


@pytest.mark.parametrize(
    "name",
    [
        "utf_8",
        "UTF8",
        "utf-8-sig",
        "utf_16",
        "utf_16_be",
        "cp932",
        "sjis",
        "euc_jp",
        "cp936",
        "gb18030",
        "cp949",
        "euc_kr",
        "koi8_r",
        "cp1251",
        "cp866",
        "iso8859_5",
        "mac_cyrillic",
    ],
)
def test_pythons_names_for_encodings_are_known(name):
    assert text("<p>Библиотека".encode(name), encoding=name) == "Библиотека"


@pytest.mark.parametrize("name", ["latin-1", "latin_1", "iso8859_15", "mac_roman"])
def test_a_given_encoding_beats_the_meta_element(name):
    assert text("<meta charset=koi8-r><p>café".encode(name), encoding=name) == "café"


def test_a_byte_order_mark_beats_a_given_encoding():
    assert text(codecs.BOM_UTF8 + PAGE, encoding="koi8-r") == FRENCH


def test_an_unknown_encoding_is_named():
    with pytest.raises(semdom.SemdomError, match='unknown encoding "klingon"'):
        semdom.convert(PAGE, encoding="klingon")


def test_damaged_utf8_is_still_utf8():
    assert text(f"<p>{RUSSIAN}".encode() + b"\xff!") == RUSSIAN + "\ufffd!"
    assert text(f"<meta charset=latin1><p>{JAPANESE}".encode()[:-1]) == JAPANESE[:-1] + "\ufffd"


@pytest.mark.parametrize("source", [b"", b" \n", codecs.BOM_UTF8, gzip.compress(b"")])
def test_an_empty_page_has_no_text(source):
    assert text(source) == ""


@pytest.mark.parametrize("words", ["{{ title }}", '{"debug": 1} and words', "[1] A note", "Note: see below", "a\0b"])
def test_text_that_only_starts_like_another_format_is_a_page(words):
    assert text(words.encode()) == words.replace("\0", "")


@pytest.mark.parametrize(
    "packed",
    [
        gzip.compress(PAGE),
        gzip.compress(gzip.compress(PAGE)),
        gzip.compress(PAGE[:9]) + gzip.compress(PAGE[9:]),
        gzip.compress(PAGE) + bytes(512),
    ],
    ids=["once", "twice", "two members", "padded"],
)
def test_gzip_is_unpacked(packed):
    assert text(packed) == FRENCH


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (gzip.compress(PAGE)[:-12], "gzip data is cut off"),
        (gzip.compress(PAGE)[:-8] + bytes(8), "gzip data is damaged"),
        (gzip.compress(PAGE) + b"more", "gzip data is damaged"),
        (gzip.compress(b"%PDF-1.7\n"), "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image"),
        (b"PK\x03\x04\x14\0", "a ZIP archive"),
        (b"WARC/1.1\r\nWARC-Type: warcinfo\r\n", "a WARC archive"),
        ("<p>text".encode("utf-32"), "UTF-32"),
        (random.Random(1).randbytes(4000), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_page_is_named(source, cause):
    with pytest.raises(semdom.SemdomError, match=cause):
        semdom.convert(source)


def test_the_limit_holds_after_decompression():
    ten_gigabytes = gzip.compress(b" " * 10_000_000) * 1000
    with pytest.raises(semdom.SemdomError, match="larger than the limit"):
        semdom.convert(ten_gigabytes)
    assert text(gzip.compress(PAGE * 9), max_bytes=len(PAGE) * 9).startswith(FRENCH)
    with pytest.raises(semdom.SemdomError, match="larger than the limit"):
        semdom.convert(gzip.compress(PAGE * 9), max_bytes=len(PAGE) * 9 - 1)


def test_a_saved_page_knows_where_it_came_from():
    html = "<!DOCTYPE html>\n<!-- saved from url=(0024)https://bikes.test/hire/ -->\n<html><a href=rates>Rates</a>"
    assert semdom.convert(html, format="markdown").strip() == "[Rates](https://bikes.test/hire/rates)"


@given(st.sampled_from([b"", b"<", b"\x1f\x8b", b'{"documents":', b"\xff\xfe", b"MIME-Version: 1.0\n"]), st.binary())
def test_any_bytes_are_read_or_refused_in_one_line(start, rest):
    try:
        result = _core.dump_tree(start + rest).splitlines()[-1]
    except semdom.SemdomError as error:
        result = str(error)
    assert "\n" not in result
    assert "\0" not in result
