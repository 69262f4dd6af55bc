"""All that the combat window needs from the dogfight rules: its panels, its actions and its words."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.common.goals import standings_of
from desktop.rules.dogfight import crew, orders
from ui.combat.cockpit import Cockpit
from ui.combat.dogfight.act_page import ActPage
from ui.combat.dogfight.battle_map import BattleMap
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.choice_page import ChoicePage
from ui.combat.dogfight.habits import HabitsDialog
from ui.combat.dogfight.overrides import DamageDialog, PositionDialog
from ui.combat.dogfight.plan_page import PlanPage
from ui.combat.dogfight.roster import Roster, SheetPanel
from ui.combat.dogfight.side_view import SideView
from ui.combat.dogfight.stage import DogfightStage
from ui.combat.dogfight.strip import RoundStrip
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.widgets import action, allow, literal, switch

_MAP_KEYS = {
    "Space": "lit button",
    "←, →": "turn",
    "↑, ↓": "distance",
    "W, S": "speed",
    "T": "target",
    "G": "suggest",
    "M, F, P": "fly, fire, wait",
    "Q, E": "tighter or wider radius",
    "Page Up, Down": "climb, dive",
    "O": "overshoot",
    "1–9": "tick that gun",
    "N": "next ship",
    "H": "all hold course",
    "Ctrl+plus, minus": "zoom",
    "Ctrl+1, Ctrl+0": "follow the battle; whole map",
}


class DogfightCockpit(Cockpit):
    map: BattleMap
    flight_page: ActPage

    def __init__(self, table: Table, window: QWidget) -> None:
        bridge = self.bridge = Bridge(table)
        self._window, self.changed = window, bridge.changed
        self.stage = DogfightStage(bridge)
        self.forces, self.sheet = Roster(bridge), SheetPanel(bridge)
        self.map, self.strip = BattleMap(bridge, self.stage), RoundStrip(bridge, self.stage)
        self.side_view = SideView(bridge) if bridge.book.altitude else None
        self.flight_page = ActPage(bridge, self.map, self._own_standing_orders)
        self.plan_page = PlanPage(bridge, self._own_standing_orders)
        self.choice_page = ChoicePage(bridge, self._own_standing_orders)
        self.pages = (self.flight_page, self.plan_page, self.choice_page)

        tell_keys(self.map, "On the map", _MAP_KEYS)
        tell_keys(self.forces, "In the roster", {"↑, ↓": "ship or target"})
        self.battle_actions = [
            action(window, f"Standing orders of {literal(side)}…", partial(self._standing_orders, side))
            for side in table.game.humans
        ]
        self.master_actions = [
            action(window, "Override a &position…", lambda: PositionDialog(window, bridge).open()),
            action(window, "Override &damage…", lambda: DamageDialog(window, bridge).open()),
        ]
        self.view_actions = [
            *self.map.camera_actions(window),
            switch(window, "Show fire ar&cs", "arcs", True, self.map.update),
            switch(window, "Show where a ship can &go", "fan", True, self.map.update),
        ]
        bridge.changed.connect(self._allow_actions)

    def stop(self) -> None:
        self.stage.stop()

    def goal_states(self, side: str) -> list[str]:
        return [each.state for each in standings_of(self.bridge.world.goals, self.bridge.book.scenario.side(side))]

    def show_hint(self, given: Sequence[Order]) -> bool:
        bridge = self.bridge
        match given:
            case [orders.Declare() as plans]:
                self.plan_page.fill_in(plans)
                return True
            case [orders.Move() as move]:
                bridge.select(move.unit)
                if bridge.draft and bridge.acting == move.unit:
                    bridge.draft.move, bridge.intent = move, "fly"
                    bridge.changed.emit()
        return False

    def _allow_actions(self) -> None:
        table = self.bridge.table
        for each in self.battle_actions:
            allow(each, table.closed_to_orders() or ("The battle is over." if table.battle.outcome else None))

    def _own_standing_orders(self) -> None:
        if decision := self.bridge.decision:
            self._standing_orders(decision.side)

    def _standing_orders(self, side: str) -> None:
        table = self.bridge.table
        table.in_private(side, lambda: HabitsDialog(self._window, table, side).open())

    def prompt(self, decision: Decision) -> tuple[str, str, QWidget]:
        side, ships = decision.side, self.bridge.world.ships
        match decision:
            case orders.PlanDecision():
                self.plan_page.ask(decision)
                advice = "A hard move, a shot, a full dodge and the shields each take an action."
                return (
                    f"{side}: declare your actions",
                    f"{advice} Each after a character's first costs 1D.",
                    self.plan_page,
                )
            case orders.ActDecision():
                return *self._act_prompt(decision), self.flight_page
            case orders.InitiativeDecision():
                words = (
                    "go first or last",
                    "You have the initiative. The order holds for declaring and for every action.",
                )
            case orders.DodgeDecision(_, shot):
                gun = ships[shot.unit].craft.guns[shot.gun]
                words = f"does {ships[shot.target].name} dodge?", f"{ships[shot.unit].name} is firing {gun.name} at it."
            case orders.PointDecision():
                short = "" if decision.enough is None else f", {decision.enough - decision.total} short"
                advice = f"The {decision.skill} roll stands at {decision.total}{short}. A point adds a die."
                words = f"a Character Point for {ships[decision.unit].name}?", advice
            case _:
                raise TypeError(f"{type(decision).__name__} is not a decision of a dogfight")
        self.choice_page.ask(decision)
        return f"{side}: {words[0]}", words[1], self.choice_page

    def _act_prompt(self, decision: orders.ActDecision) -> tuple[str, str]:
        bridge, ship, action = self.bridge, self.bridge.ship, self.bridge.world.action
        moves, shoots = ship.id in decision.movers, ship.id in decision.shooters
        what = (
            f"move {ship.name} or fire"
            if moves and shoots
            else f"move {ship.name}"
            if moves
            else f"fire from {ship.name}"
        )
        advice = []
        if moves and not crew.is_free(ship, ship.pilot, action):
            advice.append("The pilot has used this action, so a move must be free.")
        elif ship.round.overshooting and moves:
            advice.append("It is overshooting, and must fly its full distance before it fires.")
        if moves:
            advice.append("Drag the ghost or use the arrow keys, then Fly.")
        if shoots:
            advice.append("Click a target, then Fire.")
        if ship.id not in decision.due:
            advice.append("Wait keeps the move for a later action." if moves else "Wait holds fire.")
        advice.append("Space presses the lit button.")
        return f"{decision.side}: {what}", bridge.advice or " ".join(advice)


COCKPIT = DogfightCockpit
