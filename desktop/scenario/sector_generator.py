"""A sector from a seed. Every faction's slice of it is the same but for its names and scenery, so starts are fair."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from math import cos, sin, tau
from random import Random

from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import FLAVOURS, MOST_HOMES, Lane, Map, Spot, StarSystem
from desktop.scenario.sectors import blank_sector
from desktop.space.cells import LARGEST_MAP

HOME_INCOME, HUB_INCOME = 70, 40
LEAST_EACH, MOST_EACH = 3, 60
_FIRSTS = ("Al", "Bel", "Cor", "Dra", "Esk", "Fal", "Gir", "Hes", "Ith", "Jor", "Kel", "Lum", "Mar", "Nov", "Or", "Pyr")
_LASTS = ("ada", "bury", "dane", "eth", "far", "gate", "holm", "ion", "mere", "nix", "ora", "reach", "us", "wick")
_MARGIN = 5


@dataclass(frozen=True)
class SectorRecipe:
    seed: int = 1
    factions: int = 3
    # Systems for each faction, its home included. One more lies in the middle.
    systems_each: int = 4

    def __post_init__(self) -> None:
        if not (2 <= self.factions <= MOST_HOMES and LEAST_EACH <= self.systems_each <= MOST_EACH):
            raise ValueError(
                f"a sector is for 2 to {MOST_HOMES} factions, with {LEAST_EACH} to {MOST_EACH} systems each"
            )


def generate_sector(recipe: SectorRecipe, map_id: str = "sector", name: str = "Sector") -> Map:
    """Rings about a rich hub. Homes lie two lanes from it, so that fleets can meet on the second turn."""
    random, slices = Random(recipe.seed), recipe.factions
    names = _names(random)
    # Within one slice, each system's ring and its place along it. The first of the second ring is the home.
    places = [(1, 0), (2, 0), (2, 1)]
    outer = ((ring, step) for ring in count(3) for step in range(ring))
    places += [next(outer) for _ in range(recipe.systems_each - len(places))]
    rings = places[-1][0]
    gap = min(8.0 + slices, (LARGEST_MAP / 2 - _MARGIN) / (rings + 0.2))
    middle = round(gap * (rings + 0.2)) + _MARGIN

    hub = StarSystem("", next(names), Spot(middle, middle), HUB_INCOME, True, "gas giant")
    systems = {(0, 0, 0): hub}
    for ring, step in places:
        home, income = (ring, step) == (2, 0), random.choice((10, 15, 15, 20, 25))
        yard = home or (ring > 2 and step == 1)
        reach, along = gap * (ring + random.uniform(-0.15, 0.15)), (step + random.uniform(-0.12, 0.12)) / ring
        for part in range(slices):
            angle = tau * (part + along) / slices - tau / 4 * (slices == 2)
            at = Spot(round(middle + reach * sin(angle), 1), round(middle - reach * cos(angle), 1))
            system = StarSystem("", next(names), at, income, yard, random.choice(FLAVOURS))
            systems[part, ring, step] = (
                replace(system, income=HOME_INCOME, terrain="planet", home=part + 1) if home else system
            )
    ids = {key: fresh_id(system.name, ()) for key, system in systems.items()}

    lanes = []
    for ring, step in places:
        sideways = ring == 2 or random.random() < 0.6
        for part in range(slices):
            inner = (part, ring - 1, step * (ring - 1) // ring) if ring > 1 else (0, 0, 0)
            ends = [inner]
            if sideways and (ring > 1 or slices > 2):
                ends.append((part, ring, step + 1) if step + 1 < ring else ((part + 1) % slices, ring, 0))
            if (ring, step) == (2, 1):
                ends.append(((part + 1) % slices, 1, 0))
            lanes += [Lane(ids[part, ring, step], ids[end]) for end in ends if end in ids]
    placed = tuple(replace(system, id=ids[key]) for key, system in systems.items())
    return replace(blank_sector(map_id, name, 2 * middle, 2 * middle), systems=placed, lanes=tuple(lanes))


def _names(random: Random) -> Iterator[str]:
    names = [first + last for first, last in product(_FIRSTS, _LASTS)]
    random.shuffle(names)
    return (name + f" {lap}" * (lap > 1) for lap in count(1) for name in names)
