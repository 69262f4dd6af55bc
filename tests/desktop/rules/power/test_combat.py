"""Sensors, fire, damage, explosions and repair."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_rules import table_rules
from desktop.rules.common.fates import Status
from desktop.rules.power import events, orders, preview
from desktop.rules.power.gunnery import solution
from desktop.rules.power.rulebook import Rulebook
from desktop.rules.power.world import Query, Shot
from desktop.scenario.maps import Map
from ship_sheets.power_ship import PowerDamage
from tests.desktop.rules.impulse.painting import area
from tests.desktop.rules.power.squadron import Action, ship
from tests.support import TABLES, map_with

ARMED = {"w1": 5, "w2": 2, "w3": 3}
# Faces on the location table, under the bow shield.
GENERATOR, WEAPON, SUPERSTRUCTURE, SENSORS, BRIDGE = 1, 2, 4, 8, 10


def facing_off(at="1006", facing="D", shields=None, firer=None, target=None, **more):
    """`a` is at 1010 facing A, and `b` by default four hexes ahead, bow on."""
    action = Action(ship("a", "1010", **firer or {}), ship("b", at, facing, **target or {}), **more)
    return action.allocate(a=ARMED, b=shields or {})


def aim(action, weapon=1):
    return solution(action.book, action["a"], weapon, action["b"])


def test_the_charts_reach_from_4_to_24_and_all_is_house_but_altitude():
    charts = Rulebook(TABLES["power"]).charts
    assert [chart.reach for chart in charts.values()] == [4, 6, 10, 12, 14, 16, 20, 24]
    assert [charts["A"].to_hit(distance) for distance in range(6)] == [10, 10, 8, 6, 4, 0]
    assert {table.id: table.origin for table in TABLES["power"].values() if table.origin != "house"} == {
        "altitude": "article"
    }
    assert table_rules("power").problems(TABLES["power"]) == []


@pytest.mark.parametrize(
    ("table", "row", "column", "text", "cause"),
    [
        ("firing_charts", 1, 3, "1", "must reach further"),
        ("locations", 1, 1, "galley", "is not one of"),
        ("figures", 1, 1, "11", "from 0 to 10"),
        ("repairs", 2, 0, "7", "leaves a gap"),
    ],
)
def test_a_bad_table_is_refused(table, row, column, text, cause):
    grid = [list(cells) for cells in TABLES["power"][table].grid]
    grid[row][column] = text
    tables = TABLES["power"] | {table: TABLES["power"][table].with_grid(grid)}
    assert cause in table_rules("power").problems(tables)[0].text


@pytest.mark.parametrize(("at", "needed", "damage"), [("1008", 10, 8), ("1005", 8, 7), ("1002", 7, 6), ("1001", 6, 5)])
def test_a_beam_does_its_power_and_its_bonus(at, needed, damage):
    action = facing_off(at)
    assert (aim(action).needed, aim(action).damage, aim(action, 2).damage) == (needed, damage, 10)


def test_range_counts_height_as_in_the_article():
    def reach(here, there, *options):
        return aim(Action(ship("a", here), ship("b", there), options)).range

    assert (reach("1010@6", "1002@2"), reach("1011@2", "1001@-15")) == (9, 20)
    assert (reach("1010", "1006@1"), reach("1010", "1006@1", "round range up")) == (4, 5)


@pytest.mark.parametrize(("facing", "shield"), list(zip("DEFABC", (2, 1, 6, 5, 4, 3), strict=True)))
def test_shields_are_numbered_clockwise_from_fore_port(facing, shield):
    assert aim(facing_off(facing=facing)).shields == (shield,)


def test_a_d6_picks_the_shield_from_above_where_every_weapon_bears():
    action = facing_off("1010@3").fire("a", "b", 3, dice=(1, 6, 7))
    assert action.events(events.Struck)[0].hit.shield == 6


@pytest.mark.parametrize(("face", "shield"), [(3, 2), (4, 3)])
def test_a_d6_picks_between_two_shields_at_a_corner(face, shield):
    action = facing_off("1109").fire("a", "b", 2, dice=(1, face, 7))
    assert action.events(events.Struck)[0].hit.shield == shield


@pytest.mark.parametrize(
    ("weapons", "more", "reason"),
    [
        ((3,), {}, "outside the arcs of Sting #3"),
        ((2,), {"at": "1009@15"}, "range 15, and Torpedo #2 reaches 14"),
        ((1, 1), {}, "only once a turn"),
        ((4,), {}, "has no weapon 4"),
        ((2,), {"firer": {"power_damage": PowerDamage(out=("weapon:2",))}}, "Torpedo #2 of a is out"),
    ],
)
def test_an_illegal_shot_is_refused(weapons, more, reason):
    with pytest.raises(IllegalOrder, match=reason):
        facing_off(**more).fire("a", "b", *weapons)


def test_a_weapon_fires_once_a_turn_and_only_with_power():
    action = facing_off().fire("a", "b", 1, dice=(10,))
    with pytest.raises(IllegalOrder, match="has fired this turn"):
        action.fire("a", "b", 1)
    action.order(orders.Fire())
    with pytest.raises(IllegalOrder, match="has no power"):
        action.fire("b", "a", 1)


@pytest.mark.parametrize(("level", "asked"), [(0, False), (1, True)])
def test_a_moon_blocks_fire_unless_it_is_below_the_line(level, asked):
    action = Action(ship("a", f"1010@{level}"), ship("b", f"1006@{level}"), hex_map=map_with("moon", "1008"))
    action.allocate().until((orders.FireDecision, orders.PowerDecision))
    assert (action.world.time.turn == 1) == asked


def test_terrain_casualties_and_skill_change_the_number():
    areas = area("asteroids", "1007-1008"), replace(area("nebula", "1006-1006"), id="gas")
    shot = aim(facing_off(hex_map=Map(areas=areas), firer={"power_damage": PowerDamage(casualties=25), "skill": 2}))
    assert dict(shot.modifiers) == {"casualties": -1, "ace crew": 1, "asteroids": -2, "nebula": -3}
    assert shot.needed == 9 - 5


def test_a_shield_wears_down_within_a_phase_and_returns_after_it():
    action = facing_off(shields={"s2": 5}).fire("a", "b", 1, 2, dice=(9, 7, SUPERSTRUCTURE))
    assert [event.absorbed for event in action.events(events.Struck)] == [7, 3]
    assert action["b"].damage == PowerDamage(superstructure=7, casualties=7)
    assert action["b"].shield_left(2, action.world.now) == 10
    # All have seen where it broke.
    assert preview.shields_known(action.battle.view("Blue").world, "Blue", action["b"].concealed)[2] == 10


@pytest.mark.parametrize(
    ("facing", "face", "damage"),
    [
        ("D", GENERATOR, PowerDamage(superstructure=5, out=("shield:2",))),
        ("D", WEAPON, PowerDamage(superstructure=5, out=("weapon:1",))),
        ("A", WEAPON, PowerDamage(superstructure=5, out=("weapon:3",))),
        ("D", SENSORS, PowerDamage(superstructure=5, out=("sensors",))),
        ("D", BRIDGE, PowerDamage(superstructure=5, casualties=20)),
        ("A", 3, PowerDamage((10, 0, 0))),
        ("A", 4, PowerDamage((0, 10, 0))),
        ("A", 5, PowerDamage((0, 0, 4), superstructure=6, casualties=6)),
    ],
)
def test_where_ten_points_fall(facing, face, damage):
    assert facing_off(facing=facing).fire("a", "b", 2, dice=(1, face, 10))["b"].damage == damage


def test_a_bridge_hit_costs_one_phase_of_fire_and_engineering_one_of_shields():
    action = facing_off().fire("a", "b", 2, dice=(1, BRIDGE))
    action.until(orders.FireDecision, side="Gold")
    assert action.world.time == (1, 3)
    action = facing_off(facing="A", shields={"s5": 1, "s2": 5}).fire("a", "b", 2, dice=(1, 10))
    assert [action["b"].shield_left(2, now) for now in (2, 3)] == [0, 10]


def test_fire_is_simultaneous():
    frail = {"power_damage": PowerDamage(superstructure=19)}
    action = Action(ship("a", "1010", **frail), ship("b", "1005", "D", **frail)).allocate(a=ARMED, b=ARMED)
    action.until(orders.FireDecision)
    action.dice(1, 1, SUPERSTRUCTURE, SUPERSTRUCTURE).order(orders.Fire((Shot("a", 2, "b"),)))
    assert action.battle.view("Gold").world.ships["a"].secrets.shots == ()
    action.order(orders.Fire((Shot("b", 2, "a"),)))
    assert {each.status for each in action.world.ships.values()} == {Status.DESTROYED}
    assert action.battle.outcome.winner is None


@pytest.mark.parametrize(("face", "hits"), [(5, {"near": 12, "next": 6}), (6, {})])
def test_a_wreck_explodes_on_two_and_its_overkill(face, hits):
    wreck = ship("b", "1006", "D", power_damage=PowerDamage(superstructure=13))
    action = Action(ship("a", "1010"), [wreck, ship("near", "1005"), ship("next", "1004")]).allocate(a=ARMED)
    action.fire("a", "b", 2, dice=(1, SUPERSTRUCTURE, face, 3, 3))
    # Thirty and fifteen percent of 40 power.
    assert {e.hit.target: e.hit.damage for e in action.events(events.Struck)[1:]} == hits


def test_each_repair_is_harder_and_dead_sensors_stop_fire():
    hurt = PowerDamage(out=("weapon:1", "sensors", "shield:3"), repairs={"sensors": 1, "shield:3": 5})
    action = facing_off(firer={"power_damage": hurt})
    assert action.until((orders.FireDecision, orders.RepairDecision), side="Blue") == orders.RepairDecision(
        "Blue", ("a",)
    )
    with pytest.raises(IllegalOrder, match="past mending"):
        action.order(orders.Repair({"a": "shield:3"}))
    action.dice(5).order(orders.Repair({"a": "sensors"})).until(orders.RepairDecision)
    action.dice(5).order(orders.Repair({"a": "weapon:1"}))
    assert [event.needed for event in action.events(events.RepairTried)] == [4, 5]
    assert action["a"].damage.out == ("sensors", "shield:3") and action["a"].damage.repairs["weapon:1"] == 1


@pytest.mark.parametrize(
    ("query", "told"),
    [
        (Query("a", "b", "shield", 2), "shield #2 of b is set to 6"),
        (Query("a", "b", "shields"), "b has power in shields #2, #5"),
        (Query("a", "b", "weapons"), "b has Torpedo #2 ready to fire"),
    ],
)
def test_a_lock_on_six_or_under_tells_one_thing_to_one_side(query, told):
    for face in (6, 7):
        action = facing_off(shields={"s2": 3, "s5": 1, "w2": 2}).dice(face).order(orders.Scan((query,)))
        assert (told in action.log("Blue"), told in action.log("Gold")) == (face == 6, False)
    with pytest.raises(IllegalOrder, match="only one thing"):
        facing_off().order(orders.Scan((query, query)))


def test_crews_left_to_it_ask_about_the_facing_shield():
    action = Action(ship("a", "1010"), ship("b", "1006", "A")).leave_it_to_the_crews().dice(1, 10)
    action.allocate(b={"s5": 2})
    assert isinstance(action.battle.pending(), orders.FireDecision)
    assert preview.shields_known(action.world, "Blue", action["b"]) == dict.fromkeys(range(1, 7)) | {5: 4}


def test_the_odds_are_those_of_every_roll_counted_out():
    action = facing_off()
    totals = Counter(7 * (beam <= 9) + 10 * (torpedo <= 7) for beam, torpedo in product(range(1, 11), repeat=2))
    shots = [aim(action, 1), aim(action, 2)]
    assert preview.damage_odds(shots) == {total: Fraction(ways, 100) for total, ways in totals.items()}
    inside = Fraction(2 * totals[10] + 9 * totals[17], 100)
    assert preview.volley_odds(shots, [8]) == (Fraction(97, 100), Fraction(133, 10), Fraction(7, 10), inside)


@pytest.mark.parametrize(("faces", "tries"), [((6, 6), 1), ((7, 6), 2)])
def test_a_question_that_two_ships_put_is_answered_once(faces, tries):
    action = Action([ship("a", "1010"), ship("c", "1210")], ship("b", "1006")).allocate()
    action.dice(*faces).order(orders.Scan((Query("a", "b", "shields"), Query("c", "b", "shields"))))
    assert (len(action.events(events.LockTried)), len(action.events(events.Sensed))) == (tries, 1)
