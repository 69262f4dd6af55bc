"""All that the combat window needs from the chase rules: its panels, its actions and its words."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from desktop.battle.records import Decision, Order
from desktop.rules.chase import orders
from desktop.rules.common.goals import standings_of
from ui.combat.chase.bridge import OPEN_TABLE, Bridge
from ui.combat.chase.declare_page import DeclarePage
from ui.combat.chase.join_page import JoinPage
from ui.combat.chase.narrator import Narrator, StoryPage
from ui.combat.chase.overrides import DamageDialog, RangeDialog
from ui.combat.chase.react_page import ReactPage
from ui.combat.chase.roster import Roster, SheetPanel
from ui.combat.chase.stage import WAIT, ChaseStage
from ui.combat.chase.strip import SegmentStrip
from ui.combat.chase.track_view import TrackView
from ui.combat.cockpit import Cockpit
from ui.combat.handover import Handover
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.preferences import is_on
from ui.widgets import action, allow, button, column, holder, row, switch

_DECLARING_KEYS = {
    "Enter": "declare",
    "C, H, F": "close, hold, flee",
    "1–9": "add a shot",
    "S": "suggest",
    "↑, ↓": "ship",
    "E": "the enemy to engage",
    "P": "fly hard",
    "Alt+1–9": "one shot fewer",
    "0": "no shots",
    "O": "the next shot's odds",
    "T": "its target",
    "R": "the range for the odds",
    "V, D": "standing orders for evasion, shields",
    "A": "the same for all",
    "L": "as last round",
    "Shift+S": "suggest for every ship",
}


class ChaseCockpit(Cockpit):
    strip: SegmentStrip
    sheet: SheetPanel
    flight_page: QStackedWidget

    def __init__(self, table: Table, window: QWidget) -> None:
        bridge = self.bridge = Bridge(table)
        self._window = window
        self.changed = bridge.changed
        self.stage = stage = ChaseStage(bridge)
        self.open_table = switch(window, "&Open table: no secrets, no handovers", OPEN_TABLE, False, table.redraw)
        self.open_table.setProperty("tip", "For a game master who plays every side")
        allow(self.open_table, None if table.hot_seat else "There is no second player to hand the screen to.")
        self.wait = switch(window, "&Wait for me after each step", WAIT, False, self._stop_waiting)
        self.wait.setProperty("tip", "So that there is time to narrate. Space goes on")

        self.forces, self.sheet, self.strip = Roster(bridge), SheetPanel(bridge), SegmentStrip(bridge, stage)
        self.tracks, self.narrator = TrackView(bridge, stage), Narrator(bridge, stage)
        self.map = holder(column(self.tracks, self.narrator, spacing=3))
        self.story_page = StoryPage(bridge, stage, self.narrator, self.wait)
        self.declare_page = DeclarePage(bridge, self.open_table)
        self.join_page, self.react_page = JoinPage(bridge), ReactPage(bridge)
        # One page to the window, so that the story stays up in the orders dock while a round runs.
        self.flight_page = QStackedWidget(window)
        for page in (self.story_page, self.declare_page, self.join_page, self.react_page):
            self.flight_page.addWidget(page)
        self.pages = (self.flight_page,)
        self.open_button = button("I play every side: open the table", self.open_table.trigger)
        self.open_button.setParent(self.story_page)
        self.open_button.hide()

        self.master_actions = [
            action(window, "Override a ran&ge…", lambda: RangeDialog(window, bridge).open(), "Ctrl+R"),
            action(window, "Override &damage…", lambda: DamageDialog(window, bridge).open(), "Ctrl+D"),
        ]
        self.tracks.addActions(self.master_actions)
        self.tracks.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.battle_actions = [self.open_table, self.wait]
        tell_keys(self.declare_page, "Declaring", _DECLARING_KEYS)
        tell_keys(self.join_page, "Joining", {"↑, ↓": "enemy", "Enter": "join", "B": "stand by", "L": "leave"})
        tell_keys(self.react_page, "Reacting", {"Y, N": "answer", "A": "and stop asking"})
        tell_keys(
            self.story_page, "While a round runs", {"Space": "next", "Esc": "skip", "[, ]": "lines to read aloud"}
        )
        tell_keys(self.forces, "In the roster", {"↑, ↓": "ship", "Shift+↑, ↓": "several"})
        bridge.changed.connect(self._refresh)

    def stop(self) -> None:
        self.stage.stop()

    def goal_states(self, side: str) -> list[str]:
        return [each.state for each in standings_of(self.bridge.world.goals, self.bridge.book.scenario.side(side))]

    def hint_question(self, decision: Decision) -> tuple[Decision, str | None]:
        ship = self.bridge.ship
        if isinstance(decision, orders.DeclareDecision) and ship.id in decision.units:
            return orders.DeclareDecision(ship.side, (ship.id,)), ship.id
        return decision, None

    def show_hint(self, given: Sequence[Order]) -> bool:
        match given:
            case [orders.Declare() as order]:
                self.bridge.select(order.unit)
                self.bridge.adopt(order)
                return True
        return False

    def _stop_waiting(self) -> None:
        if self.stage.waiting:
            self.stage.go_on()

    def _refresh(self) -> None:
        page: QWidget = self.story_page
        match decision := self.bridge.decision:
            case orders.DeclareDecision():
                (page := self.declare_page).refresh(decision)
            case orders.JoinDecision():
                (page := self.join_page).refresh(decision)
            case orders.EvadeDecision() | orders.ShieldDecision():
                (page := self.react_page).refresh(decision)
        self.flight_page.setCurrentWidget(page)
        # The window gives the keyboard to the map, which has no keys of its own.
        for each in (self.map, self.tracks):
            each.setFocusProxy(page)
        allow(self.wait, None if is_on("animate") else "Animation is off, so there are no steps to wait after.")
        if self.bridge.table.handover_to and self.open_button.isHidden():
            self._offer_open_table()

    def _offer_open_table(self) -> None:
        """On the handover screen, which is the first thing that a game master sees."""
        cover = self._window.findChild(Handover)
        if cover and isinstance(layout := cover.layout(), QBoxLayout):
            layout.insertLayout(layout.count() - 1, row(None, self.open_button, None))
            self.open_button.show()

    def prompt(self, decision: Decision) -> tuple[str, str, QWidget]:
        bridge, side, page = self.bridge, decision.side, self.flight_page
        ships = bridge.world.ships
        match decision:
            case orders.DeclareDecision():
                sides = list(dict.fromkeys(ships[unit].side for unit in bridge.drafts))
                who = "Every side" if sides[1:] else side
                advice = "Each ship has a draft: pick one to change it, or several with Ctrl. Enter"
                advice += " runs the round." if bridge.open_table else " declares for them all."
                return f"{who}: declare for round {bridge.world.time.turn}", advice, page
            case orders.JoinDecision():
                advice = "Pick an enemy to come against at long range, or stand by, or leave."
                return f"{side}: choose a dogfight for {ships[decision.unit].name}", advice, page
            case orders.EvadeDecision():
                advice = "Maneuverability is rolled anyway. Adding piloting is a reaction. Y or N."
                return f"{side}: does {ships[decision.unit].name} evade?", advice, page
            case orders.ShieldDecision():
                advice = "A shield roll is a reaction, and is made for each shot. Y or N."
                return f"{side}: does {ships[decision.unit].name} angle its shields?", advice, page
        raise TypeError(f"{type(decision).__name__} is not a decision of a chase")


COCKPIT = ChaseCockpit
