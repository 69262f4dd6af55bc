"""One table as a spreadsheet. Its headings are the first row, so that they are typed over like any other cell."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPointF, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QApplication, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from desktop.errors import Refusal
from desktop.exchange.spreadsheet import read_rows, safe_grid, write_rows
from desktop.scenario import table_editing
from desktop.scenario.table_layout import Layout
from desktop.scenario.tables import Table
from ui.shipyard_tables.workbench import Workbench
from ui.theme import theme
from ui.widgets import named, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()
_WIDTHS = 56, 260


class _Cells(QAbstractTableModel):
    def __init__(self, grid: "TableGrid") -> None:
        super().__init__(grid)
        self._view = grid
        self.grid: tuple[tuple[str, ...], ...] = ((),)
        self.faults: dict[tuple[int, int], str] = {}
        # What the stock has, for each cell that differs from it.
        self.was: dict[tuple[int, int], str | None] = {}

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.grid)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.grid[0])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole:
            return theme().colour("muted")
        return str(section or "") if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        y, x = cell = index.row(), index.column()
        match role:
            case Role.DisplayRole | Role.EditRole:
                return self.grid[y][x]
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.FontRole if not y or cell in self.was:
                font = QFont()
                font.setBold(True)
                return font
            case Role.BackgroundRole if cell in self.faults or cell in self.was:
                return theme().colour("danger" if cell in self.faults else "override", 0.25)
            case Role.BackgroundRole if not y:
                return theme().colour("raised")
            case Role.ToolTipRole:
                return tooltip(self._remark(cell))
            case Role.AccessibleTextRole:
                return f"{self.grid[y][0]}, {self.grid[0][x]}: {self.grid[y][x]}. {self._remark(cell)}"
        return None

    def _remark(self, cell: tuple[int, int]) -> str:
        if cell in self.faults or cell not in self.was:
            return self.faults.get(cell, "")
        return "Not in the stock table." if self.was[cell] is None else f"Stock: {self.was[cell] or 'empty'}"

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._view.fill("Type", {(index.row(), index.column())}, str(value))
        return True


class _Marks(QStyledItemDelegate):
    """A faulty cell has a flag in its corner, which shows when it is selected, and without colour."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cells = index.model()
        if isinstance(cells, _Cells) and (index.row(), index.column()) in cells.faults:
            corner = QPointF(option.rect.right() + 1, option.rect.top())
            painter.save()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().colour("danger"))
            painter.drawPolygon(QPolygonF([corner, corner - QPointF(10, 0), corner + QPointF(0, 10)]))
            painter.restore()


def _saying_why_not(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(grid: "TableGrid", *arguments: object) -> None:
        try:
            command(grid, *arguments)
        except Refusal as refusal:
            grid.bench.said.emit(f"Nothing was changed: {str(refusal).rstrip('.')}.", True)

    return run


class TableGrid(QTableView):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        named(self, "Cells")
        self.bench, self.cells, self._shown = bench, _Cells(self), ""
        self.setModel(self.cells)
        self.setItemDelegate(_Marks(self))
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    @property
    def table_layout(self) -> Layout:
        # A chart that no weapon uses has no shape to keep.
        return self.bench.layouts.get(self.bench.table_id) or Layout({}, (str.strip, str.strip))

    @property
    def cursor_cell(self) -> tuple[int, int]:
        return max(0, self.currentIndex().row()), max(0, self.currentIndex().column())

    @property
    def selected_cells(self) -> set[tuple[int, int]]:
        return {(index.row(), index.column()) for index in self.selectedIndexes()} or {self.cursor_cell}

    def refresh(self) -> None:
        table, cells, (y, x) = self.bench.table, self.cells, self.cursor_cell
        same_table = table.id == self._shown
        reshaped = not same_table or (len(table.grid), len(table.columns)) != (cells.rowCount(), cells.columnCount())
        if reshaped:
            cells.beginResetModel()
        self._shown, cells.grid, cells.was = table.id, table.grid, self._changes(table)
        mine = (p for p in self.bench.problems if p.table.id == table.id)
        cells.faults = {(p.row, p.column): p.text for p in mine if p.row is not None and p.column is not None}
        if reshaped:
            cells.endResetModel()
            self.go_to(*((y, x) if same_table else (1, 1)))
        for column in range(len(table.columns)):
            self.setColumnWidth(column, min(_WIDTHS[1], max(_WIDTHS[0], self.sizeHintForColumn(column) + 18)))
        self.viewport().update()

    def _changes(self, table: Table) -> dict[tuple[int, int], str | None]:
        """Cells are matched by their row's name and their heading, so that a new row marks no others."""
        if (stock := self.bench.stock.get(table.id)) is None:
            return {}
        keys = self.table_layout.keys
        was = {(row[:keys], name): cell for row in stock.grid for name, cell in zip(stock.columns, row, strict=True)}
        return {
            (y, x): before
            for y, row in enumerate(table.grid)
            for x, cell in enumerate(row)
            if (before := was.get((row[:keys], table.columns[x]))) != cell
        }

    def go_to(self, y: int, x: int) -> None:
        self.setCurrentIndex(self.cells.index(min(y, self.cells.rowCount() - 1), min(x, self.cells.columnCount() - 1)))

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.go_to(self.cursor_cell[0] + 1, self.cursor_cell[1])
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        # This is the hint for Enter.
        if hint == QStyledItemDelegate.EndEditHint.SubmitModelCache:
            self.go_to(self.cursor_cell[0] + 1, self.cursor_cell[1])

    # Commands

    @_saying_why_not
    def fill(self, text: str, cells: set[tuple[int, int]], value: str) -> None:
        self.bench.put(text, [table_editing.with_cells(self.bench.table, cells, value)])

    def clear(self) -> None:
        self.fill("Clear cells", self.selected_cells, "")

    @_saying_why_not
    def add_row(self) -> None:
        y = self.cursor_cell[0]
        self.bench.put("Add a row", [table_editing.with_row(self.bench.table, self.table_layout, y)])
        self.go_to(y + 1, self.table_layout.keys - 1)

    @_saying_why_not
    def add_column(self) -> None:
        x = max(self.cursor_cell[1], len(self.table_layout.fixed) - 1)
        self.bench.put("Add a column", [table_editing.with_column(self.bench.table, x)])
        self.go_to(0, x + 1)

    @_saying_why_not
    def remove_rows(self) -> None:
        self.bench.put("Remove rows", [table_editing.without(self.bench.table, rows=self.rows_to_remove)])

    @_saying_why_not
    def remove_columns(self) -> None:
        self.bench.put("Remove columns", [table_editing.without(self.bench.table, columns=self.columns_to_remove)])

    @property
    def rows_to_remove(self) -> set[int]:
        return {y for y, _ in self.selected_cells if y}

    @property
    def columns_to_remove(self) -> set[int]:
        return {x for _, x in self.selected_cells if x >= len(self.table_layout.fixed)}

    def copy(self) -> None:
        grid, chosen = safe_grid(self.bench.table, self.table_layout), self.selected_cells
        rows = ([cell for x, cell in enumerate(row) if (y, x) in chosen] for y, row in enumerate(grid))
        QApplication.clipboard().setText(write_rows(filter(None, rows), "\t"))

    def cut(self) -> None:
        self.copy()
        self.clear()

    @_saying_why_not
    def paste(self) -> None:
        text, table, chosen = QApplication.clipboard().text(), self.bench.table, self.selected_cells
        if not text.strip():
            raise Refusal("no cells have been copied")
        if whole := table_editing.whole_table_in(table, read_rows(text)):
            self.bench.put("Paste a table", [whole])
            return
        # A comma here is a decimal one: spreadsheets copy with tabs.
        block = [row or [""] for row in read_rows(text.rstrip("\r\n"), "\t;")] or [[""]]
        if len(block) == len(block[0]) == 1:
            self.fill("Paste", chosen, block[0][0])
        else:
            self.bench.put("Paste", [table_editing.with_block(table, self.table_layout, block, *min(chosen))])
