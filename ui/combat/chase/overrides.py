"""The game master's dialogs for range and damage."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from desktop.errors import Refusal
from desktop.rules.chase.crew import stations
from desktop.rules.chase.orders import OverrideDamage, OverrideRange
from desktop.rules.chase.world import BANDS, SYSTEMS, Damage, Level, Ship
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import choice, offer
from ui.form_dialog import FormDialog
from ui.widgets import label

_SYSTEMS = [system for system in SYSTEMS if system != "a weapon"]


class _ShipDialog(FormDialog):
    types_first = False

    def __init__(self, parent: QWidget, bridge: Bridge, title: str) -> None:
        super().__init__(parent, title, "Override", self._override)
        self._bridge = bridge
        self.unit = choice(self, "Ship")
        offer(self.unit, ((ship.name, ship.id) for ship in bridge.world.active()), bridge.selected)
        self.unit.currentIndexChanged.connect(self._load)
        self.fields.addRow("&Ship", self.unit)

    @property
    def ship(self) -> Ship:
        return self._bridge.world.ships[self.unit.currentData()]

    def _load(self) -> None:
        raise NotImplementedError

    def _override(self) -> None:
        raise NotImplementedError


class RangeDialog(_ShipDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override a range")
        self.enemy, self.range = choice(self, "Enemy", lambda _: self._load_range()), choice(self, "Range")
        self.fields.addRow("&Enemy", self.enemy)
        self.fields.addRow("&Range", self.range)
        self.fields.addRow(label("Two ships that are apart are put in one dogfight.", "muted"))
        self._load()

    def _load(self) -> None:
        world, hostile = self._bridge.world, self._bridge.book.scenario.hostile
        enemies = ((ship.name, ship.id) for ship in world.active() if hostile(ship.side, self.ship.side))
        offer(self.enemy, enemies, next(iter(world.opponents(self.ship.id)), None))
        self._load_range()

    def _load_range(self) -> None:
        now = self._bridge.world.opponents(self.ship.id).get(self.enemy.currentData())
        offer(self.range, [*((band.capitalize(), band) for band in BANDS), ("Apart", None)], now)

    def _override(self) -> None:
        if not self.enemy.count():
            raise Refusal(f"No enemy of {self.ship.name} is in the battle.")
        self._bridge.table.insist(OverrideRange(self.ship.id, self.enemy.currentData(), self.range.currentData()))


class DamageDialog(_ShipDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override damage")
        self.level, self.shields_lost, self.out = choice(self, "Damage"), QSpinBox(self), QListWidget(self)
        self.ionized, self.ionized_next = QCheckBox("&Ionized this round", self), QCheckBox("Ionized &next round", self)
        self.shields_lost.setSuffix("D")
        for name, field in (
            ("&Damage", self.level),
            ("Shields &lost", self.shields_lost),
            ("&Out of action", self.out),
        ):
            self.fields.addRow(name, field)
        self.fields.addRow("", self.ionized)
        self.fields.addRow("", self.ionized_next)
        self._load()

    def _load(self) -> None:
        craft, damage = self.ship.craft, self.ship.damage
        offer(self.level, ((level.capitalize(), level) for level in get_args(Level)), damage.level)
        self.shields_lost.setMaximum(craft.shields.dice + bool(craft.shields.pips))
        self.shields_lost.setValue(damage.shields_lost)
        self.ionized.setChecked(damage.ionized)
        self.ionized_next.setChecked(damage.ionized_next)
        self.out.clear()
        parts = {system: system.capitalize() for system in _SYSTEMS} | {g: s.name for g, s in stations(craft).items()}
        for part, name in parts.items():
            item, out = QListWidgetItem(name, self.out), part in (*damage.systems_out, *damage.guns_out)
            item.setData(Qt.ItemDataRole.UserRole, part)
            item.setCheckState(Qt.CheckState.Checked if out else Qt.CheckState.Unchecked)

    def _override(self) -> None:
        items = map(self.out.item, range(self.out.count()))
        out = [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]
        damage = Damage(
            self.level.currentData(),
            self.shields_lost.value(),
            tuple(part for part in out if part in _SYSTEMS),
            tuple(part for part in out if part not in _SYSTEMS),
            self.ionized.isChecked(),
            self.ionized_next.isChecked(),
        )
        self._bridge.table.insist(OverrideDamage(self.ship.id, damage))
