"""The game master's dialogs for position and damage, and a player's private look at the fleet in hot seat."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from desktop.rules.power.orders import OverrideDamage, OverridePosition
from desktop.space.altitude import Place
from ui.combat.hexes.position_dialog import HexPositionDialog
from ui.combat.power.bridge import Bridge
from ui.combat.power.roster import known_card
from ui.combat.unit_dialog import UnitDialog
from ui.sheets.power_damage_editor import PowerDamageEditor
from ui.sheets.power_view import PowerView
from ui.widgets import button, column, named, row, scrolling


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
        self.editor = PowerDamageEditor(self)
        self.steady = QCheckBox("It gets over any hit on its &bridge or engineering")
        area = scrolling(self.editor)
        area.setMinimumHeight(400)
        self.fields.addRow(area)
        self.fields.addRow(self.steady)
        self.load()

    def load(self) -> None:
        ship = self._bridge.world.ships[self.unit.currentData()]
        self.editor.load(ship.design, ship.damage)

    def override(self) -> None:
        self._bridge.table.insist(
            OverrideDamage(self.unit.currentData(), self.editor.damage(), self.steady.isChecked())
        )


class SecretsDialog(QDialog):
    """Movement is open in hot seat, so the shared screen shows nobody's allocation or readings."""

    def __init__(self, parent: QWidget, bridge: Bridge, side: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"What {side} knows")
        self.resize(700, 560)
        self._bridge, self._side, self._world = bridge, side, bridge.table.battle.view(side).world
        self.unit, self.view = named(QComboBox(), "Ship"), PowerView(self)
        for ship in self._world.active():
            self.unit.addItem(f"{ship.name} ({ship.side})", ship.id)
        self.unit.setCurrentIndex(max(0, self.unit.findData(bridge.commanded.id)))
        self.unit.currentIndexChanged.connect(self._load)
        top = row(self.unit, button("Hide it again", self.accept, "primary"))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.view, margin=10))
        self._load()

    def _load(self) -> None:
        ship = self._world.ships[self.unit.currentData()]
        self.view.show_card(known_card(self._bridge.book, self._world, self._side, ship), self._bridge.side_index(ship))
