"""Changes to a scenario. Each gives a new one that shares all that is unchanged, so undo costs next to nothing."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from desktop.scenario.deck_things import Cover, DeckThing, Door, Vehicle, Wall
from desktop.scenario.maps import FREE_DECIMALS, ZONES, Area, AreaKind, Celestial, Label, Map, Mine, Spot
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.ruler import heading_towards
from desktop.scenario.scenario import Placement, Scenario, Side
from desktop.space import shapes
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.cells import Cells
from desktop.space.walls import gap
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.design import Design

Thing = Area | Celestial | Mine | Label | Placement | DeckThing
_FIELDS: dict[str, type] = {"areas": Area, "bodies": Celestial, "mines": Mine, "labels": Label}
_FIELDS |= {"walls": Wall, "doors": Door, "cover": Cover, "vehicles": Vehicle}
# A craft's speed is a level.
CRUISING = 2
_USUAL_SPEED = 10


def things(scenario: Scenario) -> dict[str, Thing]:
    """Everything on the map by its id, from the bottom of the pile to the top."""
    every: tuple[Thing, ...] = (*scenario.map.things, *(unit for _, unit in scenario.placements()))
    return {thing.id: thing for thing in every}


def sides_of(scenario: Scenario) -> dict[str, int]:
    return {unit.id: index for index, side in enumerate(scenario.sides) for unit in side.units}


def with_their_craft(scenario: Scenario, ids: Iterable[str]) -> set[str]:
    """These ids, and those of the craft aboard them."""
    chosen = set(ids)
    return chosen | {unit.id for _, unit in scenario.placements() if unit.aboard in chosen}


def with_craft_stowed(scenario: Scenario) -> Scenario:
    """Carried craft at their carriers' hexes. A file may put them anywhere, since the rules do not look."""
    spots: dict[str | None, Spot] = {unit.id: unit.at for _, unit in scenario.placements()}
    sides = (
        replace(side, units=tuple(replace(unit, at=spots.get(unit.aboard, unit.at)) for unit in side.units))
        for side in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))


def levels(thing: Thing) -> tuple[int, int]:
    return (thing.low, thing.high) if isinstance(thing, Area) else (thing.at.level, thing.at.level)


def title(thing: Thing) -> str:
    if isinstance(thing, DeckThing):
        return "Wall" if isinstance(thing, Wall) else thing.label
    if isinstance(thing, Mine | Label):
        return thing.text if isinstance(thing, Label) else f"{thing.size.capitalize()} mine"
    return thing.name or (thing.design if isinstance(thing, Placement) else thing.kind.capitalize())


def new_id(stem: str, taken: Collection[str]) -> str:
    return next(f"{stem}-{n}" for n in count(1) if f"{stem}-{n}" not in taken)


def numbered(name: str, taken: Collection[str]) -> str:
    """
    >>> numbered("Raider 1", {"Raider 1", "Raider 2"})
    'Raider 3'
    """
    stem, _, last = name.rpartition(" ")
    stem = stem if stem and last.isdecimal() else name
    return name if name not in taken else next(f"{stem} {n}" for n in count(2) if f"{stem} {n}" not in taken)


def usual_speed(design: AnyDesign) -> int:
    """Power ships and characters carry no speed from turn to turn."""
    if isinstance(design, Design):
        return min(_USUAL_SPEED, design.top_speed)
    return CRUISING if isinstance(design, Craft) else 0


def new_unit(scenario: Scenario, design: AnyDesign, at: Spot) -> Placement:
    """A unit with a name of its own, facing the middle of the map."""
    plan, names = scenario.map, {unit.name for _, unit in scenario.placements()}
    heading = heading_towards(plan, at, (plan.size[0] / 2, plan.size[1] / 2))
    unit = Placement(new_id(design.id, things(scenario)), numbered(design.name, names), design.id)
    return (
        replace(unit, at=at, heading=heading, speed=usual_speed(design)) if facts_of(scenario.rules).map_kind else unit
    )


def with_map(scenario: Scenario, **changes: Any) -> Scenario:
    plan = replace(scenario.map, **changes)
    return scenario if plan == scenario.map else replace(scenario, map=plan)


def with_side(scenario: Scenario, index: int, **changes: Any) -> Scenario:
    sides = tuple(replace(side, **changes) if n == index else side for n, side in enumerate(scenario.sides))
    return replace(scenario, sides=sides)


def with_things(scenario: Scenario, changed: Iterable[Thing], sides: Mapping[str, int] | None = None) -> Scenario:
    """Replace things by their ids, and add the new ones. `sides` places new units, or moves old ones across."""
    new = {thing.id: thing for thing in changed}
    on_map = {
        field: tuple(({old.id: old for old in getattr(scenario.map, field)} | _of_kind(new, kind)).values())
        for field, kind in _FIELDS.items()
    }
    owners = sides_of(scenario) | dict(sides or {})
    before = {unit.id: unit for _, unit in scenario.placements()}
    units = before | _of_kind(new, Placement)
    for craft in [unit for unit in units.values() if unit.aboard in units]:
        was, carrier = before.get(craft.id, craft), units[craft.aboard or ""]
        if sides and carrier.id in sides and craft.id not in sides:
            owners[craft.id] = sides[carrier.id]
        # A craft that is moved without its carrier has been taken out of the bay.
        if was.aboard == craft.aboard and was.at != craft.at and carrier.id not in new:
            units[craft.id] = replace(craft, aboard=None)
    return _with_units(with_map(scenario, **on_map), units, owners)


def without(scenario: Scenario, ids: Collection[str], keep_in_goals: bool = False) -> Scenario:
    """Things that are cut stay in the goals that name them, for when they are pasted back."""
    on_map = {field: tuple(t for t in getattr(scenario.map, field) if t.id not in ids) for field in _FIELDS}
    units = {unit.id: unit for _, unit in scenario.placements() if unit.id not in ids}
    scenario = _with_units(with_map(scenario, **on_map), units, sides_of(scenario))

    def forget(side: Side) -> Side:
        # A goal that named only these units keeps them, and shows as a problem: with none it would mean all.
        goals = (replace(goal, units=tuple(u for u in goal.units if u not in ids) or goal.units) for goal in side.goals)
        return replace(side, goals=tuple(goals))

    return scenario if keep_in_goals else replace(scenario, sides=tuple(map(forget, scenario.sides)))


def _of_kind(found: Mapping[str, Thing], kind: type) -> dict[str, Any]:
    return {thing_id: thing for thing_id, thing in found.items() if isinstance(thing, kind)}


def _with_units(scenario: Scenario, units: Mapping[str, Placement], owners: Mapping[str, int]) -> Scenario:
    def stowed(unit: Placement) -> Placement:
        """A carried craft keeps to its carrier's hex, where it is left if the carrier goes."""
        if unit.aboard is None:
            return unit
        if unit.aboard in units and owners.get(unit.aboard, 0) == owners.get(unit.id, 0):
            return replace(unit, at=units[unit.aboard].at)
        return replace(unit, aboard=None)

    def opposed(unit: Placement) -> Placement:
        """An enemy that has gone, or has changed sides, is no longer the one that it starts against."""
        stands = unit.against is None or (
            unit.against in units and owners.get(unit.against, 0) != owners.get(unit.id, 0)
        )
        return unit if stands else replace(unit, against=None)

    sides = (
        replace(side, units=tuple(opposed(stowed(unit)) for unit in units.values() if owners.get(unit.id, 0) == index))
        for index, side in enumerate(scenario.sides)
    )
    return replace(scenario, sides=tuple(sides))


def moved(plan: Map, thing: Thing, start: Spot, end: Spot) -> Thing:
    """A thing carried as far as from one spot to another, on its own level."""
    if isinstance(thing, Area):
        cells = shapes.carried(plan.grid, thing.cells, plan.cell(start), plan.cell(end))
        return replace(thing, cells=cells & Cells.block(plan.columns, plan.rows))
    if isinstance(thing, Wall):
        return replace(thing, at=_carried(plan, thing.at, start, end), to=_carried(plan, thing.to, start, end))
    return replace(thing, at=_carried(plan, thing.at, start, end))


def _carried(plan: Map, spot: Spot, start: Spot, end: Spot) -> Spot:
    if plan.kind == "hex":
        return Spot(*plan.grid.carried(plan.cell(spot), plan.cell(start), plan.cell(end)), spot.level)
    x, y = spot.x + end.x - start.x, spot.y + end.y - start.y
    return Spot(round(x, FREE_DECIMALS), round(y, FREE_DECIMALS), spot.level)


def raised(group: Collection[Thing], by: int) -> list[Thing]:
    """Things moved up or down together, as far as the last level lets them. What fills every level stays."""
    movable = [thing for thing in group if levels(thing) != (-HIGHEST_LEVEL, HIGHEST_LEVEL)]
    for low, high in map(levels, movable):
        by = max(-HIGHEST_LEVEL - low, min(HIGHEST_LEVEL - high, by))
    return [
        replace(thing, low=thing.low + by, high=thing.high + by)
        if isinstance(thing, Area)
        else replace(thing, at=thing.at._replace(level=thing.at.level + by))
        for thing in movable
    ]


def area_to_paint(scenario: Scenario, kind: AreaKind, low: int, high: int) -> Area:
    """The terrain of this kind and span that the map has already, or else an empty new area. A zone is always new."""
    like = (area for area in scenario.map.areas if (area.kind, area.low, area.high) == (kind, low, high))
    if kind not in ZONES and (found := next(like, None)):
        return found
    name = numbered(kind.capitalize(), {area.name for area in scenario.map.areas}) if kind in ZONES else ""
    return Area(new_id(kind, things(scenario)), kind, Cells(), low, high, name)


def painted(scenario: Scenario, area: Area, cells: Cells) -> Scenario:
    cells &= Cells.block(scenario.map.columns, scenario.map.rows)
    return with_things(scenario, [replace(area, cells=area.cells | cells)]) if cells else scenario


def stands_on(plan: Map, thing: Thing, cells: Cells) -> bool:
    """Whether a thing is on any of these cells. A wall along a line of the grid is on the cells at both sides."""
    if isinstance(thing, Area):
        return bool(thing.cells & cells)
    if isinstance(thing, Wall):
        return any(gap(plan.grid.centre(cell), *thing.ends) < 0.6 for cell in cells)
    return plan.cell(thing.at) in cells


def erased(scenario: Scenario, targets: Iterable[Thing], cells: Cells) -> Scenario:
    """Rub cells out of the areas among `targets`, and remove the other targets that stand on them."""
    targets = list(targets)
    areas = [replace(thing, cells=thing.cells - cells) for thing in targets if isinstance(thing, Area)]
    gone = {thing.id for thing in targets if not isinstance(thing, Area) and stands_on(scenario.map, thing, cells)}
    return without(with_things(scenario, areas), gone | {area.id for area in areas if not area.cells})


@dataclass(frozen=True)
class Clipping:
    """Copied things, with the spot that they are held by."""

    map: Map
    anchor: Spot
    units: tuple[Placement, ...]
    sides: Mapping[str, int]


def clip(scenario: Scenario, ids: Collection[str]) -> Clipping:
    plan, chosen = scenario.map, [thing for thing in things(scenario).values() if thing.id in ids]
    last, ids = chosen[-1], with_their_craft(scenario, ids)
    if isinstance(last, Area):
        anchor = plan.spot_at(
            plan.grid.centre(last.cells.middle if last.cells else (1, 1)), (last.low + last.high) // 2
        )
    else:
        # Walls are held by an end, so that they come down on the grid.
        anchor = next((thing.at for thing in chosen if isinstance(thing, Wall)), last.at)
    kept: dict[str, Any] = {field: tuple(t for t in chosen if isinstance(t, kind)) for field, kind in _FIELDS.items()}
    units = tuple(unit for _, unit in scenario.placements() if unit.id in ids)
    owners = {unit: side for unit, side in sides_of(scenario).items() if unit in ids}
    return Clipping(replace(plan, background=None, **kept), anchor, units, owners)


def pasted(scenario: Scenario, clipping: Clipping, at: Spot) -> tuple[Scenario, list[str]]:
    """The scenario with copies whose anchor is at `at`, and their ids. Units need a side to go to."""
    plan, taken = scenario.map, set(things(scenario))
    if clipping.map.deck_things and not plan.is_deck:
        raise ValueError("walls, doors, cover and vehicles can be pasted only onto a deck plan")
    names = {unit.name for _, unit in scenario.placements()} | {area.name for area in plan.areas}

    def here(spot: Spot) -> Spot:
        return spot if plan.grid == clipping.map.grid else plan.spot_at(clipping.map.point(spot), spot.level)

    copies, sides, anchor = [], {}, here(clipping.anchor)
    originals: tuple[Thing, ...] = (*clipping.map.things, *(clipping.units if scenario.sides else ()))
    for original in originals:
        copy = original if isinstance(original, Area) else replace(original, at=here(original.at))
        copy = moved(plan, copy, anchor, at)
        if copy.id in taken:
            copy = replace(copy, id=new_id(original.id.rstrip("0123456789-") or "copy", taken))
        if isinstance(copy, Placement):
            route = tuple(_carried(plan, here(spot), anchor, at) for spot in copy.waypoints)
            heading = copy.heading if plan.kind == "free" else round(copy.heading / 60) * 60 % 360
            copy = replace(copy, waypoints=route, heading=heading)
            sides[copy.id] = min(clipping.sides.get(original.id, 0), len(scenario.sides) - 1)
        if isinstance(copy, Placement | Area) and copy.name:
            copy = replace(copy, name=numbered(copy.name, names))
            names.add(copy.name)
        taken.add(copy.id)
        copies.append(copy)
    new_ids: dict[str | None, str] = {old.id: copy.id for old, copy in zip(originals, copies, strict=True)}
    copies = [
        replace(c, aboard=new_ids.get(c.aboard), against=new_ids.get(c.against, c.against))
        if isinstance(c, Placement)
        else c
        for c in copies
    ]
    lifted = raised(copies, at.level - clipping.anchor.level)
    return with_things(scenario, [*copies, *lifted], sides), [copy.id for copy in copies]
