"""Having a captain think for a player, without holding the window up."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from desktop.play.thinking import Thought
from ui.combat.table import POLL_MS, Table


class Errand(QObject):
    """One thought at a time. It is dropped if the battle moves on before it is done."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table
        self._in_hand: tuple[Thought, Callable[[Any], object]] | None = None
        self._about: object = None
        self._timer = QTimer(self, singleShot=True, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        table.stopped.connect(self.drop)

    @property
    def running(self) -> bool:
        return self._in_hand is not None

    def run(self, thought: Thought, then: Callable[[Any], object]) -> None:
        self._in_hand, self._about = (thought, then), self._table.moment
        self._poll()

    def drop(self) -> None:
        self._timer.stop()
        self._in_hand = None

    def _poll(self) -> None:
        if self._in_hand is None or self._about != self._table.moment:
            self.drop()
        elif self._table.thinker.work_on((in_hand := self._in_hand)[0]):
            self.drop()
            in_hand[1](in_hand[0].result)
        else:
            self._timer.start()
