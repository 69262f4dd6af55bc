"""The list of ships, and the record sheet of the selected one."""

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QWidget

from desktop.rules.chase.condition import condition_of
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.words import hurts
from ui.combat.roster import UnitList
from ui.sheets.craft_view import CraftView
from ui.theme import theme
from ui.widgets import column, label, tooltip


class Roster(UnitList):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(["Ship", "State"], bridge.world.ships)
        self._bridge = bridge
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.itemSelectionChanged.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        bridge.changed.connect(self._refresh)

    def _choose(self) -> None:
        self._bridge.select(*(unit for unit, item in self.rows.items() if item.isSelected()))

    def _refresh(self) -> None:
        bridge = self._bridge
        self.blockSignals(True)
        for unit, item in self.rows.items():
            ship = bridge.world.ships[unit]
            self.show_counter(unit, ship.craft, bridge.side_index(ship))
            state = ", ".join(hurts(ship)) or "undamaged"
            for index, (text, tip) in enumerate(((ship.name, f"{ship.craft.name} of {ship.side}"), (state, state))):
                item.setText(index, text)
                item.setToolTip(index, tooltip(tip))
                item.setForeground(index, theme().colour("text" if ship.active else "muted"))
            if unit == bridge.selected and not bridge.group[1:]:
                self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            item.setSelected(unit in bridge.group)
        self.blockSignals(False)


class SheetPanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.name, self.view = label(role="heading"), CraftView(self)
        self.name.setMargin(3)
        self.setLayout(column(self.name, self.view, spacing=0))
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        ship = self._bridge.ship
        self.name.setText(f"{ship.name} · {ship.side}")
        notes, side = ["Will be ionized next round"] * ship.damage.ionized_next, self._bridge.side_index(ship)
        self.view.show_craft(ship.craft, condition_of(ship), side, int(ship.damage.ionized), notes, rules="chase")
