"""A look through the ship database."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from desktop.database.library import Library
from desktop.rules.impulse.weapons import weapon_names
from ship_sheets.design import Design
from ship_sheets.energy import write_energy
from ship_sheets.sheet import Sheet
from ui.render.counters import counter_icon
from ui.sheets.sheet_view import SheetView
from ui.theme import theme
from ui.widgets import column, label, named, row


class ShipBrowser(QDialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Ships")
        self.resize(820, 640)
        self._library = library
        self._found: list[Design] = []
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search designs")
        self.list = named(QListWidget(), "Designs")
        for widget in (self.search, self.list):
            widget.setFixedWidth(240)
        self.name, self._facts = label(role="title"), label(role="muted")
        self.sheet = SheetView(weapon_names(library.tables("impulse")))
        self.setLayout(
            row(column(self.search, self.list), column(self.name, self._facts, self.sheet), margin=14, spacing=16)
        )
        self.search.textChanged.connect(self._find)
        self.list.currentRowChanged.connect(self._show)
        self._find()

    def _find(self) -> None:
        self.list.clear()
        self._found = self._library.designs.search(self.search.text())
        for design in self._found:
            self.list.addItem(QListWidgetItem(counter_icon(design, 0, theme()), design.name))
        self.list.setCurrentRow(0)
        if not self._found:
            self.name.setText("No design matches")
        for widget in (self._facts, self.sheet):
            widget.setVisible(bool(self._found))

    def _show(self, index: int) -> None:
        if index < 0:
            return
        design = self._found[index]
        facts = (
            f"{design.points} points",
            f"top speed {design.top_speed}",
            f"movement cost {write_energy(design.movement_cost)}",
            f"turn category {design.turn_category}",
            f"origin: {design.origin}",
        )
        self.name.setText(design.name)
        self._facts.setText(f"{design.description}\n{' · '.join(facts)}")
        self.sheet.show_sheet(Sheet(design))
