"""Work that fights battles in worker processes, and hands what comes of it to the GUI thread in batches."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.errors import Refusal
from desktop.lab.workers import Cancelled, Workers
from ui.tasks import Tasks

_BATCH_MILLISECONDS = 600


class Job(QObject):
    """One piece of work at a time. It has a thread of its own, so that the library is not kept waiting."""

    began = Signal()
    # With why it was cut short, or no words.
    ended = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cancelled = False
        self._tasks = Tasks(self)
        self._workers: Workers | None = None
        self._arrived: deque[object] = deque()
        self._take: Callable[[list[Any]], object] = list
        self._timer = QTimer(self, interval=_BATCH_MILLISECONDS)
        self._timer.timeout.connect(self._hand_over)

    @property
    def running(self) -> bool:
        return self._workers is not None

    def start(self, work: Callable[[Workers], Iterator[object]], take: Callable[[list[Any]], object]) -> None:
        assert not self.running
        workers = self._workers = Workers()
        self.cancelled, self._take, arrived = False, take, self._arrived

        def gather() -> Exception | None:
            try:
                with workers:
                    for each in work(workers):
                        arrived.append(each)
            except Exception as error:
                return error
            return None

        self._tasks.run(gather, self._end, self.ended.emit)
        self._timer.start()
        self.began.emit()

    def cancel(self) -> None:
        if self._workers:
            self.cancelled = True
            self._workers.cancel()

    def close(self) -> None:
        self.cancel()
        self._timer.stop()
        self._tasks.close()

    def _hand_over(self) -> None:
        if batch := [self._arrived.popleft() for _ in range(len(self._arrived))]:
            self._take(batch)

    def _end(self, error: Exception | None) -> None:
        self._timer.stop()
        self._workers = None
        self._hand_over()
        self.ended.emit("" if error is None or isinstance(error, Cancelled) else str(error))
        if error and not isinstance(error, Cancelled | Refusal):
            raise error
