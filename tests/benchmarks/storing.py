"""The time to store the 2,000th order of a battle, against the 20th."""

from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from desktop.database.library import Library
from desktop.play.game import Game
from desktop.rules.impulse import orders
from tests.support import MERIDIAN, arena, form, unit

BATTLES, WINDOW = 5, 10


def store_times(library):
    """Two unarmed cruisers fly round and round, so that late orders are like early ones."""
    setup = arena(unit("a", MERIDIAN, "1515"), unit("b", MERIDIAN, "2815"))
    game = Game.start(
        library.battles,
        replace(setup, scenario=replace(setup.scenario, turn_limit=200)),
        {"Blue": "captain", "Gold": "captain"},
        1,
    )
    times = []
    while len(times) < 2000 + WINDOW:
        decision = game.battle.pending()
        if isinstance(decision, orders.EnergyDecision):
            order = orders.Allocate(decision.units[0], form(life_support=1, movement=16))
        else:
            order = game.battle.rules.safe_order(game.battle.view(decision.side), decision)
        began = perf_counter()
        game.apply(order)
        times.append(1000 * (perf_counter() - began))
    return times


def main():
    with TemporaryDirectory() as folder, Library(Path(folder, "hexwake.sqlite")) as library:
        battles = [store_times(library) for _ in range(BATTLES)]
    early, late = (median(t for times in battles for t in times[at - WINDOW : at + WINDOW]) for at in (20, 2000))
    print(f"20th order    {early:.2f} ms")
    print(f"2,000th order {late:.2f} ms  {late / early:.2f}x (target 1.5x)")
