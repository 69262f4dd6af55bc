"""One unit's energy form, with its balance and what is wrong with it. It knows nothing of the map."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.rules.impulse.energy import TOTAL, cautions, review
from desktop.rules.impulse.form_lines import form_lines, life_support
from desktop.rules.impulse.movement import turn_mode
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import START_SPEED, speed_limit, speed_plot, with_turbos
from desktop.rules.impulse.world import Form, Ship
from ship_sheets.energy import write_energy
from ui.help.links import link_problems
from ui.sheets.energy_grid import EnergyGrid
from ui.sheets.speed_dialog import SpeedDialog
from ui.widgets import button, column, label, row, set_role, tooltip

_MOST_PROBLEMS_SHOWN = 3


class FormPanel(QWidget):
    reviewed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book = book
        self.ship: Ship | None = None
        # Why the form cannot be filed; empty when it can.
        self.refusal = ""
        self.balance, self.speed = label(role="heading", wrap=False), label(role="heading", wrap=False)
        self.turning = label(role="muted", wrap=False)
        self.grid = EnergyGrid()
        self.grid.form.edited.connect(self._review)
        self.grid.selectionModel().currentChanged.connect(self._review)
        self.setFocusProxy(self.grid)
        self.every_line = QCheckBox("&All lines")
        self.every_line.setToolTip(tooltip("Show the lines for reverse, tactical manoeuvres and speed changes (Alt+A)"))
        self.every_line.toggled.connect(self._review)
        self.speeds_button = button("Spee&d changes…", self._plan_speeds, "compact", "Change speed in mid-turn (Alt+D)")
        self.notes = label(role="muted")
        link_problems(self.notes)
        # Room for the tutorial's ring.
        self.notes.setMargin(4)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        heading = row(self.balance, None, self.speed, self.turning)
        layout = column(heading, self.grid, row(self.every_line, None, self.speeds_button), self.notes, None, spacing=4)
        layout.setStretchFactor(self.grid, 1000)
        self.setLayout(layout)

    def load(self, ship: Ship, past: Mapping[int, Form], turn: int, cells: dict[str, str]) -> None:
        """`cells` holds what has been typed, and is kept up to date. If it is empty, the usual start is filled in."""
        self.ship = ship
        lines = form_lines(self._book, ship)
        self.grid.form.load(lines, past, turn, cells)
        self.every_line.setVisible(any(line.rare for line in lines))
        self.speeds_button.setVisible(any(line.id == START_SPEED for line in lines))
        if not cells:
            self.grid.form.fill(self._usual_start(ship))
        self._review()
        self.grid.start_at("movement")

    def clear(self) -> None:
        """Nothing of one side's form may linger for the next."""
        self.ship = None
        self.grid.form.load((), {}, 0, {})
        self.every_line.setChecked(False)
        for each in (self.balance, self.speed, self.turning, self.notes):
            each.clear()

    def fill(self, form: Form) -> None:
        self.grid.finish_editing()
        self.grid.form.fill(form)
        self.grid.setFocus()

    def read(self) -> Form:
        return self.grid.form.read()[0]

    def _usual_start(self, ship: Ship) -> Form:
        """What nearly every form has: life support, fire control, shields and charged guns."""
        form = {"life support": life_support(self._book, ship)}
        most = {line.id: max(line.allowed) for line in self.grid.form.lines}
        for line in filter(most.get, ("fire control", "shields", "capacitor", "speed")):
            if not review(self._book, ship, form | {line: most[line]}).problems:
                form[line] = most[line]
        return form

    def _plan_speeds(self) -> None:
        if self.ship:
            self.grid.finish_editing()
            SpeedDialog(self, self._book, self.ship, self.read(), self.fill).open()

    def _review(self) -> None:
        ship, model, book = self.ship, self.grid.form, self._book
        if ship is None:
            return
        form, unreadable = model.read()
        checked = review(book, ship, form, tuple(model.lines))
        problems = {**checked.problems, **unreadable}
        model.mark(problems)
        current = model.lines[max(0, self.grid.currentIndex().row())]
        self.grid.fold(
            ()
            if self.every_line.isChecked()
            else [x.id for x in model.lines if x.rare and x.id not in {*form, *problems}]
        )
        left = f"{write_energy(abs(checked.balance))} {'left' if checked.balance >= 0 else 'too much'}"
        self.balance.setText(
            f"Energy {write_energy(checked.available)}: {left}" if ship.has_form else "No energy needed"
        )
        set_role(self.balance, "heading" if checked.balance >= 0 else "problem")
        speeds = [str(with_turbos(ship, leg.speed, bool(form.get("turbos")))) for leg in speed_plot(ship, form)]
        self.speed.setText(f"Speed {'−' * bool(form.get('reverse'))}{'→'.join(speeds)}")
        self.turning.setText(f"turn mode {turn_mode(book, ship, checked.speed)}" * (len(speeds) == 1))

        names = {line.id: line.label for line in model.lines} | {TOTAL: "Total"}
        reasons = {reason: name for name, reason in sorted(problems.items(), key=lambda item: item[0] == current.id)}
        listed = [
            f"⚠ {names.get(name, name)}: {reason}"
            for reason, name in sorted(reasons.items(), key=lambda item: item[1] != current.id)
        ]
        limit = f" The limit this turn is {speed_limit(ship, bool(form.get('reverse')))}." * (current.id == "movement")
        advice = (current.rule + limit, *cautions(book, ship, form))
        self.notes.setText("\n".join(listed[:_MOST_PROBLEMS_SHOWN] or advice))
        set_role(self.notes, "problem" if problems else "muted")
        self.refusal = "\n".join(listed)
        self.reviewed.emit()
