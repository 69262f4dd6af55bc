"""From set positions, the captain uses each of the rules beyond steering and shooting."""

import pytest

from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.impulse import activity_events as activity
from desktop.rules.impulse import events, orders
from desktop.scenario.scenario import Goal
from tests.desktop.captains.players import Idle
from tests.desktop.captains.positions import FAR_OFF, HULK, first_form, incoming, play, position
from tests.support import HARROW, MERIDIAN, POWERED, map_with, unit

CARRIER = "tessera-carrier"


def test_it_launches_missiles_at_a_ship_and_not_at_the_fighter_beside_it():
    game = position(unit("a", "anvil", "2018"), [HULK, unit("c", "barb", "2014", speed=0)], "small")
    play(game, activity.SeekerStruck)
    assert [event.seeker.target for event in game.events(activity.SeekerLaunched)] == ["b", "b"]


def test_it_launches_even_its_slowest_missiles_at_a_base():
    game = position(unit("a", "tessera-arsenal-ship", "2020", speed=4), unit("b", "meridian-base", "2010", speed=0))
    play(game)
    assert {"missile-8", "heavy-missile-8"} <= {event.seeker.weapon for event in game.events(activity.SeekerLaunched)}


def test_it_shares_its_phasers_out_among_a_wave_of_missiles():
    game = position(unit("a", MERIDIAN, "2028"), FAR_OFF)
    game.allocate(a=POWERED | {"movement": 8}, b=POWERED)
    incoming(game, 5, 4)
    play(game)
    assert {event.shot.target for event in game.events(events.Fired)} >= {f"missile #{n}" for n in range(1, 6)}
    assert not game.events(activity.SeekerStruck)


def test_it_fires_a_rocket_from_close_in():
    game = position(unit("a", "barb", "2016"), unit("b", "hts-shuttle", "2010", speed=0))
    play(game)
    (shot,) = (event for event in game.events(events.Fired) if event.shot.mount == "R1")
    assert shot.solution.range <= 2


@pytest.mark.parametrize("friend_astern", [False, True])
def test_it_lays_one_mine_for_a_pursuer_unless_a_friend_is_following(friend_astern):
    blue = [unit("a", "harrow-minelayer", "2015"), *[unit("c", HARROW, "2018")] * friend_astern]
    game = position(blue, unit("b", MERIDIAN, "2019"))
    game.allocate(**{name: {"movement": 8} for name in "abc"})
    for _ in fight(game.battle, {"Blue": Captain(), "Gold": Idle()}):
        if game.world.time.impulse > 2:
            break
    assert len(game.events(activity.MineLaid)) == (not friend_astern)


def test_a_carrier_hangs_back_while_its_fighters_strike_land_rearm_and_go_again():
    blue = [unit("a", CARRIER, "2028", speed=4), unit("f", "anvil", "2028", aboard="a")]
    game = position(blue, unit("b", "meridian-base", "2008", speed=0), "small", turn_limit=8)
    play(game, activity.Rearmed, turns=5)
    next(order for _, order, _ in fight(game.battle, {"Blue": Captain(), "Gold": Idle()}) if game["f"].active)
    story = (activity.CraftLaunched, activity.SeekerLaunched, activity.CraftLanded, activity.Rearmed)
    told = [type(event) for event in game.events(story) if event.unit == "f"]
    assert told == [story[index] for index in (0, 1, 1, 2, 3, 0)]
    path = [event.end.hex for event in game.events(events.Moved) if event.unit == "a"]
    assert min(hex.distance(game["b"].flight.hex) for hex in path) >= 10


def test_a_scout_lends_to_the_friend_that_leads():
    blue = [unit("a", "meridian-scout", "2028"), unit("lead", MERIDIAN, "2020")]
    game = position(blue)
    play(game, activity.Lent)
    assert game["lead"].lent_ecm == 4


def test_it_backs_away_while_its_photons_reload():
    assert first_form(position(unit("a", MERIDIAN, "2017", speed=4)))["reverse"] == 1
    assert "reverse" not in first_form(position(unit("a", MERIDIAN, "2017", speed=4, readiness="armed")))


def test_it_sometimes_dashes_in_and_slows_to_turn():
    changes = []
    for seed in range(8):
        game = position(unit("a", "harrow-frigate", "2022", speed=16))
        play(game, events.SpeedChanged, seed=seed)
        changes += game.events(events.SpeedChanged)
    assert 0 < len(changes) < 8


def test_a_base_turns_its_photons_to_the_enemy():
    game = position(unit("a", "meridian-base", "2016", "D", speed=0, readiness="armed"), FAR_OFF)
    play(game)
    assert len(game.events(events.TurnedInPlace)) >= 2
    assert game["a"].flight.facing in (5, 0, 1)


def test_it_stops_dead_when_it_cannot_turn_clear_of_a_planet():
    game = position(unit("a", "meridian-dreadnought", "2020", speed=20), FAR_OFF, hex_map=map_with("gas giant", "2014"))
    game.allocate(a={"movement": 30})
    game.change("a", flight=game["a"].flight._replace(straight=0))
    play(game)
    assert game.events(activity.StopAnnounced)
    assert game["a"].active


def test_it_stops_dead_to_reinforce_a_shield_that_missiles_would_just_break():
    game = position(unit("a", HARROW, "2028", speed=24), FAR_OFF)
    game.allocate(a=POWERED | {"movement": 24}, b=POWERED)
    incoming(game, 5, 5, "heavy-missile-20")
    play(game)
    (stop,), (first, *_) = game.events(activity.StopReinforced), game.events(events.VolleyLanded)
    assert stop.shield == first.shield


def test_it_spends_a_battery_on_eccm_for_a_large_volley():
    game = position(unit("a", MERIDIAN, "2012")).allocate(a=POWERED, b=POWERED | {"ecm": 1})
    play(game, events.Fired)
    assert [(event.line, event.amount) for event in game.events(activity.ReserveUsed)] == [("eccm", 1)]


def test_it_plots_a_path_round_a_planet_to_the_enemy():
    game = position(unit("a", HARROW, "2026"), options=("preplotted movement",), hex_map=map_with("planet", "2020"))
    (allocation,) = (order for order in play(game) if isinstance(order, orders.Allocate))
    flown = [event.manoeuvre for event in game.events(events.Moved) if event.unit == "a"]
    assert flown == list(allocation.course)
    assert game["a"].active
    assert game.book.range(game["a"].place, game["b"].place) <= 8


@pytest.mark.parametrize("scale", ["small", "mixed"])
def test_a_fighter_with_no_energy_form_closes_and_kills(scale):
    game = position(unit("a", "viper", "2022"), unit("b", "raider", "2010", speed=0), scale)
    play(game, turns=5)
    assert {event.family for event in game.events(events.Fired)} == {"flight"}
    assert game.battle.outcome.winner == "Blue"


def test_it_chases_a_ship_that_its_goal_names():
    runner = unit("b", MERIDIAN, "2018", speed=14)
    game = position(unit("a", "meridian-frigate", "2026", speed=14), runner, goals=(Goal("destroy", units=("b",)),))
    play(game, events.Announced)
    assert game["a"].speed > 14


def test_the_phasers_that_it_keeps_for_a_missile_are_ones_that_bear_on_it():
    game = position(unit("a", MERIDIAN, "2012", speed=0)).allocate(a=POWERED)
    incoming(game, 1, 6)
    fired = {shot.mount for shot in Captain().choose(game.battle.view("Blue"), game.battle.pending()).shots}
    forward = {mount.id for mount in game["a"].weapons if mount.weapon.startswith("phaser") and mount.covers(0)}
    assert fired and len(forward - fired) == 2


def test_it_draws_no_battery_to_reinforce_a_shield():
    form = first_form(position(unit("a", MERIDIAN, "2012", speed=0, readiness="cold"), unit("b", MERIDIAN, "2010")))
    reinforcing = [line for line in form if line == "general" or line.startswith("shield ")]
    assert not (form.get("batteries") and reinforcing)
    assert form["reserve shields"]
