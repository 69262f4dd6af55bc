"""What the panels of a dogfight share: which ship is acting, and the move and shots that it has in hand."""

from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import Decision, Order
from desktop.captains.levels import Captain
from desktop.rules.dogfight import crew, orders
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from ui.combat.dogfight.draft import Draft
from ui.combat.dogfight.volley import Volley
from ui.combat.table import Table

Intent = Literal["fly", "fire", "wait"]


class Bridge(QObject):
    changed = Signal()
    # Only the move, the shots or the intent in hand have changed. It comes at every step of a drag.
    drafted = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table, self.book = table, Rulebook.of(table.view.setup)
        ships = list(self.world.ships.values())
        # The ship whose sheet is on show, and the one that was last given the chance to act.
        self.selected = self.acting = next((s for s in ships if s.side in table.game.humans), ships[0]).id
        self.draft: Draft | None = None
        self.volley: Volley | None = None
        # What the space bar does.
        self.intent: Intent = "wait"
        # For the prompt, while a suggestion is being shown.
        self.advice = ""
        self._targets: dict[str, str] = {}
        # The ships that have been told to do no more in the present action.
        self._waiting: set[str] = set()
        self._asked: object = None
        self._action: object = None
        self._in_hand: tuple[Draft | None, Volley | None] = None, None
        table.rewound.connect(self._waiting.clear)
        table.changed.connect(self._refresh)

    @property
    def world(self) -> World:
        world: World = self.table.view.world
        return world

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    @property
    def ship(self) -> Ship:
        return self.world.ships[self.acting]

    @property
    def enemy(self) -> Ship | None:
        """Whom the ship in view is facing up to."""
        ship = self.focus
        aimed = self.volley.target if self.volley else None
        nearest = min(self.world.enemies(self.book.scenario, ship.side), key=ship.remoteness, default=None)
        return self.world.ships[aimed] if aimed else nearest

    @property
    def focus(self) -> Ship:
        return self.ship if self.volley else self.world.ships[self.selected]

    def side_index(self, ship: Ship) -> int:
        return self.book.scenario.colour_index(ship.side)

    def able(self) -> list[str]:
        """The ships that can do something now, in the roster's order."""
        if not isinstance(decision := self.decision, orders.ActDecision):
            return []
        return [unit for unit in self.world.ships if unit in decision.movers or unit in decision.shooters]

    def captains_order(self, decision: Decision) -> Order:
        return Captain().choose(self.table.battle.view(decision.side), decision)

    def _refresh(self) -> None:
        decision = self.decision
        if self.volley:
            self._in_hand = self.draft, self.volley
        self.draft = self.volley = None
        if (asked := (decision, self.world.time, self.world.ships)) == self._asked:
            # A standing order or an override of the dice leaves what was being set up as it was.
            self.draft, self.volley = self._in_hand
        elif decision:
            self._asked, self._in_hand = asked, (None, None)
            if isinstance(decision, orders.ActDecision):
                if (action := (decision.side, self.world.time)) != self._action:
                    self._action = action
                    self._waiting.clear()
                ready = self._ready() or self.able()
                self._take(self.acting if self.acting in ready and self.ship.round.moved else ready[0])
            elif isinstance(decision, orders.PlanDecision) and self.selected not in decision.units:
                self.selected = decision.units[0]
            elif isinstance(decision, orders.DodgeDecision):
                self.selected = decision.shot.target
            elif isinstance(decision, orders.PointDecision):
                self.selected = decision.unit
        self.changed.emit()

    def _ready(self) -> list[str]:
        """A ship that has begun its action finishes it before the next begins."""
        ready = [unit for unit in self.able() if unit not in self._waiting]
        return sorted(ready, key=lambda unit: unit != self.acting or not self.ship.round.fired)

    def _take(self, unit: str) -> None:
        decision, ship = self.decision, self.world.ships[unit]
        assert isinstance(decision, orders.ActDecision)
        self.selected = self.acting = unit
        self._waiting.discard(unit)
        self.draft = Draft(self.book, self.world, ship) if unit in decision.movers else None
        self.volley = Volley(self.book, self.world, ship, self._targets.get(unit))
        # A pilot who has just fired keeps the move for an action that can take a roll.
        if self.draft and (unit in decision.due or crew.is_free(ship, ship.pilot, self.world.action)):
            self.intent = "fly"
        else:
            self.intent = "fire" if self.volley.ticked else "wait"

    def select(self, unit: str) -> None:
        """One of the side's own ships takes the helm, and an enemy becomes the target."""
        if unit in self.able() and unit != self.acting:
            self._take(unit)
        elif self.volley and any(enemy.id == unit for enemy in self.volley.enemies):
            self._targets[self.acting] = unit
            if unit != self.volley.target:
                self.volley.aim_at(unit)
            self.intent = "fire" if self.volley.ticked else self.intent
        self.selected = unit
        self.changed.emit()

    def next_ship(self) -> None:
        if able := self.able():
            self.select(able[(able.index(self.acting) + 1) % len(able)])

    def intend(self, intent: Intent) -> None:
        self.intent = intent
        self.drafted.emit()

    def refusal(self, intent: Intent) -> str | None:
        ship, decision = self.ship, self.decision
        if not self.volley or not isinstance(decision, orders.ActDecision):
            return self.table.closed_to_orders() or "No ship is asked to act now."
        if intent == "fire":
            return self.volley.refusal()
        if intent == "wait":
            return f"{ship.name} must move in this action." if ship.id in decision.due else None
        if self.draft:
            return self.draft.forecast.flight.refusal
        return f"{ship.name} {'has moved this round' if ship.round.moved else 'is adrift'}."

    def act(self, intent: Intent) -> None:
        if refusal := self.refusal(intent):
            self.table.refused.emit(refusal)
        elif intent == "fly" and self.draft:
            self.give(self.draft.move)
        elif intent == "fire" and self.volley:
            self.give(orders.Fire(self.volley.shots()))
        else:
            self._waiting.add(self.acting)
            self.select(ready[0]) if (ready := self._ready()) else self.give(orders.Pass())

    def give(self, *given: Order) -> None:
        if self.decision:
            self.table.give_all(given, self.decision.side)

    def suggest(self) -> None:
        """Set up what the captain would do next with this ship, for the player to change or confirm."""
        if not isinstance(asked := self.decision, orders.ActDecision) or not self.volley:
            return
        movers, due, shooters = (
            tuple(unit for unit in units if unit == self.acting) for units in (asked.movers, asked.due, asked.shooters)
        )
        order = self.captains_order(replace(asked, movers=movers, due=due, shooters=shooters))
        if isinstance(order, orders.Move) and self.draft:
            self.draft.move, self.intent, advice = order, "fly", "fly this"
        elif isinstance(order, orders.Fire):
            self.volley.adopt(order.shots)
            self.intent, advice = "fire", f"fire at {self.world.ships[order.shots[0].target].name}"
        else:
            self.intent, advice = "wait", "wait"
        self.advice = f"The captain would {advice}. Space does that."
        self.changed.emit()
        self.advice = ""
