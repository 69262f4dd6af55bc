from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from desktop.rules.dogfight import events, movement
from desktop.rules.dogfight.orders import Move, Shot
from desktop.rules.dogfight.preview import chart_turns, move_towards, preview_move, preview_shot
from desktop.rules.dogfight.world import Path
from desktop.scenario.maps import Celestial, Mine, Spot
from desktop.space.plane import Pose
from ship_sheets.condition import Condition
from tests.desktop.rules.dogfight.flying import ALL_OUT, CAUTIOUS, CRUISING, HIGH, LASER, D, craft, duel, free_map

TWO_DICE = craft("two-dice", maneuver=D("0D"), braking_flaps=True)


@pytest.mark.parametrize(
    ("move", "behind"),
    [
        (Move("blue", CRUISING, Path(8, 90, 4)), False),
        (Move("blue", CAUTIOUS, Path(4)), False),
        (Move("blue", CAUTIOUS, Path(4), overshoot=10), True),
    ],
)
def test_the_odds_of_a_move_are_what_the_referee_does_with_every_roll(move, behind):
    start = duel(TWO_DICE, at=(50, 58) if behind else (9, 9), speed=HIGH).declare()
    state, seen, counted = start.battle.state, preview_move(start.book, start.world, move), Counter()
    wilds = [("6" * sixes + str(face), Fraction(1, 6 ** (sixes + 2))) for sixes in range(4) for face in range(1, 6)]
    for plain, (wild, chance) in product("123456", [*wilds, ("66661", Fraction(1, 6**5))]):
        start.battle.state, start.battle.events = state, []
        start.order(move, plain + wild)
        lost = start.events(events.ControlLost)
        counted[lost[0].result if lost else "less change of speed" if start.events(events.FellShort) else "made"] += (
            chance
        )
        assert start.rolled("piloting")[:2] == (str(seen.code), seen.difficulty)
    # With nothing to hit, a collision is a spin.
    expected = Counter(seen.outcomes)
    if not behind:
        expected["spin"] += expected.pop("collision", 0)
    assert counted == expected
    assert start["blue"].pose == seen.end


@pytest.mark.parametrize("heading", [0, 37.5, 270])
def test_dragging_to_the_end_of_a_path_finds_one_that_ends_there(heading):
    fight = duel().declare()
    ship = replace(fight["blue"], pose=Pose(50, 50, 0, heading))
    for angle, radius in chart_turns(fight.book):
        if fight.book.turn(radius, angle).move <= 16:
            end = movement.pose_along(fight.book, ship.pose, Path(16, angle, radius))
            move = move_towards(fight.book, ship, end[:2], HIGH)
            found = movement.pose_along(fight.book, ship.pose, move.path)
            assert movement.path_refusal(fight.book, ship, move) is None
            # An easier path that ends close by may be taken instead.
            assert abs(complex(found.x - end.x, found.y - end.y)) < 1
            assert move_towards(fight.book, ship, end[:2], HIGH, angle=angle).path.angle == angle


def test_dragging_snaps_to_the_chart_and_stays_legal():
    fight = duel(options=["altitude"]).declare()
    blue = fight["blue"]
    assert move_towards(fight.book, blue, (57.1, 42.8), HIGH).path == Path(12, 90, 7)
    assert move_towards(fight.book, blue, (50, -99), CRUISING).path == Path(8)
    for point, climb, angle in product([(0, 0), (50, 50), (52, 99)], (0, -3, 9), (None, -17, 999)):
        move = move_towards(fight.book, blue, point, CRUISING, climb, angle)
        assert movement.path_refusal(fight.book, blue, move) is None


def test_a_preview_names_its_parts_and_hazards_and_rolls_nothing():
    plan = free_map(rows=60, bodies=(Celestial("m", "moon", Spot(60, 50)),), mines=(Mine("m1", Spot(50, 44)),))
    fight = duel(plan=plan, speed=HIGH).declare()

    def seen(speed, *path):
        return preview_move(fight.book, fight.world, Move("blue", speed, Path(*path)))

    assert seen(HIGH, 12, -90, 7).parts == (("high speed", 5), ("turn", 8))
    assert (seen(CRUISING, 8).free, seen(CRUISING, 8).chance) == (True, 1)
    assert seen(CRUISING, 8).hazards == ("sets off a small mine",)
    assert seen(HIGH, 16, 90, 0).hazards == ("crashes into the moon",)
    assert seen(ALL_OUT, 32, 180, 0).hazards == ("leaves the battle by the bottom edge",)
    assert "not 3" in seen(HIGH, 3).refusal
    assert fight.battle.state.dice.rolled == 0


def test_the_odds_of_a_shot():
    # One wild die to hit at range 1, and 10 flat against one wild die of hull.
    gun = replace(LASER, fire_control=D("0D"), damage=D("0D+10"))
    pilot = replace(TWO_DICE.crew[0], gunnery=D("1D"), perception=D("5D"))
    fight = duel(craft("a", weapons=(gun,), crew=(pilot,)), craft("b", hull=D("1D")), at=(50, 49)).declare()
    seen = preview_shot(fight.book, fight.world, Shot("blue", "1", "gold"))
    assert (seen.refusal, seen.hit) == (None, Fraction(1, 6))
    assert dict(seen.on_a_hit) == {
        "no damage": Fraction(2, 36),
        "controls ionized": Fraction(4, 36),
        "light": Fraction(4, 6),
        "heavy": Fraction(1, 6),
        "severe": 0,
        "destroyed": 0,
    }
    assert sum(chance for _, chance in seen.outcomes) == 1
    assert 0 < seen.hit_if_dodged < 1
    hurt = fight.world.with_ship(replace(fight["gold"], condition=Condition("heavy")))
    assert dict(preview_shot(fight.book, hurt, Shot("blue", "1", "gold")).on_a_hit)["severe"] == Fraction(5, 6)
    far = fight.world.with_ship(replace(fight["gold"], pose=Pose(50, 0)))
    assert preview_shot(fight.book, far, Shot("blue", "1", "gold")).solution is None
