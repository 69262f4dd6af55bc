"""What the panels of a chase share: the world as the players may see it, the selection, and unfinished declarations."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.battle.records import Decision, Event, Order
from desktop.captains.chase.drafts import copied, first_draft, fitted
from desktop.captains.levels import Captain
from desktop.rules.chase import forecast
from desktop.rules.chase.declarations import must_declare
from desktop.rules.chase.events import Declared, Joined
from desktop.rules.chase.orders import Declare, DeclareDecision
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Declaration, Ship, World
from ui.combat.table import Table
from ui.preferences import is_on

OPEN_TABLE = "open table"


class Bridge(QObject):
    changed = Signal()
    # The player has picked a ship, as against the panels following one.
    picked = Signal(str)

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table = table
        self.book = Rulebook.of(table.view.setup)
        self.world: World = table.view.world
        ships = self.world.ships
        self.selected = next((unit for unit in ships if ships[unit].side in table.game.humans), next(iter(ships)))
        # The ships that take one declaration together, the selected one among them.
        self.group = [self.selected]
        # What each ship that can be spoken for now will declare, unless the player changes it.
        self.drafts: dict[str, Declaration] = {}
        # The world with those declared, and with every ship whose mind is unknown doing as it did before.
        self.foreseen = self.world
        # The latest that each ship has revealed in its present dogfight.
        self.last: dict[str, Declaration] = {}
        self._edits: dict[tuple[int, str], Declaration] = {}
        self._asked: object = None
        # The round whose declarations are being given for one side after another.
        self._running: int | None = None
        table.rewound.connect(self._stop_running)
        table.changed.connect(self._follow_the_table)

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    @property
    def ship(self) -> Ship:
        return self.world.ships[self.selected]

    @property
    def open_table(self) -> bool:
        return self.table.hot_seat and is_on(OPEN_TABLE, False)

    def side_index(self, ship: Ship) -> int:
        return self.book.scenario.colour_index(ship.side)

    def knows(self, ship: Ship) -> bool:
        """Whether the ship's secrets are on the screen."""
        return ship.side == self.table.viewer or (self.open_table and ship.side in self.table.game.humans)

    def select(self, *units: str) -> None:
        """Of several, the selected ship stays so if it is among them."""
        if units:
            self.selected = self.selected if self.selected in units else units[0]
            self.group = list(units)
            self.picked.emit(self.selected)
        self.changed.emit()

    def toggle(self, unit: str) -> None:
        self.select(*([each for each in self.group if each != unit] if unit in self.group else [*self.group, unit]))

    def step(self, by: int) -> None:
        """On to the next ship that is to declare."""
        units = list(self.drafts or self.world.ships)
        self.select(units[(units.index(self.selected) + by) % len(units) if self.selected in units else 0])

    def chosen(self) -> list[str]:
        """The selected ships that are to declare."""
        return [unit for unit in self.group if unit in self.drafts]

    def edit(self, declaration: Declaration) -> None:
        """Change the selected ship's draft, and those of the ships selected with it."""
        self.copy(declaration, self.chosen())

    def copy(self, declaration: Declaration, units: Iterable[str]) -> None:
        self._redraft(units, lambda ship: copied(self.world, self.ship, declaration, ship))

    def repeat(self, units: Iterable[str]) -> None:
        self._redraft((u for u in units if u in self.last), lambda ship: fitted(self.world, ship, self.last[ship.id]))

    def suggest(self, units: Iterable[str]) -> None:
        def suggestion(ship: Ship) -> Declaration:
            order = self.advice(DeclareDecision(ship.side, (ship.id,)))
            assert isinstance(order, Declare)
            return order.declaration

        self._redraft(units, suggestion)

    def adopt(self, order: Declare) -> None:
        self._redraft([order.unit], lambda _: order.declaration)

    def advice(self, decision: Decision) -> Order:
        return Captain().choose(self.table.battle.view(decision.side), decision)

    def declare(self) -> None:
        """Give every draft: those of the side that is asked, and at an open table the other sides' in their turn."""
        self._running = self.world.time.turn if self.open_table else None
        self._declare_for_side()
        self._run_on()

    def _declare_for_side(self) -> None:
        if isinstance(asked := self.decision, DeclareDecision):
            orders = [Declare(unit, self.drafts[unit]) for unit in asked.units]
            if not self.table.give_all(orders, asked.side):
                self._stop_running()

    def _run_on(self) -> None:
        while self._running == self.world.time.turn and isinstance(self.decision, DeclareDecision):
            self._declare_for_side()

    def _stop_running(self) -> None:
        self._running = None

    def _redraft(self, units: Iterable[str], make: Callable[[Ship], Declaration]) -> None:
        self._edits |= {(self.world.time.turn, unit): make(self.world.ships[unit]) for unit in units}
        self._draft()
        self.changed.emit()

    def _follow_the_table(self) -> None:
        table = self.table
        if table.handover_to and self.open_table:
            table.take_the_screen()
            return
        seen, whole = table.view.world, table.battle.state.world
        self.world = replace(seen, ships={u: whole.ships[u] if self.knows(s) else s for u, s in seen.ships.items()})
        self._draft()
        self._follow_the_decision()
        if self._running is not None and isinstance(self.decision, DeclareDecision):
            # A computer's side has had its turn in between.
            QTimer.singleShot(0, self, self._run_on)
        self.changed.emit()

    def _draft(self) -> None:
        world, self.drafts, self.foreseen = self.world, {}, self.world
        if not isinstance(self.decision, DeclareDecision):
            return
        self.last = _latest(self.table.battle.events)
        expected = {}
        for ship in (ship for ship in world.active() if must_declare(world, ship)):
            if ship.declaration:
                expected[ship.id] = ship.declaration
            elif self.knows(ship) and (edit := self._edits.get((world.time.turn, ship.id))):
                expected[ship.id] = fitted(world, ship, edit)
            elif ship.id in self.last:
                expected[ship.id] = fitted(world, ship, self.last[ship.id])
            else:
                expected[ship.id] = first_draft(self.book, world, ship)
            if self.knows(ship) and not ship.declaration:
                self.drafts[ship.id] = expected[ship.id]
        self.foreseen = forecast.declared(world, expected)

    def _follow_the_decision(self) -> None:
        decision = self.decision
        if decision is None or (asked := (decision, self.world.time)) == self._asked:
            return
        self._asked = asked
        if isinstance(decision, DeclareDecision):
            if self._running == self.world.time.turn:
                return
            self.group = self.chosen() if self.selected in self.drafts else [decision.units[0]]
        elif unit := getattr(decision, "unit", None):
            self.group = [unit]
        self.selected = self.selected if self.selected in self.group else self.group[0]


def _latest(events: Iterable[Event]) -> dict[str, Declaration]:
    latest = {}
    for event in events:
        if isinstance(event, Declared):
            latest[event.unit] = event.declaration
        elif isinstance(event, Joined):
            latest.pop(event.unit, None)
    return latest
