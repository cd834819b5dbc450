import itertools
import threading

import pytest

import semdom


def test_results_come_in_order_whatever_the_sizes():
    pages = [f"<p>{number}" + "<i>x</i>" * (5000 * (number % 7 == 0)) for number in range(60)]
    assert list(semdom.convert_many(pages, format="text")) == [semdom.convert(page, format="text") for page in pages]


def test_a_page_may_bring_its_url():
    link = "<a href=x>Link</a>"
    texts = semdom.convert_many([(link, "https://a.test/"), link], format="markdown", url="https://b.test/")
    assert list(texts) == ["[Link](https://a.test/x)\n", "[Link](https://b.test/x)\n"]


def test_an_endless_source_is_read_only_a_little_ahead_and_leaves_no_thread():
    numbers, threads = itertools.count(), threading.active_count()
    texts = semdom.convert_many((f"<p>{number}" for number in numbers), jobs=2, format="text")
    assert list(itertools.islice(texts, 3)) == ["0\n", "1\n", "2\n"]
    texts.close()
    assert next(numbers) < 30
    assert threading.active_count() <= threads


def test_a_bad_page_raises_in_its_turn_or_is_returned():
    pages = ["<p>a", b"%PDF-1.7", "<p>b"]
    texts = semdom.convert_many(pages, format="text")
    assert next(texts) == "a\n"
    with pytest.raises(semdom.InputError, match="PDF"):
        next(texts)
    first, error, last = semdom.convert_many(pages, format="text", errors="return")
    assert (first, type(error), last) == ("a\n", semdom.InputError, "b\n")


def test_a_wrong_call_fails_at_once():
    with pytest.raises(TypeError, match="iterable of pages"):
        semdom.convert_many("<p>one page")
    for options in ({"format": "pdf"}, {"jobs": 0}, {"errors": "ignore"}):
        with pytest.raises(semdom.OptionError):
            semdom.convert_many([], **options)
