"""The processor time of the referee and of each level of captain, taken apart."""

from time import process_time

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from tests.support import stock

BATTLES, FIRST_SEED = 10, 100_000


def thinking(name):
    """Each level plays both sides. A first battle, which fills the tables of odds, is not counted."""
    setup = stock(name)
    for level in ("cadet", "captain", "admiral"):
        thoughts, rulings = [], []
        for seed in range(FIRST_SEED - 1, FIRST_SEED + BATTLES):
            battle, captain = Battle.start(setup, seed), Captain.for_battle(level, seed)
            while decision := battle.pending():
                started = process_time()
                order = captain.choose(battle.view(decision.side), decision)
                chosen = process_time()
                battle.apply(order)
                if seed >= FIRST_SEED:
                    thoughts.append(chosen - started)
                    rulings.append(process_time() - chosen)
        thought, ruling = (1000 * sum(each) / BATTLES for each in (thoughts, rulings))
        print(
            f"{name}, {level} on both sides: {thought:.0f} ms a battle, {thought / ruling:.1f} times the referee's",
            f"{ruling:.0f} ms; the longest decision took {1000 * max(thoughts):.0f} ms",
            flush=True,
        )


def main():
    thinking("mirror-chase")
