from math import dist, nan

import pytest

from desktop.rules.boarding import orders, preview
from desktop.rules.boarding.orders import Advance, Move
from desktop.rules.common.fates import Status
from desktop.scenario.deck_things import Cover, Door, Vehicle
from desktop.scenario.maps import Spot
from ship_sheets.personal.wounds import Injuries, Wound
from tests.desktop.rules.boarding.squads import Fight, at, wall

MULE = (Vehicle("mule", Spot(12.5, 10), 90, name="Mule", seats=2),)


def rooms(state="shut", blue=None):
    door = Door("door", Spot(14, 10), 90, state=state, name="Hatch")
    return Fight(blue or at("a", 10), at("z", 30), walls=(wall(14, 0, 14, 20),), doors=(door,))


def test_gaits_stances_and_climbing():
    fight = Fight(at("a", 10), at("z", 90), cover=(Cover("crate", Spot(16, 10), width=1, length=4),))
    assert fight.costs("a", (14, 10), stance="kneeling") == {"walk": 2, "get down": 1}
    assert fight.costs("a", (13, 10), gait="crawl") == {"get down": 1, "crawl": 3}
    assert fight.costs("a", (20, 10), gait="run") == {"climb": 1, "run": 2}
    assert fight.change("a", stance="prone").costs("a", (12, 10)) == {"rise from prone": 2, "walk": 1}
    lame = Injuries((Wound("left leg", "moderate", 5, ("slowed",)),))
    assert fight.change("a", stance="standing", injuries=lame).costs("a", (12, 10)) == {"walk": 2}


def test_small_turns_on_the_spot_add_up():
    fight = Fight(at("a", 10), at("z", 90)).move("a", face=150, done=False)
    assert fight.costs("a", face=210) == {"turn": 1}


@pytest.mark.parametrize(
    ("state", "extra"), [("open", {}), ("shut", {"open or shut a door": 1}), ("locked", {"force a locked door": 4})]
)
def test_a_door_on_the_way_is_opened_and_then_lets_sight_through(state, extra):
    fight = rooms(state)
    assert (fight.preview().refusal == "a cannot see z.") == (state != "open")
    assert fight.costs("a", (15, 10), gait="run") == {"run": 1, **extra}
    fight.move("a", (15, 10), gait="run", done=False)
    assert (fight.world.open_doors, fight.world.locked_doors) == (("door",), ())


def test_a_door_is_shut_behind_but_not_on_anybody():
    fight = rooms("open")
    fight.refuses(Advance((Move("a", ((14, 10),), doors=("door",)),)), "Hatch cannot be shut on a")
    assert fight.move("a", (15, 10), doors=("door",)).world.open_doors == ()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move("a", ((16, 5),)), "A wall is in the way of a"),
        (Move("a", ((-1, 10),)), "leaves the map"),
        (Move("a", ((nan, 10),)), "leaves the map"),
        (Move("a", face=nan), "a number of degrees"),
        (Move("a", ((11, 11),)), "b is standing where a would stop"),
        (Move("a", doors=("door",)), "Hatch is out of the reach of a"),
        (Move("a", doors=("none",)), "no door “none”"),
        (Move("a", enter="none"), "no vehicle “none”"),
        (Move("a", leave=True), "in no vehicle"),
        (Move("a", withdraw=True), "not within 1.5 m of an edge"),
        (Move("a"), "leaves a as it is"),
        (Move("z", ((29, 10),)), "Blue has no unit “z”"),
    ],
)
def test_one_illegal_move_refuses_the_whole_order(move, reason):
    rooms(blue=[at("a", 10), at("b", 11, 11)]).refuses(Advance((Move("b", stance="prone"), move)), reason)


def test_an_enemy_bars_the_way_and_takes_four_seconds_to_break_off_from():
    fight = Fight(at("a", 10), at("z", 11))
    fight.refuses(Advance((Move("a", ((13, 10),), "run"),)), "z bars the way")
    assert fight.costs("a", (10, 15), gait="run") == {"break off": 4, "turn": 1, "run": 1}


def test_a_vehicle_carries_its_riders_as_a_fast_target_under_cover():
    fight = Fight([at("a", 10), at("b", 12, 11.5), at("c", 12, 8.5)], at("z", 50), vehicles=MULE)
    fight.order(Advance((Move("a", enter="mule"), Move("b", enter="mule")), done=False))
    fight.refuses(Advance((Move("c", enter="mule"),)), "Mule is full")
    fight.move("a", (36.5, 10), done=False)
    assert fight["a"].at == fight["b"].at == fight.world.vehicle("mule").at[:2] == (36.5, 10)
    assert fight.preview("z", "b").chance == 42 - 25 - 15
    assert "a drives Mule 24 m" in fight.log()


def test_a_vehicle_has_one_turn_of_driving_and_runs_nobody_over():
    fight = Fight([at("a", 10), at("b", 12, 11.5)], at("z", 70), vehicles=MULE)
    fight.order(Advance((Move("a", enter="mule"), Move("b", enter="mule")))).until(orders.MoveDecision)
    fight.move("a", (52.5, 10), done=False)
    fight.refuses(Advance((Move("b", ((64, 10),)),)), "Mule has 1 s of driving left")
    fight.order(Advance()).until(orders.MoveDecision).refuses(Advance((Move("a", ((80, 10),)),)), "z is in the way")


def test_withdrawing_by_an_edge_leaves_the_field_to_the_enemy():
    fight = Fight(at("a", 3), at("z", 90)).move("a", (1, 10), withdraw=True)
    assert fight["a"].status is Status.DISENGAGED and fight.battle.outcome.reason == "Only Gold is left in the battle."


def test_a_routed_move_goes_as_far_as_the_seconds_allow():
    fight = rooms()
    # Six seconds, less one for the door and two for a shot, at 5 m a second.
    assert preview.move_towards(fight.book, fight.world, "a", (28, 10)).path[-1] == pytest.approx((25, 10), abs=0.11)
    assert preview.move_towards(fight.book, fight.world, "a", (12, 10)) == Move("a", ((12, 10),), "walk")
    assert dist(preview.move_towards(fight.book, fight.world, "a", (30, 10), keep_fire=False).path[-1], (30, 10)) < 1.5


def test_a_squad_goes_through_a_door_and_keeps_its_shape():
    fight = rooms(blue=[at("a", 12, 9), at("b", 12, 11), at("c", 11, 10)])
    fight.order(Advance(preview.squad_moves(fight.book, fight.world, "abc", (18, 10), keep_fire=False)))
    assert [fight[name].at for name in "abc"] == [(18.33, 9), (18.33, 11), (17.33, 10)]


def test_a_door_is_not_worked_through_a_wall():
    deck = {"walls": (wall(15, 0, 15, 20), wall(10, 11, 15, 11)), "doors": (Door("d", Spot(15, 10), 90),)}
    Fight(at("a", 14.5, 11.5), at("z", 90), **deck).refuses(Advance((Move("a", doors=("d",)),)), "out of the reach")
    assert Fight(at("a", 14.6, 8.2), at("z", 90), **deck).costs("a", doors=("d",)) == {"open or shut a door": 1}


def test_withdrawing_from_a_melee_takes_the_time_to_break_off():
    assert Fight(at("a", 1), at("z", 2)).costs("a", withdraw=True) == {"break off": 4}
