"""A series of shards, and the tasks whose results go into it in order.

Each large crawl has its own series, and all the small inputs share one. Since a series keeps the order of its input,
the shards are the same whatever the number of workers, and however often the run was interrupted.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from semdom.batch.events import (
    Begin,
    Converted,
    End,
    Event,
    Failed,
    Input,
    Reached,
    Resumable,
    Skipped,
    Span,
    Task,
    Unreadable,
)
from semdom.batch.pool import Pool, Submission, TaskOrMaker
from semdom.batch.store.ledger import Progress
from semdom.batch.store.writer import Writer


@dataclass(slots=True)
class RunCounts(Progress):
    """What this run has added to the folder."""

    rows: int = 0
    inputs: int = 0


class Series:
    def __init__(self, writer: Writer, pool: Pool, new_counts: RunCounts) -> None:
        self.submissions: deque[Submission] = deque()
        self.writer = writer
        self._pool, self._new_counts = pool, new_counts
        self._open: dict[int, Progress] = {}
        self._source: Input | None = None
        self._tasks: Iterator[TaskOrMaker] | None = None

    def add_input(self, source: Input, progress: Progress) -> None:
        self._open[source.number] = progress

    def set_tasks(self, tasks: Iterator[TaskOrMaker]) -> None:
        self._tasks = tasks

    def submit(self) -> bool:
        """Start one more task, if there is one."""
        if self._tasks is not None:
            if (task := next(self._tasks, None)) is not None and self._open:
                self.submissions.append(self._pool.submit(task))
                return True
            self._tasks = None
        return False

    @property
    def is_finished(self) -> bool:
        return self._tasks is None and not self.submissions

    def advance(self) -> None:
        """Take whatever results are next in order."""
        while self.submissions:
            submission = self.submissions[0]
            while submission.events and self.submissions and self.submissions[0] is submission:
                self._take(submission.events.popleft())
            if self.submissions and self.submissions[0] is submission:
                if not submission.finished:
                    return
                self.submissions.popleft()
                if submission.abandoned:
                    self._abandon(submission.task, submission.abandoned)

    def _take(self, event: Event) -> None:
        if isinstance(event, Begin):
            self._begin(event)
            return
        source = self._source
        if source is None:
            return
        progress = self._open[source.number]
        if isinstance(event, Reached):
            self._reach(progress, min(event.offset, source.size or event.offset))
        elif isinstance(event, Resumable):
            progress.start, progress.skip = event.start, 0
        elif isinstance(event, End) and event.next is not None:
            progress.start, progress.end, progress.skip = event.next, None, 0
        elif isinstance(event, End):
            self._close(source, "done")
        elif isinstance(event, Unreadable):
            # It is no entry of the input, so the next run goes on from the same count.
            self.writer.add_failure(
                source, progress.items + 1, Failed(event.cause, None, event.url, event.url), retry=True
            )
            progress.failed += 1
            self._new_counts.failed += 1
            self._close(source, "unreadable")
        else:
            self._store(source, progress, event)
        self.writer.note(source, progress)

    def _begin(self, begin: Begin) -> None:
        span, self._source = begin.span, None
        progress = self._open.get(span.input.number)
        if progress is None or (not span.exact and span.end is not None and progress.start >= span.end):
            if not span.exact:  # The input has ended, or its last record ran right across this span.
                self.submissions.popleft()
        elif not span.exact and begin.at != progress.start:
            # The worker took something else for the first record, so the span is read again from the true one.
            self.submissions[0] = self._pool.submit(Task((Span(span.input, progress.start, span.end),)))
        else:
            self._source = span.input
            progress.end = span.end

    def _store(self, source: Input, progress: Progress, item: Event) -> None:
        progress.skip += 1
        progress.items += 1
        if isinstance(item, Converted) and self.writer.is_duplicate(source, progress.items, item):
            item = Skipped()
        if isinstance(item, Converted):
            self.writer.add_page(source, progress.items, item)
            self._new_counts.rows += len(item.rows or ())
        elif isinstance(item, Failed):
            self.writer.add_failure(source, progress.items, item)
        for counts in (progress, self._new_counts):
            if isinstance(item, Converted):
                counts.pages += 1
                counts.warned += item.warned
                counts.bytes_out += item.size
            counts.failed += isinstance(item, Failed)
            counts.skipped += isinstance(item, Skipped) and item.counted

    def _reach(self, progress: Progress, offset: int) -> None:
        if offset > progress.bytes_in:
            self._new_counts.bytes_in += offset - progress.bytes_in
            progress.bytes_in = offset

    def _close(self, source: Input, state: str) -> None:
        progress = self._open.pop(source.number)
        progress.state, self._source = state, None
        self._new_counts.inputs += 1
        self._reach(progress, source.size)

    def _abandon(self, task: Task, death: str) -> None:
        """Reading the input is what kills the workers. Only the first unfinished one of a task is to blame."""
        spans = [span for span in task.spans if span.input.number in self._open]
        self._source = spans[0].input if spans else self._source
        self._take(Unreadable(f"reading the file kept killing its worker ({death})"))
        if spans[1:]:
            self.submissions.appendleft(self._pool.submit(Task(tuple(spans[1:]))))
