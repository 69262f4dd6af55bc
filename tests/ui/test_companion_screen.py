"""The companion, worked with keys and clicks in the real window."""

from PySide6.QtWidgets import QLabel

from desktop.battle.table_orders import OverrideDice
from desktop.exchange.battle_file import read_battle
from desktop.play.companion import start_companion
from desktop.rules.impulse.companion.forces import PAPER_FORMS, Muster, Recruit
from ship_sheets.systems import System
from tests.support import DESIGNS, HARROW, MERIDIAN, lost
from tests.ui.player import Key, Modifier

CONTROL = Modifier.ControlModifier
KESTREL = Recruit.of("Blue", DESIGNS[MERIDIAN], "Kestrel", 10, "armed")
TALON = Recruit.of("Gold", DESIGNS[HARROW], "Talon", 10)


def sit_down(player, *recruits, own_dice=False, **choices):
    player.window.show_game(start_companion(player.window.library, Muster(recruits, **choices), own_dice, seed=1))
    player.settle()
    return player.combat


def say(player, words):
    player.qtbot.keyClicks(player.combat.entry, words)
    player.press(Key.Key_Return)


def click_box(player, unit, part, rank):
    view = player.combat.wall.cards[unit].view
    box = next(box for box in view.picture().layout.boxes() if (box.part, box.rank) == (part, rank))
    player.click(view, view.picture().box_area(box).center())


def test_one_ship_from_home_to_a_result_and_back_by_keyboard(player, tmp_path):
    player.press(Key.Key_M, modifier=CONTROL | Modifier.ShiftModifier)
    dialog = player.dialog
    assert "at least one ship" in dialog.submit_button.toolTip()
    dialog.picker.search.setText("Viper")
    player.qtbot.keyClick(dialog.picker.search, Key.Key_Return)
    dialog.picker.search.setText("meridian cruiser")
    player.qtbot.keyClick(dialog.picker.search, Key.Key_Return)
    dialog.rows[1].name.setText("viper 1")
    player.click(dialog.submit_button)
    assert "Two ships are called" in dialog.problem.text()
    dialog.rows[1].name.setText("Épée <b>&")
    player.click(dialog.ships.cellWidget(0, 5))
    player.click(dialog.submit_button)

    screen = player.combat
    assert (screen.table.handover_to, list(screen.wall.cards)) == (None, ["epee-b"])
    player.type("5\n")
    player.press(Key.Key_Return, modifier=CONTROL)
    player.press(Key.Key_F6)
    assert (screen.headline.text(), screen.board.text) == ("Turn 1, impulse 7 of 32", "Move Épée <b>&")
    say(player, "30")
    assert screen.message.text().startswith("Which shield of Épée <b>& is struck?")
    say(player, " on 2")
    struck, words = player.ships["epee-b"].sheet, screen.board.text
    assert words.startswith("Épée <b>& takes 30 on shield 2: 24 shield, 6 internal\nLost: ")
    assert len(screen.wall.cards["epee-b"].view.fresh) == 30
    player.press(Key.Key_Z, modifier=CONTROL)
    assert (player.ships["epee-b"].sheet.damage, screen.wall.cards["epee-b"].view.fresh) == (lost(), [])
    say(player, "30 #2")
    assert player.ships["epee-b"].sheet == struck

    player.press(Key.Key_W, modifier=CONTROL)
    card = player.window.home.battle_cards[0]
    assert any(each.text().startswith("At the table") for each in card.findChildren(QLabel))
    player.click(card)
    assert player.combat.board.text == words
    player.combat.commands.end.trigger()
    player.click(player.dialog.submit_button)
    assert player.combat.headline.text() == "Victory for Gold"
    player.window.files.export(tmp_path / "table.json")
    player.settle()
    assert read_battle(tmp_path / "table.json").journal.battle_after().outcome.winner == "Gold"


def test_forms_are_secret_and_a_rolled_shot_offers_its_damage(player):
    screen = sit_down(player, KESTREL, TALON)
    player.take_the_screen()
    player.type("8\n")
    player.press(Key.Key_Return, modifier=CONTROL)
    assert (screen.table.handover_to, screen.forms_page.form.ship) == ("Gold", None)
    player.take_the_screen()
    player.click(screen.forms_page.paper_button)
    player.type("32\n")
    assert screen.message.text() == "Talon: its speed is 0 to 31, not 32."
    screen.speeds_page.fields["talon"].speed.setValue(4)
    player.press(Key.Key_Return)
    assert screen.board.text == "Speed: Kestrel 8, Talon 4"
    assert "allocates" not in screen.log.toPlainText()

    player.press(Key.Key_F5)
    screen.desk.choose("kestrel")
    page = screen.ship_page
    assert "charge" not in page.facts.text()
    page.peek.click()
    assert "Weapon charge 8 of 8" in page.facts.text()
    screen.table.give(OverrideDice((1,)))
    player.press(Key.Key_F4, Key.Key_Down, Key.Key_Down, Key.Key_Down, Key.Key_Space)
    page.range.setText("3")
    player.press(Key.Key_Return, modifier=CONTROL)
    assert page.weapons.topLevelItem(3).text(2) == "ready on 2.1"
    assert screen.entry.text() == "Talon: 6 on "
    player.type("1\n")
    assert player.ships["talon"].sheet.damage == lost(shields=(6, 0, 0, 0, 0, 0))
    assert not page.peek.isChecked()


def test_boxes_are_marked_by_click_and_key_and_picked_with_own_dice(player):
    screen = sit_down(player, KESTREL, TALON, own_dice=True, options=(PAPER_FORMS,))
    player.press(Key.Key_Return)
    click_box(player, "talon", System.LEFT_WARP, 2)
    click_box(player, "talon", System.LEFT_WARP, 1)
    assert player.ships["talon"].sheet.damage == lost(left_warp=1)
    click_box(player, "talon", System.SENSOR, 5)
    assert screen.message.text() == "A track never loses its last box."
    player.press(Key.Key_F3, Key.Key_Right, Key.Key_Space)
    view = screen.wall.cards["talon"].view
    assert view.hasFocus() and view.cursor_box.is_lost(player.ships["talon"].sheet)
    player.press(Key.Key_Z, modifier=CONTROL)

    screen.commands.own_boxes.trigger()
    player.press(Key.Key_F2)
    say(player, "2 internals")
    player.type("33\n")
    click_box(player, "talon", System.CENTRE_HULL, 0)
    player.type("33\n")
    player.press(Key.Key_Space)
    assert player.ships["talon"].sheet.damage == lost(left_warp=1, centre_hull=1, forward_hull=1)
    assert screen.board.text == "Talon takes 2 internal\nLost: 1 centre hull, 1 forward hull"
    assert screen.entry.hasFocus()


def test_a_scenario_gives_its_forces_and_more_come_in_later(player):
    player.window.commands.new_companion()
    player.settle()
    dialog = player.dialog
    dialog.scenario.setCurrentText(player.window.library.setup("carrier-strike").scenario.name)
    dialog.scenario.activated.emit(dialog.scenario.currentIndex())
    dialog.options[PAPER_FORMS].setChecked(True)
    player.click(dialog.submit_button)
    player.press(Key.Key_Return)
    sheets = len(player.combat.wall.cards)
    for command in ("bring_in", "add"):
        getattr(player.combat.commands, command).trigger()
        player.click(player.dialog.submit_button)
    assert len(player.combat.wall.cards) == sheets + 2
    assert len(player.window.library.battles.summaries()) == 1
    player.press(Key.Key_F9)
    assert sum(card.isVisible() for card in player.combat.wall.cards.values()) == 1


def test_the_rarer_commands_reach_the_referee(player):
    screen = sit_down(player, KESTREL)
    player.type("8\n")
    player.press(Key.Key_Return, modifier=CONTROL)
    player.press(Key.Key_F5)
    assert "Plan it on the form" in screen.commands.speed.toolTip()
    for command in (screen.commands.reserve, screen.commands.stop):
        command.trigger()
        player.click(player.dialog.submit_button)
    assert (player.ships["kestrel"].ecm, player.ships["kestrel"].stopping_at) == (1, 3)
    screen.commands.erratic.trigger()
    assert ("no energy set aside" in screen.message.text(), screen.commands.erratic.isChecked()) == (True, False)
    screen.commands.destroy.trigger()
    assert screen.wall.cards["kestrel"].fate == "destroyed"
    player.press(Key.Key_F8)
    assert screen.headline.text() == "Turn 2"
