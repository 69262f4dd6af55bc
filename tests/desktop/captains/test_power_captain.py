"""The power captains' tactics, each from a set position."""

from dataclasses import replace
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from desktop.captains.power.reasons import reason
from desktop.rules.common.fates import Status
from desktop.rules.power import events, orders
from desktop.rules.power.gunnery import shields_towards
from desktop.scenario.maps import Celestial, Map, Mine
from desktop.scenario.scenario import Goal, Side
from ship_sheets.power_ship import PowerDamage, PowerShip, PowerWeapon
from tests.desktop.rules.impulse.painting import area, zone
from tests.desktop.rules.power.squadron import LINER, Action, meeting, ship
from tests.support import map_with, spot, stock

THINKERS = pytest.mark.parametrize("level", ["captain", "admiral"])
ARMED = {"w1": 5, "w2": 2, "w3": 3}
GUN = PowerWeapon("Gun", "C", arcs=("forward", "port", "starboard"), power=4)
BOAT = PowerShip("boat", "Boat", 0, "power", (5, 5, 2), (1, 2), (1, 2), (4,) * 6, 6, 10, (GUN,))


def choice(action, level, kind, **fields):
    asked = action.until(kind, **fields)
    return Captain(level).choose(action.battle.view(asked.side), asked)


def moved(action, level, name="a"):
    return action.order(choice(action, level, orders.MoveDecision, unit=name))[name]


def let_blue_play(action, level, turns):
    """Gold sits still behind its shields. Each order of Blue's has a reason."""
    while (asked := action.battle.pending()) and action.world.time.turn <= turns:
        view = action.battle.view(asked.side)
        order = (
            Captain(level).choose(view, asked) if asked.side == "Blue" else action.battle.rules.safe_order(view, asked)
        )
        assert asked.side != "Blue" or reason(view, asked, order).endswith(".")
        action.battle.apply(order)
    return action


@THINKERS
@pytest.mark.parametrize(("at", "facing", "threatened", "opposite"), [("1015", "A", 5, 2), ("1005", "D", 2, 5)])
def test_it_powers_the_threatened_shield(level, at, facing, threatened, opposite):
    slow = replace(LINER, id="slow", movement_ratio=(12, 1), engines=(10, 10, 0))
    action = Action(ship("a", "1010", design="slow"), ship("b", at, facing, "slow"), designs=[slow])
    a = action.order(choice(action, level, orders.PowerDecision))["a"]
    assert a.shield_set(threatened) == 10 > a.shield_set(opposite)


@THINKERS
def test_it_turns_a_down_shield_away(level):
    action = Action(ship("a", "1010", power_damage=PowerDamage(out=("shield:2",))), ship("b", "1006", "D"))
    a = moved(action.allocate(a={"movement": 12, "s1": 5, "s2": 5, "s3": 5}, b=ARMED), level)
    assert set(shields_towards(a.flight, action["b"].flight.hex)) <= {1, 3}


@THINKERS
def test_it_makes_for_a_shield_that_is_known_to_be_down(level):
    action = Action(ship("a", "1010"), ship("b", "1008", "D", power_damage=PowerDamage(out=("shield:1",))))
    a = moved(action.allocate(a={"movement": 24, "s2": 5, "w1": 4, "w2": 2}, b={"s2": 5, "s3": 5}), level)
    assert 1 in shields_towards(action["b"].flight, a.flight.hex)


@THINKERS
def test_a_squadron_concentrates_its_fire_on_the_cripple(level):
    gold = [ship("whole", "0906", "D"), ship("hurt", "1106", "D", power_damage=PowerDamage(superstructure=8))]
    action = Action([ship("a", "1010"), ship("c", "1011")], gold).allocate(a=ARMED, c=ARMED)
    shots = choice(action, level, orders.FireDecision).shots
    assert len(shots) == 4 and {shot.target for shot in shots} == {"hurt"}


@THINKERS
def test_it_holds_a_long_shot_while_the_range_is_closing(level):
    action = Action(ship("a", "1022"), ship("b", "1006", "D"))
    action.allocate(a={"movement": 24, **ARMED}, b={"movement": 20})
    assert choice(action, level, orders.FireDecision).shots == ()
    assert let_blue_play(action, level, 1).events(events.Fired)[0].range < 10


@THINKERS
def test_with_nothing_to_fire_it_takes_cover(level):
    action = Action(ship("a", "1110", "F"), ship("b", "1005", "D"), hex_map=map_with("moon", "1008"))
    assert not action.book.blocker(action["a"].place, action["b"].place)
    a = moved(action.allocate(a={"movement": 12}, b=ARMED), level)
    assert action.book.blocker(a.place, action["b"].place)


@THINKERS
def test_a_gunboat_crosses_high_over_a_capital_ship_and_strikes_it_from_behind(level):
    action = Action(
        ship("a", "1024", design="boat"), ship("b", "1010", "D"), ("slanted moves",), designs=[BOAT], turn_limit=5
    )
    let_blue_play(action, level, 4)
    flights = [flight for event in action.events(events.Moved) for flight in event.flights]
    assert max(abs(flight.level) for flight in flights) >= 3
    assert {event.hit.shield for event in action.events(events.Struck)} & {4, 5, 6}


def test_a_beaten_gunboat_with_no_way_out_climbs_away():
    boat = ship("a", "0303", design="boat", power_damage=PowerDamage(superstructure=5))
    action = Action(boat, ship("b", "0806", "F"), designs=[BOAT], hex_map=Map(columns=9, rows=9), may_disengage=False)
    assert abs(let_blue_play(action, "captain", 2)["a"].flight.level) >= 6


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_it_pursues_its_goal_round_a_planet(level):
    plan = replace(map_with("planet", "1012"), areas=(zone("0904-1105"),))
    action = Action(ship("a", "1018"), ship("b", "4028"), hex_map=plan, goals=(Goal("escort", zone="zone"),))
    assert let_blue_play(action, level, 4).battle.outcome.winner == "Blue"


@THINKERS
def test_it_withdraws_when_beaten_and_not_before(level):
    for damage, status in (
        (PowerDamage((14, 14, 0), 16), Status.DISENGAGED),
        (PowerDamage((4, 0, 0), 4), Status.ACTIVE),
    ):
        action = Action(ship("a", "0210", "F", power_damage=damage), ship("b", "2010"))
        assert let_blue_play(action, level, 2)["a"].status is status


def test_the_admiral_sees_that_moving_last_is_worth_buying():
    action = Action(stock("even-match"))
    while action.world.time.turn < 2:
        asked = action.battle.pending()
        action.order(Captain("cadet").choose(action.battle.view(asked.side), asked))
    usual = action["franchise"].points_last_turn
    plan = choice(action, "admiral", orders.PowerDecision)
    assert action["diligence"].design.movement_for(plan.form["movement"]) > usual


def test_a_hint_gives_the_figures_of_the_position():
    action = Action(ship("a", "1010"), ship("b", "1006", "D", power_damage=PowerDamage(out=("shield:2",))))
    order = choice(action.allocate(a=ARMED), "admiral", orders.FireDecision)
    # Nine in ten of 7, and seven in ten of 10.
    assert reason(action.battle.view("Blue"), action.battle.pending(), order) == (
        "Fire 2 weapons at b: together they average 13.3 damage against its shield #2 of 0."
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_level_gives_legal_orders_with_reasons_in_a_crowded_three_sided_fight(seed):
    areas = area("asteroids", "0806-0909", low=-1, high=1), area("nebula", "1110-1312"), zone("1203-1405")
    plan = Map(columns=16, rows=14, floating=seed == 3, areas=areas, mines=(Mine("m", spot("0611")),))
    plan = replace(plan, bodies=(Celestial("moon", "moon", spot("1005")),))
    blue = [ship("a", "0308", "B", waypoints=(spot("0704"), spot("1304"))), ship("late", "0203", "C", arrives=2)]
    setup = meeting(blue, ship("b", "1408", "E", skill=2), ("no altitude",) * (seed % 2), plan, turn_limit=4)
    green = Side("Green", (ship("c", "0813"), ship("d", "0913")), (Goal("escape", 1), Goal("hold", zone="zone")), "any")
    sides = *setup.scenario.sides, replace(green, exit_edges=("top",))
    battle, random = Battle.start(replace(setup, scenario=replace(setup.scenario, sides=sides)), seed), Random(seed)
    while asked := battle.pending():
        view, level = battle.view(asked.side), random.choice(("random", "cadet", "captain", "admiral"))
        order = Captain(level, seed).choose(view, asked)
        assert level == "random" or "\n" not in reason(view, asked, order)
        battle.apply(order)
        assert list(battle.rules.broken_invariants(battle.setup, battle.state.world)) == []
    assert any(isinstance(event, events.Damaged) for event in battle.events)
