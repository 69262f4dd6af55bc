from dataclasses import replace

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede
from desktop.rules.chase import events, orders
from desktop.rules.chase.dogfights import dogfights
from desktop.rules.chase.world import Declaration
from desktop.rules.common.fates import Status
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Goal
from tests.desktop.rules.chase.chasing import FIGHTER, Chase, chase, duel, firing, pursuit, shots, unit


def test_the_articles_example():
    game = pursuit("long", "long", "long")
    game.declare(a=Declaration("close", "b"), b="flee", c="flee", d=Declaration("close", shots=shots("a")))
    game.roll("a: Speed", 3, 14).roll("b: Speed", 3, 9)
    assert game.world.opponents("a") == {"b": "medium", "d": "medium"}
    assert game["c"].status is Status.DISENGAGED
    game.roll("a: evasion", 1, 2).roll("d: Laser at a", 6, 16)
    assert game.log()[8:-1] == [
        "a rolls Speed, 3D: 5+5+4 = 14.",
        "b rolls Speed, 3D: 3+3+3 = 9.",
        "a wins the Speed roll. a and b are now at medium range.",
        "a and c part beyond long range.",
        "a and d are now at medium range.",
        "c gets away.",
        "Fire segment 1",
        "a evades with Maneuverability, 1D: 2 = 2.",
        "d fires Laser at a, 6D: 3+3+3+3+2+2 = 16 against 17 (medium range 15, evasion 2): a miss.",
    ]


@pytest.mark.parametrize(
    ("start", "a", "b", "end"),
    [
        ("medium", "close", "close", "short"),
        ("medium", "flee", "flee", "long"),
        ("medium", "hold", "hold", "medium"),
        ("medium", "hold", "close", "short"),
        ("medium", "flee", "hold", "long"),
        ("short", "close", "close", "short"),
    ],
)
def test_unopposed_courses_need_no_roll(start, a, b, end):
    game = duel(start).declare(a=a, b=b)
    assert (game.world.opponents("a"), game.world.time.turn) == ({"b": end}, 2)


@pytest.mark.parametrize(("runner", "end"), [(11, "long"), (10, "medium"), (9, "short")])
def test_the_higher_speed_roll_decides(runner, end):
    game = duel("medium").declare(a="flee", b="close").roll("a: Speed", 3, runner).roll("b: Speed", 3, 10)
    assert game.world.opponents("a") == {"b": end}


def test_piloting_adds_to_speed_and_is_an_action():
    game = duel("medium").declare(a=Declaration("close", push=True, shots=shots("b")), b=Declaration("flee", push=True))
    game.roll("a: Speed and piloting", 3 + 4, 30).roll("b: Speed and piloting", 3 + 5, 20)
    game.roll("b: evasion", 1, 1).roll("a: Laser", 3 + 2, 5)


def test_past_long_range_is_escape_and_shots_are_lost():
    game = duel("long", goals=(Goal("escape"),)).declare(a="flee", b=firing("a"))
    assert (game.battle.outcome.winner, game.events(events.Fired)) == ("Blue", [])


def test_a_side_that_may_not_leave_stays_at_long_range():
    assert duel("long", may_disengage=False).declare(a="flee").world.opponents("a") == {"b": "long"}


def test_fleeing_from_all_sets_one_roll_against_each_pursuer():
    game = pursuit("long", "long", "medium").declare(a="flee", b="close", c="close", d="hold")
    game.roll("a: Speed", 3, 10).roll("b: Speed", 3, 9).roll("c: Speed", 3, 11)
    assert game.world.opponents("a") == {"c": "medium", "d": "long"}
    assert game.battle.pending() == orders.JoinDecision("Gold", "b", (), True)
    with pytest.raises(IllegalOrder, match="a has outrun b"):
        game.battle.apply(orders.Join("b", "a"))


def test_a_ship_escapes_when_it_outruns_every_pursuer():
    game = pursuit("long", "long").declare(a="flee", b="close", c="close")
    game.roll("a: Speed", 3, 12).roll("b: Speed", 3, 9).roll("c: Speed", 3, 11)
    assert game["a"].status is Status.DISENGAGED


def test_an_enemy_that_is_not_engaged_does_as_it_likes():
    game = pursuit("medium", "medium", "medium").declare(a=Declaration("flee", "b"), c="close", d="hold")
    assert game.world.opponents("a") == {"b": "long", "c": "short", "d": "medium"}


def squadrons():
    return Chase(chase([unit("a"), unit("x", range="medium")], [unit("b"), unit("y"), unit("z", range="short")]))


def test_squadrons_split_into_dogfights():
    assert dogfights(squadrons().world) == [("a", {"b": "long", "z": "short"}), ("y", {"x": "medium"})]


@pytest.mark.parametrize("target", ["b", "z"])
def test_a_winner_joins_next_round_at_long_range_and_draws_an_enemy_off(target):
    game = squadrons().damaged("y", "destroyed")
    assert not isinstance(game.battle.pending(), orders.JoinDecision)
    assert game.declare().battle.pending() == orders.JoinDecision("Blue", "x", ("b", "z"), True)
    game.battle.apply(orders.Join("x", target))
    assert game.world.opponents(target) == {"x": "long"}
    assert list(game.world.opponents("a")) == list({"b", "z"} - {target})


def test_a_winner_can_make_it_two_against_one_or_leave():
    game = squadrons().damaged("x", "destroyed").declare()
    other = Battle(game.battle.setup, game.battle.state)
    game.battle.apply(orders.Join("y", "a"))
    assert dogfights(game.world) == [("a", {"b": "long", "z": "short", "y": "long"})]
    other.apply(orders.Leave("y"))
    assert other.state.world.ships["y"].status is Status.DISENGAGED


def test_a_late_arrival_comes_in_as_the_scenario_says():
    game = Chase(chase([unit("a")], [unit("b"), unit("c", arrives=2, against="a", range="medium")]))
    assert game.world.opponents("a") == {"b": "long"}
    assert game.declare().world.opponents("a") == {"b": "long", "c": "medium"}


def test_declarations_are_secret_until_all_are_in():
    game = duel().reacts("a", "always")
    game.battle.apply(orders.Declare("a", Declaration("flee")))
    seen = game.battle.view("Gold").world.ships["a"]
    assert (seen.declaration, seen.reactions.evade, seen.skill_uses) == (None, "ask", ())
    assert not any("flees" in game.battle.describe(event).text for event in game.battle.log("Gold"))
    assert game.battle.rule_on(orders.Declare("b", Declaration())).final
    assert game.declare(b="close").battle.view("Gold").world.ships["a"].declaration.course == "flee"


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        (Declaration("close"), "must engage one enemy"),
        (Declaration("hold", "b", push=True), "no Speed roll"),
        (Declaration("flee", "a"), "a is no enemy"),
        (Declaration("flee", shots=shots("b", "7")), "no weapon “7”"),
        (Declaration("flee", shots=shots("c", "2")), "short range only"),
        (Declaration("flee", shots=shots("b", *"222")), "only 2 left"),
        (Declaration("flee", shots=shots("b", *"1111111")), "at most 6"),
    ],
)
def test_illegal_declarations(declaration, words):
    with pytest.raises(IllegalOrder, match=words):
        pursuit("short", "long").battle.apply(orders.Declare("a", declaration))


def test_the_game_master_sets_ranges_and_pairings():
    game = squadrons()
    game.battle.apply(orders.Declare("a", Declaration("close", "b", shots=shots("b"))))
    game.battle.apply(orders.OverrideRange("a", "z", "long"))
    assert game["a"].declaration
    game.battle.apply(orders.OverrideRange("b", "x", "short"))
    assert dogfights(game.world) == [("a", {"z": "long"}), ("x", {"y": "medium", "b": "short"})]
    assert game.battle.pending().units == ("a", "x")
    game.battle.apply(orders.OverrideRange("a", "z", None))
    assert game.world.opponents("a") == {}
    with pytest.raises(IllegalOrder, match="not enemies"):
        game.battle.apply(orders.OverrideRange("a", "x", "short"))


def test_conceding_and_the_round_limit():
    game = duel()
    game.battle.apply(Concede(), "Gold")
    assert (game.battle.outcome.winner, game.battle.outcome.reason) == ("Blue", "Gold conceded.")
    assert duel(turn_limit=1).declare().battle.outcome.verdict == "Draw"


@pytest.mark.parametrize(
    ("blue", "gold", "words"),
    [
        ([unit("a", against="x"), unit("x")], [unit("b")], "no enemy"),
        ([unit("a", against="b", range="short")], [unit("b", against="a")], "starts at short range"),
        ([unit("a", against="b")], [unit("b", arrives=2)], "arrives later"),
        ([unit("a", against="b"), unit("x", against="b")], [unit("b"), unit("y", against="a")], "both sides"),
        ([unit("a", "viper")], [unit("b")], "no dice codes"),
    ],
)
def test_scenario_problems(blue, gold, words):
    assert any(words in problem.text for problem in setup_problems(chase(blue, gold)))


def test_the_map_is_ignored_but_a_speed_code_and_zoneless_goals_are_needed():
    setup = chase([unit("a", at=Spot(90, 90.5), heading=7)], [unit("b")])
    assert setup_problems(replace(setup, scenario=replace(setup.scenario, map=Map(columns=2)))) == []
    assert "no Speed code" in setup_problems(replace(setup, designs={"fighter": replace(FIGHTER, speed=None)}))[0].text
    assert "zone" in setup_problems(chase([unit("a")], [unit("b")], goals=(Goal("hold"),)))[0].text
