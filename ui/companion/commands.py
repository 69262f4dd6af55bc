"""The rarer things that players do to a ship or the game, each with its menu item and its dialog."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from desktop.battle.records import Order
from desktop.battle.table_orders import UseOwnDice
from desktop.rules.impulse import orders
from desktop.rules.impulse.companion.forces import reserves
from desktop.rules.impulse.companion.paper import change_refusal
from desktop.rules.impulse.companion.records import BringIn, Call, CallNewSpeed, DeclareResult, TakeOut
from desktop.rules.impulse.manoeuvres import stop_refusal
from desktop.rules.impulse.reserve import reserve_lines
from desktop.rules.impulse.standing_orders import erratic_refusal
from desktop.rules.impulse.world import Ship, Status
from ship_sheets.design import SHIELDS
from ship_sheets.energy import write_energy
from ui.companion.desk import Desk
from ui.form_dialog import FormDialog
from ui.widgets import action, allow, label, separator


def choice(options: Iterable[tuple[str, Any]]) -> QComboBox:
    box = QComboBox()
    for words, value in options:
        box.addItem(words, value)
    return box


class Commands:
    def __init__(self, screen: QWidget, desk: Desk, add_ship: Callable[[], object]) -> None:
        self._screen, self._desk = screen, desk
        make = partial(action, screen)
        self.speed = make("Change &speed…", self._change_speed)
        self.reserve = make("Use &batteries…", self._use_batteries)
        self.erratic = make("E&rratic manoeuvres", self._toggle_erratic)
        self.stop = make("Emergency dece&leration…", self._stop)
        self.disengage = make("Take off: disen&gaged", lambda: desk.give(TakeOut(desk.chosen, Status.DISENGAGED)))
        self.destroy = make("Take off: destro&yed", lambda: desk.give(TakeOut(desk.chosen, Status.DESTROYED)))
        self.bring_in = make("Launc&h or bring in…", self._bring_in)
        self.add = make("&Add a ship…", add_ship)
        self.own_dice = make("We roll our own &dice", self._toggle_dice)
        self.own_boxes = make("This side &picks its own boxes", self._toggle_boxes)
        self.end = make("End the game &with a result…", self._end)
        for each in (self.erratic, self.own_dice, self.own_boxes):
            each.setCheckable(True)
        helm = self.speed, self.reserve, self.erratic, self.stop
        self.for_ships: list[QAction] = [
            *helm,
            separator(screen),
            self.disengage,
            self.destroy,
            self.bring_in,
            self.add,
        ]
        self.for_game: list[QAction] = [self.own_dice, self.own_boxes, self.end]
        desk.changed.connect(self._refresh)

    @property
    def _ship(self) -> Ship:
        """With its secrets, for a dialog that its own player opens."""
        ship: Ship = self._desk.table.battle.state.world.ships[self._desk.chosen]
        return ship

    def _refresh(self) -> None:
        desk, ship, world = self._desk, self._desk.ship, self._desk.world
        closed, on_paper, early = desk.ship_refusal(), ship.id in world.on_paper, not world.time.impulse
        allow(self.speed, closed or (change_refusal(world.time.impulse, ship) if on_paper else "Plan it on the form."))
        allow(self.reserve, closed or (None if ship.has_form and not on_paper else "It has no energy form here."))
        allow(self.erratic, closed or erratic_refusal(world, ship))
        allow(self.stop, closed or ("It is called during the impulses." if early else stop_refusal(ship, world.now)))
        for each in (self.disengage, self.destroy):
            allow(each, closed)
        allow(
            self.bring_in, desk.entry_refusal() or (None if reserves(world) else "No ship is in a bay or in reserve.")
        )
        allow(self.add, desk.entry_refusal())
        for each in self.for_game:
            allow(each, desk.table.closed_to_orders() or ("The game is over." if desk.table.battle.outcome else None))
        self.erratic.setChecked(ship.erratic if desk.table.hot_seat else ship.secrets.wants_erratic)
        self.own_dice.setChecked(desk.table.battle.state.dice.typed_in)
        self.own_boxes.setChecked(world.pace[ship.side].picks_damage)

    def _ask(self, title: str, verb: str, note: str, fields: dict[str, QWidget], order: Callable[[], Order]) -> None:
        side = self._desk.ship.side
        dialog = FormDialog(self._screen, title, verb, lambda: self._desk.table.insist(order(), side))
        dialog.fields.addRow(label(note))
        for words, field in fields.items():
            dialog.fields.addRow(words, field)
        dialog.open()

    def _toggle(self, order: Order) -> bool:
        given = self._desk.give(order)
        self._refresh()
        return given

    def _toggle_dice(self) -> None:
        self._toggle(UseOwnDice(not self._desk.table.battle.state.dice.typed_in))

    def _toggle_boxes(self) -> None:
        self._toggle(orders.PickOwnDamage(not self._desk.world.pace[self._ship.side].picks_damage))

    def _toggle_erratic(self) -> None:
        ship = self._ship
        if self._toggle(orders.SetErratic(ship.id, on := not ship.secrets.wants_erratic)):
            self._desk.said.emit(
                f"{ship.name} {'flies erratically' if on else 'flies steadily'} from the next impulse."
            )

    def _change_speed(self) -> None:
        ship, speed = self._ship, QSpinBox(maximum=99, value=self._ship.paid_speed)
        note = f"{ship.name} flies at this speed from the next impulse."
        self._ask("Change speed", "Change", note, {"&Speed": speed}, lambda: CallNewSpeed(ship.id, speed.value()))

    def _use_batteries(self) -> None:
        ship, desk = self._ship, self._desk
        uses = [(line, amount) for line in reserve_lines(desk.book, desk.world.now, ship) for amount in line.allowed]
        held = f"The batteries of {ship.name} hold {write_energy(ship.secrets.batteries)}"
        if not uses:
            desk.table.refused.emit(f"{held}, and can pay for nothing now.")
            return
        use = choice((f"{x.label}: {write_energy(n)}", orders.UseReserve(ship.id, x.id, n)) for x, n in uses)
        self._ask("Use batteries", "Spend", f"{held}.", {"&For": use}, use.currentData)

    def _stop(self) -> None:
        ship = self._ship
        shield = choice((f"Shield {n}" if n else "General reinforcement", n) for n in range(SHIELDS + 1))
        note = f"{ship.name} stops in two impulses. Half of its unspent movement energy goes to its shields."
        fields: dict[str, QWidget] = {"&Energy to": shield}
        self._ask(
            "Emergency deceleration", "Stop", note, fields, lambda: orders.EmergencyStop(ship.id, shield.currentData())
        )

    def _bring_in(self) -> None:
        unit, speed = choice((ship.name, ship.id) for ship in reserves(self._desk.world)), QSpinBox(maximum=99)
        fields: dict[str, QWidget] = {"&Unit": unit, "&Speed": speed}
        note = "It is in play from now. Its form is on paper until you choose Form for it at the start of a turn."
        self._ask(
            "Launch or bring in", "Bring in", note, fields, lambda: BringIn(Call(unit.currentData(), speed.value()))
        )

    def _end(self) -> None:
        winner = choice((*((f"{team} wins", team) for team in self._desk.book.teams), ("A draw", None)))
        note = "Victory points are counted from the sheets, and every secret is shown in the log."
        self._ask("End the game", "End", note, {"&Result": winner}, lambda: DeclareResult(winner.currentData()))
