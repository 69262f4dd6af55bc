"""The pages of the orders dock that start a turn: a form to fill in, or speeds from forms on paper."""

from functools import partial
from itertools import pairwise

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from desktop.rules.impulse.companion.records import Call, CallSpeeds, KeepOnPaper, SpeedsDecision
from desktop.rules.impulse.events import FormFiled
from desktop.rules.impulse.form_lines import life_support
from desktop.rules.impulse.orders import Allocate, EnergyDecision
from desktop.rules.impulse.speeds import top_speed
from desktop.rules.impulse.world import Form, Ship
from ship_sheets.systems import System
from ui.companion.desk import Desk
from ui.sheets.form_panel import FormPanel
from ui.widgets import allow, button, column, empty, holder, label, named, row, scrolling


class FormsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        # What has been typed, by turn and unit. It comes back if the form is taken back.
        self._drafts: dict[tuple[int, str], dict[str, str]] = {}
        self._past: dict[int, Form] = {}
        self.name = label(role="heading")
        self.form = FormPanel(desk.book)
        self.setFocusProxy(self.form)
        self.copy_button = button("&Copy last", self._copy, "compact", "Fill in the last form's amounts (Alt+C)")
        tip = "Skip the form from now on, and type this ship's speed once the other forms are in (Alt+P)"
        self.paper_button = button("On &paper", lambda: desk.give(KeepOnPaper((desk.chosen,))), "compact", tip)
        self.submit_button = button("Submit", self._submit, "primary", "File the form (Ctrl+Enter)")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._submit)
        layout = column(self.name, self.form, row(self.copy_button, self.paper_button, self.submit_button), margin=4)
        layout.setStretchFactor(self.form, 1)
        self.setLayout(layout)
        self.form.reviewed.connect(lambda: allow(self.submit_button, self.form.refusal))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        desk, decision = self._desk, self._desk.table.decision
        if not isinstance(decision, EnergyDecision):
            self.form.clear()
            return
        ship, turn, more = desk.ship, desk.world.time.turn, len(decision.units) - 1
        self.name.setText(ship.name + f", and {more} more to come" * bool(more))
        if ship != self.form.ship:
            filed = (event for event in desk.table.battle.log(ship.side) if isinstance(event, FormFiled))
            self._past = {event.time.turn: event.form for event in filed if event.unit == ship.id}
            self.form.load(ship, self._past, turn, self._drafts.setdefault((turn, ship.id), {}))
            allow(self.copy_button, None if self._past else "The ship has filed no form yet.")

    def _copy(self) -> None:
        if ship := self.form.ship:
            needed = {"life support": life_support(self._desk.book, ship)} if ship.has_form else {}
            self.form.fill({**self._past[max(self._past)], **needed})

    def _submit(self) -> None:
        self.form.grid.finish_editing()
        if self.form.ship and not self.form.refusal:
            self._desk.give(Allocate(self.form.ship.id, self.form.read()))


class CallFields:
    """What one ship announces."""

    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        rating = ship.has_form * ship.sheet.rating(System.SENSOR)
        # A speed that is too high is refused with its reason, where a lower limit would drop a digit without a word.
        self.speed = named(QSpinBox(maximum=99, value=min(ship.paid_speed, top_speed(ship))), f"Speed of {ship.name}")
        self.ecm = named(QSpinBox(maximum=9, value=min(ship.ecm, rating)), f"ECM of {ship.name}")
        self.eccm = named(QSpinBox(maximum=9, value=min(ship.eccm, rating)), f"ECCM of {ship.name}")
        self.turbos = named(QCheckBox(), f"Turbos of {ship.name}")
        for field in (self.ecm, self.eccm):
            allow(field, None if rating else "It has no electronic warfare.")
        allow(self.turbos, None if ship.has_turbos else "It has no turbos.")

    def write(self, call: Call) -> None:
        for field, value in ((self.speed, call.speed), (self.ecm, call.ecm), (self.eccm, call.eccm)):
            field.setValue(value * field.isEnabled())
        self.turbos.setChecked(call.turbos and self.turbos.isEnabled())

    def read(self) -> Call:
        return Call(self.ship.id, self.speed.value(), self.turbos.isChecked(), self.ecm.value(), self.eccm.value())


class SpeedsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.fields: dict[str, CallFields] = {}
        self._turn = 0
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._grid.setColumnStretch(0, 1)
        self.submit_button = button("Announce speeds", self._submit, "primary", "Start the impulses (Enter)")
        for keys in ("Return", "Enter", "Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, autoRepeat=False).activated.connect(self._submit)
        note = label("These forms are on paper. Full shields and fire control are taken as paid for.", "muted")
        self.setLayout(column(note, scrolling(holder(column(self._grid, None))), self.submit_button, margin=4))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        desk, decision = self._desk, self._desk.table.decision
        if not isinstance(decision, SpeedsDecision):
            return
        ships, turn = [desk.world.ships[unit] for unit in decision.units], desk.world.time.turn
        if turn == self._turn and ships == [fields.ship for fields in self.fields.values()]:
            return
        typed = {unit: fields.read() for unit, fields in self.fields.items() if turn == self._turn}
        self.setFocusProxy(None)  # type: ignore[arg-type]
        empty(self._grid)
        self._turn, self.fields = turn, {ship.id: CallFields(ship) for ship in ships}
        turbos = any(ship.has_turbos for ship in ships)
        for place, title in enumerate(("Speed", "ECM", "ECCM", *["Turbo"] * turbos), 1):
            self._grid.addWidget(label(title, "muted", wrap=False), 0, place)
        for line, (unit, fields) in enumerate(self.fields.items(), 1):
            if call := typed.get(unit):
                fields.write(call)
            name = label(fields.ship.name, wrap=False)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            back = button(
                "Form", partial(desk.table.give, KeepOnPaper((unit,), on=False)), "compact", "Fill it in here"
            )
            named(back, f"Fill in the form of {fields.ship.name} here")
            for place, widget in enumerate((name, fields.speed, fields.ecm, fields.eccm, fields.turbos, back)):
                self._grid.addWidget(widget, line, place)
            fields.turbos.setVisible(turbos)
        # Tab goes down the speeds, since the rest seldom changes.
        speeds = [fields.speed for fields in self.fields.values()]
        for one, after in pairwise(speeds):
            QWidget.setTabOrder(one, after)
        self.setFocusProxy(speeds[0])

    def _submit(self) -> None:
        self._desk.table.give(CallSpeeds(tuple(fields.read() for fields in self.fields.values())))
