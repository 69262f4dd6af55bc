"""Levels, hints, and a window that stays safe while the computer thinks."""

import multiprocessing

import pytest

from desktop.battle.records import HUMAN
from desktop.battle.table_orders import FellBack
from desktop.rules.impulse import orders
from tests.support import stock
from tests.ui.player import Key, Modifier
from ui.preferences import settings


def test_the_level_is_described_and_remembered_and_a_rematch_keeps_the_seats(player):
    commands = player.window.commands
    commands.choose_players(stock("fighter-duel"))
    choice = player.dialog.players["Gold"]
    assert choice.currentData() == "captain"
    player.qtbot.keyClick(choice, Key.Key_Up)
    assert "rules of thumb" in choice.toolTip()
    player.click(player.dialog.submit_button)
    assert player.table.game.saved.players == {"Blue": HUMAN, "Gold": "cadet"}
    commands.choose_players(stock("cruiser-duel"))
    assert [each.currentData() for each in player.dialog.players.values()] == [HUMAN, "cadet"]
    player.dialog.reject()
    player.sit_down_at(stock("fighter-duel"), "random", HUMAN)
    commands.play_again()
    assert [each.currentData() for each in player.dialog.players.values()] == ["random", HUMAN]


def test_hints_fill_in_a_form_and_in_hot_seat_wait_for_a_handover(player):
    player.sit_down_at(stock("fighter-duel"), HUMAN, HUMAN)
    table, hints = player.table, player.combat.hints
    assert not hints.ask_button.isEnabled()
    for _ in range(2):
        player.take_the_screen()
        state = table.game.battle.state
        player.press(Key.Key_F2)
        assert table.game.battle.state is state and hints.words.text()
        assert player.cockpit.energy_page.form.read() == {k: v for k, v in hints.hint.orders[0].form.items() if v}
        player.press(Key.Key_Return, modifier=Modifier.ControlModifier)
        assert not hints.isVisible() and not hints.words.text()
    gold = next(table.view.world.active("Gold")).id
    player.cockpit.bridge.select(gold)
    player.click(hints.ask_button)
    assert table.handover_to == "Gold" and not hints.isVisible()
    player.take_the_screen()
    advised = hints.hint.orders
    assert advised[0].unit == gold
    player.press(Key.Key_Return)
    assert [entry.order for entry in table.game.journal.entries[-2:]] == advised and not hints.isVisible()


def test_undo_the_timeline_and_conceding_are_safe_in_mid_thought(player, monkeypatch):
    monkeypatch.setattr("ui.combat.table._PATIENCE", 0)
    player.sit_down_at(stock("fighter-duel"), HUMAN, "admiral")
    table, combat = player.table, player.combat
    monkeypatch.setattr(table.thinker, "work_on", lambda *_: False)

    def set_it_thinking():
        player.cockpit.energy_page.submit_button.click()
        player.qtbot.waitUntil(lambda: combat.headline.text() == "The admiral of Gold is thinking…")

    set_it_thinking()
    player.click(combat.undo_button)
    assert table.decision == orders.EnergyDecision("Blue", table.decision.units) and not table.thinking
    set_it_thinking()
    combat.timeline_action.trigger()
    assert combat.headline.text().startswith("Replay") and not table.busy
    combat.timeline_action.trigger()
    player.qtbot.waitUntil(combat.concede_action.isEnabled)
    combat.concede_action.trigger()
    player.click(player.dialog.submit_button)
    assert table.battle.outcome.winner == "Gold"


def test_a_dead_worker_is_replaced_and_none_outlives_the_window(player):
    settings().setValue("think apart", True)
    player.sit_down_at(stock("fighter-duel"), HUMAN, "admiral")
    player.cockpit.energy_page.submit_button.click()
    (worker,) = multiprocessing.active_children()
    worker.kill()
    player.settle()
    assert isinstance(player.table.decision, orders.HaltDecision) and multiprocessing.active_children()
    assert not any(isinstance(event, FellBack) for event in player.table.battle.events)
    player.window.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("scenario", ["three-on-one", "mirror-chase", "even-match", "boarding-party"])
def test_every_rule_set_gives_hints_that_can_be_followed(player, scenario):
    setup = stock(scenario)
    player.sit_down_at(setup, HUMAN, *["cadet"] * (len(setup.scenario.sides) - 1))
    hints, entries = player.combat.hints, player.table.game.journal.entries
    for _ in range(2):
        count = len(entries)
        player.click(hints.ask_button)
        advised = hints.hint.orders
        assert advised and hints.hint.advice[0].reason in hints.words.text() and len(entries) == count
        player.click(hints.do_button) if hints.do_button.isVisible() else player.table.give_all(advised)
        player.settle()
        assert entries[count].order == advised[0]
