from dataclasses import replace
from math import dist

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.database.connection import StorageError
from desktop.errors import Refusal
from desktop.play import drafts
from desktop.scenario import editing
from desktop.scenario.generator import Recipe, generate
from desktop.scenario.goal_text import describe_goals
from desktop.scenario.maps import Area, Background, Celestial, Map, Spot
from desktop.scenario.purchase import with_purchase
from desktop.scenario.ruler import measure
from desktop.scenario.scenario import Goal
from desktop.scenario.validation import map_problems
from desktop.space import shapes
from desktop.space.grid import Grid
from tests.support import SCENARIOS, arena, map_with, setup_of, spot, unit

FREE = Map(columns=100, rows=60, grid=Grid("square"))
WEST = Area("west", "deployment", shapes.rectangle((1, 1), (5, 30)), name="West")
DUEL = arena(unit("a", "viper", "0505"), unit("b", "viper", "3020"), hex_map=Map(areas=(WEST,))).scenario
BUYING = editing.with_side(DUEL, 0, units=(), budget=30, zone="west", may_buy=("viper", "asp"))


@pytest.mark.parametrize(
    ("scenario", "words", "cause"),
    [
        (editing.with_things(DUEL, [unit("a", "viper", "4505")]), "4505 is off the map", {"thing": "a"}),
        (editing.with_things(DUEL, [unit("a", "viper", "0505@2")]), "no altitude", {"thing": "a"}),
        (replace(DUEL, map=map_with("planet", "3021")), "starts inside the planet", {"thing": "b"}),
        (editing.with_side(DUEL, 1, name="Blue", alliance="x"), "Two sides are called", {"side": 1}),
        (editing.with_side(DUEL, 1, units=()), "no units", {"side": 1}),
        (editing.with_side(DUEL, 1, goals=(Goal("points"), Goal("hold"))), "needs a zone", {"side": 1, "goal": 1}),
        (editing.with_side(DUEL, 0, goals=(Goal("destroy", units=("a",)),)), "not an enemy", {"side": 0, "goal": 0}),
        (editing.with_side(DUEL, 0, goals=(Goal("survive", 2),)), "needs 2 units, but there are 1", {"goal": 0}),
        (editing.with_side(DUEL, 0, goals=(Goal("escape"),), exit_edges=()), "cannot escape", {"goal": 0}),
        (
            editing.with_side(DUEL, 0, goals=(Goal("survive"), Goal("escape"))),
            "cannot do",
            {"goal": 1, "warning": True},
        ),
        (
            editing.with_things(DUEL, [unit("a", "viper", "0505", waypoints=(spot("4505"),))]),
            "waypoint 1 is at 4505",
            {"thing": "a"},
        ),
        (editing.with_side(BUYING, 0, zone=None), "no zone", {"side": 0}),
        (editing.with_side(BUYING, 0, budget=5), "can buy nothing", {"side": 0}),
        (replace(DUEL, map=FREE), "cannot be played on a free map", {}),
    ],
)
def test_each_problem_points_at_its_cause(scenario, words, cause):
    problem = next(problem for problem in setup_problems(setup_of(scenario)) if words in problem.text)
    assert {name: getattr(problem, name) for name in cause} == cause


@pytest.mark.parametrize(
    ("units", "reason"),
    [
        ([unit("x", "raider", "0101")], "may not buy"),
        ([unit("x", "viper", "0601")], "outside the deployment zone"),
        ([unit(name, "asp", "0101") for name in "xyz"], "cost 42, and Blue has 30"),
        ([unit("b", "asp", "0101")], "Two units"),
        ([], "at least one"),
    ],
)
def test_purchases_that_are_refused(units, reason):
    with pytest.raises(Refusal, match=reason):
        with_purchase(setup_of(BUYING), "Blue", units)


def test_a_battle_starts_only_once_every_budget_is_spent():
    with pytest.raises(Refusal, match="Blue must buy"):
        Battle.start(setup_of(BUYING), 1)
    bought = with_purchase(setup_of(BUYING), "Blue", [unit("x", "viper", "0101"), unit("y", "asp", "0530")])
    assert list(Battle.start(bought, 1).state.world.ships) == ["x", "y", "b"]


def test_goals_in_words():
    side = replace(DUEL.sides[0], needs="any", goals=(Goal("escort", 1, ("a",), "west", 4), Goal("destroy")))
    assert describe_goals(DUEL, side) == "Bring 1 of a to West by turn 4; or destroy every enemy"


def test_deleting_a_goals_only_unit_makes_a_problem_and_not_a_goal_about_everyone():
    scenario = editing.with_things(DUEL, [unit("c", "asp", "3021"), unit("d", "asp", "3022")], {"c": 1, "d": 1})
    scenario = editing.with_side(scenario, 0, goals=(Goal("destroy", units=("b", "c")),))
    assert editing.without(scenario, {"b"}).sides[0].goals[0].units == ("c",)
    assert [problem.goal for problem in setup_problems(setup_of(editing.without(scenario, {"b", "c"})))] == [0]


def test_things_rise_together_as_far_as_the_last_level():
    raised = editing.raised([unit("a", "viper", "0101@23"), unit("b", "viper", "0101@-4"), WEST], 5)
    assert [thing.at.level for thing in raised] == [25, -2]


def test_pasting_onto_another_kind_of_map_keeps_distances():
    clipping = editing.clip(DUEL, {"a", "b"})
    scenario, copies = editing.pasted(replace(DUEL, map=FREE), clipping, Spot(50, 40, 3))
    a, b = (editing.things(scenario)[copy] for copy in copies)
    assert (b.at, a.name, editing.sides_of(scenario)[b.id]) == ((50, 40, 3), "a 2", 1)
    # 25 columns and 15½ rows apart.
    assert dist(a.at[:2], b.at[:2]) == pytest.approx(dist((0, 0), (25 * 0.866, 15.5)), abs=0.02)


def test_the_ruler_on_a_free_map():
    plan = replace(FREE, bodies=(Celestial("moon", "moon", Spot(13, 10.5)),))
    assert (measure(plan, Spot(0, 4), Spot(3, 0, 12)).range, round(measure(plan, Spot(0, 4), Spot(4, 0)).bearing)) == (
        13,
        45,
    )
    assert measure(plan, Spot(10, 10), Spot(20, 10)).blocker.id == "moon"
    assert measure(plan, Spot(10, 9.99), Spot(20, 9.99)).blocker is None


def test_the_ruler_on_a_hex_map_is_the_referees():
    assert measure(Map(), spot("4203"), spot("0730")).range == 44
    assert measure(map_with("planet", "0105"), spot("0101@6"), spot("0109@-2")).blocker


@pytest.mark.parametrize("plan", [Map(), Map(columns=80, rows=60, grid=Grid("pointy")), FREE, Map(columns=1, rows=1)])
def test_a_seed_always_generates_the_same_sound_map(plan):
    recipe = Recipe(7, bodies=3, asteroids=10, nebula=5, mines=4, levels=3)
    made = generate(plan, recipe)
    assert made == generate(made, recipe)
    assert list(map_problems(made)) == []
    if plan.columns > 1:
        assert made != generate(plan, replace(recipe, seed=8))
        assert (len(made.bodies), len(made.mines)) == (3, 4)
        assert 0.1 <= len(made.area("asteroids").cells) / (plan.columns * plan.rows) < 0.16
        assert not made.area("asteroids").cells & made.area("west").cells


def test_a_stock_scenario_opens_as_a_copy_and_cannot_be_overwritten(library):
    copy = drafts.open_draft(library, "cruiser-duel")
    library.documents.save([replace(copy.map, columns=50)], [copy])
    assert library.documents.scenario("cruiser-duel") == SCENARIOS["cruiser-duel"]
    assert library.documents.scenario(copy.id).map.columns == 50
    with pytest.raises(StorageError, match="Edit a copy"):
        library.documents.save(scenarios=[SCENARIOS["cruiser-duel"]])


def test_one_map_serves_many_scenarios_and_stays_while_it_does(library):
    plan = Map("shared", "Shared", background=Background("cGljdHVyZQ==", 0, 0, 9, 9))
    library.documents.save([plan], [replace(DUEL, id=name, name=name, map=plan) for name in ("one", "two")])
    library.documents.save([replace(plan, rows=40)])
    assert [library.documents.scenario(name).map for name in ("one", "two")] == [replace(plan, rows=40)] * 2
    library.documents.delete("one")
    with pytest.raises(StorageError, match="used by “two”"):
        library.documents.delete("shared")
