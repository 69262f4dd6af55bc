"""Progress, with Cancel, for work on another thread. It shows only if the work turns out to be slow."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from ui.widgets import label

_AFTER_MILLISECONDS = 700


class Progress(QObject):
    ended = Signal()
    _moved = Signal(int, int)

    def __init__(self, parent: QWidget, words: str) -> None:
        super().__init__(parent)
        self.cancelled = False
        self._dialog = QProgressDialog(parent, minimumDuration=_AFTER_MILLISECONDS, autoReset=False)
        self._dialog.setLabel(label(words))
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self._cancel)
        self._moved.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self.ended.connect(self._close, Qt.ConnectionType.QueuedConnection)

    def report(self, done: int, total: int) -> bool:
        """Called by the work, from any thread. False tells it to stop."""
        self._moved.emit(done, total)
        return not self.cancelled

    def during(self, work: Callable[[Callable[[int, int], bool]], None]) -> None:
        """Do work that takes `report`, and go away however it ends."""
        try:
            work(self.report)
        finally:
            self.ended.emit()

    def _cancel(self) -> None:
        self.cancelled = True

    def _show(self, done: int, total: int) -> None:
        if not self.cancelled:
            self._dialog.setMaximum(total)
            self._dialog.setValue(done)

    def _close(self) -> None:
        self._dialog.reset()
        self._dialog.deleteLater()
