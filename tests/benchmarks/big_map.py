"""A large map with terrain and a crowd of counters, the same on every run."""

from random import Random

from desktop.scenario.generator import Recipe, generate
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Placement, Scenario, Side
from tests.support import DESIGNS, setup_of


def big_setup(columns, rows, counters):
    plan, random = (
        generate(Map("big-map", "Big map", columns, rows), Recipe(1, bodies=6, asteroids=12, nebula=10, mines=20)),
        Random(1),
    )

    def unit(number):
        at = Spot(random.randint(1, columns), random.randint(1, rows))
        return Placement(f"unit-{number}", f"Unit {number}", random.choice(list(DESIGNS)), at, 60 * random.randrange(6))

    sides = tuple(
        Side(name, tuple(map(unit, range(first, counters, 2)))) for first, name in enumerate(("Blue", "Gold"))
    )
    return setup_of(Scenario("big", "Big", "impulse", plan, sides, 10))
