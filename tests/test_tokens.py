"""semdom counts tokens with code of its own, and the counts must be tiktoken's."""

import base64
import gzip

import pytest
import tiktoken
from hypothesis import given
from hypothesis import strategies as st
from tiktoken_ext import openai_public

import semdom
from markup import documents
from semdom import tokens

# Each class of character that the pattern tells apart, and the endings that it joins to a word.
PIECES = [
    *("a", "the", "A", "HTML", "ǅ", "ʰ", "漢", "é", "É", "\u0301", "ſ", "\u212a", "7", "1234", "½", "٣", "😀"),
    *("'", "'s", "'S", "'ſ", "'ll", "'Re", "'ve", "'d", "'m", "'t", "/", ".", "|", "---", "\0", "\x1c"),
    *(" ", " ", "  ", "\t", "\n", "\r", "\xa0", "\x85", "\u2028", "\u3000"),
]


@pytest.fixture(scope="module")
def ranks(data):
    with gzip.open(data / "o200k_base.tiktoken.gz") as file:
        return {base64.b64decode(token): int(rank) for token, rank in map(bytes.split, file)}


@pytest.fixture(scope="module")
def expected(ranks):
    """Counts by tiktoken's own encoding, from its published pattern and ranks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(openai_public, "load_tiktoken_bpe", lambda *_, **__: ranks)
        encoding = tiktoken.Encoding(**openai_public.o200k_base())
    return lambda text: len(encoding.encode_ordinary(text))


@pytest.mark.parametrize(
    ("text", "count"),
    [("", 0), ("hello world", 2), ("antidisestablishmentarianism", 6), ("2 + 2 = 4", 7), ("お誕生日おめでとう", 8)],
)
def test_known_counts(text, count):
    assert tokens.count(text) == count


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join), documents))
def test_any_text(expected, text):
    assert tokens.count(text) == expected(text)


def test_every_token(ranks, expected):
    text = "\n".join(token.decode(errors="ignore") for token in ranks) + "<|endoftext|>"
    assert tokens.count(text) == expected(text)


def test_long_runs(expected):
    for piece in PIECES:
        assert tokens.count(piece * 1001) == expected(piece * 1001), piece


@pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")
def test_real_pages(data, expected):
    for path in sorted((data / "snippets" / "html").iterdir())[::25]:
        page = semdom.parse(path)
        for text in (page.render(), page.render(format="markdown")):
            assert tokens.count(text) == expected(text), path.name
