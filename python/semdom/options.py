"""Every option of `parse` and `render`, declared once for the library, the commands and the server."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any, ClassVar, Literal, NamedTuple, TypedDict, get_args

from semdom.errors import OptionError, checked_text
from semdom.intent.policy import Policy
from semdom.tokens import Tokenizer

Format = Literal["semantic", "markdown", "text", "json"]
InputFormat = Literal["html", "markdown", "text"]
Lean = Literal["balanced", "precision", "recall"]
Render = Literal["auto", "never", "always"]


class Option(NamedTuple):
    default: Any
    accepts: type | tuple[type, ...]
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    least: float = 0
    flag: bool = True
    """Whether a command line can give it."""

    @property
    def kind(self) -> type:
        """The first type that it accepts, which is the one that a flag takes."""
        return self.accepts[0] if isinstance(self.accepts, tuple) else self.accepts


def option(default: Any, accepts: type | tuple[type, ...], help: str, **details: Any) -> Any:
    return Option(default, accepts, help, **details)


class Options:
    """Checked values, with defaults. A dataclass would do, but importing it costs more than converting a page."""

    declared: ClassVar[dict[str, Option]]

    def __init_subclass__(cls) -> None:
        cls.declared = {name: value for name, value in vars(cls).items() if isinstance(value, Option)}
        for name, declared in cls.declared.items():
            setattr(cls, name, declared.default)

    def __init__(self, **values: object) -> None:
        for name, value in values.items():
            if name not in self.declared:
                raise TypeError(f"unexpected keyword argument {name!r}")
            if value is not None:
                _check(name, value, self.declared[name])
                setattr(self, name, value)


def _check(name: str, value: object, declared: Option) -> None:
    if not isinstance(value, declared.accepts) or (isinstance(value, bool) and declared.kind is not bool):
        raise OptionError(f"{name} must be of type {declared.kind.__name__}, not {type(value).__name__}")
    if declared.choices and value not in declared.choices:
        raise OptionError(f"unknown {name} {value!r}: choose from {', '.join(declared.choices)}")
    if isinstance(value, (int, float)) and not declared.least <= value < 1 << 32:
        raise OptionError(f"{name} must be between {declared.least} and {(1 << 32) - 1}, not {value}")
    if isinstance(value, str):
        checked_text(name, value)


class ParseOptions(Options):
    """What defines the page, and so its ids."""

    url: str | None = option(None, str, "The page's address, against which relative links are resolved.", metavar="URL")
    encoding: str | None = option(
        None, str, "The charset, if known. Only a byte order mark overrides it.", metavar="NAME"
    )
    input_format: InputFormat | None = option(
        None, str, "Read the input as this. By default a name such as page.md decides.", choices=get_args(InputFormat)
    )
    root: str | PathLike[str] | None = option(
        None, (str, PathLike), "The top folder of a saved site, in which its stylesheets may lie.", metavar="FOLDER"
    )
    select: str | None = option(None, str, "Keep only the elements that match this selector.", metavar="CSS")
    exclude: str | None = option(None, str, "Drop the elements that match this selector.", metavar="CSS")
    include_hidden: bool = option(False, bool, "Keep hidden and collapsed content too.")
    max_bytes: int = option(
        100_000_000, int, "Refuse a page larger than this after decompression.", metavar="N", least=1
    )


class RenderOptions(Options):
    """What is printed of a page, and how."""

    intent: str | Policy | None = option(
        None, (str, Policy), 'What the page is wanted for, such as "find pricing" or "read content".', metavar="TEXT"
    )
    format: Format = option("semantic", str, "The output format.", choices=get_args(Format))
    max_tokens: int | None = option(
        None, int, "The most tokens to print, exactly. 0 lifts an intent's default of about 500.", metavar="N"
    )
    focus: int | None = option(None, int, "Show this heading's section, or continue from this node.", metavar="ID")
    rules: str | PathLike[str] | None = option(None, (str, PathLike), "A TOML file of intent rules.", metavar="FILE")
    tokenizer: Tokenizer | None = option(None, Tokenizer, "Counts `max_tokens` in place of o200k_base.", flag=False)
    urls: bool | None = option(None, bool, "Print link targets. On in Markdown and off in the view, unless set.")
    images: bool = option(True, bool, "Print images.")
    comments: bool = option(False, bool, "Keep readers' comments with the main content.")
    lean: Lean = option("balanced", str, "What to favour where the main content is unclear.", choices=get_args(Lean))
    front_matter: bool = option(False, bool, "Start with the page's metadata, as YAML. JSON always holds it.")


class ChunkOptions(Options):
    """How large the chunks of a page are."""

    max_tokens: int = option(512, int, "The most tokens in a chunk, exactly.", metavar="N", least=1)
    overlap: int = option(0, int, "About how many tokens a chunk repeats of the one before it.", metavar="N")


class FetchOptions(Options):
    """How a URL is loaded."""

    render: Render = option(
        "auto", str, "When to use a browser. auto: for a page that scripts fill.", choices=get_args(Render)
    )
    timeout: float = option(30, (float, int), "How long a page may take to load.", metavar="SECONDS", least=0.1)
    stylesheets: bool = option(True, bool, "Fetch the page's stylesheets, without which hidden text may show.")


# The same options again for type checkers, which cannot read the declarations. A test keeps the two alike.
class ParseKeywords(TypedDict, total=False):
    url: str | None
    encoding: str | None
    input_format: InputFormat | None
    root: str | PathLike[str] | None
    select: str | None
    exclude: str | None
    include_hidden: bool
    max_bytes: int


class ChunkKeywords(TypedDict, total=False):
    intent: str | Policy | None
    format: Format
    focus: int | None
    rules: str | PathLike[str] | None
    tokenizer: Tokenizer | None
    urls: bool | None
    images: bool
    comments: bool
    lean: Lean


class RenderKeywords(ChunkKeywords, total=False):
    max_tokens: int | None
    front_matter: bool


class ConvertKeywords(ParseKeywords, RenderKeywords, total=False):
    pass


def split(options: Mapping[str, object]) -> tuple[ParseOptions, RenderOptions]:
    """Check the options of `convert`, and sort them by the stage that they belong to."""
    parsing = {name: value for name, value in options.items() if name in ParseOptions.declared}
    rendering = {name: value for name, value in options.items() if name not in parsing}
    return ParseOptions(**parsing), RenderOptions(**rendering)
