"""Bringing a battle's result into the campaign."""

from dataclasses import replace

from desktop.battle.logistics import FATES, ShipResult
from desktop.battle.records import IllegalOrder
from desktop.campaign import battles, boardings, chain, encounters, roster
from desktop.campaign.draft import Draft
from desktop.campaign.events import Fought, Served
from desktop.campaign.orders import Result, Settle
from desktop.campaign.plan import Charter
from desktop.campaign.scouting import look_again
from desktop.campaign.state import GAME_MASTER, Encounter, Ship

MOST_KILLS = 999


def teams(charter: Charter, encounter: Encounter) -> tuple[str, ...]:
    """The names that a result's winner may have."""
    if encounter.boarding:
        return encounter.boarding.attacker, encounter.boarding.prize.faction
    if encounter.kind == "chapter":
        return tuple(dict.fromkeys(side.team for side in charter.chapters[encounter.system].scenario.sides))
    return encounter.factions


def settle(draft: Draft, faction: str, order: Settle) -> None:
    encounter, result = draft.encounters.get(order.encounter), order.result
    if encounter is None or faction not in (GAME_MASTER, *encounter.factions):
        raise IllegalOrder("That battle is not waiting for a result. It may have been settled already.")
    if not encounter.joined:
        raise IllegalOrder("Not every faction has chosen whether to fight.")
    if result.winner is not None and result.winner not in (known := teams(draft.charter, encounter)):
        raise IllegalOrder(f"The winner is {' or '.join(known)} or nobody, not “{result.winner}”.")
    if encounter.boarding:
        boardings.settle(draft, encounter, encounter.boarding, order)
        return
    _check(draft, encounter, result)
    enemies = _enemies_left(draft, encounter, result)
    del draft.encounters[encounter.id]
    title = encounters.title(draft.charter, encounter)
    draft.report(
        Fought(title, _headline(draft.charter, encounter, result), order.how, encounter=encounter.id),
        *encounter.factions,
    )
    fates = {ship: result.ships.get(ship, ShipResult(wear=draft.ships[ship].wear)) for ship in encounter.engaged}
    for ship_id, fate in fates.items():
        _carry_over(draft, encounter, title, draft.ships[ship_id], fate)
    for ship_id, fate in fates.items():
        if fate.captor:
            roster.capture(draft, encounter, draft.ships[ship_id], fate.captor)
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
    if victor := _victor(draft, encounter, result):
        stayed = [draft.ships[ship] for ship, fate in fates.items() if _stayed(fate) and ship in draft.ships]
        boardings.offer(draft, encounter, victor, stayed + enemies)


def _stayed(fate: ShipResult) -> bool:
    return fate.fate == "survived" and not fate.captor


def _victor(draft: Draft, encounter: Encounter, result: Result) -> str | None:
    """The faction that holds the field, if it has a use for prizes."""
    if encounter.kind == "chapter":
        chapter = draft.charter.chapters[encounter.system]
        goes_on = (
            chain.won(chapter, result.winner) and chain.sequel_to(draft, chapter.on_win)[0] in draft.charter.chapters
        )
        return encounter.factions[0] if goes_on else None
    party = encounter.party(result.winner or "")
    return party.faction if party and party.stance == "fight" else None


def _enemies_left(draft: Draft, encounter: Encounter, result: Result) -> list[Ship]:
    """A mission's enemy warships that are still on the field."""
    known, left = battles.adversaries(draft.charter, draft.state, encounter) if result.others else {}, []
    for unit, fate in result.others.items():
        if (ship := known.get(unit)) is None:
            raise IllegalOrder(f"There is no enemy warship “{unit}” in this battle.")
        if fault := next(draft.depot.wear_problems(ship.design, fate.wear), None):
            raise IllegalOrder(f"{ship.name}: {fault}.")
        if _stayed(fate) and not draft.depot.wrecked(ship.design, fate.wear):
            left.append(_mauled(draft, ship, fate))
    return left


def _headline(charter: Charter, encounter: Encounter, result: Result) -> str:
    # “Victory” would read as if the quarry had kept the field.
    if encounter.kind == "pursuit":
        return f"{encounter.defender} {'gets away' if result.winner in (None, encounter.defender) else 'is run down'}"
    # The force keeps its own name, whichever side of a mission it plays.
    if encounter.kind == "chapter" and chain.won(charter.chapters[encounter.system], result.winner):
        return f"{result.verdict} for {encounter.factions[0]}"
    return f"{result.verdict} for {result.winner}" if result.winner else "Draw"


def _check(draft: Draft, encounter: Encounter, result: Result) -> None:
    if result.fallen:
        raise IllegalOrder("Only a boarding's result names those who fell.")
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


def _mauled(draft: Draft, before: Ship, fate: ShipResult) -> Ship:
    """With its new damage, and the crew and troops that went with the boxes."""
    depot = draft.depot
    wear = depot.settled(before.design, fate.wear)
    ship = replace(before, wear=wear, battles=before.battles + 1, kills=before.kills + fate.kills)
    if depot.rules.piloted(depot.designs[ship.design]):
        return ship
    percent = max(0, depot.damage(ship) - depot.damage(before)) * draft.figures.casualties // 100
    troops_lost = ship.troops_lost + depot.troops(ship) * percent // 100
    return replace(ship, casualties=min(100, ship.casualties + percent), troops_lost=troops_lost)


def _carry_over(draft: Draft, encounter: Encounter, title: str, before: Ship, fate: ShipResult) -> None:
    depot, destroyed = draft.depot, fate.fate == "destroyed"
    ship = draft.put(_mauled(draft, before, fate))
    harm = depot.damage(ship) - depot.damage(before)
    served = Served(ship.name, title, fate.fate, depot.damage(ship), fate.kills, ship=ship.id, encounter=encounter.id)
    draft.report(served, ship.faction)
    if destroyed:
        roster.endanger(draft, ship, destroyed=True)
        roster.strike_off(draft, ship, "is destroyed", *encounter.factions, encounter=encounter.id)
        return
    roster.credit(draft, ship, fate.kills)
    if harm >= draft.figures.heavy_damage and not roster.endanger(draft, ship, destroyed=False):
        roster.appoint(draft, ship)
