"""All that the combat window needs from the power rules: its panels, its actions and its words."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.common.goals import standings_of
from desktop.rules.power import orders
from desktop.rules.power.world import PHASES
from ui.combat.cockpit import Cockpit
from ui.combat.keys import tell_keys
from ui.combat.power.autopilot import Autopilot
from ui.combat.power.battle_map import BattleMap
from ui.combat.power.bridge import Bridge
from ui.combat.power.crew_pages import RepairPage, SensorPage
from ui.combat.power.dialogs import DamageDialog, PositionDialog, SecretsDialog
from ui.combat.power.fire_page import FirePage
from ui.combat.power.move_page import MovePage
from ui.combat.power.power_page import PowerPage
from ui.combat.power.roster import Roster, SheetPanel, SideView
from ui.combat.power.stage import PowerStage
from ui.combat.power.strip import PhaseStrip
from ui.combat.table import Table
from ui.widgets import action, allow, switch


class PowerCockpit(Cockpit):
    map: BattleMap
    flight_page: MovePage

    def __init__(self, table: Table, window: QWidget) -> None:
        bridge = self.bridge = Bridge(table)
        self._window, self.changed = window, bridge.changed
        # First, since the others do not show a decision that it answers.
        self.autopilot = Autopilot(bridge)
        self.stage = PowerStage(bridge)
        self.map, self.strip = BattleMap(bridge, self.stage), PhaseStrip(bridge, self.stage)
        self.power_page, self.fire_page = PowerPage(bridge), FirePage(bridge)
        self.sensor_page, self.repair_page = SensorPage(bridge), RepairPage(bridge)
        self.flight_page = MovePage(bridge, self.autopilot, self.map, self._show_secrets)
        self.pages = (self.power_page, self.sensor_page, self.flight_page, self.fire_page, self.repair_page)
        # After the form, whose draft the sheet shows.
        self.forces, self.sheet = Roster(bridge), SheetPanel(bridge)
        self.side_view = SideView(bridge) if bridge.book.altitude else None
        self.map.move_confirmed.connect(self.flight_page.make_move)

        tell_keys(self.forces, "In the roster", {"↑, ↓": "ship or target"})
        self.battle_actions = [
            action(window, "&Next ship", bridge.next_ship, "N"),
            action(window, "Next tar&get", bridge.next_target, "T"),
        ]
        self.master_actions = [
            action(window, "Override a &position…", lambda: PositionDialog(window, bridge).open()),
            action(window, "Override &damage…", lambda: DamageDialog(window, bridge).open()),
        ]
        arcs = switch(window, "Show firing ar&cs", "arcs", True, self.map.update)
        self.view_actions = [*self.map.camera_actions(window), arcs]
        bridge.changed.connect(self._allow_actions)

    def stop(self) -> None:
        self.stage.stop()

    def goal_states(self, side: str) -> list[str]:
        return [each.state for each in standings_of(self.bridge.world.goals, self.bridge.book.scenario.side(side))]

    def _allow_actions(self) -> None:
        next_ship, next_target = self.battle_actions
        allow(next_ship, None if self.bridge.asked_about()[1:] else "No other ship is being asked.")
        allow(next_target, None if self.bridge.target else "No enemy is on the map.")

    def _show_secrets(self) -> None:
        if decision := self.bridge.decision:
            side = decision.side
            self.bridge.table.in_private(side, lambda: SecretsDialog(self._window, self.bridge, side).open())

    def hint_question(self, decision: Decision) -> tuple[Decision, str | None]:
        unit = self.bridge.commanded.id
        return (
            (replace(decision, units=(unit,)), unit) if isinstance(decision, orders.PowerDecision) else (decision, None)
        )

    def show_hint(self, given: Sequence[Order]) -> bool:
        match given:
            case [orders.Allocate() as form]:
                self.power_page.fill_in(form)
                return True
            # In hot seat the plot is on the shared screen, and would outlast the hint.
            case [orders.Move(path=path)] if not self.bridge.table.hot_seat:
                self.flight_page.show_path(path)
            case [orders.Fire(shots)]:
                self.fire_page.fill_in(shots)
            case [orders.Scan(queries)]:
                self.sensor_page.fill_in(queries)
            case [orders.Repair(jobs)]:
                self.repair_page.fill_in(jobs)
        return False

    def prompt(self, decision: Decision) -> tuple[str, str, QWidget]:
        bridge, side = self.bridge, decision.side
        if self.autopilot.answering:
            return "The battle runs on…", "Click the map to skip the animation.", self.flight_page
        match decision:
            case orders.PowerDecision():
                advice = (
                    "Share the power among movement, the six shields and the weapons: type amounts, or step them "
                    "with + and −. Ctrl+Enter submits."
                )
                return f"{side}: allocate power for {bridge.commanded.name}", advice, self.power_page
            case orders.SensorDecision():
                advice = "A ship that locks on learns one thing about one enemy's allocation. Enter rolls for them all."
                return f"{side}: use your sensors", advice, self.sensor_page
            case orders.MoveDecision():
                advice = (
                    "Click a hex or key in steps, then press Space or double-click. Points left over go straight on."
                )
                return f"{side}: move {bridge.commanded.name}", advice, self.flight_page
            case orders.FireDecision():
                last = bridge.world.time.impulse == PHASES
                when = "This is the turn's last chance." if last else "Each weapon fires once a turn."
                advice = f"Click an enemy to aim, tick weapons, and press F, or H to hold. {when} All fire is at once."
                return f"{side}: choose your fire", advice, self.fire_page
            case orders.RepairDecision():
                advice = "Each ship works on one system a phase. Enter rolls for them all."
                return f"{side}: choose repairs", advice, self.repair_page
        raise TypeError(f"{type(decision).__name__} is not a decision of a power battle")


COCKPIT = PowerCockpit
