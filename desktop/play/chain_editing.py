"""Changes to a linked campaign's chain of missions, and to the places that the force takes in them."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, radians, sin
from typing import Any

from desktop.campaign.depot import Depot
from desktop.campaign.plan import DEFEAT, DRAW, ENDINGS, VICTORY, Chapter, Plan, ShipPlan
from desktop.errors import Refusal
from desktop.play.plan_editing import carriers, enlisted, joins_at, new_ship, with_faction
from desktop.scenario import editing
from desktop.scenario.battlefield import HexField
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Placement, Scenario
from desktop.scenario.sectors import distances

# The field for each result, with the ending that it leads to unless it leads to a mission.
RESULTS = {"on_win": VICTORY, "on_draw": DRAW, "on_loss": DEFEAT}
_USUAL_REPAIRS = 20


def chapter_of(plan: Plan, chapter_id: str) -> Chapter:
    return next(chapter for chapter in plan.chapters if chapter.id == chapter_id)


def with_chapter(plan: Plan, chapter_id: str, **changes: Any) -> Plan:
    chapters = (replace(each, **changes) if each.id == chapter_id else each for each in plan.chapters)
    return replace(plan, chapters=tuple(chapters))


def with_mission(plan: Plan, depot: Depot, scenario: Scenario, side: str, after: tuple[str, str] | None = None) -> Plan:
    """Add a copy of a scenario as the last chapter. `after` is a chapter and the result of it that leads here."""
    chapter_id = fresh_id(scenario.name, {*ENDINGS, *(chapter.id for chapter in plan.chapters)})
    name = editing.numbered(scenario.name, {chapter.name for chapter in plan.chapters})
    scenario = editing.with_craft_stowed(replace(scenario, name=name, table_set=None))
    chapter = Chapter(chapter_id, scenario, side, repair_points=_USUAL_REPAIRS if plan.chapters else 0)
    if after:
        # It goes between that chapter and the one that the result led to.
        if (displaced := getattr(chapter_of(plan, after[0]), after[1])) not in ENDINGS:
            chapter = replace(chapter, on_win=displaced)
        plan = with_chapter(plan, after[0], **{after[1]: chapter_id})
    plan = replace(plan, chapters=(*plan.chapters, chapter), turn_limit=max(plan.turn_limit, len(plan.chapters) + 1))
    return with_side(plan, depot, chapter_id, side)


def without_mission(plan: Plan, chapter_id: str) -> Plan:
    """What led to it leads to where its win did. Ships that joined there are in the force from the start."""
    gone = chapter_of(plan, chapter_id)
    onward = None if gone.on_win in (*ENDINGS, gone.id) else gone.on_win

    def relinked(chapter: Chapter) -> Chapter:
        links: dict[str, Any] = {
            field: onward or ending for field, ending in RESULTS.items() if getattr(chapter, field) == gone.id
        }
        return replace(chapter, **links)

    was_first = gone is plan.chapters[0]
    plan = with_faction(plan, 0, ships=(*plan.factions[0].ships, *gone.joins))
    plan = replace(plan, chapters=tuple(relinked(each) for each in plan.chapters if each is not gone))
    return starting_with(plan, onward) if was_first and onward else plan


def starting_with(plan: Plan, chapter_id: str) -> Plan:
    return replace(plan, chapters=tuple(sorted(plan.chapters, key=lambda chapter: chapter.id != chapter_id)))


def with_side(plan: Plan, depot: Depot, chapter_id: str, side: str) -> Plan:
    """The force takes the places of the units most like its ships. A force with no ships is made of those units."""
    scenario = chapter_of(plan, chapter_id).scenario
    scenario = editing.with_side(scenario, scenario.side_index(side), budget=0, zone=None, may_buy=())
    units = [unit for unit in scenario.side(side).units if unit.design in depot.designs]
    posts: dict[str, str] = {}
    if not any(plan.ships()):
        for unit in sorted(units, key=lambda unit: depot.class_of(unit.design).role == "craft"):
            bays = carriers(depot, plan.factions[0].ships)
            if depot.class_of(unit.design).role != "craft" or bays:
                ship = new_ship(plan, 0, depot, unit.design, unit.name)
                if (carrier := posts.get(unit.aboard or "")) in [each.id for each in bays]:
                    ship = replace(ship, aboard=carrier)
                plan, posts[unit.id] = enlisted(plan, 0, ship), ship.id
    else:
        ships = [ship for ship in present(plan, chapter_id) if ship.design in depot.designs]
        for *_, unit_id, ship_id in sorted(_likenesses(depot, units, ships)):
            if unit_id not in posts and ship_id not in posts.values():
                posts[unit_id] = ship_id
    return _with_posts(with_chapter(plan, chapter_id, scenario=scenario, side=side), chapter_id, posts)


def _likenesses(
    depot: Depot, units: list[Placement], ships: list[ShipPlan]
) -> Iterator[tuple[bool, bool, bool, int, str, str]]:
    """Each unit and ship that could change places, after how unlike they are."""
    for unit in units:
        for ship in ships:
            was, now = depot.class_of(unit.design), depot.class_of(ship.design)
            if was.role == now.role or {was.role, now.role} == {"warship", "merchant"}:
                unlike = was.role != now.role, was.id != now.id, unit.name != ship.name, abs(was.price - now.price)
                yield *unlike, unit.id, ship.id


def _with_posts(plan: Plan, chapter_id: str, posts: dict[str, str]) -> Plan:
    """The chapter with these ships in these units' places. Craft aboard such a unit give way to the ship's own."""
    chapter = chapter_of(plan, chapter_id)
    extra = {unit.id for _, unit in chapter.scenario.placements() if unit.aboard in posts and unit.id not in posts}
    return with_chapter(plan, chapter_id, scenario=editing.without(chapter.scenario, extra), posts=posts)


def with_post(plan: Plan, chapter_id: str, unit_id: str, ship_id: str | None) -> Plan:
    """A ship has one place, so it leaves any other."""
    old = chapter_of(plan, chapter_id).posts
    posts = {unit: ship for unit, ship in old.items() if unit != unit_id and ship != ship_id}
    return _with_posts(plan, chapter_id, posts | ({unit_id: ship_id} if ship_id else {}))


def with_edited_scenario(plan: Plan, before: Chapter, scenario: Scenario) -> Plan:
    """What the scenario editor made of `before`'s scenario. The force follows its side through a change of name."""
    names, owners = [side.name for side in scenario.sides], editing.sides_of(scenario)
    old = [side.name for side in before.scenario.sides]
    kept = [names[owners[unit]] for unit in before.posts if unit in owners]
    same_place = names[old.index(before.side)] if before.side in old and len(old) == len(names) else before.side
    side = max(kept, key=kept.count) if kept else before.side if before.side in names else same_place
    posts = {unit: ship for unit, ship in before.posts.items() if unit in owners and names[owners[unit]] == side}
    return with_chapter(plan, before.id, scenario=scenario, side=side, posts=posts)


def present(plan: Plan, chapter_id: str) -> list[ShipPlan]:
    """The ships that can have joined the force by a chapter."""
    earlier = {each.id: [other.id for other in plan.chapters if each.id in other.sequels] for each in plan.chapters}
    on_the_way = distances(earlier, [chapter_id])
    return [ship for ship in plan.ships() if joins_at(plan, ship.id) in (None, *on_the_way)]


def left_out(plan: Plan, chapter_id: str) -> list[ShipPlan]:
    """The ships that have no place in a chapter's battle. Craft go with their carriers."""
    posted = set(chapter_of(plan, chapter_id).posts.values())
    return [ship for ship in present(plan, chapter_id) if ship.id not in posted and not ship.aboard]


def with_whole_force(plan: Plan, depot: Depot, chapter_id: str) -> Plan:
    """Give each ship that is left out a new place, near the side's first unit."""
    chapter = chapter_of(plan, chapter_id)
    scenario, posts = chapter.scenario, dict(chapter.posts)
    index = scenario.side_index(chapter.side)
    first = next((unit for unit in scenario.sides[index].units if not unit.aboard), None)
    if first is None:
        raise Refusal(f"{chapter.side} has no unit to form up on. Edit the scenario and place one.")
    spots = _free_spots(scenario, first)
    for ship in (ship for ship in left_out(plan, chapter_id) if ship.design in depot.designs):
        if (at := next(spots, None)) is None:
            raise Refusal(f"There is no room for {ship.name} near {first.name}. Edit the scenario and place it.")
        speed = depot.rules.under_way(depot.designs[ship.design], ship.wear)
        unit_id = editing.new_id(ship.design, editing.things(scenario))
        unit = Placement(unit_id, ship.name, ship.design, at, first.heading, speed, first.readiness)
        scenario, posts[unit_id] = editing.with_things(scenario, [unit], {unit_id: index}), ship.id
    return with_chapter(plan, chapter_id, scenario=scenario, posts=posts)


def _free_spots(scenario: Scenario, first: Placement) -> Iterator[Spot]:
    """In widening rings, abeam and astern."""
    plan, taken = scenario.map, {unit.at for _, unit in scenario.placements()}
    field, (x, y) = HexField(plan) if plan.kind == "hex" else None, plan.point(first.at)
    for ring in range(1, 13):
        for bearing in (90, 270, 135, 225, 180):
            angle, reach = radians(plan.grid.bow + first.heading + bearing), ring * (2 if field else 4)
            at = plan.spot_at((x + reach * sin(angle), y - reach * cos(angle)), first.at.level)
            if at not in taken and plan.has_cell(plan.cell(at)) and not (field and field.body_at(plan.place(at))):
                taken.add(at)
                yield at
