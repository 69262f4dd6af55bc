"""The game master's dialogs for position and damage."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from desktop.errors import Refusal
from desktop.rules.impulse.orders import OverrideDamage, OverridePosition
from desktop.rules.impulse.weapons import weapon_names
from desktop.rules.impulse.world import Ship
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.hexes import FACINGS
from ui.combat.impulse.bridge import Bridge
from ui.combat.unit_dialog import UnitDialog
from ui.sheets.sheet_view import DamageSheet
from ui.widgets import label


class _ShipDialog(UnitDialog):
    def __init__(self, parent: QWidget, bridge: Bridge, title: str) -> None:
        super().__init__(parent, title, {ship.id: ship.name for ship in bridge.world.active()}, bridge.selected)
        self._bridge = bridge

    @property
    def ship(self) -> Ship:
        return self._bridge.world.ships[self.unit.currentData()]


class PositionDialog(_ShipDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override a position")
        self.hex, self.facing = QLineEdit(), QComboBox()
        self.level = QSpinBox(minimum=-HIGHEST_LEVEL, maximum=HIGHEST_LEVEL)
        self.facing.addItems(list(FACINGS))
        for name, field in (("&Hex", self.hex), ("&Facing", self.facing), ("&Level", self.level)):
            self.fields.addRow(name, field)
        self.fields.setRowVisible(self.level, bridge.book.altitude)
        self.load()

    def load(self) -> None:
        flight = self.ship.flight
        self.hex.setText(self._bridge.book.map.name(Place(flight.hex)))
        self.facing.setCurrentIndex(flight.facing)
        self.level.setValue(flight.level)

    def override(self) -> None:
        grid = self._bridge.book.map.grid
        try:
            place = Place(grid.hex(grid.cell_named(self.hex.text().strip())), self.level.value())
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        self._bridge.table.insist(OverridePosition(self.ship.id, place, self.facing.currentIndex()))


class DamageDialog(_ShipDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override damage")
        self.view = DamageSheet(weapon_names(bridge.table.view.setup.tables))
        self.fields.addRow(label(DamageSheet.HINT, "muted"))
        self.fields.addRow(self.view)
        self.load()

    def load(self) -> None:
        self.view.show_sheet(self.ship.sheet, self._bridge.side_index(self.ship))

    def override(self) -> None:
        assert self.view.sheet is not None
        self._bridge.table.insist(OverrideDamage(self.ship.id, self.view.sheet.damage))
