from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

VERSION: str
SNAPSHOT_VERSION: int
COMPUTED_STYLES: list[str]
# The values in `Columns.kinds`, in rising order. `render::Kind` in the core describes them.
TEXT: int
HEADING: int
CODE: int
RULE: int
HEADER_ROW: int
ROW: int
BULLETS: int
FIRST_BULLETS: int
ITEM: int
FIRST_ITEM: int
QUOTE: int

def dump_tree(source: bytes, *, light: bool = False, encoding: str | None = None) -> str: ...

@final
class Columns:
    kinds: bytes
    depths: bytes
    texts: list[str]
    nodes: int

@final
class Page:
    title: str
    url: str | None
    raw_nodes: int
    is_empty: bool
    is_script_shell: bool
    has_modal: bool
    def __new__(
        cls,
        source: bytes | str,
        url: str | None,
        encoding: str | None,
        input_format: str,
        folder: str | PathLike[str] | None,
        root: str | PathLike[str] | None,
        select: str | None,
        exclude: str | None,
        include_hidden: bool,
        max_bytes: int,
    ) -> Page: ...
    def next_url(self) -> str | None: ...
    def next_links(self) -> list[int]: ...
    def metadata(self) -> dict[str, Any]: ...
    def structure(self, is_brief: bool) -> list[str]: ...
    def element(self, id: int) -> str | None: ...

_Term = Sequence[tuple[str, float]]

@final
class Policy:
    def __new__(cls, task: str, terms: Sequence[_Term], hints: Sequence[_Term], values: Sequence[str]) -> Policy: ...

@final
class Plan:
    is_outline: bool
    def __new__(
        cls,
        page: Page,
        policy: Policy | None,
        focus: int | None,
        format: str,
        urls: bool,
        images: bool,
        comments: bool,
        lean: str,
    ) -> Plan: ...
    def render(self, budget: int | None) -> tuple[Columns, bool]: ...
    def fates(self, budget: int | None) -> list[tuple[str, float | None]]: ...

@final
class Registry:
    def __new__(cls, series: str) -> Registry: ...
    def reserve(self) -> int: ...
    def number(self, page: Page, documents: dict[str, str]) -> None: ...

def source_of(page: Page, id: int) -> tuple[str, int] | None: ...
def first_id_within(page: Page, frame_id: str, backend_node_id: int) -> int | None: ...
def ids_to_save(page: Page) -> str | None: ...

@final
class ContentSample:
    texts: list[str]
    def __new__(cls, page: Page) -> ContentSample: ...
    def peers(self) -> list[int]: ...
    def bags(self) -> tuple[bytes, bytes, bytes, bytes]: ...
    def table(self, model: bytes) -> tuple[bytes, list[float], list[bool]]: ...

def score_content_with(page: Page, model: bytes) -> None: ...
def check_selector(css: str) -> None: ...
def check_encoding(name: str) -> None: ...
def stem(phrase: str) -> str: ...
def estimate_tokens(text: str) -> int: ...
def count_tokens(text: str) -> int: ...

# Field, column, the old and new values, and their excerpts.
_EditRow: TypeAlias = tuple[str, str | None, str, str, str, str]
# Kind, role, the role's label, id, name, view line, edits, place, and whether it is an announcement.
_ChangeRow: TypeAlias = tuple[
    Literal["modified", "added", "moved", "removed"], str, str, int | None, str, str, list[_EditRow], str, bool
]

def audit_entries(page: Page) -> list[tuple[int | None, int | None, str, str, float | None]]: ...
def audit_markup(page: Page) -> list[tuple[str, int]]: ...
def compare(old: Page, new: Page, policy: Policy | None) -> tuple[list[_ChangeRow], bool, bool]: ...
def escape(line: str) -> str: ...
def unquote_json(literal: bytes) -> bytes: ...
def dump_controls(page: Page) -> list[tuple[int, str, str, str]]: ...
def record_fields(page: Page, kind: str) -> list[tuple[Any, ...]]: ...
def record_blocks(page: Page, kind: str) -> list[tuple[int, int]]: ...
def declared_data(page: Page) -> tuple[str, bool]: ...
