"""`convert_batch`, and the coordinator's loop."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from semdom.batch import discover, tasks
from semdom.batch.events import Span, is_url
from semdom.batch.pool import Pool, Runner
from semdom.batch.series import RunCounts, Series
from semdom.batch.settings import (
    DEFAULT_SHARD_SIZE,
    FieldNames,
    NetworkOptions,
    OutputKind,
    RecordOptions,
    Settings,
    checked_settings,
    count_jobs,
)
from semdom.batch.store.folder import Folder, open_folder
from semdom.batch.store.writer import Writer
from semdom.batch.worker import Worker
from semdom.errors import OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.batch.web.fetcher import Fetcher
    from semdom.options import ConvertKeywords

# Enough to keep the workers busy behind a slow page, or while a shard is synced.
_TASKS_PER_WORKER = 4
# These start up while the inputs are listed. The rest wait for a task, which a small job may never have for them.
_EARLY_WORKERS = 4
_REPORT_SECONDS = 0.2
_NETWORK = NetworkOptions()
# Under --fetch: how many URLs may be waiting for their hosts, and how much fetching a kill may cost.
_URLS_AT_ONCE = 64
_FETCH_COMMIT_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class BatchSummary:
    """What an output folder holds, from this run and earlier ones."""

    pages: int
    failed: int
    skipped: int
    """Records and files that are not pages, and the pages that `skip_error_pages` and `skip_duplicates` left out."""
    warned: int
    """Pages with `warnings` in their metadata."""
    bytes_in: int
    """Of the input files, as they are stored."""
    bytes_out: int
    """Of the text, in UTF-8."""
    bytes_left: int
    """Of the input files, still to be read."""
    new_pages: int
    """The pages that this run converted."""
    seconds: float
    """How long this run has taken."""
    rows: int = 0
    """The chunks or records, under `chunks` or `extract`."""
    urls_left: int = 0
    """The URLs that are still to be fetched, under `fetch`."""


def convert_batch(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    *,
    as_: OutputKind = "files",
    jobs: int | None = None,
    ray: str | None = None,
    shard_size: int = DEFAULT_SHARD_SIZE,
    html_field: str = "html",
    id_field: str = "id",
    url_field: str = "url",
    chunks: int | None = None,
    overlap: int = 0,
    extract: str | None = None,
    json_object: bool = False,
    base_url: str | None = None,
    fetch: bool = False,
    skip_error_pages: bool = False,
    skip_duplicates: bool = False,
    drop_gone: bool = False,
    page_metadata: bool = True,
    retries: int = _NETWORK.retries,
    timeout: float = _NETWORK.timeout,
    stylesheets: bool = True,
    progress: Callable[[BatchSummary], object] | None = None,
    **options: Unpack[ConvertKeywords],
) -> BatchSummary:
    """Convert every page in some files, globs, folders or URLs into the folder `out`, exactly once.

    This is `semdom batch`, and takes the options of `convert` too. Calling it again finishes an interrupted run, and
    picks up new and changed inputs. Bad pages are counted and listed in `out/errors`; they raise nothing.
    `progress` is called a few times a second.
    """
    started = time.monotonic()
    arguments = [os.fspath(one) for one in ([inputs] if isinstance(inputs, (str, os.PathLike)) else inputs)]
    if is_url(os.fspath(out)):
        raise OptionError(f"the output must be a folder on this machine or a mounted disk, not {out}")
    if not os.fspath(out):
        raise OptionError("the output folder's name is empty")
    if not arguments:
        raise OptionError("there is no input")
    if fetch and base_url:
        raise OptionError("--base-url is for saved pages, and a fetched page has its own address")
    root = Path(out).resolve()
    records = RecordOptions(
        chunks, overlap, extract, json_object, base_url, skip_error_pages, skip_duplicates, not page_metadata
    )
    fields, network = FieldNames(html_field, id_field, url_field), NetworkOptions(retries, timeout, stylesheets)
    settings = checked_settings(as_, shard_size, fields, options, records, network)
    packed = settings.pack()

    with ExitStack() as stack:
        fetcher = None
        if fetch:
            from semdom.batch.discover.urls import list_urls
            from semdom.batch.web.fetcher import Fetcher

            fetcher = stack.enter_context(Fetcher(settings))
            files = list_urls(arguments, settings)
        else:
            discover.check(arguments, root, settings)
            files = discover.discover(arguments, root, settings)
        runners = stack.enter_context(_runners(packed, ray, jobs))
        folder = stack.enter_context(open_folder(root, settings))
        folder.take_inputs(
            files, lambda file: not fetch and discover.is_large_crawl(file, settings), settings, drop_gone
        )
        before, new_counts = folder.ledger.totals(), RunCounts()
        rows_before = folder.ledger.rows() if records.has_rows else 0
        inputs_left, bytes_left = folder.ledger.work_left()

        def summarise() -> BatchSummary:
            counts = ("pages", "failed", "skipped", "warned", "bytes_in", "bytes_out")
            return BatchSummary(
                **{name: getattr(before, name) + getattr(new_counts, name) for name in counts},
                bytes_left=max(bytes_left - new_counts.bytes_in, 0),
                new_pages=new_counts.pages,
                seconds=time.monotonic() - started,
                rows=rows_before + new_counts.rows,
                urls_left=inputs_left - new_counts.inputs if fetch else 0,
            )

        def report() -> None:
            if progress:
                progress(summarise())

        pool = stack.enter_context(closing(Pool(runners)))
        all_series = _all_series(folder, settings, pool, new_counts, len(runners), bytes_left, fetcher)
        window = max(_TASKS_PER_WORKER * len(runners), _URLS_AT_ONCE if fetch else 0)
        _coordinate(all_series, pool, window, report, saves_on_interrupt=fetch)
        return summarise()


@contextmanager
def _runners(packed: bytes, ray: str | None, jobs: int | None) -> Iterator[Sequence[Runner]]:
    count = count_jobs(jobs)
    if ray is not None:
        from semdom.batch.cluster import connect

        with connect(ray, packed, jobs) as runners:
            yield runners
        return
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(packed))) for _ in range(count)]
        for worker in workers[:_EARLY_WORKERS]:
            worker.start()
        yield workers


def _all_series(
    folder: Folder, settings: Settings, pool: Pool, new_counts: RunCounts, jobs: int, left: int, fetcher: Fetcher | None
) -> Iterator[Series]:
    """The crawls first, so that small tasks are what is left to even out the end."""
    for number, (source, progress) in enumerate(folder.ledger.unfinished(own_series=True)):
        for task in tasks.warm_up(source, min(jobs, _EARLY_WORKERS)) if number == 0 else ():
            pool.submit(task)
        series = Series(Writer(folder, settings, source.number), pool, new_counts)
        series.add_input(source, progress)
        series.set_tasks(tasks.large_input(tasks.resume(source, progress), settings, jobs, left))
        left -= source.size - progress.bytes_in
        yield series

    shared = Series(Writer(folder, settings, 0, _FETCH_COMMIT_SECONDS if fetcher else None), pool, new_counts)

    def spans() -> Iterator[Span]:
        for source, progress in folder.ledger.unfinished(own_series=False):
            shared.add_input(source, progress)
            yield tasks.resume(source, progress)

    shared.set_tasks(
        (partial(fetcher.task, span) for span in spans()) if fetcher else tasks.small_inputs(spans(), settings)
    )
    yield shared


def _coordinate(
    waiting: Iterator[Series], pool: Pool, window: int, report: Callable[[], None], *, saves_on_interrupt: bool
) -> None:
    """Keep `window` tasks under way until all series are finished.

    Saving at Ctrl-C makes a short shard, which is worth it only where the pages would have to be fetched again.
    """
    active: list[Series] = []
    report_at = 0.0
    try:
        while True:
            room = window - sum(len(series.submissions) for series in active)
            while room > 0:
                if active and active[-1].submit():
                    room -= 1
                elif (series := next(waiting, None)) is not None:
                    active.append(series)
                else:
                    break
            for series in [series for series in active if series.is_finished]:
                series.writer.commit()
                active.remove(series)
            if not active:
                return
            try:
                if time.monotonic() >= report_at:
                    report_at = time.monotonic() + _REPORT_SECONDS
                    report()
                has_news = pool.receive(_REPORT_SECONDS)
            except KeyboardInterrupt:
                # Only here is no page half stored.
                for series in active if saves_on_interrupt else ():
                    series.writer.commit()
                raise
            for series in active if has_news else ():
                series.advance()
    finally:
        for series in active:
            series.writer.discard()
