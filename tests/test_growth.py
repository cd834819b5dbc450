"""Work grows in proportion to the page: each case is built at two sizes, and its instructions are counted at both."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import instructions
from captures import Capture, archive, part

SMALL, LARGE = 250, 1000
# Four times the page takes 4 times the work if that is linear, under 5 with a sort, and 16 if it is quadratic.
MOST_GROWTH = 6

HOSTILE_PAGES, HOSTILE_BUDGETS, HOSTILE_DIFFS = (
    runpy.run_path(next(Path(__file__).parent.glob(f"*/test_hostile_{name}.py")))["cases"]
    for name in ("pages", "budgets", "diffs")
)


def ordinary_pages(size):
    def each(template):
        return "".join(template.format(n) for n in range(size))

    capture = Capture()
    for number in range(size):
        capture.text(f"word {number}", capture.element("P"))
    return {
        "sections": each("<h2>Part {0}</h2><p>A word or two on part {0}."),
        "cards": each("<div class=card><h3><a href=/{0}>Word {0}</a></h3><p>${0}</p></div>"),
        "posts": each("<div class=comment><p><a href=/u/{0}>u{0}</a> May 5, 2024<p class=text>A word or two</div>"),
        "a long list": "<p>Words:<ol>" + each("<li>Word {0}<ul><li>Part {0}</ul>"),
        "a price list": "<h2>Prices</h2>" + each("<p>Word {0}: ${0}") + "<table>" + each("<tr><td>Word<td>${0}/mo"),
        "a pager": "<div class=pager>" + each("<a href=?page={0}>{0}</a> <a href=?page={0}>Next</a>"),
        "style rules": f"<style>{each('.w .a{} p{{display:none}}')}</style>" + each("<div class='w a{}'>a<p>b</div>"),
        "a snapshot": json.dumps(capture.result()),
        "an archive's parts": archive(part("<p>word"), *(part("x", f"Content-ID: <{n}>") for n in range(size))),
    }


def jobs(size):
    pages = ordinary_pages(size) | HOSTILE_PAGES(size) | HOSTILE_BUDGETS(size)
    return (
        {name: ("convert", source) for name, source in pages.items()}
        | {f"chunks of {name}": ("chunk", source) for name, source in ordinary_pages(size).items()}
        | {"JSON": ("convert_to_json", pages["sections"])}
        | {f"diff of {name}": ("diff", pair()) for name, pair in HOSTILE_DIFFS(size).items()}
        | {"quadratic": ("compare_all", size)}
    )


@pytest.mark.skipif(not shutil.which("valgrind"), reason="counting instructions needs Valgrind")
def test_four_times_the_page_takes_about_four_times_the_work(tmp_path):
    small, large = jobs(SMALL), jobs(LARGE)
    counts = instructions.count([*small.values(), *large.values()], list(jobs(10).values()), tmp_path)
    growth = {name: round(counts[len(small) + place] / counts[place], 1) for place, name in enumerate(small)}
    assert growth.pop("quadratic") > 2 * MOST_GROWTH
    assert {name: times for name, times in growth.items() if times > MOST_GROWTH} == {}
