"""The referee, with the chase rule book at hand."""

from desktop.battle.copying import replace
from desktop.battle.referee import Referee, State
from desktop.dice.wild import CodeRoll, roll_code
from desktop.rules.chase import dogfights
from desktop.rules.chase.events import Joined, LeftPlay
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Ship, World
from desktop.rules.common.ending import judge
from desktop.rules.common.fates import Fate, Position, Status, craft_as_it_came
from desktop.rules.common.units import unit_in_play
from desktop.scenario.scenario import Band, Setup
from ship_sheets.dice_code import DiceCode


def position(book: Rulebook, world: World) -> Position:
    """The battle as goals and victory points see it."""
    fates = {}
    for ship in world.ships.values():
        level, who = ship.damage.level, (ship.id, ship.name, ship.side, ship.craft.points)
        damaged, crippled = level != "undamaged", level in ("severe", "dead in space")
        unharmed = craft_as_it_came(book.scenario, ship.id, ship.harmed_by)
        fates[ship.id] = Fate(
            *who, ship.status, ship.left_on_turn, damaged, crippled, ship.harmed_by, as_it_came=unharmed
        )
    return Position(book.scenario, book.scoring, world.time.turn, fates, world.conceded, world.goals)


class ChaseReferee(Referee[World]):
    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.book = Rulebook.of(setup)

    def ship(self, unit: str) -> Ship:
        return self.world.ships[unit]

    def ship_in_play(self, unit: str) -> Ship:
        return unit_in_play(self.world.ships, unit)

    def put(self, ship: Ship) -> None:
        self.world = self.world.with_ship(ship)

    def roll_for(self, ship: Ship, code: DiceCode, purpose: str) -> CodeRoll:
        return roll_code(self, code, ship.side, f"{ship.name}: {purpose}, {code}", wild=False)

    def join(self, unit: str, target: str, band: Band) -> None:
        self.report(Joined(unit, target, band, dogfights.drawn_from(self.world, target)))
        self.world = dogfights.joined(self.world, unit, target, band)

    def remove(self, ship: Ship, status: Status, cause: str) -> None:
        self.world = dogfights.without(self.world, ship.id)
        self.put(replace(ship, status=status, left_on_turn=self.world.time.turn, declaration=None))
        self.report(LeftPlay(ship.id, status, cause))

    def finish_if_over(self, round_over: bool = False) -> bool:
        judged = judge(position(self.book, self.world), round_over)
        self.world = replace(self.world, goals=judged.standings)
        for event in judged.events:
            self.report(event)
        if judged.outcome:
            self.finish(judged.outcome)
        return judged.outcome is not None
