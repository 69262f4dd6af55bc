"""Choosing the ships for a companion, from the library or from a scenario's forces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import get_args

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QTableWidget,
    QWidget,
)

from desktop.battle.battle import check_setup
from desktop.battle.rule_set import COMPANION, rule_set
from desktop.database.design_search import Query
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.companion import CompanionGame
from desktop.rules.impulse.companion.forces import MAPLESS_OPTIONS, Muster, Recruit
from desktop.scenario.scenario import Readiness, Setup
from desktop.scenario.table_cells import folded
from ship_sheets.design import Design
from ui.companion.commands import choice
from ui.form_dialog import FormDialog
from ui.widgets import allow, button, column, label, named, row

_READINESS: dict[Readiness, str] = dict(
    zip(get_args(Readiness), ("Cold", "Capacitors full", "Part armed", "Armed"), strict=True)
)
_SCALES = {
    "large": "Large: every craft has a sheet and a form",
    "small": "Small: fighters are counters",
    "mixed": "Mixed: fighters fly as counters, with sheets",
}
_COLUMNS = ("Name", "Design", "Side", "Last speed", "Readiness", "")


def free_name(design: Design, taken: Iterable[str]) -> str:
    used = set(map(folded, taken))
    return next(name for n in count(1) if folded(name := f"{design.name} {n}") not in used)


class DesignPicker(QWidget):
    """Up and Down in the search line move through the list, and Enter picks."""

    picked = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.search = named(QLineEdit(placeholderText="Search the library", clearButtonEnabled=True), "Search ships")
        self.list, self._note = named(QListWidget(), "Designs"), label(role="muted")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.search, self.list, self._note))
        self.search.textChanged.connect(self._find)
        self.list.itemDoubleClicked.connect(lambda: self.picked.emit())
        for each in (self.search, self.list):
            each.installEventFilter(self)
        self._find()

    @property
    def design(self) -> Design | None:
        found = self._library.designs.find(item.data(Qt.ItemDataRole.UserRole) for item in self.list.selectedItems())
        return next((design for design in found.values() if isinstance(design, Design)), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress) or event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier
        ):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit()
            return True
        if watched is self.search and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.list, event)
        return False

    def _find(self) -> None:
        page = self._library.designs.page(Query(self.search.text(), family="boxed"))
        self.list.clear()
        for design in page.designs:
            QListWidgetItem(f"{design.name} ({design.points})", self.list).setData(Qt.ItemDataRole.UserRole, design.id)
        self.list.setCurrentRow(0)
        self._note.setText(
            "There are more: search for them." if page.more else "No design matches." * (not page.designs)
        )
        self._note.setVisible(bool(self._note.text()))


class RecruitFields:
    def __init__(self, recruit: Recruit, sides: Iterable[str]) -> None:
        self.recruit, unit = recruit, recruit.unit
        self.name = named(QLineEdit(unit.name, maxLength=60), "Name")
        self.side = named(choice((side, side) for side in sides), "Side")
        self.speed = named(QSpinBox(maximum=99, value=unit.speed), "Speed")
        self.readiness = named(choice((words, each) for each, words in _READINESS.items()), "Readiness")
        self.side.setCurrentText(recruit.side)
        self.readiness.setCurrentText(_READINESS[unit.readiness])

    def read(self) -> Recruit:
        changes = {"name": self.name.text(), "speed": self.speed.value(), "readiness": self.readiness.currentData()}
        return replace(self.recruit, side=self.side.currentText(), unit=replace(self.recruit.unit, **changes))


class MusterDialog(FormDialog):
    def __init__(
        self, parent: QWidget, library: Library, scenarios: Sequence[Setup], start: Callable[[Muster, bool], object]
    ) -> None:
        super().__init__(parent, "New companion", "Start", self._start)
        self._library, self._on_start, self._from = library, start, Muster(())
        self.rows: list[RecruitFields] = []
        usable = [setup for setup in scenarios if setup.scenario.rules == "impulse"]
        self.scenario = choice((("No scenario: choose the ships", None), *((s.scenario.name, s) for s in usable)))
        self.scenario.activated.connect(self._load)
        self.picker = DesignPicker(library)
        self.picker.setFixedWidth(250)
        self.picker.picked.connect(self._add)
        self.add_button = button("&Add to the table", self._add, tip="Or press Enter, or double-click")
        self.ships = named(QTableWidget(0, len(_COLUMNS)), "Ships on the table")
        self.ships.setTabKeyNavigation(False)
        self.ships.setHorizontalHeaderLabels(_COLUMNS)
        self.ships.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.ships.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ships.verticalHeader().hide()
        self.ships.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate((150, 120, 80, 130, 30), 1):
            self.ships.setColumnWidth(place, width)
        self.ships.setMinimumSize(700, 250)
        self.name = QLineEdit(placeholderText="Blank to name it after the ships", maxLength=120)
        self.scale = choice((words, scale) for scale, words in _SCALES.items())
        own = [(each.name, each.id) for each in library.table_sets.all() if each.rules == "impulse"]
        self.table_set = choice((("Stock", None), *own))
        self.options = {name: QCheckBox(words) for name, words in rule_set(COMPANION).options.items()}
        self.own_dice = QCheckBox("We roll our own &dice")
        self.setMinimumWidth(1000)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.submit_button.click)
        self.submit_button.setProperty("tip", "Ctrl+Enter")
        self.fields.addRow("Start &from", self.scenario)
        self.fields.addRow(row(column(self.picker, self.add_button), self.ships))
        self.fields.addRow("&Name", self.name)
        self.fields.addRow("S&cale", self.scale)
        self.fields.addRow("Rule &tables", self.table_set)
        self.fields.addRow("Options", column(*self.options.values(), self.own_dice, spacing=2))
        self._count()

    def _load(self) -> None:
        setup = self.scenario.currentData()
        muster = self._from = Muster.of(setup) if setup else Muster(())
        self.rows = []
        self.ships.setRowCount(0)
        for recruit in muster.recruits:
            self._list(recruit)
        self.name.setText(muster.name)
        self.scale.setCurrentIndex(self.scale.findData(muster.scale))
        if muster.table_set and self.table_set.findData(muster.table_set) < 0:
            self.table_set.addItem(f"{muster.table_set} (missing)", muster.table_set)
        self.table_set.setCurrentIndex(max(0, self.table_set.findData(muster.table_set)))
        for name in MAPLESS_OPTIONS:
            self.options[name].setChecked(name in muster.options)
        self._count()

    def _sides(self) -> list[str]:
        typed = (fields.side.currentText() for fields in self.rows)
        return list(dict.fromkeys((*(self._from.alliances or ("Blue", "Gold")), *typed)))

    def _add(self) -> None:
        if design := self.picker.design:
            # The second ship is taken to be the first one's enemy, and later ones to join the last.
            side = self.rows[-1].side.currentText() if self.rows[1:] else self._sides()[len(self.rows)]
            self._list(Recruit.of(side, design, free_name(design, (fields.name.text() for fields in self.rows))))
            self.ships.scrollToBottom()
            self.picker.search.selectAll()

    def _list(self, recruit: Recruit) -> None:
        fields, line = RecruitFields(recruit, self._sides()), len(self.rows)
        fields.side.setEditable(True)
        fields.side.setCurrentText(recruit.side)
        remove = named(button("✕", lambda: self._remove(fields), "compact", "Remove"), f"Remove {recruit.unit.name}")
        design = label(recruit.design.name, wrap=False)
        design.setMargin(4)
        self.rows.append(fields)
        self.ships.insertRow(line)
        for place, widget in enumerate((fields.name, design, fields.side, fields.speed, fields.readiness, remove)):
            self.ships.setCellWidget(line, place, widget)
        self._count()

    def _remove(self, fields: RecruitFields) -> None:
        self.ships.removeRow(self.rows.index(fields))
        self.rows.remove(fields)
        self._count()

    def _count(self) -> None:
        allow(self.submit_button, None if self.rows else "Add at least one ship.")

    def _start(self) -> None:
        muster = Muster(
            tuple(fields.read() for fields in self.rows),
            self.name.text(),
            self.scale.currentData(),
            tuple(name for name, box in self.options.items() if box.isChecked()),
            self.table_set.currentData(),
            self._from.alliances,
        )
        # Checked here, so that a refusal leaves the list open to be mended.
        check_setup(muster.setup(self._library.tables("impulse", muster.table_set)))
        self._on_start(muster, self.own_dice.isChecked())


class AddShipDialog(FormDialog):
    def __init__(
        self, parent: QWidget, library: Library, game: CompanionGame, add: Callable[[Recruit], object]
    ) -> None:
        super().__init__(parent, "Add a ship", "Add", self._add)
        self._game, self._on_add = game, add
        self.picker = DesignPicker(library)
        self.picker.picked.connect(self.accept)
        self.name = QLineEdit(placeholderText="Blank to name it after its design", maxLength=60)
        self.side = choice((side.name, side.name) for side in game.battle.setup.scenario.sides)
        self.speed = QSpinBox(maximum=99)
        self.readiness = choice((words, each) for each, words in _READINESS.items())
        self.readiness.setCurrentIndex(1)
        self.fields.addRow(self.picker)
        for words, field in (
            ("&Name", self.name),
            ("S&ide", self.side),
            ("&Speed", self.speed),
            ("&Readiness", self.readiness),
        ):
            self.fields.addRow(words, field)

    def _add(self) -> None:
        if (design := self.picker.design) is None:
            raise Refusal("Choose a design.")
        name = self.name.text().strip() or free_name(design, self._game.battle.setup.unit_names.values())
        recruit = Recruit.of(self.side.currentData(), design, name, self.speed.value(), self.readiness.currentData())
        self._on_add(recruit)
