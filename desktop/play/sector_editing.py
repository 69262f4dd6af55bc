"""The editor's changes to a sector map, where star systems and labels are moved, copied and deleted together."""

from collections.abc import Collection
from dataclasses import replace

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.drafts import own_copy
from desktop.scenario import editing, sectors
from desktop.scenario.editing import Clipping
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import FREE_DECIMALS, Lane, Map, Spot, StarSystem
from desktop.scenario.scenario import Scenario
from desktop.scenario.sector_generator import HOME_INCOME


def alone(sector: Map) -> Scenario:
    """As the editor holds it."""
    return Scenario("", sector.name, "impulse", sector, (), 1)


def new_sector(library: Library) -> Scenario:
    """Two homes to draw between."""
    plan = sectors.blank_sector(name="New sector map")
    for slot, (name, across) in enumerate((("Westhold", 10), ("Easthold", plan.columns - 10)), 1):
        home = sectors.new_system(plan, Spot(across, plan.rows // 2), name)
        plan = sectors.with_systems(
            plan, [replace(home, income=HOME_INCOME, shipyard=True, terrain="planet", home=slot)]
        )
    return alone(own_copy(library, plan))


def with_systems(scenario: Scenario, *systems: StarSystem) -> Scenario:
    return replace(scenario, map=sectors.with_systems(scenario.map, systems))


def without(scenario: Scenario, ids: Collection[str]) -> Scenario:
    if not (plan := sectors.without_systems(scenario.map, ids)).systems:
        raise Refusal("A sector keeps at least one system.")
    return editing.without(replace(scenario, map=plan), ids)


def moved(scenario: Scenario, ids: Collection[str], start: Spot, end: Spot) -> Scenario:
    plan = scenario.map
    systems = tuple(
        replace(each, at=_carried(each.at, start, end)) if each.id in ids else each for each in plan.systems
    )
    labels = (editing.moved(plan, label, start, end) for label in plan.labels if label.id in ids)
    return editing.with_things(editing.with_map(scenario, systems=systems), labels)


def _carried(spot: Spot, start: Spot, end: Spot) -> Spot:
    return Spot(round(spot.x + end.x - start.x, FREE_DECIMALS), round(spot.y + end.y - start.y, FREE_DECIMALS))


def clip(scenario: Scenario, ids: Collection[str]) -> Clipping:
    """With the lanes that run between the chosen systems."""
    plan = scenario.map
    kept = sectors.without_systems(plan, {system.id for system in plan.systems if system.id not in ids})
    labels = tuple(label for label in plan.labels if label.id in ids)
    anchor = (kept.systems or labels)[-1].at
    return Clipping(replace(kept, labels=labels, areas=(), bodies=(), mines=(), background=None), anchor, (), {})


def pasted(scenario: Scenario, clipping: Clipping, at: Spot) -> tuple[Scenario, list[str]]:
    """The sector with copies of the systems, lanes and labels, and their ids. A faction's home stays where it is."""
    copied = replace(clipping.map, areas=(), bodies=(), mines=())
    if not (copied.systems or copied.labels):
        raise Refusal("Only systems and labels can be pasted onto a sector.")
    scenario, made = editing.pasted(scenario, replace(clipping, map=copied), at)
    plan, ids = scenario.map, {}
    taken = {*editing.things(scenario), *(system.id for system in plan.systems)}
    names, homes = {system.name for system in plan.systems}, {system.home for system in plan.systems}
    copies = []
    for system in copied.systems:
        name = editing.numbered(system.name, names)
        ids[system.id] = system.id if system.id not in taken else fresh_id(name, taken)
        home, spot = None if system.home in homes else system.home, _carried(system.at, clipping.anchor, at)
        copies.append(replace(system, id=ids[system.id], name=name, at=spot, home=home))
        taken.add(ids[system.id])
        names.add(name)
    lanes = (Lane(ids[one], ids[other]) for one, other in copied.lanes if one in ids and other in ids)
    changed = editing.with_map(scenario, systems=(*plan.systems, *copies), lanes=(*plan.lanes, *lanes))
    return changed, [*made, *ids.values()]
