"""`convert_many`: pages in, text out, on threads, since the core releases the GIL."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Literal, overload

from semdom.batch.settings import count_jobs
from semdom.errors import OptionError, SemdomError
from semdom.options import split
from semdom.page import convert

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ConvertKeywords
    from semdom.page.sources import Source

    Sources = Iterable[Source | tuple[Source, str | None]]

# Enough to keep the other threads busy while the oldest page is a slow one.
_AHEAD_PER_JOB = 8


@overload
def convert_many(
    sources: Sources,
    *,
    jobs: int | None = ...,
    errors: Literal["raise"] = ...,
    **options: Unpack[ConvertKeywords],
) -> Generator[str, None, None]: ...
@overload
def convert_many(
    sources: Sources, *, jobs: int | None = ..., errors: Literal["return"], **options: Unpack[ConvertKeywords]
) -> Generator[str | SemdomError, None, None]: ...
def convert_many(
    sources: Sources, *, jobs: int | None = None, errors: str = "raise", **options: Any
) -> Generator[str | SemdomError, None, None]:
    """Convert pages on all cores, or on `jobs` of them, and yield their texts in order.

    Each item is what `convert` takes, or a pair of that and the page's URL. Only a few are read ahead, so `sources`
    may be endless. A bad page raises when its turn comes; under `errors="return"` its error is yielded instead.
    """
    if isinstance(sources, (str, bytes, bytearray, memoryview, dict, os.PathLike)):
        raise TypeError(f"convert_many takes an iterable of pages, not one {type(sources).__name__}: use convert")
    if errors not in ("raise", "return"):
        raise OptionError(f"unknown errors {errors!r}: choose from raise, return")
    split(options)

    def convert_one(item: Any) -> str | SemdomError:
        source, url = item if isinstance(item, tuple) and len(item) == 2 else (item, None)
        try:
            return convert(source, **(options if url is None else options | {"url": url}))
        except SemdomError as error:
            if errors == "raise":
                raise
            return error

    def stream(items: Iterable[Any], threads: int) -> Generator[str | SemdomError, None, None]:
        pool = ThreadPoolExecutor(threads, thread_name_prefix="semdom")
        running: deque[Future[str | SemdomError]] = deque()
        try:
            for item in items:
                running.append(pool.submit(convert_one, item))
                while running and (len(running) >= threads * _AHEAD_PER_JOB or running[0].done()):
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    return stream(iter(sources), count_jobs(jobs))
