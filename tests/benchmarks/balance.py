"""Who wins the stock scenarios between captains, and whether a side can win without trying.

`python -m tests.benchmarks.balance BATTLES [SCENARIO ...]` takes a sample of another size. The shares are those of
`hexwake simulate SCENARIO --battles BATTLES --seed 1000`.
"""

import sys

from desktop.lab.findings import Findings
from desktop.lab.runs import Run
from desktop.lab.trials import Trial
from desktop.lab.workers import Workers
from tests.desktop.captains.players import Fleeing, Idle, fought
from tests.support import SCENARIOS, stock

SEED = 1000
BATTLES = 100
PLAYERS = {"idle": Idle(), "fleeing": Fleeing(), "captain": "captain"}


def cowards_that_win(setup, trial):
    sides = setup.scenario.sides
    winner = fought(setup.scenario.id, trial.seed, *map(PLAYERS.get, trial.levels)).outcome.winner
    players = zip(sides, trial.levels, strict=True)
    return [f"{player} {side.name}" for side, player in players if player != "captain" and side.team == winner]


def main(battles=BATTLES, scenarios=()):
    with Workers() as workers:
        for name in scenarios or SCENARIOS:
            setup = stock(name)
            seats, findings = range(len(setup.scenario.sides)), Findings(setup.scenario)
            for result in Run(setup, ("captain",) * len(seats), battles, SEED).results(workers.fight):
                findings.add(result)
            trials = [
                Trial(0, SEED, tuple(coward if n == seat else "captain" for n in seats))
                for coward in ("idle", "fleeing")
                for seat in seats
            ]
            found = list(workers.each(cowards_that_win, setup, trials))
            cowards = [who for each in found for who in (each if isinstance(each, list) else [str(each)])]
            print(
                f"{name}: {findings.verdict}{', and marked as lopsided' * bool(setup.scenario.lopsided)}",
                ", ".join(f"{team or 'draws'} {findings.wins(team)}" for team in (*findings.teams, None)),
                findings.summary,
                f"won without trying: {', '.join(cowards) or 'never'}",
                *findings.failures,
                sep="\n  ",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), scenarios=sys.argv[2:])
