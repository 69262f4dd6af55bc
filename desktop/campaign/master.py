"""The game master's edits. Every faction learns that one was made; only the faction that it touches learns what."""

from dataclasses import replace

from desktop.battle.records import HUMAN, IllegalOrder
from desktop.campaign import orders, roster
from desktop.campaign.draft import Draft, named, tidy_name
from desktop.campaign.events import Edited
from desktop.campaign.scouting import scout
from desktop.campaign.spending import need_room
from desktop.campaign.state import PLAYERS, Faction
from desktop.campaign.turn import hand_over
from desktop.phrases import counted

MOST_POINTS = 10**9
LONGEST_NOTE = 2_000


def edit(draft: Draft, order: orders.Edit) -> None:
    match order:
        case orders.Note(text):
            if not 0 < len(text := " ".join(text.encode(errors="replace").decode().split())) <= LONGEST_NOTE:
                raise IllegalOrder(f"A note has 1 to {LONGEST_NOTE:,} characters.")
            draft.report(Edited(text))
        case orders.StartBranch(seed, name):
            draft.seed = seed
            draft.report(Edited(f"the branch “{name}” starts here, with fresh dice."))
        case orders.SetPlayer(faction, player):
            if player not in PLAYERS:
                raise IllegalOrder(f"A faction's player is one of: {', '.join(PLAYERS)}.")
            draft.factions[faction] = replace(_faction(draft, faction), player=player)
            who = "a person" if player == HUMAN else f"the computer ({player})"
            draft.report(Edited(f"{faction} is now played by {who}."))
        case orders.SetTreasury(faction, points):
            known = _faction(draft, faction)
            _within(points, MOST_POINTS, "A treasury")
            draft.factions[faction] = replace(known, treasury=points)
            _log(draft, faction, f"the treasury of {faction} goes from {known.treasury} to {points}.")
        case _ if draft.phase != "orders":
            raise IllegalOrder("Ships, officers and systems can be edited once this turn's battles are settled.")
        case orders.SetCondition() | orders.SetOfficer():
            _edit_ship(draft, order)
        case _:
            _edit_sector(draft, order)
            scout(draft)


def _faction(draft: Draft, name: str) -> Faction:
    if (faction := named(draft.factions, name, "faction")).out:
        raise IllegalOrder(f"{name} is out of the campaign. Branch from a turn when it was not.")
    return faction


def _within(number: int, most: int, what: str) -> None:
    if not 0 <= number <= most:
        raise IllegalOrder(f"{what} is 0 to {most:,}.")


def _log(draft: Draft, faction: str, text: str, ship: str | None = None) -> None:
    draft.report(Edited(text, ship=ship), faction)
    if others := [other for other in draft.factions if other != faction]:
        draft.report(Edited(f"something of {faction} is edited."), *others)


def _edit_ship(draft: Draft, order: orders.SetCondition | orders.SetOfficer) -> None:
    if isinstance(order, orders.SetOfficer):
        officer = named(draft.crew, order.officer, "officer")
        _within(order.experience, 1000, "Experience")
        _within(order.wounded_turns, 100, "A wound's number of turns")
        draft.crew[officer.id] = replace(officer, experience=order.experience, fit_on=draft.turn + order.wounded_turns)
        health = f"wounded for {counted(order.wounded_turns, 'turn')}" if order.wounded_turns else "fit"
        text = f"{officer.full_name} has {order.experience} experience, and is {health}."
        _log(draft, officer.faction, text, officer.ship)
        return
    ship = named(draft.ships, order.ship, "ship")
    _within(order.casualties, 100, "The percent of casualties")
    _within(order.troops_lost, draft.depot.class_of(ship.design).troops, f"The number of troops that {ship.name} lacks")
    if fault := next(draft.depot.wear_problems(ship.design, order.wear), None):
        raise IllegalOrder(f"{ship.name}: {fault}.")
    if draft.depot.wrecked(ship.design, order.wear):
        raise IllegalOrder(f"With that damage {ship.name} is destroyed. Remove it instead.")
    draft.pay(ship.faction, -ship.work.cost if ship.work else 0)
    wear = draft.depot.settled(ship.design, order.wear)
    after = draft.put(replace(ship, wear=wear, casualties=order.casualties, troops_lost=order.troops_lost, work=None))
    damage = f"from {draft.depot.damage(ship)}% to {draft.depot.damage(after)}% damaged"
    troops = f" and {counted(draft.depot.troops(after), 'trooper')}" * (after.troops_lost != ship.troops_lost)
    _log(draft, ship.faction, f"{ship.name} goes {damage}, with {after.casualties}% casualties{troops}.", ship.id)
    roster.stow_craft(draft, [ship.fleet])


def _edit_sector(draft: Draft, order: orders.Edit) -> None:
    charter = draft.charter
    match order:
        case orders.SetOwner(system, faction):
            place, old = named(charter.systems, system, "system").name, draft.owner(system)
            hand_over(draft, system, None if faction is None else _faction(draft, faction).name)
            scout(draft, [(old, system)] if old else [])
            for told in dict.fromkeys(filter(None, (old, faction))):
                _log(draft, told, f"{place} passes from {old or 'nobody'} to {faction or 'nobody'}.")
        case orders.AddShip(faction, design, where, name):
            _faction(draft, faction)
            named(charter.designs, design, "design in this campaign called")
            name = tidy_name(name) or roster.new_ship_name(draft, faction, design)
            if draft.depot.class_of(design).role == "craft":
                need_room(draft, carrier := draft.own_ship(faction, where))
                ship = roster.commission(draft, faction, design, name, carrier.fleet, carrier.id)
            else:
                if not charter.linked:
                    named(charter.systems, where, "system")
                ship = roster.commission(
                    draft, faction, design, name, roster.berth(draft, faction, design, name, where)
                )
            _log(draft, faction, f"{name} is added.", ship.id)
        case orders.RemoveShip(ship_id):
            ship = named(draft.ships, ship_id, "ship")
            _log(draft, ship.faction, f"{ship.name} is removed.", ship.id)
            roster.strike_off(draft, ship, "leaves the campaign")
            roster.stow_craft(draft, [ship.fleet])
        case orders.PlaceFleet(fleet_id, system):
            fleet, place = named(draft.fleets, fleet_id, "fleet"), named(charter.systems, system, "system").name
            draft.fleets[fleet.id] = replace(fleet, at=system, route=(), came_from=None)
            _log(draft, fleet.faction, f"{fleet.name} is put at {place}.")
        case _:
            raise IllegalOrder(f"The game master has no edit called {type(order).__name__}.")
