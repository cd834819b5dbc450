"""Shortens a title, a name or a note for a line that has little room."""


def clip(text: str, chars: int) -> str:
    """At most `chars` characters and an ellipsis, cut between words where there are any."""
    return text if len(text) <= chars else (text[: chars + 1].rpartition(" ")[0] or text[:chars]) + "…"
