"""How often the captains take a crippled ship, by the size of the two parties.

python -m tests.benchmarks.prizes [SEEDS [FIRST_SEED]]
"""

import sys

from desktop.battle.logistics import ShipResult
from desktop.campaign import admiralty, orders
from desktop.play.campaign_fights import fight_in_memory
from tests.campaigns import FRIGATE, join, settle, ship, start
from tests.support import DESIGNS

# The prize, the troops aboard it, and the boarders.
CASES = (FRIGATE, 3, 4), (FRIGATE, 3, 6), (FRIGATE, 3, 10), ("meridian-cruiser", 5, 8), ("meridian-cruiser", 5, 10)


def boarding(prize, troops, boarders, seed):
    figures = {"troops_small": troops, "troops_medium": troops, "boarding_party": boarders, "troops_large": 12}
    figures |= {"casualties": 0}
    campaign = start([ship("x", "meridian-dreadnought", "b")], [ship("y", prize, "d")], seed=seed, **figures)
    engines = {system.value: boxes for system, boxes in DESIGNS[prize].boxes.items() if "warp" in system.value}
    settle(campaign, join(campaign, x="c", y="c"), "Blue", y=ShipResult(wear=engines))
    (encounter,) = campaign.state.encounters.values()
    campaign.apply(orders.Board(encounter.id), "Blue")
    battle = fight_in_memory(campaign.setup(encounter.id), campaign.battle_seed(encounter.id))
    return admiralty.odds(encounter.boarding), campaign.result_of(encounter.id, battle)


def main(seeds=20, first=100_000):
    for case in CASES:
        odds, results = zip(*(boarding(*case, seed) for seed in range(first, first + seeds)), strict=True)
        taken = sum(result.winner == "Blue" for result in results)
        lost = sum(hand.startswith("boarder") for result in results for hand in result.fallen) / seeds
        print(*case, f"odds {odds[0]}%: taken {taken} of {seeds}, {lost:.1f} boarders lost", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
