"""Standing orders, and the game master's dialogs for position, wounds and doors."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QWidget

from desktop.rules.boarding import orders
from desktop.rules.boarding.world import STANCES, Fighter, Habits
from desktop.rules.common.fates import Status
from desktop.scenario.deck_things import DOOR_STATES
from desktop.scenario.maps import FARTHEST
from desktop.space.walls import gap
from ui.combat.boarding.battle_map import door_state
from ui.combat.boarding.bridge import Bridge
from ui.combat.table import Table
from ui.combat.unit_dialog import UnitDialog
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.sheets.injuries_editor import InjuriesEditor


def habits_of(table: Table, side: str) -> Habits:
    habits: Habits = table.battle.view(side).world.habits[side]
    return habits


class HabitsDialog(FormDialog):
    def __init__(self, parent: QWidget, table: Table, side: str) -> None:
        super().__init__(parent, f"Standing orders of {side}", "Keep", self._keep)
        self._table, self._side = table, side
        habits = habits_of(table, side)
        self.initiative, self.fire, self.melee = (QComboBox(self) for _ in range(3))
        at_will = [("Ask me", "ask"), ("At will: the best attack of each", "at will")]
        roles = [("Ask me", "ask"), ("Be the mover", "mover"), ("Be the counter-mover", "counter-mover")]
        for name, box, options, now in (
            ("With the &initiative", self.initiative, roles, habits.initiative),
            ("&Fire", self.fire, at_will, habits.fire),
            ("&Melee", self.melee, at_will, habits.melee),
        ):
            offer(box, options, now)
            self.fields.addRow(name, box)

    def _keep(self) -> None:
        habits = Habits(*(box.currentData() for box in (self.initiative, self.fire, self.melee)))
        self._table.insist(orders.SetHabits(habits), self._side)


class _FighterDialog(UnitDialog):
    def __init__(self, parent: QWidget, bridge: Bridge, title: str, *statuses: Status) -> None:
        names = {unit.id: unit.name for unit in bridge.world.units.values() if unit.status in statuses}
        super().__init__(parent, title, names, bridge.selected)
        self._bridge = bridge

    @property
    def fighter(self) -> Fighter:
        return self._bridge.world.units[self.unit.currentData()]


class PositionDialog(_FighterDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override a position", Status.ACTIVE)
        self.across, self.down = (QDoubleSpinBox(self, minimum=-FARTHEST, maximum=FARTHEST, suffix=" m") for _ in "xy")
        self.heading = QDoubleSpinBox(self, maximum=359.9, decimals=1, singleStep=15, suffix="°")
        self.heading.setWrapping(True)
        self.heading.setToolTip("Clockwise from straight up")
        self.stance = QComboBox(self)
        names = "&Across", "&Down", "&Heading", "&Stance"
        for name, field in zip(names, (self.across, self.down, self.heading, self.stance), strict=True):
            self.fields.addRow(name, field)
        self.load()

    def load(self) -> None:
        unit = self.fighter
        for field, value in zip((self.across, self.down, self.heading), (*unit.at, unit.heading), strict=True):
            field.setValue(value)
        offer(self.stance, [(stance.capitalize(), stance) for stance in STANCES], unit.stance)

    def override(self) -> None:
        at = self.across.value(), self.down.value()
        order = orders.OverridePosition(self.fighter.id, at, self.heading.value(), self.stance.currentData())
        self._bridge.table.insist(order)


class WoundsDialog(_FighterDialog):
    types_first = False

    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, bridge, "Override wounds", Status.ACTIVE, Status.DESTROYED)
        self.editor = InjuriesEditor()
        self.steady = QCheckBox("End its shock, and return a dropped weapon", self)
        self.fields.addRow(self.editor)
        self.fields.addRow(self.steady)
        self.load()

    def load(self) -> None:
        self.editor.load(self.fighter.trooper, self._bridge.book.anatomy, self.fighter.injuries)

    def override(self) -> None:
        self._bridge.table.insist(orders.OverrideWounds(self.fighter.id, self.editor.damage(), self.steady.isChecked()))


class DoorDialog(FormDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent, "Override a door", "Override", self._override)
        self._bridge = bridge
        self.door, self.state = QComboBox(self), QComboBox(self)
        near, plan = bridge.world.units[bridge.selected], bridge.book.map
        for door in sorted(plan.doors, key=lambda door: gap(near.at, *door.ends)):
            self.door.addItem(
                f"{door.label} at {plan.spot_name(door.at)}: {door_state(bridge.world, door.id)}", door.id
            )
        self.door.setToolTip("Those nearest to the selected character come first")
        offer(self.state, [(state.capitalize(), state) for state in DOOR_STATES], "open")
        self.fields.addRow("&Door", self.door)
        self.fields.addRow("&Make it", self.state)

    def _override(self) -> None:
        self._bridge.table.insist(orders.OverrideDoor(self.door.currentData() or "", self.state.currentData()))
