"""Cuts inputs into tasks, lazily, so that only those in flight take memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from semdom.batch import readers
from semdom.batch.events import Event, Input, Span, Task, bytes_held
from semdom.batch.settings import Settings
from semdom.batch.store.ledger import Progress

_SPANS_LEFT_PER_WORKER = 4
_MOST_FILES = 64
_MOST_EVENTS = 512
# Unpacking a stream is about this many times as fast as converting it, so one reader feeds no more workers.
_WORKERS_PER_READER = 5


def resume(source: Input, progress: Progress) -> Span:
    return Span(source, progress.start, progress.end, progress.skip)


def small_inputs(spans: Iterable[Span], settings: Settings) -> Iterator[Task]:
    """Several files to a task."""
    bundle: list[Span] = []
    size = 0
    for span in spans:
        if bundle and (size >= readers.PIECE_BYTES or len(bundle) >= _MOST_FILES or _is_in_memory(span.input)):
            yield Task(tuple(bundle))
            bundle, size = [], 0
        if _is_in_memory(span.input):
            yield from _read_here(span, settings)
        else:
            bundle.append(span)
            size += span.input.size
    if bundle:
        yield Task(tuple(bundle))


def warm_up(source: Input, jobs: int) -> list[Task]:
    """Tasks that read nothing, but have workers import pyarrow while this process does so to divide the file."""
    is_worthwhile = jobs > 1 and source.name.lower().endswith(".parquet") and not _is_in_memory(source)
    return [Task((Span(source, 0, 0),))] * jobs if is_worthwhile else []


def large_input(first: Span, settings: Settings, jobs: int, bytes_left: int) -> Iterator[Task]:
    """The tasks for a crawl, from the span at which it stopped. `bytes_left` counts it and the inputs after it."""
    source = first.input
    if _is_in_memory(source):
        yield from _read_here(first._replace(end=None), settings)
        return
    division = readers.divide(source, settings, jobs)
    if division is None or (first.end is None and first.skip):
        # A stream has one reader. That is a worker, unless the others would then run out of work.
        whole = first._replace(end=None)
        read_here = jobs > 1 and (source.size == 0 or source.size * min(jobs, _WORKERS_PER_READER) > bytes_left)
        yield from _read_here(whole, settings) if read_here else [Task((whole,))]
        return

    def end_from(start: int) -> int:
        """Long spans cost less to find and to send, and short ones at the end let all workers finish together."""
        steps = (division.length - start) // (division.step * jobs * _SPANS_LEFT_PER_WORKER)
        return start + division.step * max(1, min(steps, division.most_steps))

    span, end = first, first.end if first.skip and first.end else end_from(first.start)
    while end < division.length:
        yield Task((span._replace(end=end),))
        span, end = Span(source, end, exact=False), end_from(end)
    yield Task((span._replace(end=None),))


def _is_in_memory(source: Input) -> bool:
    """Whether only this process can see the file."""
    return source.path.startswith("memory://")


def _read_here(span: Span, settings: Settings) -> Iterator[Task]:
    """Read a span here, as cheaply as can be, and send its pages to the workers."""
    events: list[Event] = []
    size = 0
    for event in readers.read(span, settings):
        events.append(event)
        size += bytes_held(event)
        if size >= readers.PIECE_BYTES or len(events) >= _MOST_EVENTS:
            yield Task(events=tuple(events), name=span.input.name)
            events, size = [], 0
    if events:
        yield Task(events=tuple(events), name=span.input.name)
