"""Allocation, the order of moving, and movement."""

from dataclasses import replace

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, RollDecision
from desktop.errors import Refusal
from desktop.rules.common.fates import Status
from desktop.rules.power import events, orders, preview
from desktop.rules.power.allocation import TOTAL, form_lines, form_problems, points_in_phase
from desktop.rules.power.movement import check_move
from desktop.rules.power.world import Flight
from desktop.rules.power.world import Manoeuvre as M
from desktop.scenario.maps import Map, Mine
from desktop.scenario.scenario import Goal
from desktop.space.altitude import Place
from ship_sheets.power_ship import PowerDamage
from tests.desktop.rules.impulse.painting import area, zone
from tests.desktop.rules.power.squadron import BEAM, LINER, Action, form, meeting, ship
from tests.support import map_with, spot, unit

FAR = ship("far", "4002")
# Two steps in each phase.
SIX = {"movement": 24}


def flying(at="1010", facing="A", **more):
    return Action(ship("a", at, facing), FAR, **more).allocate(a=SIX)


def test_the_price_is_the_total_power():
    assert replace(LINER, points=7).points == 18 + 18 + 4


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"engines": (0, 0, 0)}, "needs some power"),
        ({"movement_ratio": (0, 1)}, "ratio is 1 to"),
        ({"shields": (5,) * 5}, "six shields"),
        ({"superstructure": 0}, "superstructure is 1 to"),
    ],
)
def test_an_invalid_design_is_refused(change, reason):
    with pytest.raises(ValueError, match=reason):
        replace(LINER, **change)


def test_an_invalid_scenario_is_refused_with_every_reason():
    odd = replace(LINER, id="odd", weapons=(replace(BEAM, chart="Z"),))
    setup = meeting(ship("a", "1010@2", design="odd"), unit("b", "viper", "2020"), ("no altitude",), designs=[odd])
    with pytest.raises(Refusal, match=r"(?s)(?=.*chart “Z”)(?=.*no ship of the power rules)(?=.*off level 0)"):
        Battle.start(setup, 1)
    assert setup_problems(meeting(ship("a", "1010@2"), FAR)) == []


def test_points_are_shared_among_the_phases():
    split = {n: [points_in_phase(n, phase) for phase in (1, 2, 3)] for n in (0, 1, 2, 3, 4, 5, 12)}
    assert split == {0: [0, 0, 0], 1: [0, 1, 0], 2: [1, 0, 1], 3: [1, 1, 1], 4: [1, 2, 1], 5: [2, 1, 2], 12: [4, 4, 4]}


def test_power_buys_points_by_the_ratios():
    a = Action(ship("a", "1010"), FAR)["a"]
    assert preview.bought(a, form(movement=16, s2=5, s5=1, w1=3)) == (4, (1, 2, 1), (0, 10, 0, 0, 2, 0), 15)
    allowed = {line.id: list(line.allowed) for line in form_lines(a)}
    assert (allowed["movement"], allowed["shield:1"]) == ([*range(0, 41, 4)], [*range(6)])
    assert (allowed["weapon:1"], allowed["weapon:2"]) == ([*range(6)], [0, 2])


def test_a_form_has_all_its_problems_named_and_changes_nothing():
    action = Action(ship("a", "1010", power_damage=PowerDamage((10, 0, 0))), FAR)
    bad = form(movement=22, s1=6, s2="1/2", w1=-1, w2=1, w3=3, w9=1)
    wrong = {"movement", "shield:1", "shield:2", "weapon:1", "weapon:2", "weapon:9", TOTAL}
    assert set(form_problems(action["a"], bad)) == wrong
    before = action.battle.state
    with pytest.raises(IllegalOrder, match=r"4 power buys 1 movement point.*32½ power, and a has 30"):
        action.order(orders.Allocate("a", bad))
    with pytest.raises(IllegalOrder, match="Blue has no unit “far”"):
        action.order(orders.Allocate("far", {}))
    assert action.battle.state is before


def test_nothing_carries_over_and_past_forms_are_only_in_their_own_log():
    action = Action(ship("a", "1010"), FAR).allocate(a={"s2": 5, "w1": 4})
    action.until(orders.PowerDecision)
    assert (action.world.time, action["a"].shield_set(2), action["a"].weapon_power(1)) == ((2, 0), 0, 0)
    assert preview.past_forms(action.battle.log("Blue"), "a") == {1: form(s2=5, w1=4)}
    assert preview.past_forms(action.battle.log("Gold"), "a") == {}


def test_the_enemy_cannot_tell_two_allocations_of_one_speed_apart():
    def seen(**lines):
        action = Action(ship("a", "1010"), ship("b", "1006", "D")).allocate(a={"movement": 4, **lines})
        asked = []
        while (decision := action.battle.pending()) and action.world.time.turn == 1:
            asked.append((decision, action.battle.view("Gold"), action.log("Gold")))
            action.order(action.battle.rules.safe_order(action.battle.view(decision.side), decision))
        return asked

    assert seen(w1=5, w2=2) == seen(s2=5)


def test_more_points_move_later_and_a_die_breaks_ties():
    action = Action([ship("a", "1010"), ship("c", "1210")], [ship("b", "4010"), ship("d", "4012")])
    action.dice(4, 4, 10, 3).allocate(a={"movement": 8}, b={"movement": 8}, c={"movement": 4}, d={"movement": 12})
    assert action.world.order == ("c", "b", "a", "d")
    assert len(action.events(events.TieRolled)) == 4


def test_a_d10_can_be_typed_in():
    action = Action(ship("a", "1010"), FAR, own_dice=True).allocate(a=SIX, far=SIX)
    assert isinstance(asked := action.battle.pending(), RollDecision) and asked.sides == 10
    with pytest.raises(IllegalOrder, match="1 to 10, not 11"):
        action.order(EnterDice((11,)))
    assert action.order(EnterDice((10,))).order(EnterDice((9,))).world.order == ("far", "a")


@pytest.mark.parametrize(
    ("step", "end", "facing"),
    [
        (M.AHEAD, "1008", 0),
        (M.AHEAD_PORT, "1008", 5),
        (M.AHEAD_STARBOARD, "1008", 1),
        (M.TURN_PORT, "1009", 5),
        (M.SLIP_PORT, "0909", 0),
        (M.SLIP_STARBOARD, "1109", 0),
        (M.CLIMB, "1009@1", 0),
        (M.DIVE, "1009@-1", 0),
    ],
)
def test_what_a_point_buys(step, end, facing):
    a = flying().move("a", M.AHEAD, step)["a"]
    assert (a.place, a.flight.facing) == (Place.named(end), facing)


@pytest.mark.parametrize(
    ("path", "more", "reason"),
    [
        ((M.AHEAD,), {}, "exactly 2 movement points in this phase, not 1"),
        ((M.AHEAD,) * 3, {}, "not 3"),
        ((M.CLIMB, M.CLIMB), {}, "Step 2, climb: A unit may not climb or dive twice in a row"),
        ((M.CLIMB, M.AHEAD), {"options": ("no altitude",)}, "has no altitude"),
        ((M.SLANT_UP, M.AHEAD), {}, "no slanted moves"),
        ((M.CLIMB, M.AHEAD), {"at": "1010@25"}, r"from -25 to \+25"),
        ((M.AHEAD, M.AHEAD), {"hex_map": map_with("moon", "1008")}, "crash into the moon"),
        ((M.AHEAD,), {"at": "1001", "exit_edges": ("left",)}, "may not leave by the top edge"),
        ((M.AHEAD, M.AHEAD), {"at": "1001"}, "has left the map before step 2"),
    ],
)
def test_an_illegal_move_is_refused(path, more, reason):
    with pytest.raises(IllegalOrder, match=reason):
        flying(**more).move("a", *path)


def test_slanted_moves_pass_over_a_moon():
    action = flying(options=("slanted moves",), hex_map=map_with("moon", "1009"))
    assert action.move("a", M.SLANT_UP, M.SLANT_UP)["a"].place == Place.named("1008@2")


def test_reach_is_every_end_that_the_referee_allows():
    action = flying("0202", hex_map=map_with("moon", "0302"), exit_edges=("top",))
    ends = set()
    for path in [(one, *rest) for one in M for rest in [(), *((other,) for other in M)]]:
        try:
            ends.add(check_move(action.book, action["a"], path, 2)[-1])
        except IllegalOrder:
            continue
    found = preview.reach(action.book, action.world, action["a"], 2)
    assert set(found) == ends
    assert all(check_move(action.book, action["a"], route.path, 2)[-1] == end for end, route in found.items())


def test_a_ship_leaves_by_an_edge_and_so_meets_its_goal():
    action = flying("1001", hex_map=Map(areas=(zone("0901-1101"),)), goals=(Goal("escape", zone="zone"),))
    assert action.move("a", M.AHEAD)["a"].status is Status.DISENGAGED
    assert action.battle.outcome.winner == "Blue"


def test_on_a_floating_map_only_a_ship_that_is_running_gets_away():
    action = Action(ship("a", "1010"), ship("b", "1040"), hex_map=Map(floating=True)).allocate(a=SIX, b={"movement": 4})
    action.until(orders.PowerDecision)
    assert (action["a"].status, action["b"].status) == (Status.DISENGAGED, Status.ACTIVE)


def test_each_asteroid_hex_is_rolled_against_the_bow():
    action = flying(hex_map=Map(areas=(area("asteroids", "1008-1009"),)))
    action.until(orders.MoveDecision)
    # At 6 points they strike on 3 or under, for 3.
    assert preview.reach(action.book, action.world, action["a"], 2)[Flight(*Place.named("1008"), 0)].risk == 1.8
    action.dice(3, 4, 4).move("a", M.AHEAD, M.AHEAD)
    assert [(e.hit.shield, e.hit.damage) for e in action.events(events.Struck)] == [(2, 3)]


def test_a_mine_goes_off_once():
    action = flying(hex_map=Map(mines=(Mine("m", spot("1008")),)))
    action.until(orders.MoveDecision)
    action.dice(5, 4).move("a", M.AHEAD, M.AHEAD)
    assert (action["a"].superstructure, len(action.events(events.MineTried))) == (20 - 8, 1)


def test_a_late_ship_arrives_and_a_side_may_concede():
    action = Action([ship("a", "1010"), ship("late", "1210", arrives=2)], FAR)
    assert action.battle.pending().units == ("a",)
    assert action.allocate().until(orders.PowerDecision).units == ("a", "late")
    assert action.order(Concede(), "Gold").battle.outcome.winner == "Blue"


def test_the_game_master_moves_and_damages_ships_within_the_rules():
    action = Action(ship("a", "1010"), FAR, hex_map=map_with("moon", "0505"))
    for order, reason in (
        (orders.OverridePosition("a", Place.named("0505"), 0), "inside the moon"),
        (orders.OverridePosition("a", Place.named("9905"), 0), "off the map"),
        (orders.OverrideDamage("a", PowerDamage((19, 0, 0))), "cannot lose 19 of its 18"),
        (orders.OverrideDamage("a", PowerDamage()), "already has"),
    ):
        with pytest.raises(IllegalOrder, match=reason):
            action.order(order)
    action.order(orders.OverridePosition("a", Place.named("0505@1"), 2))
    action.order(orders.OverrideDamage("a", PowerDamage(superstructure=20, out=("sensors",))))
    assert "put at 0505@+1, facing C" in action.log() and "from 0 to 20, Sensors out" in action.log()
    assert action.battle.outcome.winner == "Gold"
