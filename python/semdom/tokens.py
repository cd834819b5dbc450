"""Counts tokens, offline."""

from __future__ import annotations

from collections.abc import Sized
from typing import Protocol, runtime_checkable

from semdom import _core


@runtime_checkable
class Tokenizer(Protocol):
    """What semdom needs of a `tiktoken.Encoding`."""

    def encode_ordinary(self, text: str) -> Sized: ...


def count(text: str, tokenizer: Tokenizer | None = None) -> int:
    """The number of tokens in `text`, by o200k_base unless another tokenizer is given."""
    return _core.count_tokens(text) if tokenizer is None else len(tokenizer.encode_ordinary(text))
