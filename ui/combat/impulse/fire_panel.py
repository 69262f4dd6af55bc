"""Choosing fire, with the odds of each shot before it is taken."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import prod

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from desktop.battle.records import IllegalOrder
from desktop.captains.impulse.estimates import points_to_kill
from desktop.captains.impulse.gunner import OVERKILL
from desktop.rules.impulse.geometry import ALL_SHIELDS, shields_struck
from desktop.rules.impulse.gunnery import Aim, aim, armed_modes, check_shots, full_volley, legal_aims, rounds_left
from desktop.rules.impulse.narration import explain
from desktop.rules.impulse.orders import CallFire, Fire, FireDecision, HaltDecision
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE
from desktop.rules.impulse.solutions import for_weapon, solution
from desktop.rules.impulse.world import Seeker, Ship, Shot, Target
from ship_sheets.design import Mount, weapon_label
from ship_sheets.systems import System
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.gunners import Discipline
from ui.combat.keys import tell_keys
from ui.focus import after
from ui.help.links import link_problems
from ui.theme import theme
from ui.widgets import allow, button, column, holder, label, named, row, set_role, tooltip

WEAPON, MODE, CHANCE, AVERAGE = range(4)
_MOST_TOTALS = 3


class FirePanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        # The ticked shots, by unit and weapon, and the moment that they were ticked for.
        self._shots: dict[tuple[str, str], Shot] = {}
        self._moment: object = None
        self._shown: object = None
        self._by_hand: set[str] = set()
        self._rows: list[tuple[Mount, list[Aim]]] = []

        self.unit, self.target = named(QComboBox(), "Firing unit"), named(QComboBox(), "Target")
        for choice in (self.unit, self.target):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.activated.connect(lambda _, choice=choice: bridge.select(choice.currentData()))
        self.summary, self.total = label(), label(role="heading")
        link_problems(self.total)
        self.weapons = named(QTableWidget(0, 4), "Weapons")
        self.weapons.setShowGrid(False)
        self.weapons.setWordWrap(False)
        self.weapons.setTabKeyNavigation(False)
        self.weapons.setHorizontalHeaderLabels(["Weapon", "Mode", "Hits", "Avg"])
        self.weapons.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.weapons.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.weapons.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        for key, step in (("Right", 1), ("Left", -1)):
            arrow = QShortcut(QKeySequence(key), self.weapons, context=Qt.ShortcutContext.WidgetShortcut)
            arrow.activated.connect(partial(self._next_mode, step))
        self.setFocusProxy(self.weapons)
        tell_keys(
            self, "On the Fire tab", {"↑, ↓": "weapon", "Space": "tick", "←, →": "mode", "R": "target", "F": "fire"}
        )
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
        self.hold_button = button(
            "Hold fire", lambda: bridge.table.give(Fire(), bridge.table.viewer), tip="Fire nothing in this round (H)"
        )
        self.all_button = button(
            "", self._tick_all, "compact", "Every weapon of the selected units that bears on this target"
        )
        self.none_button = button("Untick all", self._untick, "compact", "For every unit")
        self._ticking = holder(row(self.all_button, self.none_button))
        aiming = row(self.unit, label("at", wrap=False), self.target)
        for choice in (self.unit, self.target):
            aiming.setStretchFactor(choice, 1)
        self.setLayout(
            column(
                aiming,
                self.summary,
                self.weapons,
                self._ticking,
                self.total,
                row(self.fire_button, self.hold_button),
                margin=4,
            )
        )
        bridge.target_chosen.connect(self._retarget)
        bridge.changed.connect(self._refresh)

    def fire(self) -> None:
        table = self._bridge.table
        if self.fire_button.isEnabled():
            table.give(Fire(tuple(self._shots.values())) if table.viewer else CallFire(), table.viewer)

    def _refresh(self) -> None:
        bridge, world = self._bridge, self._bridge.world
        ship, side = bridge.commanded, bridge.table.viewer
        own = world.command(side, delegated=False) if side else []
        state = [(s.flight, s.sheet, s.last_fired, s.delegated, s.secrets.batteries) for s in world.active()]
        if (moment := (side, state, world.time, self._may_fire())) != self._moment:
            self._moment, self._shots, self._by_hand = moment, {}, set()
            if side and own and self._may_fire():
                self._propose(side, ship)
        if self._shown != (shown := (ship.id, moment)):
            self._shown = shown
            if shot := next((shot for shot in self._shots.values() if shot.unit == ship.id), None):
                bridge.aim_at(shot.target)
        target = bridge.target
        _offer(self.unit, [each for each in world.active() if bridge.commands(each) and not each.delegated], ship)
        _offer(self.target, world.targets(bridge.book.scenario, ship.side), target)
        self.summary.setText(self._describe(ship, target) if target and ship.active else "No enemy is on the map.")
        self._list_weapons(ship, target if side and ship.active and not ship.delegated else None)
        count = len(bridge.flight)
        self.all_button.setText("Tick all" if count == 1 else f"Tick all, for {count}")
        self._add_up()

    def _may_fire(self) -> bool:
        decision = self._bridge.decision
        return isinstance(decision, FireDecision) or (isinstance(decision, HaltDecision) and decision.fire_step)

    def _propose(self, side: str, commanded: Ship) -> None:
        """The commanded unit's best volley, unless it has missiles or fighters to stop. For the rest, a captain's."""
        book, world, gunners = self._bridge.book, self._bridge.world, self._bridge.gunners
        self._shots = {(shot.unit, shot.mount): shot for shot in gunners.shots}
        if self._shots and gunners.discipline is not Discipline.EVERY_SHOT:
            return
        targets = (world.target(shot.target) for shot in self._shots.values() if shot.unit == commanded.id)
        defending = any(target and _is_small(target, commanded) for target in targets)
        if commanded.side == side and commanded.active and not (commanded.delegated or defending):
            self._tick_best(commanded, world.enemies(book.scenario, side))

    def _tick_best(self, ship: Ship, targets: Sequence[Target], sparing: bool = True) -> None:
        volleys = [full_volley(self._bridge.book, self._bridge.world, ship, target) for target in targets]
        best = max(volleys, key=lambda aims: sum(aimed.odds.expected for aimed in aims), default=[])
        target = self._bridge.world.target(best[0].shot.target) if best else None
        if sparing and target and _is_small(target, ship):
            best.sort(key=lambda aimed: (aimed.weapon.family != "phaser", aimed.weapon.energy))
            enough = OVERKILL * points_to_kill(self._bridge.book, target)
            sent = accumulate((aimed.odds.expected for aimed in best), initial=Fraction(0))
            best = [aimed for aimed, before in zip(best, sent, strict=False) if before < enough]
        self._shots = {key: shot for key, shot in self._shots.items() if key[0] != ship.id}
        self._shots |= {(ship.id, aimed.shot.mount): aimed.shot for aimed in best}

    def _retarget(self, by_hand_too: bool = False) -> None:
        """The selected units turn their fire on the target. Ticks made by hand stay, so that fire can be split."""
        bridge, target = self._bridge, self._bridge.target
        for ship in bridge.flight if target and bridge.table.viewer == bridge.commanded.side else ():
            if (
                target
                and not ship.delegated
                and (by_hand_too or (ship.id not in self._by_hand and isinstance(target, Ship)))
            ):
                self._tick_best(ship, [target], sparing=not by_hand_too)

    def _tick_all(self) -> None:
        self._retarget(by_hand_too=True)
        self._refresh()

    def _untick(self) -> None:
        self._shots, self._by_hand = {}, set(self._bridge.world.ships)
        self._refresh()

    def _describe(self, ship: Ship, target: Target) -> str:
        bridge, book = self._bridge, self._bridge.book
        found = solution(book, ship, target)
        lines = explain(for_weapon(found, book.weapon(ship.flight_guns), ship, target) if ship.flight_guns else found)
        if isinstance(target, Seeker):
            missile = book.weapons[target.weapon].missile
            lines.append(f"homing on {bridge.world.ships[target.target].name} at speed {target.speed}")
            lines.append(f"{missile.killed_by - target.damage if missile else 0} damage destroys it")
        elif target.scale == "small":
            lines.append(f"{target.sheet.left(System.HULL)} damage destroys it")
        elif not any(target.design.shields):
            effect = f"counts {MIXED_SCALE_DAMAGE} times" if target.scale == "mixed" else "goes inside"
            lines.append(f"no shields: every point {effect}")
        elif (shields := shields_struck(book, bridge.world.now, ship, target)) == ALL_SHIELDS:
            lines.append("straight above or below: a die picks the shield")
        else:
            struck = " or ".join(f"{shield} ({target.shields_up[shield - 1]} boxes)" for shield in shields)
            lines.append(f"strikes shield {struck}" + ", as the target chooses" * (len(shields) > 1))
        return "\n".join(f"• {line[0].upper()}{line[1:]}" for line in lines)

    def _list_weapons(self, ship: Ship, target: Target | None) -> None:
        book, world, table = self._bridge.book, self._bridge.world, self.weapons
        self._rows = (
            [
                (mount, legal_aims(book, world, ship, mount, target))
                for mount in ship.mounts
                if book.weapon(mount).direct
            ]
            if target
            else []
        )
        table.blockSignals(True)
        at = table.currentRow()
        table.clearSpans()
        table.setRowCount(0)
        table.setRowCount(len(self._rows))
        for index, (mount, aims) in enumerate(self._rows):
            assert target is not None
            ticked = self._shots.get((ship.id, mount.id))
            weapon, left = book.weapon(mount), rounds_left(book, ship, mount)
            text = weapon.name if mount == ship.flight_guns else weapon_label(weapon.name, mount.id)
            name = QTableWidgetItem(text if left is None else f"{text} ({left})")
            name.setToolTip(tooltip(f"Arcs {mount.arcs}"))
            table.setItem(index, WEAPON, name)
            if aims or ticked:
                name.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            else:
                name.setFlags(Qt.ItemFlag.ItemIsEnabled)
                name.setForeground(theme().colour("muted"))
            if ticked and ticked.target != target.id:
                self._note(index, f"At {self._name(ticked.target)}")
            elif aims:
                self._show_odds(index, aims, next((aimed for aimed in aims if aimed.shot == ticked), aims[0]))
            else:
                self._note(index, self._why_not(ship, mount, target))
        table.setCurrentCell(min(max(at, 0), len(self._rows) - 1), WEAPON)
        table.blockSignals(False)

    def _name(self, target: str) -> str:
        found = self._bridge.world.target(target)
        return found.name if found else ""

    def _why_not(self, ship: Ship, mount: Mount, target: Target) -> str:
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
            (AVERAGE, "kill" if aimed.fatal else f"{float(odds.expected):.1f}"),
        ):
            item = QTableWidgetItem(text if place != MODE or len(aims) == 1 else "")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setToolTip(tooltip(tip))
            self.weapons.setItem(index, place, item)
        if len(aims) > 1:
            modes = named(QComboBox(), "Mode of fire")
            modes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            modes.addItems([each.shot.mode for each in aims])
            modes.setCurrentIndex(aims.index(aimed))
            modes.activated.connect(
                lambda chosen: self._choose(aims[chosen].shot.mount, aims[chosen].shot),
                Qt.ConnectionType.QueuedConnection,
            )
            self.weapons.setCellWidget(index, MODE, modes)

    def _next_mode(self, step: int) -> None:
        for mount, aims in self._rows[self.weapons.currentRow() :][:1]:
            if shots := [aimed.shot for aimed in aims]:
                ticked = self._shots.get((self._bridge.commanded.id, mount.id), shots[0])
                self._choose(mount.id, after(ticked, shots, step))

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
        if not self._may_fire():
            refusal = refusal or "Fire comes after an impulse's movement. Press Step to stop there."
        self.hold_button.setVisible(secret_round)
        self.weapons.setVisible(side is not None)
        self._ticking.setVisible(side is not None)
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
        lines = []
        for target in dict.fromkeys(aimed.shot.target for aimed in aims):
            volley = [aimed for aimed in aims if aimed.shot.target == target]
            units = {aimed.shot.unit for aimed in volley}
            who = self._name(volley[0].shot.unit) if len(units) == 1 else f"{len(units)} units"
            expected = float(sum(aimed.odds.expected for aimed in volley))
            chance = 1 - prod((1 - aimed.odds.chance for aimed in volley), start=Fraction(1))
            feedback = sum(aimed.feedback for aimed in volley)
            lines.append(
                f"{who} at {self._name(target)}: {expected:.1f} expected, {_percent(chance)} to do damage"
                + (f", up to {feedback} feedback." if feedback else ".")
            )
        if len(lines) > _MOST_TOTALS:
            lines[_MOST_TOTALS - 1 :] = [f"And at {len(lines) - _MOST_TOTALS + 1} more targets."]
        return "\n".join(lines) or "No weapon is ticked."


def _is_small(target: Target, firer: Ship) -> bool:
    """Whether a whole volley would be wasted on it."""
    return isinstance(target, Seeker) or (target.design.small_craft and not firer.design.small_craft)


def _percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def _offer(choice: QComboBox, ships: Sequence[Target], current: Target | None) -> None:
    choice.clear()
    for ship in ships:
        choice.addItem(ship.name, ship.id)
    choice.setCurrentIndex(choice.findData(current.id) if current else -1)
