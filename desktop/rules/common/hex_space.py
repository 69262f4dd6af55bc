"""Altitude and terrain on a hex map, as far as they are the same under every rule set."""

from collections.abc import Iterator

from desktop.scenario.battlefield import HexField
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Scenario, Side
from desktop.scenario.validation import Problem
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.line_of_fire import Stretch, stretches

ALTITUDE_OPTIONS = {
    "slanted moves": "Slanted moves: a hex ahead and a level for one point",
    "round range up": "Round slant ranges up",
}


def climb_refusal(
    level: int, slanted: bool, climbed: bool, altitude: bool, slanted_moves: bool, highest: int = HIGHEST_LEVEL
) -> str | None:
    """The rule that a step to `level` breaks, if any. `climbed` says that the last step was a climb or a dive."""
    if not altitude:
        return "This scenario has no altitude."
    if slanted and not slanted_moves:
        return "This scenario has no slanted moves."
    if not slanted and climbed:
        return "A unit may not climb or dive twice in a row."
    return f"Levels run from -{highest} to +{highest}." if abs(level) > highest else None


def asteroids_between(field: HexField, start: Place, end: Place) -> int:
    """The asteroid hexes on a line of fire. Two that it runs between count as one."""
    painted = [area for area in field.plan.areas if area.kind == "asteroids"]

    def rocky(piece: Stretch) -> bool:
        areas = (area for area in painted if area.low <= piece.highest and piece.lowest <= area.high)
        return any(field.grid.cell(hex) in area.cells for area in areas for hex in piece.hexes)

    return sum(map(rocky, stretches(start, end))) if painted else 0


def mine_zone(mine: Place) -> list[Place]:
    """The mine's hex and the six around it, at its level and one up and down."""
    hexes = (mine.hex, *map(mine.hex.neighbour, range(6)))
    return [Place(hex, mine.level + rise) for hex in hexes for rise in (-1, 0, 1)]


def reaches(place: Place, waypoint: Place) -> bool:
    """A waypoint is reached from within a hex and a level."""
    return place.hex.distance(waypoint.hex) <= 1 and abs(place.level - waypoint.level) <= 1


def deployment_spots(field: HexField, side: Side, highest: int) -> Iterator[Spot]:
    """Each hex of a side's zone that a unit can start in, at the open level nearest to 0."""
    plan = field.plan
    if (zone := plan.area(side.zone)) is None:
        return
    levels = sorted((level for level in range(zone.low, zone.high + 1) if abs(level) <= highest), key=abs)
    for cell in zone.cells:
        if plan.floating or plan.has_cell(cell):
            spots = (Spot(*cell, level) for level in levels)
            if spot := next((spot for spot in spots if not field.body_at(plan.place(spot))), None):
                yield spot


def off_the_plane(scenario: Scenario) -> Iterator[Problem]:
    """All that lies off level 0, for a scenario with no altitude."""
    plan, flat = scenario.map, "but the scenario has no altitude"
    for _, unit in scenario.placements():
        if any(spot.level for spot in (unit.at, *unit.waypoints)):
            yield Problem(f"{unit.name} or its route is off level 0, {flat}.", unit.id)
    for body in (body for body in plan.bodies if body.at.level):
        yield Problem(f"A {body.kind} is at level {body.at.level:+}, {flat}.", body.id)
    for mine in (mine for mine in plan.mines if mine.at.level):
        yield Problem(f"A mine is at level {mine.at.level:+}, {flat}.", mine.id)
    needed = {goal.zone for side in scenario.sides for goal in side.goals}
    for area in (area for area in plan.areas if not area.low <= 0 <= area.high):
        what = area.name or f"An area of the kind “{area.kind}”"
        yield Problem(f"{what} does not reach level 0, {flat}.", area.id, warning=area.id not in needed)
