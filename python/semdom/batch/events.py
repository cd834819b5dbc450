"""What passes between the coordinator and the workers.

Reading a span yields `Begin`, then items, then `End` or `Unreadable`. The same span always yields the same events,
which is what lets a count of them stand for a place to resume from.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias


class Input(NamedTuple):
    number: int
    path: str
    """An absolute path, or a URL."""
    name: str
    """What records and errors call it: the `place` at which it was first found, made unique."""
    size: int
    stamp: str
    """Changes when the file does."""
    named: bool
    """Whether it was asked for by name. A file that was only found, and is no page, is skipped without complaint."""
    place: str = ""
    """Its path in this run's input tree, with forward slashes."""
    fault: str | None = None
    """Why it could not even be listed."""

    @property
    def is_remote(self) -> bool:
        return is_url(self.path)


def is_url(path: str) -> bool:
    return "://" in path and not path.startswith(("/", "."))


def is_http(path: str) -> bool:
    return path.startswith(("http://", "https://"))


def on_this_disk(path: str) -> str | None:
    """The local path, if it is one or is a `file://` URL."""
    local = path.removeprefix("file://")
    return None if is_url(local) else local


# The stamp of an argument whose files or URLs are not known, because it could not be read.
UNLISTABLE = "unlistable"
# How much of a crawl its checksum covers.
HEAD_BYTES = 1 << 14


class FoundFile(NamedTuple):
    """An `Input` that has no number yet."""

    path: str
    """With links resolved, so that a file reached in two ways is converted once."""
    name: str
    size: int
    stamp: str
    named: bool
    head_checksum: int | None = None
    """Of a crawl's first bytes, by which it is known again under another name."""
    fault: str | None = None
    turn: int = 0
    """New inputs are numbered in order of this, and then of name."""


class Span(NamedTuple):
    """The records of an input that start in a range: of bytes, of Parquet's row groups, or of a WACZ's members."""

    input: Input
    start: int = 0
    end: int | None = None
    skip: int = 0
    """How many of its items are already stored."""
    exact: bool = True
    """Whether a record is known to begin at `start`. If not, the reader looks for the first one."""


class Begin(NamedTuple):
    span: Span
    at: int | None
    """Where the first record was found, if one was."""


class End(NamedTuple):
    next: int | None
    """Where the next span's first record is, or None at the end of the input."""


class Unreadable(NamedTuple):
    """The rest of the input cannot be had now. Unlike damage, that may pass, so the next run tries again."""

    cause: str
    url: str | None = None


class Reached(NamedTuple):
    """About how many bytes of the file have been read, for the progress bar."""

    offset: int


class Resumable(NamedTuple):
    """A span that started here would give the rest of the events, so a remote file need not be read again up to it."""

    start: int


class RawPage(NamedTuple):
    """A page to convert."""

    html: Any
    """A source of `parse`, or under `--fetch` a `Download`."""
    id: str | None = None
    url: str | None = None
    metadata: dict[str, Any] | None = None
    charset: str | None = None
    is_text: bool = False
    """Whether `html` is the UTF-8 of a string, which crosses between processes far faster than the string."""
    offset: int | None = None
    has_lasting_id: bool = True
    """False for a WARC record, whose id is new in every crawl."""
    input_format: str | None = None
    root: str | None = None
    """The top of the input tree, within which a saved page's stylesheets are found."""


class JsonLine(NamedTuple):
    """A line of JSONL, left for whoever converts it to parse."""

    data: bytes
    offset: int


class Row(NamedTuple):
    """One of the chunks or records of a page."""

    members: bytes
    """A JSON object without the ids, which only the coordinator knows for every page."""
    key: str | None = None
    """What tells a chunk from the others of its page."""


class Converted(NamedTuple):
    """A finished page, already encoded so that the coordinator has little left to do."""

    id: str | None
    url: str | None
    text: bytes
    """UTF-8, or a JSON string where the output is JSONL."""
    metadata: bytes
    size: int
    warned: bool
    rows: tuple[Row, ...] | None = None
    """What is written in place of `text` and `metadata`, where a page gives several rows."""
    lasting_name: str | None = None
    """What a chunk's id starts with, where that is not the page's id."""
    text_hash: bytes | None = None
    """Set where duplicates are skipped."""


class Failed(NamedTuple):
    cause: str
    offset: int | None = None
    id: str | None = None
    url: str | None = None


class Skipped(NamedTuple):
    """A record or file that is no page, or a page that is not wanted."""

    counted: bool = True
    """A blank line is not counted, but keeps the line numbers right."""


Entry: TypeAlias = RawPage | JsonLine | Converted | Failed | Skipped
Event: TypeAlias = Begin | End | Unreadable | Reached | Resumable | Entry


class Task(NamedTuple):
    """Spans for a worker to read and convert, or events that were read for it."""

    spans: tuple[Span, ...] = ()
    events: tuple[Event, ...] = ()
    name: str = ""
    """The name of the input that `events` come from."""
    done: int = 0
    """How many events a worker delivered before it died."""
    isolate_pages: bool = False
    """Whether to convert each page in a process of its own, to find the one that kills workers."""


def bytes_held(event: Event) -> int:
    """About how much memory an event takes. A row's other fields, such as a screenshot, can outweigh its page."""
    if isinstance(event, Converted):
        return len(event.text) + len(event.metadata) + sum(len(row.members) for row in event.rows or ())
    if isinstance(event, RawPage):
        return _size(event.html) + _size(event.metadata)
    return len(event.data) if isinstance(event, JsonLine) else 0


def _size(value: object) -> int:
    if isinstance(value, (bytes, str)):
        return len(value)
    if isinstance(value, dict):
        return sum(map(_size, value.values()))
    return sum(map(_size, value)) if isinstance(value, (list, tuple)) else 8


def describe(error: BaseException) -> str:
    """An error as one line."""
    return " ".join(str(getattr(error, "strerror", None) or error).split()) or type(error).__name__
