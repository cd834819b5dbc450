"""A page's metadata as YAML front matter."""

import re
from collections.abc import Mapping

from semdom import _core

# The two signs of the style, what YAML may not hold as it stands, and what version 1.1 takes for a line break.
_TO_ESCAPE = r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]'


def front_matter(page: _core.Page) -> str:
    """The fields that the page has, between two lines of dashes and before an empty line."""
    return to_yaml({**page.metadata(), "url": page.url})


def to_yaml(fields: Mapping[str, str | list[str] | None]) -> str:
    lines = [f"{key}: {_value(value)}" for key, value in fields.items() if value]
    # With nothing between the dashes, Markdown would read them as two rules.
    return "---\n" + "\n".join(lines or ["{}"]) + "\n---\n\n"


def _value(value: str | list[str]) -> str:
    return _quoted(value) if isinstance(value, str) else f"[{', '.join(map(_quoted, value))}]"


def _quoted(text: str) -> str:
    """Only this style holds any text: https://yaml.org/spec/1.2.2/#731-double-quoted-style."""
    return '"' + re.sub(_TO_ESCAPE, _escaped, text) + '"'


def _escaped(found: re.Match[str]) -> str:
    return "\\" + found[0] if found[0] in '"\\' else f"\\u{ord(found[0]):04x}"
