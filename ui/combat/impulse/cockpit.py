"""All that the combat window needs from the impulse rules: its panels, its actions and its words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.impulse import orders
from desktop.rules.impulse.course import straight_steps_left
from desktop.rules.impulse.goals import progress
from desktop.rules.impulse.move_steps import COASTING_WARNING
from desktop.rules.impulse.movement import Helm, fly, move_start
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Manoeuvre, Ship, Status
from ui.combat.cockpit import Cockpit
from ui.combat.impulse.battle_map import BattleMap
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.damage_page import DamagePage
from ui.combat.impulse.energy_page import EnergyPage
from ui.combat.impulse.fleet import FleetBar
from ui.combat.impulse.flight_page import FlightPage
from ui.combat.impulse.overrides import DamageDialog, PositionDialog
from ui.combat.impulse.roster import Roster, SheetPanel
from ui.combat.impulse.side_view import SideView
from ui.combat.impulse.stage import ImpulseStage
from ui.combat.impulse.strip import ImpulseStrip
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.widgets import action, column, holder, switch

_MAP_KEYS = {
    "Space": "advance",
    "Arrows, Enter": "plot",
    "F": "fire",
    "R": "target",
    "U": "unit",
    "1–4": "tabs",
    "Shift+R, Shift+U": "the target or unit before",
    "N, T": "step; to the turn's end",
    "Q, W, E": "turn left, ahead, turn right",
    "A, S, D": "slip left, hold, slip right",
    "Z, X": "climb, dive",
    "C, V": "slant up, slant down",
    "Page Up, Down": "the course's level",
    "Shift+arrows": "five hexes at a time",
    "Home, End": "cursor to the unit; to its target",
    "Shift+Enter": "select this unit as well",
    "L": "launch missiles at the target",
    "H": "hold fire, in a secret round",
    "Ctrl+plus, minus": "zoom",
    "Ctrl+1, Ctrl+0": "follow the battle; whole map",
}
_ROSTER_KEYS = {
    "↑, ↓": "unit or target",
    "Shift+↑, ↓": "several",
    "Ctrl+L": "the class",
    "Ctrl+Shift+A": "all",
    "Ctrl+G": "formation",
    "Ctrl+H": "hand to the computer",
}


class ImpulseCockpit(Cockpit):
    map: BattleMap
    sheet: SheetPanel
    flight_page: FlightPage

    def __init__(self, table: Table, window: QWidget) -> None:
        bridge = self.bridge = Bridge(table)
        self.changed = bridge.changed
        self.stage = ImpulseStage(bridge)
        # First, because it may change the selection that the others draw.
        self.sheet = SheetPanel(bridge)
        self.roster, self.fleet = Roster(bridge), FleetBar(bridge, window)
        self.forces = holder(column(self.roster, self.fleet, spacing=3))
        self.map = BattleMap(bridge, self.stage)
        self.strip = ImpulseStrip(bridge, self.stage)
        self.side_view = SideView(bridge) if bridge.book.altitude else None
        self.energy_page = EnergyPage(bridge)
        self.flight_page = FlightPage(bridge, self.map)
        self.damage_page = DamagePage(bridge)
        self.pages = (self.energy_page, self.flight_page, self.damage_page)
        self.map.move_wanted.connect(self.flight_page.helm.make_move)
        self.map.level_wanted.connect(self.flight_page.helm.step_level)
        tell_keys(self.map, "On the map", _MAP_KEYS)
        tell_keys(self.roster, "In the roster", _ROSTER_KEYS)
        self.sheet.view.box_clicked.connect(self.damage_page.pick_on_sheet)

        self.master_actions = [
            action(window, "Override a &position…", lambda: PositionDialog(window, bridge).open()),
            action(window, "Override &damage…", lambda: DamageDialog(window, bridge).open()),
        ]
        self.battle_actions = self.fleet.menu_actions
        arcs = switch(window, "Show firing ar&cs", "arcs", True, self.map.update)
        self.view_actions = [*self.map.camera_actions(window), arcs]

    def stop(self) -> None:
        self.stage.stop()
        self.bridge.gunners.stand_down()

    def goal_states(self, side: str) -> list[str]:
        return [state for _, state in progress(self.bridge.book, self.bridge.world, side)]

    def hint_question(self, decision: Decision) -> tuple[Decision, str | None]:
        ship = self.bridge.commanded
        if isinstance(decision, orders.EnergyDecision) and ship.id in decision.units:
            decision = replace(decision, units=(ship.id,))
        elif decision.shared and self.bridge.commands(ship):
            # In hot seat a halt is everybody's, and the hint is for whoever has the helm.
            decision = replace(decision, side=ship.side)
        return decision, ship.id

    def show_hint(self, given: Sequence[Order]) -> bool:
        match given:
            case [orders.Allocate() as form]:
                self.energy_page.fill_in(form)
                return True
        return False

    def _move_advice(self, ship: Ship) -> str:
        if ship.secrets.course:
            return "The course is set. Press Advance to fly it."
        book, world = self.bridge.book, self.bridge.world
        if next_waypoint(book, ship):
            return "Advance follows its waypoints. Click a ghost or a hex to fly it yourself."
        helm = Helm(book, world, ship)
        start = move_start(ship, world.now)
        if danger := helm.new_danger(start, fly(start, Manoeuvre.AHEAD)):
            return f"Straight ahead takes {ship.name} into {danger}. Click a ghost or a hex, or Advance to risk it."
        if straight_steps_left(helm, start, COASTING_WARNING + 1) <= COASTING_WARNING:
            return f"{ship.name} is heading for the edge or a body, and must turn soon. Click a ghost or a hex."
        return "Click a ghost to move, or any hex to plot a course. Advance flies straight on."

    def _craft_waiting(self, side: str) -> Iterator[str]:
        ships = map(self.bridge.with_helm_orders, self.bridge.world.ships.values())
        idle = [
            s
            for s in ships
            if s.side == side and s.status is Status.DOCKED and not (s.tender or s.secrets.wants_launch)
        ]
        if idle and (carrier := self.bridge.world.ships[idle[0].aboard or ""]).active and not carrier.delegated:
            yield f"{carrier.name} has craft aboard: select it, and see the Launch tab."

    def prompt(self, decision: Decision) -> tuple[str, str, QWidget]:
        """Whose decision it is, what is wanted, and the page that takes the answer."""
        bridge, side = self.bridge, decision.side
        ships, impulse = bridge.world.ships, bridge.world.time.impulse
        if bridge.gunners.answer:
            return "The battle runs on…", "Click the map or press Enter to skip the animation.", self.flight_page
        match decision:
            case orders.EnergyDecision():
                unit = bridge.commanded.id if bridge.commanded.id in decision.units else decision.units[0]
                advice = "Type an amount on each line, or step it with + and −. Suggest fills the form in for you."
                advice += " Then click hexes to write its path." * bridge.book.preplotted
                return f"{side}: allocate energy for {ships[unit].name}", advice, self.energy_page
            case orders.MoveDecision():
                ship = bridge.with_helm_orders(ships[decision.unit])
                return f"{side}: move {ship.name}", self._move_advice(ship), self.flight_page
            case orders.HaltDecision():
                who = " and ".join(bridge.table.game.humans)
                if decision.fire_step:
                    reasons = " ".join(_some(decision.reasons)) or f"Impulse {impulse}: movement is done."
                    return f"{who}: fire or advance", reasons, self.flight_page
                course = (
                    "Press Advance." if bridge.book.preplotted else "Click a hex to plot a course, then press Advance."
                )
                advice = " ".join((*_some(decision.reasons), *self._craft_waiting(decision.side), course))
                return f"{who}: plan and advance", advice, self.flight_page
            case orders.FireDecision():
                advice = "Fire the ticked weapons (F), or hold fire (H). Every side's choice is revealed at once."
                return f"{side}: choose your fire in secret", advice, self.flight_page
            case orders.ShieldDecision():
                advice = "The fire runs exactly through a corner, so the target chooses."
                return f"{side}: choose the shield of {ships[decision.unit].name}", advice, self.damage_page
            case orders.BoxDecision():
                advice = f"{decision.cell} hit, {decision.points_left} to go. Pick a box, here or on the sheet."
                return f"{side}: take a hit on {ships[decision.unit].name}", advice, self.damage_page
        raise TypeError(f"{type(decision).__name__} is not a decision of an impulse battle")


def _some(reasons: tuple[str, ...]) -> tuple[str, ...]:
    return reasons if len(reasons) <= 3 else (*reasons[:2], f"And {len(reasons) - 2} more.")


COCKPIT = ImpulseCockpit
