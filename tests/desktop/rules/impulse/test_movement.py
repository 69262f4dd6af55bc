from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.course import plot_course, track
from desktop.rules.impulse.movement import Helm, fly, move_order, moves_on, turn_mode
from desktop.rules.impulse.world import Flight, Status
from desktop.rules.impulse.world import Manoeuvre as M
from desktop.scenario.maps import Map
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from tests.support import DESIGNS, HARROW, MERIDIAN, Fight, arena, lost, map_with, unit

FAR = unit("far", "shuttle", "4002", speed=0)


def flying(design, lines, at="2025", facing="A", damage=None, **scenario):
    ship = unit("ship", design, at, facing, speed=6, damage=damage or lost())
    return Fight(arena(ship, FAR, **scenario)).allocate(ship=lines)


def refused(fight, manoeuvre, reason):
    fight.until_move("ship")
    before = fight.battle.state
    with pytest.raises(IllegalOrder, match=reason):
        fight.battle.apply(orders.Move("ship", manoeuvre))
    assert fight.battle.state is before


def test_published_impulse_chart():
    assert [i for i in range(1, 33) if moves_on(3, i)] == [11, 22, 32]
    assert [i for i in range(1, 33) if moves_on(5, i)] == [7, 13, 20, 26, 32]
    assert sum(moves_on(8 if i <= 9 else 18, i) for i in range(1, 33)) == 15
    assert all(sum(moves_on(speed, i) for i in range(1, 33)) == speed for speed in range(33))


def test_published_steps_from_1119():
    start = Flight(Hex.named("1119"), 0, 0, straight=9)
    steps = (M.AHEAD, M.TURN_RIGHT, M.TURN_LEFT, M.SLIP_RIGHT, M.SLIP_LEFT)
    reached = [(after.hex.name, "ABCDEF"[after.facing]) for after in (fly(start, step) for step in steps)]
    assert reached == [("1118", "A"), ("1218", "B"), ("1018", "F"), ("1218", "A"), ("1018", "A")]


@pytest.mark.parametrize(
    ("category", "last_speeds"),
    [
        ("Small craft", [11, 23]),
        ("AA", [8, 16, 24]),
        ("A", [6, 12, 19, 26]),
        ("B", [5, 10, 15, 21, 28]),
        ("C", [4, 9, 14, 20, 27]),
        ("D", [4, 8, 12, 17, 24]),
        ("E", [3, 6, 10, 14, 20, 29]),
        ("F", [3, 5, 9, 13, 17, 23, 29]),
    ],
)
def test_turn_modes(category, last_speeds):
    design = replace(DESIGNS[MERIDIAN], id="ship", turn_category=category)
    fight = Fight(arena(unit("ship", "ship", "2020"), FAR, designs=[design]))
    assert turn_mode(fight.book, fight["ship"], 1) == (category == "Small craft")
    for speed in range(2, 32):
        assert turn_mode(fight.book, fight["ship"], speed) == 1 + sum(speed > last for last in last_speeds)


def test_a_turn_is_straight_hex_one_and_a_slip_counts_as_straight():
    fight = flying(MERIDIAN, {"movement": 10})  # Turn mode 3.
    fight.move("ship", M.TURN_RIGHT, M.SLIP_LEFT)
    refused(fight, M.TURN_LEFT, "Turn mode 3: fly 1 more")
    refused(fight, M.SLIP_RIGHT, "between sideslips")
    fight.move("ship", M.AHEAD, M.TURN_LEFT, M.SLIP_LEFT)
    assert fight["ship"].flight.facing == 0


def test_the_count_carries_over_turns_and_a_stop_zeroes_it():
    fight = flying(MERIDIAN, {"movement": 2})
    fight.move("ship", M.TURN_RIGHT, M.AHEAD)
    fight.allocate(ship={"movement": 6})  # Turn mode 2.
    assert M.TURN_LEFT in fight.until_move("ship").options
    fight.allocate().allocate(ship={"movement": 2})
    refused(fight, M.TURN_LEFT, "Turn mode 1")


def test_move_order():
    nimble = replace(DESIGNS[HARROW], id="nimble", nimble=True)
    names = {
        "fighter": "viper",
        "nimble": "nimble",
        "fast": HARROW,
        "handy": HARROW,
        "clumsy": MERIDIAN,
        "twin": MERIDIAN,
    }
    speeds = {"fighter": 2, "nimble": 4, "fast": 20}
    units = [unit(name, design, "2020", speed=speeds.get(name, 10)) for name, design in names.items()]
    fight = Fight(arena(units, FAR, designs=[nimble]))
    order = move_order(fight.book, fight.world.active("Blue"))
    assert order == [("clumsy", "twin"), ("handy",), ("fast",), ("nimble",), ("fighter",)]


def test_exact_ties_choose_unseen_and_move_at_once():
    fight = Fight(arena(unit("a", "viper", "1010"), unit("b", "viper", "3010"))).allocate(
        a={"movement": 5}, b={"movement": 5}
    )
    before = fight.battle.view("Gold")
    assert fight.battle.apply(orders.Move("a", M.TURN_LEFT)) == ()
    assert fight.battle.view("Gold") == before
    assert [event.unit for event in fight.battle.apply(orders.Move("b", M.AHEAD))] == ["a", "b"]


def test_a_climb_is_in_place_never_twice_running_and_no_help_to_turn():
    fight = flying("viper", {"movement": 7}, options=("altitude",))  # Turn mode 2.
    fight.move("ship", M.TURN_RIGHT, M.CLIMB)
    assert fight["ship"].place.name == "2125@+1"
    refused(fight, M.DIVE, "twice in a row")
    refused(fight, M.TURN_LEFT, "fly 1 more")
    refused(fight, M.SLANT_UP, "no slanted moves")


def test_slanted_moves_and_the_last_level():
    fight = flying("viper", {"movement": 5}, at="2025@23", options=("altitude", "slanted moves"))
    fight.move("ship", M.SLANT_UP, M.SLANT_UP)
    assert fight["ship"].place.name == "2023@+25"
    refused(fight, M.CLIMB, "-25 to \\+25")


def test_a_flat_scenario_has_no_climbing():
    refused(flying("viper", {"movement": 5}), M.CLIMB, "no altitude")


def test_entering_a_moon_destroys_the_unit_but_passing_over_it_does_not():
    moon = map_with("moon", "2024")
    for steps, status in (((M.AHEAD,), Status.DESTROYED), ((M.CLIMB, M.AHEAD), Status.ACTIVE)):
        fight = flying("viper", {"movement": 5}, options=("altitude",), hex_map=moon)
        fight.move("ship", *steps)
        assert fight["ship"].status is status


def test_leaving_a_fixed_map_disengages_and_a_floating_map_has_no_edge():
    for floating, status in ((False, Status.DISENGAGED), (True, Status.ACTIVE)):
        fight = flying("viper", {"movement": 5}, at="2001", hex_map=Map(floating=floating))
        fight.move("ship", M.AHEAD)
        assert fight["ship"].status is status


def test_a_closed_edge_still_leaves_a_legal_move():
    fight = flying(MERIDIAN, {"movement": 16}, at="2101", facing="F", exit_edges=("bottom",))
    refused(fight, M.TURN_RIGHT, "may not leave by the top edge")
    fight.change("ship", flight=Flight(Hex.named("2001"), 0, 0, straight=3, slipped=True))
    assert fight.battle.pending().options == (M.HOLD,)
    fight.move("ship", M.HOLD)
    assert M.TURN_LEFT in fight.until_move("ship").options


def turn_hard(fight, facing, *dice, impulse=2):
    fight.until_move("ship", impulse)
    if dice:
        fight.dice(*dice)
    fight.battle.apply(orders.HighEnergyTurn("ship", facing))
    fight.move("ship", M.AHEAD)
    return fight.events(events.TurnedHard)[-1]


def test_a_fighter_turns_hard_once_a_turn_without_a_roll():
    fight = flying("viper", {"movement": 7, "het": 2.5})
    assert turn_hard(fight, 3).roll is None
    assert (fight["ship"].place.name, fight["ship"].flight.straight) == ("2026", 1)
    with pytest.raises(IllegalOrder, match="no energy set aside"):
        turn_hard(fight, 0, impulse=20)


def test_the_first_hard_turn_is_safe_and_the_second_breaks_down_on_the_rating():
    fight = flying(MERIDIAN, {"movement": 16, "het": 10}, at="2015")
    assert not turn_hard(fight, 3).broke_down  # Even a 6, less 2, is under 5.
    with pytest.raises(IllegalOrder, match="8 impulses apart"):
        turn_hard(fight, 0, impulse=8)
    # Breakdown on a 5, facing C, then a 7 and an 8 on the damage chart.
    assert turn_hard(fight, 0, 5, 3, 3, 4, 4, 4, impulse=10).broke_down
    ship = fight["ship"]
    assert (ship.flight.facing, ship.sheet.warp, ship.silent_until) == (2, 24, 18)
    assert [hit.box for hit in fight.events(events.BoxHit)] == ["forward hull", "aft hull"]
    assert fight.world.time.impulse == 26  # Its next move, 16 impulses on.


def test_a_crippled_ship_has_no_bonus_and_an_erratic_one_adds_one():
    fight = flying(MERIDIAN, {"movement": 16, "het": 5, "erratic": 6}, damage=lost(excess_damage=1))
    fight.battle.apply(orders.SetErratic("ship", True))
    assert turn_hard(fight, 3, 4, impulse=4).broke_down


def test_no_hard_turn_on_impulse_one_or_without_a_control_box():
    fight = flying("viper", {"movement": 5, "het": 2.5})
    fight.battle.apply(orders.SetBreaks(fight.battle.rules.seating_order().breaks))
    fight.allocate(ship={"movement": 5, "het": 2.5})
    with pytest.raises(IllegalOrder, match="impulse 1"):
        fight.battle.apply(orders.HighEnergyTurn("ship", 3))
    fight = flying(MERIDIAN, {"movement": 10, "het": 5}, damage=lost(bridge=2, auxiliary_control=2, emergency_bridge=1))
    assert turn_mode(fight.book, fight["ship"]) == 4
    with pytest.raises(IllegalOrder, match="no control box"):
        turn_hard(fight, 3)


def test_a_hard_turn_needs_no_move_on_its_impulse():
    fight = Fight(arena(unit("ship", "viper", "2020"), unit("other", "viper", "3020")))
    fight.allocate(ship={"het": 2.5}, other={"movement": 5})
    fight.battle.apply(orders.HighEnergyTurn("ship", 2), "Blue")
    fight.move("other", M.AHEAD)
    assert (fight["ship"].place.name, fight["ship"].flight.facing) == ("2020", 2)


def test_erratic_manoeuvres_start_at_the_end_of_the_impulse_once_a_turn():
    fight = flying(MERIDIAN, {"movement": 10, "erratic": 6})
    fight.battle.apply(orders.SetErratic("ship", True))
    assert not fight["ship"].erratic
    fight.move("ship", M.AHEAD)
    assert (fight["ship"].erratic, turn_mode(fight.book, fight["ship"])) == (True, 4)
    fight.battle.apply(orders.SetErratic("ship", False))
    fight.move("ship", M.AHEAD)
    with pytest.raises(IllegalOrder, match="once a turn"):
        fight.battle.apply(orders.SetErratic("ship", True))


def test_erratic_manoeuvres_last_into_a_turn_only_if_paid_for_again():
    fight = flying("viper", {"movement": 2, "erratic": 1.5})
    fight.battle.apply(orders.SetErratic("ship", True))
    assert fight.allocate(ship={"movement": 2, "erratic": 1.5})["ship"].erratic
    assert turn_mode(fight.book, fight["ship"]) == 1
    assert not fight.allocate(ship={"movement": 2})["ship"].erratic


PLANET = map_with("planet", "2015")


@settings(max_examples=40)
@given(st.sampled_from([("viper", 7), (MERIDIAN, 16)]), st.integers(3, 40), st.integers(3, 28), st.integers(-4, 4))
def test_a_plotted_course_is_legal_avoids_bodies_and_arrives(craft, column, row, level):
    fight = flying(craft[0], {"movement": craft[1]}, options=("altitude",), hex_map=PLANET)
    goal, ship = Place(Hex.at(column, row), level), fight["ship"]
    course = plot_course(Helm(fight.book, fight.world, ship), ship.flight, goal)
    assert (course is None) == bool(fight.book.map.body_at(goal))
    if course:
        fight.battle.apply(orders.SetCourse("ship", course))
        assert track(ship.flight, course)[-1].place == goal


def test_a_course_straight_ahead_is_straight():
    fight = flying("viper", {"movement": 7})
    assert (
        plot_course(Helm(fight.book, fight.world, fight["ship"]), fight["ship"].flight, Place.named("2015"))
        == (M.AHEAD,) * 10
    )


def test_a_course_into_a_body_is_refused():
    with pytest.raises(IllegalOrder, match=r"step 9 .* crashes into the planet"):
        flying("viper", {"movement": 7}, hex_map=PLANET).battle.apply(orders.SetCourse("ship", (M.AHEAD,) * 12))


def test_a_unit_whose_tied_move_is_chosen_still_takes_orders_for_what_follows():
    fight = Fight(arena(unit("a", "viper", "1010"), unit("b", "viper", "3010")))
    fight.allocate(a={"movement": 7, "erratic": 1.5, "het": 2.5}, b={"movement": 7})
    fight.move("a", M.TURN_RIGHT)
    with pytest.raises(IllegalOrder, match="step 1: Turn mode 2"):
        fight.battle.apply(orders.SetCourse("a", (M.TURN_RIGHT,)), "Blue")
    for order in (orders.SetErratic("a", True), orders.HighEnergyTurn("a", 3), orders.SetCourse("a", (M.AHEAD,))):
        fight.battle.apply(order, "Blue")
    fight.move("b", M.AHEAD, M.AHEAD)
    assert (fight["a"].place.name, fight["a"].erratic) == ("1111", True)


def test_a_breakdown_ends_erratic_manoeuvres():
    fight = flying(MERIDIAN, {"movement": 16, "het": 5, "erratic": 6})
    fight.battle.apply(orders.SetErratic("ship", True))
    assert turn_hard(fight, 3, 6, impulse=4).broke_down
    assert not fight["ship"].erratic
