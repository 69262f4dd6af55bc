"""The referee, with the boarding rule book at hand."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Event
from desktop.battle.referee import Referee, State, Step
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.events import LeftPlay
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Fighter, World
from desktop.rules.common.ending import judge
from desktop.rules.common.fates import Fate, Position, Status
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Setup
from desktop.space.grid import Point


def position(book: Book, world: World) -> Position:
    """The battle as goals and victory points see it."""
    fates = {unit.id: _fate(book, unit) for unit in world.units.values()}
    return Position(book.scenario, book.scoring, world.time.turn, fates, world.conceded, world.goals)


def zones_at(book: Book, at: Point) -> list[str]:
    column, row = book.map.cell(Spot(*at))
    # A point on the right or bottom edge is in the last cell.
    cell = column - (at[0] == book.map.columns), row - (at[1] == book.map.rows)
    return [area.id for area in book.map.areas if cell in area.cells]


def _fate(book: Book, unit: Fighter) -> Fate:
    who = unit.id, unit.name, unit.side, unit.trooper.points, unit.status, unit.left_on_turn
    came = book.scenario.placement(unit.id)
    unharmed = bool(came and came.injuries == unit.injuries)
    hurt = bool(unit.injuries.wounds), unit.badly_wounded
    return Fate(*who, *hurt, unit.harmed_by, zones_at(book, unit.at), as_it_came=unharmed)


class BoardingReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = Book.of(setup)

    @property
    def scene(self) -> Scene:
        return Scene(self.book, self.world)

    def put(self, *units: Fighter) -> None:
        self.world = self.world.with_units(*units)

    def put_wounded(self, unit: Fighter) -> None:
        if unit.injuries.out_of_action(unit.trooper):
            cause = "is killed" if unit.injuries.dead(unit.trooper) else "is out of action"
            self.remove(replace(unit, stance="prone"), Status.DESTROYED, cause)
        else:
            self.put(unit)

    def remove(self, unit: Fighter, status: Status, cause: str) -> None:
        self.put(replace(unit, status=status, riding=None, left_on_turn=self.world.time.turn))
        self.report(LeftPlay(unit.id, status, cause))

    def report_all(self, events: tuple[Event, ...] | list[Event]) -> None:
        for event in events:
            self.report(event)

    def finish_if_over(self, turn_over: bool = False) -> bool:
        standings, events, outcome = judge(position(self.book, self.world), turn_over)
        self.world = replace(self.world, goals=standings)
        self.report_all(events)
        if outcome:
            self.finish(outcome)
        return outcome is not None


@dataclass(frozen=True)
class Judge(Step):
    def run(self, referee: BoardingReferee) -> None:
        referee.finish_if_over()
