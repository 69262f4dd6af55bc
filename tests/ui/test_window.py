import logging
import sys

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton

from desktop.rules.impulse.orders import Advance
from desktop.rules.impulse.referee import ImpulseReferee
from resources import stock_files
from ship_sheets.sheet import Sheet
from tests.support import DESIGNS, MERIDIAN, lost
from ui.render.counters import counter_icon
from ui.sheets.sheet_view import SheetView
from ui.shipyard_tables.editor import TableEditor
from ui.theme import theme


def button(parent, text):
    return next(each for each in parent.findChildren(QAbstractButton) if each.text() == text)


def test_a_bad_database_gets_a_message_and_is_left_alone(player, tmp_path):
    player.window.close()
    player.database = tmp_path / "letter.txt"
    player.database.write_text("Dear Sir")
    player.open_window()
    assert "letter.txt: this is not a Hexwake library" in player.window.home.status.text()
    assert player.database.read_text() == "Dear Sir"
    assert not button(player.window.home, "Shipyard").isEnabled()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_loses_nothing(player, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    player.window.close()
    player.open_window(catch_errors=True)
    player.start("fighter-duel")
    player.submit_form("5")
    with monkeypatch.context() as broken:
        broken.setattr(ImpulseReferee, "put", lambda *_: 1 / 0)
        player.click(player.flight.turn_end_button)
    acknowledged = player.table.game.journal.entries
    assert (acknowledged[-1].side, acknowledged[-1].order) == ("Blue", Advance("turn end"))
    assert "ZeroDivisionError" in player.dialog.text()
    assert "ZeroDivisionError" in (tmp_path / "hexwake.log").read_text()
    player.window.go_home()
    player.click(player.dialog.buttons()[0])
    player.settle()
    player.click(player.window.home.battle_cards[0])
    assert [entry.order for entry in player.table.game.journal.entries[: len(acknowledged)]] == [
        e.order for e in acknowledged
    ]


def test_a_battle_is_exported_opened_again_and_deleted(player, tmp_path):
    player.start("fighter-duel")
    player.submit_form("5")
    state = player.table.game.battle.state
    player.window.files.export(tmp_path / "mine.json")
    player.window.files.open(tmp_path / "mine.json")
    player.settle()
    assert (player.table.game.id, player.table.game.battle.state) == (2, state)
    player.window.home_action.trigger()
    player.settle()
    player.click(player.window.home.battle_cards[0].delete_button)
    player.click(button(player.dialog, "Delete"))
    assert [battle.id for battle in player.window.library.battles.summaries()] == [1]


def test_a_scenario_file_opens_in_the_editor_and_a_broken_one_says_why(player, tmp_path):
    player.window.files.open(stock_files("scenarios")[0])
    player.settle()
    assert player.window.editor.title == "Viper against Raiders (copy)"
    (tmp_path / "bad.json").write_text("{")
    player.window.files.open(tmp_path / "bad.json")
    player.settle()
    assert "bad.json: line 1, column 2" in player.dialog.text()


def test_tables_are_edited_at_home_and_only_read_in_a_battle(player):
    player.click(button(player.window.home, "Rule tables"))
    assert player.window.findChild(TableEditor).close()
    player.start("fighter-duel")
    player.window.commands.show_tables()
    tables = player.dialog
    tables.list.setCurrentRow([tables.list.item(n).text() for n in range(tables.list.count())].index("Turbo laser"))
    assert tables.about.text().startswith("Origin: house")


def test_the_theme_and_layout_are_remembered(player):
    player.start("cruiser-duel")
    player.window.light_action.trigger()
    player.combat.docks["Roster"].close()
    player.window.close()
    player.open_window()
    player.click(player.window.home.battle_cards[0])
    assert (theme().name, player.combat.docks["Roster"].isVisible()) == ("light", False)


@pytest.mark.parametrize("scenario", ["cruiser-clash", "shuttle-escort"])
def test_the_combat_window_fits_a_small_laptop(player, scenario):
    player.start(scenario)
    player.combat.timeline_action.trigger()
    player.settle()
    smallest = player.window.minimumSizeHint()
    assert smallest.width() <= 1366
    assert smallest.height() <= 680


def test_sides_differ_in_shape_and_lost_boxes_in_greyscale(player):
    def outline(side):
        image = counter_icon(DESIGNS["viper"], side, theme()).pixmap(64).toImage()
        return tuple(image.pixelColor(x, y).alpha() > 128 for x in range(64) for y in range(64))

    assert len({outline(side) for side in range(6)}) == 6
    view, contrasts = SheetView({}), []
    player.qtbot.addWidget(view)
    view.resize(600, 900)
    for damage in (lost(), lost(lab=1)):
        view.show_sheet(Sheet(DESIGNS[MERIDIAN], damage))
        area = view.picture().box_area(next(box for box in view.picture().layout.boxes() if box.part == "lab"))
        image = (
            view.grab(area.adjusted(3, 3, -3, -3).toRect()).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        )
        greys = [image.pixelColor(x, y).red() for x in range(image.width()) for y in range(image.height())]
        contrasts.append(max(greys) - min(greys))
    assert contrasts[0] < 10 < 80 < contrasts[1]
