"""Changes to a campaign's plan: its factions, their ships and its sector. Each gives a new plan."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from desktop.campaign.depot import Depot
from desktop.campaign.plan import FactionPlan, Plan, ShipPlan
from desktop.errors import Refusal
from desktop.scenario.editing import new_id, numbered
from desktop.scenario.maps import Map
from desktop.scenario.sectors import with_systems

# No scenario's unit is likely to have an id like this, so none is taken for a ship of the force by chance.
SHIP_STEM = "campaign-ship"


def with_faction(plan: Plan, index: int, **changes: Any) -> Plan:
    factions = (replace(each, **changes) if n == index else each for n, each in enumerate(plan.factions))
    return replace(plan, factions=tuple(factions))


def without_faction(plan: Plan, index: int) -> Plan:
    """The factions after it keep their homes."""
    assert plan.sector is not None
    slots: dict[int | None, int | None] = {n + 1: n for n in range(index + 1, len(plan.factions))}
    slots[index + 1] = None
    systems = tuple(replace(system, home=slots.get(system.home, system.home)) for system in plan.sector.systems)
    plan = replace(
        without_ships(plan, {ship.id for ship in plan.factions[index].ships}),
        sector=replace(plan.sector, systems=systems),
    )
    return replace(plan, factions=plan.factions[:index] + plan.factions[index + 1 :])


def home_of(plan: Plan, index: int) -> str | None:
    return next(
        (system.id for system in (plan.sector.systems if plan.sector else ()) if system.home == index + 1), None
    )


def with_home(plan: Plan, index: int, system_id: str) -> Plan:
    """If it was another faction's home, the two change places."""
    assert plan.sector is not None
    systems = {system.id: system for system in plan.sector.systems}
    new, old = systems[system_id], systems.get(home_of(plan, index) or "")
    left = [replace(old, home=new.home)] if old else []
    return replace(plan, sector=with_systems(plan.sector, [*left, replace(new, home=index + 1)]))


def homes_in(sector: Map) -> int:
    """How many factions a sector is drawn for."""
    return max([2, *(system.home or 0 for system in sector.systems)])


def with_sector(plan: Plan, sector: Map) -> Plan:
    """Ships that started in a system which it lacks start at home."""
    systems = {system.id for system in sector.systems}
    return _each_ship(replace(plan, sector=sector), lambda ship: ship if ship.at in systems else replace(ship, at=None))


def with_ship(plan: Plan, ship_id: str, **changes: Any) -> Plan:
    return _each_ship(plan, lambda ship: replace(ship, **changes) if ship.id == ship_id else ship)


def fellows(plan: Plan, index: int) -> list[ShipPlan]:
    """A faction's ships. A linked campaign's force includes those that join later."""
    return list(plan.factions[index].ships if plan.sector else plan.ships())


def carriers(depot: Depot, ships: Collection[ShipPlan]) -> list[ShipPlan]:
    """Those with a free bay."""
    load = Counter(ship.aboard for ship in ships)
    hulls = (ship for ship in ships if ship.design in depot.designs and not ship.aboard)
    return [ship for ship in hulls if depot.rules.room(depot.designs[ship.design], ship.wear) > load[ship.id]]


def new_ship(plan: Plan, index: int, depot: Depot, design: str, name: str = "") -> ShipPlan:
    """A craft goes aboard the first carrier with room. The ship is not in the plan until it is given to `enlisted`."""
    kind, ships, aboard = depot.class_of(design), fellows(plan, index), None
    names = {ship.name for ship in ships}
    if kind.role == "craft":
        if not (free := carriers(depot, ships)):
            raise Refusal(f"{kind.name} is a craft, and no ship here has a free bay. Add a carrier first.")
        aboard = free[0].id
    else:
        name = name or next((each for each in plan.factions[index].ship_names if each not in names), "")
    ship_id = new_id(SHIP_STEM, {ship.id for ship in plan.ships()})
    return ShipPlan(ship_id, numbered(name or kind.name, names), design, aboard=aboard)


def enlisted(plan: Plan, index: int, ship: ShipPlan) -> Plan:
    """A craft joins when its carrier does."""
    if chapter := joins_at(plan, ship.aboard):
        chapters = (replace(each, joins=(*each.joins, ship)) if each.id == chapter else each for each in plan.chapters)
        return replace(plan, chapters=tuple(chapters))
    names = tuple(name for name in plan.factions[index].ship_names if name != ship.name)
    return with_faction(plan, index, ships=(*plan.factions[index].ships, ship), ship_names=names)


def without_ships(plan: Plan, ids: Collection[str]) -> Plan:
    """Their craft go with them. The units whose places they took stay in their scenarios, as allies."""
    gone = {ship.id for ship in plan.ships() if ship.id in ids or ship.aboard in ids}
    plan = _each_ship(plan, lambda ship: None if ship.id in gone else ship)
    chapters = (
        replace(chapter, posts={unit: ship for unit, ship in chapter.posts.items() if ship not in gone})
        for chapter in plan.chapters
    )
    groups = (tuple(ship for ship in group if ship not in gone) for group in plan.must_keep)
    return replace(plan, chapters=tuple(chapters), must_keep=tuple(filter(None, groups)))


def joins_at(plan: Plan, ship_id: str | None) -> str | None:
    """The chapter at which a ship joins the force; None if it is there from the start."""
    return next((chapter.id for chapter in plan.chapters if any(ship.id == ship_id for ship in chapter.joins)), None)


def with_joining(plan: Plan, ship_id: str, chapter_id: str | None) -> Plan:
    """A carrier's craft join along with it."""
    moving = tuple(ship for ship in plan.ships() if ship_id in (ship.id, ship.aboard))
    plan = _each_ship(plan, lambda ship: None if ship in moving else ship)
    if chapter_id is None:
        return with_faction(plan, 0, ships=(*plan.factions[0].ships, *moving))
    chapters = (
        replace(each, joins=(*each.joins, *moving)) if each.id == chapter_id else each for each in plan.chapters
    )
    return replace(plan, chapters=tuple(chapters))


def with_own_ids(plan: Plan) -> Plan:
    """The same linked campaign, with every place that a ship takes spelt out, so that any can be taken away."""
    ships = {ship.id for ship in plan.ships()}
    units = {unit.id for chapter in plan.chapters for _, unit in chapter.scenario.placements()}
    ids: dict[str, str] = {}
    for ship in plan.ships():
        ids[ship.id] = (
            ship.id
            if ship.id.startswith(SHIP_STEM) and ship.id not in units
            else new_id(SHIP_STEM, {*ships, *units, *ids.values()})
        )
    chapters = []
    for chapter in plan.chapters:
        own = (unit.id for side, unit in chapter.scenario.placements() if side.name == chapter.side)
        posts = {unit: unit for unit in own if unit in ships} | dict(chapter.posts)
        chapters.append(replace(chapter, posts={unit: ids.get(ship, ship) for unit, ship in posts.items()}))
    groups = tuple(tuple(ids.get(ship, ship) for ship in group) for group in plan.must_keep)
    return _each_ship(
        replace(plan, chapters=tuple(chapters), must_keep=groups),
        lambda ship: replace(ship, id=ids[ship.id], aboard=ship.aboard and ids.get(ship.aboard, ship.aboard)),
    )


def new_faction(plan: Plan, names: Collection[str]) -> FactionPlan:
    taken = {faction.name for faction in plan.factions}
    return FactionPlan(next((name for name in names if name not in taken), numbered("Faction", taken)))


def _each_ship(plan: Plan, change: Callable[[ShipPlan], ShipPlan | None]) -> Plan:
    factions = (replace(each, ships=tuple(filter(None, map(change, each.ships)))) for each in plan.factions)
    chapters = (replace(each, joins=tuple(filter(None, map(change, each.joins)))) for each in plan.chapters)
    return replace(plan, factions=tuple(factions), chapters=tuple(chapters))
