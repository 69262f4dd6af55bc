"""Moving fleets, finding where they meet, and each party's choice to fight or fall back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from desktop.battle.records import IllegalOrder
from desktop.campaign import orders
from desktop.campaign.draft import Draft
from desktop.campaign.events import Declined, Met, Moved
from desktop.campaign.plan import Charter
from desktop.campaign.scouting import look_again
from desktop.campaign.state import Encounter, Fleet, Party, Ship, in_order

# Ships are a convoy when at least one in this many is a merchant.
_CONVOY = 3


def where(charter: Charter, encounter: Encounter) -> str:
    here = charter.place_name(encounter.system)
    return f"between {here} and {charter.place_name(encounter.towards)}" if encounter.towards else f"at {here}"


def title(charter: Charter, encounter: Encounter) -> str:
    if encounter.boarding:
        return encounter.boarding.title
    if encounter.kind == "chapter":
        return charter.chapters[encounter.system].name
    return f"{encounter.kind.capitalize()} {where(charter, encounter)}"


def travel(draft: Draft, fleet: Fleet, to: str, falling_back: bool = False) -> None:
    route = fleet.route[1:] if not falling_back else ()
    draft.fleets[fleet.id] = replace(fleet, at=to, route=route, came_from=fleet.at)
    if to != fleet.at:
        names = map(draft.charter.place_name, (fleet.at, to))
        draft.report(Moved(fleet.name, next(names), next(names), falling_back), fleet.faction)


def move_fleets(draft: Draft) -> None:
    """Fleets that meet on a lane stay at its ends until their encounter is settled."""
    lanes: dict[tuple[str, ...], list[Fleet]] = {}
    for fleet in in_order(draft.fleets).values():
        if fleet.route:
            lanes.setdefault(tuple(sorted((fleet.at, fleet.route[0]))), []).append(fleet)
        elif fleet.came_from:
            draft.fleets[fleet.id] = replace(fleet, came_from=None)
    meetings = {ends: fleets for ends, fleets in lanes.items() if _cross(fleets) and _clash(draft, fleets)}
    for fleet in (fleet for ends, fleets in lanes.items() if ends not in meetings for fleet in fleets):
        travel(draft, fleet, fleet.route[0])
    held_up = {fleet.id for fleets in meetings.values() for fleet in fleets}
    present = {
        system: [fleet for fleet in fleets if fleet.id not in held_up]
        for system, fleets in draft.fleets_by_system().items()
    }
    meetings |= {(system,): fleets for system, fleets in present.items() if _clash(draft, fleets)}
    for place, fleets in sorted(meetings.items()):
        _meet(draft, place, fleets, present)


def _cross(fleets: Sequence[Fleet]) -> bool:
    ways = {(fleet.at, fleet.faction) for fleet in fleets}
    return any(at != other_at and faction != other for at, faction in ways for other_at, other in ways)


def _clash(draft: Draft, fleets: Sequence[Fleet]) -> bool:
    """Merchants and bases cannot force a battle."""
    hostile = len({fleet.faction for fleet in fleets}) > 1
    return hostile and bool(_of_role(draft, draft.ships_of(*(fleet.id for fleet in fleets)), "warship"))


def _of_role(draft: Draft, ships: Iterable[Ship], role: str) -> list[Ship]:
    """The strongest first."""
    found = (ship for ship in ships if draft.depot.role(ship) == role)
    return sorted(found, key=lambda ship: -draft.depot.strength([ship]))


def _meet(draft: Draft, place: tuple[str, ...], fleets: list[Fleet], present: Mapping[str, list[Fleet]]) -> None:
    parties, on_lane = [], len(place) > 1
    for faction in draft.playing():
        if own := [fleet for fleet in fleets if fleet.faction == faction.name]:
            ids, came_from = tuple(fleet.id for fleet in own), {fleet.came_from for fleet in own}
            ways = sorted({fleet.at for fleet in own}) if on_lane else draft.charter.neighbours[place[0]]
            clear = [way for way in ways if all(fleet.faction == faction.name for fleet in present.get(way, ()))]
            # Falling back into an enemy's system would take it. On a lane, a fleet only stays where it was.
            clear = [way for way in clear if on_lane or draft.owner(way) in (None, faction.name)]
            clear.sort(key=lambda way: (draft.owner(way) != faction.name, way not in came_from))
            must_stand = not clear or _of_role(draft, draft.ships_of(*ids), "base")
            parties.append(Party(faction.name, ids, tuple(clear), "fight" if must_stand else "undecided"))
    # By number, since a system's id may hold any character.
    numbers = "-".join(str(draft.charter.numbers[system]) for system in place)
    encounter = Encounter(f"{draft.turn}:{numbers}", "meeting", place[0], tuple(parties), place[1] if on_lane else None)
    draft.report(Met(encounter.factions, where(draft.charter, encounter)), *encounter.factions)
    _proceed(draft, _classified(draft, encounter))


def _classified(draft: Draft, encounter: Encounter) -> Encounter:
    """Among three or more parties it is every one for itself, whatever they have with them."""
    forces = {party.faction: draft.ships_of(*party.fleets) for party in encounter.parties}
    for role, kind in (("base", "base assault"), ("merchant", "convoy raid")) if len(forces) == 2 else ():
        for faction, ships in forces.items():
            found, hulls = len(_of_role(draft, ships, role)), sum(not ship.aboard for ship in ships)
            attacked = any(_of_role(draft, theirs, "warship") for other, theirs in forces.items() if other != faction)
            if found and attacked and (role == "base" or found * _CONVOY >= hulls):
                return replace(encounter, kind=kind, defender=faction)  # type: ignore[arg-type]
    return replace(encounter, kind="meeting", defender=None)


def choose(draft: Draft, faction: str, order: orders.Fight | orders.Retreat) -> None:
    encounter = draft.encounters.get(order.encounter)
    if encounter is None or (party := encounter.party(faction)) is None:
        raise IllegalOrder(f"{faction} is in no encounter “{order.encounter}”.")
    if encounter.boarding:
        raise IllegalOrder("The victor may board a crippled ship or let it go. There is nothing else to choose.")
    if isinstance(order, orders.Retreat) and not party.retreats:
        raise IllegalOrder("There is no retreat: every lane leads to an enemy's ships or system.")
    if isinstance(order, orders.Retreat) and _of_role(draft, draft.ships_of(*party.fleets), "base"):
        raise IllegalOrder("A base cannot retreat, and its fleet stands by it.")
    if party.stance != "undecided":
        raise IllegalOrder(f"{faction} is committed to {party.stance} here.")
    if isinstance(order, orders.Fight):
        chosen = replace(party, stance="fight")
    elif (to := order.to or party.retreats[0]) in party.retreats:
        chosen = replace(party, stance="retreat", retreats=(to,))
    else:
        ways = " or ".join(map(draft.charter.place_name, party.retreats))
        raise IllegalOrder(f"{faction} can fall back only to {ways}.")
    _proceed(draft, replace(encounter, parties=tuple(chosen if each is party else each for each in encounter.parties)))


def _proceed(draft: Draft, encounter: Encounter) -> None:
    """Once every party has chosen, the encounter becomes a battle or a pursuit, or is over."""
    draft.encounters[encounter.id] = encounter
    if not encounter.joined:
        return
    standing = [party for party in encounter.parties if party.stance == "fight"]
    leaving = [party for party in encounter.parties if party.stance == "retreat"]
    chases = (_pursuit(draft, encounter, standing[0], party) for party in leaving if len(standing) == 1)
    battle = next(filter(None, chases), None)
    for party in leaving:
        caught = battle is not None and battle.defender == party.faction
        draft.report(Declined(party.faction, where(draft.charter, encounter), caught), *encounter.factions)
        if not caught:
            fall_back(draft, party, draft.ships_of(*party.fleets))
            look_again(draft, encounter)
    if _clash(draft, [draft.fleets[fleet] for party in standing for fleet in party.fleets]):
        battle = _classified(draft, replace(encounter, parties=tuple(standing)))
        battle = replace(battle, parties=tuple(_in_line(draft, battle, party) for party in standing))
    if battle:
        draft.encounters[encounter.id] = battle
        return
    del draft.encounters[encounter.id]
    for party in standing:
        stand(draft, encounter, party, won=True)


def _engaging(draft: Draft, party: Party, ships: list[Ship]) -> Party:
    line = ships[: draft.figures.battle_line]
    return replace(party, engaged=tuple(each.id for ship in line for each in (ship, *draft.carried(ship))))


def _in_line(draft: Draft, encounter: Encounter, party: Party) -> Party:
    ships = draft.ships_of(*party.fleets)
    bases, warships, merchants = (_of_role(draft, ships, role) for role in ("base", "warship", "merchant"))
    if encounter.kind == "convoy raid" and encounter.defender == party.faction:
        # One place in the line is kept for an escort.
        return _engaging(draft, party, merchants[: max(1, draft.figures.battle_line - bool(warships))] + warships)
    return _engaging(draft, party, bases + warships or merchants)


def _pursuit(draft: Draft, encounter: Encounter, hunter: Party, quarry: Party) -> Encounter | None:
    depot, margin = draft.depot, 100 + draft.figures.pursuit_margin

    def outruns(fast: Ship, slow: Ship) -> bool:
        return depot.speed(fast) > depot.speed(slow) and depot.speed(fast) * 100 >= depot.speed(slow) * margin

    hunters = _of_role(draft, draft.ships_of(*hunter.fleets), "warship")
    fleeing = sorted((ship for ship in draft.ships_of(*quarry.fleets) if not ship.aboard), key=depot.speed)
    if not (hunters := [ship for ship in hunters if outruns(ship, fleeing[0])]):
        return None
    fastest = max(hunters, key=depot.speed)
    caught = [ship for ship in fleeing if outruns(fastest, ship)]
    parties = _engaging(draft, hunter, hunters), _engaging(draft, quarry, caught)
    return replace(encounter, kind="pursuit", defender=quarry.faction, parties=parties)


def fall_back(draft: Draft, party: Party, ships: Iterable[Ship]) -> None:
    """Send these of a party's ships a lane back, if there is a way. Bases stay."""
    going = {ship.id for ship in ships if not ship.aboard and draft.depot.role(ship) != "base"}
    for fleet_id in party.fleets if party.retreats else ():
        hulls = [ship for ship in draft.ships_of(fleet_id) if not ship.aboard]
        if leaving := [ship for ship in hulls if ship.id in going]:
            fleet = draft.fleets[fleet_id] if len(leaving) == len(hulls) else draft.detach(leaving)
            travel(draft, fleet, fleet.at if fleet.at in party.retreats else party.retreats[0], falling_back=True)


def stand(draft: Draft, encounter: Encounter, party: Party, won: bool) -> None:
    """The winner of a lane goes on to its end. Every other fleet stops where it is, and awaits new orders."""
    for fleet in (draft.fleets[each] for each in party.fleets if each in draft.fleets):
        if encounter.towards and won and fleet.route:
            travel(draft, fleet, fleet.route[0])
        draft.fleets[fleet.id] = replace(draft.fleets[fleet.id], route=())
