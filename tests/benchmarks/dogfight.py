"""The preview of a dragged move against icepool, and the dogfight captain against random orders."""

from random import Random
from statistics import median
from time import process_time

import icepool

from desktop.play.match import play_out
from desktop.rules.dogfight.preview import move_towards, preview_move
from desktop.scenario.scenario import Side
from tests.desktop.rules.dogfight.flying import HIGH, Flight, ship, skirmish
from tests.support import stock

DRAGS, BATTLES = 2000, 40


def uncached_icepool(dice, difficulty):
    """The same question as the preview asks, put to icepool afresh."""
    start = process_time()
    rest = icepool.Die(range(1, 7)).pool(dice - 1)
    mishap, wild = rest.lowest(dice - 2).sum(), icepool.Die(range(1, 7)).explode(depth=difficulty // 6 + 1)
    others = rest.sum()
    wild.map(lambda face: mishap if face == 1 else others + face).probability(">=", difficulty)
    return process_time() - start


def dragging():
    fight, random = Flight(stock("three-on-one")).declare(), Random(1)
    book, world, viper = fight.book, fight.world, fight["viper"]
    points = [(viper.pose.x + random.uniform(-5, 15), viper.pose.y + random.uniform(-12, 12)) for _ in range(DRAGS)]
    reference = median(uncached_icepool(7, 20) for _ in range(9))
    start = process_time()
    for point in points:
        preview_move(book, world, move_towards(book, viper, point, HIGH))
    each = (process_time() - start) / DRAGS
    print(f"A drag's preview: {each * 1000:.2f} ms, {each / reference:.2f} of icepool's {reference * 1000:.1f} ms")


def captain_against_random():
    def pair(name, x, heading):
        return Side(name, tuple(ship(f"{name} {y}", "shrike-interceptor", x, y, heading) for y in (47, 53)))

    setup, results = skirmish(pair("Blue", 30, 90), pair("Gold", 70, 270), turn_limit=15), []
    for seed in range(BATTLES):
        levels = ("random", "captain") if seed % 2 else ("captain", "random")
        winner = play_out(setup, seed, levels).journal.battle_after().outcome.winner
        results.append(winner and levels[winner == "Gold"])
    print(f"Captain against random: {results.count('captain')} won and {results.count('random')} lost of {BATTLES}")


def main():
    dragging()
    captain_against_random()


if __name__ == "__main__":
    main()
