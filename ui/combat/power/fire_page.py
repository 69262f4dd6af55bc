"""Choosing a side's fire, with the odds of each shot before it is rolled."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.rules.power.gunnery import crew_modifiers, shields_towards, shot_refusal, terrain_modifiers
from desktop.rules.power.orders import Fire
from desktop.rules.power.world import Ship, Shot
from ship_sheets.power_ship import weapon_key
from ui.combat.keys import tell_keys
from ui.combat.power import words
from ui.combat.power.bridge import Bridge
from ui.combat.power.volley import Salvo, Volley
from ui.editor.fields import offer
from ui.theme import theme
from ui.widgets import allow, bind, button, column, keyed_button, label, named, press, row, tooltip

WEAPON, HITS, DAMAGE = range(3)
_MOST_TOTALS = 5
_KEYS = {
    "↑, ↓": "weapon",
    "Space": "tick",
    "N": "next ship",
    "T": "target",
    "Shift+F": "fire all that bears",
    "F, H": "fire, hold fire",
    "S, Delete": "suggest, untick all",
}


class FirePage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.unit, self.target = named(QComboBox(), "Firing ship"), named(QComboBox(), "Target")
        aiming = row(self.unit, label("at", wrap=False), self.target)
        for choice, tip in ((self.unit, "N for the next ship"), (self.target, "T for the next target")):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.setToolTip(tip)
            choice.activated.connect(lambda _, choice=choice: bridge.select(choice.currentData()))
            aiming.setStretchFactor(choice, 1)
        self.summary, self.total = label(), label()
        self.weapons = named(QTreeWidget(), "Weapons")
        self.weapons.setHeaderLabels(["Weapon", "Hits on", "Damage"])
        self.weapons.setRootIsDecorated(False)
        self.weapons.setUniformRowHeights(True)
        self.weapons.setMinimumHeight(70)
        self.weapons.headerItem().setToolTip(HITS, "The faces of a d10 that hit")
        self.weapons.header().setStretchLastSection(False)
        self.weapons.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.weapons.header().setSectionResizeMode(WEAPON, QHeaderView.ResizeMode.Stretch)
        self.weapons.itemChanged.connect(self._ticked)
        self.fire_button = button("", self._fire, "danger", "Fire what is ticked, for every ship (F)")
        bind(self, "F", lambda: press(self.fire_button, bridge.table.refused.emit))
        self.hold_button = keyed_button(
            self, "Hold fire  H", lambda: bridge.give(Fire()), "H", "Keep every weapon for later", ""
        )
        tip = "Fire every weapon of every ship that has a shot, however poor"
        self.all_button = keyed_button(self, "Fire all that bears", self._fire_all, "Shift+F", tip)
        self.suggest_button = keyed_button(self, "Suggest  S", self._suggest, "S", "Tick what the captain would fire")
        self.none_button = keyed_button(self, "Untick all", lambda: self.fill_in(()), "Delete", "For every ship")
        for each in (self.fire_button, self.hold_button):
            each.setMinimumHeight(32)
        top = row(self.fire_button, self.hold_button, spacing=3)
        top.setStretch(0, 1)
        more = row(self.all_button, self.suggest_button, self.none_button, spacing=3)
        layout = column(top, more, aiming, self.summary, self.weapons, self.total, None, margin=4)
        layout.setStretchFactor(self.weapons, 1000)
        self.setLayout(layout)
        self.setFocusProxy(self.weapons)
        tell_keys(self, "Firing", _KEYS)
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._refresh)

    def fill_in(self, shots: Sequence[Shot]) -> None:
        if volley := self._bridge.volley:
            volley.adopt(shots)
            self._bridge.changed.emit()

    def _suggest(self) -> None:
        if decision := self._bridge.decision:
            self._bridge.consult(decision, lambda order: self.fill_in(order.shots))

    def _fire(self) -> None:
        if volley := self._bridge.volley:
            self._bridge.give(Fire(volley.shots))

    def _fire_all(self) -> None:
        if volley := self._bridge.volley:
            volley.tick_all()
            self._fire()

    def _ticked(self, item: QTreeWidgetItem) -> None:
        if volley := self._bridge.volley:
            ticked = item.checkState(WEAPON) == Qt.CheckState.Checked
            volley.tick(self._bridge.commanded.id, self.weapons.indexOfTopLevelItem(item) + 1, ticked)
            self._bridge.drafted.emit()

    def _refresh(self) -> None:
        bridge, volley, ship, target = self._bridge, self._bridge.volley, self._bridge.commanded, self._bridge.target
        self.weapons.blockSignals(True)
        if volley and target:
            ships, enemies = bridge.world.ships, bridge.book.enemies(bridge.world, ship)
            offer(self.unit, [(ships[unit].name, unit) for unit in volley.options], ship.id)
            offer(self.target, [(enemy.name, enemy.id) for enemy in enemies], target.id)
            self.summary.setText(self._describe(ship, target))
            self._list_weapons(volley, ship, target)
            self._add_up(volley)
        else:
            # Nothing of one side's fire may linger for the next.
            for each in (self.unit, self.target, self.summary, self.weapons, self.total):
                each.clear()
            self.fire_button.setText("Fire")
        self.weapons.blockSignals(False)

    def _describe(self, ship: Ship, target: Ship) -> str:
        bridge, book = self._bridge, self._bridge.book
        modifiers = crew_modifiers(book, ship) + terrain_modifiers(book, ship.flight, target.flight)
        shields = shields_towards(target.flight, ship.flight.hex)
        aim = ", ".join((f"Range {book.range(ship.place, target.place)}", *(f"{why} {n:+}" for why, n in modifiers)))
        return f"{aim}. Strikes {words.shields_struck(bridge.world, ship.side, target, shields)}."

    def _list_weapons(self, volley: Volley, ship: Ship, target: Ship) -> None:
        """The rows are kept, since one of them may be in the middle of being ticked."""
        tree, ticks, world = self.weapons, volley.shots_of(ship.id), self._bridge.world
        while tree.topLevelItemCount() > len(ship.design.weapons):
            tree.takeTopLevelItem(tree.topLevelItemCount() - 1)
        for number, weapon in enumerate(ship.design.weapons, 1):
            item = tree.topLevelItem(number - 1) or QTreeWidgetItem(tree)
            shot, name = ticks.get(number) or Shot(ship.id, number, target.id), ship.design.weapon_label(number)
            if aim := volley.options[ship.id].get(shot):
                elsewhere = f", at {world.ships[shot.target].name}" * (shot.target != target.id)
                cells = name + elsewhere, words.chance(aim.needed), str(aim.damage)
                tip = f"Chart {weapon.chart}, {aim.power} power; fires {', '.join(weapon.arcs)}."
                item.setCheckState(WEAPON, Qt.CheckState.Checked if number in ticks else Qt.CheckState.Unchecked)
            else:
                tip = shot_refusal(self._bridge.book, world, ship, number, target) or ""
                cells = name, self._why_not(ship, number, target), ""
                item.setData(WEAPON, Qt.ItemDataRole.CheckStateRole, None)
            for index, text in enumerate(cells):
                item.setText(index, text)
                item.setToolTip(index, tooltip(tip))
                item.setTextAlignment(DAMAGE, Qt.AlignmentFlag.AlignCenter)
                item.setForeground(index, theme().colour("text" if aim else "muted"))
        rows = tree.topLevelItemCount() * tree.sizeHintForRow(0)
        tree.setMaximumHeight(max(tree.minimumHeight(), rows + tree.header().sizeHint().height() + 8))
        if tree.currentItem() is None and (first := tree.topLevelItem(0)):
            tree.setCurrentItem(first)

    def _why_not(self, ship: Ship, number: int, target: Ship) -> str:
        """In a word or two. The referee's own sentence is the tooltip."""
        book, weapon = self._bridge.book, ship.design.weapons[number - 1]
        causes = {
            "fired": number in ship.fired,
            "out": weapon_key(number) in ship.damage.out,
            "no power": not ship.weapon_power(number),
            "too far": book.range(ship.place, target.place) > book.charts[weapon.chart].reach,
            "out of arc": not weapon.covers(ship.flight.hex.bearing(target.flight.hex, ship.flight.facing)),
        }
        return next((cause for cause, holds in causes.items() if holds), "no shot")

    def _add_up(self, volley: Volley) -> None:
        world, count = self._bridge.world, len(volley.shots)
        # Ships that strike the same shield wear it down together. Where a die picks the shield, each rolls its own.
        joint: dict[object, list[Salvo]] = {}
        for salvo in sorted(volley.salvoes(), key=lambda salvo: salvo.unit != self._bridge.commanded.id):
            shields = salvo.aims[0].shields
            joint.setdefault((salvo.target, shields, salvo.unit * bool(shields[1:])), []).append(salvo)
        lines = []
        for salvoes in joint.values():
            ships, target = [world.ships[each.unit] for each in salvoes], world.ships[salvoes[0].target]
            who = " and ".join(ship.name for ship in ships) if len(ships) < 3 else f"{len(ships)} ships"
            odds = words.salvo_odds(world, ships[0].side, target, [aim for each in salvoes for aim in each.aims])
            lines.append(f"{who} at {target.name}: {odds}.")
        self.total.setToolTip(tooltip("\n".join(lines)))
        if len(lines) > _MOST_TOTALS:
            lines[_MOST_TOTALS - 1 :] = [f"And {len(lines) - _MOST_TOTALS + 1} more volleys."]
        unarmed = None if volley.possible else "No weapon that bears has power."
        self.total.setText("\n".join(lines) or unarmed or "No weapon is ticked.")
        self.fire_button.setText(f"Fire {count} weapon{'s' * (count != 1)}  F" if count else "Fire  F")
        for each in (self.all_button, self.suggest_button):
            allow(each, unarmed)
        for each in (self.fire_button, self.none_button):
            allow(each, unarmed or (None if count else "No weapon is ticked."))
