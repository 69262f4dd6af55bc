"""The referee, with the dogfight rule book at hand."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Referee, State, Step
from desktop.rules.common.ending import judge
from desktop.rules.common.fates import Fate, Position, Status, craft_as_it_came
from desktop.rules.common.units import unit_in_play
from desktop.rules.dogfight import movement, terrain
from desktop.rules.dogfight.events import LeftPlay
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.scenario.scenario import Setup
from ship_sheets.condition import MOST_LOST_MOVES


def position(book: Rulebook, world: World) -> Position:
    """The battle as goals and victory points see it."""
    fates = {ship.id: _fate(book, ship) for ship in world.ships.values()}
    return Position(book.scenario, book.scoring, world.time.turn, fates, world.conceded, world.goals)


def _fate(book: Rulebook, ship: Ship) -> Fate:
    crippled = ship.condition.level in ("heavy", "severe") or movement.adrift(ship)
    damaged = crippled or ship.condition.level != "undamaged"
    zones = [area.id for area in terrain.areas_at(book, ship.pose)]
    unharmed = craft_as_it_came(book.scenario, ship.id, ship.harmed_by)
    who = ship.id, ship.name, ship.side, ship.craft.points
    return Fate(*who, ship.status, ship.left_on_turn, damaged, crippled, ship.harmed_by, zones, as_it_came=unharmed)


class DogfightReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = Rulebook.of(setup)

    def ship(self, unit: str) -> Ship:
        return self.world.ships[unit]

    def ship_in_play(self, unit: str, side: str | None = None) -> Ship:
        return unit_in_play(self.world.ships, unit, side)

    def put(self, ship: Ship) -> None:
        self.world = self.world.with_ship(ship)

    def put_damaged(self, ship: Ship) -> None:
        """Store a ship whose condition has changed, with what follows from that at once."""
        if ship.condition.level == "destroyed" or ship.condition.lost_moves >= MOST_LOST_MOVES:
            self.destroy(ship, "is destroyed")
        elif movement.adrift(ship):
            self.put(replace(ship, speed=0, flown=0, spin=0, must_recover=False))
        else:
            self.put(replace(ship, speed=min(ship.speed, movement.top_speed(self.book, ship))))

    def destroy(self, ship: Ship, cause: str) -> None:
        self.remove(ship.with_condition(level="destroyed"), Status.DESTROYED, cause)

    def remove(self, ship: Ship, status: Status, cause: str) -> None:
        self.put(replace(ship, status=status, left_on_turn=self.world.time.turn))
        self.report(LeftPlay(ship.id, status, cause))

    def finish_if_over(self, round_over: bool = False) -> bool:
        standings, events, outcome = judge(position(self.book, self.world), round_over)
        self.world = replace(self.world, goals=standings)
        for event in events:
            self.report(event)
        if outcome:
            self.finish(outcome)
        return outcome is not None


@dataclass(frozen=True)
class ShipStep(Step):
    """A step that lapses if its ship has left play, as it may have by conceding or at the game master's word."""

    unit: str

    def run(self, referee: DogfightReferee) -> None:
        if (ship := referee.ship(self.unit)).active:
            self.play(referee, ship)

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Judge(Step):
    def run(self, referee: DogfightReferee) -> None:
        referee.finish_if_over()
