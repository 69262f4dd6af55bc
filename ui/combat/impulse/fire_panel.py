"""Choosing fire, with the odds of each shot before it is taken."""

from fractions import Fraction
from math import prod

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse.geometry import ALL_SHIELDS, shields_struck
from desktop.rules.impulse.gunnery import Aim, aim, armed_modes, check_shots, full_volley, legal_aims
from desktop.rules.impulse.narration import explain
from desktop.rules.impulse.orders import CallFire, Fire, FireDecision, HaltDecision
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.world import Ship, Shot
from ship_sheets.design import Mount, weapon_label
from ui.combat.impulse.bridge import Bridge
from ui.theme import theme
from ui.widgets import allow, button, column, label, named, row, set_role, tooltip

WEAPON, MODE, CHANCE, AVERAGE = range(4)


class FirePanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        # The ticked shots, by unit and weapon, and the moment and targets that they were ticked for.
        self._shots: dict[tuple[str, str], Shot] = {}
        self._moment: object = None
        self._aimed_at: dict[str, str] = {}
        self._by_hand: set[str] = set()
        self._rows: list[tuple[Mount, list[Aim]]] = []

        self.unit, self.target = named(QComboBox(), "Firing unit"), named(QComboBox(), "Target")
        for choice in (self.unit, self.target):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.activated.connect(lambda _, choice=choice: bridge.select(choice.currentData()))
        self.summary, self.total = label(), label(role="heading")
        self.weapons = named(QTableWidget(0, 4), "Weapons")
        self.weapons.setShowGrid(False)
        self.weapons.setWordWrap(False)
        self.weapons.setTabKeyNavigation(False)
        self.weapons.setHorizontalHeaderLabels(["Weapon", "Mode", "Hits", "Avg"])
        self.weapons.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.weapons.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.weapons.verticalHeader().hide()
        self.weapons.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header, width = self.weapons.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setMinimumSectionSize(30)
        header.setSectionResizeMode(MODE, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(WEAPON, QHeaderView.ResizeMode.ResizeToContents)
        header.resizeSection(CHANCE, width("100%") + 12)
        header.resizeSection(AVERAGE, width("16.0") + 14)
        self.weapons.itemChanged.connect(self._ticked, Qt.ConnectionType.QueuedConnection)
        self.fire_button = button("", self.fire, "danger", "Fire the ticked weapons (F)")
        self.hold_button = button("Hold fire", lambda: bridge.table.give(Fire(), bridge.table.viewer))
        aiming = row(self.unit, label("at", wrap=False), self.target)
        for choice in (self.unit, self.target):
            aiming.setStretchFactor(choice, 1)
        self.setLayout(
            column(aiming, self.summary, self.weapons, self.total, row(self.fire_button, self.hold_button), margin=4)
        )
        bridge.changed.connect(self._refresh)

    def fire(self) -> None:
        table = self._bridge.table
        if self.fire_button.isEnabled():
            table.give(Fire(tuple(self._shots.values())) if table.viewer else CallFire(), table.viewer)

    def _refresh(self) -> None:
        bridge, world = self._bridge, self._bridge.world
        ship, target, side = bridge.commanded, bridge.target, bridge.table.viewer
        if (moment := (side, [(s.flight, s.sheet, s.last_fired) for s in world.active()], world.time)) != self._moment:
            self._moment, self._shots, self._aimed_at, self._by_hand = moment, {}, {}, set()
            for each in world.active(side) if side else ():
                self._tick_best(each, world.enemies(bridge.book.scenario, each.side))
        chosen_target = target and bridge.selected == target.id
        if side and target and ship.id not in self._by_hand and (chosen_target or ship.id not in self._aimed_at):
            self._tick_best(ship, [target])
        elif side and ship.id in self._aimed_at and not chosen_target and ship.id not in self._by_hand:
            target = bridge.aim_at(self._aimed_at[ship.id])
        _offer(self.unit, [each for each in world.active() if bridge.commands(each)], ship)
        _offer(self.target, world.enemies(bridge.book.scenario, ship.side), target)
        self.summary.setText(self._describe(ship, target) if target and ship.active else "No enemy is on the map.")
        self._list_weapons(ship, target if side and ship.active else None)
        self._add_up()

    def _tick_best(self, ship: Ship, targets: list[Ship]) -> None:
        volleys = [full_volley(self._bridge.book, self._bridge.world, ship, target) for target in targets]
        best = max(volleys, key=lambda aims: sum(aimed.odds.expected for aimed in aims), default=[])
        self._shots = {key: shot for key, shot in self._shots.items() if key[0] != ship.id}
        self._shots |= {(ship.id, aimed.shot.mount): aimed.shot for aimed in best}
        self._aimed_at.pop(ship.id, None)
        if best:
            self._aimed_at[ship.id] = best[0].shot.target

    def _describe(self, ship: Ship, target: Ship) -> str:
        bridge = self._bridge
        lines = explain(solution(bridge.book, ship, target))
        shields = shields_struck(bridge.book, bridge.world.now, ship, target)
        if not any(target.design.shields):
            lines.append("no shields: every point goes inside")
        elif shields == ALL_SHIELDS:
            lines.append("straight above or below: a die picks the shield")
        else:
            struck = " or ".join(f"{shield} ({target.shields_up[shield - 1]} boxes)" for shield in shields)
            lines.append(f"strikes shield {struck}" + ", as the target chooses" * (len(shields) > 1))
        return "\n".join(f"• {line[0].upper()}{line[1:]}" for line in lines)

    def _list_weapons(self, ship: Ship, target: Ship | None) -> None:
        book, world, table = self._bridge.book, self._bridge.world, self.weapons
        self._rows = (
            [(mount, legal_aims(book, world, ship, mount, target)) for mount in ship.design.weapons] if target else []
        )
        table.blockSignals(True)
        at = table.currentRow()
        table.clearSpans()
        table.setRowCount(0)
        table.setRowCount(len(self._rows))
        for index, (mount, aims) in enumerate(self._rows):
            assert target is not None
            ticked = self._shots.get((ship.id, mount.id))
            name = QTableWidgetItem(weapon_label(book.weapon(mount).name, mount.id))
            name.setToolTip(tooltip(f"Arcs {mount.arcs}"))
            table.setItem(index, WEAPON, name)
            if aims or ticked:
                name.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            else:
                name.setFlags(Qt.ItemFlag.ItemIsEnabled)
                name.setForeground(theme().colour("muted"))
            if ticked and ticked.target != target.id:
                self._note(index, f"At {world.ships[ticked.target].name}")
            elif aims:
                self._show_odds(index, aims, next((aimed for aimed in aims if aimed.shot == ticked), aims[0]))
            else:
                self._note(index, self._why_not(ship, mount, target))
        table.setCurrentCell(min(at, len(self._rows) - 1), WEAPON)
        table.blockSignals(False)

    def _why_not(self, ship: Ship, mount: Mount, target: Ship) -> str:
        modes = armed_modes(self._bridge.book, ship, mount)
        try:
            aim(
                self._bridge.book,
                self._bridge.world,
                Shot(ship.id, mount.id, target.id, modes[0] if modes else "standard"),
            )
        except IllegalOrder as refusal:
            return str(refusal)
        return ""

    def _note(self, index: int, text: str) -> None:
        item = QTableWidgetItem(text)
        item.setForeground(theme().colour("muted"))
        item.setToolTip(tooltip(text))
        self.weapons.setItem(index, MODE, item)
        self.weapons.setSpan(index, MODE, 1, 3)

    def _show_odds(self, index: int, aims: list[Aim], aimed: Aim) -> None:
        odds = aimed.odds
        faces = ", ".join(f"{face}: {damage}" for face, damage in enumerate(odds.by_face, 1))
        tip = (
            f"{_percent(odds.chance)} to do damage. Damage by die: {faces}."
            + f" A hit feeds back {aimed.feedback}." * bool(aimed.feedback)
        )
        for place, text in (
            (MODE, aimed.shot.mode),
            (CHANCE, f"{odds.chance * 6}/6"),
            (AVERAGE, f"{float(odds.expected):.1f}"),
        ):
            item = QTableWidgetItem(text if place != MODE or len(aims) == 1 else "")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setToolTip(tooltip(tip))
            self.weapons.setItem(index, place, item)
        if len(aims) > 1:
            modes = named(QComboBox(), "Mode of fire")
            modes.addItems([each.shot.mode for each in aims])
            modes.setCurrentIndex(aims.index(aimed))
            modes.activated.connect(
                lambda chosen: self._choose(aims[chosen].shot.mount, aims[chosen].shot),
                Qt.ConnectionType.QueuedConnection,
            )
            self.weapons.setCellWidget(index, MODE, modes)

    def _ticked(self) -> None:
        unit = self._bridge.commanded.id
        for index, (mount, aims) in enumerate(self._rows):
            item = self.weapons.item(index, WEAPON)
            wanted = item is not None and item.checkState() == Qt.CheckState.Checked
            if wanted != ((unit, mount.id) in self._shots):
                self._choose(mount.id, aims[0].shot if wanted else None)
                return

    def _choose(self, mount: str, shot: Shot | None) -> None:
        unit = self._bridge.commanded.id
        self._by_hand.add(unit)
        self._shots.pop((unit, mount), None)
        if shot:
            self._shots[unit, mount] = shot
        self._refresh()

    def _add_up(self) -> None:
        bridge, decision, side = self._bridge, self._bridge.decision, self._bridge.table.viewer
        shots, secret_round = tuple(self._shots.values()), isinstance(decision, FireDecision)
        refusal = bridge.table.closed_to_orders()
        if not secret_round and not (isinstance(decision, HaltDecision) and decision.fire_step):
            refusal = refusal or "Fire comes after an impulse's movement. Press Step to stop there."
        self.hold_button.setVisible(secret_round)
        self.weapons.setVisible(side is not None)
        problem = None
        if side is None:
            self.fire_button.setText("Fire…")
            words = "Either player may press Fire. Each side then chooses in secret."
        else:
            self.fire_button.setText(f"Fire {len(shots)} weapon{'s' * (len(shots) != 1)}" if shots else "Fire")
            try:
                check_shots(bridge.book, bridge.world, side, shots)
                words = self._totals([aim(bridge.book, bridge.world, shot) for shot in shots])
            except IllegalOrder as illegal:
                words = problem = str(illegal)
            refusal = refusal or problem or (None if shots else "Tick a weapon that bears.")
        self.total.setText(words)
        set_role(self.total, "problem" if problem else "heading" if shots else "muted")
        allow(self.fire_button, refusal)

    def _totals(self, aims: list[Aim]) -> str:
        lines, ships = [], self._bridge.world.ships
        for unit, target in dict.fromkeys((aimed.shot.unit, aimed.shot.target) for aimed in aims):
            volley = [aimed for aimed in aims if (aimed.shot.unit, aimed.shot.target) == (unit, target)]
            expected = float(sum(aimed.odds.expected for aimed in volley))
            chance = 1 - prod((1 - aimed.odds.chance for aimed in volley), start=Fraction(1))
            feedback = sum(aimed.feedback for aimed in volley)
            lines.append(
                f"{ships[unit].name} at {ships[target].name}: {expected:.1f} expected, {_percent(chance)} to do damage"
                + (f", up to {feedback} feedback." if feedback else ".")
            )
        return "\n".join(lines) or "No weapon is ticked."


def _percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def _offer(choice: QComboBox, ships: list[Ship], current: Ship | None) -> None:
    choice.clear()
    for ship in ships:
        choice.addItem(ship.name, ship.id)
    choice.setCurrentIndex(choice.findData(current.id) if current else -1)
