"""What the panels of an impulse battle share: the view, and the units that the player has picked out."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Decision
from desktop.rules.impulse.course import plot_course
from desktop.rules.impulse.gunnery import apparent_shots
from desktop.rules.impulse.movement import Helm, planned_flight
from desktop.rules.impulse.orders import (
    BoxDecision,
    EnergyDecision,
    FireDecision,
    HaltDecision,
    MoveDecision,
    ShieldDecision,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.standing_orders import takes_helm_orders
from desktop.rules.impulse.world import Manoeuvre, Secrets, Ship, World
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ui.combat.table import Table


class Bridge(QObject):
    changed = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table = table
        self.book = Rulebook.of(table.view.setup)
        own = [unit for unit, ship in self.world.ships.items() if ship.side in table.game.humans]
        # The unit whose sheet is on show, the one that takes orders, and the enemy that it looks at.
        self.selected = self._commanded = (own or list(self.world.ships))[0]
        self._target: str | None = None
        # The level at which a plotted course is to end; None keeps the unit's own.
        self.course_level: int | None = None
        self._last_decision: object = None
        table.changed.connect(self._follow_the_decision)

    @property
    def world(self) -> World:
        world: World = self.table.view.world
        return world

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    def side_index(self, ship: Ship) -> int:
        return self.book.scenario.side_index(ship.side)

    def commands(self, ship: Ship) -> bool:
        """Whether whoever has the screen may give this unit orders."""
        viewer = self.table.viewer
        return ship.side == viewer if viewer else ship.side in self.table.game.humans

    @property
    def commanded(self) -> Ship:
        return self.with_helm_orders(self.world.ships[self._commanded])

    def with_helm_orders(self, ship: Ship) -> Ship:
        if self.table.viewer or not self.commands(ship):
            return ship
        # In hot seat movement is open, so helm orders show on the shared screen. Nothing else does.
        known: Secrets = self.table.battle.view(ship.side).world.ships[ship.id].secrets
        return replace(
            ship,
            secrets=Secrets(
                course=known.course,
                chosen_move=known.chosen_move,
                het=known.het,
                coasting=known.coasting,
                wants_erratic=known.wants_erratic,
            ),
        )

    @property
    def target(self) -> Ship | None:
        """The chosen enemy of the commanded unit, or else the nearest."""
        ship = self.world.ships[self._commanded]
        enemies = self.world.enemies(self.book.scenario, ship.side)
        return min(enemies, key=lambda e: (e.id != self._target, self.book.range(ship.place, e.place)), default=None)

    def select(self, unit: str) -> None:
        self._pick(unit)
        self.changed.emit()

    def aim_at(self, unit: str) -> Ship:
        self._target = unit
        return self.world.ships[unit]

    def may_look_away(self) -> bool:
        """Whether the sheet may turn to another unit without hiding one that a decision is about."""
        return not isinstance(self.decision, EnergyDecision | BoxDecision | ShieldDecision)

    def show_sheet_of(self, unit: str) -> None:
        """Select a unit without changing who takes orders, while the panels are being brought up to date."""
        self.selected = unit

    def _may_take_the_helm(self, ship: Ship) -> bool:
        """Whether a unit can be the commanded one. With nobody playing, any unit in play can be watched."""
        return ship.active and (self.commands(ship) or not self.table.game.humans)

    def _pick(self, unit: str) -> None:
        ship, self.selected = self.world.ships[unit], unit
        if self._may_take_the_helm(ship):
            if unit != self._commanded:
                self.course_level = None
            self._commanded = unit
        elif ship.active:
            self._target = unit

    def helm_refusal(self) -> str | None:
        if closed := self.table.closed_to_orders():
            return closed
        if not takes_helm_orders(self.decision):
            return "Helm orders are given during the impulses."
        return None if self.commanded.active and self.commands(self.commanded) else "Select one of your units."

    def destination(self, hex: Hex) -> Place:
        return Place(hex, self.commanded.flight.level if self.course_level is None else self.course_level)

    def course_to(self, hex: Hex) -> tuple[Manoeuvre, ...] | None:
        ship = self.commanded
        return plot_course(
            Helm(self.book, self.world, ship),
            planned_flight(ship, self.world.now),
            self.destination(hex),
        )

    def _pick_for(self, decision: FireDecision | HaltDecision) -> None:
        """The side's unit with the best shot at a fire step; otherwise any of its units, if another's has the helm."""
        own, firing = list(self.world.active(decision.side)), getattr(decision, "fire_step", True)
        shots = {
            s.id: max((harm for *_, harm in apparent_shots(self.book, self.world, s)), default=0) for s in own if firing
        }
        if any(shots.values()):
            self._pick(max(shots, key=lambda unit: (shots[unit], unit == self._commanded)))
        elif own and self.world.ships[self._commanded].side != decision.side:
            self._pick(own[0].id)

    def _follow_the_decision(self) -> None:
        decision, ships = self.decision, self.world.ships
        asked = decision and (decision, self.world.time)
        if decision and asked != self._last_decision:
            self._last_decision = asked
            if isinstance(decision, MoveDecision | BoxDecision | ShieldDecision):
                self._pick(decision.unit)
            elif isinstance(decision, EnergyDecision):
                self._pick(decision.units[0])
            elif isinstance(decision, FireDecision | HaltDecision):
                self._pick_for(decision)
        if not self._may_take_the_helm(ships[self._commanded]):
            self._commanded = next(filter(self._may_take_the_helm, ships.values()), ships[self._commanded]).id
        self.changed.emit()
