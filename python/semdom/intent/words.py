"""Cuts an intent into words, in any script."""

import re
import unicodedata

QUOTED = re.compile(r'["“„]([^"“”„]+)["”“]')


def normalise(text: str) -> str:
    """`text` in lower case, as words between single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    kept = (char if char.isalnum() or unicodedata.category(char)[0] == "M" else " " for char in text.lower())
    return " ".join("".join(kept).split())


def without_accents(text: str) -> str:
    """Normalised `text` as it is typed on a keyboard that has no accents."""
    letters = unicodedata.normalize("NFD", text.replace("đ", "d"))
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")


def is_unspaced(char: str) -> bool:
    """Whether a character's script runs its words together, or as Korean does, joins particles to them."""
    return (
        "\u0e00" <= char <= "\u109f"
        or "\u1780" <= char <= "\u17ff"
        or "\u3040" <= char <= "\ud7af"
        or char >= "\U00020000"
    )


def locate(phrase: str, text: str) -> int:
    """Where `phrase` stands as whole words in normalised `text`, or -1. ^ ties it to the start, and $ to the end."""
    wanted = phrase.strip("^$")
    start = text.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        is_placed = (start == 0 or phrase[0] != "^") and (end == len(text) or phrase[-1] != "$")
        if is_placed and _is_edge(text, start) and _is_edge(text, end):
            return start
        start = text.find(wanted, start + 1)
    return -1


def _is_edge(text: str, at: int) -> bool:
    return at in (0, len(text)) or any(char == " " or is_unspaced(char) for char in text[at - 1 : at + 1])


def split(text: str) -> list[str]:
    """The words of normalised text. A run with no spaces in it gives each pair of neighbouring characters."""
    if text.isascii():
        return text.split()
    from itertools import groupby

    words: list[str] = []
    for word in text.split():
        for script, chars in groupby(word, _script):
            run = "".join(chars)
            if script == "unspaced" and len(run) > 2:
                words += [run[at : at + 2] for at in range(len(run) - 1)]
            # Short runs of hiragana are particles and endings.
            elif script != "hiragana" or len(run) > 3 or run == text:
                words.append(run)
    return words


def _script(char: str) -> str:
    if "\u3040" <= char <= "\u30ff":
        return "hiragana" if char < "\u30a0" else "katakana"
    return "unspaced" if is_unspaced(char) else "spaced"
