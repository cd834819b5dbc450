"""What a worker does, on this machine or on Ray: read a task's events, and convert the pages among them."""

from __future__ import annotations

import os
import pickle
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from semdom.batch import parsing, readers, rows
from semdom.batch.events import Converted, Event, Failed, JsonLine, RawPage, Skipped, Task, bytes_held, describe
from semdom.batch.readers import jsonl
from semdom.batch.settings import Settings
from semdom.batch.worker import Worker, WorkerDied, open_pipes, send
from semdom.errors import OptionError, SemdomError, SemdomWarning
from semdom.page import check_options

_MESSAGE_BYTES = 1 << 20
_MESSAGE_EVENTS = 1024
_GROUP_BYTES = 2 << 20
_GROUP_EVENTS = 48


class _Job(NamedTuple):
    page: RawPage
    parse_options: dict[str, Any]


class _Rendered(NamedTuple):
    page: RawPage
    content: rows.Content
    warnings: list[str]


def serve() -> None:
    """A worker process: answer each task with its messages, then None or the error that should stop the run."""
    tasks, replies = open_pipes()
    try:
        settings = pickle.load(tasks)
        while True:
            try:
                for message in run_task(pickle.load(tasks), settings):
                    send(replies, message)
            except SemdomError as error:
                send(replies, error)
            else:
                send(replies, None)
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        os._exit(0)


def run_task(task: Task, packed_settings: bytes) -> Iterator[list[Event]]:
    """Yield a task's events with the pages converted, in messages of a bounded size."""
    settings = _unpack(packed_settings)
    events = islice(_events(task, settings), task.done, None)
    if task.isolate_pages:
        with closing(Worker(packed_settings)) as worker:
            for name, event in events:
                yield [_convert_apart(event, name, worker) if isinstance(event, (RawPage, JsonLine)) else event]
        return
    message: list[Event] = []
    size = 0
    for group in _groups(events):
        for event in _convert_all(group, settings):
            message.append(event)
            size += bytes_held(event)
        if size >= _MESSAGE_BYTES or len(message) >= _MESSAGE_EVENTS:
            yield message
            message, size = [], 0
    yield message


@lru_cache(maxsize=1)
def _unpack(packed_settings: bytes) -> Settings:
    try:
        settings: Settings = pickle.loads(packed_settings)
    except Exception as error:
        raise OptionError(f"a worker cannot load the options: {describe(error)}") from None
    check_options(settings.options)  # Another machine may lack a file that an option names.
    return settings


def _events(task: Task, settings: Settings) -> Iterator[tuple[str, Event]]:
    for event in task.events:
        yield task.name, event
    for span in task.spans:
        for event in readers.read(span, settings):
            yield span.input.name, event


def _groups(events: Iterable[tuple[str, Event]]) -> Iterator[list[tuple[str, Event]]]:
    group: list[tuple[str, Event]] = []
    size = 0
    for name, event in events:
        group.append((name, event))
        size += bytes_held(event)
        if size >= _GROUP_BYTES or len(group) >= _GROUP_EVENTS:
            yield group
            group, size = [], 0
    yield group


def _convert_all(group: list[tuple[str, Event]], settings: Settings) -> list[Event]:
    """Each step is taken for all before the next. A conversion empties the processor's caches, after which reading or
    encoding one page takes several times as long."""
    jobs = [_prepare(event, settings) for _, event in group]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SemdomWarning)
        results = [_convert(job, caught, settings) if isinstance(job, _Job) else job for job in jobs]
    return [
        _encode(result, name, settings) if isinstance(result, _Rendered) else result
        for (name, _), result in zip(group, results, strict=True)
    ]


def _convert_apart(item: RawPage | JsonLine, name: str, worker: Worker) -> Event:
    """One death may be chance, so a page is blamed only for the second."""
    for _ in range(2):
        try:
            return next(event for message in list(worker.run(Task(events=(item,), name=name))) for event in message)
        except WorkerDied as death:
            cause = f"converting the page killed its worker ({death})"
    return Failed(cause, item.offset, *((item.id, item.url) if isinstance(item, RawPage) else ()))


def _prepare(event: Event, settings: Settings) -> _Job | Event:
    page = jsonl.parse(event, settings.fields) if isinstance(event, JsonLine) else event
    if not isinstance(page, RawPage):
        return page
    status = (page.metadata or {}).get("status")
    if settings.records.skip_error_pages and isinstance(status, int) and 400 <= status < 600:
        return Skipped()
    return _Job(page, parsing.options_for(page, settings))


def _convert(job: _Job, caught: list[warnings.WarningMessage], settings: Settings) -> _Rendered | Failed:
    page, options = job
    caught.clear()
    try:
        parsed = parsing.parse_page(page, options)
        content = rows.take(parsed, options.get("url") or parsed.url, settings)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the core is not an Exception.
        return _failure(error, page)
    notes = [str(warning.message) for warning in caught if warning.category is SemdomWarning]
    return _Rendered(page, content, notes)


def _encode(rendered: _Rendered, name: str, settings: Settings) -> Converted | Failed:
    page, content, notes = rendered
    metadata = {"source_file": name, **(page.metadata or {})}
    if notes:
        metadata.setdefault("warnings", notes)
    try:
        return rows.encode(page, content, metadata, bool(notes), settings)
    except Exception as error:
        return _failure(error, page)


def _failure(error: BaseException, page: RawPage) -> Failed:
    cause = describe(error) if isinstance(error, SemdomError) else f"{type(error).__name__}: {describe(error)}"
    return Failed(cause, page.offset, page.id, page.url)
