from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, gunnery, movement, orders
from desktop.rules.dogfight.world import Plan
from desktop.scenario.maps import Celestial, Spot
from ship_sheets.condition import Condition
from ship_sheets.craft import Character
from tests.desktop.rules.dogfight.flying import (
    ALL_OUT,
    CAUTIOUS,
    CRUISING,
    DULL,
    HIGH,
    LASER,
    PLAIN,
    STOP,
    D,
    craft,
    duel,
    free_map,
    patch,
)

MISS, HIT, HARMLESS = "111 2", "555 5", " 11 2  55 5"
GUNNER, SPARE = Character("Gunner", "gunner", gunnery=D("5D")), Character("Spare", "spare", D("5D"), D("2D"), D("5D"))


def target(**changes):
    return craft("target", **{"crew": DULL.crew} | changes)


def armed(**changes):
    return craft("armed", weapons=(replace(LASER, **changes),))


def test_the_range_table_and_its_spread_for_other_weapons():
    book = duel().book

    def row(reach):
        return [gunnery.range_difficulty(book, reach, n) for n in range(reach[-1] + 2)]

    printed = [6, 8, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 16, 16, 16, 17, 17, 17, 18, 18, 18, 19, 19, 20, 20]
    assert row((1, 3, 12, 25)) == [None, *printed, None]
    assert row((1, 5, 10, 13)) == [None, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, None]
    assert row((1, 1, 3, 7)) == [None, 10, 11, 15, 16, 17, 19, 20, None]
    assert row((3, 5, 6, 7))[1:6] == [6, 6, 6, 8, 10]


@pytest.mark.parametrize(
    ("arcs", "at", "options", "cause"),
    [
        (("front",), (55, 45), (), None),
        (("front",), (55.01, 45), (), "outside the arc"),
        (("right",), (55, 45), (), None),
        (("left", "back"), (50, 60), (), None),
        (("left",), (60, 50), (), "outside the arc"),
        (("turret",), (43, 58), ("narrow guns",), None),
        (("front",), (52.6, 40), ("narrow guns",), None),
        (("front",), (52.7, 40), ("narrow guns",), "outside the arc"),
        (("front",), (50, 24.51), (), None),
        (("front",), (50, 24.5), (), "out of range, at 26"),
        (("front",), (50, 49.51), (), "no shot at range 0"),
    ],
)
def test_arcs_and_reach(arcs, at, options, cause):
    fight = duel(armed(arcs=arcs), at=at, options=options).declare()
    refusal = gunnery.shot_refusal(fight.book, fight.world, orders.Shot("blue", "1", "gold"))
    assert cause in refusal if cause else refusal is None


def test_altitude_range_sight_and_shots_from_overhead():
    assert duel(at=(50, 42), level=4, options=["altitude"]).declare().fire(dice=MISS).events(events.Fired)[0].range == 9
    up = duel(at=(50, 42), level=1, options=["altitude", "round range up"]).declare().fire(dice=MISS)
    assert up.events(events.Fired)[0].range == 9
    plan = free_map(bodies=(Celestial("p", "planet", Spot(51.5, 45)),))
    with pytest.raises(IllegalOrder, match="hidden by the planet"):
        duel(plan=plan).declare().fire()
    assert duel(plan=plan, level=6, options=["altitude"]).declare().fire(dice=MISS).events(events.Missed)
    above = duel(at=(50, 50.2), level=3, options=["altitude"]).declare().fire(dice=HIT + " 4" + HARMLESS)
    assert above.events(events.Hit)[0].arc == "right"


def test_a_nebula_gives_cover():
    fight = duel(plan=free_map(areas=(patch("nebula", 48, 38, 52, 42),))).declare().fire(dice=MISS)
    assert fight.rolled("gunnery")[1] == 19


def test_each_further_action_costs_a_die_and_a_gun_fires_in_each():
    fight = duel(gold_speed=STOP).declare(blue=Plan(pilot=3)).fire(dice="1 2")
    with pytest.raises(IllegalOrder, match="has fired in this action"):
        fight.fire()
    fight.order(orders.Pass()).turn_of("Blue").fire(dice="6 63" + HARMLESS)
    assert (fight.rolled("gunnery"), fight.rolled("hull")[0]) == (("2D", 14, 15), "3D")
    assert str(fight.events(events.DamageRolled)[0].roll.code) == "3D"


def test_the_crew_act_apart_and_a_spare_takes_either_seat():
    crewed = craft("crewed", crew=(*PLAIN.crew, GUNNER, SPARE), weapons=(replace(LASER, count=3),))
    shots = tuple(orders.Shot("blue", f"1.{n}", "gold") for n in (1, 2, 3))
    fight = duel(crewed).declare(blue=Plan(pilot=2)).order(orders.Fire(shots), "11111 2  11 2  11 2")
    assert [(e.character, str(e.roll.code)) for e in fight.events(events.Rolled)] == [(1, "6D"), (2, "3D"), (0, "3D")]
    fight = duel(crewed).declare(blue=Plan(helm=2)).move("blue", HIGH, 8, dice="111111 2")
    assert fight.rolled("piloting")[0] == "7D"
    with pytest.raises(IllegalOrder, match="Nobody aboard blue is free"):
        fight.order(orders.Fire(shots))
    with pytest.raises(IllegalOrder, match="Only a spare"):
        duel(crewed).declare(blue=Plan(helm=1))


@pytest.mark.parametrize(("options", "code"), [((), "4D"), (["steady gunners"], "6D")])
def test_a_full_dodge_costs_the_gunners(options, code):
    fight = duel(craft("two", crew=(*PLAIN.crew, GUNNER)), options=options).declare(HIT, blue=Plan(full_dodge=True))
    assert fight.fire().rolled("gunnery")[0] == code


def test_a_full_dodge_counts_at_full_stop_too_but_there_is_no_reaction():
    assert duel().declare(HIT, gold=Plan(full_dodge=True)).fire(dice=MISS).rolled("gunnery")[1] == 34
    stopped = duel(gold_speed=STOP).declare(HIT, gold=Plan(full_dodge=True)).fire(dice=MISS)
    assert stopped.rolled("gunnery")[1] == 34
    assert not gunnery.can_react(duel(gold_speed=STOP).declare()["gold"])


def test_a_reaction_dodge_replaces_the_range_for_the_round_and_costs_a_die():
    fight = duel().habits("Gold", reaction_dodges="ask").declare(blue=Plan(pilot=2)).fire()
    assert fight.pending == orders.DodgeDecision("Gold", orders.Shot("blue", "1", "gold", 0))
    fight.order(orders.ReactionDodge(True), "33 3  11 2")
    assert (fight.rolled("dodge"), fight.rolled("gunnery")[1]) == (("3D", None, 9), 9)
    fight.order(orders.Pass()).move("gold", HIGH, 8, dice="22 2").fire(dice="11 2")
    assert (fight.rolled("piloting")[0], fight.rolled("gunnery")[1]) == ("3D", 9)


@pytest.mark.parametrize(("y", "dodges"), [(49, True), (30, False)])
def test_a_standing_order_dodges_only_when_it_helps(y, dodges):
    fight = duel(at=(50, y)).habits("Gold", reaction_dodges="when it helps").declare().fire()
    assert bool(fight.events(events.Dodged)) is dodges


@pytest.mark.parametrize(
    ("shares", "dice", "difficulty", "hull"),
    [
        ({"back": 3}, "33 4", 10, "6D+1"),
        ({"back": 3}, "33 3", 10, "3D"),
        ({"front": 3}, "33 4", 10, "3D"),
        ({"front": 2, "back": 1}, "55 5", 15, "4D"),
        ({"left": 1, "right": 1, "back": 1}, "66 62", 20, "4D+1"),
    ],
)
def test_shields(shares, dice, difficulty, hull):
    fight = duel(gold=target(shields=D("3D+1"))).declare(dice, gold=Plan(shields=shares)).fire(dice=HIT)
    assert (fight.rolled("shields")[1], fight.rolled("hull")[0]) == (difficulty, hull)


@pytest.mark.parametrize(
    ("old_ions", "shares", "ions", "lost", "cover"),
    [
        # An ionization from the round before has already cost its die when the rest are shared.
        (1, {"back": 2}, 0, 0, ("0D", "2D+1")),
        (0, {"back": 3}, 1, 0, ("0D", "2D+1")),
        (0, {"front": 1, "back": 2}, 1, 0, ("1D", "1D+1")),
        (0, {"front": 1, "back": 2}, 0, 1, ("1D", "1D+1")),
        (0, {"back": 2}, 1, 0, ("0D", "2D+1")),
        (0, {"front": 1, "back": 2}, 3, 1, ("0D", "0D")),
    ],
)
def test_each_lost_die_of_shields_is_lost_once(old_ions, shares, ions, lost, cover):
    fight = duel(gold=target(shields=D("3D+1")))
    fight.put(fight["gold"].with_round(old_ions=old_ions)).declare("55 5", gold=Plan(shields=shares))
    gold = fight["gold"].with_round(ions=ions).with_condition(shields_lost=lost)
    assert tuple(str(gunnery.shield_cover(gold, arc)) for arc in ("front", "back")) == cover


def test_the_usual_plan_leaves_a_lone_crewmate_an_action_to_fire_after_the_shields():
    fight = duel("mallet-bomber").until(lambda decision: isinstance(decision, orders.PlanDecision))
    fight.until(lambda decision: decision.side == "Blue").order(orders.Declare())
    assert fight["blue"].round.plan == Plan(gunners=2, shields={"front": 1})


def test_no_more_shield_dice_than_there_are():
    with pytest.raises(IllegalOrder, match="has 0 shield dice"):
        duel().declare(blue=Plan(shields={"front": 1}))


@pytest.mark.parametrize(("flown", "added"), [(2, 0), (3, 5), (4, 10), (5, 15), (6, 20), (30, 20)])
def test_missiles_against_moving_targets(flown, added):
    fight = duel(armed(type="missile", rounds=1)).declare(blue=Plan(pilot=2))
    fight.put(replace(fight["gold"], flown=flown)).fire(dice="11 2")
    assert fight.rolled("gunnery")[1] == 14 + added
    with pytest.raises(IllegalOrder, match="out of rounds"):
        fight.order(orders.Pass()).turn_of("Blue").fire()


def test_scale_both_ways():
    fight = duel(gold=target(scale="capital")).declare().fire(dice="555555555 5")
    assert (fight.rolled("gunnery")[0], fight.rolled("hull")[0]) == ("10D", "9D")
    fight = duel(armed(scale="capital")).declare("111 2  111111", gold=Plan(full_dodge=True)).fire(dice="666 64")
    assert fight.rolled("gunnery") == ("4D", 14 + 5 + 6, 28)
    assert (str(fight.events(events.DamageRolled)[0].roll.code), fight.rolled("hull")[0]) == ("9D", "3D")


def hit(margin, then="", gold=DULL, condition=None, **weapon):
    """Gold's hull rolls 6, and the damage is all pips."""
    fight = duel(armed(damage=D(f"0D+{6 + margin}"), **weapon), gold, gold_speed=ALL_OUT).declare()
    fight.put(replace(fight["gold"], condition=condition or Condition()))
    return fight.fire(dice=f"{HIT} 22 2 {then}")


@pytest.mark.parametrize(
    ("margins", "before", "result"),
    [
        ((-1,), "severe", "no damage"),
        ((0, 3), "severe", "controls ionized"),
        ((4, 8), "undamaged", "light"),
        ((4,), "light", "light"),
        ((9, 12), "light", "heavy"),
        ((13, 15), "undamaged", "severe"),
        ((4, 9, 13), "heavy", "severe"),
        ((4, 13), "severe", "destroyed"),
        ((16,), "undamaged", "destroyed"),
    ],
)
def test_damage_bands_and_how_they_mount_up(margins, before, result):
    for margin in margins:
        assert hit(margin, condition=Condition(before)).events(events.Damaged)[0].result == result


SHIELDED = target(shields=D("2D"), weapons=(replace(LASER, count=2), replace(LASER, type="ion")))


@pytest.mark.parametrize(
    ("margin", "dice", "changes"),
    [
        (0, "", {"shields_lost": 1}),
        (4, "1", {"maneuver_lost": 1}),
        (4, "2 3", {"destroyed": ("2",)}),
        (4, "3 2", {"disabled": ("1.2",)}),
        (4, "4", {"hyperdrive": "slowed"}),
        (4, "5", {"shields_lost": 1}),
        (4, "6", {"lost_moves": 1}),
        (9, "1", {"maneuver_lost": 2}),
        (9, "2 1", {"disabled": ("1.1", "1.2")}),
        (9, "3 2", {"destroyed": ("1.1", "1.2")}),
        (9, "4", {"hyperdrive": "damaged"}),
        (9, "5", {"shields_lost": 2}),
        (9, "6", {"lost_moves": 2}),
        (13, "1", {"systems_out": ("drives",)}),
        (13, "3", {"hyperdrive": "out"}),
        (13, "4", {"systems_out": ("weapons",)}),
        (13, "6", {"level": "destroyed"}),
    ],
)
def test_the_damage_table(margin, dice, changes):
    level = {0: "undamaged", 4: "light", 9: "heavy", 13: "severe"}[margin]
    assert hit(margin, dice, SHIELDED)["gold"].condition == Condition(**{"level": level} | changes)


@pytest.mark.parametrize(("margin", "count"), [(4, 1), (9, 2)])
def test_with_no_dice_to_lose(margin, count):
    assert hit(margin, "1", condition=Condition(maneuver_lost=2))["gold"].condition.lost_moves == count
    assert hit(margin, "5")["gold"].ionizations == count


def test_lost_moves():
    ships = [hit(4, "6", condition=Condition(lost_moves=n))["gold"] for n in range(5)]
    assert [ship.speed for ship in ships[:4]] == [HIGH, CRUISING, CAUTIOUS, STOP]
    assert [movement.adrift(ship) for ship in ships[:4]] == [False, False, False, True]
    assert ships[4].status is Status.DESTROYED


def test_a_ship_explodes_unless_shut_down_and_breaks_up_regardless():
    for die, shut_down, lasts in (("2", False, False), ("2", True, True), ("5", False, False)):
        fight = hit(13, f"{die} 2")
        fight.put(replace(fight["gold"], speed=STOP)).next_round().next_round()
        assert fight["gold"].active
        fight.declare(gold=Plan(shut_down=shut_down)).next_round()
        assert fight["gold"].active is lasts
        assert movement.adrift(fight["gold"]) is shut_down
    with pytest.raises(IllegalOrder, match="no overload"):
        hit(13, "5 2").put(replace(fight["gold"], status=Status.ACTIVE)).next_round().declare(gold=Plan(shut_down=True))


@pytest.mark.parametrize(("margin", "count"), [(-1, 0), (0, 1), (4, 2), (9, 3), (15, 4)])
def test_ion_cannon(margin, count):
    ship = hit(margin, gold=SHIELDED, type="ion")["gold"]
    assert (ship.ionizations, ship.condition, ship.freeze) == (count, Condition(), 2 * (count >= 2))


def test_ion_cannon_ignore_shields_and_kill_controls_at_sixteen():
    fight = duel(armed(type="ion"), SHIELDED).declare("55 5", gold=Plan(shields={"back": 2})).fire(dice=HIT)
    assert fight.rolled("hull")[0] == "3D"
    ship = hit(16, type="ion")["gold"]
    assert (ship.active, ship.speed, movement.longest_range(ship)) == (True, STOP, 0)


def test_an_ionization_lasts_this_round_and_the_next():
    fight = hit(0, gold=SHIELDED, type="ion")
    fight.put(replace(fight["gold"], speed=CRUISING))
    for codes in (("1D", "1D", "3D", "2D"), ("1D", "1D", "3D", "2D"), ("2D", "2D", "4D", "3D")):
        gold = fight["gold"]
        shot = gunnery.solve(fight.book, gold, gold.craft.guns["2"], 0, fight["blue"])
        assert tuple(map(str, (gold.maneuver, gold.shields, shot.code, shot.damage))) == codes
        fight.next_round()


def test_character_points_are_offered_one_at_a_time_up_to_two():
    fight = duel(craft("hero", points=9)).habits("Blue", character_points="ask").declare().fire(dice=MISS)
    assert fight.pending == orders.PointDecision("Blue", "blue", 0, "gunnery", 5, 14, 2, (("hit", 14),), stakes=(14,))
    fight.order(orders.SpendPoint(True), "1").order(orders.SpendPoint(True), "62" + HARMLESS)
    assert (fight.events(events.PointSpent)[-1].total, fight["blue"].condition.spent) == (14, {0: 2})
    assert fight.events(events.Hit)


def test_five_points_on_a_dodge_and_no_more_than_are_left():
    for points, spent in ((9, 5), (3, 3)):
        fight = duel(craft("hero", points=points)).habits("Blue", character_points="ask")
        fight.declare(MISS, blue=Plan(full_dodge=True))
        while isinstance(fight.pending, orders.PointDecision):
            fight.order(orders.SpendPoint(True), "3")
        assert fight["blue"].round.dodge.total == 5 + 3 * spent


@pytest.mark.parametrize(("dice", "spent"), [("333 3  2" + HARMLESS, 1), ("111 1", 0), (HIT + HARMLESS, 0)])
def test_a_standing_order_spends_points_on_a_near_miss(dice, spent):
    fight = duel(craft("hero", points=9)).habits("Blue", character_points="when it helps").declare().fire(dice=dice)
    assert len(fight.events(events.PointSpent)) == spent


@pytest.mark.parametrize(("dice", "spent", "result"), [("333 3", 0, "slight slip"), ("222 3  1", 1, "slight slip")])
def test_a_standing_order_spends_points_to_escape_a_slip_but_not_a_slight_one(dice, spent, result):
    fight = duel(craft("hero", points=9)).habits("Blue", character_points="when it helps").declare()
    # The difficulty is 13.
    fight.move("blue", CRUISING, 8, 90, 2, dice=dice)
    assert (len(fight.events(events.PointSpent)), fight.events(events.ControlLost)[-1].result) == (spent, result)


@pytest.mark.parametrize(
    ("seats", "y", "spent"), [(["pilot"], 40, 0), (["pilot", "spare"], 40, 1), (["pilot", "spare"], 10, 0)]
)
def test_points_go_on_shields_only_from_a_spare_and_with_an_enemy_in_range(seats, y, spent):
    hands = tuple(replace(DULL.crew[0], name=seat, seat=seat, character_points=9) for seat in seats)
    fight = duel(gold=target(shields=D("1D"), crew=hands), at=(50, y)).habits("Gold", character_points="when it helps")
    fight.declare("33 3" + " 2" * spent, gold=Plan(shields={"back": 1}))
    assert len(fight.events(events.PointSpent)) == spent


@pytest.mark.parametrize("options", [(), ["points on hull"]])
def test_points_on_hull_are_an_option(options):
    hero = target(crew=(replace(DULL.crew[0], character_points=1),))
    fight = duel(gold=hero, options=options).habits("Gold", character_points="ask").declare()
    fight.fire(dice=HIT + " 33 3  22 2")
    assert isinstance(fight.pending, orders.PointDecision) is bool(options)
    if options:
        assert fight.order(orders.SpendPoint(True), "4").events(events.Damaged)[0].result == "no damage"
