"""What the panels of a power battle share: the view, the ships picked out, and the orders being drafted."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Decision, Order
from desktop.captains.hints import for_each_unit
from desktop.captains.levels import DEFAULT_LEVEL, Captain
from desktop.captains.orders import Failure
from desktop.play.thinking import Thought
from desktop.rules.power import orders
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Allocation, Ship, World
from ui.combat.errand import Errand
from ui.combat.power.plot import Plot
from ui.combat.power.volley import Volley
from ui.combat.table import Table


class Bridge(QObject):
    changed = Signal()
    # Only a draft has changed: the form, the move or the shots.
    drafted = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table, self.book = table, BattleBook.of(table.view.setup)
        ships = self.world.ships
        # The ship whose sheet is on show, and the one that takes orders.
        self.selected = self._commanded = next(
            (u for u in ships if ships[u].side in table.game.humans), next(iter(ships))
        )
        self._targets: dict[str, str] = {}
        self.allocation: Allocation | None = None
        self.plot: Plot | None = None
        self.volley: Volley | None = None
        self._asked: object = None
        self._asked_at = self.world.time
        self._in_hand: tuple[Plot | None, Volley | None] = None, None
        self._errand = Errand(table)
        table.changed.connect(self._follow_the_decision)

    @property
    def world(self) -> World:
        world: World = self.table.view.world
        return world

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    @property
    def commanded(self) -> Ship:
        return self.world.ships[self._commanded]

    @property
    def target(self) -> Ship | None:
        """The chosen enemy of the commanded ship, or else the nearest."""
        ship = self.commanded
        chosen = (self.volley and self.volley.targets.get(ship.id)) or self._targets.get(ship.id)
        enemies = self.book.enemies(self.world, ship)
        return min(enemies, key=lambda e: (e.id != chosen, self.book.range(ship.place, e.place)), default=None)

    def side_index(self, ship: Ship) -> int:
        return self.book.scenario.colour_index(ship.side)

    def asked_about(self) -> tuple[str, ...]:
        """The ships that the pending decision is for."""
        decision = self.decision
        return (decision.unit,) if isinstance(decision, orders.MoveDecision) else getattr(decision, "units", ())

    def select(self, unit: str) -> None:
        """A ship that is asked about takes the helm, and an enemy becomes the target."""
        ship, self.selected = self.world.ships[unit], unit
        if unit in self.asked_about() or (ship.active and not self.asked_about()):
            self._commanded = unit
        elif ship.active and self.book.hostile(ship, self.commanded):
            self._targets[self._commanded] = unit
            if self.volley:
                self.volley.aim(self._commanded, unit)
        self.changed.emit()

    def next_ship(self) -> None:
        self._step_through(self.asked_about(), self._commanded)

    def next_target(self) -> None:
        if target := self.target:
            self._step_through(tuple(each.id for each in self.book.enemies(self.world, self.commanded)), target.id)

    def _step_through(self, units: tuple[str, ...], current: str) -> None:
        if current in units:
            self.select(units[(units.index(current) + 1) % len(units)])

    def give(self, *given: Order) -> bool:
        return self.decision is not None and self.table.give_all(given, self.decision.side)

    def consult(self, decision: Decision, then: Callable[[Any], object], each_unit: bool = False) -> None:
        """Ask the captain for its order, or for one for each of the decision's units."""
        captain = Captain.for_battle(DEFAULT_LEVEL, self.table.battle.state.dice.seed)

        def answer(result: object) -> None:
            if isinstance(result, Failure):
                self.table.refused.emit("The captain has no order to suggest here.")
            else:
                then(result)

        think = partial(for_each_unit, captain) if each_unit else captain.choose
        self._errand.run(Thought(think, self.table.battle.view(decision.side), decision), answer)

    def _follow_the_decision(self) -> None:
        decision, world = self.decision, self.world
        # A standing order or an override of the dice leaves what was being drafted as it was.
        if decision and (asked := (decision, world.time, world.ships)) != self._asked:
            self._asked, self._in_hand = asked, (None, None)
            if units := self.asked_about():
                stays = self._commanded in units and world.time == self._asked_at
                self._commanded, self._asked_at = self._commanded if stays else units[0], world.time
            if isinstance(decision, orders.MoveDecision):
                self._in_hand = Plot(self.book, world, self.commanded, decision.points), None
            elif isinstance(decision, orders.FireDecision):
                volley = Volley(self.book, world, decision.units, self._targets)
                self._in_hand = None, volley
                if not self.table.hot_seat:
                    self._commanded = max(units, key=lambda unit: len(volley.shots_of(unit)))
            self.selected = self._commanded if units else self.selected
        self.plot, self.volley = self._in_hand if decision else (None, None)
        if not self.commanded.active:
            heirs = (*world.active(self.commanded.side), *world.active(), self.commanded)
            self._commanded = heirs[0].id
        self.changed.emit()
