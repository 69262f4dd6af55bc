"""After a battle, the victor may board each crippled enemy that was left on the field.

The beaten side has fallen back by then, and the crippled ship with it, so that one that is not taken needs no more.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from desktop.battle.records import IllegalOrder
from desktop.campaign import orders, roster
from desktop.campaign.boarding_parties import crew_on_watch, mustered
from desktop.campaign.draft import Draft
from desktop.campaign.events import Bled, Fought, Lost, PrizeTaken, Spared
from desktop.campaign.scouting import look_again
from desktop.campaign.state import Boarding, Encounter, Hand, Party, Ship


def offer(draft: Draft, battle: Encounter, victor: str, on_the_field: Sequence[Ship]) -> None:
    """Those on the field are the ships of every side that neither withdrew nor were lost."""
    depot, linked = draft.depot, draft.charter.linked
    if not draft.charter.barracks.characters:
        return
    ships = sorted(on_the_field, key=lambda ship: -depot.price(ship))
    own = [ship for ship in ships if ship.id in draft.ships and ship.faction == victor]
    boarders = tuple(ship.id for ship in own if depot.troops(ship) and not depot.crippled(ship))
    prizes = (ship for ship in ships if ship not in own and depot.class_of(ship.design).deck and depot.crippled(ship))
    attacker = draft.charter.chapters[battle.system].side if linked else victor
    for n, ship in enumerate(prizes, 1):
        # Only what the victor saw of it in the battle.
        seen = replace(ship, fleet="", officer="", work=None, battles=0, kills=0)
        if (boarding := mustered(draft, Boarding(battle.id, attacker, seen, boarders))).attackers:
            parties = (Party(victor, ()), *([] if linked else [Party(ship.faction, (), stance="fight")]))
            key = f"{battle.id}:prize-{n}"
            draft.encounters[key] = Encounter(
                key, "boarding", battle.system, parties, battle.towards, ship.faction, boarding
            )


def held_up_by(encounters: Iterable[Encounter], waiting: Encounter) -> Boarding | None:
    """The same troops board one ship at a time."""
    if not waiting.boarding or waiting.joined:
        return None
    under_way = (each.boarding for each in encounters if each.boarding and each.joined)
    return next((each for each in under_way if each.after == waiting.boarding.after), None)


def choose(draft: Draft, faction: str, order: orders.Board | orders.LetGo) -> None:
    encounter = draft.encounters.get(order.encounter)
    if encounter is None or encounter.boarding is None or encounter.factions[0] != faction:
        raise IllegalOrder(f"{faction} has no ship to board in “{order.encounter}”.")
    if encounter.joined:
        raise IllegalOrder(f"The troops of {faction} are aboard {encounter.boarding.prize.name} already.")
    if isinstance(order, orders.LetGo):
        _let_go(draft, encounter, encounter.boarding)
    elif other := held_up_by(draft.encounters.values(), encounter):
        raise IllegalOrder(f"The troops are aboard {other.prize.name}. That boarding must be settled first.")
    else:
        parties = tuple(replace(party, stance="fight") for party in encounter.parties)
        draft.encounters[encounter.id] = replace(encounter, parties=parties)


def _let_go(draft: Draft, encounter: Encounter, boarding: Boarding) -> None:
    del draft.encounters[encounter.id]
    event = Spared(encounter.factions[0], boarding.prize.name, bool(boarding.attackers), ship=boarding.prize.id)
    draft.report(event, *encounter.factions)


def settle(draft: Draft, encounter: Encounter, boarding: Boarding, order: orders.Settle) -> None:
    result, prize, victor = order.result, boarding.prize, encounter.factions[0]
    hands = {hand.id: hand for hand in (*boarding.attackers, *boarding.defenders)}
    if stranger := next((each for each in result.fallen if each not in hands), None):
        raise IllegalOrder(f"There is nobody called “{stranger}” in this boarding.")
    if result.ships or result.others:
        raise IllegalOrder("A boarding's result names those who fell, and no ships.")
    taken = result.winner == boarding.attacker
    if taken and all(hand.id in result.fallen for hand in boarding.attackers):
        raise IllegalOrder(f"{prize.name} cannot be taken with every boarder out of action.")
    del draft.encounters[encounter.id]
    headline = f"{prize.name} is taken" if taken else f"{prize.name} drives the boarders off"
    draft.report(Fought(boarding.title, headline, order.how, encounter=encounter.id), *encounter.factions)
    _count_the_cost(draft, encounter, [hand for hand in hands.values() if hand.id in result.fallen], taken)
    if taken:
        _take(draft, encounter, boarding, victor)
    look_again(draft, encounter)
    for other in list(draft.encounters.values()):
        if other.boarding and other.boarding.after == boarding.after:
            draft.encounters[other.id] = replace(other, boarding=(afresh := mustered(draft, other.boarding)))
            if not afresh.attackers:
                _let_go(draft, other, afresh)


def _count_the_cost(draft: Draft, encounter: Encounter, fallen: list[Hand], taken: bool) -> None:
    troops = Counter(hand.ship for hand in fallen if hand.is_trooper)
    crew = Counter(hand.ship for hand in fallen if not hand.is_trooper)
    for ship in (draft.ships[each] for each in troops | crew if each in draft.ships):
        # The bridge watch stands for as many casualties as make a crew short-handed.
        watch = 1 + crew_on_watch(draft.depot.class_of(ship.design).deck)
        casualties = min(100, ship.casualties + crew[ship.id] * draft.figures.short_handed // watch)
        ship = draft.put(replace(ship, troops_lost=ship.troops_lost + troops[ship.id], casualties=casualties))
        bled = Bled(ship.name, troops[ship.id], crew[ship.id], draft.depot.troops(ship))
        draft.report(replace(bled, ship=ship.id, encounter=encounter.id), ship.faction)
    for hand in fallen:
        if hand.post == "officer" and not taken and (held := draft.ships.get(hand.ship)):
            in_command = draft.crew[held.officer].fit_on <= draft.turn
            if in_command and not roster.endanger(draft, held, destroyed=True, why="boarded"):
                roster.appoint(draft, held)


def _take(draft: Draft, encounter: Encounter, boarding: Boarding, victor: str) -> None:
    depot, seen = draft.depot, boarding.prize
    fleet = draft.ships[boarding.attackers[0].ship].fleet
    if draft.charter.linked:
        lost = Lost(seen.name, depot.class_of(seen.design).name, seen.faction, f"is captured by {victor}")
        draft.report(replace(lost, encounter=encounter.id), victor)
        ship = roster.man_prize(draft, replace(seen, id=draft.issue(victor, "ship")[0]), victor, fleet)
    else:
        before = draft.ships[seen.id]
        ship = roster.capture(draft, encounter, before, victor, None if depot.role(before) == "base" else fleet)
        roster.stow_craft(draft, [before.fleet])
    joins = PrizeTaken(ship.name, draft.fleets[ship.fleet].name, depot.damage(ship), draft.crew[ship.officer].full_name)
    draft.report(replace(joins, ship=ship.id, encounter=encounter.id), victor)
