"""The referee, with the impulse rule book at hand."""

from collections.abc import Iterator

from desktop.battle.copying import replace
from desktop.battle.referee import Referee, State
from desktop.rules.common.ending import judge
from desktop.rules.common.hex_space import reaches
from desktop.rules.common.units import unit_in_play, unit_named
from desktop.rules.impulse import terrain
from desktop.rules.impulse.events import Crippled, LeftPlay, NebulaCrossed, SpeedChanged, TurbosLost, WaypointReached
from desktop.rules.impulse.form_lines import MOST_LENT
from desktop.rules.impulse.formation import station_on
from desktop.rules.impulse.references import is_sound
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import is_lamed
from desktop.rules.impulse.speeds import top_speed, with_turbos
from desktop.rules.impulse.victory import fates_in, position
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Pace, Ship, Status, World
from desktop.scenario.scenario import Setup
from ship_sheets.systems import System


class ImpulseReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = Rulebook.of(setup)
        # The units as they stood when the battle was last found to go on.
        self._judged: object = None

    def broken_steps(self) -> Iterator[str]:
        yield from super().broken_steps()
        if self.steps and not self.steps[0].leads_on:
            yield "the steps still to run never reach the end of the turn"
        for step in self.steps:
            if not is_sound(self.book, self.world, step):
                yield f"the step {step.tag} names what the battle does not have"

    def ship(self, unit: str) -> Ship:
        return self.world.ships[unit]

    def unit_of(self, unit: str, side: str | None = None) -> Ship:
        return unit_named(self.world.ships, unit, side)

    def ship_in_play(self, unit: str, side: str | None = None) -> Ship:
        return unit_in_play(self.world.ships, unit, side)

    def put(self, ship: Ship) -> None:
        self.world = replace(self.world, ships={**self.world.ships, ship.id: ship})

    def set_pace(self, side: str, pace: Pace) -> None:
        if pace != self.world.pace[side]:
            self.world = replace(self.world, pace={**self.world.pace, side: pace})

    def unattended(self) -> Iterator[tuple[str, bool]]:
        """Who is asked at every chance: a side that never halts, and the computer for units handed to it."""
        delegating = {ship.side for ship in self.world.ships.values() if ship.delegated}
        for side, pace in self.world.pace.items():
            if not pace.breaks:
                yield side, False
            if side in delegating:
                yield side, True

    def remove(self, ship: Ship, status: Status, cause: str) -> None:
        """Take a unit out of the battle, with whatever is aboard it."""
        self.put(replace(ship, status=status, left_on_turn=self.world.time.turn, station=None))
        if not (ship.tender and ship.status is Status.DOCKED and self.ship(ship.aboard or "").gone):
            self.report(LeftPlay(ship.id, status, cause))
        self.leave_map(ship.id)
        for craft in self.world.aboard(ship.id) if ship.design.count(System.SHUTTLE) else ():
            self.remove(_sharing_the_fate(craft, ship), status, f"is aboard {ship.name}")

    def leave_map(self, unit: str) -> None:
        """A unit that is lost or has landed leads and lends no more."""
        self.regroup(unit)
        if (lender := self.ship(unit)).loans:
            self.put(replace(lender, loans=()))
            self.total_loans()

    def total_loans(self) -> None:
        """Give each unit the sum of what is lent to it."""
        lent: dict[str, tuple[int, int]] = {}
        for loan in (loan for lender in self.world.ships.values() for loan in lender.loans):
            ecm, eccm = lent.get(loan.to, (0, 0))
            lent[loan.to] = min(MOST_LENT, ecm + loan.ecm), min(MOST_LENT, eccm + loan.eccm)
        for ship in self.world.ships.values():
            ecm, eccm = lent.get(ship.id, (0, 0))
            if (ecm, eccm) != (ship.lent_ecm, ship.lent_eccm):
                self.put(replace(ship, lent_ecm=ecm, lent_eccm=eccm))

    def regroup(self, leader: str) -> None:
        """A formation that has lost its leader follows the first of those left."""
        if followers := [ship for ship in self.world.active() if ship.station and ship.station.leader == leader]:
            for ship in followers:
                self.put(replace(ship, station=None if ship is followers[0] else station_on(followers[0], ship)))

    def put_damaged(self, ship: Ship) -> None:
        """Store a unit whose sheet has changed, with what follows at once from the boxes that it has lost."""
        before = self.ship(ship.id)
        if ship.design.count(System.CREW) and not ship.sheet.left(System.CREW):
            self.remove(ship, Status.DESTROYED, "has no crew left")
            return
        if ship.scale == "small":
            if not (points := ship.sheet.left(System.HULL)):
                self.remove(ship, Status.DESTROYED, "has no damage points left")
                return
            ship = replace(ship, lamed=is_lamed(self.book, ship.design, points))
        if not ship.has_form and ship.paid_speed > (top := top_speed(ship)):
            ship = replace(ship, paid_speed=top, speed=with_turbos(ship, top, ship.turbos and ship.has_turbos))
            ship = ship if top else ship.with_secrets(wants_erratic=False)
            self.report(SpeedChanged(ship.id, ship.speed))
        if ship.speed > ship.paid_speed and ship.turbos and not ship.has_turbos:
            ship = replace(ship, speed=ship.paid_speed)
            self.report(TurbosLost(ship.id, ship.speed))
        if ship.crippled and not before.crippled:
            self.report(Crippled(ship.id))
        self.put(ship)
        if (boxes := ship.sheet.left(System.SHUTTLE)) < before.sheet.left(System.SHUTTLE):
            # Empty boxes are lost first, and then the ship's own shuttles.
            for craft in sorted(self.world.aboard(ship.id), key=lambda craft: craft.tender)[boxes:]:
                self.remove(_sharing_the_fate(craft, ship), Status.DESTROYED, "is caught in its bay")

    def put_moved(self, ship: Ship) -> None:
        """Store a unit that has moved or arrived, with what follows at once from where it is."""
        before, inside = self.ship(ship.id), self.book.painted and terrain.in_nebula(self.book, ship.place)
        if inside != (before.active and self.book.painted and terrain.in_nebula(self.book, before.place)):
            ship = terrain.raise_shields(self.book, ship, terrain.shields_with_power(ship))
            self.report(NebulaCrossed(ship.id, inside))
        while (waypoint := next_waypoint(self.book, ship)) and reaches(ship.place, waypoint):
            self.report(WaypointReached(ship.id, ship.waypoint, waypoint))
            ship = replace(ship, waypoint=ship.waypoint + 1)
        self.put(ship)

    def finish_if_over(self, turn_over: bool = False) -> bool:
        if self.world.ships is self._judged and not turn_over:
            return False
        self._judged = self.world.ships
        facts = fates_in(self.book, self.world), self.world.conceded, self.world.goals, self.world.time.turn
        if facts == self.book.going_on and not turn_over:
            return False
        standings, events, outcome = judge(position(self.book, self.world), turn_over)
        if not (turn_over or events or outcome) and standings is self.world.goals:
            self.book.going_on = facts
        if standings is not self.world.goals:
            self.world = replace(self.world, goals=standings)
        for event in events:
            self.report(event)
        if outcome:
            self.finish(outcome)
        return outcome is not None


def _sharing_the_fate(craft: Ship, carrier: Ship) -> Ship:
    """A craft in a bay is lost where its carrier is, and to those who harmed the carrier."""
    harmed_by = carrier.harmed_by or craft.harmed_by
    return replace(craft, flight=carrier.flight, came_from=carrier.came_from, harmed_by=harmed_by)
