"""The rule tables, each with where its figures come from."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QTableWidget, QTableWidgetItem, QWidget

from desktop.scenario.tables import Table
from ui.widgets import column, label, named, row

ORIGINS = {
    "article": "stated in the fan article that these rules follow",
    "published": "a figure of the printed game, as third parties record it; no publisher's book was checked",
    "house": "Hexwake's own or yours, and not official",
}


def about(table: Table) -> str:
    return f"Origin: {table.origin} ({ORIGINS[table.origin]}).\n{table.note}".strip()


class TableBrowser(QDialog):
    def __init__(self, parent: QWidget, tables: Sequence[Table]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Rule tables")
        self.resize(1120, 540)
        self._tables = tables
        self.list = named(QListWidget(), "Tables")
        self.list.setFixedWidth(230)
        self.list.addItems([table.title for table in tables])
        self._title, self.about = label(role="title"), label(role="muted")
        self.grid = named(QTableWidget(), "Table")
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.grid.verticalHeader().hide()
        self.setLayout(row(self.list, column(self._title, self.about, self.grid), margin=14, spacing=16))
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)

    def _show(self, index: int) -> None:
        table = self._tables[index]
        self._title.setText(table.title)
        self.about.setText(about(table))
        self.grid.setRowCount(len(table.rows))
        self.grid.setColumnCount(len(table.columns))
        self.grid.setHorizontalHeaderLabels(list(table.columns))
        for y, cells in enumerate(table.rows):
            for x, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.grid.setItem(y, x, item)
        self.grid.resizeColumnsToContents()
