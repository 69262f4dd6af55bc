"""The power rules: a turn with ten times the ships, and how gunboats fare with altitude and without.

`python -m tests.benchmarks.power [BATTLES [SEED]]`. Given a number of battles, it fights only the gunboats'.
"""

import sys
from collections import Counter
from dataclasses import replace
from statistics import mean, median, stdev
from time import process_time

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.common.fates import Status
from desktop.rules.power import events
from desktop.scenario.maps import Map
from tests.benchmarks.fleet import times
from tests.desktop.rules.power.squadron import meeting, ship
from tests.support import stock

FIRST_SEED, BATTLES, ROUNDS = 100_000, 20, 7
AFT = 4, 5, 6


def lines_abreast(units):
    """Cruisers six hexes apart, so that every one has a shot in the first turn."""

    def line(side, row, facing):
        return [ship(f"{side}{n}", f"{10 + n}{row}", facing, "zenith-cruiser") for n in range(units // 2)]

    return meeting(line("b", 23, "A"), line("g", 17, "D"), hex_map=Map(columns=70, rows=40))


def first_turn(units):
    """The captains' orders for it, and the seconds that they took to choose and to referee them."""
    battle, given = Battle.start(lines_abreast(units), seed=1), []
    start, began = battle.state, process_time()
    while battle.time.turn == 1 and (asked := battle.pending()):
        given.append(Captain().choose(battle.view(asked.side), asked))
        battle.apply(given[-1])
    return process_time() - began, (battle.setup, start, given), battle.events


def ten_times_the_units():
    rounds = []
    for _ in range(ROUNDS):
        # The small battle is played ten times a round, so that the machine's drift falls on both alike.
        played = {units: [first_turn(units) for _ in range(100 // units)] for units in (10, 100)}
        seconds = {units: [(whole, *times(*script)) for whole, script, _ in each] for units, each in played.items()}
        rounds.append({units: list(map(mean, zip(*each, strict=True))) for units, each in seconds.items()})
    for units, ((_, (_, _, given), log), *_) in played.items():
        firing = {event.unit for event in log if isinstance(event, events.Fired)}
        hits = sum(isinstance(event, events.Struck) for event in log)
        print(f"{units:4} units: {len(given)} orders, {len(firing)} ships fire, {hits} hits")
    for part, name in enumerate(("Captains and referee", "Referee", "Storing")):
        small, large = (1000 * median(each[units][part] for each in rounds) for units in (10, 100))
        ratio = median(each[100][part] / each[10][part] for each in rounds)
        print(f"  {name}: {small:.0f} ms and {large:.0f} ms, {ratio:.1f}x")


def gunboats(options, battles, first_seed):
    setup = stock("gunboat-screen")
    plan = setup.scenario.map
    if "no altitude" in options:
        plan = replace(plan, bodies=tuple(replace(body, at=body.at._replace(level=0)) for body in plan.bodies))
    setup = replace(setup, scenario=replace(setup.scenario, map=plan, options=options))
    boats = {unit.id for _, unit in setup.scenario.placements() if setup.designs[unit.design].role == "gunboat"}
    survived, struck, results = [], Counter(), Counter()
    for seed in range(first_seed, first_seed + battles):
        battle = Battle.start(setup, seed)
        for _ in fight(battle, {side.name: Captain.for_battle("captain", seed) for side in setup.scenario.sides}):
            pass
        survived.append(mean(battle.state.world.ships[boat].status is not Status.DESTROYED for boat in boats))
        struck.update(e.hit.shield in AFT for e in battle.events if isinstance(e, events.Struck) and e.hit.by in boats)
        results[battle.outcome.winner] += 1
    score = (results[setup.scenario.sides[0].name] + results[None] / 2) / battles
    margin = 1.96 * stdev(survived) / battles**0.5
    print(
        f"{', '.join(options) or 'altitude'}: {mean(survived):.0%} ± {margin:.0%} of gunboats"
        f" survive, {struck[True] / struck.total():.0%} of their hits are aft, and their side scores {score:.0%}",
        flush=True,
    )


def main(battles=None, first_seed=FIRST_SEED):
    if battles is None:
        ten_times_the_units()
    for options in (("no altitude",), (), ("slanted moves",)):
        gunboats(options, battles or BATTLES, first_seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
