"""Worker processes that fight battles side by side.

The standard pools will not do. When a worker dies, one hangs and the other fails every battle that is waiting, and
neither can say which battle it was or stop one that is under way.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from typing import Any, Self, TypeVar

from desktop.errors import Refusal
from desktop.lab.trials import Failure, Result, Trial, fight_trial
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
        self._workers: list[_Worker] = []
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
                idle.append(_Worker())
                self._workers += idle
            given.append(idle.pop())
            given[-1].task = task
        # Only now, since a new worker takes its brief when it has started, and they should all start at once.
        for worker in given:
            worker.send(brief)

    def _collect(self) -> dict[int, Any]:
        busy = {worker.pipe: worker for worker in self._workers if worker.task}
        ready, done = wait(list(busy), _GLANCE_SECONDS), {}
        for worker in (worker for pipe, worker in busy.items() if pipe in ready):
            assert worker.task is not None
            (place, trial), worker.task = worker.task, None
            try:
                done[place] = worker.pipe.recv()
            except (EOFError, OSError):
                worker.process.join(1)
                done[place] = Failure(trial, f"its worker process died (exit code {worker.process.exitcode}).")
                self._dismiss(worker)
        return done

    def _dismiss(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        worker.process.kill()
        worker.process.join()
        worker.process.close()
        worker.pipe.close()


class _Worker:
    def __init__(self) -> None:
        # Spawned, as a forked copy of a program with threads can deadlock, and would hold all of Qt.
        context = multiprocessing.get_context("spawn")
        self.task: tuple[int, Trial] | None = None
        self._brief: object = None
        try:
            self.pipe, theirs = context.Pipe()
            with theirs:
                self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
                self.process.start()
        except OSError as error:
            raise Refusal(f"A worker process could not be started: {error}. Try fewer jobs.") from None

    def send(self, brief: object) -> None:
        assert self.task is not None
        # A worker that has died is found out when its answer is read.
        with suppress(OSError):
            self.pipe.send((None if brief is self._brief else brief, self.task[1]))
        self._brief = brief


def _serve(pipe: Connection) -> None:
    # Ctrl+C reaches every process of a terminal. It is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Every core is taken, and the window comes first.
        os.nice(5)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            brief, trial = pipe.recv()
            if brief:
                job, setup = brief
            try:
                pipe.send(job(setup, trial))
            except Exception as error:
                cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
                pipe.send(Failure(trial, cause))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
