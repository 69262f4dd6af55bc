import pytest

from desktop.rules.impulse import events, orders
from desktop.rules.impulse.world import Breaks, Manoeuvre
from desktop.scenario.maps import Map, Mine
from tests.support import MERIDIAN, Fight, arena, map_with, spot, unit


def convoy(*waypoints, hex_map=None, speed=16):
    """A person plays Blue."""
    ship = unit("a", MERIDIAN, "2025", speed=speed, waypoints=tuple(map(spot, waypoints)))
    fight = Fight(arena(ship, unit("b", "hts-shuttle", "4002", speed=0), ("altitude",), hex_map=hex_map))
    fight.battle.apply(orders.SetBreaks(Breaks(None, None, False)), "Blue")
    return fight.allocate(a={"movement": speed})


def moves(fight):
    return [event.manoeuvre for event in fight.events(events.Moved)]


def test_a_waypoint_is_reached_within_a_hex_and_the_player_is_asked_only_after_the_last():
    fight = convoy("2021", "2016")
    fight.until_move("a")
    assert (fight["a"].flight.hex.name, fight["a"].waypoint) == ("2017", 2)
    assert "a reaches waypoint 1, at 2021." in fight.log()


@pytest.mark.parametrize(
    ("waypoint", "hex_map"),
    [
        ("2008", map_with("planet", "2017")),
        ("2008", Map(mines=(Mine("m", spot("2017")),))),
        ("1226", None),
        ("2512@6", None),
    ],
    ids=["past a planet", "past a mine", "abeam", "above"],
)
def test_the_way_to_a_waypoint(waypoint, hex_map):
    fight = convoy(waypoint, hex_map=hex_map, speed=26)
    fight.until(lambda decision: isinstance(decision, orders.MoveDecision | orders.EnergyDecision))
    assert (fight["a"].waypoint, fight["a"].active, fight.world.spent_mines) == (1, True, ())


def test_a_plotted_course_comes_first_and_then_the_route_is_taken_up_again():
    fight = convoy("2012")
    fight.battle.apply(orders.SetCourse("a", (Manoeuvre.TURN_LEFT, Manoeuvre.AHEAD)))
    fight.until(lambda decision: isinstance(decision, orders.MoveDecision | orders.EnergyDecision))
    assert (moves(fight)[:2], fight["a"].waypoint) == ([Manoeuvre.TURN_LEFT, Manoeuvre.AHEAD], 1)


def test_going_an_impulse_at_a_time_allows_a_move_by_hand():
    fight = convoy("2012")
    while not isinstance(fight.battle.pending(), orders.MoveDecision):
        fight.battle.apply(orders.Advance("next impulse"))
    fight.battle.apply(orders.Move("a", Manoeuvre.TURN_RIGHT))
    assert moves(fight) == [Manoeuvre.TURN_RIGHT]
    fight.until(lambda decision: isinstance(decision, orders.MoveDecision | orders.EnergyDecision))
    assert fight["a"].waypoint == 1
