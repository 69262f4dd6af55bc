"""The stock covers the rules, and its larger scenarios can be fought."""

from math import ceil
from typing import get_args

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import FellBack
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.impulse import activity_events, events
from desktop.rules.impulse.deployment import setup_problems
from desktop.rules.impulse.points import estimate
from desktop.rules.impulse.rulebook import OPTIONS, Rulebook
from desktop.scenario.scenario import Scale
from desktop.scenario.validation import scenario_problems
from ship_sheets.design import Design
from ship_sheets.systems import System
from tests.desktop.captains.players import Fleeing, Idle, fought, happened
from tests.support import DESIGNS, SCENARIOS, SKIRMISHES, stock

SHIPS = {name: design for name, design in DESIGNS.items() if isinstance(design, Design)}
BOOK = Rulebook.of(stock("cruiser-duel"))
IMPULSE = [scenario for scenario in SCENARIOS.values() if scenario.rules == "impulse"]
LARGER = [scenario.id for scenario in IMPULSE if scenario.id not in SKIRMISHES]


def test_three_fleets_each_have_every_size_and_weapons_of_their_own():
    assert len(SHIPS) >= 26
    heavy = {}
    for fleet in ("Meridian", "Harrow", "Tessera"):
        own = [design for design in SHIPS.values() if design.fleet == fleet]
        assert {design.role for design in own} >= {"fighter", "gunboat", "frigate", "cruiser"}
        heavy[fleet] = {BOOK.weapon(mount).family for design in own for mount in design.weapons} - {"phaser", "laser"}
    assert heavy == {"Meridian": {"photon"}, "Harrow": {"disruptor", "rocket", "mine"}, "Tessera": {"missile"}}


def test_the_special_designs_are_there():
    by_role = {design.role: design for design in SHIPS.values()}
    assert (by_role["carrier"].bays, by_role["base"].top_speed) == (2, 0)
    assert {by_role["freighter"].acceleration, by_role["tanker"].acceleration} == {3, 4}
    assert by_role["tanker"].explosion == max(design.explosion for design in SHIPS.values())
    assert all(design.count(System.SPECIAL_SENSOR) for design in SHIPS.values() if design.role == "scout")
    assert {"minelayer", "strike fighter"} <= set(by_role)


def test_each_design_has_its_own_hull_and_about_the_estimated_points():
    assert len({design.outline for design in SHIPS.values()}) == len(SHIPS)
    for design in SHIPS.values():
        assert design.fleet and design.role and design.description
        assert design.small_craft or design.explosion
        assert design.points == pytest.approx(estimate(BOOK, design).points, rel=0.25), design.id


def test_the_scenarios_use_every_design_weapon_scale_option_and_kind_of_terrain():
    assert len(IMPULSE) >= 11
    assert {design for scenario in IMPULSE for design in scenario.design_ids} == set(SHIPS)
    carried = {mount.weapon for design in SHIPS.values() for mount in design.weapons}
    assert carried == {name for name, weapon in BOOK.weapons.items() if weapon.family != "flight"}
    assert {scenario.scale for scenario in IMPULSE} == set(get_args(Scale))
    assert {option for scenario in IMPULSE for option in scenario.options} == set(OPTIONS)
    maps = [scenario.map for scenario in IMPULSE]
    kinds = {thing.kind for plan in maps for thing in (*plan.bodies, *plan.areas)}
    assert kinds >= {"moon", "planet", "gas giant", "asteroids", "nebula"}
    assert {mine.size for plan in maps for mine in plan.mines} == {"small", "large"}


def test_the_fleet_action_is_twelve_ships_a_side_and_the_carrier_has_twelve_fighters():
    for side in SCENARIOS["fleet-action"].sides:
        assert [SHIPS[unit.design].kind for unit in side.units] == ["ship"] * 12
    aboard = [unit for _, unit in SCENARIOS["carrier-strike"].placements() if unit.aboard == "keystone"]
    assert [SHIPS[unit.design].kind for unit in aboard] == ["fighter"] * 12


@pytest.mark.parametrize(("scenario", "quarry"), [("minelayers-run", "sower"), ("sealed-orders", "mosaic")])
def test_a_goal_of_crippling_a_ship_asks_for_half_its_points_as_the_briefing_says(scenario, quarry):
    (ship,) = (unit for _, unit in SCENARIOS[scenario].placements() if unit.id == quarry)
    (goal,) = SCENARIOS[scenario].sides[1].goals
    half = ceil(SHIPS[ship.design].points / 2)
    assert (goal.units, goal.count) == ((quarry,), half)
    assert f"worth {half}" in SCENARIOS[scenario].briefing


def test_no_scenario_has_so_much_as_a_warning():
    for scenario in IMPULSE:
        assert scenario.summary and scenario.briefing
        assert [*scenario_problems(stock(scenario.id)), *setup_problems(stock(scenario.id))] == []


@pytest.mark.parametrize("scenario", LARGER)
def test_both_sides_open_fire_within_two_turns_with_no_crash_or_fallback(scenario):
    setup = stock(scenario)
    battle, firing = Battle.start(setup, 1), set()
    for _, _, ruling in fight(battle, {side.name: Captain() for side in setup.scenario.sides}):
        shots = (event.shot.unit for event in ruling.events if isinstance(event, events.Fired))
        launches = (event.unit for event in ruling.events if isinstance(event, activity_events.SeekerLaunched))
        firing |= {battle.state.world.ships[unit].side for unit in (*shots, *launches)}
        if len(firing) == 2 or battle.time.turn > 2:
            break
    assert len(firing) == 2
    assert not happened(battle, FellBack)
    assert not [event for event in happened(battle, events.LeftPlay) if "crashes" in event.cause]


# The balance benchmark tries both ways of not trying, for each side of every scenario.
@pytest.mark.parametrize(
    ("scenario", "players", "loser"),
    [
        ("siege", ("captain", Idle()), "League"),
        ("tanker-convoy", (Fleeing(), "captain"), "League"),
        ("minelayers-run", (Idle(), "captain"), "Dominion"),
    ],
)
def test_a_side_that_need_only_last_or_arrive_still_has_to_fight(scenario, players, loser):
    assert fought(scenario, 1, *players).outcome.winner not in (None, loser)
