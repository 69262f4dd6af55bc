"""The power form of the ship whose turn it is to allocate."""

from dataclasses import replace

from PySide6.QtCore import Qt

from desktop.captains.power.engineer import plain_plan
from desktop.rules.power.allocation import MOVEMENT, TOTAL, form_lines, form_problems, read_form, write_form
from desktop.rules.power.orders import Allocate, Form, PowerDecision
from desktop.rules.power.preview import bought, past_forms
from desktop.rules.power.world import Ship
from ship_sheets.energy import write_energy
from ui.combat.form_page import FormPage
from ui.combat.power.bridge import Bridge
from ui.combat.power.crew_pages import RoutineBar
from ui.help.links import link_problems
from ui.sheets.energy_grid import EnergyGrid
from ui.widgets import allow, column, holder, label, row, set_role

_MOST_PROBLEMS_SHOWN = 2


class PowerPage(FormPage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__("File this form for every ship of this class that it is legal for")
        self._bridge = bridge
        self.ship: Ship | None = None
        # Why the form cannot be filed; empty when it can.
        self.refusal = ""
        self._last: Form | None = None
        # What has been typed, by turn and ship. It comes back if the form is taken back.
        self._drafts: dict[tuple[int, str], dict[str, str]] = {}
        self.balance, self.movement = label(role="heading", wrap=False), label(role="heading", wrap=False)
        self.totals, self.notes = label(role="muted"), label(role="muted")
        link_problems(self.notes)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.grid = EnergyGrid()
        self.grid.setAccessibleName("Power form")
        self.grid.form.edited.connect(self._review)
        self.grid.selectionModel().currentChanged.connect(self._review)
        layout = column(row(self.balance, None, self.movement), self.totals, self.grid, self.notes, None, spacing=3)
        layout.setStretchFactor(self.grid, 1000)
        form = holder(layout)
        form.setFocusProxy(self.grid)
        self.routines = RoutineBar(bridge)
        self.lay_out(form, self.routines)
        self.unit_chosen.connect(bridge.select)
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        if isinstance(decision, PowerDecision):
            self.show_units({unit: bridge.world.ships[unit].name for unit in decision.units}, bridge.commanded.id)
            if bridge.commanded != self.ship:
                self._load(bridge.commanded)
            self._review()
        elif self.ship:
            # Nothing of one side's form may linger for the next.
            self.ship = self._last = bridge.allocation = None
            self.grid.form.load((), {}, 0, {})
            for each in (self.balance, self.movement, self.totals, self.notes):
                each.clear()

    def _load(self, ship: Ship) -> None:
        """It starts as last turn's form, or on the first turn as one by the book."""
        turn = self._bridge.world.time.turn
        past = past_forms(self._bridge.table.battle.log(ship.side), ship.id)
        self.grid.finish_editing()
        self.ship, self._last = ship, past[max(past)] if past else None
        cells = self._drafts.setdefault((turn, ship.id), {})
        self.grid.form.load(form_lines(ship), past, turn, cells)
        if not cells:
            self.grid.form.fill(write_form(plain_plan(ship)) if self._last is None else self._last)
        self.grid.start_at(MOVEMENT)
        allow(self.copy_button, None if past else "This is the ship's first form.")

    def _review(self) -> None:
        ship, model = self.ship, self.grid.form
        if ship is None:
            return
        form, unreadable = model.read()
        problems = form_problems(ship, form) | unreadable
        model.mark(problems)
        buys, allocation = bought(ship, form), read_form(ship, form)
        left = f"{write_energy(abs(buys.unspent))} {'left' if buys.unspent >= 0 else 'too much'}"
        self.balance.setText(f"Power {ship.power}: {left}")
        set_role(self.balance, "heading" if buys.unspent >= 0 else "problem")
        self.movement.setText(f"Moves {buys.points} ({'/'.join(map(str, buys.by_phase))})")
        spent = (
            f"Movement {allocation.movement} · shields {sum(allocation.shields)} · weapons {sum(allocation.weapons)}"
        )
        self.totals.setText(spent)
        current = model.lines[max(0, self.grid.currentIndex().row())]
        listed = [f"⚠ {problems[line]}" for line in sorted(problems, key=lambda x: (x != current.id, x == TOTAL))]
        self.notes.setText("\n".join(listed[:_MOST_PROBLEMS_SHOWN]) or current.rule)
        set_role(self.notes, "problem" if problems else "muted")
        self.refusal = "\n".join(listed)
        alike = len(self._alike(ship))
        self.flight_button.setText(f"Submit for {alike if alike > 1 else 'all'} alike")
        allow(self.submit_button, self.refusal)
        allow(self.flight_button, self.refusal or (None if alike > 1 else "No other ship of this class is waiting."))
        self._bridge.allocation = allocation
        self._bridge.drafted.emit()

    def fill_in(self, order: Allocate) -> None:
        self._bridge.select(order.unit)
        self.grid.finish_editing()
        self.grid.form.fill(order.form)
        self.grid.setFocus()

    def _copy_last_turn(self) -> None:
        if self.ship and self._last is not None:
            self.fill_in(Allocate(self.ship.id, self._last))

    def _suggest(self) -> None:
        if self.ship and isinstance(decision := self._bridge.decision, PowerDecision):
            self._bridge.consult(replace(decision, units=(self.ship.id,)), self.fill_in)

    def _suggest_for_all(self) -> None:
        if isinstance(decision := self._bridge.decision, PowerDecision):
            self._bridge.consult(decision, lambda forms: self._bridge.give(*forms), each_unit=True)

    def _submit(self) -> None:
        self.grid.finish_editing()
        if self.ship and not self.refusal:
            self._bridge.give(Allocate(self.ship.id, self.grid.form.read()[0]))

    def _alike(self, ship: Ship) -> list[Ship]:
        waiting = map(self._bridge.world.ships.__getitem__, self._units)
        return [each for each in waiting if each.design.id == ship.design.id]

    def _submit_for_flight(self) -> None:
        self.grid.finish_editing()
        if self.ship and not self.refusal:
            form, alike = self.grid.form.read()[0], self._alike(self.ship)
            unfit = [ship for ship in alike if form_problems(ship, form)]
            if self._bridge.give(*(Allocate(ship.id, form) for ship in alike if ship not in unfit)) and unfit:
                names = ", ".join(ship.name for ship in unfit)
                self._bridge.table.refused.emit(f"That form is not legal for {names}, so fill in another.")
