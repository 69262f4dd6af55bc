"""The referee, with the impulse rule book at hand."""

from dataclasses import replace

from desktop.battle.records import IllegalOrder
from desktop.battle.referee import Referee, State
from desktop.rules.impulse import victory
from desktop.rules.impulse.events import Crippled, LeftPlay, TurbosLost
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Pace, Ship, Status, World
from desktop.scenario.scenario import Setup
from ship_sheets.systems import System


class ImpulseReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = Rulebook.of(setup)

    def ship(self, unit: str) -> Ship:
        return self.world.ships[unit]

    def ship_in_play(self, unit: str, side: str | None = None) -> Ship:
        """The unit that an order names, which must be in play and of `side` if one is given."""
        ship = self.world.ships.get(unit)
        if ship is None or side not in (None, ship.side):
            raise IllegalOrder(f"{side or 'The battle'} has no unit “{unit}”.")
        if not ship.active:
            raise IllegalOrder(f"{ship.name} is {ship.status}.")
        return ship

    def put(self, ship: Ship) -> None:
        self.world = replace(self.world, ships={**self.world.ships, ship.id: ship})

    def set_pace(self, side: str, pace: Pace) -> None:
        if pace != self.world.pace[side]:
            self.world = replace(self.world, pace={**self.world.pace, side: pace})

    def remove(self, ship: Ship, status: Status, cause: str) -> None:
        self.put(replace(ship, status=status, left_on_turn=self.world.time.turn))
        self.report(LeftPlay(ship.id, status, cause))

    def put_damaged(self, ship: Ship) -> None:
        """Store a unit whose sheet has changed, with what follows at once from the boxes that it has lost."""
        before = self.ship(ship.id)
        if ship.design.count(System.CREW) and not ship.sheet.left(System.CREW):
            self.remove(ship, Status.DESTROYED, "has no crew left")
            return
        if ship.speed > ship.paid_speed and ship.turbos and not ship.sheet.left(System.TURBO):
            ship = replace(ship, speed=ship.paid_speed)
            self.report(TurbosLost(ship.id, ship.speed))
        if ship.sheet.crippled and not before.sheet.crippled:
            self.report(Crippled(ship.id))
        self.put(ship)

    def finish_if_over(self, turn_over: bool = False) -> bool:
        if outcome := victory.outcome(self.book, self.world, turn_over):
            self.finish(outcome)
        return outcome is not None
