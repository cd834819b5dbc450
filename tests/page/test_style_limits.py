"""Ordinary selectors stay within the budget of work on long pages, and whatever goes beyond it says so."""

import pytest

import semdom

pytestmark = pytest.mark.filterwarnings("error")

PARAGRAPHS = "<p>before</p>" * 5000 + "<h2>middle</h2>" + "<p>after</p>" * 5000 + "<footer>end</footer>"
LINKS = "".join(f"<p><a href='https://www.example.org/a/long/path/{n}/index.html'>w{n}</a>" for n in range(5000))


def words(html, css="", **options):
    return semdom.convert(f"<!doctype html><style>{css}</style>{html}", format="text", **options).split()


@pytest.mark.parametrize(
    ("selector", "left"),
    [
        ("h2 ~ p", "before"),
        ("p:is(h2 ~ *)", "before"),
        ("p:not(:has(~ h2))", "before"),
        ("body:has(> footer) > h2 ~ p", "before"),
        ("p:nth-last-of-type(-n + 5000)", "before"),
        ("p:has(~ h2)", "after"),
        ("p:has(~ h2 ~ footer)", "after"),
        ("p:not([title=''], :lang(de)):not(h2 ~ p)", "after"),
    ],
)
def test_sibling_searches_on_a_long_page(selector, left):
    assert words(PARAGRAPHS, f"{selector}, h2, footer {{display:none}}") == [left] * 5000
    assert words(PARAGRAPHS, exclude=f"{selector}, h2, footer") == [left] * 5000
    assert len(words(PARAGRAPHS, select=selector)) == 5000


def test_many_attribute_rules_on_many_links():
    selectors = [f'a[href*="{"/path" * (n % 2)}/{n}/"]' for n in range(1000)]
    rest = [f"w{n}" for n in range(1000, 5000)]
    assert words(LINKS, "".join(f"{selector}{{display:none}}" for selector in selectors)) == rest
    assert words(LINKS, exclude=",".join(selectors)) == rest


@pytest.mark.parametrize(
    ("css", "limit"),
    [
        ("".join(f":not(.n{n}){{color:red}}" for n in range(2000)), "10 million steps"),
        ("@media all{" * 30 + "p{display:none}" + "}" * 30, "24 deep"),
        ("p+" * 100 + "p{display:none}", "64 combinators"),
    ],
    ids=["work", "nesting", "combinators"],
)
def test_a_sheet_beyond_a_limit_draws_a_warning(css, limit):
    with pytest.warns(semdom.SemdomWarning, match=f"hidden text may show.*{limit}"):
        assert "end" in words(PARAGRAPHS, css)


@pytest.mark.parametrize("option", ["select", "exclude"])
def test_a_selector_beyond_the_limit_is_refused(option):
    with pytest.raises(semdom.OptionError, match="too much work"):
        words(PARAGRAPHS, **{option: "p:nth-child(1 of h2 ~ p)"})


def test_a_saved_sheet_beyond_the_limit_draws_a_warning(tmp_path):
    (tmp_path / "site.css").write_text(".gone{display:none}".ljust(50_000_100))
    (tmp_path / "page.html").write_text("<link rel=stylesheet href=site.css><p>Shown<p class=gone>Gone")
    with pytest.warns(semdom.SemdomWarning, match="50 MB"):
        semdom.convert(tmp_path / "page.html")
