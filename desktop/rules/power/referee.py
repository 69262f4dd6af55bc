"""The referee, with the power rule book at hand."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Referee, State, Step
from desktop.dice.dice import Roll
from desktop.rules.common.ending import judge
from desktop.rules.common.fates import Fate, Position, Status
from desktop.rules.common.units import unit_in_play
from desktop.rules.power.events import LeftPlay
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import DIE, Ship, World
from desktop.scenario.scenario import Setup
from ship_sheets.power_ship import PowerDamage


def position(book: BattleBook, world: World) -> Position:
    """The battle as goals and victory points see it."""
    fates = {ship.id: _fate(book, ship) for ship in world.ships.values()}
    return Position(book.scenario, book.scoring, world.time.turn, fates, world.conceded, world.goals)


def _fate(book: BattleBook, ship: Ship) -> Fate:
    placed = book.scenario.placement(ship.id)
    came = placed.power_damage if placed else None
    zones = [zone for zone in book.goal_zones if book.map.in_zone(zone, book.last_on_map(ship.flight))]
    who = ship.id, ship.name, ship.side, ship.design.points
    state = ship.status, ship.left_on_turn, _lost(ship.damage) > 0 or bool(ship.damage.out), ship.crippled
    as_it_came = came is not None and _lost(ship.damage) <= _lost(came) and set(ship.damage.out) <= set(came.out)
    return Fate(*who, *state, ship.harmed_by, zones, as_it_came=as_it_came)


def _lost(damage: PowerDamage) -> int:
    return sum(damage.engines) + damage.superstructure + damage.casualties


class PowerReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = BattleBook.of(setup)

    def ship(self, unit: str) -> Ship:
        return self.world.ships[unit]

    def ship_in_play(self, unit: str, side: str | None = None) -> Ship:
        return unit_in_play(self.world.ships, unit, side)

    def in_play(self, units: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(unit for unit in units if self.world.ships[unit].active)

    def put(self, *ships: Ship) -> None:
        self.world = self.world.with_ships(*ships)

    def d10(self, ship: Ship, purpose: str, count: int = 1) -> Roll:
        return self.roll(count, ship.side, purpose, DIE)

    def remove(self, ship: Ship, status: Status, cause: str) -> None:
        self.put(replace(ship, status=status, left_on_turn=self.world.time.turn))
        self.report(LeftPlay(ship.id, status, cause))

    def finish_if_over(self, turn_over: bool = False) -> bool:
        standings, events, outcome = judge(position(self.book, self.world), turn_over)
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

    def run(self, referee: PowerReferee) -> None:
        if (ship := referee.ship(self.unit)).active:
            self.play(referee, ship)

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Judge(Step):
    def run(self, referee: PowerReferee) -> None:
        referee.finish_if_over()
