"""Ships and officers entering service, gaining experience and being lost."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from desktop.campaign.draft import Draft
from desktop.campaign.events import Commissioned, Lost, OfficerHit, Promoted
from desktop.campaign.plan import ShipPlan
from desktop.campaign.state import NOWHERE, Encounter, Officer, Ship
from desktop.dice.dice import derive
from desktop.scenario.scenario import GRADES

_GIVEN = """Ada Amir Anouk Bao Bram Cato Dara Edda Emeka Farah Goran Hana Idris Ines Jun Kaia Lev Lucía Mateo Mira
Nadia Niko Oona Pavel Priya Quin Rafi Runa Sanna Tariq Thea Uma Vik Wren Yara Zoltán""".split()  # noqa: SIM905
FAMILY_NAMES = """Abara Brandt Castell Dunmore Eze Falk Garrow Haddad Ishida Jansen Kovac Lindqvist Marsh Nakamura Okoro
Pell Quill Reyes Sato Thorne Ulloa Varga Whitlock Xu Yilmaz Zeller Achterberg Bellamy Corvin Dagan""".split()  # noqa: SIM905


def new_ship_name(draft: Draft, faction: str, design: str) -> str:
    """The next from the faction's list, or else the class and a number."""
    kind, names = draft.depot.class_of(design), draft.charter.factions[faction].ship_names
    if kind.role == "craft" or not names:
        planned = sum(ship.design == design for ship in draft.charter.factions[faction].ships)
        return f"{kind.name} {planned + draft.issue(faction, f'name of {design}')[1]}"
    lap, place = divmod(draft.issue(faction, "name")[1] - 1, len(names))
    return names[place] + f" {lap + 1}" * bool(lap)


def new_officer(draft: Draft, ship: Ship, experience: int = 0, name: str = "") -> Officer:
    officer_id, _ = draft.issue(ship.faction, "officer")
    drawn = derive(draft.seed, officer_id)
    name = name or f"{_GIVEN[drawn % len(_GIVEN)]} {FAMILY_NAMES[drawn // 1000 % len(FAMILY_NAMES)]}"
    return Officer(officer_id, name, ship.faction, _title(draft, ship), None, experience)


def _title(draft: Draft, ship: Ship) -> Literal["Captain", "Pilot"]:
    return "Pilot" if draft.depot.rules.piloted(draft.depot.designs[ship.design]) else "Captain"


def appoint(draft: Draft, ship: Ship, officer: Officer | None = None) -> Ship:
    """Give a ship this officer; or else the best who has no ship, or a green one."""
    if officer is None:
        post = (None, ship.faction, _title(draft, ship))
        waiting = (each for each in draft.crew.values() if (each.ship, each.faction, each.title) == post)
        officer = max(waiting, key=lambda each: (each.experience, each.id), default=None) or new_officer(draft, ship)
    draft.crew[officer.id] = replace(officer, ship=ship.id)
    return draft.put(replace(ship, officer=officer.id))


def commission(draft: Draft, faction: str, design: str, name: str, fleet: str, aboard: str | None = None) -> Ship:
    ship = Ship(draft.issue(faction, "ship")[0], name, faction, design, fleet, "", aboard=aboard)
    return _announced(draft, appoint(draft, ship))


def _announced(draft: Draft, ship: Ship) -> Ship:
    design, officer = draft.depot.class_of(ship.design).name, draft.crew[ship.officer].full_name
    draft.report(Commissioned(ship.name, design, officer, ship=ship.id), ship.faction)
    return ship


def berth(draft: Draft, faction: str, design: str, name: str, system: str) -> str:
    """The fleet that a new ship goes into: a linked campaign's only one, or else one of its own."""
    if draft.charter.linked:
        return next(iter(draft.fleets), None) or draft.new_fleet(faction, NOWHERE, faction).id
    alone = draft.depot.class_of(design).role != "warship"
    return draft.new_fleet(faction, system, name if alone else f"{name} group").id


def muster(draft: Draft, faction: str, plans: Iterable[ShipPlan]) -> None:
    """Bring a plan's ships into service. The warships in each system make one fleet."""
    squadrons: dict[str, str] = {}
    for plan in sorted(plans, key=lambda plan: plan.aboard is not None):
        system = plan.at or draft.charter.homes.get(faction, NOWHERE)
        if plan.aboard:
            # A carrier may have been lost or filled before the craft that were to join it came.
            carrier = draft.ships.get(plan.aboard)
            if carrier is None or draft.depot.room(carrier) <= len(draft.carried(carrier)):
                continue
            fleet = carrier.fleet
        elif draft.depot.class_of(plan.design).role == "warship":
            fleet = squadrons[system] = squadrons.get(system) or berth(draft, faction, plan.design, plan.name, system)
        else:
            fleet = berth(draft, faction, plan.design, plan.name, system)
        wear = draft.depot.settled(plan.design, plan.wear)
        ship = Ship(plan.id, plan.name, faction, plan.design, fleet, "", wear, aboard=plan.aboard)
        experience = draft.figures.regular if plan.experience is None else plan.experience
        _announced(draft, appoint(draft, ship, new_officer(draft, ship, experience, plan.officer)))


def strike_off(draft: Draft, ship: Ship, how: str, *witnesses: str, encounter: str | None = None) -> None:
    """The ship is gone. Its officer, if alive, waits for another; its craft are left for `stow_craft`."""
    if ship.officer in draft.crew:
        draft.crew[ship.officer] = replace(draft.crew[ship.officer], ship=None)
    draft.remove(ship)
    report_loss(draft, ship, how, *witnesses, encounter=encounter)


def report_loss(draft: Draft, ship: Ship, how: str, *witnesses: str, encounter: str | None = None) -> None:
    event = Lost(
        ship.name, draft.depot.class_of(ship.design).name, ship.faction, how, ship=ship.id, encounter=encounter
    )
    draft.report(event, *(witnesses or (ship.faction,)))


def capture(draft: Draft, encounter: Encounter, ship: Ship, captor: str, fleet: str | None = None) -> Ship:
    """Its officer is a prisoner, and its craft are left for `stow_craft`. With no fleet, it stays where it lies."""
    report_loss(draft, ship, f"is captured by {captor}", *encounter.factions, encounter=encounter.id)
    del draft.crew[ship.officer]
    fleet = fleet or draft.new_fleet(captor, draft.where(ship), f"{ship.name} (prize)").id
    return man_prize(draft, ship, captor, fleet)


def man_prize(draft: Draft, ship: Ship, captor: str, fleet: str) -> Ship:
    """A prize crew is short-handed, and has no troops."""
    casualties, troops = max(ship.casualties, draft.figures.short_handed), draft.depot.class_of(ship.design).troops
    ship = replace(ship, faction=captor, fleet=fleet, work=None, casualties=casualties, troops_lost=troops)
    return appoint(draft, ship)


def stow_craft(draft: Draft, fleets: Iterable[str]) -> None:
    """Find each craft of these fleets a bay among them, its own if it can. Those left over are abandoned."""
    ships = draft.ships_of(*fleets)
    room = {ship.id: draft.depot.room(ship) for ship in ships if not ship.aboard}
    homeless = []
    for craft in (ship for ship in ships if ship.aboard):
        if room.get(craft.aboard or "", 0) > 0:
            room[craft.aboard or ""] -= 1
        else:
            homeless.append(craft)
    for craft in homeless:
        if carrier := next((ship for ship, left in room.items() if left > 0), None):
            room[carrier] -= 1
            draft.put(replace(craft, aboard=carrier, fleet=draft.ships[carrier].fleet))
        else:
            strike_off(draft, craft, "has no bay to land in, and is abandoned")


def credit(draft: Draft, ship: Ship, kills: int) -> None:
    """The experience of one battle. A wounded officer took no part in it."""
    before, figures = draft.crew[ship.officer], draft.figures
    if draft.turn < before.fit_on:
        return
    experience = before.experience + figures.for_battle + figures.for_kill * kills
    after = replace(before, experience=experience, battles=before.battles + 1, kills=before.kills + kills)
    draft.crew[after.id] = after
    if (rank := draft.depot.rank(after)) > draft.depot.rank(before):
        draft.report(Promoted(after.full_name, ship.name, GRADES[rank], ship=ship.id), ship.faction)


def endanger(draft: Draft, ship: Ship, destroyed: bool, why: str = "officer") -> bool:
    """Roll for the officer of a ship that is badly hit or destroyed. True if the officer lives."""
    officer, figures, roll = draft.crew[ship.officer], draft.figures, draft.roll(why, ship.id)
    killed = roll <= (figures.lost_on if destroyed else figures.killed_on)
    if killed:
        del draft.crew[officer.id]
    elif destroyed or roll <= figures.wounded_on:
        draft.crew[officer.id] = replace(officer, fit_on=draft.turn + 1 + figures.wound_turns)
    else:
        return True
    draft.report(OfficerHit(officer.full_name, ship.name, roll, killed, ship=ship.id), ship.faction)
    return not killed
