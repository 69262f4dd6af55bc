"""A side's standing orders on when Advance stops."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from desktop.rules.impulse.orders import PickOwnDamage, SetBreaks
from desktop.rules.impulse.world import Breaks
from ui.combat.impulse.bridge import Bridge
from ui.widgets import column, label, named, row


class PacePanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._heading = label(role="heading")
        self.in_arc, self.within = QCheckBox("a target is in arc within"), QCheckBox("an enemy comes within")
        self.in_arc_range, self.within_range = (
            named(QSpinBox(maximum=99, value=value), name)
            for value, name in ((8, "Range of a target in arc"), (12, "Range of an enemy"))
        )
        self.damage = QCheckBox("one of our units takes damage")
        self.seekers = QCheckBox("a missile is launched at us, or closes")
        self.picks = QCheckBox("Let me pick which boxes are hit")
        for box in (self.in_arc, self.within, self.damage, self.seekers):
            box.clicked.connect(self._set_breaks)
        for spin in (self.in_arc_range, self.within_range):
            spin.setKeyboardTracking(False)
            spin.valueChanged.connect(self._set_breaks)
        self.picks.clicked.connect(lambda on: bridge.table.give(PickOwnDamage(on), bridge.commanded.side))
        note = label(
            "It also stops when a unit has no course. With a target in arc it stops again only for a better shot, "
            "and on the last impulse. Between stops you hold fire.",
            "muted",
        )
        conditions = row(self.in_arc, None, self.in_arc_range), row(self.within, None, self.within_range), self.damage
        self.setLayout(column(self._heading, *conditions, self.seekers, note, self.picks, None, margin=4, spacing=10))
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        side = self._bridge.commanded.side
        pace = self._bridge.world.pace[side]
        breaks = pace.breaks or Breaks()
        self._heading.setText(f"For {side}, Advance stops when")
        for box, spin, distance in (
            (self.in_arc, self.in_arc_range, breaks.in_arc),
            (self.within, self.within_range, breaks.within),
        ):
            box.setChecked(distance is not None)
            spin.blockSignals(True)
            spin.setValue(spin.value() if distance is None else distance)
            spin.blockSignals(False)
        self.damage.setChecked(breaks.damage)
        self.seekers.setChecked(breaks.seekers)
        self.picks.setChecked(pace.picks_damage)

    def _set_breaks(self) -> None:
        breaks = Breaks(
            within=self.within_range.value() if self.within.isChecked() else None,
            in_arc=self.in_arc_range.value() if self.in_arc.isChecked() else None,
            damage=self.damage.isChecked(),
            seekers=self.seekers.isChecked(),
        )
        side = self._bridge.commanded.side
        if breaks != self._bridge.world.pace[side].breaks and not self._bridge.table.give(SetBreaks(breaks), side):
            self._refresh()
