"""Who wins the stock scenarios between captains, and whether a side can win without trying.

`python -m tests.benchmarks.balance BATTLES [SCENARIO ...]` takes a sample of another size.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from desktop.battle.table_orders import FellBack
from tests.desktop.captains.players import Fleeing, Idle, fought, happened
from tests.support import SCENARIOS, SKIRMISHES

FIRST_SEED = 1000
SKIRMISH_BATTLES, OTHER_BATTLES = 200, 20


def result(scenario, seed):
    battle = fought(scenario, seed)
    return battle.outcome.winner or "draw", battle.time.turn, len(happened(battle, FellBack))


def cowards_that_win(scenario):
    return [
        f"{type(coward).__name__.lower()} {side.name}"
        for coward in (Idle(), Fleeing())
        for seat, side in enumerate(SCENARIOS[scenario].sides)
        if fought(scenario, FIRST_SEED, *(coward if n == seat else "captain" for n in range(2))).outcome.winner
        == side.team
    ]


def main(battles=None, scenarios=()):
    with ProcessPoolExecutor() as pool:
        for scenario in scenarios or SCENARIOS:
            count = battles or (SKIRMISH_BATTLES if scenario in SKIRMISHES else OTHER_BATTLES)
            cowards, seeds = pool.submit(cowards_that_win, scenario), range(FIRST_SEED, FIRST_SEED + count)
            winners, turns, fallbacks = zip(*pool.map(result, repeat(scenario), seeds), strict=True)
            shares = ", ".join(f"{name} {wins / count:.1%}" for name, wins in sorted(Counter(winners).items()))
            print(
                f"{scenario:17} {shares} of {count}; {sum(turns) / count:.1f} turns; {sum(fallbacks)} fallback orders;",
                f"won without trying: {', '.join(cowards.result()) or 'never'}",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), scenarios=sys.argv[2:])
