"""A referee who runs the usual turn, but leaves to the players whatever needs a map."""

from dataclasses import replace

from desktop.battle.records import Outcome
from desktop.battle.referee import State
from desktop.rules.common.victory import WINNING_PERCENT, percent
from desktop.rules.impulse.companion.forces import UNTRACKED, TableWorld, with_reserves
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.victory import score, victory_level
from desktop.rules.impulse.world import World
from desktop.scenario.scenario import Setup


class TableReferee(ImpulseReferee):
    world: TableWorld

    def __init__(self, setup: Setup, state: State[World]) -> None:
        super().__init__(setup, state)
        self.world = with_reserves(setup, self.world)

    def keep_on_paper(self, units: tuple[str, ...], on: bool = True) -> None:
        others = tuple(unit for unit in self.world.on_paper if unit not in units)
        self.world = replace(self.world, on_paper=others + units * on)

    def finish_if_over(self, turn_over: bool = False) -> bool:
        """Only the players can see who has won: the last ship with a sheet here may not be the last on the table."""
        limit = self.setup.scenario.turn_limit
        if over := turn_over and self.world.time.turn >= limit:
            self.finish(self.result(None, f"The limit of {limit} turns is reached."))
        return over

    def result(self, winner: str | None, reason: str) -> Outcome:
        """Forces can be weighed against each other only when all of them have sheets here."""
        book, world, sides = self.book, self.world, self.setup.scenario.sides
        weighed = all(any(unit.id != UNTRACKED for unit in side.units) for side in sides)
        scores = tuple(score(book, world, team, () if weighed else world.ships) for team in book.teams)
        if winner is None:
            return Outcome(None, "Draw", reason, scores)
        own = next(each.points for each in scores if each.team == winner)
        rival = max(each.points for each in scores if each.team != winner)
        leads = weighed and percent(own, rival) >= WINNING_PERCENT
        return Outcome(winner, victory_level(book, own, rival) if leads else "Victory", reason, scores)
