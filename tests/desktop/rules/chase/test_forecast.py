"""Forecasts against plain enumeration, and against the dice that the referee goes on to ask for."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.rules.chase import events, forecast, orders
from desktop.rules.chase.condition import condition_of
from desktop.rules.chase.dogfights import with_range
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.story import story
from desktop.rules.chase.world import Declaration, Reactions
from ship_sheets.craft_record import Record
from ship_sheets.dice_code import DiceCode as D
from tests.desktop.rules.chase.chasing import duel, firing, pursuit, rout, shots


def ways(dice):
    sums = Counter({0: 1})
    for _ in range(dice):
        sums = sum((Counter({total + face: n for total, n in sums.items()}) for face in range(1, 7)), Counter())
    return sums


def chance(dice, against, margin):
    pairs = product(ways(dice).items(), ways(against).items())
    return Fraction(sum(m * n for (a, m), (b, n) in pairs if a - b >= margin), 6 ** (dice + against))


def test_an_opposed_roll_leaves_three_ranges_open():
    game = duel("long")
    world = forecast.declared(game.world, {"a": Declaration("flee", push=True), "b": Declaration("close")})
    away, caught = chance(8, 3, 1), chance(3, 8, 1)
    assert forecast.range_chances(game.book, world, "a", "b") == {
        None: away,
        "medium": caught,
        "long": 1 - away - caught,
    }


def test_an_enemy_that_is_not_engaged_moves_as_it_likes():
    game = pursuit("medium", "medium")
    world = forecast.declared(game.world, {"a": Declaration("flee", "b"), "c": Declaration("close")})
    assert forecast.range_chances(game.book, world, "c", "a") == {"short": 1}


def test_each_later_shot_meets_less_evasion_and_pays_for_reactions():
    game = duel().reacts("a", "always").reacts("b", "always")
    world = forecast.declared(game.world, {"a": firing("b", "1", "1"), "b": firing("a")})
    first, second = forecast.shot_forecasts(game.book, world, "a")
    # Gunnery 4D and fire control 2D, less a second shot and one evasion; against 1D and piloting 5D, less its uses.
    assert (first.odds.hit, second.odds.hit) == (chance(4, 5, 10), chance(4, 4, 10))


def test_a_torpedo_out_of_range_has_no_chance():
    game = duel("medium")
    world = forecast.declared(game.world, {"a": firing("b", "2")})
    assert forecast.shot_forecasts(game.book, world, "a")[0].odds.hit == 0


def test_a_reaction_is_weighed_both_ways():
    game = duel().reacts("b", "ask", "ask").declare(a=firing("b"))
    asked = game.battle.pending()
    hits = [forecast.reaction_forecasts(game.book, game.world, asked, use)[0].odds.hit for use in (True, False)]
    assert hits == [chance(6, 6, 10), chance(6, 1, 10)]
    game.battle.apply(orders.React("b", False))
    asked = game.roll("b: evasion", 1, 4).battle.pending()
    (shot,) = forecast.reaction_forecasts(game.book, game.world, asked, True)
    assert (shot.odds.hit, shot.odds.shields) == (chance(6, 0, 14), chance(6, 0, 20))


@pytest.mark.parametrize("seed", range(12))
def test_the_referee_rolls_the_dice_that_were_foreseen(seed):
    battle, random = Battle.start(rout(), seed), Random(seed)
    for side in battle.setup.scenario.sides:
        battle.apply(orders.SetReactions(Reactions(*random.choices(["always", "never"], k=2))), side.name)
    world, declarations = battle.state.world, {}
    while battle.time.turn == 1 and isinstance(asked := battle.pending(), orders.DeclareDecision):
        order = battle.rules.sample(battle.view(asked.side), asked, random)
        declarations[order.unit] = order.declaration
        battle.apply(order)
    world, book = forecast.declared(world, declarations), Rulebook.of(battle.setup)
    for event in battle.events:
        if isinstance(event, events.RangeSettled):
            assert forecast.range_chances(book, world, event.unit, event.enemy)[event.after]
            world = with_range(world, event.unit, event.enemy, event.after)
        elif isinstance(event, events.Struck) and event.result != "no effect":
            break
        elif isinstance(event, events.Fired) and not world.ships[event.attack.unit].capital:
            ship = world.ships[event.attack.unit]
            if not {shot.target for shot in ship.declaration.shots} <= set(world.opponents(ship.id)):
                continue
            foreseen = forecast.shot_forecasts(book, world, event.attack.unit)
            (shot,) = (f for f in foreseen if (f.segment, f.attack.gun) == (event.time.impulse, event.attack.gun))
            evaded = (e for e in battle.events if isinstance(e, events.Evaded) and e.time == event.time)
            dodge = next((e.roll.code for e in evaded if e.unit == event.attack.target), D())
            assert (shot.gunnery, shot.dodge) == (event.roll.code, dodge)


def test_a_pilot_with_no_dice_left_does_not_pay_to_evade():
    game = duel().reacts("a", "always").declare(a=Declaration(shots=shots("b", *"111111")), b=firing("a"))
    game.roll("b: evasion", 1, 1).roll("a: evasion", 1, 1)
    assert len(game["a"].skill_uses) == 6


def test_the_story_has_no_dice_and_no_secrets():
    game = duel().hit(damage=10, hull=7)
    game.battle.apply(orders.Declare("a", Declaration("flee")))
    assert [line for _, line in story(game.battle.setup, game.battle.events)] == [
        "b takes on a at short range.",
        "a and b hold steady.",
        "a fires its Laser at b, and hits.",
        "The hit from a goes home: b is heavily damaged.",
    ]


def test_the_record_sheet_shows_what_damage_has_cost():
    ship = duel(a="capital").damaged("a", "heavy", systems_out=("thrusters", "hyperdrive"), guns_out=("1",))["a"]
    condition = condition_of(ship)
    codes = {name: code.now for name, code in Record(ship.craft, condition, rules="chase").codes().items()}
    assert codes == {"Speed": D(2), "Maneuver": D(0), "Hull": D(8), "Shields": D(0)}
    assert (len(condition.disabled), condition.hyperdrive, list(condition.problems(ship.craft))) == (6, "out", [])
