"""Each tactic of the impulse captains, from a set position. Blue's first unit is `a`, and Gold's is `b`."""

import pytest

from desktop.captains.hints import reason
from desktop.captains.levels import Captain
from desktop.rules.impulse import activity_events, events, orders
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.world import Status
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Goal
from desktop.space.hexes import sides_facing
from desktop.space.sight import blocker
from tests.desktop.captains.positions import FAR_OFF, first_form, incoming, play, position
from tests.desktop.rules.impulse.painting import zone
from tests.support import HARROW, MERIDIAN, POWERED, lost, map_with, unit

both = pytest.mark.parametrize("level", ["captain", "admiral"])
TUBES = "tube A", "tube B", "tube C"


def advice(game, level):
    view, decision = game.battle.view("Blue"), game.battle.pending()
    order = Captain(level).choose(view, decision)
    return order, reason(view, decision, order)


def shield_shown(game):
    return sides_facing(bearing_of(game["b"], game["a"]))


@both
def test_it_arms_photons_over_two_turns_and_fires_them_overloaded(level):
    game = position(unit("a", MERIDIAN, "2029"), FAR_OFF)
    assert "the photons cannot fire until next turn" in advice(game, level)[1]
    forms = [order.form for order in play(game, turns=2, level=level) if isinstance(order, orders.Allocate)]
    assert all(form[tube] >= 2 for form in forms[:2] for tube in TUBES)
    photons = [event for event in game.events(events.Fired) if event.family == "photon"]
    assert [(event.time.turn, event.shot.mode) for event in photons] == [(2, "overload")] * 3


@both
@pytest.mark.parametrize(("at", "energy"), [("2008", 4), ("2029", 2)])
def test_it_overloads_disruptors_only_on_a_turn_that_brings_it_close(level, at, energy):
    game = position(unit("a", HARROW, at), FAR_OFF)
    assert {amount for line, amount in first_form(game, level=level).items() if "tube" in line} == {energy}


@both
def test_it_lights_turbos_when_far_off_and_saves_its_lasers_when_near(level):
    far = position(unit("a", "viper", "0229", "B"), unit("b", "raider", "4102", "E"))
    near = position(unit("a", "viper", "2020"), unit("b", "raider", "2010", "D"))
    (chase, why), (attack, _) = advice(far, level), advice(near, level)
    assert chase.form["turbos"] and "capacitor" not in chase.form
    assert "speed is worth more this turn than the lasers" in why
    assert attack.form["capacitor"] == 1 and "turbos" not in attack.form


@both
@pytest.mark.parametrize(("at", "shield"), [("2007", 1), ("2309", 2), ("2013", 4), ("1712", 5)])
def test_it_reinforces_the_shield_that_faces_the_enemy(level, at, shield):
    game = position(unit("a", "meridian-base", "2010", speed=0, readiness="armed"), unit("b", HARROW, at, speed=0))
    assert [line for line in first_form(game, level=level) if line.startswith("shield ")] == [f"shield {shield}"]


@both
@pytest.mark.parametrize(("shields", "shown"), [((28, 24, 0, 0, 0, 0), 6), ((28, 0, 0, 0, 0, 24), 2)])
def test_it_turns_a_down_shield_away(level, shields, shown):
    game = position(
        unit("a", MERIDIAN, "2020", damage=lost(shields=shields)), unit("b", MERIDIAN, "2016", "D", readiness="armed")
    )
    game.allocate(a=POWERED | {"movement": 10}, b=POWERED).until_move("a")
    order, _ = advice(game, level)
    game.move("a", order.manoeuvre)
    assert shown in shield_shown(game)


@both
def test_two_ships_fire_on_one_enemy_and_pick_the_hurt_one(level):
    hurt = lost(shields=(28, 0, 0, 0, 0, 0), forward_hull=9, aft_hull=7)
    blue = [unit(name, MERIDIAN, at, speed=0) for name, at in (("a", "1912"), ("c", "2112"))]
    gold = [unit("b", MERIDIAN, "1910", "D", 0), unit("hurt", MERIDIAN, "2010", "D", 0, damage=hurt)]
    game = position(blue, gold).allocate(a=POWERED, b=POWERED, c=POWERED, hurt=POWERED)
    play(game, events.Fired, level=level)
    assert {(e.shot.unit, e.shot.target) for e in game.events(events.Fired)} == {("a", "hurt"), ("c", "hurt")}


@both
def test_it_shoots_a_missile_down_at_the_last_moment(level):
    game = position(unit("a", MERIDIAN, "2028"), FAR_OFF).allocate(a=POWERED | {"movement": 8}, b=POWERED)
    incoming(game, 1, 6)
    assert "best shot at the last moment" in advice(game, level)[1]
    play(game, level=level)
    ranges = [event.solution.range for event in game.events(events.Fired) if event.shot.target == "missile #1"]
    assert ranges and max(ranges) <= 2
    assert not game.events(activity_events.SeekerStruck)


@both
def test_it_answers_ecm_with_eccm(level):
    forms = []
    for ecm in (0, 6):
        game = position(unit("a", HARROW, "2016"), unit("b", "freighter", "2010", speed=0))
        game.change("b", ecm=ecm)
        forms.append(first_form(game, level=level))
    assert forms[1]["eccm"] > forms[0].get("eccm", 0)


@both
def test_it_climbs_to_an_enemy_above(level):
    game = position(unit("a", "viper", "2016"), unit("b", "shuttle", "2010@5", speed=0), options=("altitude",))
    play(game, events.Fired, turns=2, level=level)
    assert game["a"].flight.level >= 3
    assert game.events(events.Fired)[0].solution.range <= 3


@both
def test_with_nothing_to_fire_it_takes_cover_behind_a_planet(level):
    gold = unit("b", MERIDIAN, "2010", "D", 0, readiness="armed")
    game = position(unit("a", HARROW, "2317", "E", readiness="cold"), gold, hex_map=map_with("planet", "2013"))
    game.allocate(a=POWERED | {"movement": 10}, b=POWERED)
    for _ in range(3):
        game.until_move("a")
        order, why = advice(game, level)
        game.move("a", order.manoeuvre)
    assert blocker(game["a"].place, game["b"].place, game.book.map.bodies)
    assert "between you and b" in why


@both
def test_it_leaves_an_easy_target_to_reach_its_objective(level):
    goals, field = (Goal("escort", units=("a",), zone="zone", turn=2),), Map(areas=(zone("3520"),))
    game = position(unit("a", HARROW, "2020"), unit("b", "freighter", "1518", speed=0), hex_map=field, goals=goals)
    assert "15 hexes to" in advice(game, level)[1]
    play(game, turns=2, level=level)
    assert game.battle.outcome.winner == "Blue"


@both
@pytest.mark.parametrize("beaten", [True, False])
def test_it_withdraws_when_it_is_beaten_and_not_before(level, beaten):
    wreck = lost(weapons="ABC123456", forward_hull=9, aft_hull=7, excess_damage=1)
    game = position(unit("a", MERIDIAN, "2024", "D", damage=wreck if beaten else lost(forward_hull=9)))
    assert ("gives the enemy no more points" in advice(game, level)[1]) is beaten
    play(game, level=level)
    assert game["a"].status is (Status.DISENGAGED if beaten else Status.ACTIVE)


def test_a_fighter_dodges_as_soon_as_it_has_fired():
    game = position(unit("a", "viper", "2018"), unit("b", "raider", "2010", "D"))
    play(game, events.ErraticChanged)
    (shot, *_), (dodge,) = game.events(events.Fired), game.events(events.ErraticChanged)
    assert dodge.time == shot.time


def test_the_admiral_jams_the_volley_that_it_expects():
    game = position(unit("a", MERIDIAN, "2020", readiness="armed"), unit("b", MERIDIAN, "2010", "D", readiness="armed"))
    assert first_form(game, level="admiral")["ecm"] > first_form(game).get("ecm", 0) + 1
