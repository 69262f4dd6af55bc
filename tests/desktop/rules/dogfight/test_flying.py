from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, movement, orders
from desktop.rules.dogfight.crew import piloting
from desktop.rules.dogfight.world import Path, Plan
from desktop.scenario.maps import Celestial, Mine, Spot
from desktop.space.plane import Pose
from tests.desktop.rules.dogfight.flying import (
    ALL_OUT,
    CAUTIOUS,
    CRUISING,
    HIGH,
    STOP,
    D,
    craft,
    duel,
    free_map,
    patch,
)

RACER = craft("racer", turbos=True, braking_flaps=True)
ASIDE = 20, 60


def test_the_distances_of_each_level():
    book = duel().book
    spans = [book.distances(craft("seven", space=7), speed) for speed in range(5)]
    assert [(span[0], span[-1]) for span in spans] == [(0, 0), (2, 4), (4, 7), (7, 14), (14, 28)]


@pytest.mark.parametrize(
    ("radius", "angle", "expected"),
    [(0, 45, (0, 8)), (0, 180, (2, 30)), (14, -180, (46, 2)), (15, 120, (32, 0)), (10, 20, (4, 3)), (7, 75, (10, 8))],
)
def test_the_turn_chart_and_the_angles_between(radius, angle, expected):
    assert duel().book.turn(radius, angle) == expected


@pytest.mark.parametrize(
    ("path", "end"),
    [
        ((14, 90, 7), (59, 43, 0, 90)),
        ((12, -90, 7), (43, 43, 0, 270)),
        ((11, 180, 3), (56, 50, 0, 180)),
        # 6 × (1 − cos 60°) across and 6 × sin 60° up, and then 2 along the new heading.
        ((9, 60, 6), (54.73, 43.8, 0, 60)),
    ],
)
def test_a_turn_and_then_straight_on(path, end):
    assert duel(at=ASIDE).declare().move("blue", HIGH, *path, dice="666 65")["blue"].pose == end


def test_under_five_is_free_and_five_is_not():
    free = duel(at=(60, 36)).declare().move("blue", CRUISING, 7, 45, 8)
    assert not free.events(events.Rolled)
    assert free.fire(dice="111 2").events(events.Missed)
    rolled = duel(at=(60, 36)).declare().move("blue", CRUISING, 7, 45, 6, dice="111 2")
    assert (rolled.rolled("piloting"), rolled.pending.side) == (("4D", 5, 5), "Gold")
    assert not rolled.events(events.ControlLost)


def test_a_change_of_level_may_use_the_old_difficulty():
    assert not duel(speed=HIGH).declare().move("blue", CRUISING, 8).events(events.Rolled)
    fight = duel(speed=HIGH, options=["old level difficulty"]).declare().move("blue", CRUISING, 8, dice="222 2")
    assert fight.rolled("piloting") == ("4D", 5, 8)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ((CRUISING, 3), "flies 4 to 8, not 3"),
        ((CRUISING, 9), "flies 4 to 8, not 9"),
        ((ALL_OUT, 20), "Without turbos"),
        ((STOP, 0), "Without braking flaps"),
        ((7, 8), "from 0 to 4"),
        ((CRUISING, 8, 90, 5), "takes 9 of the move"),
        ((CRUISING, 8, 200, 0), "at most 180"),
        ((CRUISING, 8, 45, 16), "radius of 0 to 15"),
        ((CRUISING, 8, 0, 0, 1), "no altitude"),
    ],
)
def test_illegal_moves(move, cause):
    with pytest.raises(IllegalOrder, match=cause):
        duel().declare().move("blue", *move)


@pytest.mark.parametrize(
    ("dice", "speed", "distance"),
    [("666 66 5", ALL_OUT, 32), ("666 65", HIGH, 16), ("222 4", CRUISING, 8), ("111 1", STOP, 0)],
)
def test_turbos_give_a_level_for_each_fifteen(dice, speed, distance):
    # From full stop, at −10, two, three and four levels need 5, 20 and 35.
    fight = duel(RACER, at=ASIDE, speed=STOP).declare().move("blue", ALL_OUT, 32, dice=dice)
    assert (fight.rolled("piloting")[1], fight["blue"].speed, fight["blue"].pose.y) == (35, speed, 50 - distance)
    assert not fight.events(events.ControlLost)


@pytest.mark.parametrize(
    ("dice", "speed", "y", "result"),
    [("555 5", CAUTIOUS, 48, None), ("555 4", CRUISING, 46, None), ("555 1", HIGH, 42, None), ("111 1", HIGH, 42, 3)],
)
def test_braking_that_falls_short(dice, speed, y, result):
    fight = duel(RACER, at=ASIDE, speed=HIGH).declare().move("blue", CAUTIOUS, 2, dice=dice)
    assert (fight["blue"].speed, fight["blue"].pose.y) == (speed, y)
    assert [event.missed_by for event in fight.events(events.ControlLost)] == ([result] if result else [])


def chased(**more):
    return duel(RACER, at=(50, 58), speed=HIGH, gold_speed=HIGH, **more).declare()


def test_an_overshoot_needs_a_pursuer_and_two_levels():
    for fight, speed, facing, cause in (
        (duel(RACER, speed=HIGH).declare(), CAUTIOUS, 0, "No enemy is behind"),
        (duel(RACER, at=(50, 58), heading=90, speed=HIGH).declare(), CAUTIOUS, 0, "No enemy is behind"),
        (duel(RACER, at=(50, 76), speed=HIGH).declare(), CAUTIOUS, 0, "No enemy is behind"),
        (chased(), CRUISING, 0, "two levels"),
        (chased(), CAUTIOUS, 31, "at most 30"),
    ):
        with pytest.raises(IllegalOrder, match=cause):
            fight.move("blue", speed, 4, overshoot=facing)


def test_an_overshoot_turns_the_ship_and_may_leave_pursuers_free():
    fight = chased(options=["free pursuers"]).move("blue", CAUTIOUS, 2, dice="555 5", overshoot=-30)
    assert (fight["blue"].pose, fight.pending.shooters) == ((50, 48, 0, 330), ("gold",))
    assert chased().move("blue", CAUTIOUS, 2, dice="555 5", overshoot=0).pending.shooters == ()


def test_a_failed_overshoot_spins_until_a_roll_of_fifteen():
    fight = chased(plan=free_map(floating=True)).move("blue", CAUTIOUS, 4, dice="555 4", overshoot=0)
    assert (fight["blue"].speed, fight["blue"].pose.y) == (CRUISING, 49)
    fight.next_round()
    assert fight["blue"].spinning and not fight.events(events.Recovered)
    for dice, spinning in (("444 2", True), ("444 3", False)):
        # Only Gold has anything to do, so the next dice are for the roll that opens the next round.
        fight.put(replace(fight["blue"], speed=STOP, pose=Pose(50, 70))).put(replace(fight["gold"], speed=STOP))
        fight.declare().move("gold", STOP, 0, dice=dice)
        assert (fight.rolled("piloting")[1], fight["blue"].spinning) == (15, spinning)


def test_a_badly_failed_overshoot_is_a_collision():
    # 9 with a wild 1 misses 20 by 11. High speed is 6D, less 3D from behind, for each ship.
    fight = chased().move("blue", CAUTIOUS, 4, dice="456 1  22 2  44 4  22 2  44 4", overshoot=0)
    assert [(e.unit, str(e.roll.code)) for e in fight.events(events.DamageRolled)] == [("blue", "3D"), ("gold", "3D")]
    assert not chased().move("blue", CAUTIOUS, 4, dice="556 1", overshoot=0).events(events.Collided)
    assert not chased().move("blue", CAUTIOUS, 4, dice="111 2", overshoot=0).events(events.Collided)


@pytest.mark.parametrize(
    ("dice", "result", "share", "now", "later"),
    [
        ("444 2", "slight slip", 1, "3D", "4D"),
        ("333 3", "slight slip", 1, "3D", "4D"),
        ("333 2", "slip", 0.5, "1D", "3D"),
        ("222 3", "slip", 0.5, "1D", "3D"),
        ("222 2", "spin", 0.25, None, None),
        ("111 2", "spin", 0.25, None, None),
        ("111 1", "spin", 0.25, None, None),
    ],
)
def test_missing_a_roll_of_fifteen(dice, result, share, now, later):
    fight = duel(at=ASIDE).declare().move("blue", CRUISING, 8, 90, 0, dice=dice)
    assert (fight.events(events.ControlLost)[-1].result, fight.events(events.Moved)[-1].share) == (result, share)
    for code in (now, later, "4D"):
        assert (str(piloting(fight["blue"])) if fight["blue"].under_control else None) == code
        fight.next_round()


@pytest.mark.parametrize(
    ("distance", "turn", "path"),
    [(1, 1, Path(6, -90, 3)), (2, 3, Path(7)), (3, 5, Path(8, 45, 10)), (6, 6, Path(8, 90, 4))],
)
def test_drift(distance, turn, path):
    fight = duel()
    assert movement.drift_path(fight.book, fight["blue"], distance, turn) == path


@pytest.mark.parametrize(
    ("at", "heading", "dice", "damage", "angle"),
    [
        # A pivot at high speed is 20. High speed does 6D.
        ((55, 50), 0, "111 1", "6D", "side"),
        ((55, 50), 270, "111 1", "9D", "head-on"),
        ((55, 50), 90, "111 1", "3D", "from behind"),
        ((55, 50.8), 270, "111 1", "3D", "glancing"),
        ((55, 50), 0, "111 2", "3D", "side"),
    ],
)
def test_collisions(at, heading, dice, damage, angle):
    fight = duel(at=at, heading=heading).declare()
    fight.move("blue", HIGH, 16, 90, 0, dice=dice)
    assert fight.events(events.Collided)[-1].angle == angle
    assert [(e.unit, str(e.roll.code)) for e in fight.events(events.DamageRolled)] == [
        ("blue", damage),
        ("gold", damage),
    ]
    assert fight["blue"].pose[:2] == (55, 50)


def test_the_worst_collision_and_scale():
    giant = craft("giant", scale="capital", hull=D("2D"), crew=(replace(RACER.crew[0], perception=D("1D")),))
    fight = duel(gold=giant, at=(50, 55), heading=90).declare().move("blue", CRUISING, 8, 180, 0, dice="111 1")
    assert [str(e.roll.code) for e in fight.events(events.DamageRolled)] == ["14D", "8D"]
    assert fight.rolled("hull")[0] == "8D"


def test_terrain_adds_by_density_up_to_twenty():
    rocks, cloud = patch("asteroids", 45, 44, 55, 46), patch("nebula", 45, 44, 55, 46)
    more = replace(rocks, id="more")
    for areas, added in (((cloud,), 5), ((rocks,), 10), ((rocks, cloud), 15), ((rocks, more, cloud), 20)):
        fight = duel(at=ASIDE, plan=free_map(areas=areas)).declare().move("blue", CRUISING, 8, dice="666 5")
        assert fight.rolled("piloting")[1] == added
    high = free_map(areas=(replace(rocks, low=1),))
    assert not duel(plan=high, options=["altitude"]).declare().move("blue", CRUISING, 8).events(events.Rolled)


def test_asteroids_are_something_to_hit():
    fight = duel(at=ASIDE, plan=free_map(areas=(patch("asteroids", 45, 40, 55, 46),))).declare()
    fight.move("blue", HIGH, 16, dice="111 1  11 2  44 4")
    assert "blue strikes an asteroid." in fight.log()


def test_bodies_are_spheres():
    plan = free_map(bodies=(Celestial("p", "planet", Spot(50, 44)),))
    crashed = duel(at=ASIDE, plan=plan).declare().move("blue", CRUISING, 8)
    assert (crashed["blue"].status, crashed["blue"].pose.y) == (Status.DESTROYED, 45.5)
    over = duel(at=ASIDE, plan=plan, options=["altitude"]).declare().move("blue", HIGH, 16, 0, 0, 6, dice="222 2")
    assert (over["blue"].status, over["blue"].pose) == (Status.ACTIVE, (50, 40, 6, 0))


def test_a_mine_goes_off_once():
    plan = free_map(mines=(Mine("near", Spot(51, 45), "large"), Mine("far", Spot(51.1, 45))))
    fight = duel(at=(50, 51), plan=plan).declare().move("blue", CRUISING, 8, dice="111111 2  44 4")
    fight.move("gold", CRUISING, 8)
    assert [(e.unit, str(e.roll.code)) for e in fight.events(events.DamageRolled)] == [("blue", "7D")]


def test_climbing_spends_distance_up_to_half():
    fight = duel(options=["altitude"]).declare()
    with pytest.raises(IllegalOrder, match="at most half"):
        fight.move("blue", CRUISING, 7, 0, 0, 4)
    assert fight.move("blue", CRUISING, 8, 0, 0, -4)["blue"].pose == (50, 46, -4, 0)


def test_a_full_dodge_allows_only_a_move_free_up_to_five():
    fight = duel(at=ASIDE).declare("222 2", blue=Plan(full_dodge=True))
    with pytest.raises(IllegalOrder, match="must be free"):
        fight.move("blue", HIGH, 16, 45, 14)
    assert [e.skill for e in fight.move("blue", HIGH, 16).events(events.Rolled)] == ["dodge"]
    with pytest.raises(IllegalOrder, match="needs an action to fly"):
        duel(speed=ALL_OUT, options=["old level difficulty"]).declare(blue=Plan(full_dodge=True))


def test_the_pilot_keeps_an_action_for_a_move_that_needs_one():
    with pytest.raises(IllegalOrder, match="needs this last action to fly"):
        duel(speed=ALL_OUT).declare().fire()
    fight = duel(speed=HIGH).declare().fire(dice="111 2")
    with pytest.raises(IllegalOrder, match="has used this action"):
        fight.move("blue", HIGH, 16)
    with pytest.raises(IllegalOrder, match="must still move"):
        fight.order(orders.Pass())
    assert fight.order(orders.Pass(fly_on=True))["blue"].speed == CRUISING
