"""Who wins the stock scenarios between captains, and whether a side can win without trying.

`python -m tests.benchmarks.balance BATTLES [SCENARIO ...]` takes a sample of another size. The shares are those of
`hexwake simulate SCENARIO --battles BATTLES --seed 1000`.
"""

import sys

from desktop.captains.line_up import line_up
from desktop.captains.orders import fight
from desktop.lab.findings import Findings
from desktop.lab.runs import Run
from desktop.lab.trials import Trial
from desktop.lab.workers import Workers
from tests.desktop.captains.players import Fleeing, Idle
from tests.support import SCENARIOS, stock

SEED = 1000
BATTLES = 100
COWARDS = {"idle": Idle(), "fleeing": Fleeing()}


def cowards_that_win(setup, trial):
    sides = setup.scenario.sides
    battle, captains = line_up(setup, trial.seed, ("captain",) * len(sides))
    players = list(zip(sides, trial.levels, strict=True))
    for _ in fight(battle, {side.name: COWARDS.get(player, captains[side.name]) for side, player in players}):
        pass
    winner = battle.outcome.winner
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
                for coward in COWARDS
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
