"""Undo for anything immutable: a step holds it as it was before and after."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QUndoCommand


class Step(QUndoCommand):
    """Steps of one `run`, such as the letters of a name, merge."""

    def __init__(self, text: str, before: object, after: object, show: Callable[[Any], None], run: object) -> None:
        super().__init__(text)
        self.before, self.after, self._show, self.run = before, after, show, run

    def id(self) -> int:
        return -1 if self.run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or other.run != self.run:
            return False
        self.after = other.after
        return True

    def undo(self) -> None:
        self._show(self.before)

    def redo(self) -> None:
        self._show(self.after)
