"""Speed changes, reverse, tactical manoeuvres, emergency deceleration, reserve power and preplotted movement."""

from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import activity_events, events, orders
from desktop.rules.impulse.world import Manoeuvre, PlannedHet, clock
from desktop.scenario.maps import Map
from desktop.space.altitude import Place
from tests.desktop.rules.impulse.fleet import CRUISER, Table
from tests.desktop.rules.impulse.painting import area
from tests.support import unit

AHEAD, LEFT, RIGHT = Manoeuvre.AHEAD, Manoeuvre.TURN_LEFT, Manoeuvre.TURN_RIGHT
NIMBLE = replace(CRUISER, id="nimble", nimble=True)
PLOTTED = ("preplotted movement",)


def alone(speed=16, design="cruiser", **setup):
    """In open space, with an enemy out of the way."""
    setup.setdefault("hex_map", Map(columns=60, rows=90))
    return Table(unit("a", design, "2060", speed=speed), unit("b", "cruiser", "4550"), designs=(NIMBLE,), **setup)


def facing_a_gun():
    """Range 1, bow to bow. A phaser-1 does 8, 7, 5, 4, 4, 4 there."""
    return Table(unit("a", "cruiser", "2020"), unit("b", "cruiser", "2019", "D"))


def speeds(start, *changes, hexes):
    lines = {"start_speed": start, "movement": hexes}
    for number, (impulse, speed) in enumerate(changes, 1):
        lines |= {f"change_{number}_impulse": impulse, f"change_{number}_speed": speed}
    return lines


def moved_on(table, turn=1):
    return [event.time.impulse for event in table.events(events.Moved) if event.time.turn == turn]


def test_speed_8_and_then_18_from_impulse_10_is_15_hexes():
    table = alone(8)
    table.refuses(table.allocation("a", **speeds(8, (10, 18), hexes=14)), "move 15 hexes, and the form pays for 14")
    table.begin(a=speeds(8, (10, 18), hexes=15)).to(9)
    assert table["a"].speed == 8
    table.to(32)
    assert moved_on(table) == [4, 8, 11, 13, 15, 16, 18, 20, 22, 24, 25, 27, 29, 31, 32]
    assert (table.at("a"), table.times(events.SpeedChanged)) == ("2045", ["1.10"])


@pytest.mark.parametrize(
    ("last", "plot", "reason"),
    [
        (16, (16, (3, 12)), "4 to 28"),
        (16, (16, (29, 12)), "4 to 28"),
        (16, (16, (4, 12), (11, 16)), "8 impulses apart"),
        (16, (16, (20, 12), (8, 16)), "in order"),
        (16, (15, (8, 6)), "at most 8"),
        (16, (7, (8, 2)), "at most 4"),
        (8, (18, (8, 19)), "limit is 18"),
        (16, (16, (4, 8), (12, 19)), "limit is 18"),
        (8, (19, (8, 18)), "Speed 19 is too fast"),
        (16, (30, (8, 31)), "impulse energy"),
    ],
)
def test_changes_that_break_a_rule_are_refused(last, plot, reason):
    table = alone(last)
    table.refuses(table.allocation("a", **speeds(*plot, hexes=10)), reason)


def test_four_changes_may_be_eight_apart_and_a_nimble_ships_six():
    # 1 hex in impulses 1-3, then 2, 4, 2 and 3.
    table = alone().begin(a=speeds(16, (4, 8), (12, 16), (20, 8), (28, 16), hexes=12)).to(32)
    assert (len(moved_on(table)), table.times(events.SpeedChanged)) == (12, ["1.4", "1.12", "1.20", "1.28"])
    six_apart = speeds(16, (5, 8), (11, 16), hexes=14)
    assert len(moved_on(alone(design="nimble").begin(a=six_apart).to(32))) == 14
    (table := alone()).refuses(table.allocation("a", **six_apart), "8 impulses apart")


def test_acceleration_counts_from_the_lowest_speed_of_32_impulses_across_the_turn():
    table = alone(8).begin(a=speeds(8, (10, 18), hexes=15))
    table.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    table.refuses(table.allocation("a", movement=19), "limit is 18")
    table.refuses(table.allocation("a", **speeds(18, (9, 28), hexes=25)), "limit is 18")
    table.order(table.allocation("a", **speeds(18, (10, 28), hexes=26)))


def test_turbos_double_each_speed_of_a_plot():
    table = alone(design="fighter").begin(a=speeds(8, (17, 12), hexes=5) | {"turbos": 1}).to(32)
    assert len(moved_on(table)) == 8 + 12


def test_reverse_pays_for_last_turns_speed_and_accelerates_from_rest():
    table = alone(12)
    table.refuses(table.allocation("a", reverse=1, movement=10), "first pay 12")
    table.refuses(table.allocation("a", reverse=1, braking=12, movement=11), "limit is 10")
    table.begin(a={"reverse": 1, "braking": 12, "movement": 10}).to(32)
    assert (table.at("a"), table["a"].flight.facing) == ("2070", 0)
    table.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    table.refuses(table.allocation("a", movement=5), "fly forward again, first pay 10")
    table.order(table.allocation("a", reverse=1, movement=20))


def test_a_reversal_zeroes_the_count_to_the_next_turn():
    table = alone(4).begin(a={"reverse": 1, "braking": 4, "movement": 8})
    assert LEFT not in table.until_move("a").options
    table.move("a", AHEAD, AHEAD, RIGHT)
    assert (table.at("a"), table["a"].flight.facing) == ("1963", 1)


def test_asteroids_strike_the_stern_of_a_ship_in_reverse():
    table = alone(0, hex_map=Map(columns=60, rows=90, areas=(area("asteroids", "2061"),)))
    table.begin(a={"reverse": 1, "movement": 8}).dice(6)
    assert table.to(4).shields_lost("a") == (0, 0, 0, 10, 0, 0)


def test_an_impulse_tactical_turns_once_and_never_on_impulse_1():
    table = alone().begin(a={"impulse_tac": 1})
    table.refuses(orders.Tactical("a", 1), "impulse 1")
    table.to(1).refuses(orders.Tactical("a", 2), "60 degrees")
    table.order(orders.Tactical("a", -1))
    assert (table.to(2)["a"].flight.facing, table.at("a")) == (5, "2060")
    table.refuses(orders.Tactical("a", -1), "no tactical manoeuvre")


def turns_made(table, impulses):
    for impulse in impulses:
        try:
            table.to(impulse).order(orders.Tactical("a", 1))
        except IllegalOrder:
            continue
    return table.to(32).times(events.TurnedInPlace)


def test_warp_tacticals_are_earned_on_2_8_16_and_24_and_only_one_is_banked():
    assert turns_made(alone().begin(a={"warp_tacs": 4}), range(1, 32)) == ["1.2", "1.8", "1.16", "1.24"]
    assert turns_made(alone().begin(a={"warp_tacs": 4}), range(17, 32)) == ["1.18", "1.24"]
    assert turns_made(alone().begin(a={"warp_tacs": 1, "impulse_tac": 1}), range(1, 32)) == ["1.2", "1.3"]


def test_tacticals_need_speed_0_and_are_not_kept_for_the_next_turn():
    table = alone().begin(a={"warp_tacs": 4, "movement": 1}).to(2)
    table.refuses(orders.Tactical("a", 1), "speed 0")
    table.begin().to(2).refuses(orders.Tactical("a", 1), "no tactical manoeuvre")
    (table := alone()).refuses(table.allocation("a", warp_tacs=5), "earns a 60-degree turn")


@pytest.mark.parametrize(("shield", "general", "specific"), [(3, 0, (0, 0, 4, 0, 0, 0)), (0, 2, (0,) * 6)])
def test_emergency_deceleration_from_16_on_impulse_15(shield, general, specific):
    table = alone().begin(a={"movement": 16}).to(15)
    table.order(orders.EmergencyStop("a", shield))
    table.refuses(orders.EmergencyStop("a"), "stops on 1.17 already")
    table.to(32)
    assert (moved_on(table)[-1], table.times(activity_events.Stopped)) == (16, ["1.17"])
    assert (table["a"].secrets.general, table["a"].secrets.specific) == (general, specific)


def test_an_emergency_stop_lasts_16_impulses_into_the_next_turn_which_starts_from_rest():
    table = alone().begin(a={"movement": 16}).to(28)
    table.order(orders.EmergencyStop("a"))
    table.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    table.refuses(table.allocation("a", movement=11), "limit is 10")
    # Stopped on 1.30, and so through 2.14.
    assert moved_on(table.begin(a={"movement": 8}).to(32), turn=2) == [16, 20, 24, 28, 32]


def test_a_stop_announced_on_the_last_impulse_comes_out_of_the_next_turns_movement():
    table = alone().begin(a={"movement": 16}).to(32)
    table.order(orders.EmergencyStop("a", 1))
    table.begin(a={"movement": 16}).to(32)
    assert (moved_on(table, turn=2), table["a"].secrets.specific[0]) == ([2], 7)


def test_a_stop_gives_up_later_changes_and_erratic_flight_but_allows_tacticals():
    table = alone().begin(a=speeds(8, (25, 16), hexes=10) | {"erratic": 6, "impulse_tac": 1})
    table.order(orders.SetErratic("a", True))
    table.to(2).order(orders.EmergencyStop("a", 1))
    table.to(4).refuses(orders.SetErratic("a", True), "once a turn|must be moving")
    table.order(orders.Tactical("a", 1))
    table.to(32)
    assert (moved_on(table), table["a"].erratic, table["a"].flight.facing) == ([4], False, 1)
    assert table["a"].secrets.specific[0] == 9 // 2


def test_erratic_flight_cannot_be_kept_up_after_a_change_to_speed_0():
    table = alone().begin(a=speeds(4, (9, 0), hexes=1) | {"erratic": 6})
    table.order(orders.SetErratic("a", True))
    table.to(9).refuses(orders.SetErratic("a", True), "must be moving")
    assert not table.to(10)["a"].erratic


def test_a_breakdown_overtakes_an_emergency_stop():
    table = alone(design="cruiser").begin(a={"movement": 16, "het": 10})
    table.to(2).order(orders.HighEnergyTurn("a", 1))
    table.dice(1)
    table.to(12).order(orders.EmergencyStop("a"))
    table.order(orders.HighEnergyTurn("a", 0))
    table.dice(6)
    table.to(15)
    assert (table.times(events.BrokeDown), table.times(activity_events.Stopped)) == (["1.13"], [])


def test_reserve_power_adds_announced_ecm_up_to_the_sensor_rating_and_is_then_gone():
    table = alone()
    table.refuses(orders.UseReserve("a", "ecm", Fraction(1)), "during the impulses")
    table.begin(a={"eccm": 3}).to(3)
    table.refuses(orders.UseReserve("a", "ecm", Fraction(4)), "can take 1, 2, 3")
    table.refuses(orders.UseReserve("a", "movement", Fraction(1)), "can pay for")
    table.order(orders.UseReserve("a", "ecm", Fraction(3)))
    assert table.battle.view("Gold").world.ships["a"].ecm == 3
    table.begin()
    assert (table["a"].ecm, table["a"].secrets.batteries) == (0, 1)


def test_reserve_power_reinforces_a_shield():
    table = facing_a_gun().begin().to(1)
    table.order(orders.UseReserve("a", "general", Fraction(2)))
    table.order(orders.UseReserve("a", "shield 1", Fraction(2)))
    table.shoot("b", "a", "P", dice=(1,))
    assert table.shields_lost("a")[0] == 8 - 1 - 2


def test_reserve_power_arms_and_overloads_a_disruptor_that_has_not_fired_this_turn():
    table = facing_a_gun().begin(a={"tube_D": 2}).to(1)
    table.shoot("a", "b", "D", dice=(1,))
    table.to(2).refuses(orders.UseReserve("a", "tube D", Fraction(2)), "can pay for")
    table.to(32).refuses(orders.UseReserve("a", "tube D", Fraction(2)), "can pay for")
    table.begin().order(orders.UseReserve("a", "tube D", Fraction(4)))
    table.to(1).shoot("a", "b", "D", mode="overload", dice=(1,))
    assert table.shields_lost("b")[0] == 5 + 10


def test_reserve_power_recharges_phasers_and_pays_for_erratic_flight():
    table = Table(unit("a", "nimble", "2020", readiness="cold"), unit("b", "cruiser", "2019"), designs=(NIMBLE,))
    table.begin(a={"movement": 1}).to(1).refuses(orders.SetErratic("a", True), "no energy")
    table.order(orders.UseReserve("a", "erratic", Fraction(3)))
    table.order(orders.UseReserve("a", "capacitor", Fraction(1)))
    table.order(orders.SetErratic("a", True))
    table.shoot("a", "b", "P", dice=(1,))
    assert (table.to(2)["a"].erratic, table.shields_lost("b")[3]) == (True, 8)


def test_batteries_set_to_stop_hits_spend_only_on_what_would_get_inside():
    table = facing_a_gun().begin(a={"shields": 1, "reserve_shields": 1}).to(1)
    table.shoot("b", "a", "P", dice=(2,))
    assert (table["a"].secrets.batteries, table["a"].sheet.internally_damaged) == (2, False)
    # The shield is down now, so it is general reinforcement at 2 a point.
    table.to(2).shoot("b", "a", "Q", dice=(6,))
    assert (table["a"].secrets.batteries, table.events(events.VolleyLanded)[-1].internals) == (0, 3)


def test_a_plot_is_flown_unasked_and_then_straight_on_while_fire_stays_free():
    table = alone(options=PLOTTED).begin(a={"movement": 4, "course": (RIGHT, LEFT)})
    table.refuses(orders.SetCourse("a", (AHEAD,)), "preplotted")
    table.refuses(orders.HighEnergyTurn("a", 3), "preplotted")
    table.to(1).shoot("a", "b", "P")
    asked = table.until(lambda decision: isinstance(decision, orders.MoveDecision | orders.EnergyDecision))
    assert (type(asked), table.at("a"), len(table.events(events.Fired))) == (orders.EnergyDecision, "2157", 1)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ({"movement": 8, "course": (RIGHT, LEFT)}, "Step 2 of the plot: Turn mode 2"),
        ({"movement": 2, "course": (AHEAD,) * 3}, "only 2 moves"),
        ({"movement": 2, "hard_turns": (PlannedHet(3, 5),)}, "more high energy turns than"),
        ({"het": 5, "hard_turns": (PlannedHet(3, 1),)}, "impulse 1"),
        ({"het": 5, "hard_turns": (PlannedHet(3, 33),)}, "in this turn"),
        ({"het": 10, "hard_turns": (PlannedHet(3, 5), PlannedHet(1, 12))}, "8 impulses apart"),
    ],
)
def test_a_plot_that_breaks_a_rule_is_refused(lines, reason):
    (table := alone(options=PLOTTED)).refuses(table.allocation("a", **lines), reason)


def test_a_plot_needs_the_option():
    (table := alone()).refuses(table.allocation("a", (AHEAD,), movement=4), "not preplotted")


def test_a_plotted_hard_turn_is_made_on_its_impulse_of_any_turn():
    table = alone(options=PLOTTED).begin()
    table.begin(a={"movement": 4, "het": 5, "hard_turns": (PlannedHet(3, 32 + 20),)}).dice(1)
    table.to(32)
    assert ([clock(e.time) for e in table.events(events.TurnedHard)], table["a"].place) == ([52], Place.named("2060"))


def test_a_tactical_manoeuvre_cannot_bend_a_plot():
    table = alone(options=PLOTTED).begin(a=speeds(0, (17, 8), hexes=4) | {"impulse_tac": 1}).to(2)
    table.refuses(orders.Tactical("a", 1), "preplotted")
    table.begin(a={"impulse_tac": 1}).to(2).order(orders.Tactical("a", 1))
    assert table.to(3)["a"].flight.facing == 1
