"""Where a bought force starts on a free map."""

from collections.abc import Sequence
from math import dist
from statistics import fmean

from desktop.rules.dogfight import terrain
from desktop.rules.dogfight.deployment import deployment_spots
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.scenario.maps import Spot
from desktop.scenario.ruler import heading_towards
from desktop.scenario.scenario import Setup, Side
from desktop.space.grid import Point

SPACING = 4
# Room enough to turn away from a body.
CLEARANCE = 8


def free_starts(setup: Setup, side: Side, units: int) -> list[tuple[Spot, float]]:
    """Spots from the middle of the zone outwards, safe and apart as far as there is room, each facing the enemy."""
    book, plan = Rulebook.of(setup), setup.scenario.map
    spots = list(deployment_spots(book, side))
    middle = _middle([plan.point(spot) for spot in spots])
    ranked = sorted(spots, key=lambda spot: dist(plan.point(spot), middle))
    taken = [plan.point(unit.at) for _, unit in setup.scenario.placements()]
    chosen: list[Spot] = []
    for careful, spacing in ((True, SPACING), (True, 1), (False, 1)):
        for spot in ranked:
            if len(chosen) == units:
                break
            if all(dist(plan.point(spot), other) >= spacing for other in taken) and (not careful or _safe(book, spot)):
                chosen.append(spot)
                taken.append(plan.point(spot))
    chosen += [ranked[number % len(ranked)] for number in range(units - len(chosen))]
    enemies = []
    for other in (other for other in setup.scenario.sides if other.team != side.team):
        enemies += [plan.point(unit.at) for unit in other.units]
        if other.budget and (zone := plan.area(other.zone)):
            enemies.append(plan.grid.centre(zone.cells.middle))
    return [(spot, heading_towards(plan, spot, min(enemies, key=lambda at: dist(at, spot[:2])))) for spot in chosen]


def _middle(points: Sequence[Point]) -> Point:
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def _safe(book: Rulebook, spot: Spot) -> bool:
    trail = [terrain.pose_at(spot)]
    in_danger = terrain.body_near(book, trail, CLEARANCE) or any(terrain.mines_along(book, trail, ()))
    return not in_danger and not terrain.difficulty_along(book, trail)
