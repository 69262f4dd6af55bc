"""The pages for sensors and repairs, and the switches that leave them to the crews."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.power import orders, sensors
from desktop.rules.power.damage import repair_number, repairable
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.world import SHIELD_NUMBERS, Query, Ship
from ship_sheets.power_ship import SHIELD_NAMES
from ui.combat.keys import tell_keys
from ui.combat.power import words
from ui.combat.power.bridge import Bridge
from ui.widgets import bind, button, column, empty, holder, label, named, row, scrolling, tooltip

_ROUTINES = {
    "ask_sensors": ("s&ensors", "Otherwise each crew asks about the nearest enemy's facing shield"),
    "ask_repairs": ("&repairs", "Otherwise each crew mends sensors first, then generators, then weapons"),
}


class RoutineBar(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.boxes = {
            field: named(QCheckBox(text), f"Ask me about {field[4:]}") for field, (text, _) in _ROUTINES.items()
        }
        for field, box in self.boxes.items():
            box.setToolTip(tooltip(_ROUTINES[field][1]))
            box.clicked.connect(partial(self._set, field))
        self.setLayout(row(label("Ask me about", "muted", wrap=False), *self.boxes.values(), None))
        bridge.changed.connect(self._refresh)

    def _set(self, field: str, *_: object) -> None:
        if decision := self._bridge.decision:
            routine = self._bridge.world.routines[decision.side]
            self._bridge.give(orders.SetRoutine(replace(routine, **{field: self.boxes[field].isChecked()})))
        self._refresh()

    def _refresh(self) -> None:
        if decision := self._bridge.decision:
            for field, box in self.boxes.items():
                box.setChecked(getattr(self._bridge.world.routines[decision.side], field))


class _CrewPage(QWidget):
    """A choice for each ship, which starts as its crew would make it."""

    asks: type[Decision]

    def __init__(self, bridge: Bridge, verb: str) -> None:
        super().__init__()
        self._bridge = bridge
        self._asked: object = None
        self._rows = column(spacing=8)
        self.go_button = button(verb, lambda: bridge.give(self.order()), "primary", "Roll for every ship (Enter)")
        self.go_button.setMinimumHeight(32)
        self.routines = RoutineBar(bridge)
        self.setFocusProxy(self.go_button)
        self.setLayout(column(self.go_button, scrolling(holder(column(self._rows, None))), self.routines, margin=4))
        bind(self, "Return", self.go_button.click)
        keys = {"Enter": "roll for all", "Tab": "next choice", "↑, ↓": "change it", "Alt+E, Alt+R": "ask me, or not"}
        tell_keys(self, "Sensors and repairs", keys)
        bridge.changed.connect(self._refresh)

    def order(self) -> Order:
        raise NotImplementedError

    def _build(self, ships: Sequence[Ship]) -> list[QWidget]:
        raise NotImplementedError

    def _refresh(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        asked = (decision, bridge.world.time, bridge.world.ships) if isinstance(decision, self.asks) else None
        if asked != self._asked:
            self._asked = asked
            # Also when the decision has gone: nothing of one side's choices may linger for the next.
            empty(self._rows)
            for widget in self._build([bridge.world.ships[unit] for unit in bridge.asked_about() if asked]):
                self._rows.addWidget(widget)


def _choice(name: str) -> QComboBox:
    made = named(QComboBox(), name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


class SensorPage(_CrewPage):
    asks = orders.SensorDecision

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge, "Scan")
        self.choices: dict[str, tuple[QComboBox, QComboBox]] = {}
        self._questions: dict[str, list[Query]] = {}

    def order(self) -> Order:
        asked = ((self._questions[unit], question.currentIndex()) for unit, (_, question) in self.choices.items())
        return orders.Scan(tuple(questions[index] for questions, index in asked if index < len(questions)))

    def fill_in(self, queries: Sequence[Query]) -> None:
        for unit, (target, question) in self.choices.items():
            if query := next((each for each in queries if each.unit == unit), None):
                target.setCurrentIndex(target.findData(query.target))
            self._offer_questions(unit)
            wanted = query and query._replace(shield=query.shield * (query.topic == "shield"))
            question.setCurrentIndex(self._questions[unit].index(wanted) if wanted else question.count() - 1)

    def _build(self, ships: Sequence[Ship]) -> list[QWidget]:
        book, world, made = self._bridge.book, self._bridge.world, []
        self.choices, self._questions = {}, {}
        for ship in ships:
            target, question = self.choices[ship.id] = (
                _choice(f"{ship.name}: target"),
                _choice(f"{ship.name}: question"),
            )
            for enemy in sensors.lockable(book, world, ship, book.enemies(world, ship)):
                target.addItem(f"{enemy.name}, range {book.range(ship.place, enemy.place)}", enemy.id)
            target.activated.connect(partial(self._offer_questions, ship.id))
            needed = sensors.lock_number(book, ship)
            heading = label(f"{ship.name} locks on {words.chance(needed)}", "heading")
            made.append(holder(column(heading, target, question, spacing=2)))
        if ships:
            self.fill_in(sensors.usual_queries(book, world, ships[0].side))
        return made

    def _offer_questions(self, unit: str, *_: object) -> None:
        world, (chosen, question) = self._bridge.world, self.choices[unit]
        ship, target = world.ships[unit], world.ships[chosen.currentData()]
        facing = shields_towards(target.flight, ship.flight.hex)
        known = sensors.knowledge(target, sensors.readings_of(world, ship.side))
        offered = {
            Query(unit, target.id, "shield", n): f"Strength of #{n} {SHIELD_NAMES[n - 1]}"
            + ", facing you" * (n in facing)
            + f" (known: {known.shields.get(n)})" * (n in known.shields)
            for n in SHIELD_NUMBERS
        }
        offered[Query(unit, target.id, "shields")] = "Which shields are up" + " (known)" * (known.raised is not None)
        offered[Query(unit, target.id, "weapons")] = "Which weapons have power" + " (known)" * (known.armed is not None)
        self._questions[unit] = list(offered)
        question.clear()
        question.addItems([*offered.values(), "Ask nothing"])
        question.setCurrentIndex(facing[0] - 1)


class RepairPage(_CrewPage):
    asks = orders.RepairDecision

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge, "Repair")
        self.choices: dict[str, QComboBox] = {}

    def order(self) -> Order:
        return orders.Repair({unit: choice.currentData() for unit, choice in self.choices.items()})

    def fill_in(self, jobs: Mapping[str, str]) -> None:
        for unit, choice in self.choices.items():
            choice.setCurrentIndex(max(0, choice.findData(jobs.get(unit))))

    def _build(self, ships: Sequence[Ship]) -> list[QWidget]:
        book, made = self._bridge.book, []
        self.choices = {}
        for ship in ships:
            choice = self.choices[ship.id] = _choice(f"{ship.name}: system to repair")
            for system in repairable(book, ship):
                needed = repair_number(book, ship, system)
                choice.addItem(f"{ship.design.systems[system]}: {words.chance(needed)}", system)
            made.append(holder(column(label(ship.name, "heading"), choice, spacing=2)))
        return made
