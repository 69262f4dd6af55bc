from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDoubleSpinBox, QLineEdit

from desktop.database.connection import StorageError
from desktop.exchange.library_files import read_designs, write_designs
from ship_sheets.design import Mount
from ship_sheets.hulls import HULLS
from ship_sheets.systems import System
from tests.benchmarks.search import fleet_of
from tests.desktop.play.test_shipyard import lance_tables, store_duel
from tests.support import DESIGNS, HARROW, MERIDIAN
from tests.ui.player import Key, Modifier
from tests.ui.test_window import button
from ui.shipyard_tables.editor import TableEditor

LEFT = Qt.MouseButton.LeftButton


class Shipwright:
    def __init__(self, player):
        self.player, self.qtbot, self.window = player, player.qtbot, player.window
        self.designs = player.window.library.designs
        player.click(button(self.window.home, "Shipyard"))

    @property
    def yard(self):
        return self.window.screens["shipyard"]

    @property
    def designer(self):
        return self.window.screens["designer"]

    @property
    def design(self):
        """As the library has it."""
        (stored,) = self.designs.find([self.designer.document.as_stored.id]).values()
        return stored

    @property
    def listed(self):
        return [each.id for each in self.yard.browser.model.rows]

    def search(self, text):
        self.player.press(Key.Key_F, modifier=Modifier.ControlModifier)
        self.player.type(text)

    def do(self, name):
        self.player.click(self.yard.buttons[name])

    def pick(self, menu, text):
        self.player.clicks += 2
        within = [each.menu().actions() if each.menu() else [each] for each in menu.actions()]
        next(each for actions in within for each in actions if each.text() == text).trigger()
        self.player.settle()

    def choose(self, box, text):
        self.player.clicks += 2
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())

    def fill(self, field, text):
        assert field.isVisible()
        self.player.clicks += 1
        field.setFocus()
        field.selectAll()
        self.player.type(f"{text}\n")

    def page(self, title):
        bar = self.designer.tabs.tabBar()
        index = [bar.tabText(n) for n in range(bar.count())].index(title)
        self.player.click(bar, bar.tabRect(index).center().toPointF())

    def middle(self, key):
        canvas = self.designer.canvas
        return canvas.picture().area_of(canvas.group(key).area).center()

    def drag(self, widget, start, end):
        self.player.clicks += 1
        self.qtbot.mousePress(widget, LEFT, pos=start.toPoint())
        for share in (0.3, 0.6, 1):
            self.qtbot.mouseMove(widget, (start + (end - start) * share).toPoint())
        self.qtbot.mouseRelease(widget, LEFT, pos=end.toPoint())

    def drop(self, system, at):
        self.player.clicks += 1
        data = self.designer.boxes.handles[system].dragged()
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(at, Qt.DropAction.CopyAction, data, LEFT, Modifier.NoModifier)
            QApplication.sendEvent(self.designer.canvas, event)


@pytest.fixture
def wright(player):
    return Shipwright(player)


def test_a_new_cruiser_takes_27_clicks(player, wright):
    wright.pick(wright.yard.templates, "Cruiser")
    designer = wright.designer
    player.type("Épée")
    wright.fill(designer.general.controls["Fleet"], "Tern")
    wright.page("Boxes")
    wright.fill(designer.boxes.counts[System.LEFT_WARP], 16)
    wright.drop(System.ARMOUR, wright.middle("lab") - QPointF(0, 40))
    player.type("++")
    wright.page("Weapons")
    weapons = designer.weapons
    wright.pick(weapons.add_menu, "Phaser-2")
    player.click(weapons.picker, weapons.picker.middle_of("L"))
    player.click(weapons.buttons["Mirror"])
    wright.pick(weapons.add_menu, "Missile-20")
    wright.fill(weapons.fields.controls["Rounds"], 6)
    player.click(weapons.arcs["RX"])
    wright.page("Shields")
    wright.fill(designer.shields.controls["Shield 2, starboard bow"], 26)
    wright.fill(designer.shields.controls["Sensor"], "6-5, 3 0")
    wright.page("Moving")
    wright.choose(designer.movement.controls["Turn category"], "C")
    wright.page("Art")
    player.click(designer.art.hulls["Hammer"])
    wright.drag(designer.canvas, wright.middle("tractor"), wright.middle("tractor") - QPointF(60, 0))
    player.click(designer.points.adopt_button)
    assert designer.problems.item(0).text() == "✓ None. It is ready to play."
    worth = int(designer.points.adopt_button.text().split()[-1])
    player.click(designer.done_button)

    assert player.clicks <= 27
    made = wright.designs.find(["epee"])["epee"]
    assert wright.yard.showroom.design == made
    assert (made.name, made.fleet, made.points, made.turn_category) == ("Épée", "Tern", worth, "C")
    assert (made.shields, made.tracks[System.SENSOR]) == ((28, 26, 20, 20, 20, 26), (6, 5, 3, 0))
    assert [made.count(each) for each in (System.LEFT_WARP, System.RIGHT_WARP, System.ARMOUR)] == [16, 16, 3]
    added = Mount("6", "phaser-2", "FA+L"), Mount("7", "phaser-2", "FA+R"), Mount("C", "missile-20", "RX", 6)
    assert (made.weapons[-3:], made.outline) == (added, HULLS["Hammer"])


def test_a_drag_or_a_run_of_typing_is_one_step_to_undo(player, wright):
    wright.pick(wright.yard.templates, "Frigate")
    designer, first = wright.designer, wright.design
    player.type("Lark")
    (across, along), box = designer.document.layout().places()["bridge"], designer.canvas.picture().size
    wright.drag(designer.canvas, wright.middle("bridge"), wright.middle("bridge") + QPointF(2, 7) * box)
    assert designer.document.layout().places()["bridge"] == pytest.approx((across + 2, along + 7), abs=0.2)
    wright.page("Art")
    editor = designer.art.editor
    wright.drag(editor, editor.pixel(first.outline[1]), editor.pixel((60, -60)))
    last = wright.design
    assert last.outline[1] == pytest.approx((60, -60), abs=1)
    assert designer.document.undo_stack.count() == 3
    designer.general.controls["Name"].setFocus()
    player.press(*[Key.Key_Z] * 3, modifier=Modifier.ControlModifier)
    assert wright.design == first
    player.press(*[Key.Key_Y] * 3, modifier=Modifier.ControlModifier)
    assert wright.design == last
    player.click(designer.buttons[designer.tidy])
    assert (wright.design.places, [each.id for each in wright.designs.search("lark")]) == ({}, ["lark"])


def test_an_edit_that_makes_no_design_is_refused_and_a_fault_is_listed(player, wright):
    wright.pick(wright.yard.templates, "Frigate")
    designer = wright.designer
    wright.fill(designer.general.controls["Name"], "Viper")
    wright.fill(designer.general.controls["Shuttles"], 5)
    assert (designer.hint.text(), wright.design.shuttles) == ("Each shuttle needs a shuttle bay box.", 1)
    assert designer.general.controls["Shuttles"].value() == 1
    wright.page("Weapons")
    wright.pick(designer.weapons.add_menu, "Rocket")
    player.click(designer.weapons.arcs["RA"])
    problems = [designer.problems.item(n).text() for n in range(designer.problems.count())]
    assert problems[0].startswith("✕ Rockets fire forward")
    assert problems[-1] == "⚠ Another design has this name. Both are kept."


def test_edits_that_cannot_be_stored_are_not_lost_without_asking(player, wright, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    wright.search("viper")
    wright.do("Edit")
    with monkeypatch.context() as full:
        full.setattr(wright.designs, "add", fail)
        player.type("Adder")
        assert wright.designer.unsaved.isVisible()
        player.click(wright.designer.done_button)
        assert "The disk is full." in player.dialog.text()
        player.dialog.reject()
    player.click(wright.designer.done_button)
    found = wright.designs.find(["adder", "viper"])
    assert found == {
        "adder": replace(DESIGNS["viper"], id="adder", name="Adder", origin="house"),
        "viper": DESIGNS["viper"],
    }


def test_a_design_is_shown_and_edited_against_the_tables_that_have_its_weapons(player, wright):
    wright.pick(wright.yard.templates, "Bare hull")
    player.click(button(wright.designer, "Edit tables…"))
    player.window.library.table_sets.save(lance_tables())
    tables = player.window.findChild(TableEditor)
    tables.changed.emit()
    tables.close()
    wright.choose(wright.designer.table_set, "With lances")
    wright.page("Weapons")
    wright.pick(wright.designer.weapons.add_menu, "Lance")
    assert wright.designer.curves.by_range == [[6] * 9 + [0]]
    player.click(wright.designer.done_button)
    assert "tables: With lances" in wright.yard.showroom.about.text()
    wright.do("Edit")
    assert wright.designer.table_set.currentText() == "With lances"
    wright.choose(wright.designer.table_set, "Stock")
    assert wright.designer.problems.item(0).text().startswith("✕ There is no weapon “lance”")


def test_a_long_list_comes_a_page_at_a_time_and_can_be_filtered(player, wright):
    fleet = list(fleet_of(120))
    player.window.library.documents.save(designs=fleet)
    last = next(design for design in fleet if design.fleet == "Zenith")
    player.window.commands.show_shipyard([last.id])
    player.settle()
    browser = wright.yard.browser
    assert (len(wright.listed), wright.yard.showroom.design) == (51, last)
    for _ in range(4):
        browser.list.scrollToBottom()
        player.settle()
    assert sorted(wright.listed) == sorted([*DESIGNS, *(each.id for each in fleet)])
    wright.search("ETOILE")
    wright.choose(browser.filters["kind"], "Ship")
    wright.choose(browser.filters["stock"], "Yours")
    wright.fill(browser.least, 100)
    wanted = {each.id for each in fleet if (each.fleet, each.kind) == ("Étoile", "ship") and each.points >= 100}
    assert set(wright.listed) == wanted != set()
    wright.search("nothing like it")
    assert (browser.count.text(), wright.yard.buttons["Edit"].isEnabled()) == ("No design matches.", False)


def test_designs_from_different_searches_are_compared(player, wright):
    for design_id in (MERIDIAN, HARROW):
        wright.search(design_id)
        wright.do("Compare")
    room = wright.yard.showroom
    assert [room.table.item(0, n).text() for n in (0, 1)] == [str(DESIGNS[each].points) for each in (MERIDIAN, HARROW)]
    assert [view.sheet.design.id for view in room.sheets] == [MERIDIAN, HARROW]
    assert len(room.compared_plots["boxed"].by_range) == len(room.compared_plots["boxed"].by_bearing) == 2


def test_a_copy_is_exported_printed_and_deleted_with_word_of_its_scenarios(player, wright, tmp_path):
    wright.search(MERIDIAN)
    assert "comes with Hexwake" in wright.yard.buttons["Delete"].toolTip()
    wright.do("Copy")
    copy = wright.yard.showroom.design
    store_duel(player.window.library, copy.id)
    player.press(Key.Key_E, modifier=Modifier.ControlModifier)
    player.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "mine"))
    player.dialog.accept()
    player.settle()
    assert read_designs(tmp_path / "mine.hexwake") == (copy,)
    player.press(Key.Key_P, modifier=Modifier.ControlModifier)
    assert player.dialog.pages
    player.dialog.reject()
    wright.do("Delete")
    assert "“My duel”" in player.dialog.text()
    player.click(button(player.dialog, "Delete"))
    assert (wright.listed, wright.designs.find([copy.id])) == ([MERIDIAN], {})


def test_random_use_of_the_designer_keeps_it_stored_and_can_all_be_undone(player, wright):
    wright.pick(wright.yard.templates, "Gunboat")
    designer, first, chance = wright.designer, wright.design, Random(3)
    keys = Key.Key_Delete, Key.Key_Plus, Key.Key_Minus, Key.Key_Space, Key.Key_Left, Key.Key_Down, Key.Key_2

    def somewhere(widget):
        return QPointF(QPoint(chance.randrange(widget.width()), chance.randrange(widget.height())))

    for _ in range(90):
        designer.tabs.setCurrentIndex(chance.randrange(designer.tabs.count()))
        page = designer.tabs.currentWidget()
        drawn = (designer.canvas, designer.art.editor, designer.weapons.picker)
        controls = [
            c for kind in (QAbstractButton, QComboBox, QDoubleSpinBox, QLineEdit) for c in page.findChildren(kind)
        ]
        control = chance.choice([c for c in (*controls, *drawn * 2) if c.isVisible() and c.isEnabled()])
        if control is designer.weapons.add_button:
            chance.choice(designer.weapons.add_menu.actions()).trigger()
        elif isinstance(control, QComboBox):
            wright.choose(control, control.itemText(chance.randrange(control.count())))
        elif isinstance(control, QDoubleSpinBox):
            control.stepBy(chance.choice((-99, -1, 1, 9)))
        else:
            wright.drag(control, somewhere(control), somewhere(control))
            for key in chance.choices(keys, k=3):
                player.qtbot.keyClick(control, key)
    designer.finish_typing()
    assert wright.design == designer.document.as_stored != first
    assert player.window.minimumSizeHint().width() <= 1366 and player.window.minimumSizeHint().height() <= 680
    designer.document.undo_stack.setIndex(0)
    assert wright.design == first


def test_imported_designs_are_shown_in_the_shipyard(player, tmp_path):
    write_designs(tmp_path / "mine.hexwake", [replace(DESIGNS["viper"], points=99)])
    player.window.files.open(tmp_path / "mine.hexwake")
    player.settle()
    assert "“viper” is taken" in player.dialog.text()
    shown = player.window.screens["shipyard"].showroom.design
    assert (shown.id, shown.points) == ("viper-2", 99)
