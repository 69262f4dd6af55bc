"""A spawned process for long computation. It loads no Qt, touches no database, and ends with its parent."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any


class WorkerEnded(Exception):
    """The process has died, or has been ended."""


class Worker:
    """Runs `serve(pipe, *arguments)`, a module's function. Starting waits until large arguments have been read."""

    def __init__(self, serve: Callable[..., None], *arguments: object) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, theirs, *arguments), daemon=True)
        try:
            self._process.start()
        finally:
            theirs.close()

    @property
    def ended(self) -> bool:
        return self._pipe.closed

    def send(self, message: bytes) -> None:
        try:
            self._pipe.send_bytes(message)
        except OSError:
            raise WorkerEnded from None

    def receive(self, wait: float = 0) -> Any:
        """The next message, or None if there is none within so many seconds."""
        try:
            return self._pipe.recv() if self._pipe.poll(wait) else None
        except (EOFError, OSError):
            raise WorkerEnded from None

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _run(serve: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    # Ctrl+C in a terminal reaches every process, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    # The window has gone, and nobody is waiting.
    with suppress(EOFError, ConnectionError):
        serve(pipe, *arguments)


def _end_with_the_parent() -> None:
    """A parent that is killed ends nobody, and a process deep in thought is not watching its pipe."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
