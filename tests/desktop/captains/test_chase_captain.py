from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import FellBack
from desktop.captains.chase.drafts import first_draft, fitted
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.chase.orders import DeclareDecision, Join
from desktop.rules.chase.world import Declaration, Shot
from desktop.scenario.scenario import Goal
from tests.desktop.rules.chase.chasing import Chase, chase, duel, pursuit, rout, unit
from tests.support import stock


def played(setup, seed, *levels):
    battle = Battle.start(setup, seed)
    players = {side.name: Captain(level, seed) for side, level in zip(setup.scenario.sides, levels, strict=True)}
    for _ in fight(battle, players):
        assert list(battle.rules.broken_invariants(setup, battle.state.world)) == []
    assert not any(isinstance(event, FellBack) for event in battle.events)
    return battle.outcome


def declared(game):
    return Captain().choose(game.battle.view("Blue"), game.battle.pending()).declaration


def test_it_runs_from_all_when_it_must_escape():
    declaration = declared(pursuit("medium", "long", goals=(Goal("escape"),)))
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
