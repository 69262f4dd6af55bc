"""The orders dock for fire and melee: who attacks whom, with what and where, and the odds."""

from dataclasses import replace
from fractions import Fraction
from math import dist

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.rules.boarding import orders
from desktop.rules.boarding.attacks import melee_weapons
from desktop.rules.boarding.narration import describe_parts
from desktop.rules.boarding.preview import AttackPreview, attack_preview, best_attack
from desktop.rules.boarding.world import Attack
from ui.combat.boarding.bridge import Bridge
from ui.combat.dogfight.words import percent
from ui.editor.fields import offer
from ui.widgets import column, label, named

_ROWS_SHOWN = 6


def odds_in_words(seen: AttackPreview) -> str:
    if (odds := seen.odds) is None:
        return seen.refusal or ""
    wounds = ", ".join(f"{level} {percent(chance)}" for level, chance in odds.wounds.items() if chance)
    each = f", with each of {odds.shots} shots" * (odds.shots > 1)
    return (
        f"Hit {seen.chance}%{each}: {describe_parts(seen.parts)}.\n"
        f"A hit penetrates {percent(odds.penetration)} of the time.\n"
        + (f"Wounds{' a shot' * (odds.shots > 1)}: {wounds}." if wounds else "It cannot get through the armour.")
    )


class AttackPanel(QWidget):
    def __init__(self, bridge: Bridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self.list = named(QTreeWidget(self), "Attacks")
        self.list.setHeaderLabels(["Who", "At", "Hit", "Wound"])
        self.list.headerItem().setToolTip(2, "The shots, and the chance that each hits")
        self.list.headerItem().setToolTip(3, "The chance of at least one wound")
        self.list.setRootIsDecorated(False)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for place in (0, 1):
            self.list.header().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.list.itemSelectionChanged.connect(self._choose)
        self.list.itemChanged.connect(self._tick)
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.target, self.weapon, self.aim = (QComboBox(self) for _ in range(3))
        choices = QFormLayout()
        choices.setVerticalSpacing(3)
        for name, key, box in (("Target", "T", self.target), ("Weapon", "W", self.weapon), ("Aim", "A", self.aim)):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setToolTip(f"For all who are selected. {key} takes the next, and Shift+{key} the one before")
            box.setPlaceholderText("Holding fire")
            choices.addRow(label(f"{name}  {key}", wrap=False), named(box, name))
        self.target.activated.connect(lambda: bridge.aim_at(self.target.currentData()))
        self.weapon.activated.connect(self._set_weapon)
        self.aim.activated.connect(self._set_aim)
        self.verdict, self.odds = label(role="heading"), label()
        self.setLayout(column(self.list, choices, self.verdict, self.odds, None, spacing=4))
        bridge.changed.connect(self._refresh)

    def step(self, box: QComboBox, way: int = 1) -> None:
        if self._bridge.attacking and box.count():
            box.setCurrentIndex((box.currentIndex() + way) % box.count())
            box.activated.emit(box.currentIndex())

    def _choose(self) -> None:
        current = next((unit for unit, item in self._rows.items() if item is self.list.currentItem()), None)
        self._bridge.choose([unit for unit, item in self._rows.items() if item.isSelected()], current)

    def _tick(self, item: QTreeWidgetItem) -> None:
        units = [unit for unit, each in self._rows.items() if each is item]
        self._bridge.hold(units, item.checkState(0) != Qt.CheckState.Checked)

    def _in_hand(self) -> list[Attack]:
        return [self._bridge.attacks[unit] for unit in self._bridge.chosen if unit in self._bridge.attacks]

    def _set_weapon(self) -> None:
        name, units = self.weapon.currentData(), self._bridge.world.units
        focus = self._bridge.focus.id
        armed = (each for each in self._in_hand() if each.unit == focus or units[each.unit].trooper.weapon(name))
        self._bridge.set_attacks([replace(each, weapon=name) for each in armed])

    def _set_aim(self) -> None:
        self._bridge.set_attacks([replace(each, aim=self.aim.currentData()) for each in self._in_hand()])

    def _refresh(self) -> None:
        if self._bridge.attacking:
            self._list_attacks()
            self._show_choices()

    def _list_attacks(self) -> None:
        bridge, units = self._bridge, self._bridge.world.units
        self.list.blockSignals(True)
        # The rows are kept if they can be, since this may run inside a click on one of them.
        if tuple(self._rows) != bridge.able:
            self.list.clear()
            self._rows = {unit: QTreeWidgetItem(self.list) for unit in bridge.able}
        for unit, item in self._rows.items():
            attack, cells = bridge.attacks.get(unit), ["holds fire", "", ""]
            if attack and (seen := attack_preview(bridge.book, bridge.world, attack)).odds:
                hit = f"{seen.odds.shots} × " * (seen.odds.shots > 1) + f"{seen.chance}%"
                cells = [units[attack.target].name, hit, percent(seen.odds.any_wound)]
            for place, text in enumerate((units[unit].name, *cells)):
                item.setText(place, text)
            if isinstance(bridge.decision, orders.FireDecision):
                item.setCheckState(0, Qt.CheckState.Checked if attack else Qt.CheckState.Unchecked)
            else:
                item.setData(0, Qt.ItemDataRole.CheckStateRole, None)
            item.setSelected(unit in bridge.chosen)
        rows = min(_ROWS_SHOWN, len(self._rows))
        self.list.setFixedHeight(self.list.sizeHintForRow(0) * rows + self.list.header().sizeHint().height() + 4)
        self.list.blockSignals(False)

    def _show_choices(self) -> None:
        bridge, book, unit = self._bridge, self._bridge.book, self._bridge.focus
        attack = bridge.attacks.get(unit.id)
        targets = [(f"{foe.name}, {dist(unit.at, foe.at):.1f} m", foe.id) for foe in bridge.scene.targets(unit)]
        offer(self.target, targets, attack.target if attack else "")
        if attack is None:
            for box in (self.weapon, self.aim):
                box.clear()
            self.verdict.setText(f"{unit.name} holds fire.")
            best = best_attack(book, bridge.world, unit.id)
            self.odds.clear()
            if best:
                odds = odds_in_words(attack_preview(book, bridge.world, best))
                self.odds.setText(f"Its best shot, at {bridge.world.units[best.target].name}:\n{odds}")
            return
        held = unit.guns if isinstance(bridge.decision, orders.FireDecision) else melee_weapons(book, unit)
        usable = [each for each in held if not bridge.scene.refusal(replace(attack, weapon=each.name))]
        left = {each.name: unit.rounds_left(each) for each in usable}
        offer(self.weapon, [(name + f", {n} left" * (n is not None), name) for name, n in left.items()], attack.weapon)
        target = bridge.world.units[attack.target]
        places = book.anatomy.aims(target.trooper.body).values()
        aims = [(f"{place.name.capitalize()}, {place.aim:+}%".replace("-", "−"), place.name) for place in places]
        offer(self.aim, [("Anywhere", None), *aims], attack.aim)
        seen = attack_preview(book, bridge.world, attack)
        wound, down = (seen.odds.any_wound, seen.odds.out_of_action) if seen.odds else (Fraction(0), Fraction(0))
        self.verdict.setText(f"{unit.name}: {percent(wound)} to wound, {percent(down)} to put {target.name} down")
        self.odds.setText(odds_in_words(seen))
