"""Where the ships that a side has bought are to start."""

from desktop.rules.common.hex_space import deployment_spots
from desktop.rules.power.rulebook import BattleBook
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Setup, Side


def open_spots(setup: Setup, side: Side) -> tuple[list[Spot], list[Spot]]:
    """Every spot of its zone that a ship can start in, and those that are clear of mines and asteroids."""
    book = BattleBook.of(setup)
    places = {spot: book.map.plan.place(spot) for spot in deployment_spots(book.map, side, book.highest)}
    return list(places), [
        s for s, at in places.items() if at not in book.mine_zones and not book.map.painted("asteroids", at)
    ]
