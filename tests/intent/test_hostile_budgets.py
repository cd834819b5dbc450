"""Pages whose smallest parts are too large for a budget, or too many to rank."""

import semdom
from confined import assert_survives
from semdom import tokens

BUDGET = 300


def cases(size):
    def each(template):
        return "".join(template.format(n) for n in range(size))

    return {
        "one word": "<p>" + "x" * 50 * size,
        "no spaces": "<p>" + "漢" * 20 * size,
        "only spaces": "<pre>a" + " " * 50 * size + "word",
        "only line ends": "<pre>a" + "\n" * 50 * size + "word",
        "one number": "<p>$" + "1," * 20 * size,
        "one name": "<button>" + "word " * 5 * size,
        "one value": "<textarea>" + "word " * size,
        "one address": f"<a href=/{'x' * 50 * size}>word</a>",
        "one title": f"<title>{'word ' * size}</title><p>word",
        "one row": "<table><tr>" + "<th>word" * size + "<tr>" + "<td>$5. A b." * size,
        "sentences": "<p>" + "A <a href=/a>word</a> $5. " * size,
        "prices under a long heading": f"<h1>{'word ' * size}</h1>" + each("<p>word ${}"),
        "rows under a long header": f"<table><tr><th>{'word ' * size}<th>b" + "<tr><td>word<td>$5" * size,
        "fields": "<form>" + each("<label>word {}<input></label>"),
        "forms": each("<form><input name=word{}><button>Go</button></form>"),
        "options": "<select>" + each("<option>word {}"),
        "menus": each("<nav><a href=/{0}>word {0}</a></nav>"),
        "panels": each("<details><summary>{}</summary>word $5</details>"),
    }


CASES = cases(10_000)


def check(html):
    page = semdom.parse(html)
    for intent in (None, "read content", "find word", "find pricing", "fill form", "navigate"):
        for format in ("semantic", "markdown"):
            assert tokens.count(page.render(intent=intent, format=format, max_tokens=BUDGET)) <= BUDGET


def test_every_intent_keeps_to_its_budget():
    assert_survives(__name__)
