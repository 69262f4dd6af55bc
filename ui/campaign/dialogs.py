"""The orders that need more than a click: names, detachments and chosen repairs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from desktop.battle.logistics import Wear, tidy
from desktop.campaign import orders
from desktop.campaign.state import Fleet, Ship
from ui.campaign.council import Council
from ui.campaign.words import about_ship, by_seniority
from ui.form_dialog import FormDialog
from ui.render.counters import counter_icon
from ui.theme import theme
from ui.widgets import button, holder, label, named, row, scrolling


def ask_for_name(parent: QWidget, council: Council, subject: str, old: str) -> None:
    name = QLineEdit(old)
    dialog = FormDialog(parent, "Rename", "Rename", lambda: council.insist(orders.Rename(subject, name.text())))
    dialog.fields.addRow("&Name", name)
    dialog.open()


class SplitDialog(FormDialog):
    types_first = False

    def __init__(self, parent: QWidget, council: Council, fleet: Fleet) -> None:
        super().__init__(parent, "Split a fleet", "Detach", self._detach)
        self._council, view = council, council.view
        self._ships = by_seniority(view, view.ships_of(fleet.id))
        self.ships = named(QListWidget(), "Ships to detach")
        for ship in self._ships:
            icon = counter_icon(view.depot.designs[ship.design], council.side(ship.faction), theme())
            item = QListWidgetItem(icon, f"{ship.name}: {about_ship(view, ship)}", self.ships)
            item.setCheckState(Qt.CheckState.Unchecked)
        self.orders = QComboBox()
        self.orders.addItem("Form a new fleet, and stay", (None, None))
        for near in view.systems[fleet.at].neighbours:
            self.orders.addItem(f"Form a new fleet, bound for {view.systems[near].name}", (None, near))
        for other in (each for each in view.fleets.values() if each.at == fleet.at and each is not fleet):
            self.orders.addItem(f"Join {other.name}", (other.id, None))
        self.name = QLineEdit(placeholderText="Blank to name it after its first ship")
        self.fields.addRow(label(f"Tick the ships that leave {fleet.name}."))
        self.fields.addRow(self.ships)
        self.fields.addRow("&Orders", self.orders)
        self.fields.addRow("&Name", self.name)
        self.orders.currentIndexChanged.connect(lambda: self.fields.setRowVisible(self.name, not self._choice()[0]))

    def _choice(self) -> tuple[str | None, str | None]:
        fleet, to = self.orders.currentData()
        return fleet, to

    def _detach(self) -> None:
        ticked = (self.ships.item(n).checkState() == Qt.CheckState.Checked for n in range(self.ships.count()))
        ships = tuple(ship.id for ship, chosen in zip(self._ships, ticked, strict=True) if chosen)
        fleet, to = self._choice()
        self._council.insist(orders.Transfer(ships, fleet) if fleet else orders.Form(ships, self.name.text(), to))


class RepairDialog(FormDialog):
    def __init__(self, parent: QWidget, council: Council, ship: Ship) -> None:
        super().__init__(parent, "Repairs", "Repair", lambda: council.insist(orders.Repair(ship.id, self._mends())))
        self._view, self._ship = council.view, ship
        advised, tracks = self._view.repairs(ship).mends, QFormLayout()
        self.counts: dict[str, QSpinBox] = {}
        self.total = label(role="heading")
        for track, lost in self._view.depot.losses(ship, "damage"):
            count = self.counts[track.key] = named(QSpinBox(maximum=lost, suffix=f" of {lost}"), track.label)
            count.setValue(advised.get(track.key, 0))
            count.valueChanged.connect(self._add_up)
            tracks.addRow(label(track.label, wrap=False), count)
        self.fields.addRow(label(f"What to repair on {ship.name}. The most needed comes first."))
        self.fields.addRow(scrolling(holder(tracks)))
        self.fields.addRow(row(self.total, button("Clear", self._clear)))
        self._add_up()

    def _mends(self) -> Wear:
        return tidy({key: count.value() for key, count in self.counts.items()})

    def _clear(self) -> None:
        for count in self.counts.values():
            count.setValue(0)

    def _add_up(self) -> None:
        view, ship, mends = self._view, self._ship, self._mends()
        boxes, cost = float(view.depot.boxes_in(ship, mends)), view.depot.repair_cost(ship, mends)
        limit = "" if view.chapter else f" of at most {view.repair_limit(ship)}"
        self.total.setText(f"Boxes: {boxes:g}{limit}. Points: {cost} of your {view.treasury}.")
