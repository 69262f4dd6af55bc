"""One battle of many, and the little that is kept of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import process_time
from typing import NamedTuple

from desktop.battle.table_orders import FellBack
from desktop.captains.line_up import line_up
from desktop.captains.orders import fight
from desktop.dice.dice import derive
from desktop.rules.common.debrief import Debrief, debrief_of
from desktop.rules.common.ending import ran_out_of_time
from desktop.scenario.scenario import Setup

# Seeds are kept short enough to read out and type in.
SEEDS = 10**9


class Trial(NamedTuple):
    """A battle to fight. `play_out` gives the same battle from the same seed and levels."""

    number: int
    seed: int
    levels: tuple[str, ...]


class Result(NamedTuple):
    trial: Trial
    # The winning side's or alliance's name; None for a draw.
    winner: str | None
    turns: int
    reached_limit: bool = False
    fallbacks: int = 0
    units: tuple[Debrief, ...] = ()
    # Of processor time.
    seconds: float = 0.0


class Failure(NamedTuple):
    trial: Trial
    cause: str

    def __str__(self) -> str:
        return f"Battle {self.trial.number} (seed {self.trial.seed}) failed: {self.cause}"


# Whatever fights trials, and gives back what came of each in their order.
Fighting = Callable[[Setup, Iterable[Trial]], Iterator[Result | Failure]]


def trials(seed: int, battles: int, levels: Sequence[str], first: int = 1) -> Iterator[Trial]:
    """A battle's seed comes from the run's and its number alone, so it is the same whoever fights it."""
    return (Trial(n, derive(seed, "lab", n) % SEEDS, tuple(levels)) for n in range(first, first + battles))


def fight_trial(setup: Setup, trial: Trial, debriefed: bool = True) -> Result:
    """With no journal, which is much of the cost of a battle."""
    started = process_time()
    battle, captains = line_up(setup, trial.seed, trial.levels)
    for _ in fight(battle, captains):
        pass
    outcome, fallbacks = battle.outcome, sum(isinstance(event, FellBack) for event in battle.events)
    assert outcome is not None
    units = debrief_of(battle.setup, battle.state.world) if debriefed else ()
    seconds = process_time() - started
    return Result(trial, outcome.winner, battle.time.turn, ran_out_of_time(outcome), fallbacks, units, seconds)
