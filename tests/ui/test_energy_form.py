import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.support import form
from tests.ui.player import Key, Modifier


@pytest.fixture
def page(player):
    player.start("fighter-duel")
    return player.cockpit.energy_page


def marked(page):
    model = page.form.grid.form
    labels = (model.headerData(row, Qt.Orientation.Vertical) for row in range(model.rowCount()))
    return [label for label in labels if label.startswith("⚠")]


@pytest.mark.parametrize(("typed", "speed"), [("1.5", 3), ("1,5", 3), ("1 1/2", 3), ("½", 1), ("7½", 15)])
def test_balance_and_speed_follow_each_keystroke(player, page, typed, speed):
    player.type(typed)
    # Life support and the lasers are filled in, and take 1½ of the 13.
    left = {1: "11", 3: "10", 15: "4"}[speed]
    assert (page.form.speed.text(), page.form.balance.text()) == (f"Speed {speed}", f"Energy 13: {left} left")


def test_each_bad_line_is_marked_with_its_reason_and_the_form_is_not_taken(player, page):
    player.submit_form("9\n\nsoon")
    assert marked(page) == ["⚠ Movement", "⚠ High energy turn"]
    assert "up to speed 16" in page.form.notes.text()
    assert "“soon” is not an amount" in page.form.notes.text()
    assert not page.submit_button.isEnabled()
    assert "speed 16" in page.submit_button.toolTip()
    assert player.ships["blue"].secrets.form is None


def test_it_works_like_a_spreadsheet(player, page):
    player.type("++++-")
    assert page.form.speed.text() == "Speed 3"
    player.type("7")
    player.press(Key.Key_Escape)
    assert page.form.speed.text() == "Speed 3"
    player.press(Key.Key_Delete)
    assert page.form.speed.text() == "Speed 0"
    QApplication.clipboard().setText("5\r\ny\r\n2,5\r\n")
    player.press("v", modifier=Modifier.ControlModifier)
    player.submit_form("")
    assert player.ships["blue"].secrets.form == form(life_support=0.5, movement=5, turbos=1, het=2.5, capacitor=1)


def test_copy_last_turn_and_suggest_from_the_keyboard(player, page):
    assert not page.copy_button.isEnabled()
    player.submit_form("2\n\n\n\n\n\n3")
    player.type("t")
    assert page.form.grid.form.index(1, 0).data() == "2"
    player.type("5")
    player.press("c", modifier=Modifier.AltModifier)
    player.qtbot.waitUntil(
        lambda: page.form.grid.form.read()[0] == form(life_support=0.5, movement=2, capacitor=1, ecm=3)
    )
    player.press("s", modifier=Modifier.AltModifier)
    player.qtbot.waitUntil(lambda: page.form.speed.text() != "Speed 4")
    assert page.submit_button.isEnabled()


def test_a_side_with_several_units_fills_in_each_and_can_take_one_back(player):
    player.start("shuttle-escort")
    page = player.cockpit.energy_page
    player.submit_form("3")
    assert player.combat.headline.text() == "Convoy: allocate energy for Scarab"
    player.press("z", modifier=Modifier.ControlModifier)
    assert (player.combat.headline.text(), page.form.speed.text()) == ("Convoy: allocate energy for Asp", "Speed 6")
    player.click(page.tabs, page.tabs.tabRect(2).center().toPointF())
    assert player.combat.headline.text() == "Convoy: allocate energy for Shuttle"


def test_no_alt_key_of_the_form_is_also_a_menus(player):
    player.start("cruiser-duel")
    buttons = [each for each in player.cockpit.energy_page.findChildren(QAbstractButton) if each.isVisible()]
    texts = [each.text() for each in (*buttons, *player.window.menuBar().actions())]
    keys = [key for text in texts if (key := QKeySequence.mnemonic(text).toString())]
    assert len(keys) == len(set(keys)) >= 9
