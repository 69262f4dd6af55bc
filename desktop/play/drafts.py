"""What the editor opens. A map by itself is edited as a scenario with no sides."""

from dataclasses import replace

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.scenario.editing import numbered, with_craft_stowed
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map, MapKind
from desktop.scenario.scenario import Scenario, Side
from desktop.space.grid import Grid

SIDE_NAMES = ("Blue", "Gold", "Green", "Rose", "Violet", "Silver")


def new_scenario(library: Library) -> Scenario:
    name = numbered("New scenario", {each.name for each in library.documents.scenarios()})
    sides = tuple(map(Side, SIDE_NAMES[:2]))
    return _as_new(library, Scenario("", name, "impulse", Map(name=f"Map of {name}"), sides, 12, ("altitude",)))


def new_map(library: Library, kind: MapKind) -> Scenario:
    plan = Map() if kind == "hex" else Map(columns=120, rows=80, grid=Grid("square"), millimetres=10)
    return _alone(own_copy(library, replace(plan, name=f"New {kind} map")))


def open_draft(library: Library, document_id: str) -> Scenario:
    """A stored scenario or map. One that comes with Hexwake opens as a copy."""
    stock = document_id in library.documents.ids(stock_only=True)
    if scenario := library.documents.scenario(document_id):
        scenario = with_craft_stowed(scenario)
        if stock:
            name = numbered(f"{scenario.name} (copy)", {each.name for each in library.documents.scenarios()})
            return _as_new(library, replace(scenario, name=name))
        return replace(scenario, map=editable_map(library, scenario.map.id))
    return _alone(editable_map(library, document_id))


def editable_map(library: Library, map_id: str) -> Map:
    plan = library.documents.map(map_id)
    if plan is None:
        raise Refusal(f"“{map_id}” is no longer in the library.")
    return own_copy(library, plan) if map_id in library.documents.ids(stock_only=True) else plan


def own_copy(library: Library, plan: Map, *also_taken: str) -> Map:
    name = numbered(plan.name, {each.name for each in library.documents.maps()})
    return replace(plan, id=fresh_id(name, library.documents.ids() | set(also_taken)), name=name)


def _as_new(library: Library, scenario: Scenario) -> Scenario:
    scenario_id = fresh_id(scenario.name, library.documents.ids())
    return replace(scenario, id=scenario_id, map=own_copy(library, scenario.map, scenario_id))


def _alone(plan: Map) -> Scenario:
    return Scenario("", plan.name, "impulse", plan, (), 1)
