"""The chosen ship during the impulses: its weapons to fire; and the page on which a box is picked."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from desktop.rules.impulse.companion.records import SpendWeapons
from desktop.rules.impulse.companion.shots import MOST_ECM, MOST_RANGE
from desktop.rules.impulse.companion.stores import stores, weapon_state
from desktop.rules.impulse.damage import box_label
from desktop.rules.impulse.movement import turn_mode
from desktop.rules.impulse.orders import BoxDecision, PickBox, PickOwnDamage
from desktop.rules.impulse.world import Ship
from ship_sheets.design import weapon_label
from ui.companion.desk import Desk
from ui.theme import theme
from ui.widgets import allow, button, column, empty, holder, label, literal, named, row, scrolling, tooltip

_MOUNT = Qt.ItemDataRole.UserRole
_MODES = {"As armed": None, "Low power": "low power", "Proximity": "proximity", "Overload": "overload"}


class ShipPage(QWidget):
    def __init__(self, desk: Desk, more: QMenu) -> None:
        super().__init__()
        self._desk = desk
        # The ship and the impulse that the ticks and the peek are for.
        self._showing: tuple[object, ...] = ()
        self.name, self.facts = label(role="heading"), label(role="muted")
        self.peek = QCheckBox("Show &secrets")
        self.peek.setToolTip(tooltip("Show this ship's charges and reinforcement. The others should look away (Alt+S)"))
        self.peek.clicked.connect(self._refresh)
        self.weapons = named(QTreeWidget(columnCount=3), "Weapons to fire")
        self.weapons.setRootIsDecorated(False)
        self.weapons.setHeaderHidden(True)
        self.weapons.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.weapons.itemChanged.connect(self._review)
        self.setFocusProxy(self.weapons)
        self.range = named(QLineEdit(placeholderText="Blank: no roll", maxLength=8), "Range")
        self.range.textChanged.connect(self._review)
        self.range.returnPressed.connect(self._fire)
        self.mode, self.target = named(QComboBox(), "Firing mode"), named(QComboBox(), "Target")
        for words, mode in _MODES.items():
            self.mode.addItem(words, mode)
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.target.activated.connect(self._review)
        self.ecm = named(QSpinBox(maximum=MOST_ECM, prefix="ECM "), "The target's ECM")
        self.fire_button = button("", self._fire, "primary", "Spend the ticked weapons (Ctrl+Enter)")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._fire)
        more_button = QPushButton("&More")
        more_button.setMenu(more)
        fields = QFormLayout()
        for words, first, second in (("&Range", self.range, self.mode), ("T&arget", self.target, self.ecm)):
            caption, pair = label(words, wrap=False), row(first, second)
            caption.setBuddy(first)
            pair.setStretch(0, 1)
            fields.addRow(caption, pair)
        heading, buttons = row(self.name, self.peek), row(more_button, self.fire_button)
        heading.setStretch(0, 1)
        buttons.setStretch(1, 1)
        self.setLayout(column(heading, self.facts, self.weapons, fields, buttons, margin=4, spacing=4))
        desk.changed.connect(self._refresh)

    def ticked(self) -> tuple[str, ...]:
        items = filter(None, map(self.weapons.topLevelItem, range(self.weapons.topLevelItemCount())))
        return tuple(item.data(0, _MOUNT) for item in items if item.checkState(0) == Qt.CheckState.Checked)

    def _refresh(self) -> None:
        desk, ship = self._desk, self._desk.ship
        same = self._showing == (showing := (ship.id, desk.world.time))
        self._showing, ticked = showing, self.ticked() if same else ()
        tracked = ship.has_form and ship.id not in desk.world.on_paper
        self.peek.setVisible(tracked and desk.table.hot_seat)
        self.peek.setChecked(self.peek.isChecked() and same)
        if known := tracked and (self.peek.isChecked() or not desk.table.hot_seat):
            ship = desk.table.battle.view(ship.side).world.ships[ship.id]
        self.name.setText(ship.name)
        self.facts.setText("\n".join(filter(None, (self._public_facts(ship), stores(desk.book, ship) * known))))
        self._list_weapons(ship, known, ticked)
        aimed_at = self.target.currentData() if self.target.count() else ""
        self.target.clear()
        for enemy in desk.world.enemies(desk.book.scenario, ship.side):
            self.target.addItem(enemy.name, enemy.id)
        self.target.addItem("One with no sheet here", None)
        options = [self.target.itemData(index) for index in range(self.target.count())]
        self.target.setCurrentIndex(options.index(aimed_at) if aimed_at in options else 0)
        self._review()

    def _public_facts(self, ship: Ship) -> str:
        if not ship.active:
            return f"{ship.status.value.capitalize()}."
        facts = (
            f"Speed {ship.speed}, turn mode {turn_mode(self._desk.book, ship)}",
            f"ECM {ship.ecm}, ECCM {ship.eccm}" * ship.has_form,
            "turbos" * ship.turbos,
            "in reverse" * ship.flight.reverse,
            "erratic" * ship.erratic,
            "no lock-on" * (bool(ship.weapons) and not ship.lock_on),
            "shields not at full power" * (ship.shields_up != ship.sheet.shields),
            "form on paper" * (ship.id in self._desk.world.on_paper),
        )
        return ", ".join(filter(None, facts))

    def _list_weapons(self, ship: Ship, known: bool, ticked: tuple[str, ...]) -> None:
        book, world, current = self._desk.book, self._desk.world, self.weapons.currentIndex().row()
        self.weapons.clear()
        for mount in ship.mounts:
            state, ready = weapon_state(book, world.now + (not world.time.impulse), ship, mount, known)
            item = QTreeWidgetItem([weapon_label(book.weapon(mount).name, mount.id), mount.arcs, state])
            item.setData(0, _MOUNT, mount.id)
            if ready:
                item.setCheckState(0, Qt.CheckState.Checked if mount.id in ticked else Qt.CheckState.Unchecked)
            for place in range(3):
                item.setForeground(place, theme().colour("text" if ready else "muted"))
            self.weapons.addTopLevelItem(item)
        self.weapons.setCurrentIndex(self.weapons.model().index(max(0, min(current, len(ship.mounts) - 1)), 0))

    def _refusal(self) -> str | None:
        text = self.range.text().strip()
        if text and not (text.isdecimal() and int(text) <= MOST_RANGE):
            return f"A range is a whole number of hexes, 0 to {MOST_RANGE}. Leave it blank to roll at the table."
        if not self._desk.world.time.impulse:
            return "Weapons fire during the impulses. Go on to the first."
        return self._desk.ship_refusal() or (None if self.ticked() else "Tick the weapons that fire.")

    def _review(self) -> None:
        self.fire_button.setText("Fire and roll" if self.range.text().strip() else "Mark as fired")
        allow(self.fire_button, self._refusal())
        self.ecm.setVisible(self.target.currentData() is None)

    def _fire(self) -> None:
        desk, text = self._desk, self.range.text().strip()
        if refusal := self._refusal():
            desk.table.refused.emit(refusal)
            return
        aim = self.mode.currentData(), int(text) if text else None, self.target.currentData(), self.ecm.value()
        if desk.give(SpendWeapons(desk.chosen, self.ticked(), *aim)):
            # The next shot is seldom at the same range, and a stale one would be rolled without a word.
            self.range.clear()
            self.mode.setCurrentIndex(0)


class BoxPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._options = column()
        self.buttons: list[QPushButton] = []
        automatic = button("Choose for me from now on", partial(desk.give, PickOwnDamage(False)))
        self.setLayout(column(scrolling(holder(column(self._options, None))), automatic, margin=8))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        desk, decision = self._desk, self._desk.table.decision
        self.setFocusProxy(None)  # type: ignore[arg-type]
        empty(self._options)
        self.buttons = []
        for box in decision.options if isinstance(decision, BoxDecision) else ():
            words = box_label(desk.book, desk.ship, box)
            self.buttons.append(button(literal(words[0].upper() + words[1:]), partial(desk.give, PickBox(box))))
            self._options.addWidget(self.buttons[-1])
            self.setFocusProxy(self.buttons[0])
