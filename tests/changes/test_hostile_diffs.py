"""Pairs of pages built to make a diff quadratic."""

import semdom
from confined import assert_survives


def edited(template):
    """Two pages that differ wherever the template has an `@`."""
    return lambda: [template().replace("@", letter) for letter in "ab"]


def cases(size):
    long = "wörd " * 5 * size

    def each(template):
        return "".join(template.format(n) for n in range(size))

    return {
        "equal lines": lambda: ("<p>a" * size, "<p>a<p>b" * (size // 2)),
        "reversed lines": lambda: (each("<p>row {}"), "".join(f"<p>row {size - n}" for n in range(size))),
        "shuffled and rewritten lines": lambda: [
            "".join(f"<p>row {n * step % size} of {step // 7}" for n in range(size)) for step in (1, 7919)
        ],
        "one paragraph split into many": lambda: ("<p>" + each("w{} "), each("<p>w{} x")),
        "shuffled words": lambda: ["<p>" + "".join(f"w{n * step % 997} " for n in range(5 * size)) for step in (1, 7)],
        "lines under a long heading": edited(lambda: f"<h1>{long}</h1>" + each("<p>line {} @")),
        "rows under a long header": edited(lambda: f"<table><tr><th>{long}<th>b" + each("<tr><td>{}<td>@")),
        "links in one long row": edited(
            lambda: f"<table><tr><th>a<th>b<tr><td>{long}<td>" + each("<a href=/@{}>go</a> ")
        ),
        "lines under a long class": edited(
            lambda: f"<div class={'c' * 50 * size}></div>" * 2 + "<div>" + each("<p>{} x @")
        ),
        "loose text under a long id": edited(lambda: f"<div id={'i' * 50 * size}>" + each("{} x @<hr>")),
        "options": edited(lambda: "<select>" + each("<option>@{}")),
    }


CASES = cases(20_000)


def check(case):
    changes = semdom.diff(*case(), max_tokens=200)
    assert changes
    assert len(changes.render()) < 2000


def test_each_diff_keeps_to_its_budget():
    assert_survives(__name__)
