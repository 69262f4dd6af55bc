"""The lab's “Suggest a price” for each stock character against the marine, between captains.

python -m tests.benchmarks.boarding_prices [DESIGN ...]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop.database.library import Library
from desktop.lab.balancing import Attempt, search
from desktop.lab.matchups import matchup, suggested_price
from desktop.lab.runs import Run
from desktop.lab.trials import fight_trial
from ship_sheets.personal.points import estimate_points
from tests.support import DESIGNS

YARDSTICK, BATTLES, SEED = "marine", 40, 1000


def in_this_process(setup, trials):
    return (fight_trial(setup, trial) for trial in trials)


def main(names=()):
    characters = [name for name, design in DESIGNS.items() if design.kind == "character" and name != YARDSTICK]
    with TemporaryDirectory() as folder, Library(Path(folder) / "prices.sqlite") as library:
        for design in (DESIGNS[name] for name in names or characters):
            pair = matchup(library, design, YARDSTICK, "boarding")
            steps = search(Run(pair.duel, ("captain", "captain"), BATTLES, SEED), pair.dial, in_this_process)
            attempts = [step for step in steps if isinstance(step, Attempt)]
            scores = ", ".join("{} v {} {:.0%}".format(*pair.odds(each.value), each.score.rate) for each in attempts)
            prices = f"costs {design.points}, estimate {estimate_points(design)}, lab {suggested_price(attempts)}"
            print(f"{design.id}: {prices} ({scores})", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
