"""A character's weapons: from the tables' catalogue, and changed at will."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QSpinBox

from desktop.rules.boarding import catalogue
from desktop.scenario.editing import numbered
from ship_sheets import gear_refit as refit
from ship_sheets.craft_refit import put
from ship_sheets.personal import gear
from ship_sheets.personal.gear import ATTACKS, CLASSES, NEVER, PersonalWeapon
from ship_sheets.personal.trooper import MOST_WEAPONS, Trooper
from ui.shipyard.list_panel import ListPanel
from ui.shipyard.personal.document import TrooperDocument
from ui.widgets import allow, holder, label, named, tooltip

_OWN = PersonalWeapon("Weapon of your own", "missile", (11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1), 0, refit.USUAL_RANGES)


class WeaponsPanel(ListPanel[TrooperDocument]):
    def __init__(self, document: TrooperDocument) -> None:
        super().__init__(document, "Weapons", "a weapon", {})
        fields = self.fields
        fields.choice(*self._tied("Attack", "attack"), [(attack.capitalize(), attack) for attack in ATTACKS])
        fields.number(*self._tied("Wound factor", "wound_factor", merges=True), (-gear.MOST_FACTOR, gear.MOST_FACTOR))
        ranges = fields.checked("Ranges", self._ranges, refit.read_ranges, self._changer("ranges"))
        ranges.setPlaceholderText("None: for melee")
        fields.when = lambda: self._any() and self.chosen.ranged
        fields.number(*self._tied("Shots", "shots", merges=True), (1, gear.MOST_SHOTS))
        fields.number(*self._tied("Rounds", "rounds", merges=True), (1, gear.MOST_ROUNDS), none="No limit")
        fields.when = self._any
        fields.note(lambda: f"The least d10 that penetrates; {NEVER} for never")
        fields.add("Penetration", holder(self._build_penetration()), self._show_penetration, titled=False)
        fields.explain(
            {
                "Attack": "Which of the armour's three classes it meets",
                "Wound factor": "Added to the d20 for a wound",
                "Ranges": "The far end of point-blank, short, medium, long and extreme range, in metres",
                "Shots": "How many times it rolls to hit whenever it is fired",
                "Rounds": "How many times it can be fired or thrown in a battle",
            }
        )
        self.whole.addWidget(fields)

    def _build_penetration(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        self.penetration = {name: QSpinBox(self, minimum=1, maximum=NEVER) for name in CLASSES}
        for n, (name, spin) in enumerate(self.penetration.items()):
            named(spin, f"Penetration of class {name}").setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            spin.setAlignment(Qt.AlignmentFlag.AlignCenter)
            spin.setStyleSheet("QSpinBox { padding: 3px 0; }")
            spin.setKeyboardTracking(False)
            spin.setMinimumWidth(22)
            spin.setToolTip(tooltip("Type a figure or use the arrow keys. The other classes keep in order"))
            spin.installEventFilter(self.fields)
            spin.valueChanged.connect(self.fields.writer(f"penetration of {name}", partial(self._needing, n), True))
            grid.addWidget(label(name, "muted", wrap=False), 0, n, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(spin, 1, n)
        return grid

    def words(self, item: PersonalWeapon) -> str:
        return (
            f"{item.name}   {item.attack}, {item.wound_factor:+}"
            + f", to {max(item.ranges, default=0)} m" * item.ranged
        )

    def with_added(self, trooper: Trooper, item: PersonalWeapon, /) -> Trooper:
        name = numbered(item.name, {weapon.name for weapon in trooper.weapons})
        return replace(trooper, weapons=(*trooper.weapons, replace(item, name=name)))

    def with_changed(self, trooper: Trooper, index: int, /, **changes: Any) -> Trooper:
        changed = refit.with_changes(trooper.weapons[index], **changes)
        return replace(trooper, weapons=put(trooper.weapons, index, changed))

    def refresh(self) -> None:
        listed = {
            name: each for name, each in catalogue.weapons(self.document.tables).items() if name != catalogue.UNARMED
        }
        self.offer(listed | {_OWN.name: _OWN})
        super().refresh()
        full = f"A character carries at most {MOST_WEAPONS} weapons." * (len(self.items()) >= MOST_WEAPONS)
        for control in (self.add_button, *[self.buttons["Copy"]] * bool(full)):
            allow(control, full)

    def _ranges(self) -> str:
        return "/".join(map(str, self.chosen.ranges))

    def _show_penetration(self) -> None:
        for spin, value in zip(self.penetration.values(), self.chosen.penetration, strict=True):
            spin.blockSignals(True)
            spin.setValue(value)
            spin.blockSignals(False)

    def _needing(self, index: int, trooper: Trooper, value: int) -> Trooper:
        values = refit.penetration_with(self.chosen.penetration, index, value)
        return self.with_changed(trooper, self.list.currentRow(), penetration=values)
