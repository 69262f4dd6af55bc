"""Bringing a battle's result into the campaign."""

from dataclasses import replace

from desktop.battle.logistics import FATES, ShipResult
from desktop.battle.records import IllegalOrder
from desktop.campaign import encounters, roster
from desktop.campaign.draft import Draft
from desktop.campaign.events import Fought, Served
from desktop.campaign.orders import Result, Settle
from desktop.campaign.plan import Charter
from desktop.campaign.scouting import look_again
from desktop.campaign.state import GAME_MASTER, Encounter, Ship

MOST_KILLS = 999


def teams(charter: Charter, encounter: Encounter) -> tuple[str, ...]:
    """The names that a result's winner may have."""
    if encounter.kind == "chapter":
        return tuple(dict.fromkeys(side.team for side in charter.chapters[encounter.system].scenario.sides))
    return encounter.factions


def settle(draft: Draft, faction: str, order: Settle) -> None:
    encounter, result = draft.encounters.get(order.encounter), order.result
    if encounter is None or faction not in (GAME_MASTER, *encounter.factions):
        raise IllegalOrder("That battle is not waiting for a result. It may have been settled already.")
    if not encounter.joined:
        raise IllegalOrder("Not every faction has chosen whether to fight.")
    _check(draft, encounter, result)
    del draft.encounters[encounter.id]
    title = encounters.title(draft.charter, encounter)
    draft.report(Fought(title, _headline(encounter, result), order.how, encounter=encounter.id), *encounter.factions)
    fates = {ship: result.ships.get(ship, ShipResult(wear=draft.ships[ship].wear)) for ship in encounter.engaged}
    for ship_id, fate in fates.items():
        _carry_over(draft, encounter, title, draft.ships[ship_id], fate)
    for ship_id, fate in fates.items():
        if fate.captor:
            _capture(draft, encounter, draft.ships[ship_id], fate.captor)
    for party in encounter.parties:
        roster.stow_craft(draft, party.fleets)
        # However a pursuit goes, the quarry has given the field up.
        chased = encounter.kind == "pursuit"
        beaten = party.stance == "retreat" if chased else result.winner not in (None, party.faction)
        ships = draft.ships_of(*party.fleets)
        going = (ship for ship in ships if beaten or (ship.id in fates and fates[ship.id].fate == "withdrew"))
        encounters.fall_back(draft, party, going)
        encounters.stand(draft, encounter, party, won=result.winner == party.faction or chased)
    look_again(draft, encounter)


def _headline(encounter: Encounter, result: Result) -> str:
    # “Victory” would read as if the quarry had kept the field.
    if encounter.kind == "pursuit":
        return f"{encounter.defender} {'gets away' if result.winner in (None, encounter.defender) else 'is run down'}"
    return f"{result.verdict} for {result.winner}" if result.winner else "Draw"


def _check(draft: Draft, encounter: Encounter, result: Result) -> None:
    if result.winner is not None and result.winner not in (known := teams(draft.charter, encounter)):
        raise IllegalOrder(f"The winner is {' or '.join(known)} or nobody, not “{result.winner}”.")
    for ship_id, fate in result.ships.items():
        if ship_id not in encounter.engaged:
            raise IllegalOrder(f"There is no ship “{ship_id}” in this battle.")
        ship = draft.ships[ship_id]
        faults = list(draft.depot.wear_problems(ship.design, fate.wear))
        if fate.fate not in FATES:
            faults.append(f"its fate is one of {', '.join(FATES)}")
        if not 0 <= fate.kills <= MOST_KILLS:
            faults.append(f"it has 0 to {MOST_KILLS} kills")
        if fate.captor is not None and (fate.captor == ship.faction or fate.captor not in encounter.factions):
            faults.append("only another faction in the battle can capture it")
        if fate.captor is not None and (fate.fate != "survived" or ship.aboard):
            faults.append("only a ship that is still on the field can be captured")
        if not faults and fate.fate != "destroyed" and draft.depot.wrecked(ship.design, fate.wear):
            faults.append("with that damage it is destroyed")
        if faults:
            raise IllegalOrder(f"{ship.name}: {'; '.join(faults)}.")


def _carry_over(draft: Draft, encounter: Encounter, title: str, before: Ship, fate: ShipResult) -> None:
    depot, destroyed = draft.depot, fate.fate == "destroyed"
    wear = depot.settled(before.design, fate.wear)
    ship = replace(before, wear=wear, battles=before.battles + 1, kills=before.kills + fate.kills)
    harm = max(0, depot.damage(ship) - depot.damage(before))
    if draft.crew[ship.officer].title == "Captain":
        ship = replace(ship, casualties=min(100, ship.casualties + harm * draft.figures.casualties // 100))
    draft.put(ship)
    served = Served(ship.name, title, fate.fate, depot.damage(ship), fate.kills, ship=ship.id, encounter=encounter.id)
    draft.report(served, ship.faction)
    if destroyed:
        roster.endanger(draft, ship, destroyed=True)
        roster.strike_off(draft, ship, "is destroyed", *encounter.factions, encounter=encounter.id)
        return
    roster.credit(draft, ship, fate.kills)
    if harm >= draft.figures.heavy_damage and not roster.endanger(draft, ship, destroyed=False):
        roster.appoint(draft, ship)


def _capture(draft: Draft, encounter: Encounter, ship: Ship, captor: str) -> None:
    """A prize crew takes it over where it lies. Its craft have flown, and its officer is a prisoner."""
    roster.report_loss(draft, ship, f"is captured by {captor}", *encounter.factions, encounter=encounter.id)
    del draft.crew[ship.officer]
    fleet = draft.new_fleet(captor, draft.where(ship), f"{ship.name} (prize)")
    casualties = max(ship.casualties, draft.figures.short_handed)
    roster.appoint(draft, replace(ship, faction=captor, fleet=fleet.id, work=None, casualties=casualties))
