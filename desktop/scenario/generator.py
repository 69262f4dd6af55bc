"""A starting map from a seed: a few bodies, drifts of asteroids and nebula, and a deployment zone at each end."""

from dataclasses import dataclass, replace
from math import cos, dist, sin, tau
from random import Random

from desktop.scenario.maps import Area, AreaKind, Celestial, Map, Mine, Spot
from desktop.space import shapes
from desktop.space.cells import Cells
from desktop.space.sight import BodyKind

_BODY_KINDS: tuple[BodyKind, ...] = ("planet", "moon", "moon", "gas giant", "moon", "planet")
_TRIES = 40


@dataclass(frozen=True)
class Recipe:
    seed: int = 1
    bodies: int = 2
    # Shares of the map, in percent.
    asteroids: int = 8
    nebula: int = 6
    mines: int = 0
    # How far from level 0 things may lie.
    levels: int = 0


def generate(plan: Map, recipe: Recipe) -> Map:
    """The same map with all that was on it, bar its background, made anew."""
    random, depth = Random(recipe.seed), max(1, plan.columns // 7)
    zones = (
        Area("west", "deployment", shapes.rectangle((1, 1), (depth, plan.rows)), name="West"),
        Area(
            "east",
            "deployment",
            shapes.rectangle((plan.columns - depth + 1, 1), (plan.columns, plan.rows)),
            name="East",
        ),
    )
    middle = Cells.block(plan.columns, plan.rows) - zones[0].cells - zones[1].cells

    def somewhere() -> Spot:
        column = random.randint(min(depth + 1, plan.columns), max(plan.columns - depth, min(depth + 1, plan.columns)))
        centre = plan.grid.centre((column, random.randint(1, plan.rows)))
        return plan.spot_at(centre, random.randint(-recipe.levels, recipe.levels))

    bodies: list[Celestial] = []

    def is_clear(spot: Spot, radius: float) -> bool:
        (x, y), (width, height) = plan.point(spot), plan.size
        inside = depth + radius <= x <= width - depth - radius and radius <= y <= height - radius
        return inside and all(dist((x, y), plan.point(body.at)) > radius + body.radius + 1 for body in bodies)

    for number in range(recipe.bodies):
        tries = (Celestial(f"body-{number + 1}", _BODY_KINDS[number % 6], somewhere()) for _ in range(_TRIES))
        bodies += [body for body in [next((b for b in tries if is_clear(b.at, float(b.radius))), None)] if body]
    spots = dict.fromkeys(spot for spot in (somewhere() for _ in range(recipe.mines * 4)) if is_clear(spot, 1))
    mines = (Mine(f"mine-{n}", at, random.choice(("small", "small", "large"))) for n, at in enumerate(spots, 1))

    areas = []
    shares: tuple[tuple[AreaKind, int], ...] = (("nebula", recipe.nebula), ("asteroids", recipe.asteroids))
    for kind, share in shares:
        cells, wanted = Cells(), min(len(middle) * 0.8, plan.columns * plan.rows * share / 100)
        for _ in range(_TRIES * 10):
            if len(cells) >= wanted:
                break
            cells = (cells | _drift(plan, random, somewhere(), wide=kind == "nebula")) & middle
        if cells:
            span = (-recipe.levels, recipe.levels) if recipe.levels else (-2, 2)
            areas.append(Area(kind, kind, cells, *span))
    return replace(plan, bodies=tuple(bodies), mines=tuple(mines)[: recipe.mines], labels=(), areas=(*areas, *zones))


def _drift(plan: Map, random: Random, start: Spot, wide: bool) -> Cells:
    """Overlapping blobs along a wandering line: a belt, or if they are wide, a cloud."""
    size = max(1.0, min(plan.columns, plan.rows) / (14 if wide else 30))
    (x, y), angle, cells = plan.point(start), random.uniform(0, tau), Cells()
    for _ in range(random.randint(3, 5) if wide else random.randint(5, 9)):
        radius = size * random.uniform(0.6, 1.4)
        corners = (plan.grid.cell_at((x + way * radius, y + way * radius)) for way in (-1, 1))
        cells |= shapes.ellipse(plan.grid, *corners)
        angle += random.uniform(-1.3, 1.3) if wide else random.uniform(-0.5, 0.5)
        x, y = x + 1.3 * size * cos(angle), y + 1.3 * size * sin(angle)
    return cells
