from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QLabel

from desktop.database.connection import StorageError
from ship_sheets.craft import Craft
from ship_sheets.dice_code import DiceCode
from tests.ui.player import Key, Modifier
from tests.ui.test_shipyard import Shipwright
from ui.printing.dialog import PrintDialog
from ui.shipyard.stat_block_dialog import StatBlockDialog

D = DiceCode.read
WREN = (
    "Craft: Wren <b>&\r\nCost: 9,000\r\nSpace: 8\r\nHull: 3D+2\r\nWeapons: Laser\r\nRange: 1-3/12/25\r\nDamage: 5D\r\n"
)


@pytest.fixture
def wright(player):
    return Shipwright(player)


def said(panel):
    return " ".join(each.text() for each in panel.findChildren(QLabel) if each.isVisible())


def read(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.busy)
    return dialog


def test_the_browser_filters_by_rule_set_and_shows_craft(player, wright):
    filters, showroom = wright.yard.browser.filters, wright.yard.showroom
    wright.choose(filters["rules"], "D6 chase")
    assert {"dray-freighter", "lantern-corvette"} <= set(wright.listed)
    assert not {"d6-viper", "viper"} & set(wright.listed)
    assert (filters["kind"].findText("Ship"), filters["weapon"].findText("Phaser-1")) == (-1, -1)
    wright.choose(filters["kind"], "D6 capital")
    assert wright.listed == ["bailiff-frigate", "lantern-corvette"]
    assert showroom.views["craft"].isVisible() and not showroom.views["boxed"].isVisible()
    assert "✕ Dogfight: It has no Space" in showroom.about.text()
    wright.yard.browser.list.selectAll()
    wright.do("Compare")
    player.settle()
    assert [line.name for line in showroom.compared_plots["craft"].lines] == ["Bailiff Frigate", "Lantern Corvette"]
    assert [view.record.craft.id for view in showroom.sheets] == ["bailiff-frigate", "lantern-corvette"]
    wright.do("Print")
    dialog = read(player.qtbot, player.window.findChild(PrintDialog))
    offered = [part for part, box in dialog.parts.items() if box.isVisible()]
    assert offered == ["Ship sheets", "Counters", "Range tracks", "Rule tables"] and dialog.pages
    dialog.reject()
    wright.do("Copy")
    assert [each.name for each in wright.yard.browser.selected] == ["Bailiff Frigate (copy)", "Lantern Corvette (copy)"]
    wright.choose(filters["rules"], "Impulse")
    assert "viper" in wright.listed and "lantern-corvette" not in wright.listed


def test_a_craft_is_designed_stored_and_undone(player, wright):
    wright.pick(wright.yard.templates, "Bare craft")
    designer = wright.designer
    player.type("Kite")
    wright.page("Codes")
    codes = designer.codes.controls
    wright.fill(codes["Hull"], "4d + 2")
    player.press(Key.Key_Up)
    player.click(codes["First edition, for chases"])
    assert "✕ Chase: It has no Speed code" in said(designer.codes)
    wright.page("Weapons")
    weapons = designer.weapons
    wright.pick(weapons.add_menu, "Laser")
    player.click(weapons.picker, weapons.picker.middle_of("left"))
    wright.fill(weapons.guns.controls["Guns"], 3)
    player.click(weapons.guns.controls["Shared among the arcs"])
    wright.fill(weapons.fields.controls["Range"], "2-4/8/10")
    wright.page("Crew")
    wright.pick(designer.crew.add_menu, "Gunner")
    wright.choose(designer.crew.fields.controls["Seat"], "Pilot")
    player.click(designer.points.adopt_button)
    player.settle()
    kite, (laser,) = wright.design, wright.design.weapons
    assert (kite.id, kite.hull, kite.speed) == ("kite", D("5D"), None)
    assert [each.seat for each in kite.crew] == ["gunner", "pilot"]
    assert (laser.arcs, laser.spread, laser.range) == (("front", "left"), (2, 1), (2, 4, 8, 10))
    # Hull 10, Space 2, and three guns of (4 + 2 / 2) × √3.
    assert kite.points == 21
    assert len(designer.curves.lines[0].hit) == 10
    designer.document.undo_stack.setIndex(1)
    assert (wright.design.name, wright.design.hull, wright.design.weapons) == ("Kite", D("2D"), ())


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [("Damage", "four", "not a dice code"), ("Damage", "31D", "above 30D"), ("Range", "9/3/1", "a range runs")],
)
def test_a_bad_value_is_explained_and_never_stored(player, wright, field, text, reason):
    wright.pick(wright.yard.templates, "Starfighter")
    before, fields = wright.design, wright.designer.weapons.fields
    wright.page("Weapons")
    wright.fill(fields.controls[field], text)
    assert reason in said(fields).replace("A range", "a range") and fields.controls[field].text() == text
    wright.designer.finish_typing()
    assert wright.design == before and fields.controls[field].text() != text
    assert "It is still" in wright.designer.hint.text()


def test_a_pasted_block_is_previewed_mended_and_imported(player, wright):
    QApplication.clipboard().setText(WREN.replace("3D+2", "3D or 4D"))
    wright.yard.browser.list.setFocus()
    player.press(Key.Key_V, modifier=Modifier.ControlModifier)
    dialog = read(player.qtbot, player.window.findChild(StatBlockDialog))
    rows = [[dialog.fields.topLevelItem(n).text(k) for k in range(3)] for n in range(dialog.fields.topLevelItemCount())]
    assert ["2", "ignored", "Cost: 9,000"] in rows and ["7", "Laser: Damage", "5D"] in rows
    assert not dialog.import_button.isEnabled() and dialog.messages.item(0).text().startswith("✕ Line 4:")
    player.click(
        dialog.messages.viewport(), dialog.messages.visualItemRect(dialog.messages.item(0)).center().toPointF()
    )
    assert dialog.text.textCursor().selectedText() == "Hull: 3D or 4D"
    player.qtbot.keyClicks(dialog.text, "Hull: 4D")
    assert not dialog.import_button.isEnabled()
    assert read(player.qtbot, dialog).sheet.record.craft.hull == D("4D")
    marked = dialog.text.document().findBlockByNumber(3).layout().formats()
    assert [(each.start, each.length) for each in marked] == [(6, 2)]
    dialog.import_button.click()
    player.qtbot.waitUntil(lambda: [each.name for each in wright.yard.browser.selected] == ["Wren <b>&"])


def test_a_clash_overwrites_nothing_and_a_failure_loses_nothing(qtbot, library, tmp_path, monkeypatch):
    mine = library.designs.add(Craft("", "Wren <b>&", 5, hull=D("1D"), space=1))
    (file := tmp_path / "two.txt").write_bytes((WREN + "\r\n" + WREN).encode("utf-16"))
    dialog, dropped = StatBlockDialog(None, library, "Dear diary"), QMimeData()
    assert "No ship is found" in read(qtbot, dialog).status.text() and not dialog.import_button.isEnabled()
    dialog.open_file(tmp_path / "missing.txt")
    assert "missing.txt" in read(qtbot, dialog).status.text() and dialog.text.toPlainText() == "Dear diary"
    dropped.setUrls([QUrl.fromLocalFile(file)])
    dialog.text.insertFromMimeData(dropped)
    assert "Another design is called “Wren <b>&”" in read(qtbot, dialog).messages.item(0).text()

    def fail(**_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(library.documents, "save", fail)
        dialog.import_button.click()
        assert "The disk is full" in read(qtbot, dialog).status.text()
    with qtbot.waitSignal(dialog.imported):
        dialog.import_button.click()
    first, second, third = library.designs.search("wren")
    assert first == mine and (second.id, third.id, third.name) == ("wren-b-2", "wren-b-3", "Wren <b>&")
    assert replace(second, id="", name="") == replace(third, id="", name="")


def test_importing_a_text_file_shows_the_preview_first(player, tmp_path):
    (file := tmp_path / "wren.txt").write_bytes(WREN.encode())
    player.window.files.open(file)
    player.settle()
    dialog = read(player.qtbot, player.dialog)
    assert dialog.sheet.record.craft.space == 8 and not player.window.library.designs.search("wren")
    dialog.import_button.click()
    player.qtbot.waitUntil(lambda: "shipyard" in player.window.screens)
    player.settle()
    assert player.window.top_screen.showroom.design.name == "Wren <b>&"
