"""What is impossible about a campaign's state. Nothing, unless a rule is at fault or a file was tampered with."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from desktop.campaign.boarding_parties import mustered
from desktop.campaign.campaign import Campaign
from desktop.campaign.draft import Draft
from desktop.campaign.plan import Charter
from desktop.campaign.plan_checks import ISSUED_ID
from desktop.campaign.state import NOWHERE, PLAYERS, Boarding, Encounter, Ship, State, sighting_key
from desktop.scenario.scenario import GRADES

# Far more than a war can earn, and little enough that a treasury with every refund still fits the database.
_MOST_MONEY = 10**15


def broken_invariants(charter: Charter, state: State) -> list[str]:
    try:
        return list(_faults(charter, state))
    except LookupError as error:
        return [f"it names {error}, which the campaign does not have"]


def _faults(charter: Charter, state: State) -> Iterator[str]:
    campaign, factions = Campaign(charter, state), state.factions
    keyed = (state.fleets, state.ships, state.crew, state.builds, state.encounters)
    seats = {(name, name, slot) for slot, name in enumerate(charter.factions, 1)}
    checks = {
        "the factions are not the plan's": {(key, each.name, each.slot) for key, each in factions.items()} == seats,
        "a faction has no known player": all(each.player in PLAYERS for each in factions.values()),
        "a treasury is negative, or too large": all(0 <= each.treasury < _MOST_MONEY for each in factions.values()),
        "the turn is outside the campaign": 1 <= state.turn <= charter.plan.turn_limit,
        "it is over without an ending, or the reverse": (state.phase == "over") == (state.ending is not None),
        "there are encounters out of their phase": (state.phase == "battles") == bool(state.encounters),
        "there is nothing that anybody can do": state.ending or campaign.asked() or campaign.battles(),
        "it is at no chapter of the plan": state.chapter in (charter.chapters or (None,)),
        "something is filed under another's id": all(key == each.id for some in keyed for key, each in some.items()),
        "a fleet has no ships": set(state.fleets) == {ship.fleet for ship in state.ships.values()},
    }
    yield from (fault for fault, holds in checks.items() if not holds)
    counts = {(each.slot, kind): count for each in factions.values() for kind, count in each.issued.items()}
    for found in filter(None, (ISSUED_ID.fullmatch(key) for some in keyed for key in some)):
        if int(found[3]) > counts.get((int(found[2]), found[1]), 0):
            yield f"the id “{found[0]}” has not been given out yet"
    for key, holding in state.holdings.items():
        if charter.systems[holding.system].id != key or factions[holding.faction].out:
            yield f"{holding.faction} cannot hold “{key}”"
    for fleet in state.fleets.values():
        lanes = all(end in charter.neighbours[start] for start, end in pairwise((fleet.at, *fleet.route)))
        if factions[fleet.faction].out or not lanes or fleet.at not in (charter.systems or (NOWHERE,)):
            yield f"{fleet.name} is off the lanes, or of a faction that is out"
    load = Counter(ship.aboard for ship in state.ships.values())
    for ship in state.ships.values():
        yield from (f"{ship.name}: {fault}" for fault in _ship_faults(charter, state, ship, load[ship.id]))
    for officer in state.crew.values():
        if officer.faction not in factions or (officer.ship and state.ships[officer.ship].officer != officer.id):
            yield f"{officer.full_name} has no faction, or another's ship"
    for build in state.builds.values():
        craft = charter.depot.class_of(build.design).role == "craft"
        if craft or not 0 <= build.cost < _MOST_MONEY or state.holdings[build.system].faction != build.faction:
            yield f"{build.name} cannot be built there"
    for key, seen in state.sightings.items():
        known = all(each.faction in factions and set(each.designs) <= set(charter.designs) for each in seen.contacts)
        if key != sighting_key(factions[seen.faction], charter.systems[seen.system].id) or not known:
            yield f"the sighting “{key}” is not of this campaign"
    fleets = Counter(fleet for each in state.encounters.values() for party in each.parties for fleet in party.fleets)
    yield from (f"“{fleet}” is in two encounters" for fleet, times in fleets.items() if times > 1)
    for encounter in state.encounters.values():
        if not (_sound_boarding if encounter.kind == "boarding" else _sound)(charter, state, encounter):
            yield f"the encounter “{encounter.id}” is not between the ships that are there"


def _ship_faults(charter: Charter, state: State, ship: Ship, load: int) -> Iterator[str]:
    depot, work = charter.depot, ship.work
    if faults := [
        fault for wear in (ship.wear, work.mends if work else {}) for fault in depot.wear_problems(ship.design, wear)
    ]:
        yield from faults
        return
    officer = state.crew[ship.officer]
    checks = {
        "it is in another faction's fleet": state.fleets[ship.fleet].faction == ship.faction,
        "its officer serves elsewhere": (officer.ship, officer.faction) == (ship.id, ship.faction),
        "its casualties are no percentage": 0 <= ship.casualties <= 100,
        "it has lost troops that it never had": 0 <= ship.troops_lost <= depot.class_of(ship.design).troops,
        "its repairs have an impossible cost": not work or 0 <= work.cost < _MOST_MONEY,
        "it is a wreck": not depot.wrecked(ship.design, ship.wear),
        "it carries more than it has room for": load <= depot.room(ship),
        "a craft is always aboard, and nothing else is": (depot.role(ship) == "craft") == (ship.aboard is not None),
        "it is not with its carrier": not ship.aboard or state.ships[ship.aboard].fleet == ship.fleet,
    }
    yield from (fault for fault, holds in checks.items() if not holds)


def _sound_boarding(charter: Charter, state: State, encounter: Encounter) -> bool:
    if (boarding := encounter.boarding) is None or not charter.barracks.characters or not encounter.parties:
        return False
    depot, prize, victor, linked = charter.depot, boarding.prize, encounter.factions[0], charter.linked
    kind, own = depot.class_of(prize.design), state.ships.get(prize.id)
    places = (encounter.system, *filter(None, [encounter.towards]))
    others = [each.boarding for each in state.encounters.values() if each.boarding and each is not encounter]
    busy = [each.boarding for each in state.encounters.values() if each.boarding and each.joined]
    if not (
        all(place in ((state.chapter,) if linked else charter.systems) for place in places)
        and encounter.factions == ((victor,) if linked else (victor, prize.faction))
        and all(party.stance != "retreat" and not (party.fleets or party.engaged) for party in encounter.parties)
        and all(party.stance == "fight" for party in encounter.parties[1:])
        and boarding.attacker == (charter.chapters[encounter.system].side if linked else victor) != prize.faction
        and (own is None if linked else own and (own.faction, own.design) == (prize.faction, prize.design))
        and (own is None or own.troops_lost == prize.troops_lost)
        and kind.deck
        and (prize.aboard, prize.work) == (None, None)
        and not any(depot.wear_problems(prize.design, prize.wear))
        and not depot.wrecked(prize.design, prize.wear)
        and 0 <= prize.casualties <= 100
        and 0 <= prize.troops_lost <= kind.troops
        and len(set(boarding.boarders)) == len(boarding.boarders)
        and all(state.ships[ship].faction == victor for ship in boarding.boarders)
        and all(other.prize.id not in (prize.id, *boarding.boarders) for other in others)
        and all(other.after == boarding.after or not {*other.boarders} & {*boarding.boarders} for other in others)
        and sum(other.after == boarding.after for other in busy) <= 1
    ):
        return False

    def roll(each: Boarding) -> list[tuple[object, ...]]:
        return [(hand.id, hand.ship, hand.post, hand.skill in GRADES) for hand in (*each.attackers, *each.defenders)]

    return bool(boarding.attackers) and roll(boarding) == roll(mustered(Draft(charter, state), boarding))


def _sound(charter: Charter, state: State, encounter: Encounter) -> bool:
    chapter, parties = encounter.kind == "chapter", encounter.parties
    places = (encounter.system, *filter(None, [encounter.towards]))
    return (
        chapter == charter.linked
        and encounter.boarding is None
        and all(place in ((state.chapter,) if chapter else charter.systems) for place in places)
        and len(set(encounter.factions)) == len(parties) >= 2 - chapter
        and encounter.defender in ((None,) if encounter.kind in ("meeting", "chapter") else encounter.factions)
        and all(party.fleets and bool(party.engaged) == encounter.joined for party in parties)
        and all(way in charter.systems for party in parties for way in party.retreats)
        and all(state.fleets[fleet].faction == party.faction for party in parties for fleet in party.fleets)
        and all(state.ships[ship].fleet in party.fleets for party in parties for ship in party.engaged)
        and all(
            state.ships[ship].aboard in (None, *party.engaged) or chapter for party in parties for ship in party.engaged
        )
    )
