"""`semdom extract`, `semdom diff --extract offers`, and the outlines of `semdom explain`."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from semdom.cli import main

KETTLES = Path(__file__).parents[2] / "corpus" / "shop" / "kettles.html"


def run(*arguments, **keywords):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **keywords)


def shop(*cards):
    card = "<li><img src=a.jpg><h2><a href='/{2}'>{0}</a></h2><p class=price>{1}</li>"
    return "<ul>" + "".join(card.format(*fields, fields[0]) for fields in cards) + "</ul>"


def test_jsonl_has_amounts_as_numbers():
    lines = run("extract", "offers", KETTLES, "--url", "https://shop.example/").output.splitlines()
    assert len(lines) == 3
    assert lines[0].startswith('{"name":"Steel kettle","amount":24.00,"currency":"GBP","period":null,"was":30.00,')
    assert json.loads(lines[0])["url"] == "https://shop.example/p/steel"


def test_csv_keeps_page_text_as_text_and_amounts_as_numbers():
    names = ['=HYPERLINK("x")', "+Size, large", "@home", "-Mug", "Très 漢"]
    output = run("extract", "offers", "-", "--as", "csv", input=shop(*((name, "$1,299.50") for name in names))).output
    header, *rows = csv.reader(io.StringIO(output), quoting=csv.QUOTE_NONNUMERIC)
    assert header == ["name", "amount", "currency", "period", "was", "sku", "availability", "url", "id"]
    assert [row[:2] for row in rows] == [[f"'{name}", 1299.5] for name in names[:4]] + [["Très 漢", 1299.5]]


def test_tables_in_csv_are_their_cells(tmp_path):
    html = "<table><tr><th>City<th>Low<tr><td>Oslo<td>-5.5<tr><td>=1+1<td>-2+3</table>" * 2
    run("extract", "tables", "-", "-o", tmp_path / "out.csv", input=html)
    assert (tmp_path / "out.csv").read_text() == "\n".join(['"City","Low"\n"Oslo","-5.5"\n"\'=1+1","\'-2+3"\n'] * 2)


def test_a_table_is_aligned_and_fits(monkeypatch):
    monkeypatch.setenv("COLUMNS", "52")
    html = shop(("急須", "$9", "a"), ("A kettle with a very long name indeed", "$1,200", "b\x1b[2J"))
    assert run("extract", "offers", "-", "--as", "table", input=html).output.splitlines() == [
        "name                     amount  currency  url    id",
        "急須                          9  $         /a      2",
        "A kettle with a very l…    1200  $         /b[2J   5",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_table():
    reader, writer = os.openpty()
    subprocess.run([sys.executable, "-m", "semdom", "extract", "offers", KETTLES], stdout=writer, check=True)
    assert os.read(reader, 4096).split()[:3] == [b"name", b"amount", b"currency"]
    os.close(reader)
    os.close(writer)


@pytest.mark.parametrize(
    ("layout", "output"), [("jsonl", ""), ("csv", '"author","date","text","parent","id"\n'), ("table", "")]
)
def test_a_page_with_no_records_is_no_error(layout, output):
    result = run("extract", "posts", KETTLES, "--as", layout)
    assert (result.exit_code, result.stdout) == (0, output)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["extract", "prices", KETTLES], 2, "'offers', 'posts'"),
        (["extract", "data", KETTLES, "--as", "csv"], 2, "only be printed as jsonl"),
        (["extract", "offers", "missing.html"], 1, "missing.html"),
        (["diff", KETTLES, KETTLES, "--extract", "offers", "--intent", "login"], 2, "takes no --intent"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, code, message):
    result = run(*arguments)
    assert result.exit_code == code
    assert message in result.stderr


def compared(tmp_path, old, new, *flags):
    (tmp_path / "old.html").write_text(shop(*old), encoding="utf-8")
    return run("diff", tmp_path / "old.html", "-", "--extract", "offers", *flags, input=shop(*new))


def test_reordered_cards_are_no_change(tmp_path):
    cards = [("Mug", "$9.00", "red"), ("Mug", "$12", "blue"), ("Pot", "$20", "pot?place=3")]
    result = compared(tmp_path, cards, [("Pot", "$20", "pot?place=1"), cards[1], ("Mug", "$9", "red")])
    assert (result.exit_code, result.output) == (0, "")


def test_offers_that_came_went_or_changed(tmp_path):
    old = [("Mug", "$9", "red"), ("Mug", "$12", "blue"), ("Pot", "$20"), ("Jug", "$7")]
    new = [("Tray", "$5"), ("Mug", "$9", "blue"), ("Pot", "<s>$20</s> $15"), ("Mug", "$9", "red")]
    result = compared(tmp_path, old, new)
    assert (result.exit_code, result.output) == (
        1,
        "+ Tray: $5\n~ Mug: $12 → $9\n~ Pot: $20 → $15 (was $20)\n- Jug: $7\n",
    )
    change = json.loads(compared(tmp_path, old, new, "--format", "json").output.splitlines()[1])
    assert (change["kind"], change["old"]["amount"], change["new"]["url"]) == ("changed", 12, "/blue")


def test_explain_outlines_each_record():
    report = run("explain", "-", input=shop(("<b>Mug</b> &lt;i&gt;", "$9", "mug"), ("Pot", "$20")) + "<p>After").output
    _, first, second = report.split('<tbody class="record">')
    assert "Offer: Mug &lt;i&gt;, $9" in first
    assert "Offer: Pot, $20" in second
    assert second.index("<tbody>") < second.index("After")
