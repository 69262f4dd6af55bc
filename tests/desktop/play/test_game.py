from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, Overridden, RollDecision, UseOwnDice
from desktop.database.connection import StorageError
from desktop.errors import Refusal
from desktop.exchange.journal import digest
from desktop.play.game import Game
from desktop.play.match import play_out
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Manoeuvre, Shot
from desktop.space.altitude import Place
from tests.desktop.rules.impulse.fleet import forces
from tests.support import DESIGNS, MERIDIAN, POWERED, arena, form, lost, stock, unit

COMPUTERS = {"Blue": "captain", "Gold": "captain"}
HOT_SEAT = {"Blue": "human", "Gold": "human"}


def in_range(library, own_dice=False):
    """A hot-seat game, halted at the first fire step with the ships two hexes apart."""
    setup = arena(unit("a", MERIDIAN, "2020"), unit("b", MERIDIAN, "2018", "D"))
    game = Game.start(library.battles, setup, HOT_SEAT, 3, own_dice)
    for name in "ab":
        game.apply(orders.Allocate(name, form(life_support=1, movement=4, **POWERED)))
    game.apply(orders.Advance())
    return game


def shoot(game, *mounts):
    game.apply(orders.Fire(tuple(Shot("a", mount, "b") for mount in mounts)), "Blue")
    return game.apply(orders.Fire())


def shots(game):
    return [event for event in game.battle.events if isinstance(event, events.Fired)]


def test_closing_and_reopening_at_every_decision_gives_the_same_battle(library):
    game = Game.start(library.battles, stock("fighter-duel"), COMPUTERS, 4)
    while game.computer_is_asked:
        game.play_computer()
        game = Game(library.battles, game.id)
    straight = play_out(stock("fighter-duel"), 4, ["captain"] * 2).journal.battle_after()
    assert digest(game.battle.events) == digest(straight.events)
    assert library.battles.summaries()[0].result == straight.outcome.headline


def test_opening_and_replay_run_no_rule(library, monkeypatch):
    battle_id = library.battles.add(play_out(stock("fighter-duel"), 4, ["captain"] * 2))
    monkeypatch.delattr(ImpulseReferee, "put")
    journal = Game(library.battles, battle_id).journal
    times = [journal.battle_after(count).time for count in range(1, len(journal.entries) + 1)]
    assert times == [entry.time for entry in journal.entries]


def test_editing_and_deleting_a_design_leaves_its_battle_alone(library):
    game = Game.start(
        library.battles, library.setup("viper-vs-raiders"), {"Colonial": "captain", "Cylon": "captain"}, 1
    )
    library.designs.save(replace(DESIGNS["viper"], name="Changed", top_speed=2))
    library.designs.delete("raider")
    reopened = Game(library.battles, game.id)
    reopened.play_computer()
    assert reopened.battle.setup == stock("viper-vs-raiders")


def test_undo_takes_back_orders_as_far_as_the_last_reveal(library):
    game = in_range(library)
    game.undo()
    announced = game.battle.state
    game.apply(orders.SetCourse("a", (Manoeuvre.TURN_LEFT,)))
    game.apply(orders.Advance("turn end"))
    game.undo()
    game.undo()
    assert game.battle.state == Game(library.battles, game.id).battle.state == announced
    with pytest.raises(IllegalOrder, match="last roll or reveal"):
        game.undo()


def test_undo_stops_at_dice_and_at_a_round_of_held_fire(library):
    for mounts in ("1", ""):
        game = in_range(library)
        shoot(game, *mounts)
        assert game.undo_refusal()


def test_undo_takes_the_computers_replies_with_it(library):
    game = Game.start(library.battles, stock("fighter-duel"), {"Blue": "human", "Gold": "captain"}, 1)
    game.apply(orders.Allocate("blue", form(life_support=0.5, movement=1)))
    game.play_computer()
    before = game.battle.state, list(game.battle.events)
    game.apply(orders.Advance())
    while game.computer_is_asked:
        game.play_computer()
    game.undo()
    assert (game.battle.state, game.battle.events) == before


def test_the_same_order_draws_the_same_dice_after_a_game_masters_undo_and_a_reload(library):
    game = in_range(library)
    first = shoot(game, "1", "2", "3")
    game.undo_as_game_master()
    game.undo_as_game_master()
    game = Game(library.battles, game.id)
    assert not shots(game)
    assert shoot(game, "1", "2", "3") == first
    assert sum(isinstance(event, Overridden) for event in game.battle.events) == 2


def test_overriding_a_past_roll_changes_that_roll_alone_and_marks_it(library):
    game = in_range(library)
    shoot(game, "1", "2", "3")
    before = [shot.roll.total for shot in shots(game)]
    face = before[1] % 6 + 1
    game.override_roll(shots(game)[1].roll, (face,))
    game = Game(library.battles, game.id)
    assert [shot.roll.total for shot in shots(game)] == [before[0], face, before[2]]
    assert "set by the game master" in game.battle.describe(shots(game)[1]).text
    by_face = dict(enumerate((7, 6, 5, 4, 4, 3), 1))
    assert game.battle.state.world.ships["b"].sheet.damage.shields[0] == sum(by_face[s.roll.total] for s in shots(game))


def test_overrides_of_position_and_damage_are_checked_and_logged(library):
    game = in_range(library)
    for order, reason in (
        (orders.OverridePosition("a", Place.named("4399"), 0), "off the map"),
        (orders.OverridePosition("a", Place.named("0101@3"), 0), "no altitude"),
        (orders.OverrideDamage("a", lost(lab=5)), "0 to 4 lab"),
    ):
        with pytest.raises(IllegalOrder, match=reason):
            game.apply(order)
    moved = game.apply(orders.OverridePosition("a", Place.named("0505"), 2))
    harmed = game.apply(orders.OverrideDamage("b", lost(weapons="A", lab=1)))
    assert [game.battle.describe(event).text for event in (*moved, *harmed)] == [
        "Game master: a is moved from 2020 to 0505, facing C.",
        "Game master: the sheet of b is changed: lab from 4 to 3, Photon A (FA) destroyed.",
    ]


def test_own_dice_are_asked_for_checked_and_survive_a_reload_mid_volley(library):
    game = in_range(library, own_dice=True)
    shoot(game, "1", "2")
    assert game.battle.pending() == RollDecision("Blue", 1, 6, "Phaser-1 #1 of a at b")
    for faces, reason in (((7,), "1 to 6, not 7"), ((1, 2), "enter 1, not 2"), ((), "enter 1, not 0")):
        with pytest.raises(IllegalOrder, match=reason):
            game.apply(EnterDice(faces))
    game.apply(EnterDice((1,)))
    game = Game(library.battles, game.id)
    game.apply(EnterDice((6,)))
    assert [shot.damage for shot in shots(game)] == [7, 3]
    game.override_roll(shots(game)[1].roll, (2,))
    assert [shot.damage for shot in shots(game)] == [7, 6]


def test_the_referee_can_take_the_dice_back_mid_roll(library):
    game = in_range(library, own_dice=True)
    shoot(game, "1")
    game.apply(UseOwnDice(False))
    assert shots(game)[0].roll.source == "seeded"


def test_a_branch_keeps_the_past_takes_fresh_dice_and_leaves_the_original(library):
    game = Game(library.battles, library.battles.add(play_out(stock("cruiser-duel"), 4, ["captain"] * 2)))
    branch = game.branch(2, "What if")
    past = game.journal.battle_after(game.journal.turn_starts()[2])
    assert (branch.battle.state.world, branch.battle.events[:-1]) == (past.state.world, past.events)
    assert (branch.battle.time, branch.saved.name) == ((2, 0), "What if")
    assert branch.battle.state.dice.seed != 4
    branch.play_computer()
    assert Game(library.battles, game.id).battle.state == game.battle.state


def test_a_branch_from_turn_one_keeps_the_players_seated(library):
    assert all(pace.breaks for pace in in_range(library).branch(1, "Again").battle.state.world.pace.values())


def test_two_windows_cannot_overwrite_each_other(library):
    one = in_range(library)
    other = Game(library.battles, one.id)
    # The number of orders is the same again after this, so a count alone would not notice.
    one.undo()
    one.apply(orders.Advance("turn end"))
    with pytest.raises(StorageError, match="another window"):
        other.apply(orders.Advance())
    assert Game(library.battles, one.id).battle.state == one.battle.state


@pytest.mark.parametrize(("pragma", "cause"), [("query_only=1", "readonly"), ("max_page_count=1", "full")])
def test_an_order_that_cannot_be_stored_does_not_count(library, pragma, cause):
    game = Game.start(library.battles, stock("cruiser-duel"), COMPUTERS, 1)
    with library.engine.connect() as connection:
        connection.exec_driver_sql(f"PRAGMA {pragma}")
    with pytest.raises(StorageError, match=cause):
        while True:
            acknowledged = game.battle.state
            game.play_computer()
    assert game.battle.state is acknowledged
    library.engine.dispose()
    assert Game(library.battles, game.id).battle.state == acknowledged
    game.play_computer()


def test_undo_stops_once_the_call_for_dice_has_shown_who_fires(library):
    game = in_range(library, own_dice=True)
    shoot(game, "1")
    assert game.undo_refusal()


def test_undo_stops_at_the_end_of_the_battle_which_opens_the_log(library):
    game = in_range(library)
    game.apply(Concede(), "Blue")
    assert game.undo_refusal()


def squadron(library, **setup):
    """Two ships a side, in range of each other."""
    blue = [unit("a", "arsenal", "2020"), unit("c", "cruiser", "2120")]
    gold = [unit("b", "cruiser", "2018", "D"), unit("d", "cruiser", "2118", "D")]
    return Game.start(library.battles, forces(blue, gold, **setup), HOT_SEAT, 3)


def forms(*names):
    return [orders.Allocate(name, form(life_support=1, movement=4, **POWERED)) for name in names]


def test_grouped_orders_count_all_or_not_at_all_and_are_undone_together(library):
    game = squadron(library)
    start = game.battle.state
    for group, reason in (
        (forms("a", "a"), "has filed"),
        (forms("a", "c", "b"), "for Gold, not Blue"),
        ([], "no order"),
    ):
        with pytest.raises(IllegalOrder, match=reason):
            game.apply_all(group)
        assert game.battle.state == Game(library.battles, game.id).battle.state == start
    game.apply_all(forms("a", "c"))
    game = Game(library.battles, game.id)
    game.undo()
    assert game.battle.state == start


def test_undo_passes_over_what_the_computer_did_for_a_delegated_unit(library):
    game = squadron(library)
    start = game.battle.state
    game.apply(orders.Delegate(("c",), True))
    game.play_computer()
    assert (game.computer_is_asked, game.battle.pending().units) == (False, ("a",))
    game.undo()
    assert game.battle.state == start


def test_overriding_a_roll_replays_a_grouped_order_for_the_side_that_gave_it(library):
    game = squadron(library)
    game.apply_all(forms("a", "c"))
    game.apply_all(forms("b", "d"))
    game.apply(orders.Advance())
    game.apply(orders.OverrideDamage("a", lost(weapons="PQDMNH")))
    game.apply(orders.OverrideDamage("c", lost(weapons="PQD")))
    assert game.battle.pending().side == "Blue"
    game.apply_all([orders.SetCourse("b", (Manoeuvre.AHEAD,)), orders.Fire((Shot("b", "P", "a"),))], "Gold")
    game.override_roll(shots(game)[0].roll, (6,))
    assert [(shot.shot.unit, shot.damage) for shot in shots(game)] == [("b", 3)]


def test_undo_stops_once_a_queued_launch_or_a_plotted_step_has_been_seen(library):
    game = squadron(library)
    game.apply_all(forms("a", "c"))
    game.apply_all(forms("b", "d"))
    game.apply(orders.Launch("a", "N", "b"))
    assert not game.undo_refusal()
    game.apply(orders.Advance())
    assert game.undo_refusal()
    game = squadron(library, options=("preplotted movement",))
    game.apply_all(forms("a", "c"))
    game.apply_all(forms("b", "d"))
    game.apply(orders.Advance("turn end"))
    assert game.undo_refusal()


def test_a_damaged_earlier_entry_is_refused_when_play_goes_back_to_it(library):
    game = squadron(library)
    game.apply_all(forms("a", "c"))
    game.apply(forms("b")[0])
    game.journal.entries[-2].change.append((["world", "ships", "a", "aboard"], "nobody"))
    before = game.battle.state
    with pytest.raises(Refusal, match="not in the battle"):
        game.undo()
    assert game.battle.state == before
