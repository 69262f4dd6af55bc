"""The game master's dialogs for position and damage."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from desktop.rules.dogfight.orders import OverrideDamage, OverridePosition
from desktop.rules.dogfight.world import Ship
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.plane import Pose
from ui.combat.dogfight.bridge import Bridge
from ui.combat.unit_dialog import UnitDialog
from ui.sheets.condition_editor import ConditionEditor

_FARTHEST = 100_000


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
        self.across, self.down = (QDoubleSpinBox(self, minimum=-_FARTHEST, maximum=_FARTHEST) for _ in range(2))
        self.heading = QDoubleSpinBox(self, maximum=359.9, decimals=1, singleStep=5, suffix="°")
        self.heading.setWrapping(True)
        self.heading.setToolTip("Clockwise from straight up")
        self.level = QSpinBox(self, minimum=-HIGHEST_LEVEL, maximum=HIGHEST_LEVEL)
        self.speed = QComboBox(self)
        self.speed.addItems([level.name for level in bridge.book.levels])
        names = "&Across", "&Down", "&Heading", "&Level", "&Speed"
        for name, field in zip(names, (self.across, self.down, self.heading, self.level, self.speed), strict=True):
            self.fields.addRow(name, field)
        self.fields.setRowVisible(self.level, bridge.book.altitude)
        self.load()

    def load(self) -> None:
        pose = self.ship.pose
        self.across.setValue(pose.x)
        self.down.setValue(pose.y)
        self.heading.setValue(pose.heading)
        self.level.setValue(pose.level)
        self.speed.setCurrentIndex(self.ship.speed)

    def override(self) -> None:
        pose = Pose(self.across.value(), self.down.value(), self.level.value(), self.heading.value())
        self._bridge.table.insist(OverridePosition(self.ship.id, pose, self.speed.currentIndex()))


class DamageDialog(_ShipDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override damage")
        self.editor = ConditionEditor(self)
        self.steady = QCheckBox("End its ionizations, frozen controls, slips and spin", self)
        self.fields.addRow(self.editor)
        self.fields.addRow(self.steady)
        self.resize(460, 560)
        self.load()

    def load(self) -> None:
        self.editor.load(self.ship.craft, self.ship.condition, "dogfight")

    def override(self) -> None:
        self._bridge.table.insist(OverrideDamage(self.ship.id, self.editor.condition(), self.steady.isChecked()))
