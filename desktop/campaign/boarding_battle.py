"""The scenario that a boarding is fought as, and what its end means for the campaign."""

from collections.abc import Iterable
from dataclasses import replace

from desktop.battle.battle import Battle
from desktop.campaign.decks import BRIDGE, deck_of
from desktop.campaign.plan import Charter
from desktop.campaign.state import Boarding, Encounter, Hand, State
from desktop.rules.boarding.world import World
from desktop.rules.common.fates import Status
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import GRADES, Goal, Placement, Scenario, Setup, Side
from ship_sheets.personal.trooper import MOST_EXPERTISE, Trooper

# Turns to reach the bridge of the smallest ship, and for each step of size.
_TURNS, _TURNS_A_SIZE = 8, 2


def setup_of(charter: Charter, state: State, encounter: Encounter, boarding: Boarding) -> Setup:
    prize, kind = boarding.prize, charter.depot.class_of(boarding.prize.design)
    deck, limit = deck_of(charter.depot, prize), _TURNS + _TURNS_A_SIZE * kind.deck
    characters = {hand.id: character(charter, hand) for hand in (*boarding.attackers, *boarding.defenders)}

    def placed(hands: Iterable[Hand], spots: Iterable[Spot], heading: int, squad: str) -> list[Placement]:
        return [
            Placement(hand.id, hand.name, characters[hand.id].id, spot, heading, squad=squad)
            for hand, spot in zip(hands, spots, strict=False)
        ]

    troops = [hand for hand in boarding.defenders if hand.is_trooper]
    crew = [hand for hand in boarding.defenders if not hand.is_trooper]
    colours = [state.factions[faction].slot for faction in encounter.factions]
    attackers = Side(
        boarding.attacker,
        tuple(placed(boarding.attackers, deck.entries, 90, "Boarders")),
        (Goal("destroy"), Goal("hold", zone=BRIDGE)),
        "any",
        exit_edges=("left",),
        colour=colours[0],
    )
    defenders = Side(
        prize.faction,
        (*placed(troops, deck.barricades, 270, "Troops"), *placed(crew, deck.stations, 270, "Bridge")),
        (Goal("destroy"), Goal("survive", 1, zone=BRIDGE)),
        "any",
        may_disengage=False,
        colour=next(iter(colours[1:]), None),
    )
    briefing = (
        f"{boarding.attacker} takes {prize.name} ({kind.name}) by putting everybody aboard out of action, or by being "
        f"alone on the bridge when turn {limit} ends. Otherwise the ship gets away. The bridge hatch is locked, but "
        "there are ways round. Boarders may withdraw by the airlock. Whoever is out of action is lost to the campaign."
    )
    scenario = Scenario(
        f"encounter-{encounter.id}",
        boarding.title,
        "boarding",
        deck.map,
        (attackers, defenders),
        limit,
        summary=f"{charter.plan.name}, turn {state.turn}.",
        briefing=briefing,
    )
    return Setup(scenario, {each.id: each for each in characters.values()}, charter.barracks.tables)


def character(charter: Charter, hand: Hand) -> Trooper:
    """Each grade of its ship's crew is a level of expertise."""
    usual = charter.barracks.characters[hand.post]
    if not hand.skill:
        return usual
    levels = usual.gun_expertise, usual.melee_expertise
    gun, melee = (min(MOST_EXPERTISE, max(0, level + hand.skill)) for level in levels)
    grade = GRADES[hand.skill]
    return replace(
        usual, id=f"{usual.id}-{grade}", name=f"{usual.name} ({grade})", gun_expertise=gun, melee_expertise=melee
    )


def fallen_in(battle: Battle) -> tuple[str, ...]:
    world: World = battle.state.world
    return tuple(unit.id for unit in world.units.values() if unit.status is Status.DESTROYED)
