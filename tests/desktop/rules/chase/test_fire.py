from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import OverrideDice
from desktop.rules.chase import codes, events, odds, orders
from desktop.rules.chase.crew import declaring, stations
from desktop.rules.chase.world import Damage, Declaration, Reactions
from desktop.rules.common.fates import Status
from ship_sheets.dice_code import DiceCode as D
from tests.desktop.rules.chase.chasing import Chase, chase, duel, firing, pursuit, shots, unit
from tests.support import DESIGNS


@pytest.mark.parametrize(
    ("band", "gunnery", "shields", "dice"), [("short", 10, 20, 5), ("medium", 15, 15, 4), ("long", 20, 10, 3)]
)
def test_the_range_table(band, gunnery, shields, dice):
    game = duel(band).reacts("b", shields="always").declare(a=firing("b"))
    game.roll("b: evasion", 1, 3).roll("b: shields", 6, shields - 1).roll("a: Laser", 6, gunnery + 2)
    assert (game.world.time.turn, game.events(events.Struck)) == (2, [])
    game.declare(a=firing("b")).roll("b: evasion", 1, 3).roll("b: shields", 6, shields).roll("a: Laser", 6, gunnery + 3)
    game.roll("a: Laser damage", dice, 10).roll("b: hull and shields", 2 + 1, 11)
    assert game["b"].damage == Damage(shields_lost=1)


def test_a_reaction_costs_only_from_then_on_and_never_a_ships_code():
    game = duel().reacts("a", "always", "always")
    game.declare(a=Declaration("close", push=True, shots=shots("b")), b=Declaration("flee", shots=shots("a", *"11")))
    game.roll("a: Speed", 3 + 4, 30).roll("b: Speed", 3, 3)
    game.roll("b: evasion", 1, 1).roll("a: evasion", 1 + 3, 20).roll("a: Laser", 2 + 2, 4).roll("b: Laser", 2 + 3, 5)
    # Three dice of shields could not have made 20, so they were not tried.
    game.roll("a: evasion", 1 + 2, 3).roll("b: Laser", 2 + 3, 5)
    assert game["a"].skill_uses == ()


def test_one_evasion_serves_a_segment_but_each_attack_needs_a_shield_roll():
    game = pursuit("long", "long").reacts("a", "always", "always").declare(b=firing("a"), c=firing("a"))
    game.roll("a: evasion", 1 + 5, 7).roll("a: shields against b", 5, 10).roll("a: shields against c", 4, 9)
    game.roll("b: Laser", 6, 26).roll("c: Laser", 6, 27).roll("c: Laser damage", 3, 3).roll("a: hull", 2, 12)
    assert [shot.difficulty for shot in game.events(events.Fired)] == [27, 27]


def test_a_gunner_has_his_own_actions_and_works_the_shields():
    game = duel("long", "gunship").reacts("a", "always", "always").declare(a=firing("b"), b=firing("a"))
    game.roll("b: evasion", 1, 1).roll("a: evasion", 1 + 5, 30).roll("a: shields", 5, 5).roll("a: Laser", 2 + 3, 5)
    assert [each.gunner for each in stations(DESIGNS["dray-freighter"]).values()] == [1, 2]


def test_reactions_can_be_asked():
    game = duel("long").reacts("b", "ask", "ask").declare(a=firing("b"))
    assert game.battle.pending() == orders.EvadeDecision("Gold", "b")
    game.battle.apply(orders.React("b", False))
    assert game.roll("b: evasion", 1, 1).battle.pending() == orders.ShieldDecision("Gold", "b", 0)
    game.battle.apply(orders.React("b", True))
    game.roll("b: shields", 6, 6)


def test_torpedoes():
    game = duel("medium").declare(a=firing("b", "2"))
    assert "short range only" in game.events(events.ShotLapsed)[0].why
    game.declare(a=Declaration("close", shots=shots("b", "2"))).roll("b: evasion", 1, 2)
    game.roll("b: Speed", 3, 9).roll("a: Torpedo", 4 + 1, 20)
    assert [(shot.difficulty, shot.attack.hit) for shot in game.events(events.Fired)] == [(21, False)]
    game.reacts("b", shields="always").declare(a=firing("b", "2")).roll("b: evasion", 1, 1).roll("b: shields", 6, 20)
    assert (len(game.events(events.TorpedoStopped)), game.world.time.turn) == (1, 4)
    with pytest.raises(IllegalOrder, match="no rounds left"):
        game.declare(a=firing("b", "2"))


@pytest.mark.parametrize(
    ("damage", "hull", "result"),
    [
        *((5, 11, "no effect"), (5, 10, "light"), (9, 10, "light"), (10, 10, "heavy"), (19, 10, "heavy")),
        *((20, 10, "severe"), (29, 10, "severe"), (30, 10, "destroyed")),
    ],
)
def test_damage_bands(damage, hull, result):
    assert duel().hit(damage, hull).events(events.Struck)[0].result == result


def test_with_the_switch_every_hit_tells():
    assert duel(options=("every hit tells",)).hit(5, 12)["b"].damage.ionized


def test_an_ionized_ship_loses_the_next_round_only():
    game = duel().hit(9, 10)
    game.declare(a=Declaration("flee", shots=shots("b"))).roll("a: Laser", 6, 14)
    assert [each.unit for each in game.events(events.Idled)] == ["b"]
    assert game.events(events.Fired)[-1].difficulty == 15
    assert game["b"].damage == Damage()


def test_heavy_damage_takes_a_die_from_four_codes():
    ship = duel().hit(10, 10)["b"]
    pools = codes.speed_code, codes.maneuver_code, codes.shield_code, lambda s: codes.hull_pool(s, True)
    assert [pool(ship) for pool in pools] == [D(2), D(0), D(0), D(2)]
    assert codes.gunnery_pool(ship, stations(ship.craft)["1"]) == D(4 + 1)


@pytest.mark.parametrize(
    ("was", "damage", "now"),
    [
        *(("heavy", 10, "severe"), ("heavy", 20, "severe"), ("severe", 10, "dead in space")),
        *(("severe", 20, "destroyed"), ("dead in space", 10, "destroyed"), ("severe", 9, "severe")),
    ],
)
def test_damage_adds_up(was, damage, now):
    game = duel().damaged("b", was).hit(damage, 10)
    assert game["b"].damage.level == now
    assert ("which system" in getattr(game.battle.pending(), "purpose", "")) == (was == "heavy")


@pytest.mark.parametrize(
    ("face", "out"), list(enumerate(["drives", "navigation", "hyperdrive", None, "shields", "thrusters"], 1))
)
def test_severe_damage_puts_a_system_out(face, out):
    ship = duel().hit(20, 10).roll("b: which system", 1, face)["b"]
    assert (ship.damage.systems_out, ship.damage.guns_out) == (((out,), ()) if out else ((), ("1",)))
    assert (bool(codes.why_no_speed(ship)), bool(codes.why_no_evasion(ship))) == (face == 1, face == 6)


def test_fire_in_a_segment_is_simultaneous():
    game = duel().declare(a=firing("b"), b=firing("a")).roll("b: evasion", 1, 1).roll("a: evasion", 1, 1)
    game.roll("a: Laser", 6, 30).roll("b: Laser", 6, 30)
    game.roll("a: Laser damage", 5, 30).roll("b: hull", 2, 2).roll("b: Laser damage", 5, 30).roll("a: hull", 2, 2)
    assert {ship.status for ship in game.world.ships.values()} == {Status.DESTROYED}
    assert game.battle.outcome.winner is None


def test_a_capital_ship_fires_a_broadside_in_each_segment_of_its_dogfight():
    game = duel(a="capital").declare(a=firing("b", *"12"), b=firing("a", *"11"))
    for _ in range(2):
        game.roll("b: evasion", 1, 1).roll("a: evasion", 1, 1)
        game.roll("a: Laser", 6, 11).roll("a: Laser", 6, 6).roll("b: Laser", 5, 5)
        game.roll("a: Laser damage", 5 + 2, 7).roll("b: hull", 2, 12)
    assert game.world.time.turn == 2


def test_other_dogfights_give_a_capital_ship_no_more_broadsides():
    setup = chase([unit("a", "capital"), unit("x")], [unit("b", "capital"), unit("y")])
    game = Chase(setup)
    game.battle = Battle.start(setup, 1)
    for side in ("Blue", "Gold"):
        game.battle.apply(orders.SetReactions(Reactions("never", "never")), side)
    game.battle.apply(OverrideDice((1,) * 60))
    game.declare(a=firing("b"), x=firing("y", *"111"))
    assert Counter(shot.attack.unit for shot in game.events(events.Fired)) == {"a": 1, "x": 3}
    assert "(set by the game master)" in game.log()[-2]


def test_the_game_master_sets_damage():
    game = duel().damaged("a", "severe", systems_out=("drives",), guns_out=("2",))
    assert game.log()[-1] == "Game master: a is now severely damaged, drives out, Torpedo out."
    with pytest.raises(IllegalOrder, match="drives of a are out"):
        game.declare(a="flee")
    with pytest.raises(IllegalOrder, match="0 to 1 dice"):
        game.damaged("a", shields_lost=2)
    assert game.damaged("b", "destroyed").battle.outcome.winner == "Blue"


def sums(dice):
    return {total: Fraction(n, 6**dice) for total, n in Counter(map(sum, product(range(1, 7), repeat=dice))).items()}


def chance(holds, *dice):
    total = Fraction(0)
    for rolls in product(*(sums(n).items() for n in dice)):
        if holds(*(roll for roll, _ in rolls)):
            weight = Fraction(1)
            for _, p in rolls:
                weight *= p
            total += weight
    return total


def test_speed_odds_agree_with_enumeration():
    game = duel().damaged("b", "heavy")
    a, b = game["a"], game["b"]
    assert odds.speed_odds(a, b) == tuple(chance(op, 3, 2) for op in (int.__gt__, int.__eq__, int.__lt__))
    assert odds.outrun_chance(a, [a, b]) == chance(lambda own, x, y: own > max(x, y), 3, 3, 2)
    pushing = declaring(b, Declaration("flee", push=True, shots=shots("a", *"111")))
    assert odds.speed_odds(pushing, a).win == chance(int.__gt__, 2 + 2, 3)


def test_shot_odds_agree_with_enumeration():
    game = duel()
    a, b = game["a"], game["b"]
    found = odds.shot_odds(game.book, a, "1", b, "medium")
    hit, angled = chance(lambda x, y: x >= 15 + y, 6, 6), chance(lambda x: x >= 15, 5)
    assert (found.hit, found.shields, sum(found.results.values())) == (hit, angled, hit)
    bands = {
        "no effect": lambda d, h: 2 * d < h,
        "light": lambda d, h: h <= 2 * d and d < h,
        "heavy": lambda d, h: h <= d < 2 * h,
        "severe": lambda d, h: 2 * h <= d < 3 * h,
        "destroyed": lambda d, h: d >= 3 * h,
    }
    assert found.results == {
        r: hit * (angled * chance(f, 4, 3) + (1 - angled) * chance(f, 4, 2)) for r, f in bands.items()
    }
    torpedo = odds.shot_odds(game.book, a, "2", b, "short", evasion=2)
    assert torpedo.hit == chance(lambda x, speed: x >= 12 + speed, 5, 3) * chance(lambda x: x < 20, 6)
    assert odds.shot_odds(game.book, a, "2", b, "medium").hit == 0
