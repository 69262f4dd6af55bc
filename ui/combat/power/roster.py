"""The list of ships, the sheet of the selected one, and the side view."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from desktop.play.papers.power import card_of
from desktop.play.papers.power_sheet import PowerCard
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Secrets, Ship, World
from ui.combat.hexes.side_view import HexSideView, Seen
from ui.combat.power import words
from ui.combat.power.bridge import Bridge
from ui.combat.roster import UnitList
from ui.render.text import level_text
from ui.sheets.power_view import PowerView
from ui.theme import theme
from ui.widgets import column, label, tooltip


class Roster(UnitList):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(["Ship", "Level", "Move", "Hull"], bridge.world.ships)
        self._bridge = bridge
        self.setColumnHidden(1, not bridge.book.altitude)
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)
        bridge.changed.connect(self._refresh)

    def _choose(self, item: QTreeWidgetItem) -> None:
        self._bridge.select(self.unit_of(item))

    def _refresh(self) -> None:
        bridge = self._bridge
        self.blockSignals(True)
        for unit, item in self.rows.items():
            ship = bridge.world.ships[unit]
            self.show_counter(unit, ship.design, bridge.side_index(ship))
            level, points = level_text(ship.flight.level), str(ship.points) * bool(bridge.world.time.impulse)
            tip = tooltip(f"{ship.name}: {ship.design.name} of {ship.side}")
            for index, text in enumerate((ship.name, level * ship.active, points * ship.active, words.state(ship))):
                asked = index == 0 and unit in bridge.asked_about()
                item.setText(index, text)
                item.setToolTip(index, tip)
                item.setForeground(index, theme().colour("accent" if asked else "text" if ship.active else "muted"))
                if index:
                    item.setTextAlignment(index, Qt.AlignmentFlag.AlignCenter)
        self.setCurrentItem(self.rows[bridge.selected])
        self.blockSignals(False)


def known_card(book: BattleBook, world: World, viewer: str | None, ship: Ship) -> PowerCard:
    card = card_of(book, world, ship)
    return replace(card, notes=(*card.notes, *words.intelligence(world, viewer, ship)))


class SheetPanel(QWidget):
    """While a form is filled in, the sheet shows what it buys."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.name, self.view = label(role="heading"), PowerView(self, headed=False)
        self.setLayout(column(self.name, self.view, margin=2, spacing=2))
        self._shown: object = None
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._refresh)

    def _refresh(self) -> None:
        bridge = self._bridge
        ship = bridge.world.ships[bridge.selected]
        if bridge.allocation and ship.id == bridge.commanded.id:
            ship = replace(ship, secrets=Secrets(bridge.allocation))
        card = known_card(bridge.book, bridge.world, bridge.table.viewer, ship)
        if (shown := (ship.id, card)) != self._shown:
            self._shown = shown
            self.name.setText(ship.name if ship.design.name in ship.name else f"{ship.name} · {ship.design.name}")
            self.view.show_card(card, bridge.side_index(ship))


class SideView(HexSideView):
    """From the commanded ship, or from where its move would end, to its target."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.book.scenario.map, bridge.book.round_up, bridge.changed, bridge.drafted)
        self._bridge = bridge

    def scene(self) -> list[Seen] | str:
        bridge = self._bridge
        ship, target = bridge.plot.moved if bridge.plot else bridge.commanded, bridge.target
        if target is None or not ship.active:
            return "No enemy is on the map." if ship.active else f"{ship.name} is {ship.status}."
        others = (each for each in bridge.world.active() if each.id not in (ship.id, target.id))
        return [Seen(each.name, each.place, bridge.side_index(each)) for each in (ship, target, *others)]
