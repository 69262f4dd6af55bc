"""Whether the stock designs of a rule set are worth their points, by the lab's fights between captains.

python -m tests.benchmarks.prices RULES [DESIGN ...] [--against DESIGN] [--battles N] [--seed N] [--jobs N]

Each design meets each other at equal points. With `--against`, the lab suggests a price against that one instead.
"""

import argparse
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop.database.library import Library
from desktop.lab.balancing import Attempt, search
from desktop.lab.findings import Findings
from desktop.lab.matchups import matchup, opponents, suggested_price
from desktop.lab.runs import Run
from desktop.lab.workers import Workers, cores
from tests.support import DESIGNS

CAPTAINS = "captain", "captain"


def meet(pair, given, workers):
    setup = pair.at_price(pair.design.points)
    findings = Findings(setup.scenario)
    for result in Run(setup, CAPTAINS, given.battles, given.seed).results(workers.fight):
        findings.add(result)
    ours, theirs = pair.odds(pair.design.points)
    print(
        f"{ours} {pair.design.id} ({ours * pair.design.points}) against {theirs} {pair.opponent.id}",
        f"({theirs * pair.opponent.points}): {findings.score(findings.teams[0])} in {findings.mean_turns:.1f} turns",
        *findings.failures,
        flush=True,
    )


def price(pair, given, workers):
    steps = search(Run(pair.duel, CAPTAINS, given.battles, given.seed), pair.dial, workers.fight)
    attempts = [step for step in steps if isinstance(step, Attempt)]
    tried = ", ".join("{} to {} scores {:.0%}".format(*pair.odds(each.value), each.score.rate) for each in attempts)
    print(f"{pair.design.id} ({pair.design.points}) is worth {suggested_price(attempts)}: {tried}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules")
    parser.add_argument("designs", nargs="*", metavar="DESIGN", help="all of the rule set's, if none is named")
    parser.add_argument("--against", metavar="DESIGN")
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    with TemporaryDirectory() as folder, Library(Path(folder, "prices.db")) as library, Workers(given.jobs) as workers:
        stock = sorted((each.id for each in opponents(library, given.rules)), key=lambda name: DESIGNS[name].points)
        if unknown := {*given.designs, given.against} - {*stock, None}:
            parser.error(f"there is no {', '.join(sorted(unknown))}. The designs are: {', '.join(stock)}")
        names = given.designs or stock
        if given.against:
            for name in (name for name in names if name != given.against):
                price(matchup(library, DESIGNS[name], given.against, given.rules), given, workers)
        else:
            for name, other in combinations(names, 2):
                meet(matchup(library, DESIGNS[name], other, given.rules), given, workers)


if __name__ == "__main__":
    main()
