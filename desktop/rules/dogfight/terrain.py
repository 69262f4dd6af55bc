"""The free map as the rules look things up on it: areas, bodies, mines and edges."""

from collections.abc import Collection, Iterator, Sequence

from desktop.rules.dogfight.rulebook import Rulebook
from desktop.scenario.maps import Area, Celestial, Edge, Mine, Spot
from desktop.scenario.ruler import measure
from desktop.space.grid import Cell
from desktop.space.plane import Pose, within

MINE_REACH = 1


def pose_at(spot: Spot) -> Pose:
    return Pose(spot.x, spot.y, spot.level)


def spot_at(pose: Pose) -> Spot:
    return Spot(pose.x, pose.y, pose.level)


def _cell(book: Rulebook, pose: Pose) -> Cell:
    """A point on the right or bottom edge is in the last cell."""
    column, row = book.map.grid.cell_at((pose.x, pose.y))
    return column - (pose.x == book.map.columns), row - (pose.y == book.map.rows)


def areas_at(book: Rulebook, pose: Pose) -> list[Area]:
    cell = _cell(book, pose)
    return [area for area in book.map.areas if area.covers(cell, pose.level)]


def has_terrain(book: Rulebook) -> bool:
    return any(area.kind in book.terrain for area in book.map.areas)


def difficulty_along(book: Rulebook, trail: Sequence[Pose]) -> int:
    """By the densest point. Areas that overlap add their densities."""
    areas = [area for area in book.map.areas if area.kind in book.terrain]
    places = {(_cell(book, pose), pose.level) for pose in trail}
    densest = max(sum(book.terrain[area.kind][0] for area in areas if area.covers(*place)) for place in places)
    return book.density[max(0, min(densest, max(book.density)))]


def cover(book: Rulebook, one: Pose, other: Pose) -> int:
    """What the areas that either ship is in add to a shot."""
    kinds = {area.kind for pose in (one, other) for area in areas_at(book, pose)}
    return max((book.terrain[kind][1] for kind in kinds if kind in book.terrain), default=0)


def blocker(book: Rulebook, one: Pose, other: Pose) -> Celestial | None:
    near = any(_passes_near(one, other, body) for body in book.map.bodies)
    return measure(book.map, spot_at(one), spot_at(other)).blocker if near else None


def _passes_near(one: Pose, other: Pose, body: Celestial) -> bool:
    """A quick test, seen from above and with room to spare, that saves the exact one for most lines."""
    line, centre = complex(other.x - one.x, other.y - one.y), complex(body.at.x - one.x, body.at.y - one.y)
    along = min(max((centre / line).real, 0), 1) if line else 0
    return abs(centre - along * line) <= float(body.radius) + 0.1


def body_near(book: Rulebook, trail: Sequence[Pose], margin: float = 0) -> tuple[int, Celestial] | None:
    """The first point of a trail that is inside a body, or within a margin of one."""
    found = []
    for body in book.map.bodies:
        centre, reach = pose_at(body.at), float(body.radius) + margin
        if _could_reach(trail, centre, reach):
            found += [(n, body) for n, pose in enumerate(trail) if within(pose, centre, reach)][:1]
    return min(found, key=lambda each: each[0], default=None)


def mines_along(book: Rulebook, trail: Sequence[Pose], spent: Collection[str]) -> Iterator[Mine]:
    """A mine's zone reaches one unit across, and one level up and down."""
    for mine in book.map.mines:
        centre = pose_at(mine.at)
        if mine.id not in spent and _could_reach(trail, centre, MINE_REACH):
            near = (pose for pose in trail if abs(pose.level - centre.level) <= MINE_REACH)
            if any(within(pose._replace(level=centre.level), centre, MINE_REACH) for pose in near):
                yield mine


def _could_reach(trail: Sequence[Pose], centre: Pose, reach: float) -> bool:
    """A quick test: no two points of a trail are half a unit apart, seen from above."""
    return max(abs(centre.x - trail[0].x), abs(centre.y - trail[0].y)) <= reach + len(trail) / 2


def edges_crossed(book: Rulebook, pose: Pose) -> list[Edge]:
    plan = book.map
    beyond: dict[Edge, bool] = {
        "left": pose.x < 0,
        "right": pose.x > plan.columns,
        "top": pose.y < 0,
        "bottom": pose.y > plan.rows,
    }
    return [] if plan.floating else [edge for edge, crossed in beyond.items() if crossed]


def exit_taken(book: Rulebook, side_name: str, pose: Pose) -> Edge | None:
    side = book.scenario.side(side_name)
    return next((edge for edge in edges_crossed(book, pose) if side.may_disengage and edge in side.exit_edges), None)


def on_the_map(book: Rulebook, pose: Pose) -> Pose:
    if not edges_crossed(book, pose):
        return pose
    return pose._replace(x=float(min(max(pose.x, 0), book.map.columns)), y=float(min(max(pose.y, 0), book.map.rows)))
