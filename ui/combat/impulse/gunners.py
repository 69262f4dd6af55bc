"""Gunners who answer routine stops for a player, so that a melee does not take a click an impulse.

They judge by what is armed, which is secret. So they serve only a player who has the screen alone.
"""

from enum import StrEnum

from PySide6.QtCore import QObject, QTimer

from desktop.battle.records import Order
from desktop.captains.impulse.gunner import choose_shots
from desktop.rules.impulse.orders import Advance, Fire, HaltDecision
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Shot
from ui.combat.table import Table

# With this many units, some shot gets better on nearly every impulse.
FLEET = 6


class Discipline(StrEnum):
    EVERY_SHOT = "Stop for every better shot"
    GOOD_SHOTS = "Stop only for shots worth taking"
    AT_WILL = "Fire at will"


class Gunners(QObject):
    def __init__(self, table: Table, book: Rulebook) -> None:
        super().__init__(table)
        self._table, self._book = table, book
        own = [ship for ship in table.view.world.ships.values() if ship.side == table.viewer and not ship.tender]
        self.discipline = Discipline.GOOD_SHOTS if len(own) >= FLEET else Discipline.EVERY_SHOT
        # What they are about to answer the stop at hand with.
        self.answer: Order | None = None
        self._held = False
        self._seen: object = None
        self._chosen: tuple[object, tuple[Shot, ...]] = None, ()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._give)
        table.rewound.connect(self.stand_down)
        table.changed.connect(self._consider)

    @property
    def shots(self) -> tuple[Shot, ...]:
        """What a captain would fire now, for the side that has the screen."""
        world, side = self._table.view.world, self._table.viewer
        if self._chosen[0] is not world:
            self._chosen = world, choose_shots(self._book, world, side) if side else ()
        return self._chosen[1]

    def onward(self) -> Order:
        """What Advance means at the decision at hand."""
        decision = self._table.decision
        firing = self.discipline is Discipline.AT_WILL and isinstance(decision, HaltDecision) and decision.fire_step
        return Fire(self.shots) if firing and self.shots else Advance()

    def interrupt(self) -> None:
        """Leave the next stop to the player."""
        if self._table.busy or self.answer:
            self._held = True

    def stand_down(self) -> None:
        """A stop that the player has come back to is the player's, or Undo would be undone at once."""
        self._timer.stop()
        self.answer, self._held, self._seen = None, True, None

    def _consider(self) -> None:
        table, decision = self._table, self._table.decision
        if decision is None or (moment := (decision, table.battle.time)) == self._seen:
            return
        held, self._held, self._seen, self.answer = self._held, False, moment, None
        if held or table.hot_seat or self.discipline is Discipline.EVERY_SHOT:
            return
        if isinstance(decision, HaltDecision) and decision.routine and table.view.world.until == "needed":
            offered = self.discipline is Discipline.GOOD_SHOTS and decision.fire_step and self.shots
            self.answer = None if offered else self.onward()
            self._timer.start(0)

    def _give(self) -> None:
        answer, self.answer = self.answer, None
        if answer and not self._table.give(answer):
            self._table.redraw()
