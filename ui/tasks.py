"""The one way to do slow reading and writing off the GUI thread."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from desktop.errors import Refusal

T = TypeVar("T")
# Those that have work in hand. The collector is one for them all.
_working: "WeakSet[Tasks]" = WeakSet()


class Tasks(QObject):
    """Runs work in order on one thread, and hands each result back on the GUI thread."""

    busy_changed = Signal(bool)
    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._running = 0
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # Python frees cycles on whichever thread is running, and a Qt object freed off its own thread can crash
        # the program. So from the start of any work until it finds none, only this timer collects.
        self._collector = QTimer(self, interval=1000)
        self._collector.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._running > 0

    def run(self, work: Callable[[], T], done: Callable[[T], object], refused: Callable[[str], object]) -> None:
        if self._closed:
            # A timer can outlive its window.
            return
        self._running += 1
        _working.add(self)
        gc.disable()
        if not self._collector.isActive():
            self._collector.start()
        self.busy_changed.emit(True)
        self._thread.submit(work).add_done_callback(lambda future: self._finished.emit(future, done, refused))

    def close(self) -> None:
        """Let the work in hand finish, so that no file is left half written, and drop its result."""
        self._closed = True
        self._thread.shutdown()
        self._rest()

    def _collect(self) -> None:
        gc.collect(1)
        if not self._running:
            self._rest()

    def _rest(self) -> None:
        self._collector.stop()
        _working.discard(self)
        if not _working:
            gc.enable()

    def _deliver(self, future: Future[Any], done: Callable[[Any], object], refused: Callable[[str], object]) -> None:
        self._running -= 1
        self.busy_changed.emit(self.busy)
        if self._closed:
            return
        try:
            result = future.result()
        except Refusal as refusal:
            refused(str(refusal))
        else:
            done(result)
