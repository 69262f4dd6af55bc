"""The list of characters, and the sheet of the selected one."""

from dataclasses import replace

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from desktop.play.papers.boarding import card_of
from desktop.rules.boarding.movement import seconds, time_left
from desktop.rules.boarding.world import Fighter
from ui.combat.boarding.bridge import Bridge
from ui.combat.roster import UnitList
from ui.sheets.trooper_view import TrooperView
from ui.theme import theme
from ui.widgets import column, label, tooltip


def troubles(unit: Fighter) -> list[str]:
    if not unit.active:
        return [unit.state]
    found = (unit.shocked, "in shock"), (unit.disarmed, "disarmed"), (unit.slowed, "slowed"), (unit.riding, "riding")
    return [word for holds, word in (*found, (unit.stance != "standing", unit.stance)) if holds]


class Roster(UnitList):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(["Character", "Left", "Time", "State"], bridge.world.units)
        self._bridge = bridge
        self.setSelectionMode(UnitList.SelectionMode.ExtendedSelection)
        self.headerItem().setToolTip(1, "What is left of its Damage Factor")
        self.itemSelectionChanged.connect(self._choose)
        self.itemDoubleClicked.connect(lambda item: bridge.choose(bridge.squad(self.unit_of(item)), self.unit_of(item)))
        bridge.changed.connect(self._refresh)

    def _choose(self) -> None:
        if current := self.currentItem():
            units, unit = [self.unit_of(item) for item in self.selectedItems()], self.unit_of(current)
            self._bridge.select(unit) if units == [unit] else self._bridge.choose(units, unit)

    def _refresh(self) -> None:
        bridge = self._bridge
        lit = bridge.chosen if bridge.able and bridge.selected in bridge.chosen else [bridge.selected]
        self.blockSignals(True)
        for unit in bridge.world.units.values():
            item, squad = self.rows[unit.id], bridge.squad_of(unit.id)
            self.show_counter(unit.id, unit.trooper, bridge.colour_of(unit))
            time = seconds(time_left(bridge.book, unit)) if unit.able else ""
            state = troubles(unit) + ["fired"] * (unit.active and unit.turn.fired)
            tip = f"{unit.name}: {unit.trooper.name} of {unit.side}{f', {squad}' * bool(squad)}\n{', '.join(state)}"
            roles = "text", "warning" if unit.badly_wounded else "text", "accent" if unit.id in bridge.able else "muted"
            cells = unit.name, str(unit.left), time, "".join(state[:1]).replace("out of action", "out")
            for place, (text, role) in enumerate(zip(cells, (*roles, "text"), strict=True)):
                item.setText(place, text)
                item.setToolTip(place, tooltip(tip.strip()))
                item.setForeground(place, theme().colour(role if unit.active else "muted"))
            item.setSelected(unit.id in lit)
        self.setCurrentItem(self.rows[bridge.selected], 0, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.blockSignals(False)


class SheetPanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._shown: object = None
        self.name, self.view = label(role="heading"), TrooperView(self, headed=False)
        self.setLayout(column(self.name, self.view, margin=2, spacing=2))
        bridge.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if isinstance(dock := self.parent(), QDockWidget):
            dock.setWindowTitle("Character sheet")

    def _refresh(self) -> None:
        bridge = self._bridge
        if (unit := bridge.world.units[bridge.selected]) != self._shown:
            self._shown = unit
            self.name.setText(f"{unit.name}, {unit.side}: {unit.trooper.name if unit.active else unit.state}")
            self.view.show_card(replace(card_of(bridge.book, unit), weapons_first=True), bridge.colour_of(unit))
