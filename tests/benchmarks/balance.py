"""Who wins the stock scenarios between captains, on seeds that the designs were not tuned on."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from desktop.play.match import play_out
from tests.support import SCENARIOS, stock

SEEDS = range(1000, 1200)


def result(scenario, seed):
    battle = play_out(stock(scenario), seed, ["captain"] * 2).journal.battle_after()
    return battle.outcome.winner or "draw", battle.time.turn


def main():
    with ProcessPoolExecutor() as pool:
        for scenario in SCENARIOS:
            winners, turns = zip(*pool.map(result, [scenario] * len(SEEDS), SEEDS), strict=True)
            shares = ", ".join(f"{name} {count / len(SEEDS):.1%}" for name, count in sorted(Counter(winners).items()))
            print(f"{scenario:17} {shares}; {sum(turns) / len(SEEDS):.1f} turns")
