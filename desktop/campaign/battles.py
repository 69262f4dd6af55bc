"""The scenario that an encounter is fought as."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import ceil, cos, dist, sin, tau
from random import Random

from desktop.campaign import boarding_battle, chain, encounters
from desktop.campaign.plan import Charter
from desktop.campaign.state import Encounter, Party, Ship, State
from desktop.captains.buying import buy_for
from desktop.dice.dice import derive
from desktop.scenario.generator import Recipe, generate
from desktop.scenario.maps import EDGES, Area, Celestial, Flavour, Map, Spot
from desktop.scenario.purchase import still_to_buy
from desktop.scenario.ruler import heading_towards
from desktop.scenario.scenario import Goal, Placement, Scenario, Setup, Side
from desktop.space import shapes
from desktop.space.grid import Point

_HAVEN = "haven"
_ABREAST = 2
# Where the defender and the attacker start, and what the defender heads for, as shares of the map's size.
_STARTS: dict[str, tuple[Point, Point, Point]] = {
    "convoy raid": ((0.12, 0.62), (0.62, 0.14), (0.9, 0.5)),
    "base assault": ((0.74, 0.5), (0.12, 0.5), (0.12, 0.5)),
    "pursuit": ((0.36, 0.5), (0.08, 0.5), (1.0, 0.5)),
}
_BRIEFINGS = {
    "meeting": "The side that leads on victory points holds the field.",
    "convoy raid": "{defender} must bring its merchants into the haven, and {attacker} must destroy them on the way.",
    "base assault": "{attacker} must destroy the base, and {defender} must keep it to the end.",
    "pursuit": "The slowest ships of {defender} must leave by the right edge before {attacker} destroys one.",
}
_CARRY_OVER = "Damage, spent stores and losses carry over."


def battle_seed(state: State, encounter: Encounter) -> int:
    return derive(state.seed, "battle", encounter.id) % 2**48


def setup_of(charter: Charter, state: State, encounter: Encounter) -> Setup:
    """The same every time that it is asked for. A campaign's ship is the unit with its id."""
    if encounter.boarding:
        return boarding_battle.setup_of(charter, state, encounter, encounter.boarding)
    scenario = (_chapter if encounter.kind == "chapter" else _encounter)(charter, state, encounter)
    depot, engaged = charter.depot, set(encounter.engaged)
    designs = {name: replace(each, points=depot.rules.price(each)) for name, each in charter.designs.items()}

    def placed(unit: Placement) -> Placement:
        if unit.id not in engaged:
            return unit
        ship = state.ships[unit.id]
        crew = depot.crew(ship, state.crew[ship.officer], state.turn)
        return depot.rules.place(
            replace(unit, name=ship.name, design=ship.design), designs[ship.design], ship.wear, crew
        )

    # A faction fights in the colour that it has in the campaign. A chapter's other sides take those that are left.
    slots = {party.faction: state.factions[party.faction].slot for party in encounter.parties}
    colours = {charter.chapters[encounter.system].side: 1} if encounter.kind == "chapter" else slots
    sides = tuple(
        replace(side, units=tuple(map(placed, side.units)), colour=colours.get(side.name)) for side in scenario.sides
    )
    scenario = replace(scenario, sides=sides, table_set=charter.plan.table_set)
    setup = Setup(scenario, {name: designs[name] for name in scenario.design_ids}, charter.tables)
    return buy_for(setup, buyers, battle_seed(state, encounter)) if (buyers := still_to_buy(setup)) else setup


def adversaries(charter: Charter, state: State, encounter: Encounter) -> dict[str, Ship]:
    """A mission's enemy warships that have a deck to board, each as an undamaged ship with its side for a faction."""
    if encounter.kind != "chapter":
        return {}
    scenario, own = setup_of(charter, state, encounter).scenario, charter.chapters[encounter.system].side
    return {
        unit.id: Ship(unit.id, unit.name, side.name, unit.design, "", "")
        for side, unit in scenario.placements()
        if scenario.hostile(side.name, own) and (kind := charter.depot.class_of(unit.design)).deck
        if kind.role == "warship" and unit.id not in state.ships
    }


def _chapter(charter: Charter, state: State, encounter: Encounter) -> Scenario:
    chapter = charter.chapters[encounter.system]
    scenario, posts = chapter.scenario, chain.posts(charter.plan, chapter)
    ships = {unit.id: ship for ship, unit in posts.items()}
    units = [unit for unit in scenario.side(chapter.side).units if unit.id not in ships]
    consorts = chain.consorts(charter, chapter, state.ships)
    for ship in (state.ships[each] for each in encounter.engaged if each not in consorts):
        if ship.id in posts and not (ship.aboard and posts[ship.id].aboard):
            units.append(replace(posts[ship.id], id=ship.id, aboard=None))
        else:
            carrier = posts[ship.aboard or ""]
            units.append(Placement(ship.id, "", "", carrier.at, carrier.heading, aboard=ship.aboard))
    sides = (replace(side, units=tuple(units)) if side.name == chapter.side else side for side in scenario.sides)
    scenario = replace(scenario, sides=tuple(sides))
    scenario = replace(scenario, sides=tuple(_within_reach(scenario, side, ships) for side in scenario.sides))
    joining = [state.ships[each] for each in encounter.engaged if each in consorts]
    return _with_consorts(charter, scenario, chapter.side, joining) if joining else scenario


def _with_consorts(charter: Charter, scenario: Scenario, force: str, ships: list[Ship]) -> Scenario:
    """They start beside the force, and no goal is made harder or easier by counting them."""

    def pinned(side: Side, goal: Goal) -> Goal:
        among = scenario.goal_sides(side, goal)
        if goal.units or goal.kind in ("points", "hold") or all(each.name != force for each in among):
            return goal
        return replace(goal, units=tuple(unit.id for each in among for unit in each.units))

    units = {unit.id: unit for unit in scenario.side(force).units}
    leader = min((unit for unit in units.values() if not unit.aboard), key=lambda unit: unit.arrives)
    clear = _clear_spots(scenario, leader.at)
    for ship in sorted(ships, key=lambda ship: ship.aboard is not None):
        at = units[ship.aboard].at if ship.aboard else next(clear, leader.at)
        speed = 0 if ship.aboard else charter.depot.rules.under_way(charter.designs[ship.design], ship.wear)
        units[ship.id] = Placement(ship.id, "", "", at, leader.heading, speed, aboard=ship.aboard)
    sides = (
        replace(
            side,
            goals=tuple(pinned(side, goal) for goal in side.goals),
            units=tuple(units.values()) if side.name == force else side.units,
        )
        for side in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))


def _clear_spots(scenario: Scenario, near: Spot) -> Iterator[Spot]:
    """Round about a spot, on the map, and away from every unit and heavenly body."""
    plan, taken = scenario.map, [scenario.map.point(unit.at) for _, unit in scenario.placements()]
    x, y = plan.point(near)
    for reach, step in product((1, 2, 3), range(6)):
        point = x + _ABREAST * reach * cos(tau * step / 6), y + _ABREAST * reach * sin(tau * step / 6)
        inside = all(1.5 <= along <= size - 1.5 for along, size in zip(point, plan.size, strict=True))
        bodies = any(dist(point, plan.point(body.at)) < body.radius + _ABREAST for body in plan.bodies)
        if inside and not bodies and all(dist(point, other) > _ABREAST / 2 for other in taken):
            taken.append(point)
            yield plan.spot_at(point, near.level)


def _within_reach(scenario: Scenario, side: Side, ships: Mapping[str, str]) -> Side:
    """A goal asks no more than is left after earlier losses. One about ships that are all gone lapses."""
    goals = []
    for goal in side.goals:
        among = [unit.id for each in scenario.goal_sides(side, goal) for unit in each.units]
        units = tuple(ship for unit in goal.units if (ship := ships.get(unit, unit)) in among)
        if units or not goal.units:
            bought = not units and any(each.budget for each in scenario.goal_sides(side, goal))
            count = (
                goal.count if goal.kind == "points" or bought else goal.count and min(goal.count, len(units or among))
            )
            goals.append(replace(goal, units=units, count=count))
    return replace(side, goals=tuple(goals) or (Goal("points"),))


def _encounter(charter: Charter, state: State, encounter: Encounter) -> Scenario:
    theatre, kind = charter.depot.rules.theatre, encounter.kind
    plan, sides = theatre.map, []
    for index, party in enumerate(encounter.parties):
        start, aim = _approach(plan, encounter, index)
        units = _line_up(charter, state, party, start, aim)
        sides.append(Side(party.faction, units, may_disengage=bool(party.retreats)))
    if encounter.defender is not None:
        sides = _with_goals(charter, state, encounter, sides)
    flavour = "open space" if encounter.towards else charter.systems[encounter.system].terrain
    spots = [unit.at for side in sides for unit in side.units]
    plan = _with_terrain(plan, flavour, derive(0, encounter.system), spots, charter.place_name(encounter.system))
    if kind == "convoy raid":
        corners = (plan.grid.cell_at(_share(plan, corner)) for corner in ((0.82, 0.36), (0.96, 0.64)))
        plan = replace(plan, areas=(*plan.areas, Area(_HAVEN, "objective", shapes.rectangle(*corners), name="Haven")))
    attacker = next(faction for faction in encounter.factions if faction != encounter.defender)
    briefing = _BRIEFINGS[kind].format(defender=encounter.defender, attacker=attacker)
    length = charter.plan.figures.pursuit_length if kind == "pursuit" else 100
    return Scenario(
        f"encounter-{encounter.id}",
        encounters.title(charter, encounter),
        charter.plan.rules,
        plan,
        tuple(sides),
        ceil(theatre.turn_limit * length / 100),
        theatre.options,
        theatre.scale,
        summary=f"{charter.plan.name}, turn {state.turn}.",
        briefing=f"{briefing} {_CARRY_OVER} A ship that disengages falls back one lane, and so does a beaten side."
        + "".join(f" {side.name} has nowhere to go, and cannot disengage." for side in sides if not side.may_disengage),
    )


def _share(plan: Map, point: Point) -> Point:
    return point[0] * plan.size[0], point[1] * plan.size[1]


def _approach(plan: Map, encounter: Encounter, index: int) -> tuple[Point, Point]:
    """Where a party starts, and what it heads for."""
    if encounter.defender is None:
        angle, parties = tau * index / len(encounter.parties), len(encounter.parties)
        across = 0.32 if parties == 2 else 0.28
        return _share(plan, (0.5 - across * cos(angle), 0.5 - 0.36 * sin(angle))), _share(plan, (0.5, 0.5))
    defender, attacker, aim = (_share(plan, point) for point in _STARTS[encounter.kind])
    return (defender, aim) if encounter.parties[index].faction == encounter.defender else (attacker, defender)


def _line_up(charter: Charter, state: State, party: Party, start: Point, aim: Point) -> tuple[Placement, ...]:
    """Abreast, the first in the middle, and in ranks of five."""
    depot, units = charter.depot, dict[str, Placement]()
    plan, length = depot.rules.theatre.map, dist(start, aim)
    ahead = (aim[0] - start[0]) / length, (aim[1] - start[1]) / length
    heading, hulls = heading_towards(plan, plan.spot_at(start), aim), 0
    for ship in (state.ships[each] for each in party.engaged):
        if ship.aboard:
            units[ship.id] = Placement(ship.id, "", "", units[ship.aboard].at, heading, aboard=ship.aboard)
            continue
        rank, file = divmod(hulls, 5)
        across, along = _ABREAST * ((file + 1) // 2) * (-1) ** file, _ABREAST * rank
        x, y = start[0] - ahead[1] * across + ahead[0] * along, start[1] + ahead[0] * across + ahead[1] * along
        at = plan.spot_at((min(max(x, 1.5), plan.size[0] - 1.5), min(max(y, 1.5), plan.size[1] - 1.5)))
        speed = depot.rules.under_way(depot.designs[ship.design], ship.wear)
        units[ship.id] = Placement(ship.id, "", "", at, heading, speed)
        hulls += 1
    return tuple(units.values())


def _with_goals(charter: Charter, state: State, encounter: Encounter, sides: list[Side]) -> list[Side]:
    defender = next(side for side in sides if side.name == encounter.defender)
    roles = {unit.id: charter.depot.role(state.ships[unit.id]) for unit in defender.units}
    wanted = {"convoy raid": ("merchant",), "base assault": ("base",)}.get(encounter.kind, ("warship", "merchant"))
    wards = tuple(unit for unit, role in roles.items() if role in wanted)
    if encounter.kind == "convoy raid":
        needed = ceil(len(wards) / 2)
        own, theirs = Goal("escort", needed, wards, _HAVEN), Goal("destroy", len(wards) - needed + 1, wards)
    elif encounter.kind == "base assault":
        own, theirs = Goal("survive", 1, wards), Goal("destroy", None, wards)
    else:
        own, theirs = Goal("escape", None, wards), Goal("destroy", 1, wards)
    changed = replace(defender, goals=(own,), exit_edges=("right",) if encounter.kind == "pursuit" else EDGES)
    return [changed if side is defender else replace(side, goals=(theirs,)) for side in sides]


def _with_terrain(plan: Map, flavour: Flavour, seed: int, starts: Collection[Spot], name: str) -> Map:
    """A system looks the same at every battle there, but for a body that would be in a ship's way."""
    plan, random = replace(plan, id="encounter", name=name), Random(seed)
    if flavour in ("asteroids", "nebula"):
        recipe = Recipe(seed, 0, asteroids=7 * (flavour == "asteroids"), nebula=14 * (flavour == "nebula"))
        return replace(plan, areas=tuple(area for area in generate(plan, recipe).areas if area.kind == flavour))
    if flavour == "open space":
        return plan
    for _ in range(20):
        at = plan.spot_at(_share(plan, (random.uniform(0.3, 0.7), random.choice((0.2, 0.8)))))
        body = Celestial("world", "planet" if flavour == "planet" else "gas giant", at, name)
        if all(dist(plan.point(at), plan.point(spot)) > body.radius + 5 for spot in starts):
            return replace(plan, bodies=(body,))
    return plan
