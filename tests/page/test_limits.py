"""A page over a limit is refused with that limit, and one below it stays within its memory."""

import re
import subprocess
import sys

import pytest

import semdom

MANY_MARKS = "<b><i><s><code>" + "x<br><br>" * 210_000  # Five for each paragraph.


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (lambda: "<p>" + "<!>x" * 10_000_001, {}, "20000000 elements, texts and attributes"),
        (lambda: "<b><i><s><code>" + "x<br><br>" * 510_000, {}, "2500000 blocks, links and other marks"),
        (lambda: "*" * 2_500_001, {"input_format": "markdown"}, "2500000 line ends and signs of markup"),
        (lambda: f"<base href=https://a.test/{'x' * 1980}>" + "<img src=a alt=b>" * 260_000, {}, "500000000 bytes"),
    ],
    ids=["nodes", "blocks", "markdown", "addresses"],
)
def test_a_page_over_a_limit_is_refused(source, options, message):
    with pytest.raises(semdom.LimitError, match=f"limit of {message}; raise it with a max_bytes .* above 100000000"):
        semdom.parse(source(), **options)


def test_an_intent_records_and_a_diff_have_a_lower_limit():
    page = semdom.parse(MANY_MARKS)
    for job in (lambda: page.render(intent="login"), page.offers, lambda: semdom.diff(page, "<p>x")):
        with pytest.raises(semdom.LimitError, match="limit of 1000000 blocks"):
            job()
    assert page.render(format="text").count("x") == 210_000
    assert semdom.parse(MANY_MARKS, max_bytes=110_000_000).tables() == []


def test_a_low_max_bytes_lowers_no_other_limit():
    assert semdom.convert("<p>x" * 100, format="text", max_bytes=400).count("x") == 100


def test_no_max_bytes_reads_more_than_a_gigabyte():
    with pytest.raises(semdom.LimitError, match=r"limit of 1000000000 bytes, which cannot be raised$"):
        semdom.parse(bytes(1_000_000_001), max_bytes=2_000_000_000)


@pytest.mark.parametrize(
    "json_ld",
    ['{"a":"' + "x" * 10_000_000 + '"}', '{"@context":"' + "x" * 1_000_000 + '","@graph":[' + "{}," * 9999 + "{}]}"],
    ids=["large", "repeated context"],
)
def test_too_much_json_ld_draws_a_warning(json_ld):
    page = semdom.parse(f"<p>x<script type=application/ld+json>{json_ld}</script>")
    with pytest.warns(semdom.SemdomWarning, match="over 10 MB"):
        assert len(repr(page.data())) < 11_000_000


def test_an_edit_in_a_huge_paragraph_is_shown_with_its_context():
    half = "sömé words " * 200_000
    changes = str(semdom.diff(f"<h1>A</h1><p>b<p>c<p>{half}six {half}", f"<h1>A</h1><p>b<p>c<p>{half}ten {half}"))
    assert "words six sömé" in changes
    assert "words ten sömé" in changes
    assert len(changes) < 400


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of a process")
@pytest.mark.parametrize("format", ["semantic", "markdown"])
def test_half_a_million_rows_take_under_400_mb(format):
    code = (
        f"import semdom; semdom.convert('<table>' + '<tr><td>1<td>ab<td>2.5' * 500_000, format={format!r});"
        "print(open('/proc/self/status').read())"
    )
    kib = dict(re.findall(r"(Vm\w+):\s+(\d+)", subprocess.check_output([sys.executable, "-c", code], text=True)))
    assert int(kib["VmHWM"]) < 400 * 1024
    assert int(kib["VmPeak"]) < 900 * 1024  # What `ulimit -v` counts.
