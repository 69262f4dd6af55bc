"""What the panels of an impulse battle share: the view, and the units that the player has picked out."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Decision
from desktop.rules.impulse.course import plot_course
from desktop.rules.impulse.movement import Helm, planned_flight
from desktop.rules.impulse.onlooker import apparent_shots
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
from desktop.rules.impulse.world import Manoeuvre, Secrets, Ship, Target, World
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ui.combat.impulse.gunners import Gunners
from ui.combat.impulse.plot import Plot
from ui.combat.table import Table
from ui.focus import after


class Bridge(QObject):
    changed = Signal()
    # The player has picked a target, as against the panels following one.
    target_chosen = Signal()
    # The plot is another, by the player's hand or because the form is.
    plot_changed = Signal(bool)

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table = table
        self.book = Rulebook.of(table.view.setup)
        own = [unit for unit, ship in self.world.ships.items() if ship.side in table.game.humans and not ship.aboard]
        # The unit whose sheet is on show, the one that takes orders, and the enemy that it looks at.
        self.selected = self._commanded = (own or list(self.world.ships))[0]
        self._target: str | None = None
        # The units that take orders together, the commanded one among them.
        self.group = [self._commanded]
        # The path being written under preplotted movement, while the form beside it is legal.
        self.plot: Plot | None = None
        # The level at which a plotted course is to end; None keeps the unit's own.
        self.course_level: int | None = None
        self._last_decision: object = None
        # Before the panels hear of a stop, since they are not shown one that the gunners answer.
        self.gunners = Gunners(table, self.book)
        table.changed.connect(self._follow_the_decision)

    @property
    def world(self) -> World:
        world: World = self.table.view.world
        return world

    @property
    def decision(self) -> Decision | None:
        return None if self.gunners.answer else self.table.decision

    def side_index(self, ship: Target) -> int:
        return self.book.scenario.colour_index(ship.side)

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
        known: Secrets = self.table.battle.state.world.ships[ship.id].secrets
        return replace(
            ship,
            secrets=Secrets(
                course=() if known.plotted else known.course,
                chosen_move=None if known.plotted else known.chosen_move,
                het=None if known.plotted else known.het,
                plotted=known.plotted,
                tac=known.tac,
                launches=known.launches,
                wants_launch=known.wants_launch,
                flight_mates=known.flight_mates,
                landing_on=known.landing_on,
                lending=known.lending,
                wants_stop=known.wants_stop,
                coasting=known.coasting,
                wants_erratic=known.wants_erratic,
            ),
        )

    @property
    def flight(self) -> list[Ship]:
        """The commanded unit, then the others that are selected and take the player's orders."""
        others = (self.world.ships[unit] for unit in self.group if unit != self._commanded)
        return [self.commanded, *(self.with_helm_orders(ship) for ship in others if ship.active and not ship.delegated)]

    @property
    def flight_name(self) -> str:
        lead, *others = self.flight
        return lead.name + f" and {len(others)} more" * bool(others)

    @property
    def target(self) -> Target | None:
        """The missile that is being aimed at, or else the enemy."""
        seeker = self.world.seekers.get(self._target or "")
        return seeker if seeker and self.book.scenario.hostile(seeker.side, self.commanded.side) else self.enemy

    @property
    def enemy(self) -> Ship | None:
        """The chosen enemy of the commanded unit, or else the nearest."""
        ship = self.world.ships[self._commanded]
        enemies = self.world.enemies(self.book.scenario, ship.side)
        return min(enemies, key=lambda e: (e.id != self._target, self.book.range(ship.place, e.place)), default=None)

    def select(self, unit: str) -> None:
        """A unit of the player's own becomes the only one that takes orders. Anything else becomes the target."""
        self._pick(unit)
        if unit == self._commanded:
            self.group = [unit]
        elif self.world.target(unit):
            self.target_chosen.emit()
        self.changed.emit()

    def select_many(self, units: Iterable[str]) -> None:
        """Those of one side that can take orders. The helm stays where it is if it can."""
        ships = [ship for ship in map(self.world.ships.get, units) if ship and self._may_take_the_helm(ship)]
        if ships:
            lead = next((ship for ship in ships if ship.id == self._commanded), ships[0])
            self._pick(lead.id)
            self.group = [ship.id for ship in ships if ship.side == lead.side]
        self.changed.emit()

    def toggle(self, unit: str) -> None:
        self.select_many([each for each in self.group if each != unit] if unit in self.group else [*self.group, unit])

    def next_unit(self, step: int) -> None:
        if units := [ship.id for ship in self.world.ships.values() if self._may_take_the_helm(ship)]:
            self.select(after(self._commanded, units, step))

    def next_target(self, step: int) -> None:
        """Enemies and missiles, from the nearest outwards. The helm stays where it is, in hot seat too."""
        ship = self.commanded
        foes = self.world.targets(self.book.scenario, ship.side)
        if targets := [each.id for each in sorted(foes, key=lambda foe: self.book.range(ship.place, foe.place))]:
            self._target = after(self.target and self.target.id, targets, step)
            self.selected = self._target if self._target in self.world.ships else self.selected
            self.target_chosen.emit()
            self.changed.emit()

    def aim_at(self, unit: str) -> None:
        self._target = unit

    def show_plot(self, plot: Plot | None, by_hand: bool = True) -> None:
        self.plot = plot
        self.plot_changed.emit(by_hand)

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
        if unit not in self.world.ships:
            self._target = unit
            return
        ship, self.selected = self.world.ships[unit], unit
        if self._may_take_the_helm(ship):
            if unit != self._commanded:
                self.course_level = None
            self._commanded = unit
            self.group = self.group if unit in self.group else [unit]
        elif ship.active:
            self._target = unit

    def helm_refusal(self) -> str | None:
        if closed := self.table.closed_to_orders():
            return closed
        if not takes_helm_orders(self.decision):
            return "Helm orders are given during the impulses."
        if not (self.commanded.active and self.commands(self.commanded)):
            return "Select one of your units."
        return "The computer has this unit. Take it back first (Ctrl+H)." if self.commanded.delegated else None

    def course_refusal(self) -> str | None:
        plotted = "Movement is preplotted: the path must be flown." if self.commanded.secrets.plotted else None
        return self.helm_refusal() or plotted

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
        own, firing = self.world.command(decision.side, delegated=False), getattr(decision, "fire_step", True)
        targets = self.world.targets(self.book.scenario, decision.side)
        shots = {
            s.id: max((x[2] for x in apparent_shots(self.book, self.world, s, targets)), default=0)
            for s in own
            if firing
        }
        threats = (
            (self.book.range(s.place, self.world.ships[s.target].place), s.target) for s in self.world.seekers.values()
        )
        distance, prey = min(((distance, unit) for distance, unit in threats if shots.get(unit)), default=(None, ""))
        if distance is not None and distance <= 2:
            self._pick(prey)
        elif able := [unit for unit in shots if shots[unit]]:
            # A cruiser's long shot may outweigh the fighter's close one that the stop is for.
            near, kept = self.world.pace[decision.side].best_shots, self.group if self.group[1:] else ()
            # In hot seat the selection outlasts the handover, and must not tell what was armed.
            worthy = () if self.table.hot_seat else {shot.unit for shot in self.gunners.shots}
            self._pick(max(able, key=lambda u: (u in worthy, u in near, u in kept, shots[u], u == self._commanded)))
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
                self._pick(
                    next((unit for unit in decision.units if unit in self.group and self.group[1:]), decision.units[0])
                )
            elif isinstance(decision, FireDecision | HaltDecision):
                self._pick_for(decision)
        if not self._may_take_the_helm(ships[self._commanded]):
            heirs = filter(self._may_take_the_helm, (*map(ships.__getitem__, self.group), *ships.values()))
            self._commanded = next(heirs, ships[self._commanded]).id
        still = [unit for unit in self.group if self._may_take_the_helm(ships[unit])]
        self.group = still if self._commanded in still else [self._commanded]
        self.changed.emit()
