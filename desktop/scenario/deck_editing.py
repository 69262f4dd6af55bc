"""Laying out a deck plan: where wall ends and doors come to rest, and how a group is turned."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from math import atan2, degrees, dist, floor

from desktop.scenario.deck_plan import set_in
from desktop.scenario.deck_things import DOOR_WIDTHS, Cover, Door, Wall
from desktop.scenario.editing import Thing, new_id
from desktop.scenario.maps import FREE_DECIMALS, Area, Celestial, Label, Map, Mine, Spot
from desktop.space import shapes
from desktop.space.grid import Grid, Point
from desktop.space.plane import direction
from desktop.space.walls import along, between, gap, nearest


def _spot(point: Point) -> Spot:
    return Spot(round(point[0], FREE_DECIMALS), round(point[1], FREE_DECIMALS))


def _stepped(length: float, step: float) -> float:
    return floor(length / step + 0.500001) * step if step else length


def wall_end(plan: Map, point: Point, reach: float, besides: Collection[str] = ()) -> Spot:
    """Where a wall drawn to a point ends: on another's end within reach, else on the grid, else on another wall."""
    others = [wall for wall in plan.walls if wall.id not in besides]
    if ends := [end for wall in others for end in wall.ends if dist(end, point) <= reach]:
        return _spot(min(ends, key=lambda end: dist(end, point)))
    step = plan.grid_spacing * plan.snap
    on_grid = _stepped(point[0], step), _stepped(point[1], step)
    wall = _nearest_wall(others, point, reach)
    return _spot(nearest(on_grid, *wall.ends) if wall else on_grid)


def _nearest_wall(walls: Iterable[Wall], point: Point, reach: float) -> Wall | None:
    wall = min(walls, key=lambda wall: gap(point, *wall.ends), default=None)
    return wall if wall and gap(point, *wall.ends) <= reach else None


def new_walls(plan: Map, corners: Iterable[Spot], taken: Collection[str]) -> list[Wall]:
    """From corner to corner, but for where a wall runs already."""
    walls, ids = list[Wall](), set(taken)
    for start, end in pairwise(corners):
        there = (all(gap(spot[:2], *wall.ends) < 0.02 for spot in (start, end)) for wall in (*plan.walls, *walls))
        if start != end and not any(there):
            walls.append(Wall(new_id("wall", ids), start, end))
            ids.add(walls[-1].id)
    return walls


def room_corners(one: Spot, other: Spot) -> list[Spot]:
    return [one, Spot(other.x, one.y), other, Spot(one.x, other.y), one]


def hung(plan: Map, door: Door, point: Point, reach: float) -> Door | None:
    """A door set in the wall nearest a point, and no wider than it. None if no wall within reach has room."""
    wall = _nearest_wall((wall for wall in plan.walls if dist(*wall.ends) >= DOOR_WIDTHS[0]), point, reach)
    if wall is None:
        return None
    length = dist(*wall.ends)
    width = min(door.width, floor(length * 100) / 100)
    wanted = _stepped(along(point, *wall.ends) * length, plan.grid_spacing * plan.snap / 2)
    middle = between(*wall.ends, min(max(wanted, width / 2), length - width / 2) / length)
    heading = round(degrees(atan2(wall.to.y - wall.at.y, wall.to.x - wall.at.x)), 1) % 180
    return replace(door, at=_spot(middle), heading=round(heading, 1), width=max(width, DOOR_WIDTHS[0]))


def with_their_doors(plan: Map, group: Iterable[Thing]) -> list[Thing]:
    """These things, and the doors in the walls among them."""
    chosen = {thing.id: thing for thing in group}
    walls = [thing for thing in chosen.values() if isinstance(thing, Wall)]
    doors = {door.id: door for door in plan.doors if any(set_in(door, wall) for wall in walls)}
    return list((doors | chosen).values())


def middle_of(plan: Map, group: Iterable[Thing]) -> Point:
    """The point of the grid that a group with walls in it turns about."""
    points = [end for thing in group if isinstance(thing, Wall) for end in thing.ends]
    x, y = (_stepped((min(each) + max(each)) / 2, plan.grid_spacing * plan.snap) for each in zip(*points, strict=True))
    return x, y


def turned(plan: Map, group: Iterable[Thing], angle: float) -> list[Thing]:
    """Things turned clockwise: as one piece if there are walls among them, or else each where it stands."""
    turning = [thing for thing in with_their_doors(plan, group) if not isinstance(thing, Area | Celestial | Mine)]
    as_one = any(isinstance(thing, Wall) for thing in turning)
    (x, y), (sine, up) = middle_of(plan, turning) if as_one else (0, 0), direction(angle)

    def swung(spot: Spot) -> Spot:
        across, down = spot.x - x, spot.y - y
        return _spot((x - across * up - down * sine, y + across * sine - down * up)) if as_one else spot

    return [
        replace(thing, at=swung(thing.at), to=swung(thing.to))
        if isinstance(thing, Wall)
        else replace(thing, at=swung(thing.at), heading=round((thing.heading + angle) % 360, 1) % 360)
        for thing in turning
    ]


def starting_deck(name: str) -> Map:
    """A small ship to build on: an airlock aft, a corridor between four rooms, and a bridge forward."""
    plan = Map("map", name, 44, 24, Grid("square"), millimetres=10, unit="m", grid_spacing=1, snap=True, indoors=True)
    runs = (
        ((8, 3), (32, 3), (41, 9), (41, 15), (32, 21), (8, 21), (8, 3)),
        ((8, 9), (2, 9), (2, 15), (8, 15)),
        *(((8, y), (32, y)) for y in (10, 14)),
        *(((20, y), (20, y + 7)) for y in (3, 14)),
        ((32, 3), (32, 21)),
    )
    for run in runs:
        walls = new_walls(plan, (Spot(*corner) for corner in run), {wall.id for wall in plan.walls})
        plan = replace(plan, walls=(*plan.walls, *walls))
    ways = (8, 12, 90), (32, 12, 90), (14, 10, 0), (26, 10, 0), (14, 14, 0), (26, 14, 0), (20, 6, 90), (20, 18, 90)
    rooms = {"Hold": (14, 4), "Quarters": (26, 4), "Engines": (14, 20), "Stores": (26, 20)}
    return replace(
        plan,
        doors=tuple(Door(f"door-{n}", Spot(x, y), heading) for n, (x, y, heading) in enumerate(ways, 1)),
        cover=(Cover("cover-1", Spot(11, 6.5)), Cover("cover-2", Spot(11, 17.5), 0, 3, 2, "high")),
        labels=tuple(Label(f"label-{n}", Spot(*at), text) for n, (text, at) in enumerate(rooms.items(), 1)),
        areas=(
            Area("airlock", "deployment", shapes.rectangle((3, 10), (8, 15)), name="Airlock"),
            Area("bridge", "objective", shapes.rectangle((35, 10), (40, 15)), name="Bridge"),
        ),
    )
