"""What the panels of a boarding action share: who is selected, and the moves and attacks in hand."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Decision, Order
from desktop.rules.boarding import orders, preview
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Attack, Fighter, World
from desktop.space.grid import Point
from ui.combat.boarding.plans import Manner, Plan, plan_for, plan_of
from ui.combat.table import Table

_LONG_SHOT = 0.03


class Bridge(QObject):
    changed = Signal()
    # Only the plan under the pointer has changed. It comes at every step of a drag.
    drafted = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table, self.book = table, Book.of(table.view.setup)
        units = list(self.world.units.values())
        # The one whose sheet is on show, and those of the side being asked whom the next order is for.
        self.selected = next((unit for unit in units if unit.side in table.game.humans), units[0]).id
        self.chosen: list[str] = []
        self.manner = Manner()
        self.plan: Plan | None = None
        # By attacker. One who is left out holds fire.
        self.attacks: dict[str, Attack] = {}
        self.scene = Scene(self.book, self.world)
        self._asked: object = None
        self._phase: object = None
        table.changed.connect(self._refresh)

    @property
    def world(self) -> World:
        world: World = self.table.view.world
        return world

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    @property
    def moving(self) -> bool:
        return isinstance(self.decision, orders.MoveDecision)

    @property
    def attacking(self) -> bool:
        return isinstance(self.decision, orders.FireDecision | orders.MeleeDecision)

    @property
    def able(self) -> tuple[str, ...]:
        """Those who can be given an order now."""
        return getattr(self.decision, "units", ())

    @property
    def party(self) -> list[Fighter]:
        return [self.world.units[unit] for unit in self.chosen] if self.able else []

    @property
    def focus(self) -> Fighter:
        """The one whose eyes, seconds and odds are on show."""
        return self.world.units[self.selected if self.selected in self.chosen or not self.party else self.chosen[0]]

    def colour_of(self, unit: Fighter) -> int:
        return self.book.scenario.colour_index(unit.side)

    def squad_of(self, unit: str) -> str:
        placed = self.book.scenario.placement(unit)
        return placed.squad if placed else ""

    def _refresh(self) -> None:
        decision, world = self.decision, self.world
        self.scene, self.plan = Scene(self.book, world), None
        # A standing order, or an override of the dice, leaves what was being set up as it was.
        if decision and (asked := (decision, world.time, world.units, world.open_doors)) != self._asked:
            phase = decision.side, world.time, type(decision)
            self._asked, fresh, self._phase = asked, phase != self._phase, phase
            if self.attacking:
                self.attacks = {
                    each.unit: each for each in filter(self._worth_it, preview.volley(self.book, world, self.able))
                }
            self._choose_first(fresh)
        self.changed.emit()

    def _choose_first(self, fresh: bool) -> None:
        """The selection changes by itself only when none of it can act, or a click might move the wrong people."""
        kept = [] if fresh else [unit for unit in self.chosen if unit in self.able]
        first = sorted(self.able, key=lambda unit: bool(self.world.units[unit].turn.moved))[:1]
        self.chosen = kept or (
            list(self.able) if self.attacking else [each for unit in first for each in self.squad(unit)]
        )
        if self.chosen and self.selected not in self.chosen:
            self.selected = self.chosen[0]

    # Selecting

    def squad(self, unit: str) -> list[str]:
        """Those of its squad who can be given an order now. With no squad, it is alone."""
        name = self.squad_of(unit)
        return [each for each in self.able if each == unit or (name and self.squad_of(each) == name)]

    def choose(self, units: Iterable[str], show: str | None = None) -> None:
        self.chosen = [unit for unit in dict.fromkeys(units) if unit in self.able] or self.chosen
        self.selected = show or (self.chosen[0] if self.chosen and self.able else self.selected)
        self.plan = None
        self.changed.emit()

    def select(self, unit: str, adding: bool = False) -> None:
        """One of the side's own is chosen, and an enemy becomes the target of those who are."""
        if unit in self.able and adding:
            self.choose([each for each in (*self.chosen, unit) if (each in self.chosen) != (each == unit)], unit)
        elif self.attacking and self.is_foe(unit):
            self.aim_at(unit)
        else:
            self.choose([unit], unit)

    def is_foe(self, unit: str) -> bool:
        other = self.world.units[unit]
        return bool(self.decision and other.active and self.book.scenario.hostile(self.decision.side, other.side))

    def next_character(self, step: int = 1) -> None:
        if able := self.able:
            self.choose([able[(able.index(self.focus.id) + step * (len(self.chosen) == 1)) % len(able)]])

    def next_squad(self) -> None:
        """The whole squad of the one in hand, or if that is chosen already, the next."""
        if self.able:
            squads = list(dict.fromkeys(tuple(self.squad(unit)) for unit in self.able))
            own = tuple(self.squad(self.focus.id))
            self.choose(squads[(squads.index(own) + (set(own) == set(self.chosen))) % len(squads)])

    # Moving

    def point_at(self, goal: Point | None) -> None:
        goal = goal if self.moving else None
        if goal != (self.plan.goal if self.plan else None):
            self.plan = plan_for(self.book, self.world, self.party, goal, self.manner) if goal else None
            self.drafted.emit()

    def show_moves(self, moves: Sequence[orders.Move]) -> None:
        """Draw somebody else's advice on the map."""
        self.choose(move.unit for move in moves)
        self.plan = plan_of(self.book, self.world, moves)
        self.drafted.emit()

    def set_manner(self, manner: Manner) -> None:
        goal, self.manner, self.plan = self.plan.goal if self.plan else None, manner, None
        self.point_at(goal)
        self.changed.emit()

    def carry_out(self, plan: Plan | None) -> None:
        if plan is None or not self.moving:
            return
        if plan.refusal:
            self.table.refused.emit(plan.refusal)
        else:
            self.manner = self.manner._replace(leave=False)
            self.give(orders.Advance(plan.moves, done=False))

    # Attacking

    def _worth_it(self, attack: Attack) -> bool:
        """A shot that cannot get through would waste the turn's fire, and a long shot one of a few rounds."""
        if isinstance(self.decision, orders.MeleeDecision):
            return True
        odds = preview.attack_preview(self.book, self.world, attack).odds
        weapon = self.world.units[attack.unit].trooper.weapon(attack.weapon)
        return odds is not None and odds.any_wound > (_LONG_SHOT if weapon and weapon.rounds else 0)

    def aim_at(self, target: str) -> None:
        found = preview.volley(self.book, self.world, self.chosen, target)
        self.attacks |= {each.unit: each for each in found}
        self.selected = target
        self.changed.emit()
        if not found:
            weapon = self.attacks.get(self.focus.id) or preview.best_attack(self.book, self.world, self.focus.id)
            refusal = weapon and self.scene.refusal(Attack(weapon.unit, target, weapon.weapon))
            self.table.refused.emit(refusal or f"Nobody selected can attack {self.world.units[target].name}.")

    def set_attacks(self, attacks: Sequence[Attack]) -> None:
        """Those that are illegal leave their attackers as they were."""
        self.attacks |= {each.unit: each for each in attacks if not self.scene.refusal(each)}
        self.changed.emit()
        if refusal := next(filter(None, map(self.scene.refusal, attacks)), None):
            self.table.refused.emit(refusal)

    def hold(self, units: Sequence[str], holding: bool) -> None:
        if isinstance(self.decision, orders.FireDecision):
            back = {each.unit: each for each in preview.volley(self.book, self.world, () if holding else units)}
            self.attacks = {
                unit: each for unit, each in (back | self.attacks).items() if not (holding and unit in units)
            }
            self.changed.emit()

    def finish(self) -> None:
        """What Space does: end the movement, or make the attacks in hand."""
        attacks = tuple(self.attacks[unit] for unit in self.able if unit in self.attacks)
        match self.decision:
            case orders.MoveDecision():
                self.give(orders.Advance())
            case orders.FireDecision():
                self.give(orders.Fire(attacks))
            case orders.MeleeDecision():
                self.give(orders.Strike(attacks))

    def give(self, *given: Order) -> None:
        if self.decision:
            self.table.give_all(given, self.decision.side)
