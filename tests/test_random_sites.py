"""No stage panics on a random page, and none loses its words."""

import re
from random import Random

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import semdom
import sites
from semdom import tokens
from semdom.options import RenderOptions
from semdom.reports.explain import explain
from views import explore

pytestmark = pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")

FORMATS = ["semantic", "markdown", "text", "json"]
INTENTS = [
    None,
    "read content",
    "find pricing",
    "login",
    "navigate",
    "next page",
    "when does the kettle boil?",
    "zebra",
]


def words(*outputs):
    return set(sites.WORD.findall(" ".join(outputs)))


def assert_has(whole, *outputs):
    lost = words(whole) - words(*outputs)
    assert not lost, lost


def every_format_has_the_same_words(page, random):
    assert words(page.render(format="markdown")) == words(page.render(format="text"))
    assert_has(page.render(format="text"), page.render(format="json"))


def a_budget_holds(page, random):
    for intent in INTENTS:
        budget = random.randint(120, 600)
        assert tokens.count(page.render(intent=intent, format=random.choice(FORMATS), max_tokens=budget)) <= budget


def markers_lead_to_every_word(page, random):
    first = page.render(intent=random.choice([None, *INTENTS[2:]]), max_tokens=random.randint(120, 600))
    assert_has(page.render(), *explore(page, first, max_tokens=1000))


def chunks_have_every_word(page, random):
    options = {"format": random.choice(FORMATS), "intent": random.choice([None, None, "read content"])}
    limit = random.choice([30, 80, 300]) + (300 if options["format"] == "json" else 0)
    chunks = page.chunks(limit, random.choice([0, 10]), **options)
    assert all(0 < chunk.tokens == tokens.count(chunk.text) <= limit for chunk in chunks)
    body = re.split('## Semantic Map|"nodes":', page.render(**options))[-1]
    whole = re.sub(r'\[More: .*|"role":"more".*|"headings":.*', "", body)
    assert_has(whole, *(chunk.text for chunk in chunks))


def records_are_of_the_page(page, random):
    shown = words(page.render(format="json"))
    for record in [*page.offers(), *page.posts(), *page.items(), *page.tables(), *page.links()]:
        assert page.element(record.id).id == record.id
        assert words(repr(record)) <= shown


def reports_can_be_made(page, random):
    assert explain(page._core, RenderOptions(intent=random.choice(INTENTS)))
    assert not semdom.diff(page, page)


CHECKS = [
    every_format_has_the_same_words,
    a_budget_holds,
    markers_lead_to_every_word,
    chunks_have_every_word,
    records_are_of_the_page,
    reports_can_be_made,
]


@given(st.integers(0, 1 << 32))
def test_a_sound_page_keeps_every_word(seed):
    note(html := sites.page(seed))
    assert words(html) == words(semdom.convert(html, format="text"))


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 1 << 32), st.booleans())
def test_every_stage(seed, is_damaged):
    sound = sites.page(seed)
    note(html := sites.damaged(sound, seed) if is_damaged else sound)
    page = semdom.parse(html, url="https://shop.test/p/1")
    for check in CHECKS:
        check(page, Random(seed))
    changes = semdom.diff(sound, page, intent=Random(seed).choice(INTENTS), max_tokens=300)
    assert tokens.count(str(changes)) <= 300
