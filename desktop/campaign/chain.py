"""The turn of a linked campaign: a chapter's repair points, its battle, and the branch that the result takes."""

from collections.abc import Mapping
from dataclasses import replace

from desktop.campaign import roster
from desktop.campaign.draft import Draft
from desktop.campaign.events import Fought, Paid, TurnBegan
from desktop.campaign.plan import DEFEAT, DRAW, VICTORY, Chapter, Charter, Plan
from desktop.campaign.spending import finish_repairs
from desktop.campaign.state import Encounter, Ending, Party, Ship, in_order
from desktop.campaign.turn import take_stock
from desktop.phrases import listed
from desktop.scenario.scenario import Placement


def posts(plan: Plan, chapter: Chapter) -> dict[str, Placement]:
    """The unit of the scenario whose place each ship of the force takes, by the ship's id."""
    force = {ship.id for ship in plan.ships()}
    units = {chapter.posts.get(unit.id, unit.id): unit for unit in chapter.scenario.side(chapter.side).units}
    return {ship: unit for ship, unit in units.items() if ship in force}


def taking_part(plan: Plan, chapter: Chapter, ships: Mapping[str, Ship]) -> tuple[str, ...]:
    """The ships that have a place on the map, and the craft aboard them."""
    places = posts(plan, chapter)
    out = {ship.id for ship in ships.values() if ship.id in places and not (ship.aboard and places[ship.id].aboard)}
    return tuple(ship.id for ship in in_order(ships).values() if ship.id in out or ship.aboard in out)


def begin(draft: Draft, chapter: Chapter) -> None:
    (force,) = draft.factions.values()
    draft.turn, draft.phase, draft.chapter = draft.turn + 1, "orders", chapter.id
    draft.report(TurnBegan(chapter.name))
    draft.factions[force.name] = force = replace(force, treasury=force.treasury + chapter.repair_points, ready=False)
    draft.report(Paid(force.name, chapter.repair_points, 0, force.treasury), force.name)
    if chapter.id not in draft.visited:
        draft.visited += (chapter.id,)
        roster.muster(draft, force.name, chapter.joins)
    take_stock(draft, draft.turn, chapter.repair_points)


def consorts(charter: Charter, chapter: Chapter, ships: Mapping[str, Ship]) -> tuple[str, ...]:
    """The warships that the plan does not name, such as prizes, and their craft. They fight unless crippled."""
    depot, planned = charter.depot, {ship.id for ship in charter.plan.ships()}
    warships = (ship for ship in ships.values() if ship.id not in planned and depot.role(ship) == "warship")
    fit, posted = {ship.id for ship in warships if not depot.crippled(ship)}, taking_part(charter.plan, chapter, ships)
    return tuple(ship.id for ship in in_order(ships).values() if fit & {ship.id, ship.aboard} and ship.id not in posted)


def join_battle(draft: Draft) -> None:
    (force,) = draft.factions
    chapter = draft.charter.chapters[draft.chapter or ""]
    finish_repairs(draft)
    if engaged := taking_part(draft.charter.plan, chapter, draft.ships):
        party = Party(force, tuple(draft.fleets), (), "fight", engaged + consorts(draft.charter, chapter, draft.ships))
        encounter = Encounter(f"{draft.turn}:chapter", "chapter", chapter.id, (party,))
        draft.encounters[encounter.id] = encounter
    else:
        draft.report(Fought(chapter.name, "Lost", "no ship that it needs is left"))
        _turn_to(draft, chapter, chapter.on_loss, "lost")


def won(chapter: Chapter, winner: str | None) -> bool:
    return winner == chapter.scenario.side(chapter.side).team


def go_on(draft: Draft, winner: str | None, boarded: bool) -> None:
    """After a mission's battle; or after the last of its boardings, which follow only a win."""
    chapter = draft.charter.chapters[draft.chapter or ""]
    if boarded or won(chapter, winner):
        _turn_to(draft, chapter, chapter.on_win, "won")
    elif winner is None:
        _turn_to(draft, chapter, chapter.on_draw, "drawn")
    else:
        _turn_to(draft, chapter, chapter.on_loss, "lost")


def sequel_to(draft: Draft, sequel: str) -> tuple[str, str]:
    """What really follows, and why if it is not what the chapter says."""
    plan, reason = draft.charter.plan, ""
    names = {ship.id: ship.name for ship in plan.ships()}
    to_come = {ship.id for each in plan.chapters if each.id not in draft.visited for ship in each.joins}
    if not draft.ships:
        sequel, reason = DEFEAT, "Every ship is lost."
    elif gone := next((group for group in plan.must_keep if not set(group) & {*draft.ships, *to_come}), None):
        sequel, reason = DEFEAT, f"The force has lost {listed([names[ship] for ship in gone])}."
    elif sequel in draft.charter.chapters and draft.turn >= plan.turn_limit:
        sequel, reason = DRAW, "The turn limit is reached."
    return sequel, reason


def ending_reached(ending: Ending) -> str:
    """One of `ENDINGS`."""
    return VICTORY if ending.winner else DRAW if ending.headline == "Draw" else DEFEAT


def _turn_to(draft: Draft, chapter: Chapter, sequel: str, how: str) -> None:
    (force,) = draft.factions
    sequel, reason = sequel_to(draft, sequel)
    if sequel in draft.charter.chapters:
        begin(draft, draft.charter.chapters[sequel])
        return
    take_stock(draft, draft.turn + 1)
    headline = "Draw" if sequel == DRAW else f"{sequel.capitalize()} for {force}"
    draft.finish(Ending(force if sequel == VICTORY else None, headline, reason or f"“{chapter.name}” was {how}."))
