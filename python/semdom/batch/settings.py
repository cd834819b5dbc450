"""Everything that decides what a batch writes, checked once and then shared with the workers and the manifest."""

from __future__ import annotations

import os
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from semdom import tokens
from semdom.errors import OptionError
from semdom.extras import optional, require
from semdom.options import ParseOptions, RenderOptions, split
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


class Settings(NamedTuple):
    output: OutputKind
    shard_size: int
    fields: FieldNames
    options: dict[str, Any]
    """Those options of `convert` that differ from their defaults, so that one added later changes no manifest."""

    @property
    def max_bytes(self) -> int:
        return int(self.options.get("max_bytes", _DECLARED["max_bytes"].default))

    def as_json(self) -> dict[str, Any]:
        """The settings as JSON. Equal descriptions give equal output."""
        fields = {f"{name}_field": value for name, value in self.fields._asdict().items()}
        options = {name: _fingerprint(value) for name, value in sorted(self.options.items())}
        return {"as": self.output, "shard_size": self.shard_size, **fields, **options}

    def pack(self) -> bytes:
        """The settings for another process. cloudpickle can also send a tokenizer that a script or notebook defines."""
        plain = all(isinstance(value, (str, int, Path)) for value in self.options.values())
        try:
            return bytes((pickle if plain else optional("cloudpickle") or pickle).dumps(self))
        except Exception as error:
            raise OptionError(f"an option cannot be sent to the workers: {error}") from None


def checked_settings(output: OutputKind, shard_size: int, fields: FieldNames, options: Mapping[str, Any]) -> Settings:
    if output not in get_args(OutputKind):
        raise OptionError(f"unknown as_ {output!r}: choose from {', '.join(get_args(OutputKind))}")
    _check_count("shard_size", shard_size)
    split(options)
    chosen = {
        name: Path(value).absolute() if _names_file(name) else value
        for name, value in options.items()
        if value is not None and value != _DECLARED[name].default
    }
    check_options(chosen)
    if output == "parquet":
        require("pyarrow.parquet", "writing Parquet")
    return Settings(output, shard_size, fields, chosen)


def count_jobs(jobs: int | None) -> int:
    if jobs is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    _check_count("jobs", jobs)
    return jobs


def _check_count(name: str, value: object) -> None:
    if not isinstance(value, int) or value < 1:
        raise OptionError(f"{name} must be a whole number of at least 1, not {value!r}")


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
    import hashlib

    try:
        content = value.read_bytes() if isinstance(value, Path) else repr(value).encode()
    except OSError as error:
        raise OptionError(f"cannot read {value}: {error.strerror}") from None
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
