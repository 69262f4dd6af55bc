"""The list of ships, and the record sheet of the selected one."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from desktop.rules.dogfight.world import Ship
from ui.combat.dogfight import words
from ui.combat.dogfight.bridge import Bridge
from ui.combat.roster import UnitList
from ui.render.text import wrapped
from ui.sheets.craft_view import CraftView
from ui.theme import theme
from ui.widgets import column, label, tooltip

# What a column takes besides its text.
_PADDING = 14


class Roster(UnitList):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(["Ship", "Speed", "Round", "State"], bridge.world.ships)
        self._bridge = bridge
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)
        bridge.changed.connect(self._refresh)

    def _choose(self, item: QTreeWidgetItem) -> None:
        self._bridge.select(self.unit_of(item))

    def _round(self, ship: Ship) -> str:
        if ship.id in self._bridge.able():
            return "to act"
        return "moved" if ship.active and ship.round.moved else ""

    def _refresh(self) -> None:
        bridge = self._bridge
        self.blockSignals(True)
        for unit, item in self.rows.items():
            ship = bridge.world.ships[unit]
            self.show_counter(unit, ship.craft, bridge.side_index(ship))
            speed = words.short_level(bridge.book, ship.speed) if ship.active else ""
            tip = [
                f"{ship.name}: {ship.craft.name} of {ship.side}",
                *words.trouble(ship),
                *words.notes(bridge.book, bridge.world, ship),
            ]
            for index, text in enumerate((ship.name, speed, self._round(ship), words.state(ship))):
                role = "muted" if not ship.active else "warning" if index == 3 and words.trouble(ship) else "text"
                item.setText(index, text)
                item.setToolTip(index, tooltip("\n".join(tip)))
                item.setForeground(index, theme().colour("accent" if text == "to act" and index == 2 else role))
        self._fit_names()
        self.setCurrentItem(self.rows[bridge.selected])
        self.blockSignals(False)

    def _fit_names(self) -> None:
        """Names that do not fit take the room of the speeds, which the sheet also gives, and then a second line."""
        names = {unit: self._bridge.world.ships[unit].name for unit in self.rows}
        wide = self.fontMetrics().horizontalAdvance
        speeds, *others = (
            max(wide(item.text(n)) for item in (self.headerItem(), *self.rows.values())) + _PADDING for n in (1, 2, 3)
        )
        room = self.viewport().width() - sum(others) - self.iconSize().width() - _PADDING
        self.setColumnHidden(1, max(map(wide, names.values())) > room - speeds)
        for unit, item in self.rows.items():
            item.setText(0, "\n".join(wrapped(names[unit], room, self.font())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()


class SheetPanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._shown: object = None
        self.name, self.view = label(role="heading"), CraftView(self)
        self.setLayout(column(self.name, self.view, margin=2, spacing=2))
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        bridge, book = self._bridge, self._bridge.book
        ship = bridge.world.ships[bridge.selected]
        notes = words.notes(book, bridge.world, ship)
        if (shown := (ship, notes)) != self._shown:
            self._shown = shown
            self.name.setText(f"{ship.name}, {ship.side}")
            self.view.show_craft(
                ship.craft,
                ship.condition,
                bridge.side_index(ship),
                ship.ionizations,
                notes,
                rules="dogfight",
                speed=ship.speed,
                levels=book.levels,
                top_speeds=book.top_speeds,
            )
