"""The JSON that a batch writes. msgspec escapes a page's text ten times as fast as `json` does."""

from collections.abc import Callable
from typing import Any

import msgspec

_LINE_BREAKS = {char.encode(): b"\\u%04x" % ord(char) for char in "\x85\u2028\u2029"}


def to_json(value: object) -> bytes:
    """Strict JSON on one line, also for readers that split lines the way `str.splitlines` does."""
    try:
        data = msgspec.json.encode(value, enc_hook=str)
    except UnicodeEncodeError:  # UTF-8 cannot hold a lone surrogate.
        return to_json(map_values(value, lambda v: v.encode(errors="replace").decode() if isinstance(v, str) else v))
    for line_break, escaped in _LINE_BREAKS.items():
        if line_break[-1] in data:  # One byte is far quicker to search for.
            data = data.replace(line_break, escaped)
    return data


def map_values(value: object, change: Callable[[object], object]) -> Any:
    """Apply `change` to every key and scalar in nested lists and dicts."""
    if isinstance(value, dict):
        return {change(key): map_values(member, change) for key, member in value.items()}
    return [map_values(member, change) for member in value] if isinstance(value, (list, tuple)) else change(value)
