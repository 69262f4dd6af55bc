"""What the companion's panels share: the table, the rule book and the chosen ship."""

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Event, Order
from desktop.play.companion import CompanionGame
from desktop.rules.impulse.companion.forces import TableWorld, tracked
from desktop.rules.impulse.companion.records import EntryDecision, SpeedsDecision
from desktop.rules.impulse.orders import BoxDecision, EnergyDecision
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship
from ui.combat.table import Table


class Desk(QObject):
    changed = Signal()
    # A short message for the players.
    said = Signal(str)

    def __init__(self, game: CompanionGame, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.table = Table(game, self)
        self.book = Rulebook.of(game.battle.setup)
        self.chosen = next(iter(self.world.ships))
        self.table.happened.connect(self._pass_on)
        self.table.changed.connect(self._follow)

    @property
    def world(self) -> TableWorld:
        """As the viewer may know it."""
        world: TableWorld = self.table.view.world
        return world

    @property
    def ship(self) -> Ship:
        return self.world.ships[self.chosen]

    @property
    def announced(self) -> bool:
        """Whether this turn's speeds are known."""
        return not isinstance(self.table.battle.pending(), EnergyDecision | SpeedsDecision)

    def side_index(self, ship: Ship) -> int:
        return self.book.scenario.colour_index(ship.side)

    def choose(self, unit: str) -> None:
        if unit != self.chosen:
            self.chosen = unit
            self._follow()

    def choose_next(self, step: int) -> None:
        decision = self.table.decision
        units = decision.units if isinstance(decision, EnergyDecision) else [s.id for s in tracked(self.world)]
        if self.chosen in units:
            self.choose(units[(units.index(self.chosen) + step) % len(units)])

    def give(self, order: Order) -> bool:
        """An order about the chosen ship, which is given for its side."""
        return self.table.give(order, self.ship.side)

    def entry_refusal(self) -> str | None:
        """Why nothing can be entered now."""
        if isinstance(self.table.decision, EntryDecision):
            return None
        if self.table.battle.outcome:
            return "The game is over. Undo takes the result back."
        return "Finish the dice and boxes first." if self.announced else "The turn begins with energy or speeds."

    def ship_refusal(self) -> str | None:
        """Why nothing can be entered for the chosen ship."""
        return self.entry_refusal() or (None if self.ship.active else f"{self.ship.name} is {self.ship.status}.")

    def _pass_on(self, events: list[Event]) -> None:
        """With no map there is nothing to act out."""
        self.table.shown.emit(events)
        self.table.acted()

    def _follow(self) -> None:
        if self.table.busy:
            return
        decision, units = self.table.decision, [ship.id for ship in tracked(self.world)]
        if isinstance(decision, EnergyDecision):
            units = list(decision.units)
        elif isinstance(decision, BoxDecision):
            units = [decision.unit]
        if self.chosen not in units:
            self.chosen = next(iter(units or self.world.ships))
        self.changed.emit()
