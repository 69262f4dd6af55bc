"""A companion in the library."""

from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import EnterDice, RollDecision
from desktop.errors import Refusal
from desktop.play.companion import CompanionGame, open_stored, start_companion
from desktop.play.exporting import export, find
from desktop.play.importing import import_file
from desktop.play.papers.companion import CLERK
from desktop.rules.impulse.companion.forces import PAPER_FORMS, Muster, Recruit, reserves
from desktop.rules.impulse.companion.records import Call, CallSpeeds, DeclareResult, Strike, TakeVolleys
from desktop.rules.impulse.orders import Advance
from ship_sheets.systems import System
from tests.support import DESIGNS, HARROW, MERIDIAN, lost

NAME = "=Épée <b>& 大和"
VOLLEY = TakeVolleys((Strike("epee-b", 40, 2),))


@pytest.fixture
def game(library):
    return started(library)


def started(library, own_dice=False):
    muster = Muster((Recruit.of("Blue", DESIGNS[MERIDIAN], NAME),), options=(PAPER_FORMS,))
    game = start_companion(library, muster, own_dice)
    game.apply(CallSpeeds((Call("epee-b", 12),)))
    return game


def test_undo_crosses_rolls_and_the_same_entry_draws_the_same_dice(library, game):
    before, first = game.battle.state, game.apply(VOLLEY)
    game.apply(DeclareResult("Opponent"))
    assert library.battles.summaries()[0].result == "Victory for Opponent"
    game = open_stored(library.battles, game.id)
    game.undo()
    game.undo()
    assert (game.battle.state, library.battles.summaries()[0].result) == (before, None)
    assert game.apply(VOLLEY) == first
    game.undo()
    game.undo()
    with pytest.raises(IllegalOrder, match="Nothing has been entered"):
        game.undo()


def test_own_dice_are_taken_back_one_by_one_until_the_volley_is_done(library):
    game = started(library, own_dice=True)
    before = game.battle.state
    game.apply(TakeVolleys((Strike("epee-b", 2, internal=True),)))
    game.apply(EnterDice((1, 1)))
    game.undo()
    game.apply(EnterDice((3, 3)))
    game.apply(EnterDice((4, 4)))
    assert game.battle.state.world.ships["epee-b"].sheet.damage == lost(forward_hull=1, aft_hull=1)
    game.undo_one_answer()
    assert isinstance(game.battle.pending(), RollDecision)
    game.apply(EnterDice((4, 4)))
    game.undo()
    assert game.battle.state == before


def test_it_goes_to_a_file_and_back(library, game, tmp_path):
    game.apply(VOLLEY)
    export(library, find(library, f"battle-{game.id}"), tmp_path / "table.json", print)
    again = open_stored(library.battles, import_file(library, tmp_path / "table.json").battles[0])
    assert isinstance(again, CompanionGame)
    assert (again.battle.state, again.humans, again.saved.name) == (game.battle.state, ["Blue"], f"Companion: {NAME}")
    assert [unit.name for unit in CLERK.in_battle(again.battle.setup, again.battle.state.world, []) if unit.sheet] == [
        NAME
    ]


def test_a_ship_joins_later_and_undo_leaves_it_in_reserve(library, game):
    game.apply(VOLLEY)
    edited = replace(DESIGNS[MERIDIAN], boxes={**DESIGNS[MERIDIAN].boxes, System.LAB: 9})
    larger = game.with_ship(Recruit.of("Blue", edited, "Late", 6))
    assert [each.id for each in library.battles.summaries()] == [larger.id]
    ships = open_stored(library.battles, larger.id).battle.state.world.ships
    assert ships["epee-b"] == game.battle.state.world.ships["epee-b"]
    assert (ships["late"].speed, ships["late"].design.count(System.LAB)) == (6, 9)
    larger.undo()
    larger = open_stored(library.battles, larger.id)
    larger.apply(Advance("turn end"))
    assert "late" in [ship.id for ship in reserves(larger.battle.state.world)]
    assert larger.battle.pending().units == ("epee-b",)


def test_a_ship_that_cannot_join_loses_nothing(library, game):
    with pytest.raises(Refusal, match="Two ships"):
        game.with_ship(Recruit.of("Blue", DESIGNS[HARROW], NAME))
    open_stored(library.battles, game.id).apply(VOLLEY)
    with pytest.raises(Refusal, match="another window"):
        game.with_ship(Recruit.of("Blue", DESIGNS[HARROW], "Late"))
    assert [each.id for each in library.battles.summaries()] == [game.id]
