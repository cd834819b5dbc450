"""Files as browsers, editors and shells save them give the same result as clean ones, by every way in."""

import codecs
import gzip
import io
import json
import quopri
import re
from urllib.parse import quote

import pytest
from click.testing import CliRunner

import semdom
from captures import Capture, archive, part
from semdom import _core
from semdom.cli import main

CSS = ".note { display: none }"
BODY = """<h1>Crème brûlée</h1>
<p>Serves four, for €6. A long line makes quoted-printable fold it in two. <a href="https://a.test/b">More</a></p>
<p class="note">Hidden</p>
<pre>heat
  chill</pre>"""
HTML = f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><style>{CSS}</style></head>\n<body>{BODY}</body></html>\n'
SENTENCE = "Serves four, for €6. A long line makes quoted-printable fold it in two. "
MARKDOWN = f"# Crème brûlée\n\n{SENTENCE}[More](https://a.test/b)\n\n```\nheat\n  chill\n```\n"


def as_mhtml():
    encoded = quopri.encodestring(HTML.encode()).decode()
    return archive(part(encoded, "Content-Transfer-Encoding: quoted-printable")).decode().replace("\r\n", "\n")


def as_snapshot():
    capture = Capture()
    capture.text("Crème brûlée", capture.element("H1"))
    paragraph = capture.element("P")
    capture.text(SENTENCE, paragraph)
    capture.text("More", capture.element("A", paragraph, {"href": "https://a.test/b"}))
    capture.text("heat\n  chill", capture.element("PRE"))
    return json.dumps(capture.result(), indent=1, ensure_ascii=False) + "\n"


SOURCES = {"html": HTML, "mhtml": as_mhtml(), "json": as_snapshot()}
SAVES = {
    "clean": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank first lines": lambda text: f"\n \n{text}".encode(),
    "no final line end": lambda text: text.rstrip().encode(),
    "UTF-16 from PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
}


def command(argument, **keywords):
    result = CliRunner().invoke(main, ["convert", str(argument), "--format", "markdown"], **keywords)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def assert_reads(path, content):
    path.write_bytes(content)
    assert command(path) == MARKDOWN
    assert semdom.convert(path, format="markdown") == MARKDOWN


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("kind", SOURCES)
def test_encodings_and_line_ends(tmp_path, kind, save, pack):
    content = pack(SAVES[save](SOURCES[kind]))
    assert_reads(tmp_path / f"page.{kind}", content)
    assert command("-", input=content) == MARKDOWN
    for source in (content, io.BytesIO(content)):
        assert semdom.convert(source, format="markdown") == MARKDOWN


@pytest.mark.parametrize("kind", SOURCES)
def test_text_that_kept_its_byte_order_mark(kind):
    for source in ("\ufeff" + SOURCES[kind], io.StringIO("\ufeff" + SOURCES[kind])):
        assert semdom.convert(source, format="markdown") == MARKDOWN


@pytest.mark.parametrize("name", ["PAGE.HTM", "Page.MHT", "page", "page.txt", "page.gz", "Crème brûlée (2) – 漢.html"])
@pytest.mark.parametrize("kind", SOURCES)
def test_the_name_decides_nothing(tmp_path, kind, name):
    assert_reads(tmp_path / name, SOURCES[kind].encode())


@pytest.mark.parametrize(
    "content",
    [
        re.sub(r"</?\w+| \w+=", lambda name: name[0].upper(), HTML),
        re.sub(r"(?m)^[\w-]+: [\w/-]+", lambda header: header[0].upper(), SOURCES["mhtml"]),
        SOURCES["mhtml"].replace("\n", "\r\r\n"),
        SOURCES["mhtml"].replace("\n", " \t\n").replace("\n \t\n", "\n\n"),
    ],
    ids=["upper-case tags", "upper-case headers", "MHTML written as text on Windows", "MHTML with padded lines"],
)
def test_other_spellings(tmp_path, content):
    assert_reads(tmp_path / "page", content.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-15"])
def test_xhtml(tmp_path, encoding):
    body = BODY.replace("Serves four", "<a id='top'/><![CDATA[Serves]]> four")
    xhtml = f"""<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/><style><![CDATA[{CSS}]]></style>
<script>//<![CDATA[
if (a < b) c();
//]]></script></head><body><iframe src="a.html"/>{body}</body></html>"""
    assert_reads(tmp_path / "page.xhtml", xhtml.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("spell", ["./{}".format, quote], ids=["Chromium", "Firefox"])
def test_a_complete_web_page_with_its_folder(tmp_path, monkeypatch, spell, encoding):
    folder = tmp_path / "Crème & 100% sugar_files"
    folder.mkdir()
    (folder / "site style").write_text(CSS, encoding=encoding)
    link = f'<link rel="stylesheet" href="{spell(f"{folder.name}/site style").replace("&", "&amp;")}">'
    page = f"<!DOCTYPE html>\n<!-- saved from url=(0015)https://a.test/ -->\n<html><head>{link}</head><body>{BODY}"
    assert_reads(tmp_path / "Crème & 100% sugar.html", page.encode())
    monkeypatch.chdir(tmp_path)
    assert command("Crème & 100% sugar.html") == MARKDOWN


def test_a_saved_image_is_not_looked_for_on_the_site():
    page = "<!-- saved from url=(0015)https://a.test/ --><html><img alt=Tart src=./Tart_files/a.png>"
    assert semdom.convert(page, format="markdown") == "![Tart](./Tart_files/a.png)\n"


def test_json_lines_are_pointed_to_batch():
    with pytest.raises(semdom.InputError, match="JSON Lines, not one page: convert it with `semdom batch`"):
        semdom.convert(b'{"html": "<p>one"}\r\n\r\n{"html": "<p>two"}\r\n')


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_are_normalised_in_every_kind_of_string(end):
    page = (
        "<!doctype\nhtml><title>a\n&amp;</title><style>\na\n</style><!--\n\n--><p\ntitle='a\nb' id=\"a\n\" "
        f"data-x='\n&amp;{'x' * 60}'\n>\n  <b>\n\n</b>a\n&#13;<pre>\n\nb</pre><svg><![CDATA[\n\n]]></svg>"
    )
    for markup in (page, page + "<i title='\0\n'>\0\n"):
        assert _core.dump_tree(markup.replace("\n", end).encode()) == _core.dump_tree(markup.encode())


@pytest.mark.parametrize("href", ["../css/site.css", "/css/site.css", "../css/imports.css"])
@pytest.mark.parametrize("root", [".", "a.test"])
def test_stylesheets_anywhere_under_the_root_count(tmp_path, href, root):
    files = {"css/site.css": CSS, "css/imports.css": '@import "site.css";', "docs/a.html": ""}
    files["docs/a.html"] = f'<link rel=stylesheet href="{href}">{BODY}'
    for name, content in files.items():
        (tmp_path / "a.test" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "a.test" / name).write_text(content, encoding="utf-8")
    page = tmp_path / "a.test/docs/a.html"
    assert semdom.convert(page, root=tmp_path / root, format="markdown") == MARKDOWN
    for too_low in (None, page.parent):
        assert "Hidden" in semdom.convert(page, root=too_low, format="markdown")


def test_a_sheet_that_many_pages_share_gives_each_its_own_result(tmp_path):
    """From its second page on, a sheet is read through its compiled outline."""
    rules = [
        "/* a, b */.c{0} p{{display:none}}",
        r"@media screen{{.absent,#i{0}>.w-1\/2{{content:'}}';display:none}}}}",
        ".n{0}{{color:red;i{{display:none}}}}.c{0}:hover,.c{0}::after{{display:none}}",
    ]
    sheet = "".join(rule.format(n) for n in range(100) for rule in rules)
    for edited in (sheet, sheet.replace(".c99 p", ".c98 p")):
        (tmp_path / "site.css").write_text("\ufeff" + edited, encoding="utf-8")
        for n in (0, 1, 50, 99):
            (tmp_path / "page.html").write_text(
                f"<!doctype html><link rel=stylesheet href=site.css><div id=i{n} class='c{n} n{n}'>"
                "kept <p>rule</p><b class=w-1/2>media</b><i>nested</i></div>"
            )
            left = ["kept"] if f".c{n} p" in edited else ["kept", "rule"]
            assert semdom.convert(tmp_path / "page.html", format="text").split() == left
