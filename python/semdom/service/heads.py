"""What a text answer starts with: front matter as defuddle.md writes it, or Jina Reader's lines."""

from __future__ import annotations

from urllib.parse import urlsplit

from semdom import _core
from semdom.layout.clipping import clip
from semdom.layout.front_matter import to_yaml

_MOST_FIELD_CHARS = 2000


def front_matter(page: _core.Page, warning: str, words: int, is_brief: bool) -> str:
    """`is_brief` leaves a small budget to the content."""
    metadata = page.metadata()
    fields = {
        "title": metadata["title"] or page.title,
        "author": ", ".join(metadata["authors"]),
        "site": metadata["site"],
        "published": metadata["date"],
        "source": page.url,
        "domain": _domain(page.url or ""),
        "language": metadata["language"],
        "description": metadata["description"],
        "warning": warning,
    }
    kept = ("title", "source", "warning") if is_brief else fields
    text = to_yaml(
        {name: fields[name] if name == "source" else clip(fields[name] or "", _MOST_FIELD_CHARS) for name in kept}
    )
    return text if is_brief else text.removesuffix("---\n\n").removesuffix("{}\n") + f"word_count: {words}\n---\n\n"


def jina_lines(page: _core.Page, warning: str) -> str:
    metadata = page.metadata()
    lines = {"Title": metadata["title"] or page.title, "URL Source": page.url or ""}
    lines |= {name: value for name, value in (("Published Time", metadata["date"]), ("Warning", warning)) if value}
    return "".join(f"{name}: {' '.join(value.split())}\n\n" for name, value in lines.items()) + "Markdown Content:\n"


def _domain(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
