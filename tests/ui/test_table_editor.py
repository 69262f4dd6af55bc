"""The table editor, worked with keys and clicks; and choosing tables, scale and carriers for a scenario."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox
from shiboken6 import isValid

from desktop.database.connection import StorageError
from desktop.scenario.tables import TableSet
from tests.desktop.play.test_table_sets import CLEAN, own_scenario
from tests.support import TABLES, spot
from tests.ui.designer import LEFT, Designer
from tests.ui.player import Key, Modifier
from ui.shipyard_tables.editor import TableEditor

STOCK = TABLES["impulse"]


class Clerk:
    def __init__(self, qtbot, library, rules=""):
        self.qtbot, self.library, self.editor = qtbot, library, TableEditor(None, library, rules=rules)
        self.grid = self.editor.grid
        with qtbot.waitActive(self.editor):
            self.editor.show()

    def open(self, table, y=1, x=1):
        self.editor.list.setCurrentRow(list(self.editor.bench.tables).index(table))
        self.grid.go_to(y, x)

    def type(self, text, finish=True):
        self.qtbot.keyClick(self.grid, Key.Key_F2)
        field = self.grid.indexWidget(self.grid.currentIndex())
        self.qtbot.keyClicks(field, text)
        if finish:
            self.qtbot.keyClick(field, Key.Key_Return)
            QApplication.processEvents()

    def push(self, text):
        assert self.editor.buttons[text].isEnabled()
        self.qtbot.mouseClick(self.editor.buttons[text], LEFT)

    def control(self, key):
        self.qtbot.keyClick(self.grid, key, Modifier.ControlModifier)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.control("v")

    @property
    def dialog(self):
        return next(each for each in self.editor.findChildren(QDialog) if each.isVisible())

    def agree(self):
        box = self.dialog
        next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.AcceptRole).click()

    def stored(self, table):
        (own,) = self.library.table_sets.all()
        return self.library.tables("impulse", own.id)[table]


@pytest.fixture
def clerk(qtbot, library):
    made = Clerk(qtbot, library)
    yield made
    if isValid(made.editor):
        made.editor.close()


def test_the_first_change_makes_a_copy_which_undo_takes_away(clerk, library):
    clerk.open("phaser-1", 1, 1)
    clerk.type("12,0")
    assert (clerk.stored("phaser-1").grid[1][1], clerk.stored("phaser-1").origin) == ("12", "house")
    assert (clerk.editor.sets.currentText(), clerk.editor.list.currentItem().text()) == (
        "My tables",
        "● Phaser-1 (changed)",
    )
    assert library.tables("impulse") == STOCK
    clerk.control("z")
    assert library.table_sets.all() == []
    clerk.control("y")
    clerk.push("Back to stock")
    assert clerk.stored("phaser-1") == STOCK["phaser-1"]


def test_a_slip_is_kept_and_its_problem_leads_back_to_it(clerk, qtbot):
    clerk.open("photon", 2, 3)
    clerk.type("lots")
    assert clerk.stored("photon").grid[2][3] == "lots"
    clerk.open("mines")
    problems = clerk.editor.problems
    assert problems.item(0).text().startswith("Photon, row 2, column “3-4”: “lots” is not")
    qtbot.mouseClick(problems.viewport(), LEFT, pos=problems.visualItemRect(problems.item(0)).center())
    assert (clerk.editor.title.text(), clerk.grid.cursor_cell) == ("Photon", (2, 3))


def test_rows_and_columns_come_and_go_where_the_rules_allow(clerk):
    clerk.open("rocket", 1, 3)
    assert not clerk.editor.buttons["Add row"].isEnabled()
    clerk.push("Add column")
    assert [row[-1] for row in clerk.stored("rocket").grid] == ["5", "1", "6"]
    clerk.push("Remove column")
    clerk.open("missiles", 2, 0)
    clerk.push("Add row")
    clerk.type("Dart")
    assert clerk.stored("missiles").grid[3][:4] == ("dart", "Missile-12", "4", "12")
    clerk.grid.go_to(3, 0)
    clerk.push("Remove row")
    assert clerk.editor.bench.current.tables == ()


def test_blocks_and_whole_tables_are_pasted(clerk):
    clerk.open("size-classes", 4, 1)
    clerk.paste("0,75\t2\r\n1,5\t3\r\n")
    assert [row[1:3] for row in clerk.stored("size-classes").grid[4:]] == [("0.75", "2"), ("1.5", "3")]
    clerk.paste("1\t2\t3\t4")
    assert "room for 3" in clerk.editor.status.text()
    clerk.open("laser")
    clerk.control("a")
    clerk.control("c")
    assert QApplication.clipboard().text().startswith("Range\t0 to 1\t2\t3\t4 to 8")
    clerk.open("rocket", 2, 2)
    clerk.control("v")
    assert clerk.stored("rocket").grid == STOCK["laser"].grid


def test_a_new_weapon_gets_its_row_and_chart(clerk, qtbot):
    clerk.push("New weapon…")
    dialog = clerk.dialog
    dialog.family.setCurrentText("Photons")
    dialog.accept()
    assert "needs a name" in dialog.problem.text()
    qtbot.keyClicks(dialog.name, "Plasma <b>")
    dialog.accept()
    assert clerk.stored("weapons").rows[-1] == ("plasma-b", "Plasma <b>", "photon", "2", "2")
    assert (clerk.stored("plasma-b").grid, clerk.editor.title.text()) == (STOCK["photon"].grid, "Plasma <b>")


def test_sets_are_copied_renamed_and_deleted(clerk, library):
    for command, name in (("Copy…", "One"), ("Copy…", "Two"), ("Rename…", "Three")):
        clerk.push(command)
        clerk.dialog.name.setText(name)
        clerk.dialog.accept()
    clerk.push("Delete")
    clerk.agree()
    assert [each.name for each in library.table_sets.all()] == ["One"]
    clerk.push("Undo")
    own_scenario(library, clerk.editor.bench.current.id)
    clerk.push("Delete")
    clerk.agree()
    assert "Hot duel" in clerk.dialog.text()
    assert [each.name for each in library.table_sets.all()] == ["One", "Three"]


def test_files_go_in_and_out(clerk, qtbot, tmp_path):
    (tmp_path / "Club.csv").write_text(CLEAN)
    files = clerk.editor.files
    files.open(tmp_path / "Club.csv")
    qtbot.waitUntil(lambda: clerk.editor.sets.currentText() == "Club")
    files.export(tmp_path / "one.csv", one_table=True)
    qtbot.waitUntil(lambda: not files.tasks.busy)
    assert (tmp_path / "one.csv").read_text("utf-8-sig").splitlines()[3] == "Range,0 to 1,2,3 to 5"


def test_a_change_that_cannot_be_stored_is_held_and_closing_keeps_what_is_half_typed(clerk, library, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    clerk.open("mines", 1, 1)
    with monkeypatch.context() as patch:
        patch.setattr(library.table_sets, "save", full)
        clerk.type("11")
        assert "disk is full" in clerk.editor.unsaved.text()
        assert not clerk.editor.close()
        clerk.dialog.reject()
    clerk.grid.go_to(2, 1)
    clerk.type("36", finish=False)
    assert clerk.editor.close()
    assert clerk.stored("mines").rows == (("small", "11"), ("large", "36"))


def test_a_scenario_chooses_its_tables_scale_and_carriers(player):
    designer = Designer(player)
    player.window.library.table_sets.save(TableSet("club", "Club rules", "impulse"))
    designer.push("New scenario")
    designer.fill_in("Scenario", Tables="Club rules", Scale="Mixed")
    designer.drop_ship("meridian-cruiser", "Blue", "1010")
    (carrier,) = designer.document.selected
    designer.drop_ship("viper", "Blue", "0404")
    designer.fill_in("Selection", Starts_aboard=carrier.name)
    stored = player.window.library.documents.scenario(designer.scenario.id)
    craft = stored.sides[0].units[1]
    assert (stored.table_set, stored.scale, craft.aboard, craft.at) == ("club", "mixed", carrier.id, spot("1010"))

    assert player.window.minimumSizeHint().width() <= 1366
    canvas = designer.editor.canvas
    in_tray = canvas.circle_of(craft, canvas.counter_radius)[0]
    assert (canvas.thing_at(in_tray), canvas.thing_at(designer.pixel("1010"))) == (craft, carrier)
    designer.drag_on(canvas, in_tray, designer.pixel("2020"))
    assert [(unit.aboard, unit.at) for unit in designer.document.selected] == [(None, spot("2020"))]
