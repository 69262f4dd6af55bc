"""Whole battles through real clicks and keys."""

import pytest

from desktop.captains.levels import Captain
from desktop.rules.impulse import events, orders
from tests.ui.player import Key


def take_a_decision(player):
    """The captain advises; the player carries the advice out in the window."""
    player.take_the_screen()
    decision, fire = player.table.decision, player.flight.fire
    if isinstance(decision, orders.EnergyDecision):
        player.submit_form()
        return
    # The fire panel has no helm, and the cadet gives no other order with its fire.
    level = "cadet" if isinstance(decision, orders.FireDecision) else "captain"
    advice = Captain(level).choose(player.table.battle.view(decision.side), decision)
    if isinstance(advice, orders.Move):
        ghost = next(ghost for ghost in player.cockpit.map.ghosts() if ghost.manoeuvre is advice.manoeuvre)
        player.click(player.cockpit.map, ghost.pixel)
        if player.dialog:
            player.click(next(each for each in player.dialog.buttons() if each.text() == "Move anyway"))
    elif isinstance(advice, orders.SetErratic):
        player.click(player.flight.helm.erratic_button)
    elif isinstance(advice, orders.HighEnergyTurn):
        menu = player.flight.helm.het_menu
        menu.popup(player.window.pos())
        chosen = next(each for each in menu.actions() if each.text().startswith(f"Face {'ABCDEF'[advice.facing]}"))
        player.click(menu, menu.actionGeometry(chosen).center().toPointF())
    elif isinstance(advice, orders.Fire):
        player.click(fire.fire_button if advice.shots else fire.hold_button)
    else:
        player.press(Key.Key_Space)


def play_until(player, done):
    for _ in range(1500):
        if done():
            return
        take_a_decision(player)
    pytest.fail("the battle did not get there")


def test_the_viper_fights_to_a_result_with_the_window_closed_mid_turn(player):
    player.start("viper-vs-raiders", seed=4)
    player.submit_form("4,5\n \n\n\n\n\n4")
    assert (player.ships["viper"].speed, player.ships["viper"].turbos, player.ships["viper"].ecm) == (18, True, 4)
    player.press(Key.Key_PageUp, Key.Key_PageUp)
    player.click_hex("1417")
    player.click(player.flight.advance_button)
    assert player.ships["viper"].place.name == "1417@+2"

    state = player.table.game.battle.state
    player.window.close()
    player.open_window()
    player.click(player.window.home.battle_cards[0])
    assert player.table.game.battle.state == state
    assert player.combat.headline.text() == "Colonial: move Viper"

    play_until(player, lambda: player.cockpit.sheet.view.fresh)
    sheet = player.cockpit.sheet.view
    assert all(box.is_lost(player.ships[player.cockpit.bridge.selected].sheet) for box in sheet.fresh)
    play_until(player, lambda: player.table.battle.outcome)

    outcome = player.table.battle.outcome
    assert player.combat.result_page.isVisible()
    assert player.combat.result_page.headline.text() == player.combat.headline.text() == outcome.headline
    assert "Viper fires Turbo laser" in player.combat.log.toPlainText()
    assert "Raider 1 allocates in secret" in player.combat.log.toPlainText()


@pytest.mark.parametrize(("scenario", "hot_seat"), [("cruiser-duel", False), ("fighter-duel", True)])
def test_other_battles_reach_a_result(player, scenario, hot_seat):
    player.start(scenario, hot_seat, seed=3)
    play_until(player, lambda: player.table.battle.outcome)
    firing = {player.ships[e.shot.unit].side for e in player.table.battle.events if isinstance(e, events.Fired)}
    assert len(firing) == 2
    assert player.combat.result_page.isVisible()
    assert (player.handovers > 0) is hot_seat
