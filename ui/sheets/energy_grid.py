"""The grid of an energy form: a row a line and a column a turn, worked like a spreadsheet."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ship_sheets.energy import NONE, Line, read_energy, write_energy
from ui.theme import theme
from ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_ON, _OFF = ("1", "y", "yes", "x", "on"), ("", "0", "n", "no", "off")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def read_cell(line: Line, text: str) -> Fraction:
    if line.kind != "switch":
        return read_energy(text)
    if text.strip().lower() not in (*_ON, *_OFF):
        raise ValueError("This is a switch: press Space, or type y or n.")
    return Fraction(text.strip().lower() in _ON)


def write_cell(line: Line, amount: Fraction) -> str:
    return "" if not amount else "yes" if line.kind == "switch" else write_energy(amount)


class EnergyModel(QAbstractTableModel):
    """Past turns are read-only. The last column is this turn's, and holds text just as it was typed."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.cells: dict[str, str] = {}
        self.problems: Mapping[str, str] = {}
        self._past: list[tuple[int, Mapping[str, Fraction]]] = []
        self._turn = 0

    def load(
        self, lines: Sequence[Line], past: Mapping[int, Mapping[str, Fraction]], turn: int, cells: dict[str, str]
    ) -> None:
        self.beginResetModel()
        self.lines, self._past, self._turn, self.cells = lines, list(past.items()), turn, cells
        self.endResetModel()

    def fill(self, form: Mapping[str, Fraction]) -> None:
        self.cells.update({line.id: write_cell(line, form.get(line.id, NONE)) for line in self.lines})
        self.edited.emit()

    def read(self) -> tuple[dict[str, Fraction], dict[str, str]]:
        """The amounts that can be read, and the reason for each that cannot."""
        form, unreadable = {}, {}
        for line in self.lines:
            try:
                if amount := read_cell(line, self.cells.get(line.id, "")):
                    form[line.id] = amount
            except ValueError as error:
                unreadable[line.id] = str(error)
        return form, unreadable

    def mark(self, problems: Mapping[str, str]) -> None:
        self.problems = problems
        if self.lines:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(self.lines) - 1)
            self.dataChanged.emit(self.cell(0), self.cell(len(self.lines) - 1))

    def cell(self, row: int) -> QModelIndex:
        return self.index(row, len(self._past))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._past) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == len(self._past) else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line, current = self.lines[index.row()], index.column() == len(self._past)
        bad = current and line.id in self.problems
        text = (
            self.cells.get(line.id, "")
            if current
            else write_cell(line, self._past[index.column()][1].get(line.id, NONE))
        )
        match role:
            case Role.DisplayRole if current and line.kind == "switch" and text.strip().lower() in (*_ON, *_OFF):
                return "☑ yes" if read_cell(line, text) else "☐"
            case Role.DisplayRole | Role.EditRole:
                return text
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.ForegroundRole:
                return theme().colour("danger" if bad else "text" if current else "muted")
            case Role.BackgroundRole if current:
                return (
                    theme().colour("danger", 0.16)
                    if bad
                    else theme().colour("raised", 0.9 if self._band(line) else 0.4)
                )
            case Role.ToolTipRole if current:
                return tooltip(self.problems.get(line.id, line.rule))
            case Role.AccessibleTextRole:
                return f"{line.label}: {text or 'blank'}. {self.problems.get(line.id, '') if current else ''}"
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            if role != Role.DisplayRole:
                return None
            return str(self._past[section][0]) if section < len(self._past) else f"Turn {self._turn}"
        if section >= len(self.lines):
            return None
        line = self.lines[section]
        bad = line.id in self.problems
        match role:
            case Role.DisplayRole:
                return f"⚠ {line.label}" if bad else line.label
            case Role.ForegroundRole:
                return theme().colour("danger" if bad else "text")
            case Role.FontRole if bad:
                bold = QFont()
                bold.setBold(True)
                return bold
            case Role.ToolTipRole:
                return tooltip(self.problems.get(line.id, line.rule))
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.cells[self.lines[index.row()].id] = str(value)
        self.edited.emit()
        return True

    def _band(self, line: Line) -> bool:
        """Groups of lines are shaded by turns."""
        return list(dict.fromkeys(each.group for each in self.lines)).index(line.group) % 2 == 0


class _LiveCell(QStyledItemDelegate):
    """Passes on every keystroke, so that the balance follows the typing."""

    leaving = Signal(QKeyEvent)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setFrame(False)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        editor.setProperty("before", index.data(Role.EditRole))
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(index.data(Role.EditRole))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, QLineEdit) and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                editor.setText(editor.property("before"))
                self.commitData.emit(editor)
            elif event.key() in (*_ENTER, Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
                self.leaving.emit(event)
                return True
        return super().eventFilter(editor, event)


class EnergyGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.form = EnergyModel()
        self.setModel(self.form)
        self._cell = _LiveCell(self)
        self._cell.leaving.connect(self.keyPressEvent)
        self.setItemDelegate(self._cell)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.AnyKeyPressed | triggers.DoubleClicked | triggers.EditKeyPressed)
        self.setAccessibleName("Energy form")
        rows, turns = self.verticalHeader(), self.horizontalHeader()
        rows.setMinimumSectionSize(10)
        rows.setFixedWidth(self.fontMetrics().horizontalAdvance("⚠ General reinforcement") + 28)
        turns.setMinimumSectionSize(30)
        turns.setDefaultSectionSize(36)
        turns.setStretchLastSection(True)
        for header in (rows, turns):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
        self.clicked.connect(self._toggle)

    def start_at(self, line_id: str) -> None:
        lines = self.form.lines
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + (2 if len(self._rows()) > 14 else 12))
        self._fit()
        self.setColumnWidth(self.form.columnCount() - 1, 70)
        for past in range(self.form.columnCount() - 1):
            self.setColumnWidth(past, 36)
        self.setCurrentIndex(self.form.cell(next((n for n, line in enumerate(lines) if line.id == line_id), 0)))
        self.scrollTo(self.currentIndex())

    def fold(self, line_ids: Collection[str]) -> None:
        """Hide these lines, but not the one that the cursor is on."""
        for row, line in enumerate(self.form.lines):
            self.setRowHidden(row, line.id in line_ids and row != self.currentIndex().row())
        self._fit()

    def _fit(self) -> None:
        rim = self.horizontalHeader().sizeHint().height() + self.horizontalScrollBar().sizeHint().height() + 4
        self.setMaximumHeight(self.verticalHeader().length() + rim)

    def _rows(self) -> list[int]:
        return [row for row in range(self.form.rowCount()) if not self.isRowHidden(row)]

    def finish_editing(self) -> None:
        """Close the open cell, which would otherwise write its text back over a form that is filled in for it."""
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentIndex().row(), event.key()
        rows = self._rows()
        if row not in rows:
            super().keyPressEvent(event)
        elif key in _ENTER:
            step = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.setCurrentIndex(self.form.cell(rows[(rows.index(row) + step) % len(rows)]))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for index in self.selectedIndexes():
                if index == self.form.cell(index.row()):
                    self.form.setData(index, "")
        elif key == Qt.Key.Key_Space:
            self._step(row, 0)
        elif event.text() in ("+", "=", "-"):
            self._step(row, -1 if event.text() == "-" else 1)
        elif event.matches(QKeySequence.StandardKey.Copy):
            chosen = sorted(i.row() for i in self.selectedIndexes() if i.column() == self.currentIndex().column())
            cells = (self.currentIndex().siblingAtRow(each).data(Role.EditRole) for each in chosen)
            QApplication.clipboard().setText("\n".join(cells))
        elif event.matches(QKeySequence.StandardKey.Paste):
            for each, text in zip(rows[rows.index(row) :], QApplication.clipboard().text().splitlines(), strict=False):
                self.form.setData(self.form.cell(each), text.split("\t")[-1].strip())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: QModelIndex) -> None:
        if index == self.form.cell(index.row()) and self.form.lines[index.row()].kind == "switch":
            self._step(index.row(), 0)

    def _step(self, row: int, direction: int) -> None:
        """To the next amount up or down that the line allows. With no direction, up and round again."""
        line = self.form.lines[row]
        now = self.form.read()[0].get(line.id, NONE)
        lowest, highest = min(line.allowed), max(line.allowed)
        if direction < 0:
            amount = max((each for each in line.allowed if each < now), default=lowest)
        else:
            amount = min((each for each in line.allowed if each > now), default=highest if direction else lowest)
        self.form.setData(self.form.cell(row), write_cell(line, amount))
