"""Stylesheets built to take quadratic or exponential time, or a deep stack. Each would run for minutes if it did."""

import pytest

import semdom
from confined import assert_survives


def page(css, body="<p class=a>x"):
    return f"<!doctype html><style>{css}</style>{body}"


def doubling(count):
    return "".join(f"--v{n}:var(--v{n + 1}) var(--v{n + 1});" for n in range(count))


CASES = {
    "long chain": lambda: page("div " * 60 + ".x div{display:none}", "<i class=x></i>" + "<div>" * 400),
    "endless chain": lambda: page("i+" * 50_000 + "i{display:none}", "<i></i>" * 50_001),
    "nested is": lambda: page(":is(" * 9 + "u div" + ") div" * 9 + "{display:none}", "<u></u>" + "<div>" * 500),
    "endless brackets": lambda: page("p" + ":not(" * 50_000 + "a" + ")" * 50_000 + "{display:none}"),
    "later siblings": lambda: page("u~i{display:none}", "<div>" + "<i></i>" * 100_000 + "<u></u></div>"),
    "has, deep": lambda: page("div:has(div u){display:none}", "<u></u>" + "<div>" * 500 + "<i></i>" * 20_000),
    "has, deep, in nth-child": lambda: page("div:nth-child(1 of :has(u)){display:none}", "<div>" * 500 + "<u></u>"),
    "longest search": lambda: page("i~" * 63 + "i{display:none}", "<i></i>" * 1000),
    "endless calc": lambda: page("p{height:" + "calc(" * 100_000 + "1px" + ")" * 100_000 + "}"),
    "universal rules": lambda: page("".join(f":not(.n{n}){{color:red}}" for n in range(20_000)), "<i></i>" * 20_000),
    "one huge rule": lambda: page("i{" + "color:var(--a);" * 50_000 + "}", "<i></i>" * 50_000),
    "endless blocks": lambda: page("@media all{" * 100_000),
    "endless conditions": lambda: page("@media " + "(" * 100_000 + ")" * 100_000 + "{p{color:red}}"),
    "doubling nesting": lambda: page(".a{" + "&&{color:red;" * 60),
    "long list around nested rules": lambda: page(".a," * 30_000 + ".a{" + "color:red;b{}" * 30_000 + "}"),
    "doubling variables": lambda: page(f"p{{{doubling(60)}display:var(--v0)}}"),
    "deep layers": lambda: page("@layer " + "a." * 100_000 + "a{p{color:red}}"),
    "many quotes": lambda: page("p{content:" + "'' " * 500_000 + "}"),
    "many classes": lambda: page(".a{color:red}", "<p class='" + "a modal hidden md:flex " * 50_000 + "'>x"),
    "nested panels": lambda: "<button aria-expanded=false>a</button><div hidden>" * 500 + "<i>x</i>" * 20_000,
    "many twins": lambda: "<p>" + "<i class=sr-only>a</i>" * 50_000,
    "many controls": lambda: "<button aria-controls=a>x</button><div id=a hidden>y</div>" * 20_000,
}


def check(case):
    assert "opening words" in semdom.convert("<p>opening words</p>" + case(), format="text")


def test_each_page_converts():
    assert_survives(__name__)


@pytest.mark.parametrize("common", ["", ".w"])
def test_many_rules_on_many_elements_are_all_applied(common):
    rules = "".join(f"{common} .a{n} p{{display:none}}" for n in range(20_000))
    body = "".join(f"<div class=w><div class=a{n}><p>x</div></div>" for n in range(20_000))
    assert semdom.convert(page(rules, body + "<p>shown"), format="text").strip() == "shown"


def test_imports_that_multiply(tmp_path):
    for level in range(8):
        (tmp_path / f"{level}.css").write_text(f'@import "{level + 1}.css";' * 50)
    (tmp_path / "page.html").write_text("<link rel=stylesheet href=0.css><p>shown")
    with pytest.warns(semdom.SemdomWarning, match="hidden text may show"):
        assert semdom.convert(tmp_path / "page.html", format="text").strip() == "shown"
