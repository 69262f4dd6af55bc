"""The game master's dialogs for position and damage."""

from PySide6.QtWidgets import QWidget

from desktop.rules.impulse.orders import OverrideDamage, OverridePosition
from desktop.rules.impulse.weapons import weapon_names
from desktop.rules.impulse.world import Ship
from desktop.space.altitude import Place
from ui.combat.hexes.position_dialog import HexPositionDialog
from ui.combat.impulse.bridge import Bridge
from ui.combat.unit_dialog import UnitDialog
from ui.sheets.sheet_view import DamageSheet
from ui.widgets import label


class PositionDialog(HexPositionDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        def put(unit: str, place: Place, facing: int) -> None:
            bridge.table.insist(OverridePosition(unit, place, facing))

        units = {ship.id: (ship.name, ship.flight) for ship in bridge.world.active()}
        super().__init__(parent, units, bridge.selected, bridge.book.map.grid, bridge.book.altitude, put)


class DamageDialog(UnitDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, "Override damage", {s.id: s.name for s in bridge.world.active()}, bridge.selected)
        self._bridge = bridge
        self.view = DamageSheet(weapon_names(bridge.table.view.setup.tables))
        self.fields.addRow(label(DamageSheet.HINT, "muted"))
        self.fields.addRow(self.view)
        self.load()

    @property
    def ship(self) -> Ship:
        return self._bridge.world.ships[self.unit.currentData()]

    def load(self) -> None:
        self.view.show_sheet(self.ship.sheet, self._bridge.side_index(self.ship))

    def override(self) -> None:
        assert self.view.sheet is not None
        self._bridge.table.insist(OverrideDamage(self.ship.id, self.view.sheet.damage))
