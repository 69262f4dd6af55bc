"""Flying the commanded unit: single moves, the level of a course, hard turns and erratic manoeuvres."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSpinBox, QWidget

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder, Order
from desktop.rules.impulse.activity_orders import activity_time, tac_time
from desktop.rules.impulse.gunnery import FACES
from desktop.rules.impulse.manoeuvres import has_tac, stop_refusal, tac_refusal
from desktop.rules.impulse.movement import Helm, breaks_down, fly, het_refusal, move_start, next_move, planned_flight
from desktop.rules.impulse.orders import (
    EmergencyStop,
    HighEnergyTurn,
    Move,
    MoveDecision,
    SetCourse,
    SetErratic,
    Tactical,
)
from desktop.rules.impulse.reserve import pays_for_erratic
from desktop.rules.impulse.standing_orders import erratic_refusal, het_time
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Manoeuvre, Ship, World, time_at
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.hexes import FACINGS
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.fleet import steps_alongside
from ui.widgets import allow, button, column, confirm, label, named, row, tooltip

# Each move's key, and its row and column among the buttons.
MOVES = {
    Manoeuvre.TURN_LEFT: ("Q", 0, 0),
    Manoeuvre.AHEAD: ("W", 0, 1),
    Manoeuvre.TURN_RIGHT: ("E", 0, 2),
    Manoeuvre.SLIP_LEFT: ("A", 1, 0),
    Manoeuvre.HOLD: ("S", 1, 1),
    Manoeuvre.SLIP_RIGHT: ("D", 1, 2),
    Manoeuvre.CLIMB: ("Z", 2, 0),
    Manoeuvre.DIVE: ("X", 2, 2),
    Manoeuvre.SLANT_UP: ("C", 3, 0),
    Manoeuvre.SLANT_DOWN: ("V", 3, 2),
}
_TURNS = {1: "60° right", 2: "120° right", 3: "about", 4: "120° left", 5: "60° left"}


class HelmPanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.name, self.state, self.course = label(role="heading"), label(), label(role="muted")
        grid = QGridLayout()
        self.move_buttons: dict[Manoeuvre, QPushButton] = {}
        for manoeuvre, (key, *cell) in MOVES.items():
            text = "Hold" if manoeuvre is Manoeuvre.HOLD else manoeuvre.capitalize()
            made = button(f"{text}  {key}", partial(self.make_move, manoeuvre), "compact")
            self.move_buttons[manoeuvre] = made
            grid.addWidget(made, cell[0], cell[1])
        self.level = named(QSpinBox(minimum=-HIGHEST_LEVEL, maximum=HIGHEST_LEVEL), "Level of the course")
        self.level.setToolTip(tooltip("The level at which a clicked course ends (Page Up and Page Down on the map)"))
        self.level.valueChanged.connect(self._set_level)
        level_label = label("Plot to level", wrap=False)
        if not bridge.book.altitude:
            self.level.hide()
            level_label.hide()
        self.clear_button = button("Clear course", self._clear_course, tip="Be asked again at the unit's next move")
        self.het_button = button(
            "High energy turn", lambda: None, "compact", "Turn to any facing, with energy set aside on the form"
        )
        self.het_menu = QMenu(self)
        self.het_menu.aboutToShow.connect(self._offer_facings)
        self.het_button.setMenu(self.het_menu)
        self.erratic_button = button(
            "",
            self._toggle_erratic,
            "compact",
            "Takes effect at the end of the impulse. Needs energy set aside on the form",
        )
        plotting = row(level_label, self.level, None, self.clear_button)
        special = row(self.het_button, self.erratic_button)
        tip = "At speed 0, turn 60 degrees on the next impulse. Needs energy set aside on the form"
        self.tac_buttons = {
            turn: button(f"Tactical {word}", partial(self._turn_in_place, turn), "compact", tip)
            for turn, word in ((-1, "left"), (1, "right"))
        }
        tip = "Stop two impulses on, for 16. Half the movement energy that is saved becomes reinforcement"
        self.stop_button = button("Emergency deceleration", lambda: None, "compact", tip)
        stop_menu = QMenu(self)
        for shield in range(7):
            words = f"Reinforcing shield {shield}" if shield else "With general reinforcement"
            stop_menu.addAction(words, partial(self._stop, shield))
        self.stop_button.setMenu(stop_menu)
        stopping = row(*self.tac_buttons.values(), self.stop_button)
        self.setLayout(
            column(self.name, self.state, grid, self.course, plotting, special, stopping, None, margin=4, spacing=8)
        )
        bridge.changed.connect(self._refresh)

    def make_move(self, manoeuvre: Manoeuvre) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        hazard = Helm(bridge.book, bridge.world, ship).hazard(fly(move_start(ship, bridge.world.now), manoeuvre))

        def go() -> None:
            bridge.course_level = None
            bridge.table.give_all([*steps_alongside(bridge, manoeuvre), Move(ship.id, manoeuvre)], ship.side)

        if hazard:
            confirm(self, f"With this move {ship.name} {hazard}, and is out of the battle.", "Move anyway", go)
        else:
            go()

    def _refresh(self) -> None:
        bridge, ship, decision = self._bridge, self._bridge.commanded, self._bridge.decision
        book, now, closed = bridge.book, bridge.world.now, bridge.helm_refusal()
        helm, moving = Helm(book, bridge.world, ship), isinstance(decision, MoveDecision) and decision.unit == ship.id
        wait, later = helm.hexes_until_turn(planned_flight(ship, now)), next_move(ship, now)
        when = "It moves now." if moving else f"It moves next on {time_at(later)}." if later else "It is not moving."
        turning = f"{wait} more straight before it may turn." if wait else "It may turn." * bool(moving or later)
        self.name.setText(f"{bridge.flight_name}: speed {ship.speed}, turn mode {helm.turn_mode}")
        self.state.setText(f"{when} {turning}".strip())
        for manoeuvre, each in self.move_buttons.items():
            _, line, _ = MOVES[manoeuvre]
            refusal = helm.refusal(move_start(ship, now), manoeuvre)
            exists = (
                not refusal if manoeuvre is Manoeuvre.HOLD else (True, True, book.altitude, book.slanted_moves)[line]
            )
            each.setVisible(exists)
            allow(each, closed or (refusal if moving else f"It is not the move of {ship.name}. {when}"))
        self.course.setText(_plans(bridge.world, ship, next_waypoint(book, ship) is not None))
        self.level.blockSignals(True)
        self.level.setValue(bridge.destination(ship.flight.hex).level)
        self.level.blockSignals(False)
        allow(
            self.clear_button,
            bridge.course_refusal() or (None if ship.secrets.course or ship.secrets.coasting else "No course is set."),
        )

        # On a shared screen these must not tell what the form paid for, so the referee refuses them later.
        knows, secrets = bridge.table.viewer == ship.side, ship.secrets
        unpaid = "No energy was set aside for it on this turn's form."
        at = het_time(bridge.world, decision, ship.id)
        allow(
            self.het_button,
            bridge.course_refusal() or het_refusal(ship, at) or (unpaid if knows and not secrets.hets_paid else None),
        )
        self.erratic_button.setText("Stop erratic" if secrets.wants_erratic else "Fly erratically")
        cannot = erratic_refusal(bridge.world, ship) or (unpaid if knows and not pays_for_erratic(ship) else None)
        allow(self.erratic_button, closed or (None if secrets.wants_erratic else cannot))
        at, at_rest = tac_time(bridge.world, decision), not ship.speed_at(now + 1)
        for turn, each in self.tac_buttons.items():
            unearned = "None is paid for and earned yet." if knows and not has_tac(ship, now, at) else None
            each.setVisible(at_rest and ship.has_form)
            allow(
                each, closed or tac_refusal(ship, at) or unearned or ("It is ordered." if secrets.tac == turn else None)
            )
        self.stop_button.setVisible(not at_rest and ship.has_form)
        ordered = "It is ordered." if secrets.wants_stop else None
        allow(self.stop_button, closed or stop_refusal(ship, activity_time(bridge.world, decision)) or ordered)

    def _for_the_flight(self, order: Callable[[Ship], Order]) -> None:
        """An order for the commanded unit, and the like for each selected unit that can obey it."""
        table, (lead, *others) = self._bridge.table, self._bridge.flight
        table.give_all(
            [order(lead), *(order(ship) for ship in others if _legal(table.battle, order(ship), ship.side))], lead.side
        )

    def _turn_in_place(self, turn: int) -> None:
        self._for_the_flight(lambda ship: Tactical(ship.id, turn))

    def _stop(self, shield: int) -> None:
        self._for_the_flight(lambda ship: EmergencyStop(ship.id, shield))

    def _turn_hard(self, facing: int | None) -> None:
        self._for_the_flight(lambda ship: HighEnergyTurn(ship.id, facing))

    def step_level(self, by: int) -> None:
        if self._bridge.book.altitude:
            self.level.stepBy(by)

    def _set_level(self, level: int) -> None:
        self._bridge.course_level = level
        self._bridge.changed.emit()

    def _clear_course(self) -> None:
        self._for_the_flight(lambda ship: SetCourse(ship.id, ()))

    def _toggle_erratic(self) -> None:
        on = not self._bridge.commanded.secrets.wants_erratic
        self._for_the_flight(lambda ship: SetErratic(ship.id, on))

    def _offer_facings(self) -> None:
        ship, menu = self._bridge.commanded, self.het_menu
        menu.clear()
        # Erratic manoeuvres that are on order will have started by the next impulse.
        later = het_time(self._bridge.world, self._bridge.decision, ship.id) > self._bridge.world.now
        risk = sum(
            breaks_down(replace(ship, erratic=ship.secrets.wants_erratic) if later else ship, face) for face in FACES
        )
        menu.addAction(f"Risk of breakdown: {f'{risk} in 6' if risk else 'none'}").setEnabled(False)
        choices: dict[str, int | None] = {}
        for turn, words in _TURNS.items():
            choices[f"Face {FACINGS[(ship.flight.facing + turn) % 6]} ({words})"] = (ship.flight.facing + turn) % 6
        if ship.secrets.het:
            choices["Call it off"] = None
        for text, facing in choices.items():
            menu.addAction(text, partial(self._turn_hard, facing))


def _legal(battle: Battle, order: Order, side: str) -> bool:
    try:
        battle.rule_on(order, side)
    except IllegalOrder:
        return False
    return True


def _plans(world: World, ship: Ship, has_route: bool) -> str:
    secrets = ship.secrets
    het = f"High energy turn to {FACINGS[secrets.het.facing]} on {time_at(secrets.het.at)}. " if secrets.het else ""
    if secrets.plotted:
        return "Flying the path that was written at allocation."
    if secrets.landing_on:
        return f"Flying to {world.ships[secrets.landing_on].name} to land. Click a hex to call it off."
    if ship.station:
        return f"{het}In formation on {world.ships[ship.station.leader].name}. Click a hex to leave it."
    if secrets.course:
        return f"{het}On a course with {len(secrets.course)} to go. Click another hex to change it."
    if has_route:
        return f"{het}Following its waypoints. Plot a course, or Step, to fly it yourself."
    if secrets.coasting:
        return f"{het}Flying straight on until the turn ends. Click a hex to plot a course."
    return f"{het}No course. Click a hex on the map to plot one."
