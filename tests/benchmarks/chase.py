"""How the chase captain fares against itself and against random play."""

from collections import Counter

from desktop.battle.table_orders import FellBack
from desktop.play.match import play_out
from tests.support import stock

BATTLES = 40


def main():
    for name in ("run-for-the-jump", "broadsides-at-karrow"):
        for levels in (("captain", "captain"), ("captain", "random"), ("random", "captain")):
            battles = [play_out(stock(name), seed, levels).journal.battle_after() for seed in range(BATTLES)]
            wins = Counter(battle.outcome.winner or "draw" for battle in battles)
            rounds = sum(battle.time.turn for battle in battles) / BATTLES
            failures = sum(isinstance(event, FellBack) for battle in battles for event in battle.events)
            full = sum(battle.time.turn == battle.setup.scenario.turn_limit for battle in battles)
            length = f"{rounds:.1f} rounds, {full} reach the last"
            print(name, *levels, dict(sorted(wins.items())), f"{length}, {failures} fallbacks", flush=True)
