"""Where the processor time of an impulse battle goes: to the referee, or to each kind of a captain's decisions.

`python -m tests.benchmarks.thinking SCENARIO LEVEL BATTLES` measures another.
"""

import sys
from collections import defaultdict
from statistics import median, quantiles
from time import process_time

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from tests.support import stock

SEED = 100_000
RUNS = ("fighter-duel", "captain", 100), ("cruiser-duel", "captain", 20), ("fleet-action", "admiral", 1)


class Timed:
    def __init__(self, captain, times):
        self.captain, self.times = captain, times

    def choose(self, view, decision):
        started = process_time()
        order = self.captain.choose(view, decision)
        self.times[type(decision).__name__.removesuffix("Decision").lower()].append(process_time() - started)
        return order


def spread(times):
    slow = quantiles(times, n=20, method="inclusive")[-1] if times[1:] else times[0]
    return f"median {1000 * median(times):.1f} ms, 95% under {1000 * slow:.1f} ms, longest {1000 * max(times):.0f} ms"


def measure(scenario, level, battles):
    setup, times, started = stock(scenario), defaultdict(list), process_time()
    for seed in range(SEED, SEED + battles):
        player = Timed(Captain.for_battle(level, seed), times)
        for _ in fight(Battle.start(setup, seed), {side.name: player for side in setup.scenario.sides}):
            pass
    every = [time for each in times.values() for time in each]
    whole, thought = (process_time() - started) / battles, sum(every) / battles
    print(f"{scenario}, {battles} between {level}s: {whole:.3f} processor s a battle")
    print(f"  referee {whole - thought:.3f} s, captains {thought:.3f} s")
    for kind, each in (("every", every), *sorted(times.items())):
        print(f"  {kind} decision: {len(each) / battles:.0f} a battle, {spread(each)}", flush=True)


def main():
    for run in RUNS:
        measure(*run)


if __name__ == "__main__":
    measure(sys.argv[1], sys.argv[2], int(sys.argv[3])) if sys.argv[1:] else main()
