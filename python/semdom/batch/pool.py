"""Hands tasks to workers, and repeats the rest of a task whose worker dies."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Protocol

from semdom.batch.events import Event, Task
from semdom.batch.worker import WorkerDied
from semdom.errors import SemdomError

# Deaths in a row with nothing delivered. By then pages are converted apart, so none of them is the cause.
_MOST_DEATHS = 6


TaskOrMaker = Task | Callable[[], Task]
"""A function makes a task that has to wait for something, such as a download."""


class Runner(Protocol):
    def run(self, task: Task) -> Iterator[list[Event]]: ...
    def close(self) -> None: ...


class Submission:
    """A task, and the results that the coordinator has yet to take."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.events: deque[Event] = deque()
        self.finished = False
        self.abandoned: str | None = None
        """How its workers died, if they kept dying."""


class Pool:
    """A thread for each runner does the waiting. The coordinator meets them only in `submit` and `receive`."""

    def __init__(self, runners: Sequence[Runner]) -> None:
        self._runners = runners
        self._waiting: SimpleQueue[Submission | None] = SimpleQueue()
        self._replies: SimpleQueue[tuple[Submission, list[Event] | BaseException | None]] = SimpleQueue()
        # Workers pause while the disk is slower than they are.
        self._room = threading.Semaphore(4 * len(runners))
        self._closed = False
        self._has_worked = False
        for runner in runners:
            threading.Thread(target=self._serve, args=(runner,), name="semdom-pool", daemon=True).start()

    def submit(self, task: TaskOrMaker) -> Submission:
        if isinstance(task, Task):
            self._waiting.put(submission := Submission(task))
        else:
            submission = Submission(Task())
            threading.Thread(target=self._make, args=(submission, task), name="semdom-task", daemon=True).start()
        return submission

    def receive(self, timeout: float) -> Submission | None:
        """Wait for news of any task, and add it to that task's submission."""
        try:
            submission, reply = self._replies.get(timeout=timeout)
        except Empty:
            return None
        if isinstance(reply, list):
            self._room.release()
            self._has_worked = True
            submission.events.extend(reply)
        elif reply is None:
            submission.finished = True
        elif not isinstance(reply, WorkerDied):
            raise reply
        elif self._has_worked:
            submission.finished, submission.abandoned = True, str(reply)
        else:
            raise SemdomError(f"the workers die before they convert anything ({reply})")
        return submission

    def close(self) -> None:
        self._closed = True
        for runner in self._runners:
            self._waiting.put(None)
            self._room.release()
            runner.close()

    def _make(self, submission: Submission, make: Callable[[], Task]) -> None:
        try:
            submission.task = make()
        except BaseException as error:
            self._replies.put((submission, error))
        else:
            self._waiting.put(submission)

    def _serve(self, runner: Runner) -> None:
        while (submission := self._waiting.get()) is not None and not self._closed:
            try:
                self._run(runner, submission)
            except BaseException as error:
                self._replies.put((submission, error))
            else:
                self._replies.put((submission, None))

    def _run(self, runner: Runner, submission: Submission) -> None:
        task, deaths = submission.task, 0
        while not self._closed:
            try:
                for message in runner.run(task):
                    self._room.acquire()
                    if self._closed:
                        return
                    self._replies.put((submission, message))
                    task, deaths = task._replace(done=task.done + len(message)), 0
                return
            except WorkerDied:
                deaths += 1
                if deaths == _MOST_DEATHS:
                    raise
                task = task._replace(isolate_pages=task.isolate_pages or deaths > 1)
