"""The referee, with the impulse rule book at hand."""

from dataclasses import replace

from desktop.battle.records import IllegalOrder
from desktop.battle.referee import Referee, State
from desktop.rules.impulse import ending, goals, terrain
from desktop.rules.impulse.events import Crippled, LeftPlay, NebulaCrossed, TurbosLost, WaypointReached
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.waypoints import next_waypoint, reaches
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

    def put_moved(self, ship: Ship) -> None:
        """Store a unit that has moved or arrived, with what follows at once from where it is."""
        before, inside = self.ship(ship.id), terrain.in_nebula(self.book, ship.place)
        if inside != (before.active and terrain.in_nebula(self.book, before.place)):
            ship = terrain.raise_shields(self.book, ship, terrain.shields_with_power(ship))
            self.report(NebulaCrossed(ship.id, inside))
        while (waypoint := next_waypoint(self.book, ship)) and reaches(ship.place, waypoint):
            self.report(WaypointReached(ship.id, ship.waypoint, waypoint))
            ship = replace(ship, waypoint=ship.waypoint + 1)
        self.put(ship)

    def finish_if_over(self, turn_over: bool = False) -> bool:
        self._settle_goals("turn over" if turn_over else "under way")
        # A goal that was really met comes before any that are only granted because the enemy has gone.
        if len(ending.present(self.book, self.world)) <= 1 and not ending.claimants(self.book, self.world):
            self._settle_goals("fight over")
        if outcome := ending.outcome(self.book, self.world, turn_over):
            self.finish(outcome)
        return outcome is not None

    def _settle_goals(self, moment: goals.Moment) -> None:
        self.world, events = goals.settle(self.book, self.world, moment)
        for event in events:
            self.report(event)
