"""Orders for several units at once: selecting, formations, one helm order for all, and handing over to the computer."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from desktop.battle.records import Order
from desktop.rules.impulse.course import plot_course, straight_steps_left
from desktop.rules.impulse.formation import place_of, station_on
from desktop.rules.impulse.movement import Helm, fly, moves_at, planned_flight
from desktop.rules.impulse.orders import Delegate, EnergyDecision, FormUp, HaltDecision, MoveDecision, SetCourse
from desktop.rules.impulse.world import IMPULSES, Manoeuvre, Ship, Status
from desktop.space.altitude import Place
from ui.combat.impulse.bridge import Bridge
from ui.widgets import action, allow, button, row


def _wingmen(bridge: Bridge) -> Iterator[tuple[Ship, Helm]]:
    """The other selected units that need orders of their own. One in formation follows its leader anyway."""
    selected = {ship.id for ship in bridge.flight}
    for ship in bridge.flight[1:]:
        if not (ship.station and ship.station.leader in selected) and not ship.secrets.plotted:
            yield ship, Helm(bridge.book, bridge.world, ship)


def courses_alongside(bridge: Bridge, goal: Place) -> Iterator[Order]:
    """For each wingman a course to its own place about the goal, or failing that to the goal itself."""
    for ship, helm in _wingmen(bridge):
        start = planned_flight(ship, bridge.world.now)
        beside = place_of(station_on(bridge.commanded, ship), goal)
        if course := plot_course(helm, start, beside) or plot_course(helm, start, goal):
            yield SetCourse(ship.id, course)


def steps_alongside(bridge: Bridge, step: Manoeuvre) -> Iterator[Order]:
    for ship, helm in _wingmen(bridge):
        start = planned_flight(ship, bridge.world.now)
        if not (ship.secrets.chosen_move or helm.refusal(start, step) or helm.hazard(fly(start, step))):
            yield SetCourse(ship.id, (step,))


def coasting_alongside(bridge: Bridge) -> Iterator[Order]:
    """Wingmen with no orders fly straight on to the end of the turn, or as far as is safe."""
    world = bridge.world
    rest_of_turn = range(world.now, world.now + IMPULSES - world.time.impulse + 1)
    for ship, helm in _wingmen(bridge):
        if ship.secrets.course or ship.secrets.landing_on or ship.station:
            continue
        flight, steps = planned_flight(ship, world.now), 0
        for _ in range(straight_steps_left(helm, flight, sum(moves_at(ship, at) for at in rest_of_turn))):
            if helm.refusal(flight, Manoeuvre.AHEAD) or helm.new_danger(flight, flight := fly(flight, Manoeuvre.AHEAD)):
                break
            steps += 1
        if steps:
            yield SetCourse(ship.id, (Manoeuvre.AHEAD,) * steps)


def _flight_is_chosen(bridge: Bridge, craft: Ship) -> bool:
    """Whether a craft is about to be launched, and all of its flight that are out are selected."""
    out = {unit for unit in craft.secrets.flight_mates if bridge.world.ships[unit].active}
    return craft.secrets.wants_launch and bool(out) and out <= set(bridge.group)


class FleetBar(QWidget):
    """Its buttons are also in the Battle menu, with keys."""

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__()
        self._bridge = bridge
        self.alike_action = action(window, "Select all of this &class", lambda: self._select(alike=True), "Ctrl+L")
        self.all_action = action(window, "Select &all units", lambda: self._select(alike=False), "Ctrl+Shift+A")
        self.formation_action = action(window, "", self._toggle_formation, "Ctrl+G")
        self.computer_action = action(window, "", self._toggle_computer, "Ctrl+H")
        self.menu_actions = [self.alike_action, self.all_action, self.formation_action, self.computer_action]
        tips = (
            "Select every unit of this class (Ctrl+L). Ctrl+click, or Shift+drag on the map, picks any units",
            "The selected units keep their places about the one that has the helm (Ctrl+G)",
            "The computer fills in forms, flies and fires for the selected units (Ctrl+H)",
        )
        self.alike_button, self.formation_button, self.computer_button = (
            button("Class", each.trigger, "compact", tip)
            for each, tip in zip((self.alike_action, self.formation_action, self.computer_action), tips, strict=True)
        )
        self.setLayout(row(self.alike_button, self.formation_button, self.computer_button, spacing=3))
        units = [ship for ship in bridge.world.ships.values() if not ship.tender]
        # Shown now, with no parent yet, it would flash up as a window and take the keyboard.
        if not any(sum(ship.side == side for ship in units) > 1 for side in bridge.table.game.humans):
            self.hide()
        bridge.changed.connect(self._refresh)

    def _select(self, alike: bool) -> None:
        lead = self._bridge.commanded
        own = self._bridge.world.active(lead.side)
        self._bridge.select_many([s.id for s in own if not alike or s.design.id == lead.design.id])

    def _formation(self) -> list[str]:
        """The units that would be freed: selected followers, and the followers of selected leaders."""
        bridge = self._bridge
        selected = {ship.id for ship in bridge.flight}
        bound = [s for s in bridge.world.active() if s.station and {s.id, s.station.leader} & selected]
        all_in = all(ship.station and ship.station.leader == bridge.commanded.id for ship in bridge.flight[1:])
        return [ship.id for ship in bound] if all_in else []

    def _toggle_formation(self) -> None:
        bridge, lead = self._bridge, self._bridge.commanded
        freed, wingmen = self._formation(), tuple(ship.id for ship in bridge.flight[1:])
        bridge.table.give(FormUp(tuple(freed), None) if freed else FormUp(wingmen, lead.id), lead.side)

    def _toggle_computer(self) -> None:
        bridge, lead = self._bridge, self._bridge.commanded
        ships = [ship for ship in map(bridge.world.ships.__getitem__, bridge.group) if not ship.gone]
        units = [ship.id for ship in ships]
        # A carrier goes with its air wing, and a flight with those of it that are still to be launched.
        docked = (bridge.with_helm_orders(s) for s in bridge.world.ships.values() if s.status is Status.DOCKED)
        waiting = [s.id for s in docked if s.aboard in units or _flight_is_chosen(bridge, s)]
        bridge.table.give(Delegate((*units, *waiting), not lead.delegated), lead.side)

    def _refresh(self) -> None:
        bridge, lead = self._bridge, self._bridge.commanded
        closed = bridge.table.closed_to_orders() or ("The battle is over." if bridge.table.battle.outcome else None)
        closed = closed or (None if lead.active and bridge.commands(lead) else "Select one of your units.")
        freed = self._formation()
        self.formation_action.setText("Break &formation" if freed else "Fly in &formation")
        self.formation_button.setText("Break up" if freed else "Formation")
        self.computer_action.setText("Take back from the co&mputer" if lead.delegated else "Hand to the co&mputer")
        self.computer_button.setText("Take back" if lead.delegated else "Computer")
        alone = None if freed or bridge.flight[1:] else "Select two or more units, with Ctrl+click or Shift+drag."
        between = isinstance(bridge.decision, EnergyDecision | MoveDecision | HaltDecision)
        for controls, refusal in (
            ((self.alike_action, self.all_action, self.alike_button), closed),
            ((self.formation_action, self.formation_button), closed or alone),
            (
                (self.computer_action, self.computer_button),
                closed or (None if between else "Units change hands at allocation, or between moves."),
            ),
        ):
            for each in controls:
                allow(each, refusal)
