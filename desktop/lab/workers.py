"""Worker processes that fight battles side by side.

The standard pools will not do. When a worker dies, one hangs and the other fails every battle that is waiting, and
neither can say which battle it was or stop one that is under way.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from threading import Event
from typing import Any, Self, TypeVar

from desktop.errors import Refusal
from desktop.lab.trials import Failure, Result, Trial, fight_trial
from desktop.play.worker import Worker, WorkerEnded
from desktop.scenario.scenario import Setup

T = TypeVar("T")
# Windows cannot wait on many more.
MOST_JOBS = 60
# How often the wait for a result looks up to see whether it has been cancelled.
_GLANCE_SECONDS = 0.05


class Cancelled(Exception):
    """The work was called off."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_JOBS, usable or 1)


class Workers:
    """Processes that start when first needed and end with the `with` block, or with this process if it is killed."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = cores() if jobs is None else jobs
        if not 1 <= self.jobs <= MOST_JOBS:
            raise Refusal(f"The number of jobs is from 1 to {MOST_JOBS}, not {jobs}.")
        self._workers: list[_Fighter] = []
        self._cancelled = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in list(self._workers):
            self._dismiss(worker)

    def cancel(self) -> None:
        """From any thread: have the work raise `Cancelled`."""
        self._cancelled.set()

    def fight(self, setup: Setup, trials: Iterable[Trial]) -> Iterator[Result | Failure]:
        return self.each(fight_trial, setup, trials)

    def each(self, job: Callable[[Setup, Trial], T], setup: Setup, trials: Iterable[Trial]) -> Iterator[T | Failure]:
        """What `job` makes of each trial, in the trials' order however the workers finish."""
        # A copy leaves behind all that the rules have worked out from the set-up.
        brief, waiting, due = (job, replace(setup)), enumerate(trials), 0
        done: dict[int, T | Failure] = {}
        try:
            while True:
                self._hand_out(brief, waiting)
                while due in done:
                    yield done.pop(due)
                    due += 1
                if not any(worker.task for worker in self._workers):
                    return
                done |= self._collect()
        finally:
            for worker in [worker for worker in self._workers if worker.task]:
                self._dismiss(worker)

    def _hand_out(self, brief: object, waiting: Iterator[tuple[int, Trial]]) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        idle, given = [worker for worker in self._workers if not worker.task], []
        while (idle or len(self._workers) < self.jobs) and (task := next(waiting, None)):
            if not idle:
                idle.append(_Fighter())
                self._workers += idle
            given.append(idle.pop())
            given[-1].task = task
        # Only now, since a new worker takes its brief when it has started, and they should all start at once.
        for worker in given:
            worker.begin(brief)

    def _collect(self) -> dict[int, Any]:
        busy = [worker for worker in self._workers if worker.task]
        ready, done = wait([worker.pipe for worker in busy], _GLANCE_SECONDS), {}
        for worker in (worker for worker in busy if worker.pipe in ready):
            assert worker.task is not None
            (place, trial), worker.task = worker.task, None
            try:
                done[place] = worker.receive()
            except WorkerEnded:
                done[place] = Failure(trial, f"its worker process died (exit code {worker.exit_code()}).")
                self._dismiss(worker)
        return done

    def _dismiss(self, worker: "_Fighter") -> None:
        self._workers.remove(worker)
        worker.end()


class _Fighter(Worker):
    def __init__(self) -> None:
        try:
            super().__init__(_serve)
        except OSError as error:
            raise Refusal(f"A worker process could not be started: {error}.") from None
        # The trial in hand, after its place in the order.
        self.task: tuple[int, Trial] | None = None
        self._brief: object = None

    @property
    def pipe(self) -> Connection:
        return self._pipe

    def exit_code(self) -> int | None:
        self._process.join(1)
        return self._process.exitcode

    def begin(self, brief: object) -> None:
        assert self.task is not None
        # A worker that has died is found out when its answer is read.
        with suppress(OSError):
            self._pipe.send((None if brief is self._brief else brief, self.task[1]))
        self._brief = brief


def _serve(pipe: Connection) -> None:
    if hasattr(os, "nice"):
        # Every core is taken, and the window comes first.
        os.nice(5)
    while True:
        brief, trial = pipe.recv()
        if brief:
            job, setup = brief
        try:
            pipe.send(job(setup, trial))
        except Exception as error:
            pipe.send(Failure(trial, str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"))
