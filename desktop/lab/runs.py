"""A scenario fought many times."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from desktop.battle.battle import check_setup
from desktop.captains.line_up import captains_for
from desktop.errors import Refusal
from desktop.lab.findings import MOST_BATTLES
from desktop.lab.trials import Failure, Fighting, Result, trials
from desktop.scenario.scenario import Setup

# After so many failures in a row, the rest would fail too.
GIVE_UP_AFTER = 5


@dataclass(frozen=True)
class Run:
    setup: Setup
    # One for each side, in the scenario's order.
    levels: tuple[str, ...]
    battles: int
    seed: int

    def __post_init__(self) -> None:
        if not 1 <= self.battles <= MOST_BATTLES:
            raise Refusal(f"The number of battles is from 1 to {MOST_BATTLES:,}, not {self.battles:,}.")
        captains_for(self.setup.scenario, self.seed, self.levels)
        check_setup(self.setup)

    def results(self, fight: Fighting) -> Iterator[Result | Failure]:
        """In the order of their numbers."""
        scenario, failures = self.setup.scenario, 0
        # Workers have no use for a picture.
        setup = replace(self.setup, scenario=replace(scenario, map=replace(scenario.map, background=None)))
        for result in fight(setup, trials(self.seed, self.battles, self.levels)):
            yield result
            failures = failures + 1 if isinstance(result, Failure) else 0
            if failures == GIVE_UP_AFTER:
                return
