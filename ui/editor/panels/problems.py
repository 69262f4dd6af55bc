"""The live list of what is wrong with the scenario, map or campaign being edited."""

from collections.abc import Callable

from PySide6.QtCore import QSize, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from desktop.scenario.validation import Problem
from ui.theme import theme

_MOST_SHOWN = 100


class ProblemsPanel(QListWidget):
    chosen = Signal(object)
    checked = Signal()

    def __init__(self, find: Callable[[], list[Problem]], changed: SignalInstance, when_none: str) -> None:
        super().__init__()
        self._find, self._when_none = find, when_none
        self.problems: list[Problem] = []
        self.setAccessibleName("Problems")
        self.setWordWrap(True)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        # After the edit itself is on the screen.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.check)
        changed.connect(self._timer.start)

    def sizeHint(self) -> QSize:
        return QSize(300, 120)

    def check(self) -> None:
        self.problems = sorted(self._find(), key=lambda problem: problem.warning)
        self.clear()
        for problem in self.problems[:_MOST_SHOWN]:
            item = QListWidgetItem(f"{'⚠' if problem.warning else '✕'} {problem.text}", self)
            item.setForeground(theme().colour("warning" if problem.warning else "danger"))
        if not self.problems:
            QListWidgetItem(f"✓ None. {self._when_none}".strip(), self)
        self.checked.emit()

    def _choose(self, item: QListWidgetItem) -> None:
        if self.problems:
            self.chosen.emit(self.problems[self.row(item)])
