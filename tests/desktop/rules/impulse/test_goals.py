import pytest

from desktop.battle.table_orders import Concede
from desktop.rules.common.events import GoalSettled
from desktop.rules.impulse import orders, victory
from desktop.rules.impulse.goals import progress
from desktop.rules.impulse.world import Manoeuvre, Status
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Goal, Side
from desktop.space.altitude import Place
from tests.desktop.rules.impulse.painting import melee, zone
from tests.support import MERIDIAN, POWERED, Fight, lost, unit

MAP = Map(areas=(zone("1001-1203"),))
DESTROY_ALL = (Goal("destroy"),)


def side(name, goals, *starts, **more):
    """Vipers, worth 14 each, named b1, b2… for Blue."""
    units = tuple(unit(f"{name[0].lower()}{n}", "viper", at) for n, at in enumerate(starts, 1))
    return Side(name, units, tuple(goals), **more)


def battle(*goals, gold=DESTROY_ALL, more=(), **blue):
    sides = side("Blue", goals, "1104", "2001", **blue), side("Gold", gold, "4028", "4029"), *more
    return Fight(melee(*sides, hex_map=MAP, turn_limit=3))


def states(fight, name="Blue"):
    return [state for _, state in progress(fight.book, fight.world, name)]


def destroy(fight, *names):
    for name in names:
        fight.battle.apply(orders.OverrideDamage(name, lost(crew=1)))
    return fight


def put(fight, name, at):
    fight.battle.apply(orders.OverridePosition(name, Place.named(at), 0))
    return fight


def to_turn(fight, turn):
    fight.until(lambda _: fight.world.time.turn >= turn)
    return fight


def fly_on(fight, name):
    fight.allocate(**{name: {"movement": "1/2"}}).move(name, Manoeuvre.AHEAD)
    return fight


def winner(fight):
    return fight.battle.outcome.winner


def test_a_score_to_reach_wins_at_once():
    fight = battle(Goal("points", 14))
    assert states(fight) == ["open"]
    assert winner(destroy(fight, "g1")) == "Blue"
    assert "Blue meets the goal “Score 14 victory points”." in fight.log()


def test_points_against_listed_units_and_by_a_turn():
    fight = destroy(battle(Goal("points", 14, ("g2",), turn=1)), "g1")
    assert (states(fight), states(to_turn(fight, 2))) == (["open"], ["failed"])


@pytest.mark.parametrize(("losses", "state"), [(["g1"], "met"), (["g1", "b1"], "failed")])
def test_a_lead_is_judged_at_the_end_of_its_turn(losses, state):
    fight = destroy(battle(Goal("points", turn=2)), *losses)
    assert (states(to_turn(fight, 2)), states(to_turn(fight, 3))) == (["open"], [state])


def test_destroy_counts_only_the_listed_units():
    fight = destroy(battle(Goal("destroy", units=("g2",)), gold=[Goal("survive", 1)]), "g1")
    assert states(fight) == ["open"]
    assert winner(destroy(fight, "g2")) == "Blue"


def test_destroy_in_a_zone():
    assert states(destroy(battle(Goal("destroy", 1, zone="zone")), "g1")) == ["open"]
    assert states(destroy(put(battle(Goal("destroy", 1, zone="zone")), "g1", "1102"), "g1")) == ["met"]


def test_a_goal_that_has_failed_stays_failed_and_is_logged_once():
    fight = destroy(to_turn(battle(Goal("destroy", 1, turn=1)), 2), "g1")
    assert [(e.time, e.state) for e in fight.events(GoalSettled) if e.side == "Blue"] == [((1, 32), "failed")]
    assert winner(to_turn(fight, 4)) is None


def test_escorted_units_count_once_they_have_reached_the_zone_even_if_lost_later():
    fight = destroy(fly_on(battle(Goal("escort", zone="zone")), "b1"), "b1")
    assert states(fight) == ["open"]
    assert "b1 makes 1 of 2 for the goal" in fight.log()
    assert winner(put(fight, "b2", "1001").allocate()) == "Blue"


def test_an_escort_fails_when_too_few_are_left_or_time_is_up():
    assert states(destroy(battle(Goal("escort", zone="zone")), "b2")) == ["failed"]
    assert states(destroy(battle(Goal("escort", 1, zone="zone")), "b2")) == ["open"]
    assert states(to_turn(battle(Goal("escort", 1, zone="zone", turn=1)), 2)) == ["failed"]


@pytest.mark.parametrize(
    ("at", "zone_id", "state"), [("2001", None, "met"), ("2001", "zone", "failed"), ("1101", "zone", "met")]
)
def test_escape_by_an_edge(at, zone_id, state):
    fight = put(battle(Goal("escape", units=("b2",), zone=zone_id)), "b2", at)
    assert states(fly_on(fight, "b2")) == [state]


def test_an_escape_declared_on_its_last_turn_counts():
    fight = put(battle(Goal("escape", 1, turn=1)), "b1", "2025").allocate(b1={"movement": 8, "disengage": 1})
    assert winner(to_turn(fight, 2)) == "Blue"


def test_conceding_is_no_escape():
    fight = battle(Goal("escape"))
    fight.battle.apply(Concede(), "Blue")
    assert (states(fight), winner(fight)) == (["failed"], "Gold")


@pytest.mark.parametrize(
    ("inside", "count", "state"),
    [
        (["b1"], None, "met"),
        ([], None, "failed"),
        (["b1", "g1"], None, "failed"),
        (["b1"], 2, "failed"),
        (["b1", "b2"], 2, "met"),
    ],
)
def test_hold_needs_enough_units_and_no_enemy_at_the_end_of_its_turn(inside, count, state):
    fight = battle(Goal("hold", count, zone="zone", turn=2))
    for name in inside:
        put(fight, name, "1102")
    assert (states(to_turn(fight, 2)), states(to_turn(fight, 3))) == (["open"], [state])


def test_survive_is_met_when_its_time_is_up_and_fails_on_a_loss_or_flight():
    fight = to_turn(destroy(battle(Goal("survive", 1, turn=2)), "b1"), 4)
    assert (winner(fight), fight.battle.time) == ("Blue", (2, 32))
    assert states(destroy(battle(Goal("survive")), "b1")) == ["failed"]
    assert states(fly_on(battle(Goal("survive")), "b2")) == ["failed"]


@pytest.mark.parametrize(("at", "state"), [("1102", "met"), ("1104", "failed")])
def test_survive_in_a_zone(at, state):
    assert states(to_turn(put(battle(Goal("survive", 1, zone="zone", turn=1)), "b1", at), 2)) == [state]


@pytest.mark.parametrize(("needs", "over"), [("any", True), ("all", False)])
def test_a_side_needs_all_of_its_goals_or_any(needs, over):
    fight = destroy(battle(Goal("destroy", 1), Goal("hold", zone="zone"), needs=needs), "g1")
    assert (states(fight), fight.battle.outcome is not None) == (["met", "open"], over)


def test_with_the_enemy_gone_what_the_survivors_could_do_counts_as_done():
    goals = Goal("escort", zone="zone"), Goal("escape"), Goal("hold", zone="zone"), Goal("survive"), Goal("points")
    fight = destroy(battle(*goals), "g1", "g2")
    assert (states(fight), winner(fight)) == (["met"] * 5, "Blue")


def test_the_last_team_present_wins_unless_it_plays_for_points():
    assert winner(destroy(battle(Goal("survive")), "b1", "g1", "g2")) == "Blue"
    assert winner(destroy(battle(Goal("points", 100)), "g1", "g2")) is None


def test_the_last_unit_to_escape_wins_before_the_enemy_is_left_alone():
    fight = destroy(battle(Goal("escape", 1), gold=[Goal("survive")]), "b1")
    assert winner(fly_on(fight, "b2")) == "Blue"


@pytest.mark.parametrize(("losses", "won_by"), [([], None), (["b1"], "Gold")])
def test_points_decide_between_goals_met_together(losses, won_by):
    fight = destroy(battle(Goal("survive", 1), gold=[Goal("survive", 1)]), *losses)
    assert winner(to_turn(fight, 4)) == won_by


def test_an_alliance_needs_the_goals_of_every_side():
    ally = side("Red", [Goal("escort", units=("b1",), zone="zone")], "0520", alliance="Pact")
    fight = destroy(battle(Goal("destroy", 1), more=[ally], alliance="Pact"), "g1")
    assert fight.battle.outcome is None
    assert winner(fly_on(fight, "b1")) == "Pact"


def test_a_three_way_battle_goes_on_when_one_side_concedes():
    fight = battle(Goal("survive"), more=[side("Red", DESTROY_ALL, "0520")])
    fight.battle.apply(Concede(), "Gold")
    assert fight.battle.outcome is None
    assert winner(destroy(fight, "r1")) == "Blue"


def test_with_three_teams_the_points_for_a_unit_go_to_those_that_harmed_it():
    starts = {"Blue": "2020", "Gold": "2018", "Red": "0505"}
    fight = Fight(melee(*(Side(name, (unit(name, MERIDIAN, at),)) for name, at in starts.items())))
    fight.allocate(Blue=POWERED, Gold=POWERED).fire("Blue", "Gold", "1", dice=(1,))
    fight.change("Gold", status=Status.DESTROYED)

    def points():
        return [victory.score(fight.book, fight.world, team).points for team in ("Blue", "Red")]

    assert points() == [128, 0]
    fight.change("Gold", harmed_by={"Blue": 30, "Red": 10})
    assert points() == [96, 32]
    fight.change("Gold", harmed_by={})
    assert points() == [64, 64]
