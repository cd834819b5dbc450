"""What a worker does, on this machine or on Ray: read a task's events, and convert the pages among them."""

from __future__ import annotations

import os
import pickle
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from semdom.batch import readers
from semdom.batch.events import Converted, Event, Failed, JsonLine, RawPage, Task, bytes_held, describe
from semdom.batch.json_text import to_json
from semdom.batch.readers import jsonl
from semdom.batch.settings import Settings
from semdom.batch.worker import Worker, WorkerDied, open_pipes, send
from semdom.errors import InputError, OptionError, SemdomError, SemdomWarning
from semdom.options import ParseOptions
from semdom.page import Page, check_options, is_known_charset, parse

_MESSAGE_BYTES = 1 << 20
_MESSAGE_EVENTS = 1024
_GROUP_BYTES = 2 << 20
_GROUP_EVENTS = 48
_OPENS_WITH_TAG = re.compile(rb"[ \t\r\n]*<[!?a-zA-Z]")


class _Job(NamedTuple):
    page: RawPage
    parsing: dict[str, Any]
    rendering: dict[str, Any]


class _Rendered(NamedTuple):
    page: RawPage
    url: str | None
    text: str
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
        results = [_convert(job, caught) if isinstance(job, _Job) else job for job in jobs]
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
    parsing = {name: value for name, value in settings.options.items() if name in ParseOptions.declared}
    rendering = {name: value for name, value in settings.options.items() if name not in parsing}
    if page.url:
        parsing["url"] = page.url
    if page.charset and is_known_charset(page.charset):
        parsing.setdefault("encoding", page.charset)
    return _Job(page, parsing, rendering)


def _convert(job: _Job, caught: list[warnings.WarningMessage]) -> _Rendered | Failed:
    page, parsing, rendering = job
    caught.clear()
    try:
        parsed = _parse_text(page.html, parsing) if page.is_text else None
        parsed = parsed or parse(page.html.decode() if page.is_text else page.html, **parsing)
        text = parsed.render(**rendering)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the core is not an Exception.
        return _failure(error, page)
    notes = [str(warning.message) for warning in caught if warning.category is SemdomWarning]
    return _Rendered(page, parsing.get("url") or parsed.url, text, notes)


def _encode(rendered: _Rendered, name: str, settings: Settings) -> Converted | Failed:
    page, url, text, notes = rendered
    metadata = {"source_file": name, **(page.metadata or {})}
    if notes:
        metadata.setdefault("warnings", notes)
    try:
        as_json = to_json(text) if settings.output == "jsonl" else None
        plain = text.encode()  # Second, because msgspec leaves the UTF-8 cached in the string.
        return Converted(page.id, url, as_json or plain, to_json(metadata), len(plain), bool(notes))
    except Exception as error:
        return _failure(error, page)


def _failure(error: BaseException, page: RawPage) -> Failed:
    cause = describe(error) if isinstance(error, SemdomError) else f"{type(error).__name__}: {describe(error)}"
    return Failed(cause, page.offset, page.id, page.url)


def _parse_text(utf8: bytes, options: dict[str, Any]) -> Page | None:
    """Markup reads the same as a string and as UTF-8, and the way through a string costs a quarter more."""
    options = options | {"encoding": "utf-8"}
    with suppress(InputError):  # Only bytes can be mistaken for a binary file.
        if _OPENS_WITH_TAG.match(utf8):
            return parse(utf8, **options)
    return None
