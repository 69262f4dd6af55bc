"""How one level of captain scores against another, with sides swapped on paired seeds and a draw as half.

python -m tests.benchmarks.strength SCENARIO LEVEL LEVEL [--battles N] [--seed N] [--jobs N]
python -m tests.benchmarks.strength --table [SCENARIO] [--battles N] [--seed N] [--jobs N]
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from time import perf_counter

from desktop.captains.levels import LEVELS
from desktop.exchange.library_files import read_scenario
from desktop.lab.shares import Share
from desktop.lab.trials import Failure, Trial, fight_trial
from desktop.lab.workers import Workers, cores
from tests.support import SCENARIOS, setup_of

DUELS = "fighter-duel", "cruiser-duel", "mirror-dogfight"
FIRST_SEED, BATTLES = 100_000, 400
STEPS = ("cadet", "random"), ("captain", "cadet"), ("admiral", "captain")
DUEL_TARGETS = dict(zip((*STEPS, ("captain", "random")), (0.85, 0.70, 0.65, 0.95), strict=True))
TARGETS = {"power": dict.fromkeys(STEPS, 0.60), "boarding": dict.fromkeys(STEPS, 0.60), "chase": dict.fromkeys(STEPS)}


def setup_named(name):
    if name in SCENARIOS:
        return setup_of(SCENARIOS[name])
    if not Path(name).is_file():
        sys.exit(f"There is no scenario {name!r}, and no such file. They are: {', '.join(SCENARIOS)}.")
    file = read_scenario(Path(name))
    return setup_of(file.scenario, file.designs)


def match(name, level, rival, battles=BATTLES, seed=FIRST_SEED, jobs=None, target=None):
    """Each seed is fought twice. `level` has the first side's alliance in one battle, and the rest in the other."""
    setup, started = setup_named(name), perf_counter()
    sides, job = setup.scenario.sides, partial(fight_trial, debriefed=False)
    trials = [
        Trial(n, seed + n // 2, tuple(level if (side.team == sides[0].team) != n % 2 else rival for side in sides))
        for n in range(battles)
    ]
    with Workers(jobs) as workers:
        # One job stays in this process, where it can be profiled.
        results = [job(setup, trial) for trial in trials] if jobs == 1 else list(workers.each(job, setup, trials))
    if failures := [str(result) for result in results if isinstance(result, Failure)]:
        sys.exit("\n".join(failures))
    scores = [0.5 if r.winner is None else float((r.winner == sides[0].team) != r.trial.number % 2) for r in results]
    score, seats = Share(sum(scores), battles), [Share(sum(scores[n::2]), len(scores[n::2])).rate for n in (0, 1)]
    verdict = "" if target is None else f", {'meets' if score.rate >= target else 'MISSES'} {target:.0%}"
    print(
        f"{name}: {level} scores {score} against {rival}{verdict}\n",
        f" {scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost from seed {seed};",
        f"{seats[0]:.0%} as {sides[0].team}, {seats[1]:.0%} against it\n",
        f" {sum(r.reached_limit for r in results) / battles:.1%} reached the turn limit;",
        f"{sum(r.turns for r in results) / battles:.1f} turns; {sum(r.fallbacks for r in results)} fallbacks;",
        f"{sum(r.seconds for r in results) / battles:.3f} processor s a battle; took {perf_counter() - started:.0f} s",
        flush=True,
    )
    return score


def table():
    """Each match that has a target, and those of the chase, which have none."""
    duels = dict.fromkeys(DUELS, DUEL_TARGETS)
    # A rule set's mirror match if it has one, and otherwise its first scenario.
    ranked = sorted(SCENARIOS.values(), key=lambda each: len({tuple(u.design for u in s.units) for s in each.sides}))
    firsts = {rules: next((each.id for each in ranked if each.rules == rules), None) for rules in TARGETS}
    for name, targets in (duels | {name: TARGETS[rules] for rules, name in firsts.items() if name}).items():
        yield from ((name, *levels, target) for levels, target in targets.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", nargs="?", help="a stock scenario or a file")
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=", ".join(LEVELS))
    parser.add_argument("--table", action="store_true", help="every match with a target, or those of one scenario")
    parser.add_argument("--battles", type=int, default=BATTLES)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    if given.battles < 2 or given.battles % 2:
        parser.error("battles come in pairs: give an even number")
    if given.table:
        matches = [each for each in table() if given.scenario in (None, each[0])]
    else:
        matches = [(given.scenario, *given.levels, None)] * (len(given.levels) == 2 and {*given.levels} <= {*LEVELS})
    if not matches:
        parser.error("give a scenario and two levels, or --table")
    for name, level, rival, target in matches:
        match(name, level, rival, given.battles, given.seed, given.jobs, target)


if __name__ == "__main__":
    main()
