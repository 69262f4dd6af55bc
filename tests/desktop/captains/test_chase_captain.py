from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import FellBack
from desktop.captains.chase.drafts import first_draft, fitted
from desktop.captains.chase.reasons import reason
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.dice.dice import Dice
from desktop.rules.chase.orders import DeclareDecision, EvadeDecision, Join, React, ShieldDecision
from desktop.rules.chase.world import Declaration, Reactions, Shot
from desktop.scenario.scenario import Goal
from tests.desktop.rules.chase.chasing import Chase, chase, duel, firing, pursuit, rout, unit
from tests.support import stock

LEVELS = "cadet", "captain", "admiral"


def played(setup, seed, *levels):
    battle = Battle.start(setup, seed)
    players = {side.name: Captain(level, seed) for side, level in zip(setup.scenario.sides, levels, strict=True)}
    for _ in fight(battle, players):
        assert list(battle.rules.broken_invariants(setup, battle.state.world)) == []
    assert not any(isinstance(event, FellBack) for event in battle.events)
    return battle.outcome


def declared(game, level="captain"):
    return Captain(level).choose(game.battle.view("Blue"), game.battle.pending()).declaration


@pytest.mark.parametrize("level", LEVELS)
def test_it_runs_from_all_when_it_must_escape(level):
    declaration = declared(pursuit("medium", "long", goals=(Goal("escape"),)), level)
    assert (declaration.course, declaration.engage, declaration.push) == ("flee", None, True)


def test_it_torpedoes_a_helpless_capital_ship():
    declaration = declared(duel(b="capital").damaged("b", "dead in space"))
    assert (declaration.course, {shot.gun for shot in declaration.shots}) == ("close", {"2"})


def test_it_beats_random_play_in_a_mirror_match():
    setup = duel("medium", may_disengage=False).battle.setup
    blue, gold = setup.scenario.sides
    setup = replace(setup, scenario=replace(setup.scenario, sides=(blue, replace(gold, may_disengage=False))))
    winners = [played(setup, seed, "captain", "random").winner for seed in range(20)]
    assert winners.count("Blue") > 2 * winners.count("Gold")


@pytest.mark.parametrize("name", ["run-for-the-jump", "broadsides-at-karrow", "rout"])
def test_captains_finish_without_the_fallback(name):
    setup = rout() if name == "rout" else stock(name)
    assert played(setup, 1, *["captain"] * len(setup.scenario.sides))


def test_a_frail_fighter_still_fires():
    battle = Battle.start(stock("broadsides-at-karrow"), 1)
    asked = DeclareDecision("Tithe Patrol", ("midge-1",))
    assert Captain().choose(battle.view(asked.side), asked).declaration.shots


def test_a_fighter_does_not_draw_a_capital_ship_off_alone():
    gold = [unit("big", "capital", against="a"), unit("small", against="a")]
    game = Chase(chase([unit("a"), unit("late", arrives=2)], gold)).damaged("big", "severe", guns_out=("1", "2"))
    asked = game.declare().battle.pending()
    assert Captain().choose(game.battle.view("Blue"), asked) == Join("late", "small")


def test_a_draft_keeps_what_it_can_of_a_declaration():
    game = pursuit("long", "medium")
    wish = Declaration("close", "gone", True, (Shot("2", "b"), Shot("1", "gone")))
    assert fitted(game.world, game["a"], wish) == Declaration("close", "c", True, (Shot("1", "c"),))
    game.damaged("a", "severe", systems_out=("drives",), guns_out=("1",))
    assert fitted(game.world, game["a"], wish) == Declaration("hold", "c")


def test_in_a_chase_the_first_drafts_fly_hard():
    game = pursuit("medium", "long", goals=(Goal("escape"),))
    drafts = [first_draft(game.book, game.world, game[name]) for name in "ab"]
    assert drafts == [
        Declaration("flee", None, True, (Shot("1", "b"),)),
        Declaration("close", None, True, (Shot("1", "a"),)),
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_it_withdraws_when_severely_damaged(level):
    assert declared(duel(), level).course != "flee"
    assert declared(duel().damaged("a", "severe"), level).course == "flee"


@pytest.mark.parametrize("level", LEVELS[1:])
def test_fire_is_concentrated_on_the_enemy_that_cannot_evade(level):
    assert {shot.target for shot in declared(pursuit("short", "short").damaged("c", ionized=True), level).shots} == {
        "c"
    }


@pytest.mark.parametrize("level", LEVELS)
def test_shields_are_angled_against_a_torpedo(level):
    game = duel(a="gunship").reacts("a", shields="ask").declare(b=firing("a", "2")).roll("a: evasion", 1, 1)
    assert isinstance(asked := game.battle.pending(), ShieldDecision)
    assert Captain(level).choose(game.battle.view("Blue"), asked) == React("a", True)


def test_an_admiral_keeps_its_dice_for_its_own_shots_when_a_shot_cannot_hurt():
    game = duel("long", b="gunship").reacts("a", evade="ask")
    state, tough = (
        game.battle.state,
        replace(game["a"], craft=replace(game["a"].craft, hull=game["a"].craft.hull.plus(12))),
    )
    game.battle.state = replace(state, world=game.world.with_ship(tough))
    asked = game.declare(a=firing("b"), b=firing("a")).roll("b: evasion", 1, 1).battle.pending()
    assert isinstance(asked, EvadeDecision)
    assert [Captain(level).choose(game.battle.view("Blue"), asked).use for level in LEVELS] == [True, True, False]


@pytest.mark.parametrize("level", LEVELS)
def test_every_order_has_a_reason_and_owes_nothing_to_secrets_or_dice(level):
    blue, gold = [unit("a"), unit("late", arrives=2)], [unit("b", "gunship", against="a", range="medium")]
    battle = Battle.start(chase(blue, gold, turn_limit=2), 3)
    while asked := battle.pending():
        world, order = battle.state.world, Captain(level).choose(battle.view(asked.side), asked)
        for enemy in [each for each in world.active() if each.side != asked.side]:
            secret = Declaration("flee") if world.segment == "piloting" else enemy.declaration
            world = world.with_ship(replace(enemy, declaration=secret, reactions=Reactions("never", "never")))
        other = Battle(battle.setup, replace(battle.state, world=world, dice=Dice(99)))
        assert Captain(level, 5).choose(other.view(asked.side), asked) == order
        assert reason(battle.view(asked.side), asked, order).endswith(".")
        battle.apply(order)
