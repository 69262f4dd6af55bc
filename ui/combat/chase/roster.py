"""The list of ships, and the record sheet of the selected one."""

from PySide6.QtCore import QItemSelectionModel, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.rules.chase.condition import condition_of
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.words import hurts
from ui.render.counters import counter_icon
from ui.sheets.craft_view import CraftView
from ui.theme import theme
from ui.widgets import column, label, tooltip


class Roster(QTreeWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._rows = {unit: QTreeWidgetItem(self) for unit in bridge.world.ships}
        self._theme = ""
        self.setAccessibleName("Roster")
        self.setHeaderLabels(["Ship", "State"])
        self.setRootIsDecorated(False)
        self.setIconSize(QSize(18, 18))
        self.setMinimumHeight(60)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.itemSelectionChanged.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        bridge.changed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(300, 26 + 20 * min(9, len(self._rows)))

    def _choose(self) -> None:
        self._bridge.select(*(unit for unit, item in self._rows.items() if item.isSelected()))

    def _refresh(self) -> None:
        bridge = self._bridge
        self.blockSignals(True)
        for unit, item in self._rows.items():
            ship = bridge.world.ships[unit]
            if self._theme != theme().name:
                item.setIcon(0, counter_icon(ship.craft, bridge.side_index(ship), theme()))
            state = ", ".join(hurts(ship)) or "undamaged"
            for index, (text, tip) in enumerate(((ship.name, f"{ship.craft.name} of {ship.side}"), (state, state))):
                item.setText(index, text)
                item.setToolTip(index, tooltip(tip))
                item.setForeground(index, theme().colour("text" if ship.active else "muted"))
            if unit == bridge.selected and not bridge.group[1:]:
                self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            item.setSelected(unit in bridge.group)
        self._theme = theme().name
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
