"""Planning a turn's changes of speed, and paying for the hexes that they move."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.errors import Refusal
from desktop.rules.impulse.energy import review
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import (
    CHANGE_IMPULSES,
    CHANGE_LINES,
    START_SPEED,
    Leg,
    hexes_moved,
    speed_plot,
    with_plot,
)
from desktop.rules.impulse.world import Form, Ship
from ship_sheets.energy import NONE, write_energy
from ui.form_dialog import FormDialog
from ui.widgets import label, named, row

_NEVER = CHANGE_IMPULSES[0] - 1
_OWN_LINES = (START_SPEED, "movement", "impulse", *(line for lines in CHANGE_LINES for line in lines))


class SpeedDialog(FormDialog):
    def __init__(self, parent: QWidget, book: Rulebook, ship: Ship, form: Form, fill: Callable[[Form], object]) -> None:
        super().__init__(parent, f"Speed changes for {ship.name}", "Write on the form", self._write)
        self._book, self._ship, self._form, self._fill = book, ship, form, fill
        plot, top = speed_plot(ship, form), ship.design.top_speed
        rule = (
            f"Up to four changes, {6 if ship.nimble else 8} impulses apart. One may drop at most half the speed, or 4."
        )
        self.fields.addRow(label(f"{rule} They stay secret until they happen.", "muted"))
        self.start = named(QSpinBox(maximum=top, value=plot[0].speed), "Starting speed")
        self.fields.addRow("&Start at speed", self.start)
        self.changes: list[tuple[QSpinBox, QSpinBox]] = []
        for number in range(1, len(CHANGE_LINES) + 1):
            leg = plot[number] if number < len(plot) else Leg(_NEVER, plot[-1].speed)
            when = QSpinBox(minimum=_NEVER, maximum=CHANGE_IMPULSES[-1], value=leg.impulse)
            when.setSpecialValueText("none")
            speed = QSpinBox(maximum=top, value=leg.speed)
            self.changes.append(
                (named(when, f"Impulse of change {number}"), named(speed, f"Speed after change {number}"))
            )
            self.fields.addRow(f"Change {number} on impulse", row(when, label("to speed", wrap=False), speed))
        self.total = label(role="heading")
        self.fields.addRow(self.total)
        for spin in self.findChildren(QSpinBox):
            spin.valueChanged.connect(self._review)
        self._review()

    def _plot(self) -> tuple[Leg, ...]:
        legs = (Leg(when.value(), speed.value()) for when, speed in self.changes if when.value() != _NEVER)
        return (Leg(1, self.start.value()), *sorted(legs))

    def _review(self) -> str:
        form = with_plot(self._ship, self._form, self._plot())
        for when, speed in self.changes:
            speed.setEnabled(when.value() != _NEVER)
        self.total.setText(
            f"{hexes_moved(self._plot())} hexes, for {write_energy(form.get('movement', NONE))} warp energy"
        )
        problems = review(self._book, self._ship, form).problems
        problem = " ".join(dict.fromkeys(text for line, text in problems.items() if line in _OWN_LINES))
        self.show_problem(problem)
        return problem

    def _write(self) -> None:
        if problem := self._review():
            raise Refusal(problem)
        self._fill(with_plot(self._ship, self._form, self._plot()))
