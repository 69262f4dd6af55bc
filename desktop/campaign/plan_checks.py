"""What must hold of a plan before a campaign can start from it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from desktop.battle.battle import setup_problems
from desktop.battle.table_rules import table_rules
from desktop.campaign.chain import posts
from desktop.campaign.draft import LONGEST_NAME
from desktop.campaign.master import MOST_POINTS
from desktop.campaign.plan import CHARACTERS, ENDINGS, Chapter, Charter, FactionPlan, Plan, ShipPlan
from desktop.errors import Refusal
from desktop.scenario.maps import MOST_HOMES
from desktop.scenario.scenario import Setup
from desktop.scenario.sectors import distances, sector_problems
from desktop.scenario.validation import Problem

MOST_TURNS = 1_000
MOST_SHIPS = 5_000
MOST_CHAPTERS = 200
ISSUED_ID = re.compile(r"(ship|fleet|officer|build) (\d{1,9})\.(\d{1,18})")


def check_charter(charter: Charter) -> None:
    if faults := [problem.text for problem in plan_problems(charter) if not problem.warning]:
        more = f" There are {len(faults) - 10} more problems." * (len(faults) > 10)
        raise Refusal(f"“{charter.plan.name}” cannot be played. {' '.join(faults[:10])}{more}")


def plan_problems(charter: Charter) -> list[Problem]:
    """A problem's `thing` is the id of a ship, system or chapter, and its `side` a faction's index."""
    plan = charter.plan
    problems = list(_outline_problems(plan))
    # The rest cannot be looked at without the rules and the designs.
    if blocking := list(_design_problems(charter)):
        return problems + blocking
    for index, faction in enumerate(plan.factions):
        problems += (replace(each, side=index) for each in _faction_problems(charter, faction))
    if plan.sector:
        return [*problems, *sector_problems(plan.sector, len(plan.factions)), *_start_problems(charter)]
    for chapter in plan.chapters:
        problems += (
            Problem(f"“{chapter.name}”: {each.text}", chapter.id, warning=each.warning)
            for each in _chapter_problems(charter, chapter)
        )
    return [*problems, *_chain_problems(plan)]


def _twice(names: list[str]) -> list[str]:
    return [name for name, times in Counter(names).items() if times > 1]


def _outline_problems(plan: Plan) -> Iterator[Problem]:
    ships = [ship.id for ship in plan.ships()]
    for holds, text in (
        (plan.name.strip(), "The campaign has no name."),
        (1 <= plan.turn_limit <= MOST_TURNS, f"The turn limit is 1 to {MOST_TURNS}."),
        (51 <= plan.winning_share <= 100, "The winning share of income is 51 to 100 percent."),
        (bool(plan.sector) != bool(plan.chapters), "A campaign has either a sector or chapters."),
        (not plan.sector or 2 <= len(plan.factions) <= MOST_HOMES, f"A sector takes 2 to {MOST_HOMES} factions."),
        (plan.sector or len(plan.factions) == 1, "A linked campaign has one faction, which is its force."),
        (len(ships) <= MOST_SHIPS, f"A campaign starts with at most {MOST_SHIPS:,} ships."),
        (len(plan.chapters) <= MOST_CHAPTERS, f"A campaign has at most {MOST_CHAPTERS} chapters."),
        (all(group and set(group) <= set(ships) for group in plan.must_keep), "It must keep a ship that it never has."),
    ):
        if not holds:
            yield Problem(text)
    for chapter in (chapter for chapter in plan.chapters if chapter.scenario.rules != plan.rules):
        text = f"“{chapter.name}” is under the {chapter.scenario.rules} rules, and the campaign under {plan.rules}."
        yield Problem(text, chapter.id)
    yield from (Problem(f"Two factions are called “{name}”.") for name in _twice([f.name for f in plan.factions]))
    yield from (Problem(f"Two ships have the id “{ship}”.", ship) for ship in _twice(ships))
    yield from (Problem(f"Two chapters have the id “{each}”.", each) for each in _twice([c.id for c in plan.chapters]))


def _design_problems(charter: Charter) -> Iterator[Problem]:
    plan = charter.plan
    try:
        rules = charter.depot.rules
        if not charter.tables:
            raise Refusal(f"Its rule tables, “{plan.table_set or plan.rules}”, are not in the library.")
        if fault := next(iter(table_rules(plan.rules).problems(charter.tables)), None):
            raise Refusal(f"Rule tables: {fault.text}")
        if characters := charter.barracks.characters:
            if set(characters) != set(CHARACTERS) or len({each.id for each in characters.values()}) < len(CHARACTERS):
                raise Refusal(f"A boarding needs a different character for each of: {', '.join(CHARACTERS)}.")
            if fault := next(iter(table_rules("boarding").problems(charter.barracks.tables)), None):
                raise Refusal(f"Boarding tables: {fault.text}")
        for name in dict.fromkeys((*plan.design_ids, *charter.designs)):
            if (design := charter.designs.get(name)) is None:
                yield Problem(f"There is no design “{name}”.")
            else:
                yield from (Problem(f"{design.name}: {fault}.") for fault in rules.problems(design))
    except Refusal as refusal:
        yield Problem(str(refusal))


def _faction_problems(charter: Charter, faction: FactionPlan) -> Iterator[Problem]:
    if not faction.name.strip() or len(faction.name) > LONGEST_NAME:
        yield Problem(f"A faction needs a name of at most {LONGEST_NAME} characters.")
    if not 0 <= faction.treasury <= MOST_POINTS:
        yield Problem(f"The treasury of {faction.name} is 0 to {MOST_POINTS:,}.")
    if not all(name.strip() for name in faction.ship_names):
        yield Problem(f"One of the names that {faction.name} gives its ships is blank.")
    if charter.linked and not faction.ships:
        yield Problem(f"{faction.name} has no ships.")
    for kind in map(charter.depot.class_of, faction.may_buy if charter.linked else ()):
        if kind.role != "craft":
            yield Problem(f"{faction.name} has no shipyard to build a {kind.name} in; it can buy only craft.")
    ships = {ship.id: ship for ship in (charter.plan.ships() if charter.linked else faction.ships)}
    load = Counter(ship.aboard for ship in faction.ships)
    for ship in ships.values():
        faults = _ship_problems(charter, ship, ships, load[ship.id])
        yield from (Problem(f"{ship.name or ship.id}: {fault}.", ship.id) for fault in faults)
    starters = {ship.id for ship in faction.ships}
    for ship in faction.ships:
        if ship.aboard in ships and ship.aboard not in starters:
            yield Problem(f"{ship.name} starts aboard a ship that only joins later.", ship.id)


def _ship_problems(charter: Charter, ship: ShipPlan, fellows: dict[str, ShipPlan], load: int) -> Iterator[str]:
    depot = charter.depot
    if not ship.name.strip():
        yield "it has no name"
    if not ship.id or ISSUED_ID.fullmatch(ship.id):
        yield "its id is blank, or of the kind that the campaign gives out"
    if ship.at is not None and ship.at not in charter.systems:
        yield f"there is no system “{ship.at}”"
    if not 0 <= (ship.experience or 0) <= 1000:
        yield "experience is 0 to 1,000"
    if depot.class_of(ship.design).role != "craft":
        yield from ["only a craft can be aboard another ship"] * (ship.aboard is not None)
    elif ship.aboard not in fellows:
        yield "a craft needs a carrier of its own faction"
    if faults := list(depot.wear_problems(ship.design, ship.wear)):
        yield from faults
    elif depot.wrecked(ship.design, ship.wear):
        yield "with that damage it is destroyed"
    elif load > (room := depot.rules.room(depot.designs[ship.design], depot.settled(ship.design, ship.wear))):
        yield f"it has room for {room} craft, not {load}"


def _start_problems(charter: Charter) -> Iterator[Problem]:
    holders = {system: faction for faction, system in charter.homes.items()}
    for faction in charter.plan.factions:
        for ship in faction.ships:
            if ship.at in charter.systems and holders.setdefault(ship.at, faction.name) != faction.name:
                yield Problem(f"{ship.name} starts in a system that {holders[ship.at]} holds.", ship.id)


def _chapter_problems(charter: Charter, chapter: Chapter) -> Iterator[Problem]:
    plan, scenario = charter.plan, chapter.scenario
    if not chapter.id or chapter.id in ENDINGS:
        yield Problem(f"A chapter's id cannot be blank, nor any of {', '.join(ENDINGS)}.")
    if not 0 <= chapter.repair_points <= MOST_POINTS:
        yield Problem(f"Repair points are 0 to {MOST_POINTS:,}.")
    for sequel in dict.fromkeys(chapter.sequels):
        if sequel not in (*ENDINGS, *charter.chapters):
            yield Problem(f"It leads to “{sequel}”, which is no chapter and no ending.")
    if scenario.rules != plan.rules:
        return
    designs = {name: charter.designs[name] for name in scenario.design_ids}
    yield from setup_problems(Setup(replace(scenario, table_set=None), designs, charter.tables))
    if all(side.name != chapter.side for side in scenario.sides):
        yield Problem(f"It has no side “{chapter.side}” for the force to play.")
    else:
        yield from map(Problem, _post_problems(charter, chapter))


def _post_problems(charter: Charter, chapter: Chapter) -> Iterator[str]:
    force, side = {ship.id: ship for ship in charter.plan.ships()}, chapter.scenario.side(chapter.side)
    units, places = [unit.id for unit in side.units], posts(charter.plan, chapter)
    if side.budget:
        yield f"{side.name} is the force, and cannot have a budget."
    if not places:
        yield f"No unit of {side.name} stands for a ship of the force."
    for unit_id, ship in chapter.posts.items():
        if unit_id not in units or ship not in force:
            yield f"“{ship}” is to take the place of “{unit_id}”, but one of them does not exist."
    for ship in _twice([chapter.posts.get(unit, unit) for unit in units]):
        yield f"“{ship}” is to take two places."
    taken = {unit.id for unit in places.values()}
    for _, unit in chapter.scenario.placements():
        if unit.id not in taken and (unit.id in force or ISSUED_ID.fullmatch(unit.id)):
            yield f"{unit.name} is no part of the force, but has the id of one of its ships."
        if unit.id not in taken and unit.aboard in taken:
            yield f"{unit.name} starts aboard a ship of the force, but is no part of it."


def _chain_problems(plan: Plan) -> Iterator[Problem]:
    leads = {chapter.id: chapter.sequels for chapter in plan.chapters}
    onward = {chapter: [each for each in sequels if each in leads] for chapter, sequels in leads.items()}
    reached = distances(onward, list(leads)[:1])
    for chapter in plan.chapters:
        if chapter.id not in reached:
            yield Problem(f"Nothing leads to “{chapter.name}”.", chapter.id, warning=True)
    if leads and not any(ENDINGS[0] in leads[chapter] for chapter in reached):
        yield Problem("No chapter that can be reached leads to victory.")
