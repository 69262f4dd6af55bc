"""Plotting a ship's move, a step at a time or from a click on the map, with where it would leave the ship."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.gunnery import aim_refusal, shields_towards, solution, unfired
from desktop.rules.power.narration import path_text
from desktop.rules.power.orders import Move
from desktop.rules.power.world import Manoeuvre, Path, Ship
from desktop.space.hexes import FACINGS
from ui.combat.keys import tell_keys
from ui.combat.power import words
from ui.combat.power.autopilot import Autopilot
from ui.combat.power.bridge import Bridge
from ui.combat.power.plot import Plot
from ui.widgets import allow, bind, button, column, confirm, holder, label, press, row, scrolling, set_role

# Each step's words and key, and its row and column among the buttons.
STEPS = {
    Manoeuvre.AHEAD_PORT: ("Ahead ↰", "Q", 0, 0),
    Manoeuvre.AHEAD: ("Ahead", "W", 0, 1),
    Manoeuvre.AHEAD_STARBOARD: ("Ahead ↱", "E", 0, 2),
    Manoeuvre.SLIP_PORT: ("Slip port", "A", 1, 0),
    Manoeuvre.SLIP_STARBOARD: ("Slip stbd", "D", 1, 2),
    Manoeuvre.TURN_PORT: ("Pivot ↺", "Shift+Q", 2, 0),
    Manoeuvre.TURN_STARBOARD: ("Pivot ↻", "Shift+E", 2, 2),
    Manoeuvre.CLIMB: ("Climb", "Z", 1, 1),
    Manoeuvre.DIVE: ("Dive", "X", 2, 1),
    Manoeuvre.SLANT_UP: ("Slant up", "C", 3, 0),
    Manoeuvre.SLANT_DOWN: ("Slant down", "V", 3, 2),
}


class MovePage(QWidget):
    def __init__(self, bridge: Bridge, autopilot: Autopilot, battle_map: QWidget, peek: Callable[[], object]) -> None:
        super().__init__()
        self._bridge, self._autopilot = bridge, autopilot
        self.name, self.path, self.outlook = label(role="heading"), label(role="muted"), label()
        self.move_button = button("Move  Space", self.make_move, "primary", "Make this move (Space, or a double click)")
        self.suggest_button = self._keyed("Suggest  S", self._suggest, "S", "Plot the move that the captain would make")
        for each in (self.move_button, self.suggest_button):
            each.setMinimumHeight(32)
        grid, book = QGridLayout(), bridge.book
        grid.setSpacing(3)
        self.step_buttons: dict[Manoeuvre, QPushButton] = {}
        for step, (text, key, down, across) in STEPS.items():
            slanted, upright = step.startswith("slant"), step in (Manoeuvre.CLIMB, Manoeuvre.DIVE)
            if book.slanted_moves if slanted else book.altitude or not upright:
                made = self._keyed(
                    f"{text}  {key.replace('Shift+', '⇧')}", partial(self._step, step), key, step.capitalize()
                )
                made.setAccessibleName(step.capitalize())
                self.step_buttons[step] = made
                grid.addWidget(made, down, across)
        self.back_button = self._keyed("Step back", self._step_back, "Backspace", "Take off the last step")
        self.clear_button = self._keyed("Clear", lambda: self.show_path(()), "Delete", "Start the move again")
        ending = [
            ("↺", "[", "End in the same hex, facing further to port", lambda plot: plot.turned(-1)),
            ("↻", "]", "End in the same hex, facing further to starboard", lambda plot: plot.turned(1)),
            ("▲", "PgUp", "End a level higher", lambda plot: plot.raised(1)),
            ("▼", "PgDown", "End a level lower", lambda plot: plot.raised(-1)),
        ][: 4 if book.altitude else 2]
        self._endings: dict[QPushButton, Callable[[Plot], Path | None]] = {}
        for text, key, tip, change in ending:
            made = self._keyed(text, partial(self._change_end, change), key, tip)
            made.setAccessibleName(tip)
            made.setMinimumWidth(30)
            self._endings[made] = change
        tip = "Make this move, and have your other ships copy it as far as they can in this phase"
        self.alike_button = self._keyed("All alike", self._all_alike, "Shift+Space", tip)
        tip = "The captain moves this ship and the rest of yours in this phase"
        self.rest_button = self._keyed("Captain moves all", partial(autopilot.take_the_phase, None), "Shift+S", tip)
        self.peek_button = button("My secrets…", peek, "compact", "Your shields, weapons and readings, in private")
        top = row(self.move_button, self.suggest_button, spacing=3)
        top.setStretch(0, 2)
        top.setStretch(1, 1)
        editing = row(self.back_button, self.clear_button, *self._endings, spacing=3)
        fleet = row(self.alike_button, self.rest_button, self.peek_button, spacing=3)
        keys = {
            "Arrows, Enter": "pick a hex",
            "[, ]": "turn the end",
            **({"Page Up, Down": "raise, lower it"} if book.altitude else {}),
            "Backspace": "step back",
            "Delete": "clear",
            "W, Q, E": "ahead; and turn",
            "Shift+Q, E": "pivot",
            "A, D": "slip",
            **({"Z, X": "climb, dive"} if book.altitude else {}),
            **({"C, V": "slant up, down"} if book.slanted_moves else {}),
            "Space, S": "move, suggest",
            "Shift+Space, S": "all alike, captain moves all",
            "T": "target",
        }
        for panel in (self, battle_map):
            tell_keys(panel, "Moving", keys)
        told = scrolling(holder(column(self.path, self.outlook, None)))
        self.setLayout(column(top, self.name, grid, editing, told, fleet, margin=4))
        self.peek_button.setVisible(bridge.table.hot_seat)
        # Space means something else on a button, so it works on the map alone.
        space = QShortcut(
            QKeySequence("Space"), battle_map, context=Qt.ShortcutContext.WidgetShortcut, autoRepeat=False
        )
        space.activated.connect(lambda: bridge.table.hurried.emit() if bridge.table.busy else self.make_move())
        self._map = battle_map
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._refresh)

    def _keyed(self, text: str, act: Callable[[], object], key: str, tip: str) -> QPushButton:
        """The keyboard goes back to the map, where Space makes the move."""

        def run() -> None:
            self._map.setFocus()
            act()

        made, table = button(text, run, "compact", f"{tip} ({key})"), self._bridge.table
        bind(self, key, lambda: press(made, table.refused.emit) if table.decision else None)
        return made

    def show_path(self, path: Path) -> None:
        if plot := self._bridge.plot:
            plot.written = path
            self._bridge.drafted.emit()

    def _step(self, step: Manoeuvre) -> None:
        if plot := self._bridge.plot:
            self.show_path((*plot.written, step))

    def _step_back(self) -> None:
        if plot := self._bridge.plot:
            self.show_path(plot.written[:-1])

    def _change_end(self, change: Callable[[Plot], Path | None]) -> None:
        if (plot := self._bridge.plot) and (path := change(plot)):
            self.show_path(path)

    def _suggest(self) -> None:
        if decision := self._bridge.decision:
            self._bridge.consult(decision, lambda order: self.show_path(order.path))

    def make_move(self) -> None:
        if (plot := self._bridge.plot) and self.move_button.isEnabled():
            go = partial(self._bridge.give, Move(plot.ship.id, plot.path))
            if plot.leaves:
                confirm(self, f"This move takes {plot.ship.name} off the map, and out of the battle.", "Leave", go)
            else:
                go()

    def _all_alike(self) -> None:
        if plot := self._bridge.plot:
            self._autopilot.take_the_phase(plot.path)

    def _refresh(self) -> None:
        bridge = self._bridge
        plot = None if self._autopilot.answering else bridge.plot
        closed = None if plot else bridge.table.closed_to_orders() or "No ship is asked to move now."
        for each in (self.move_button, self.rest_button, self.peek_button):
            allow(each, closed)
        shared = "It would give your allocation away on the shared screen. Ask for a hint (F2)." * bridge.table.hot_seat
        allow(self.suggest_button, closed or shared)
        for step, each in self.step_buttons.items():
            allow(each, plot.refusal(step) if plot else closed)
        for each in (self.back_button, self.clear_button):
            allow(each, closed or (None if plot and plot.written else "Nothing is plotted yet."))
        for each, change in self._endings.items():
            allow(each, closed or (None if plot and change(plot) else "The ship has too few points for that."))
        allow(self.alike_button, closed or (self._alike_refusal(plot) if plot else None))
        if plot is None:
            for text in (self.path, self.outlook):
                text.clear()
            return
        self.name.setText(f"{plot.ship.name}: {plot.points_left} of {plot.points} point{'s' * (plot.points != 1)} left")
        rest = path_text(plot.path[len(plot.written) :])
        self.path.setText(
            " ".join(
                [f"Plotted: {path_text(plot.written)}."] * bool(plot.written)
                + [f"{'Then' if plot.written else 'Unless you plot'}: {rest}."] * bool(rest)
            )
        )
        self.outlook.setText("\n".join(f"• {line}" for line in self._outlook(plot)))
        set_role(self.outlook, "problem" if plot.leaves or plot.risk else "")

    def _alike_refusal(self, plot: Plot) -> str | None:
        world = self._bridge.world
        later = map(world.ships.__getitem__, world.order[world.order.index(plot.ship.id) + 1 :])
        if not any(
            s.active and s.side == plot.ship.side and points_in_phase(s.points, world.time.impulse) for s in later
        ):
            return "No other ship of yours has yet to move in this phase."
        return "This move leaves the map, so make it by itself." if plot.leaves else None

    def _outlook(self, plot: Plot) -> list[str]:
        bridge, book, ship = self._bridge, self._bridge.book, plot.moved
        if plot.leaves:
            return ["Leaves the map, and the battle."]
        lines = [f"Ends at {book.map.name(ship.place)}, facing {FACINGS[ship.flight.facing]}."]
        lines += [f"Asteroids or mines on the way: {plot.risk:.1f} damage to expect."] * bool(plot.risk)
        if target := bridge.target:
            world, distance = bridge.world, book.range(ship.place, target.place)
            due = target.id in world.order[world.moved :] and points_in_phase(target.points, world.time.impulse)
            lines.append(f"{target.name} is at range {distance}{', and has yet to move' * bool(due)}.")
            lines += self._bearing(ship, target, "Your", "its"), self._bearing(target, ship, "Its", "your")
        return lines

    def _bearing(self, ship: Ship, target: Ship, whose: str, targets: str) -> str:
        """Where the ship's allocation is not known, every weapon that has not fired is counted."""
        bridge, book, known = self._bridge, self._bridge.book, ship.secrets.allocation is not None
        shields = shields_towards(target.flight, ship.flight.hex)
        struck = words.shields_struck(bridge.world, bridge.table.viewer, target, shields)
        struck = struck if shields[2:] else f"{targets} {struck}"
        ready = (n for n in unfired(ship) if ship.weapon_power(n) or not known)
        able = [] if ship.blindness(bridge.world.now) else [n for n in ready if not aim_refusal(book, ship, n, target)]
        if not able:
            return f"{whose} weapons have no shot. In line: {struck}."
        expected = f", for {sum(solution(book, ship, n, target).expected for n in able):.1f} on average" * known
        return f"{whose} {len(able)} weapon{'s bear' if able[1:] else ' bears'} on {struck}{expected}."
