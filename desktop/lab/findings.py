"""What many battles add up to. Of each battle only a line is kept."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from desktop.lab.shares import Share
from desktop.lab.trials import Failure, Result
from desktop.rules.common.debrief import Debrief
from desktop.rules.common.fates import Status
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario
from desktop.space.grid import Point

# A fight is even while no side scores more than this above an equal share: with two sides, 35 to 65%.
LEEWAY = 0.15
MOST_BATTLES = 100_000


class Fought(NamedTuple):
    number: int
    seed: int
    winner: str | None
    turns: int
    reached_limit: bool
    fallbacks: int
    # How many units each side lost, in the scenario's order.
    lost: tuple[int, ...]


@dataclass
class UnitRecord:
    name: str
    side: str
    # A unit that is bought from a budget is not in every battle.
    battles: int = 0
    destroyed: int = 0
    withdrew: int = 0
    total_damage: float = 0.0

    @property
    def survival(self) -> Share:
        return Share(self.battles - self.destroyed, self.battles)

    @property
    def damage(self) -> float:
        """The share of it that is lost in an average battle."""
        return self.total_damage / self.battles


class Findings:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.teams = list(dict.fromkeys(side.team for side in scenario.sides))
        self.battles: list[Fought] = []
        self.failures: list[Failure] = []
        # By the winner's name, with draws under None.
        self.winners: Counter[str | None] = Counter()
        self.lengths: Counter[tuple[int, str | None]] = Counter()
        self.fallbacks = self.reached_limit = 0
        self.places_lost: Counter[Point] = Counter()
        # By the unit's side and id, and the turn.
        self.turns_lost: Counter[tuple[str, str, int]] = Counter()
        self._units: dict[tuple[str, str], UnitRecord] = {}

    def add(self, result: Result | Failure) -> None:
        if isinstance(result, Failure):
            self.failures.append(result)
            return
        lost = Counter(unit.side for unit in result.units if unit.status is Status.DESTROYED)
        # The scenario's own text, since each that comes from a worker is a fresh copy.
        winner = next((team for team in self.teams if team == result.winner), None)
        figures = result.turns, result.reached_limit, result.fallbacks, tuple(lost[s.name] for s in self.scenario.sides)
        self.battles.append(Fought(result.trial.number, result.trial.seed, winner, *figures))
        self.winners[winner] += 1
        self.lengths[result.turns, winner] += 1
        self.fallbacks += result.fallbacks
        self.reached_limit += result.reached_limit
        for unit in result.units:
            self._add_unit(unit, result.turns)

    def _add_unit(self, unit: Debrief, last_turn: int) -> None:
        record = self._units.setdefault((unit.side, unit.id), UnitRecord(unit.name, unit.side))
        record.battles += 1
        record.total_damage += unit.damage
        record.withdrew += unit.status is Status.DISENGAGED
        if unit.status is Status.DESTROYED:
            record.destroyed += 1
            if unit.at is None:
                self.turns_lost[unit.side, unit.id, unit.left_on_turn or last_turn] += 1
            else:
                # To half a unit, so that a free map has only so many places.
                self.places_lost[round(2 * unit.at[0]) / 2, round(2 * unit.at[1]) / 2] += 1

    @property
    def units(self) -> dict[tuple[str, str], UnitRecord]:
        """By side and id, side after side."""
        return dict(sorted(self._units.items(), key=lambda item: self.scenario.side_index(item[1].side)))

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for (turns, _), count in self.lengths.items()) / max(1, len(self.battles))

    def wins(self, team: str | None) -> Share:
        """With None, the draws."""
        return Share(self.winners[team], len(self.battles))

    def score(self, team: str) -> Share:
        """Its wins, and an equal part of each draw."""
        return Share(self.winners[team] + self.winners[None] / len(self.teams), len(self.battles))

    def convergence(self, team: str | None, points: int = 200) -> Iterator[Share]:
        """Its wins as they stood after every so many battles, and after the last."""
        every, count = 1 + len(self.battles) // points, len(self.battles)
        so_far = enumerate(accumulate(int(battle.winner == team) for battle in self.battles), 1)
        return (Share(won, fought) for fought, won in so_far if fought % every == 0 or fought in (1, count))

    @property
    def verdict(self) -> str:
        """Whether the fight is even, and hedged while the interval leaves room for doubt."""
        if not self.battles:
            return "No battle was fought"
        leader = max(self.teams, key=self.winners.__getitem__)
        score, most = self.score(leader), 1 / len(self.teams) + LEEWAY
        low, high = score.interval
        if score.rate <= most:
            return "An even fight" if high <= most else "Probably even"
        return f"{leader} is favoured" if low > most else f"{leader} is probably favoured"

    @property
    def summary(self) -> str:
        count, turn = len(self.battles), facts_of(self.scenario.rules).turn
        facts = (
            f"{count:,} battle{'s' * (count != 1)}",
            f"{self.mean_turns:.1f} {turn}s on average",
            f"{Share(self.reached_limit, count).rate:.0%} reached the {turn} limit",
            f"{self.fallbacks:,} fallback order{'s' * (self.fallbacks != 1)}",
        )
        return " · ".join(facts)
