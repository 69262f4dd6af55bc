"""The energy form of the unit whose turn it is to allocate."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from desktop.captains.impulse.engineer import allocate
from desktop.rules.impulse.energy import TOTAL, cautions, review
from desktop.rules.impulse.events import FormFiled
from desktop.rules.impulse.form_lines import form_lines, life_support
from desktop.rules.impulse.movement import turn_mode
from desktop.rules.impulse.orders import Allocate, EnergyDecision
from desktop.rules.impulse.speeds import speed_limit
from desktop.rules.impulse.world import Form, Ship
from ship_sheets.energy import write_energy
from ui.combat.impulse.bridge import Bridge
from ui.sheets.energy_grid import EnergyGrid
from ui.widgets import allow, button, column, label, literal, named, row, set_role

_MOST_PROBLEMS_SHOWN = 3


class EnergyPage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._ship: Ship | None = None
        self._units: tuple[str, ...] = ()
        # What has been typed, by turn and unit. It comes back if the form is taken back.
        self._drafts: dict[tuple[int, str], dict[str, str]] = {}
        self._suggestions = 0

        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Units to allocate for")
        self.tabs.tabBarClicked.connect(lambda index: bridge.select(self._units[index]) if index >= 0 else None)
        self.balance, self.speed = label(role="heading", wrap=False), label(role="heading", wrap=False)
        self.turning = label(role="muted", wrap=False)
        self.grid = EnergyGrid()
        self.grid.form.edited.connect(self._review)
        self.grid.selectionModel().currentChanged.connect(self._review)
        self.setFocusProxy(self.grid)
        self.notes = label(role="muted")
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.copy_button = button(
            "&Copy last turn", self._copy_last_turn, "compact", "Fill in last turn's amounts (Alt+C)"
        )
        self.suggest_button = button(
            "&Suggest", self._suggest, "compact", "Fill the form in as the computer would (Alt+S)"
        )
        self.submit_button = button("Submit", self._submit, "primary", "File the form (Ctrl+Enter)")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._submit)
        buttons = row(self.copy_button, self.suggest_button, self.submit_button)
        self._column = column(
            self.tabs,
            row(self.balance, None, self.speed, self.turning),
            self.grid,
            self.notes,
            buttons,
            None,
            margin=4,
            spacing=4,
        )
        self._column.setStretchFactor(self.grid, 1000)
        self.setLayout(self._column)
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        if not isinstance(decision, EnergyDecision):
            if self._ship:
                # Nothing of one side's form may linger for the next.
                self._ship = None
                self.grid.form.load((), {}, 0, {})
                for each in (self.balance, self.speed, self.turning, self.notes):
                    each.clear()
            return
        ship = bridge.world.ships[bridge.commanded.id if bridge.commanded.id in decision.units else decision.units[0]]
        if decision.units != self._units:
            self._units = decision.units
            while self.tabs.count():
                self.tabs.removeTab(0)
            for unit in decision.units:
                self.tabs.addTab(literal(bridge.world.ships[unit].name))
        self.tabs.setCurrentIndex(decision.units.index(ship.id))
        self.tabs.setVisible(len(decision.units) > 1)
        if ship != self._ship:
            self._load(ship)

    def _load(self, ship: Ship) -> None:
        bridge, turn = self._bridge, self._bridge.world.time.turn
        log = bridge.table.battle.log(ship.side)
        past = {event.time.turn: event.form for event in log if isinstance(event, FormFiled) and event.unit == ship.id}
        cells = self._drafts.setdefault((turn, ship.id), {})
        self._ship = ship
        self.grid.form.load(form_lines(bridge.book, ship), past, turn, cells)
        if not cells:
            self.grid.form.fill(self._usual_start(ship))
        allow(self.copy_button, None if past else "This is the unit's first turn.")
        self.grid.start_at("movement")
        self._review()

    def _usual_start(self, ship: Ship) -> Form:
        """What nearly every form has: life support, fire control, shields and charged guns."""
        book = self._bridge.book
        form = {"life support": life_support(book, ship)}
        most = {line.id: max(line.allowed) for line in self.grid.form.lines}
        for line in filter(most.get, ("fire control", "shields", "capacitor")):
            amount = most[line]
            if not review(book, ship, form | {line: amount}).problems:
                form[line] = amount
        return form

    def _review(self) -> None:
        ship, model, book = self._ship, self.grid.form, self._bridge.book
        if ship is None:
            return
        form, unreadable = model.read()
        checked = review(book, ship, form, tuple(model.lines))
        problems = {**checked.problems, **unreadable}
        model.mark(problems)
        left = (
            f"{write_energy(checked.balance)} left"
            if checked.balance >= 0
            else f"{write_energy(-checked.balance)} too much"
        )
        self.balance.setText(f"Energy {write_energy(checked.available)}: {left}")
        set_role(self.balance, "heading" if checked.balance >= 0 else "problem")
        self.speed.setText(f"Speed {checked.speed}")
        self.turning.setText(f"turn mode {turn_mode(book, ship, checked.speed)}")

        names = {line.id: line.label for line in model.lines} | {TOTAL: "Total"}
        line = model.lines[max(0, self.grid.currentIndex().row())]
        reasons = {reason: name for name, reason in sorted(problems.items(), key=lambda item: item[0] == line.id)}
        listed = [
            f"⚠ {names[name]}: {reason}"
            for reason, name in sorted(reasons.items(), key=lambda item: item[1] != line.id)
        ]
        limit = f" The limit this turn is {speed_limit(ship)}." * (line.id == "movement")
        self.notes.setText(
            "\n".join(listed[:_MOST_PROBLEMS_SHOWN]) or "\n".join((line.rule + limit, *cautions(book, ship, form)))
        )
        set_role(self.notes, "problem" if problems else "muted")
        allow(self.submit_button, "\n".join(listed))

    def _copy_last_turn(self) -> None:
        if (ship := self._ship) and ship.secrets.form is not None:
            self._fill({**ship.secrets.form, "life support": life_support(self._bridge.book, ship)})

    def _suggest(self) -> None:
        if self._ship:
            self._suggestions += 1
            self._fill(allocate(self._bridge.book, self._bridge.world, self._ship, Random(self._suggestions)))

    def _fill(self, form: Form) -> None:
        self.grid.finish_editing()
        self.grid.form.fill(form)
        self.grid.setFocus()

    def _submit(self) -> None:
        self.grid.finish_editing()
        if self._ship and self.submit_button.isEnabled():
            self._bridge.table.give(Allocate(self._ship.id, self.grid.form.read()[0]), self._ship.side)
