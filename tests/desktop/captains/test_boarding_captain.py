from math import dist

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import FellBack
from desktop.captains.hints import reason
from desktop.captains.levels import Captain
from desktop.captains.orders import fight as play
from desktop.rules.boarding import orders
from desktop.rules.boarding.referee import zones_at
from desktop.rules.boarding.world import Turn
from desktop.rules.common.fates import Status
from desktop.scenario.deck_things import Cover, Door
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Goal
from ship_sheets.personal.gear import Armour
from ship_sheets.personal.wounds import Injuries, Wound
from tests.desktop.rules.boarding.squads import Fight, action, at, trooper, wall, zone
from tests.support import DESIGNS, stock

THINKERS = pytest.mark.parametrize("level", ["captain", "admiral"])
LEVELS = pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
MARINE = DESIGNS["marine"]


def act(fight, level):
    """Play the captain's order, and give it with its reason."""
    decision = fight.battle.pending()
    order = Captain(level).choose(view := fight.battle.view(decision.side), decision)
    fight.order(order)
    return order, reason(view, decision, order)


@THINKERS
def test_it_lies_down_to_fire_in_the_open(level):
    fight = Fight(at("a", 10, design=MARINE), at("z", 30, design=MARINE))
    assert "prone" in act(fight, level)[1]
    assert fight["a"].stance == "prone" and "a" in fight.until(orders.FireDecision).battle.pending().units


@THINKERS
def test_it_takes_cover(level):
    gold = [at(name, 26, y, MARINE) for name, y in (("y", 9), ("z", 11))]
    fight = Fight(at("a", 10, 11, MARINE), gold, cover=(Cover("c", Spot(13, 8.5), width=1, length=2, height="high"),))
    assert "high cover against" in act(fight, level)[1]
    assert fight.book.deck(fight.world).cover((26, 9), fight["a"].at) == "high"


@THINKERS
def test_it_concentrates_fire_on_the_one_it_can_finish(level):
    hurt = Injuries((Wound("hips", "critical", 24),))
    fight = Fight([at("a", 10), at("b", 10, 12)], [at("y", 20), at("z", 22, injuries=hurt)])
    order, why = act(fight.until(orders.FireDecision), level)
    assert [shot.target for shot in order.shots] == ["z", "z"] and "Fire at z with 2: it has 6 points left" in why


@THINKERS
def test_it_aims_at_what_armour_leaves_open(level):
    knight = trooper("knight", armour=Armour("Plate", "A", "A", "A", ("head", "torso", "arms")))
    fight = Fight(at("a", 10, design=trooper("x", "Slug pistol", gun_expertise=5)), at("z", 13, design=knight))
    order, why = act(fight.until(orders.FireDecision), level)
    assert order.shots[0].aim == "left leg" and "aiming at the left leg" in why


@THINKERS
@pytest.mark.parametrize(
    ("blue", "gold", "charges"), [("ursoid-boarder", "crewman", True), ("crewman", "ursoid-boarder", False)]
)
def test_it_charges_only_when_better_in_melee(level, blue, gold, charges):
    fight = Fight(at("a", 10, design=DESIGNS[blue]), at("z", 22, design=DESIGNS[gold]))
    assert ("hand to hand" in act(fight, level)[1]) == charges == (dist(fight["a"].at, (22, 10)) <= 1.5)


@LEVELS
def test_it_leaves_a_fight_to_take_the_objective_in_time(level):
    held = {"goals": (Goal("hold", zone="zone", turn=1),)}
    fight = Fight(at("a", 30), at("z", 45), blue_side=held, areas=(zone((15, 8), (19, 13)),))
    act(fight, level)
    assert zones_at(fight.book, fight["a"].at) == ["zone"]


@THINKERS
def test_it_withdraws_when_beaten(level):
    fight = Fight(at("a", 12, design=DESIGNS["crewman"]), [at(f"z{y}", 40, y, MARINE) for y in (4, 8, 12, 16)])
    assert "13% of the enemy's strength" in act(fight, level)[1]
    assert fight["a"].status is Status.DISENGAGED


@THINKERS
@pytest.mark.parametrize("bereaved", [True, False])
def test_one_against_four_withdraws_only_once_its_side_has_lost_somebody(level, bereaved):
    fight = Fight([at("a", 12), at("b", 5)][: 1 + bereaved], [at(f"z{y}", 40, y) for y in (4, 8, 12, 16)])
    if bereaved:
        fight.order(orders.OverrideWounds("b", Injuries((Wound("hips", "critical", 30),))))
    act(fight, level)
    assert (fight["a"].status is Status.DISENGAGED) == bereaved


@THINKERS
def test_one_who_is_beaten_and_pinned_on_the_floor_gets_up(level):
    gold = [at("y", 31, design=MARINE), *(at(f"z{y}", 60, y, MARINE) for y in (4, 8, 12))]
    fight = Fight(at("a", 30, design=DESIGNS["crewman"]), gold).change("a", stance="prone")
    act(fight, level)
    assert fight["a"].stance != "prone"


def test_the_admiral_foresees_the_two_round_the_corner_whom_the_captain_runs_into():
    def after(level):
        gold = [at("y", 26, 6, MARINE), at("z", 27, 6, MARINE)]
        fight = Fight(at("a", 12, 6, MARINE), gold, walls=(wall(20, 0, 20, 12),))
        act(fight, level)
        return fight.book.deck(fight.world).sees(fight["a"].at, (26, 6))

    assert after("captain") and not after("admiral")


def test_the_admiral_lies_in_wait_for_one_who_must_come():
    held = {"blue_side": {"goals": (Goal("hold", zone="zone"),)}, "areas": (zone((8, 8), (12, 12)),)}
    fight = Fight(at("a", 10, design=MARINE), at("z", 22, 8, MARINE), walls=(wall(20, 0, 20, 12),), **held)
    assert "z is likely to come into sight, and a then fires first" in act(fight, "admiral")[1]
    assert fight["a"].stance == "prone"


def test_the_admiral_fires_at_the_one_who_has_yet_to_fire():
    for spent, other in ("yz", "zy"):
        fight = Fight(at("a", 10, design=MARINE), [at("y", 20, 8, MARINE), at("z", 20, 12, MARINE)])
        fight.until(orders.FireDecision).change(spent, turn=Turn(20, fired=True))
        assert act(fight, "admiral")[0].shots[0].target == other


@LEVELS
def test_every_raider_is_under_way_by_the_third_turn(level):
    battle = Battle.start(setup := stock("boarding-party"), 3)
    while battle.time.turn < 3:
        view = battle.view((decision := battle.pending()).side)
        idle = decision.side == "Crew"
        battle.apply(battle.rules.safe_order(view, decision) if idle else Captain(level).choose(view, decision))
    units = battle.state.world.units
    assert all(units[placed.id].at[0] > placed.at.x + 5 for placed in setup.scenario.sides[0].units)


def test_the_admiral_picks_the_role_that_fires_first():
    for walls, mover in (((), True), ((wall(15, 0, 15, 18),), False)):
        battle = Battle.start(action(at("a", 10), at("z", 20), walls=walls), 1)
        decision = battle.pending()
        assert Captain("admiral").choose(battle.view(decision.side), decision) == orders.ChooseRole(mover)


@LEVELS
def test_it_closes_through_doors_and_finishes(level):
    doors = Door("one", Spot(30, 3), 90), Door("two", Spot(60, 17), 90, state="locked")
    walls = wall(30, 0, 30, 20), wall(60, 0, 60, 20)
    battle = Battle.start(action(at("a", 5), at("z", 95), turn_limit=40, walls=walls, doors=doors), 3)
    list(play(battle, dict.fromkeys(("Blue", "Gold"), Captain(level))))
    assert battle.outcome.winner and any(unit.status is Status.DESTROYED for unit in battle.state.world.units.values())


def test_a_stock_battle_needs_no_fallback_and_every_order_has_a_reason():
    battle = Battle.start(stock("boarding-party"), 2)
    while decision := battle.pending():
        view = battle.view(decision.side)
        order = Captain("admiral" if decision.side == "Crew" else "captain").choose(view, decision)
        assert reason(view, decision, order).endswith(".")
        battle.apply(order)
    assert not any(isinstance(event, FellBack) for event in battle.events)
