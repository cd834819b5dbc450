"""Pairs of pages built to make a diff quadratic."""

import semdom
from confined import assert_survives

N = 20_000
LONG = "wörd " * 5 * N


def each(template, count=N):
    return "".join(template.format(n) for n in range(count))


def edited(template):
    """Two pages that differ wherever the template has an `@`."""
    return lambda: [template().replace("@", letter) for letter in "ab"]


CASES = {
    "equal lines": lambda: ("<p>a" * N, "<p>a<p>b" * (N // 2)),
    "reversed lines": lambda: (each("<p>row {}"), "".join(f"<p>row {N - n}" for n in range(N))),
    "shuffled and rewritten lines": lambda: [
        "".join(f"<p>row {n * step % N} of {step // 7}" for n in range(N)) for step in (1, 7919)
    ],
    "one paragraph split into many": lambda: ("<p>" + each("w{} "), each("<p>w{} x")),
    "shuffled words": lambda: ["<p>" + "".join(f"w{n * step % 997} " for n in range(5 * N)) for step in (1, 7)],
    "lines under a long heading": edited(lambda: f"<h1>{LONG}</h1>" + each("<p>line {} @")),
    "rows under a long header": edited(lambda: f"<table><tr><th>{LONG}<th>b" + each("<tr><td>{}<td>@")),
    "links in one long row": edited(lambda: f"<table><tr><th>a<th>b<tr><td>{LONG}<td>" + each("<a href=/@{}>go</a> ")),
    "lines under a long class": edited(lambda: f"<div class={'c' * 50 * N}></div>" * 2 + "<div>" + each("<p>{} x @")),
    "loose text under a long id": edited(lambda: f"<div id={'i' * 50 * N}>" + each("{} x @<hr>")),
    "options": edited(lambda: "<select>" + each("<option>@{}")),
}


def check(case):
    changes = semdom.diff(*case(), max_tokens=200)
    assert changes
    assert len(changes.render()) < 2000


def test_each_diff_keeps_to_its_budget():
    assert_survives(__name__)
