from dataclasses import replace
from math import dist

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.rule_set import RULE_SETS, rule_set
from desktop.captains.buying import buy_for
from desktop.database.design_search import Query
from desktop.play.match import play_out
from desktop.rules.chase.codes import speed_code
from desktop.rules.chase.crew import stations
from desktop.scenario import editing
from desktop.scenario.goal_text import describe_goal
from desktop.scenario.maps import Area, Celestial, Map, Spot
from desktop.scenario.rule_facts import RULE_FACTS
from desktop.scenario.scenario import Goal, Side
from desktop.space.cells import Cells
from desktop.space.grid import Grid
from ship_sheets.condition import Condition
from ship_sheets.craft import Character, Craft
from ship_sheets.dice_code import DiceCode
from tests.support import DESIGNS, SCENARIOS, setup_of

D6 = "three-on-one", "run-for-the-jump"
ACE = (Character("Ace", piloting=DiceCode(9)),)


def first_unit_with(scenario_id, **changes):
    scenario = SCENARIOS[scenario_id]
    return setup_of(editing.with_things(scenario, [replace(scenario.sides[0].units[0], **changes)]))


def first_ship(setup):
    return next(iter(Battle.start(setup, 1).state.world.ships.values()))


def faults(setup):
    return " ".join(problem.text for problem in setup_problems(setup) if not problem.warning)


def test_the_facts_agree_with_the_rule_sets():
    assert {name: rule_set(name).map_kinds for name in RULE_SETS} == {
        name: (facts.map_kind,) if facts.map_kind else () for name, facts in RULE_FACTS.items() if name in RULE_SETS
    }


@pytest.mark.parametrize(
    ("scenario", "changes", "cause"),
    [
        ("fighter-duel", {"design": "d6-raider"}, "it is a D6 craft"),
        ("fighter-duel", {"crew": ACE}, "only a D6 craft"),
        *((each, {"design": "viper"}, "it has no dice codes") for each in D6),
        *((each, {"condition": Condition("destroyed")}, "cannot start destroyed") for each in D6),
        *((each, {"condition": Condition(disabled=("99",))}, "no gun “99”") for each in D6),
        *((each, {"arrives": 99}, "round 99, outside rounds") for each in D6),
    ],
)
def test_what_the_rules_cannot_play_is_a_named_problem(scenario, changes, cause):
    assert cause in faults(first_unit_with(scenario, **changes))


@pytest.mark.parametrize("scenario", D6)
def test_a_unit_may_have_a_crew_of_its_own(scenario):
    assert first_ship(first_unit_with(scenario, crew=ACE)).craft.characters == ACE
    with pytest.raises(ValueError, match="exactly one pilot"):
        first_unit_with(scenario, crew=ACE * 2)


def test_starting_damage_holds_a_dogfighter_back():
    condition = Condition("heavy", lost_moves=3)
    setup = first_unit_with("three-on-one", speed=4, condition=condition)
    assert (first_ship(setup).speed, first_ship(setup).condition) == (1, condition)
    assert play_out(setup, 1, ["random"] * 2).journal.battle_after().outcome


def test_starting_damage_counts_in_a_chase():
    craft = DESIGNS["dray-freighter"]
    gun = next(iter(stations(craft)))
    setup = first_unit_with("run-for-the-jump", condition=Condition("heavy", disabled=(gun,), hyperdrive="out"))
    ship = first_ship(setup)
    assert speed_code(ship) == craft.speed.less(1)
    assert (ship.damage.guns_out, ship.damage.systems_out) == ((gun,), ("hyperdrive",))
    assert play_out(setup, 1, ["captain"] * 2).journal.battle_after().outcome


def test_goals_are_worded_in_rounds():
    assert describe_goal(SCENARIOS["three-on-one"], Goal("destroy", turn=3)) == "Destroy every enemy by round 3"


def test_a_chase_has_no_zones_or_budgets():
    scenario = editing.with_side(SCENARIOS["run-for-the-jump"], 0, budget=50, goals=(Goal("hold"),))
    assert faults(setup_of(scenario)).count("with no map") == 2


def test_the_computer_buys_and_deploys_on_a_free_map():
    west, east = Cells.block(20, 40), Cells.block(100, 40) - Cells.block(80, 40)
    zones, moon = (Area("west", "deployment", west), Area("east", "deployment", east)), Spot(10, 20)
    plan = Map(columns=100, rows=40, grid=Grid("square"), areas=zones, bodies=(Celestial("moon", "moon", moon),))
    budget = 3 * DESIGNS["d6-raider"].points
    sides = tuple(Side(zone.id, budget=budget, zone=zone.id, may_buy=("d6-raider",)) for zone in zones)
    setup = buy_for(setup_of(replace(SCENARIOS["three-on-one"], map=plan, sides=sides)), ["west", "east"], 1)
    assert not faults(setup)
    for side, bearing in zip(setup.scenario.sides, (90, 270), strict=True):
        assert len({unit.at for unit in side.units}) == 3
        assert all(abs(unit.heading - bearing) < 20 and dist(unit.at, moon) > 8 for unit in side.units)


def test_a_search_finds_the_craft_that_each_rule_set_can_play(library):
    raider = DESIGNS["d6-raider"]
    library.designs.update(replace(raider, id="no-range", weapons=(replace(raider.weapons[0], range=None),)))
    craft = [design for design in DESIGNS.values() if isinstance(design, Craft)]
    for figure in ("space", "speed"):
        found = {each.id for each in library.designs.page(Query(family="craft", moves_by=figure)).designs}
        assert found == {each.id for each in craft if getattr(each, figure) is not None}
