"""All that the combat window needs from the boarding rules: its panels, its actions and its words."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.boarding import orders
from desktop.rules.common.goals import standings_of
from ui.combat.boarding.battle_map import BattleMap
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.dialogs import DoorDialog, HabitsDialog, PositionDialog, WoundsDialog
from ui.combat.boarding.pages import ActPage, RolePage
from ui.combat.boarding.roster import Roster, SheetPanel
from ui.combat.boarding.stage import BoardingStage
from ui.combat.boarding.strip import PhaseStrip
from ui.combat.cockpit import Cockpit
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.widgets import action, allow, literal, switch

_AIMING = "Each starts with its best target. Click an enemy, or press T, to change it for the selected."


class BoardingCockpit(Cockpit):
    map: BattleMap
    flight_page: ActPage

    def __init__(self, table: Table, window: QWidget) -> None:
        bridge = self.bridge = Bridge(table)
        self._window, self.changed = window, bridge.changed
        self.stage = BoardingStage(bridge)
        self.forces, self.sheet = Roster(bridge), SheetPanel(bridge)
        self.map, self.strip = BattleMap(bridge, self.stage), PhaseStrip(bridge, self.stage)
        self.forces.clicked.connect(lambda: self.map.setFocus())
        self.flight_page = ActPage(bridge, self.map, self._own_standing_orders)
        self.role_page = RolePage(bridge, self._own_standing_orders)
        self.pages = (self.flight_page, self.role_page)

        tell_keys(self.forces, "In the roster", {"↑, ↓": "character or target", "Shift+↑, ↓": "select several"})
        self.battle_actions = [
            action(window, f"Standing orders of {literal(side)}…", partial(self._standing_orders, side))
            for side in table.game.humans
        ]
        self.master_actions = [
            action(window, "Override a &position…", lambda: PositionDialog(window, bridge).open()),
            action(window, "Override &wounds…", lambda: WoundsDialog(window, bridge).open()),
        ]
        if bridge.book.doors:
            self.master_actions.append(action(window, "Override a &door…", lambda: DoorDialog(window, bridge).open()))
        sight = switch(window, "Shade what is out of &sight", "deck sight", True, self.map.update)
        self.view_actions = [*self.map.camera_actions(window), sight]
        bridge.changed.connect(self._allow_actions)

    def stop(self) -> None:
        self.stage.stop()

    def goal_states(self, side: str) -> list[str]:
        return [each.state for each in standings_of(self.bridge.world.goals, self.bridge.book.scenario.side(side))]

    def show_hint(self, given: Sequence[Order]) -> bool:
        bridge = self.bridge
        match given:
            case [orders.Fire(attacks) | orders.Strike(attacks)] if attacks and bridge.attacking:
                bridge.attacks = {each.unit: each for each in attacks}
                bridge.choose(bridge.attacks)
            case [orders.Advance(moves), *_] if moves:
                bridge.show_moves(moves)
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
        match decision:
            case orders.InitiativeDecision():
                return f"{decision.side}: choose your role", "You have the initiative for this turn.", self.role_page
            case orders.MoveDecision():
                words = (
                    "move",
                    "Click where the selected are to go, or drag them; right-click to face. Click a character or drag "
                    "a box to select others. End the movement when all have gone.",
                )
            case orders.FireDecision(covering=True):
                words = (
                    "covering fire",
                    f"Whoever fires now cannot fire again this turn. {_AIMING}",
                )
            case orders.FireDecision():
                words = "fire", _AIMING
            case orders.MeleeDecision():
                words = "melee", _AIMING
            case _:
                raise TypeError(f"{type(decision).__name__} is not a decision of a boarding action")
        return f"{decision.side}: {words[0]}", words[1], self.flight_page


COCKPIT = BoardingCockpit
