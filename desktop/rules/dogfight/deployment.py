"""Putting a scenario's craft on the map, and what these rules require of a scenario."""

from collections.abc import Iterator

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.dogfight import movement, terrain
from desktop.rules.dogfight.round_steps import escape_range
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import ALL_OUT, Habits, Ship, World
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Placement, Setup, Side
from desktop.scenario.validation import Problem
from desktop.space.plane import Pose, range_between
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft
from ship_sheets.sheet import Damage


def craft_in(setup: Setup) -> dict[str, Craft]:
    return setup.craft


def deploy(setup: Setup) -> World:
    book = Rulebook.of(setup)
    ships = {
        unit.id: ship_for(book, side.name, unit, setup.craft_of(unit)) for side, unit in book.scenario.placements()
    }
    return World(Time(), ships, {side.name: Habits() for side in book.scenario.sides})


def ship_for(book: Rulebook, side: str, unit: Placement, craft: Craft, condition: Condition | None = None) -> Ship:
    """A placement's speed is its level, from 0 for full stop to 4 for all-out. Damage may hold it lower."""
    ship = Ship(
        unit.id, unit.name, side, craft, _pose(unit), 0, 0, condition=condition or unit.condition or Condition()
    )
    speed = min(unit.speed, movement.top_speed(book, ship))
    return replace(ship, speed=speed, flown=book.full_distance(craft, speed))


def _pose(unit: Placement) -> Pose:
    return Pose(*unit.at, unit.heading).rounded()


def craft_problems(craft: Craft) -> Iterator[str]:
    """Why a craft cannot be played, each as words that follow its name."""
    if craft.space is None:
        yield "it has no Space, which a dogfight needs"
    yield from (f"{weapon.name} has no range" for weapon in craft.weapons if weapon.fires and weapon.range is None)


def setup_problems(setup: Setup) -> Iterator[Problem]:
    book, craft = Rulebook.of(setup), craft_in(setup)
    for name, design in setup.designs.items():
        faults = craft_problems(craft[name]) if name in craft else ["it has no dice codes, so it cannot dogfight"]
        yield from (Problem(f"{design.name}: {fault}.") for fault in faults)
    placements = list(book.scenario.placements())
    all_placed = not any(side.budget for side in book.scenario.sides)
    for side, unit in placements:
        yield from (Problem(f"{unit.name}: {fault}.", unit.id) for fault in _placement_problems(book, unit))
        if any(terrain.mines_along(book, [_pose(unit)], ())):
            yield Problem(f"{unit.name} starts in the zone of a mine.", unit.id, warning=True)
        enemies = [each for other, each in placements if other.team != side.team and each.design in craft]
        far = [range_between(_pose(unit), _pose(each)) > escape_range(craft[each.design]) for each in enemies]
        if far and all(far) and all_placed and book.scenario.may_fly_off(side.name):
            text = f"{unit.name} starts beyond twice every enemy's range, and escapes if it ends two rounds so."
            yield Problem(text, unit.id, warning=True)
    for index, side in enumerate(book.scenario.sides):
        if side.budget > 0 and book.map.area(side.zone) and not next(deployment_spots(book, side), None):
            yield Problem(f"The zone of {side.name} has no place that a craft could start in.", side.zone, index)
    if not book.altitude:
        yield from _off_the_plane(book)


def deployment_spots(book: Rulebook, side: Side) -> Iterator[Spot]:
    """The middle of each square of a side's zone that a craft can start in, at the open level nearest to 0."""
    if (zone := book.map.area(side.zone)) is None:
        return
    levels = sorted((level for level in range(zone.low, zone.high + 1) if book.altitude or not level), key=abs)
    for cell in (cell for cell in zone.cells if book.map.floating or book.map.has_cell(cell)):
        spots = (Spot(*book.map.grid.centre(cell), level) for level in levels)
        if spot := next((spot for spot in spots if not terrain.body_near(book, [terrain.pose_at(spot)])), None):
            yield spot


def _placement_problems(book: Rulebook, unit: Placement) -> Iterator[str]:
    if not 0 <= unit.speed <= ALL_OUT:
        yield f"its speed is a level from 0 (full stop) to {ALL_OUT} (all-out), not {unit.speed}"
    if inside := terrain.body_near(book, [_pose(unit)]):
        yield f"it starts inside {inside[1].label}"
    if not book.altitude and any(spot.level for spot in (unit.at, *unit.waypoints)):
        yield "it or its route is off level 0, but the scenario has no altitude"
    if unit.condition and unit.condition.level == "dead in space":
        yield "only in a chase is a craft dead in space"
    if unit.aboard is not None:
        yield "in a dogfight no craft starts aboard another"
    if unit.damage != Damage():
        yield "a D6 craft has no boxes to cross off"


def _off_the_plane(book: Rulebook) -> Iterator[Problem]:
    flat = "but the scenario has no altitude"
    for body in (body for body in book.map.bodies if body.at.level):
        yield Problem(f"A {body.kind} is at level {body.at.level:+}, {flat}.", body.id)
    for mine in (mine for mine in book.map.mines if mine.at.level):
        yield Problem(f"A mine is at level {mine.at.level:+}, {flat}.", mine.id)
    needed = {goal.zone for side in book.scenario.sides for goal in side.goals}
    for area in (area for area in book.map.areas if not area.low <= 0 <= area.high):
        text = f"{area.name or area.kind.capitalize()} does not reach level 0, {flat}."
        yield Problem(text, area.id, warning=area.id not in needed)
