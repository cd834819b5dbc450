import gzip
import io
import subprocess
import sys
import threading

import pytest
from selectolax.lexbor import LexborHTMLParser

import semdom
from semdom import options
from semdom.live.options import SessionKeywords, SessionOptions

HTML = "<title>Café</title><p>Très bon</p>"


def text(source, **keywords):
    return semdom.convert(source, format="text", **keywords)


@pytest.mark.parametrize(
    "make",
    [
        str,
        str.encode,
        lambda html: bytearray(html.encode()),
        lambda html: gzip.compress(html.encode()),
        lambda html: io.BytesIO(html.encode()),
        io.StringIO,
        LexborHTMLParser,
        lambda html: LexborHTMLParser(html).css_first("p"),
    ],
)
def test_every_kind_of_source(make):
    assert text(make(HTML)) == "Très bon\n"


def test_a_selectolax_row_keeps_its_cells_apart():
    assert text(LexborHTMLParser("<table><tr><td>a<td>b").css_first("tr")).split() == ["a", "b"]


def test_a_lone_surrogate_is_replaced():
    assert text("<p>a\ud800b") == "a\ufffdb\n"


@pytest.mark.parametrize("location", ["page.html", "https://site.test/a", "/srv/pages/1", "C:\\pages\\a.htm"])
def test_a_string_that_looks_like_a_location_is_markup_with_a_warning(location):
    with pytest.warns(semdom.SemdomWarning, match="Path.*fetch") as caught:
        assert text(location) == location + "\n"
    assert caught[0].filename == __file__


def test_a_script_shell_gets_a_warning():
    with pytest.warns(semdom.SemdomWarning, match="needs a browser"):
        semdom.convert("<div id=root></div><noscript>Enable JavaScript.</noscript><script src=app.js></script>")


@pytest.mark.filterwarnings("error")
def test_an_empty_page_is_empty():
    assert semdom.convert(b"").endswith("## Semantic Map\n")
    assert semdom.convert(b"", format="markdown") == text("") == ""


def test_saved_stylesheets_are_read_only_from_the_pages_folder(tmp_path):
    folder = tmp_path / "saved"
    (folder / "café files").mkdir(parents=True)
    (folder / "café files" / "a.css").write_text(".a { display: none }")
    (tmp_path / "b.css").write_text(".b { display: none }")
    (folder / "link.css").symlink_to(tmp_path / "b.css")
    hrefs = ["./caf%C3%A9%20files/a.css?v=2", "../b.css", "link.css", tmp_path / "b.css", (tmp_path / "b.css").as_uri()]
    links = "".join(f'<link rel=stylesheet href="{href}">' for href in hrefs)
    (folder / "page.html").write_text(links + "<p class=a>A<p class=b>B")
    assert text(folder / "page.html") == "B\n"


def test_select_and_exclude_define_the_page():
    html = "<nav>N</nav><main><p>A<p class=ad>X<div><p>B</div></main><div hidden><p>H</div>"
    assert text(html, select="main, div, p", exclude=".ad") == "A\n\nB\n"
    assert text(html, select="div", include_hidden=True) == "B\n\nH\n"
    with pytest.warns(semdom.SemdomWarning, match="nothing visible matches 'table'"):
        assert text(html, select="table") == ""


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"format": "pdf"}, semdom.OptionError, "unknown format 'pdf'"),
        ({"encoding": "klingon"}, semdom.OptionError, "klingon"),
        ({"select": "p >"}, semdom.OptionError, "selector"),
        ({"url": 7}, semdom.OptionError, "url must be of type str"),
        ({"max_tokens": True}, semdom.OptionError, "max_tokens must be of type int, not bool"),
        ({"max_bytes": 10}, semdom.LimitError, "limit of 10 bytes"),
        ({"colour": "red"}, TypeError, "colour"),
    ],
)
def test_bad_options_name_their_cause(keywords, error, message):
    with pytest.raises(error, match=message):
        semdom.convert(HTML.encode(), **keywords)


def test_an_unreadable_source_names_its_type():
    with pytest.raises(semdom.InputError, match="from int"):
        semdom.convert(7)


def test_the_typed_keywords_are_the_declared_options():
    assert set(options.ParseKeywords.__annotations__) == set(options.ParseOptions.declared)
    assert set(options.RenderKeywords.__annotations__) == set(options.RenderOptions.declared)
    assert set(SessionKeywords.__annotations__) == set(SessionOptions.declared)


def test_converting_imports_no_extra_and_opens_no_socket():
    script = (
        "import sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and sys.exit(event));"
        "import semdom; semdom.convert('<p>$4', intent='find pricing', max_tokens=200); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"playwright", "mcp", "pyarrow", "fastwarc", "ray", "tiktoken", "selectolax", "click"} & set(modules)


@pytest.mark.parametrize("opening", ["<div>", "<ul><li>", "<table><tr><td>", "<b><i>", "<button><span role=link>"])
def test_a_deep_page_converts_in_a_thread_with_a_small_stack(opening):
    outputs = []

    def convert_every_way():
        page = semdom.parse(opening * 3000 + "bottom")
        outputs.extend(page.render(format=format) for format in ("semantic", "markdown", "text", "json"))
        outputs.extend(page.render(intent=intent) for intent in ("read content", "find bottom"))
        outputs.append(str(semdom.diff("", page)))

    previous = threading.stack_size(256 * 1024)
    thread = threading.Thread(target=convert_every_way)
    thread.start()
    threading.stack_size(previous)
    thread.join()
    assert ["bottom" in output for output in outputs] == [True] * 7
