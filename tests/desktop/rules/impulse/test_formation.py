"""Flying in formation, and handing units to the computer."""

from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.world import Manoeuvre, Shot
from desktop.space.altitude import Place
from tests.desktop.rules.impulse.fleet import CARRIER, Table
from tests.support import lost, map_with, unit

AHEAD, LEFT, RIGHT, SLIP = Manoeuvre.AHEAD, Manoeuvre.TURN_LEFT, Manoeuvre.TURN_RIGHT, Manoeuvre.SLIP_LEFT
ENEMY = unit("b", "cruiser", "0202")


def vic(speeds=(8, 8, 8), **setup):
    """The leader is listed last, so that it is not simply asked first."""
    flight = [unit("x", "fighter", "1821"), unit("y", "fighter", "2221"), unit("lead", "fighter", "2020")]
    table = Table(flight, ENEMY, **setup)
    table.order(orders.FormUp(("x", "y", "lead"), "lead"))
    return table.begin(**{each.id: {"movement": speed / 2} for each, speed in zip(flight, speeds, strict=True)})


def offsets(table, leader="lead", names="xy"):
    there = table[leader].flight
    flights = (table[name].flight for name in names)
    return [
        (f.hex.q - there.hex.q, f.hex.r - there.hex.r, f.level - there.level, f.facing - there.facing) for f in flights
    ]


def next_to_move(table):
    return table.until(lambda decision: isinstance(decision, orders.MoveDecision)).unit


def test_followers_keep_their_places_through_turns_slips_and_climbs_and_are_never_asked():
    table = vic(options=("altitude",))
    start = offsets(table)
    for step in (RIGHT, AHEAD, SLIP, Manoeuvre.CLIMB, LEFT, LEFT, Manoeuvre.DIVE, AHEAD):
        assert next_to_move(table) == "lead"
        table.order(orders.Move("lead", step))
        assert offsets(table) == start
    assert offsets(table.begin(**{name: {"movement": 4} for name in ("x", "y", "lead")}).to(32)) == start


def test_the_first_follower_takes_over_from_a_lost_leader():
    table = vic()
    table.order(orders.OverrideDamage("lead", lost(crew=1)))
    start = offsets(table, "x", "y")
    for step in (RIGHT, RIGHT):
        assert next_to_move(table) == "x"
        table.order(orders.Move("x", step))
    assert offsets(table, "x", "y") == start


def test_a_follower_goes_round_a_moon_and_regains_its_place():
    table = vic((10, 8, 8), hex_map=map_with("moon", "1818"))
    start = offsets(table)
    now = offsets(table.to(32))
    assert (table["x"].active, now[1], now[0][0], now[0][3]) == (True, start[1], start[0][0], 0)


def test_a_follower_that_is_out_of_line_slips_and_dives_back_in():
    table = vic(options=("altitude",))
    start = offsets(table)
    table.order(orders.OverridePosition("x", Place.named("1619@1"), 0))
    assert offsets(table.to(32)) == start


def test_a_course_or_a_release_frees_a_follower():
    table = vic()
    table.order(orders.SetCourse("x", (LEFT,)))
    table.order(orders.FormUp(("y",), None))
    table.move("y", RIGHT)
    table.move("lead", AHEAD)
    assert [table[name].flight.facing for name in ("x", "y", "lead")] == [5, 1, 0]


def test_formations_never_chain_or_cross_sides():
    table = vic()
    table.refuses(orders.FormUp(("x",), "b"), "Blue has no unit")
    table.refuses(orders.FormUp(("x",), "x"), "at least one other")
    table.order(orders.FormUp(("lead",), "x"))
    assert [table[name].station and table[name].station.leader for name in ("x", "y", "lead")] == [None, "x", "x"]


def test_forming_up_answers_the_move_that_is_asked():
    table = vic()
    table.order(orders.FormUp(("x",), None))
    assert next_to_move(table) == "x"
    table.order(orders.FormUp(("x",), "lead"))
    assert table.battle.pending().unit == "lead"


@pytest.mark.parametrize("bays", [1, 4])
def test_craft_launched_as_a_flight_follow_the_first_each_in_a_place_of_its_own(bays):
    wing = [unit(name, "fighter", "2020", aboard="c") for name in "wxyz"]
    deck = replace(CARRIER, bays=bays, shuttles=0, hts_shuttles=0)
    table = Table([unit("c", "carrier", "2020"), *wing], ENEMY, designs=(deck,)).begin()
    table.order(orders.LaunchCraft(tuple("wxyz"), as_flight=True))
    for _ in range(7):
        assert next_to_move(table) == "w"
        table.order(orders.Move("w", AHEAD))
    assert (len({table.at(name) for name in "wxyz"}), {table[name].flight.facing for name in "wxyz"}) == (4, {0})


def shared_command():
    table = Table([unit("a", "cruiser", "2020"), unit("c", "carrier", "2120")], unit("b", "cruiser", "2015"))
    table.order(orders.Delegate(("c",), True))
    return table


def test_the_computer_is_asked_for_a_delegated_units_form_moves_and_fire():
    table = shared_command()
    assert table.battle.pending() == orders.EnergyDecision("Blue", ("c",), delegated=True)
    assert table["c/shuttle 1"].delegated
    table.begin(c={"movement": 16})
    assert table.until(lambda decision: decision.delegated and isinstance(decision, orders.FireDecision))
    with pytest.raises(IllegalOrder, match="hands of its player"):
        table.battle.apply(orders.Fire((Shot("a", "P", "b"),)))
    table.refuses(orders.Delegate(("c",), False), "between moves")
    table.battle.apply(orders.Fire((Shot("c", "P", "b"),)))
    assert (len(table.events(events.Fired)), table.until_move("c").delegated) == (1, True)
    table.order(orders.Delegate(("c",), False))
    assert not table.battle.pending().delegated


def test_a_player_cannot_fire_a_delegated_units_weapons():
    with pytest.raises(IllegalOrder, match="hands of the computer"):
        shared_command().begin().to(1).shoot("c", "b", "P")
