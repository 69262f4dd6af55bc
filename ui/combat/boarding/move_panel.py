"""The orders dock while a side moves: how the chosen go, what else they can do, and the seconds that it takes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QPushButton, QWidget

from desktop.rules.boarding.narration import describe_costs, seconds
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.preview import length_of
from desktop.rules.boarding.world import SECOND, STANCES, Gait, Stance
from ui.combat.boarding import plans
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.plans import Plan
from ui.render.text import write
from ui.theme import theme
from ui.widgets import allow, button, column, label, literal, row, set_role

_GAITS: tuple[Gait | None, ...] = None, "crawl", "walk", "run"
_STANCE_WORDS = {"standing": ("Stand", "S"), "kneeling": ("Kneel", "K"), "prone": ("Lie down", "P")}
_MOST_NAMED = 6


class SecondsBar(QWidget):
    """A turn's seconds: those spent, those that the plan would take, and those kept for firing."""

    def __init__(self, parent: QWidget, budget: int) -> None:
        super().__init__(parent)
        self._budget, self._parts = budget, (0, 0, 0)
        self.setFixedHeight(20)
        self.setAccessibleName("Seconds")

    def show_parts(self, spent: int, planned: int, kept: int) -> None:
        self._parts = spent, planned, kept
        self.setAccessibleDescription(f"{seconds(self._budget - spent - planned)} left")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (spent, planned, kept), colours, scale = self._parts, theme(), self.width() / self._budget
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.colour("raised"))
            for start, tenths, role, name in (
                (0, spent, "muted", "spent"),
                (spent, planned, "accent", seconds(planned)),
                (self._budget - kept, kept, "warning", "to fire"),
            ):
                painter.fillRect(part := QRectF(start * scale, 0, tenths * scale, self.height()), colours.colour(role))
                if part.width() > 30:
                    write(painter, part, name, colours.colour("window"), 11, True)
            painter.setPen(colours.colour("window"))
            for mark in range(0, self._budget, max(SECOND, self._budget // 6)):
                painter.drawLine(round(mark * scale), self.height() - 4, round(mark * scale), self.height())


class MovePanel(QWidget):
    def __init__(self, bridge: Bridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self.gaits: dict[Gait | None, QPushButton] = {}
        for number, gait in enumerate(_GAITS, 1):
            tip = f"{bridge.book.gaits[gait]} m in 6 s" if gait else "Walk if that gets as far, or else run"
            name = (gait or "auto").capitalize()
            self.gaits[gait] = button(name, partial(self._set_gait, gait), "compact", f"{tip} ({number})")
        self.keep_fire = QCheckBox(f"Keep {seconds(bridge.book.costs['fire'])} to fire  F", self)
        self.keep_fire.setChecked(True)
        self.keep_fire.clicked.connect(lambda on: bridge.set_manner(bridge.manner._replace(keep_fire=on)))
        self.stances = {
            stance: button(f"{name}  {key}", partial(self._take, stance), "compact", f"Now, where they are ({key})")
            for stance in STANCES
            for name, key in [_STANCE_WORDS[stance]]
        }
        self.door = button("Door", lambda: bridge.carry_out(self._door_plan()), "compact", "The nearest one (O)")
        self.vehicle = button("Get in", self._use_vehicle, "compact", "A vehicle (V)")
        self.withdraw = button("Withdraw  X", lambda: bridge.carry_out(self._way_out()), "compact", "Off the map (X)")
        if not bridge.world.vehicles:
            self.vehicle.hide()
        self.bar, self.words = SecondsBar(self, bridge.book.budget), label()
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.keys: dict[str, QAbstractButton] = {str(n): each for n, each in enumerate(self.gaits.values(), 1)}
        self.keys |= {_STANCE_WORDS[stance][1]: each for stance, each in self.stances.items()}
        self.keys |= {"F": self.keep_fire, "O": self.door, "V": self.vehicle, "X": self.withdraw}
        deeds = row(self.door, self.vehicle, self.withdraw, spacing=3)
        gaits, stances = (row(*each.values(), spacing=3) for each in (self.gaits, self.stances))
        self.waiting = label(role="muted")
        told = self.bar, self.words, self.waiting, None
        self.setLayout(column(gaits, self.keep_fire, stances, deeds, *told, spacing=5))
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._show_plan)

    def _set_gait(self, gait: Gait | None) -> None:
        self._bridge.set_manner(self._bridge.manner._replace(gait=gait))

    def _for_each(self, move: Callable[[str], Move]) -> Plan:
        bridge = self._bridge
        return plans.plan_of(bridge.book, bridge.world, map(move, bridge.chosen))

    def _stance_plan(self, stance: Stance) -> Plan:
        return self._for_each(lambda unit: Move(unit, stance=stance))

    def _take(self, stance: Stance) -> None:
        self._bridge.carry_out(self._stance_plan(stance))

    def _way_out(self) -> Plan:
        return self._for_each(lambda unit: Move(unit, withdraw=True))

    def _door_plan(self) -> Plan:
        return plans.door_plan(self._bridge.book, self._bridge.world, self._bridge.party)

    def _vehicle_plan(self) -> Plan | None:
        """None for those who are in one."""
        bridge = self._bridge
        if any(unit.riding for unit in bridge.party):
            return None
        return plans.nearest_vehicle_plan(bridge.book, bridge.world, bridge.party, bridge.manner)

    def _use_vehicle(self) -> None:
        bridge, plan = self._bridge, self._vehicle_plan()
        bridge.carry_out(plan) if plan else bridge.set_manner(bridge.manner._replace(leave=not bridge.manner.leave))

    def _refresh(self) -> None:
        bridge = self._bridge
        if not bridge.moving:
            return
        for gait, each in self.gaits.items():
            set_role(each, "primary" if gait == bridge.manner.gait else "")
        for stance, each in self.stances.items():
            already = all(unit.stance == stance for unit in bridge.party)
            allow(each, f"They are {stance} already." if already else self._stance_plan(stance).refusal)
        door, vehicle = self._door_plan(), self._vehicle_plan()
        self.door.setText(literal(f"{door.deed.split()[0]} door" if door.deed else "Door") + "  O")
        self.vehicle.setText(("Get in" if vehicle else "Stay in" if bridge.manner.leave else "Get out") + "  V")
        for each, plan in ((self.door, door), (self.vehicle, vehicle), (self.withdraw, self._way_out())):
            allow(each, plan.refusal if plan else None)
        waiting = [unit.name for unit in map(bridge.world.units.__getitem__, bridge.able) if not unit.turn.spent]
        more = f" and {len(waiting) - _MOST_NAMED} more" * (len(waiting) > _MOST_NAMED)
        self.waiting.setText(f"Yet to move: {', '.join(waiting[:_MOST_NAMED])}{more}." * bool(waiting))
        self._show_plan()

    def _show_plan(self) -> None:
        bridge, plan = self._bridge, self._bridge.plan
        if not bridge.moving:
            return
        book, unit = bridge.book, bridge.focus
        if plan and plan.costs and unit.id not in plan.costs:
            unit = bridge.world.units[plan.moves[0].unit]
        after = plan.world.units[unit.id] if plan else unit
        can_fire = not bridge.scene.firer_refusal(after)
        self.bar.show_parts(unit.turn.spent, after.turn.spent - unit.turn.spent, book.costs["fire"] * can_fire)
        left = f"{seconds(book.budget - after.turn.spent)} left" + ", too little to fire" * bool(
            not can_fire and after.guns and not after.turn.fired and not after.disarmed
        )
        if plan is None or plan.refusal:
            getting_out = " Click where they get out to." * bridge.manner.leave
            self.words.setText(f"{unit.name} has {left}.{getting_out}\n{plan.refusal if plan else ''}")
            return
        metres = sum(length_of((unit.at, *move.path)) for move in plan.moves if move.unit == unit.id)
        deck, foes = book.deck(plan.world), bridge.scene.foes(unit)
        covers = [deck.cover(foe.at, after.at) for foe in foes if deck.sees(foe.at, after.at)]
        bare = covers.count("none")
        shelter = "in the open" if bare == len(covers) else f"in the open to {bare}" if bare else "in cover"
        seen = f"In sight of {len(covers)} of the enemy, and {shelter}."
        ends = [plan.world.units[each] for each in plan.costs if each != unit.id]
        exposed = ", ".join(each.name for each in ends if any(deck.sees(foe.at, each.at) for foe in foes))
        self.words.setText(
            f"{unit.name}{f', {metres:.1f} m' * bool(metres)}: {describe_costs(plan.costs[unit.id]) or 'no time'}.\n"
            f"Then {left}.\n{seen if covers else 'Out of the enemy’s sight.'}"
            + f"\nOthers in the enemy’s sight: {exposed}."
            * bool(exposed)
        )
