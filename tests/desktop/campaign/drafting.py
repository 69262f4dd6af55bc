"""First drafts of plans, for a player to go on from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from desktop.battle.logistics import logistics
from desktop.campaign.plan import DEFEAT, DRAW, ENDINGS, VICTORY, Chapter, FactionPlan, Plan, ShipPlan
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign

_STARTING_SHIPS = 3
_USUAL_REPAIR_POINTS = 20


def conquest_plan(
    plan_id: str,
    name: str,
    rules: str,
    tables: Mapping[str, Table],
    sector: Map,
    navies: Mapping[str, Sequence[AnyDesign]],
) -> Plan:
    """`navies` gives each faction the designs that it may buy. Points in hand even out the starting fleets."""
    known, factions, worth = logistics(rules, tables), [], []
    for slot, (faction, designs) in enumerate(navies.items(), 1):
        usable = [design for design in designs if not any(known.problems(design))]
        warships = sorted((design for design in usable if known.role(design) == "warship"), key=known.price)
        fleet = [warships[n * len(warships) // (_STARTING_SHIPS + 1)] for n in range(_STARTING_SHIPS) if warships]
        ships = tuple(
            ShipPlan(f"start-{slot}-{n}", f"{design.name} {fleet[:n].count(design)}", design.id)
            for n, design in enumerate(fleet, 1)
        )
        factions.append(FactionPlan(faction, ships, may_buy=tuple(design.id for design in usable)))
        worth.append(sum(map(known.price, fleet)))
    even = (replace(faction, treasury=max(worth) - own) for faction, own in zip(factions, worth, strict=True))
    return Plan(plan_id, name, rules, tuple(even), sector=sector)


def linked_plan(plan_id: str, name: str, scenario: Scenario, side: str) -> Plan:
    """A chain of one chapter, whose force is a side of its scenario. It may buy more of the craft that it carries."""
    units = scenario.side(side).units
    ships = tuple(ShipPlan(unit.id, unit.name, unit.design, aboard=unit.aboard) for unit in units)
    craft = tuple(dict.fromkeys(unit.design for unit in units if unit.aboard))
    force = FactionPlan(side, ships, may_buy=craft)
    first = Chapter(fresh_id(scenario.name, ENDINGS), scenario, side)
    return Plan(plan_id, name, scenario.rules, (force,), table_set=scenario.table_set, chapters=(first,))


def with_chapter(plan: Plan, scenario: Scenario, side: str) -> Plan:
    """Add a chapter that follows a win or a draw in the last. Ships take the places of units of their own design."""
    chapter_id = fresh_id(scenario.name, {*ENDINGS, *(chapter.id for chapter in plan.chapters)})
    units, ships = scenario.side(side).units, {ship.id: ship for ship in plan.ships()}
    free, posts = [ship for ship in ships.values() if all(unit.id != ship.id for unit in units)], {}
    for exact in (True, False):
        for unit in (unit for unit in units if unit.id not in ships and unit.id not in posts):
            fits = (
                each for each in free if (each.design == unit.design if exact else not (each.aboard or unit.aboard))
            )
            if ship := next(fits, None):
                posts[unit.id] = ship.id
                free.remove(ship)
    added = Chapter(chapter_id, scenario, side, VICTORY, DRAW, DEFEAT, _USUAL_REPAIR_POINTS, posts=posts)
    before = [
        replace(
            last,
            on_win=chapter_id if last.on_win == VICTORY else last.on_win,
            on_draw=chapter_id if last.on_draw == DRAW else last.on_draw,
        )
        for last in plan.chapters[-1:]
    ]
    return replace(plan, chapters=(*plan.chapters[:-1], *before, added))
