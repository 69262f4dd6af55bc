from collections import Counter
from dataclasses import replace

import pytest

from desktop.battle.table_orders import FellBack
from desktop.captains.levels import Captain
from desktop.captains.orders import computer_orders, fight
from desktop.errors import Refusal
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.world import Manoeuvre
from desktop.scenario.maps import Spot
from tests.desktop.captains.players import Fleeing, Idle, fought, happened
from tests.support import MERIDIAN, POWERED, SCENARIOS, SKIRMISHES, Fight, arena, form, stock, unit


def test_the_viper_wins_between_30_and_70_percent():
    winners = Counter(fought("viper-vs-raiders", seed).outcome.winner for seed in range(30))
    assert 9 <= winners["Colonial"] <= 21


@pytest.mark.parametrize("scenario", SKIRMISHES)
@pytest.mark.parametrize("coward", [Idle(), Fleeing()], ids=["idle", "fleeing"])
def test_fleeing_at_once_or_sitting_idle_never_wins(scenario, coward):
    for seat, side in enumerate(SCENARIOS[scenario].sides):
        battle = fought(scenario, seat, *(coward if n == seat else "captain" for n in range(2)))
        assert battle.outcome.winner not in (None, side.team)
        assert not happened(battle, FellBack)


@pytest.mark.parametrize("scenario", SKIRMISHES)
def test_captains_close_and_fire_and_never_crash_stray_or_fall_back(scenario):
    for seed in range(100, 102):
        battle = fought(scenario, seed)
        assert len({battle.state.world.ships[e.shot.unit].side for e in happened(battle, events.Fired)}) == 2
        for left in happened(battle, events.LeftPlay):
            assert "crashes" not in left.cause
            assert "edge" not in left.cause or battle.state.world.ships[left.unit].crippled
        assert not happened(battle, FellBack)


@pytest.mark.parametrize("scenario", ["fighter-duel", "cruiser-duel"])
def test_the_captain_beats_random_orders(scenario):
    assert sum(fought(scenario, seed, "random", "captain").outcome.winner == "Gold" for seed in range(6)) >= 5


@pytest.mark.parametrize("scenario", ["fighter-duel", "cruiser-duel"])
def test_the_duels_are_exact_mirrors(scenario):
    (one,), (other,) = (side.units for side in SCENARIOS[scenario].sides)
    opposite = Spot(43 - one.at.x, 31 - one.at.y, -one.at.level)
    assert replace(one, id=other.id, name=other.name, at=opposite, heading=(one.heading + 180) % 360) == other
    assert not SCENARIOS[scenario].map.bodies


def test_the_captain_dives_to_an_enemy_below():
    battle = Fight(
        arena(unit("a", "viper", "2025@8"), unit("b", "shuttle", "2010", speed=0), options=("altitude",))
    ).battle
    for _ in fight(battle, {"Blue": Captain(), "Gold": Idle()}):
        pass
    assert sum(event.manoeuvre is Manoeuvre.DIVE for event in happened(battle, events.Moved)) >= 6
    assert battle.outcome.winner == "Blue"


def test_the_captain_holds_a_long_shot_and_takes_a_close_one():
    for at, fires in (("2005", False), ("2018", True)):
        duel = Fight(arena(unit("a", MERIDIAN, "2020"), unit("b", MERIDIAN, at))).allocate(a=POWERED, b=POWERED)
        assert bool(Captain().choose(duel.battle.view("Blue"), duel.battle.pending()).shots) is fires


def test_the_other_sides_secrets_change_nothing_that_the_captain_does():
    played = []
    for secrets in ({}, {"tube_A": 2, "shield_1": 9, "het": 5}):
        duel = Fight(stock("cruiser-duel"))
        duel.battle.apply(orders.Allocate("blue", form(life_support=1, movement=8, **POWERED, **secrets)))
        given = []
        for side, order, _ in fight(duel.battle, {"Blue": Idle(), "Gold": Captain()}):
            if duel.events(events.Fired) or duel.battle.time.turn > 1:
                break
            given += [order] * (side == "Gold")
        played.append(given)
    assert len(played[0]) > 10
    assert played[0] == played[1]


class Throwing:
    def choose(self, view, decision):
        raise RuntimeError("no idea")


class Stalling:
    def choose(self, view, decision):
        return orders.PickOwnDamage(False)


class Cheating:
    def choose(self, view, decision):
        return orders.Move("gold", Manoeuvre.AHEAD)


@pytest.mark.parametrize("player", [Throwing(), Stalling(), Cheating()], ids=lambda player: type(player).__name__)
def test_a_player_that_fails_gets_a_safe_order_and_the_log_says_so(player):
    battle = fought("fighter-duel", 1, player, "captain")
    assert battle.outcome.winner == "Gold"
    assert "The captain of Blue failed" in battle.describe(happened(battle, FellBack)[0]).text


def test_a_player_is_given_the_options_that_its_standing_order_leaves():
    class Whirling:
        def choose(self, view, decision):
            offered.append(decision.options)
            return orders.Move("a", decision.options[0]) if offered[1:] else orders.HighEnergyTurn("a", 3)

    game, offered = Fight(arena(unit("a", "viper", "2020"), unit("b", "viper", "2005"))), []
    game.allocate(a={"movement": 4, "het": "5/2"}).until_move("a")
    list(computer_orders(game.battle, Whirling()))
    assert [Manoeuvre.TURN_LEFT in options for options in offered] == [True, False]


def test_other_levels_are_refused():
    with pytest.raises(Refusal, match=r"“ace” does not exist.*random, cadet, captain, admiral"):
        Captain("ace")
