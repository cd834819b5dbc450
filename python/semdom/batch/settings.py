"""Everything that decides what a batch writes, checked once and then shared with the workers and the manifest."""

from __future__ import annotations

import os
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from semdom import addresses, tokens
from semdom.errors import OptionError
from semdom.extras import optional, require
from semdom.options import FetchOptions, ParseOptions, RenderOptions, split
from semdom.page import check_options

OutputKind = Literal["files", "jsonl", "parquet"]
DEFAULT_SHARD_SIZE = 1000

_DECLARED = ParseOptions.declared | RenderOptions.declared
_TOKENIZER_PROBES = ("Helmets are free; see the terms.", "価格は1,280円です", "Größe 12345678 €", "    f(x) {}\n\n🚲")


class FieldNames(NamedTuple):
    """What the fields of JSONL and the columns of Parquet are called."""

    html: str = "html"
    id: str = "id"
    url: str = "url"


class RecordOptions(NamedTuple):
    """Which pages are written, and as what rows."""

    chunks: int | None = None
    overlap: int = 0
    extract: str | None = None
    json_object: bool = False
    base_url: str | None = None
    skip_error_pages: bool = False
    skip_duplicates: bool = False
    no_page_metadata: bool = False

    @property
    def has_rows(self) -> bool:
        """Whether a page gives any number of rows, and not one text."""
        return self.chunks is not None or self.extract is not None


class NetworkOptions(NamedTuple):
    """These are not on record, so they may differ from run to run."""

    retries: int = 4
    timeout: float = FetchOptions.timeout
    stylesheets: bool = True


class Settings(NamedTuple):
    output: OutputKind
    shard_size: int
    fields: FieldNames
    options: dict[str, Any]
    """Those options of `convert` that differ from their defaults, so that one added later changes no manifest."""
    records: RecordOptions = RecordOptions()
    network: NetworkOptions = NetworkOptions()

    @property
    def max_bytes(self) -> int:
        return int(self.options.get("max_bytes", _DECLARED["max_bytes"].default))

    @property
    def rendering(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in RenderOptions.declared}

    def as_json(self) -> dict[str, Any]:
        """The settings as JSON. Equal descriptions give equal output."""
        fields = {f"{name}_field": value for name, value in self.fields._asdict().items()}
        options = {name: _fingerprint(value) for name, value in sorted(self.options.items())}
        records = {name: value for name, value in self.records._asdict().items() if value}
        return {"as": self.output, "shard_size": self.shard_size, **fields, **options, **records}

    def pack(self) -> bytes:
        """The settings for another process. cloudpickle can also send a tokenizer that a script or notebook defines."""
        plain = all(isinstance(value, (str, int, Path)) for value in self.options.values())
        try:
            return bytes((pickle if plain else optional("cloudpickle") or pickle).dumps(self))
        except Exception as error:
            raise OptionError(f"an option cannot be sent to the workers: {error}") from None


def checked_settings(
    output: OutputKind,
    shard_size: int,
    fields: FieldNames,
    options: Mapping[str, Any],
    records: RecordOptions = RecordOptions(),  # noqa: B008 (a tuple)
    network: NetworkOptions = NetworkOptions(),  # noqa: B008
) -> Settings:
    if output not in get_args(OutputKind):
        raise OptionError(f"unknown as_ {output!r}: choose from {', '.join(get_args(OutputKind))}")
    _check_count("shard_size", shard_size)
    _check_count("retries", network.retries, least=0)
    FetchOptions(timeout=network.timeout)
    split(options)
    defaults = {name: declared.default for name, declared in _DECLARED.items()}
    if records.chunks is not None:
        defaults["format"] = "markdown"
    chosen = {
        name: Path(value).absolute() if _names_file(name) else value
        for name, value in options.items()
        if value is not None and value != defaults[name]
    }
    check_options(chosen)
    if output == "files" and records.has_rows:
        output = "jsonl"
    _check_records(records, output, chosen)
    if output == "parquet":
        require("pyarrow.parquet", "writing Parquet")
    base_url = None if records.base_url is None else _checked_base(records.base_url)
    return Settings(output, shard_size, fields, chosen, records._replace(base_url=base_url), network)


def _check_records(records: RecordOptions, output: OutputKind, options: Mapping[str, Any]) -> None:
    if records.json_object and (output != "jsonl" or options.get("format") != "json" or records.has_rows):
        raise OptionError("--json-object is for whole pages, with --format json and --as jsonl")
    if records.chunks is not None:
        _check_count("chunks", records.chunks)
        if records.extract is not None or "max_tokens" in options:
            other = "--max-tokens" if records.extract is None else "--extract"
            raise OptionError(f"--chunks cannot be combined with {other}")
        from semdom.page.chunks import checked

        checked(
            records.chunks, records.overlap, {name: options[name] for name in options.keys() & RenderOptions.declared}
        )
    elif records.overlap:
        raise OptionError("--overlap needs --chunks")
    if records.extract is not None:
        from semdom.records import KINDS

        if records.extract not in KINDS:
            raise OptionError(f"cannot extract {records.extract!r}: choose from {', '.join(KINDS)}")
        if unused := [name for name in options if name in RenderOptions.declared]:
            raise OptionError(f"--{unused[0].replace('_', '-')} shapes a page's text, which --extract does not write")


def _checked_base(url: str) -> str:
    """With a slash at the end, so that a file's path can follow."""
    url = addresses.without_login(addresses.checked(url, allow_file=True))
    if "?" in url or "#" in url:
        raise OptionError(f"--base-url is the address of a folder, so it has no query or fragment: {url}")
    return url if url.endswith("/") else f"{url}/"


def count_jobs(jobs: int | None) -> int:
    if jobs is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    _check_count("jobs", jobs)
    return jobs


def _check_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise OptionError(f"{name} must be a whole number of at least {least}, not {value!r}")


def _names_file(option: str) -> bool:
    accepts = _DECLARED[option].accepts
    return isinstance(accepts, tuple) and os.PathLike in accepts


def _fingerprint(value: object) -> object:
    if isinstance(value, (str, int, float)):
        return value
    if isinstance(value, tokens.Tokenizer):
        # Tokenizers pickle differently from run to run, so one is known by its name and by how it counts.
        counts = [tokens.count(probe, value) for probe in _TOKENIZER_PROBES]
        return f"{getattr(value, 'name', type(value).__name__)} {counts}"
    if isinstance(value, Path) and value.is_dir():
        return str(value)
    import hashlib

    try:
        content = value.read_bytes() if isinstance(value, Path) else repr(value).encode()
    except OSError as error:
        raise OptionError(f"cannot read {value}: {error.strerror}") from None
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
