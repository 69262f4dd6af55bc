"""F1, the links of refusals and log lines, and the rules window, worked as a player would."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QColorSpace, QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.rules.boarding import orders as boarding
from desktop.rules.chase import orders as chase
from desktop.rules.dogfight import orders as dogfight
from desktop.rules.impulse import orders as impulse
from desktop.rules.power import orders as power
from ship_sheets.design import Mount
from tests.ui.test_manual import edited
from ui.help import show_topic
from ui.help.at_hand import topic_at_hand
from ui.help.citations import refusal_topic
from ui.help.reader import Reader
from ui.help.topics import Topic
from ui.sheets.sheet_view import SheetView
from ui.theme import THEMES, Theme

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def opened(player):
    """The topic that the rules window has come up at. It is closed again."""
    rules = player.window.help.rules_window
    assert rules.isVisible()
    topic = str(rules.topic)
    rules.close()
    player.settle()
    return topic


def contrast(*colours):
    def light(colour):
        return (
            sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear.map(colour).getRgbF()[:3], strict=True)) + 0.05
        )

    linear = QColorSpace(QColorSpace.NamedColorSpace.SRgb).transformationToColorSpace(
        QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear)
    )
    return max(map(light, colours)) / min(map(light, colours))


def f1(player):
    player.press(Key.Key_F1)
    return opened(player)


def under_the_mouse(player, widget, point):
    return str(topic_at_hand(player.window, QApplication.focusWidget(), widget.mapToGlobal(point)))


def test_f1_refusals_and_the_log_lead_to_their_rules_in_a_battle(player):
    setup = replace(player.window.library.setup("cruiser-duel"), tables=edited("impulse", "photon", 2, 2, "77").tables)
    player.sit_down_at(setup, "human", "cadet")
    form = player.cockpit.energy_page.form
    assert f1(player) == "rules#energy/Movement"
    form.grid.start_at("erratic")
    assert f1(player) == "rules#manoeuvres/Erratic manoeuvres"
    assert QApplication.focusWidget() is form.grid
    form.grid.start_at("ecm")
    player.type("99\n")
    player.click(form.notes)
    assert opened(player) == "rules#sensors-and-fire/lock-on"

    sheet = player.combat.docks["Ship sheet"].findChild(SheetView)
    picture = sheet.picture()
    photon = next(b for b in picture.layout.boxes() if isinstance(b.part, Mount) and b.part.weapon == "photon")
    QCursor.setPos(sheet.mapToGlobal(picture.box_area(photon).center().toPoint()))
    assert f1(player) == "rules#sensors-and-fire/@photon"
    assert "Photon  house · edited for this battle" in player.window.help.rules_window.reader.toPlainText()

    player.submit_form()
    # The mouse is still on the sheet, but the keyboard was used last.
    QTest.keyClick(player.window.windowHandle(), Key.Key_Shift)
    assert f1(player) == "playing#flying"
    assert not player.table.give(impulse.HighEnergyTurn(next(iter(player.ships)), 3))
    assert f1(player) == "rules#manoeuvres/High energy turn"
    player.click(player.combat.why)
    assert opened(player) == "rules#manoeuvres/High energy turn"
    player.click(player.flight.turn_end_button)
    assert not player.combat.why.isVisible()

    log = player.combat.log
    log.setFocus()
    player.press(Key.Key_Home, modifier=Modifier.ControlModifier)
    player.press(*[Key.Key_Down] * log.document().find("allocates").blockNumber(), Key.Key_Return)
    assert "allocates" in log.textCursor().block().text() and opened(player) == "rules#energy"
    player.press(Key.Key_Home, modifier=Modifier.ControlModifier)
    player.click(log.viewport(), log.cursorRect().center().toPointF() + QPoint(5, 0))
    assert opened(player) == "rules#a-turn"


@pytest.mark.parametrize(
    ("scenario", "asked", "order", "rule"),
    [
        ("fighter-duel", impulse.EnergyDecision, impulse.Fire(), "rules#energy"),
        (
            "fighter-duel",
            impulse.EnergyDecision,
            impulse.SetErratic("nobody", True),
            "rules#manoeuvres/Erratic manoeuvres",
        ),
        ("mirror-dogfight", dogfight.ActDecision, dogfight.GoFirst(True), "dogfight#a-round/Initiative"),
        ("mirror-chase", chase.DeclareDecision, chase.Leave("nobody"), "chase#a-round/Piloting"),
        ("even-match", power.MoveDecision, power.Move("nobody", ()), "power#movement"),
        ("derelict", boarding.MoveDecision, boarding.Fire(()), "boarding#attacks/Fire is"),
    ],
)
def test_a_refusal_cites_the_place_that_refused_or_else_the_order(library, scenario, asked, order, rule):
    battle = Battle.start(library.setup(scenario), seed=1)
    while not isinstance(decision := battle.pending(), asked):
        battle.apply(battle.rules.sample(battle.view(decision.side), decision, Random(1)))
    try:
        battle.apply(order)
    except IllegalOrder:
        cited = refusal_topic(battle.setup.scenario.rules)
    assert str(cited) == rule


def test_the_window_searches_goes_back_and_shows_each_screens_page(player, qtbot):
    player.press(Key.Key_F1)
    rules = player.window.help.rules_window
    # A newcomer's keyboard starts on the tutorial.
    assert str(rules.topic) == "tutorial"
    rules.activateWindow()
    qtbot.waitUntil(rules.isActiveWindow)
    qtbot.keyClick(rules.reader, "w")
    qtbot.keyClicks(rules.search, "ild die")
    qtbot.keyClick(rules.search, Key.Key_Down)
    qtbot.keyClick(rules.search, Key.Key_Up)
    qtbot.keyClick(rules.search, Key.Key_Return)
    assert rules.where.text() == "Dogfights › Dice" and rules.reader.hasFocus()
    assert {"wild", "die"} <= {each.cursor.selectedText() for each in rules.reader.extraSelections()}
    qtbot.keyClick(rules.reader, Key.Key_Left, Modifier.AltModifier)
    assert str(rules.topic) == "tutorial" and not rules.back_button.isEnabled()
    qtbot.keyClick(rules.reader, Key.Key_Right, Modifier.AltModifier)
    assert rules.topic.section == "dice"
    show_topic(player.window.home, "power#ships-and-scenarios")
    qtbot.keyClick(rules.reader, Key.Key_Tab)
    qtbot.keyClick(rules.reader, Key.Key_Return)
    assert opened(player) == "captains#strength"

    player.window.commands.new_scenario()
    player.settle()
    assert f1(player) == "editor"
    assert rules.reader.toPlainText().startswith("The editor")


@pytest.mark.parametrize("name", THEMES)
def test_every_word_of_a_page_stands_out_from_its_ground(qtbot, monkeypatch, name):
    look = Theme(name)
    monkeypatch.setattr("ui.help.reader.theme", lambda: look)
    qtbot.addWidget(reader := Reader(None))
    reader.turn_to(Topic.read("chase#many-ships/A battery rolls"), edited("chase", "broadsides", 1, 1, "+1D"))
    reader.highlight("battery")
    styles = [each.toCharFormat() for each in reader.document().allFormats() if each.isCharFormat()]
    found = reader.extraSelections()
    styles += [each.format for each in found]

    def ground(style):
        over, under = style.background().color(), look.colour("panel")
        share = over.alphaF() if style.background().style() != Qt.BrushStyle.NoBrush else 0
        return QColor.fromRgbF(
            *(share * a + (1 - share) * b for a, b in zip(over.getRgbF()[:3], under.getRgbF()[:3], strict=True))
        )

    pairs = {(s.foreground().color().name(), ground(s).name()) for s in styles if s.foreground().style().value}
    assert len(pairs) >= 8
    assert [pair for pair in pairs if contrast(*map(QColor, pair)) < 4.5] == []
