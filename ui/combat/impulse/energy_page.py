"""The energy form of the unit whose turn it is to allocate, and its path if movement is preplotted."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtWidgets import QMenu, QWidget

from desktop.captains.impulse.engineer import allocate
from desktop.captains.impulse.plotter import plot as plot_path
from desktop.rules.impulse.energy import review
from desktop.rules.impulse.events import FormFiled
from desktop.rules.impulse.form_lines import form_lines, life_support
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.orders import Allocate, EnergyDecision
from desktop.rules.impulse.world import Form, Ship
from desktop.space.hexes import FACINGS
from ship_sheets.energy import NONE
from ui.combat.form_page import FormPage
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.plot import Plot
from ui.sheets.form_panel import FormPanel
from ui.widgets import allow, button, column, holder, label, row, set_role


class EnergyPage(FormPage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__("File this form for the selected units, or else for every unit of this class")
        self._bridge = bridge
        # What has been typed and plotted, by turn and unit. It comes back if the form is taken back.
        self._drafts: dict[tuple[int, str], dict[str, str]] = {}
        self._plots: dict[tuple[int, str], Plot] = {}
        self._suggestions = 0

        self.form = FormPanel(bridge.book)
        self.form.reviewed.connect(self._review)
        self.lay_out(self.form, self._build_plot_row())
        self.unit_chosen.connect(bridge.select)
        bridge.changed.connect(self._refresh)
        bridge.plot_changed.connect(self._show_plot)

    def _build_plot_row(self) -> QWidget:
        self.plot_note = label()
        self.back_button = button("Step back", lambda: self._edit_plot(Plot.shortened), "compact")
        self.het_button = button("Hard turn", lambda: None, "compact", "A high energy turn before the next step")
        menu = QMenu(self)
        for facing, letter in enumerate(FACINGS):
            menu.addAction(f"Face {letter}", partial(self._edit_plot, partial(Plot.turned_hard, facing=facing)))
        self.het_button.setMenu(menu)
        self.clear_button = button(
            "Clear", lambda: self._edit_plot(partial(replace, course=(), hard_turns=())), "compact"
        )
        made = holder(column(self.plot_note, row(self.back_button, self.clear_button, self.het_button), spacing=2))
        if not self._bridge.book.preplotted:
            made.hide()
        return made

    def _refresh(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        if not isinstance(decision, EnergyDecision):
            if self.form.ship:
                self.form.clear()
                self.plot_note.clear()
                bridge.plot = None
            return
        ship = bridge.world.ships[bridge.commanded.id if bridge.commanded.id in decision.units else decision.units[0]]
        self.show_units({unit: bridge.world.ships[unit].name for unit in decision.units}, ship.id)
        if ship != self.form.ship:
            self._load(ship)
        self._review()

    def _load(self, ship: Ship) -> None:
        turn, log = self._bridge.world.time.turn, self._bridge.table.battle.log(ship.side)
        past = {event.time.turn: event.form for event in log if isinstance(event, FormFiled) and event.unit == ship.id}
        self.form.load(ship, past, turn, self._drafts.setdefault((turn, ship.id), {}))
        allow(self.copy_button, None if ship.secrets.form is not None else "This is the unit's first form.")

    def _review(self) -> None:
        bridge, ship = self._bridge, self.form.ship
        if ship is None:
            return
        allow(self.submit_button, self.form.refusal)
        count = len(self._flight(ship))
        self.flight_button.setText(
            f"Submit for {count if count > 1 else 'all'} {'alike' if len(bridge.group) == 1 else 'selected'}"
        )
        allow(
            self.flight_button, self.form.refusal or (None if count > 1 else "No other unit of this class is waiting.")
        )
        if bridge.book.preplotted:
            blank = Plot(bridge.book, bridge.world, ship, self.form.read())
            kept = self._plots.get((bridge.world.time.turn, ship.id), blank)
            plot = replace(blank, course=kept.course, hard_turns=kept.hard_turns)
            bridge.show_plot(None if self.form.refusal else plot.legal(), by_hand=False)

    # The plot

    def _edit_plot(self, change: Callable[[Plot], Plot]) -> None:
        if self._bridge.plot is None:
            return
        if refusal := (changed := change(self._bridge.plot)).refusal():
            self._bridge.table.refused.emit(refusal)
        else:
            self._bridge.show_plot(changed)

    def _show_plot(self, by_hand: bool) -> None:
        bridge, plot = self._bridge, self._bridge.plot
        if plot and by_hand:
            self._plots[bridge.world.time.turn, plot.ship.id] = plot
        moves = plot.moves() if plot else []
        hazard = Helm(bridge.book, bridge.world, moves[-1].ship).hazard(moves[-1].after) if moves else None
        written = f"Path: {len(plot.course)} of {len(moves)} moves written." if plot else "Path: mend the form first."
        advice = " Click hexes to go on; the rest is flown straight." * bool(plot and plot.next_move())
        self.plot_note.setText(f"⚠ On this path the unit {hazard}." if hazard else written + advice)
        set_role(self.plot_note, "problem" if hazard else "")
        for each in (self.back_button, self.clear_button):
            allow(each, None if plot and (plot.course or plot.hard_turns) else "Nothing is written yet.")
        paid = plot and (plot.form.get("het") or not plot.ship.has_form) and plot.next_move()
        allow(self.het_button, None if paid else "It needs energy on the form, and a move still to write.")

    # Filling in and filing

    def _copy_last_turn(self) -> None:
        if (ship := self.form.ship) and ship.secrets.form is not None:
            self.form.fill({**ship.secrets.form, "life support": life_support(self._bridge.book, ship)})

    def _suggestion(self, ship: Ship) -> Allocate:
        book, world = self._bridge.book, self._bridge.world
        self._suggestions += 1
        form = allocate(book, world, ship, random := Random(self._suggestions))
        return Allocate(ship.id, form, plot_path(book, world, ship, form, random) if book.preplotted else ())

    def _suggest(self) -> None:
        if self.form.ship:
            self.fill_in(self._suggestion(self.form.ship))

    def fill_in(self, order: Allocate) -> None:
        if not self.form.ship or self.form.ship.id != order.unit:
            self._bridge.select(order.unit)
        self.form.fill(order.form)
        if plot := self._bridge.plot:
            self._bridge.show_plot(replace(plot, course=order.course, hard_turns=order.hard_turns))

    def _suggest_for_all(self) -> None:
        ships = [self._bridge.world.ships[unit] for unit in self._units]
        self._bridge.table.give_all([self._suggestion(ship) for ship in ships], ships[0].side)

    def _order(self, ship: Ship, form: Form) -> Allocate:
        plot = self._bridge.plot
        return replace(plot, ship=ship, form=form).legal().order if plot else Allocate(ship.id, form)

    def _submit(self) -> None:
        self.form.grid.finish_editing()
        if (ship := self.form.ship) and not self.form.refusal:
            self._bridge.table.give(self._order(ship, self.form.read()), ship.side)

    def _flight(self, ship: Ship) -> list[Ship]:
        group, waiting = self._bridge.group, map(self._bridge.world.ships.__getitem__, self._units)
        return [s for s in waiting if s is ship or (s.id in group if len(group) > 1 else s.design.id == ship.design.id)]

    def _fitted(self, ship: Ship, form: Form) -> Iterator[Allocate]:
        """The form for another unit, less lines that it lacks and charge that it has no room for, if that is legal."""
        book = self._bridge.book
        lines = {line.id: line for line in form_lines(book, ship)}
        fitted = {line: amount for line, amount in form.items() if line in lines}
        fitted |= {
            line: min(fitted.get(line, NONE), max(lines[line].allowed))
            for line in ("capacitor", "recharge")
            if line in lines
        }
        fitted["life support"] = life_support(book, ship)
        speeds = {"speed", "movement"}
        if speeds & set(fitted) >= speeds & set(form) and not review(book, ship, fitted).problems:
            yield self._order(ship, fitted)

    def _submit_for_flight(self) -> None:
        self.form.grid.finish_editing()
        if (ship := self.form.ship) and not self.form.refusal:
            flight, form, table = self._flight(ship), self.form.read(), self._bridge.table
            orders = [order for each in flight for order in self._fitted(each, form)]
            unfit = [each.name for each in flight if all(order.unit != each.id for order in orders)]
            if table.give_all(orders, ship.side) and unfit:
                table.refused.emit(f"That form is not legal for {', '.join(unfit)}, so fill in another.")
