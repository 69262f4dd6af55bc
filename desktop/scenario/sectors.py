"""Sector maps: changing their systems and lanes, checking them, and finding the way across them."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from desktop.errors import Refusal
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Lane, Map, Spot, StarSystem
from desktop.scenario.validation import Problem
from desktop.space.grid import Grid

Neighbours = Mapping[str, Sequence[str]]


def blank_sector(map_id: str = "sector", name: str = "Sector", columns: int = 60, rows: int = 44) -> Map:
    return Map(map_id, name, columns, rows, Grid("square"), millimetres=4, unit="ly", grid_spacing=0)


def new_system(plan: Map, at: Spot, name: str = "") -> StarSystem:
    """A system with an id and a name of its own. It is not on the map until it is given to `with_systems`."""
    names = {system.name for system in plan.systems}
    name = name or next(f"System {n}" for n in count(1) if f"System {n}" not in names)
    taken = {thing.id for thing in plan.things} | {system.id for system in plan.systems}
    return StarSystem(fresh_id(name, taken), name, at)


def with_systems(plan: Map, changed: Iterable[StarSystem]) -> Map:
    """Replace systems by their ids, and add the new ones. A faction's home moves to the last that claims it."""
    systems = {system.id: system for system in plan.systems}
    for system in changed:
        if system.home is not None:
            systems |= {old.id: replace(old, home=None) for old in systems.values() if old.home == system.home}
        systems[system.id] = system
    return replace(plan, systems=tuple(systems.values()))


def without_systems(plan: Map, ids: Collection[str]) -> Map:
    """Their lanes go with them."""
    lanes = tuple(lane for lane in plan.lanes if lane.one not in ids and lane.other not in ids)
    return replace(plan, systems=tuple(system for system in plan.systems if system.id not in ids), lanes=lanes)


def has_lane(plan: Map, one: str, other: str) -> bool:
    return (one, other) in plan.lanes or (other, one) in plan.lanes


def with_lane(plan: Map, one: str, other: str) -> Map:
    if one == other or not {one, other} <= {system.id for system in plan.systems}:
        raise Refusal("A lane joins two different systems of the map.")
    return plan if has_lane(plan, one, other) else replace(plan, lanes=(*plan.lanes, Lane(one, other)))


def without_lane(plan: Map, one: str, other: str) -> Map:
    return replace(plan, lanes=tuple(lane for lane in plan.lanes if set(lane) != {one, other}))


def neighbours(plan: Map) -> dict[str, tuple[str, ...]]:
    """The systems a lane away from each. Lanes that lead nowhere are left out."""
    found: dict[str, set[str]] = {system.id: set() for system in plan.systems}
    for one, other in plan.lanes:
        if one != other and one in found and other in found:
            found[one].add(other)
            found[other].add(one)
    return {system: tuple(sorted(near)) for system, near in found.items()}


def distances(near: Neighbours, starts: Iterable[str]) -> dict[str, int]:
    """How many lanes each system that can be reached lies from the nearest of `starts`.

    >>> distances({"a": ["b"], "b": ["a", "c"], "c": ["b"]}, ["a"])
    {'a': 0, 'b': 1, 'c': 2}
    """
    found = dict.fromkeys(starts, 0)
    queue = deque(found)
    while queue:
        system = queue.popleft()
        for other in near[system]:
            if other not in found:
                found[other] = found[system] + 1
                queue.append(other)
    return found


def route(near: Neighbours, start: str, end: str) -> tuple[str, ...]:
    """The systems along a shortest way, without `start`."""
    if end in near[start]:
        return (end,)
    away, way = distances(near, [end]), [start]
    while way[-1] != end:
        way.append(min(near[way[-1]], key=away.__getitem__))
    return tuple(way[1:])


def sector_problems(plan: Map, factions: int | None = None) -> Iterator[Problem]:
    """Why no campaign can be fought on a map: by so many factions, or by as many as it has homes for."""
    if plan.kind != "free":
        yield Problem("A sector is drawn on a free map, not on hexes.")
    for system_id, times in Counter(system.id for system in plan.systems).items():
        if times > 1:
            yield Problem(f"Two systems have the id “{system_id}”.", system_id)
    for system in plan.systems:
        if not system.name.strip() or not system.id:
            yield Problem("A system has no name, or no id.", system.id)
        if not (0 <= system.at.x <= plan.columns and 0 <= system.at.y <= plan.rows):
            yield Problem(f"{system.name} is off the map.", system.id, warning=True)
    near = neighbours(plan)
    for one, other in plan.lanes:
        if other not in near.get(one, ()):
            yield Problem(f"The lane from “{one}” to “{other}” does not join two systems of the map.", one)
    reached = distances(near, list(near)[:1])
    if cut_off := next((system for system in plan.systems if system.id not in reached), None):
        yield Problem(f"No lanes lead from {plan.systems[0].name} to {cut_off.name}.", cut_off.id)
    yield from _home_problems(plan, factions)


def _home_problems(plan: Map, factions: int | None) -> Iterator[Problem]:
    for slot in range(1, (factions or max([2, *(system.home or 0 for system in plan.systems)])) + 1):
        homes = [system for system in plan.systems if system.home == slot]
        if not homes:
            yield Problem(f"Faction {slot} has no home system.")
        elif homes[1:]:
            yield Problem(f"Faction {slot} has two homes: {homes[0].name} and {homes[1].name}.", homes[1].id)
        elif not homes[0].shipyard:
            yield Problem(f"{homes[0].name} is a home with no shipyard.", homes[0].id, warning=True)
