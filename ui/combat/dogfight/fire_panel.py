"""The shots in hand: the target, the guns and who fires them, and the odds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.rules.dogfight import crew, gunnery
from desktop.rules.dogfight.preview import preview_shot
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.shot_view import ShotView
from ui.combat.dogfight.volley import Volley
from ui.combat.dogfight.words import percent
from ui.theme import theme
from ui.widgets import column, label, named, row, tooltip

_ROWS_SHOWN = 5


class FirePanel(QWidget):
    def __init__(self, bridge: Bridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._shown: object = None
        self.target, self.gunner = named(QComboBox(self), "Target"), named(QComboBox(self), "Gunner")
        self.target.setToolTip("Click an enemy on the map, or press T for the next")
        self.gunner.setToolTip("Who fires the gun whose odds are shown")
        for each in (self.target, self.gunner):
            each.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.target.activated.connect(lambda: bridge.select(self.target.currentData()))
        self.gunner.activated.connect(self._assign)
        self.guns = named(QTreeWidget(self, columnCount=2), "Guns")
        self.guns.setRootIsDecorated(False)
        self.guns.setHeaderHidden(True)
        self.guns.header().setStretchLastSection(False)
        self.guns.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.guns.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.guns.itemChanged.connect(self._tick)
        self.guns.currentItemChanged.connect(self._look_at)
        self.reason, self.odds = label(role="muted"), ShotView(self)
        choices = row(self.target, self.gunner, spacing=3)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        self.setLayout(column(choices, self.guns, self.reason, self.odds, spacing=3))

    def next_target(self) -> None:
        if self._bridge.volley and (count := self.target.count()):
            self._bridge.select(self.target.itemData((self.target.currentIndex() + 1) % count))

    def toggle_gun(self, index: int) -> None:
        item = self.guns.topLevelItem(index) if self.guns.isVisible() else None
        if item and item.flags() & Qt.ItemFlag.ItemIsUserCheckable:
            self.guns.setCurrentItem(item)
            ticked = item.checkState(0) == Qt.CheckState.Checked
            item.setCheckState(0, Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)

    def _assign(self) -> None:
        if volley := self._bridge.volley:
            volley.assign(self.gunner.currentData())
            self._bridge.intend("fire")

    def _tick(self, item: QTreeWidgetItem) -> None:
        if volley := self._bridge.volley:
            volley.tick(item.data(0, Qt.ItemDataRole.UserRole), item.checkState(0) == Qt.CheckState.Checked)
            self._bridge.intend("fire")

    def _look_at(self, item: QTreeWidgetItem | None) -> None:
        if item and (volley := self._bridge.volley):
            volley.gun = item.data(0, Qt.ItemDataRole.UserRole)
            self._bridge.drafted.emit()

    def show_volley(self, volley: Volley) -> None:
        shown = volley, volley.target, volley.gun, tuple(volley.ticked), dict(volley.gunners), theme().name
        if shown == self._shown:
            return
        self._shown = shown
        book, world, ship = volley.book, volley.world, volley.ship
        self.target.clear()
        for enemy in volley.enemies:
            self.target.addItem(f"{enemy.name}, range {gunnery.shot_range(book, ship.pose, enemy.pose)}", enemy.id)
        self.target.setCurrentIndex(self.target.findData(volley.target))
        armed = bool(volley.gun and volley.target)
        refusal = gunnery.shot_refusal(book, world, volley.shot(volley.gun)) if armed else volley.refusal()
        self.target.setVisible(armed)
        self.guns.setVisible(armed and len(ship.craft.guns) > 1)
        self.reason.setText(refusal or "")
        self.reason.setVisible(bool(refusal))
        self._list_gunners(volley)
        if armed:
            self._list_guns(volley)
        self.odds.hide() if refusal else self.odds.show_shot(book, world, volley.shot(volley.gun))

    def _list_gunners(self, volley: Volley) -> None:
        ship = volley.ship
        self.gunner.clear()
        self.gunner.addItem("Best gunner", None)
        for number, character in enumerate(ship.craft.characters):
            if crew.is_free(ship, number, volley.world.action):
                self.gunner.addItem(f"{character.name} {character.gunnery}", number)
        self.gunner.setCurrentIndex(max(0, self.gunner.findData(volley.gunners.get(volley.gun))))
        self.gunner.setVisible(self.gunner.count() > 2 and bool(volley.open))

    def _list_guns(self, volley: Volley) -> None:
        ship, guns = volley.ship, self.guns
        guns.blockSignals(True)
        # The rows are kept, since this runs inside a click on one of them.
        while guns.topLevelItemCount() < len(ship.craft.guns):
            QTreeWidgetItem(guns)
        while guns.topLevelItemCount() > len(ship.craft.guns):
            guns.takeTopLevelItem(len(ship.craft.guns))
        firing = {shot.gun for shot in volley.shots()}
        for index, gun in enumerate(ship.craft.guns.values()):
            item, left = guns.topLevelItem(index), ship.condition.rounds_left(gun)
            assert item is not None
            refusal = gunnery.shot_refusal(volley.book, volley.world, shot := volley.shot(gun.id))
            chance = "no shot" if refusal else percent(preview_shot(volley.book, volley.world, shot).hit)
            for place, text in enumerate(
                (f"{gun.name} {gun.weapon.damage}{f', {left} left' * (left is not None)}", chance)
            ):
                item.setText(place, text)
                item.setToolTip(place, tooltip(refusal or ""))
                item.setForeground(place, theme().colour("muted" if refusal else "text"))
            item.setData(0, Qt.ItemDataRole.UserRole, gun.id)
            flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            item.setFlags(flags if refusal else flags | Qt.ItemFlag.ItemIsUserCheckable)
            item.setCheckState(0, Qt.CheckState.Checked if gun.id in firing else Qt.CheckState.Unchecked)
            if gun.id == volley.gun:
                guns.setCurrentItem(item)
        guns.setFixedHeight(guns.sizeHintForRow(0) * min(_ROWS_SHOWN, len(ship.craft.guns)) + 4)
        guns.blockSignals(False)
