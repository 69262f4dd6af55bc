"""The orders dock during the impulses: Advance, with tabs for the helm, fire and break conditions."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from desktop.rules.impulse.onlooker import might_fire
from desktop.rules.impulse.orders import Advance, FireDecision, HaltDecision, MoveDecision
from desktop.rules.impulse.world import Until
from ui.combat.impulse.activity_panel import ActivityPanel
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.fire_panel import FirePanel
from ui.combat.impulse.fleet import coasting_alongside
from ui.combat.impulse.gunners import Discipline
from ui.combat.impulse.helm_panel import MOVES, HelmPanel
from ui.combat.impulse.pace_panel import PacePanel
from ui.combat.keys import tell_keys
from ui.focus import enter
from ui.widgets import allow, bind, button, column, named, press, row, scrolling


class FlightPage(QWidget):
    def __init__(self, bridge: Bridge, battle_map: QWidget) -> None:
        super().__init__()
        self._bridge = bridge
        self._asked: object = None
        self.advance_button = button(
            "Advance",
            partial(self._advance, "needed"),
            "primary",
            "Run until you are needed or a break condition holds (Space)",
        )
        self.step_button = button(
            "Step", partial(self._advance, "next impulse"), tip="Run to the next chance to fire (N)"
        )
        self.turn_end_button = button(
            "To turn end", partial(self._advance, "turn end"), tip="Hold fire and fly on until the turn ends (T)"
        )
        self.advance_button.setMinimumHeight(32)
        self.discipline = named(QComboBox(), "What Advance does about shots")
        self.discipline.addItems(list(Discipline))
        self.discipline.setCurrentText(bridge.gunners.discipline)
        self.discipline.setProperty(
            "tip",
            "The last two let a captain judge the shots, and pass over hits that a unit survives. "
            "Esc on the map stops the run. Missiles and batteries are still yours to use",
        )
        allow(self.discipline, None)
        self.discipline.currentTextChanged.connect(self._set_discipline)
        self.discipline.activated.connect(lambda: battle_map.setFocus())
        self.helm, self.fire, self.pace = HelmPanel(bridge), FirePanel(bridge), PacePanel(bridge)
        self.activity = ActivityPanel(bridge)
        self.tabs = QTabWidget()
        for panel, title in ((self.helm, "Helm"), (self.fire, "Fire"), (self.activity, "Launch"), (self.pace, "Stops")):
            self.tabs.addTab(scrolling(panel), title)
        buttons = row(self.advance_button, self.step_button, self.turn_end_button)
        buttons.setStretch(0, 1)
        self.setLayout(column(buttons, self.discipline, self.tabs, margin=4))
        self.discipline.setVisible(not bridge.table.hot_seat)

        self._bind_keys(battle_map)
        bridge.changed.connect(self._refresh)

    def _bind_keys(self, battle_map: QWidget) -> None:
        bridge = self._bridge
        buttons = {"N": self.step_button, "T": self.turn_end_button, "F": self.fire.fire_button}
        buttons |= {MOVES[manoeuvre][0]: each for manoeuvre, each in self.helm.move_buttons.items()}
        for key, each in buttons.items():
            bind(self, key, partial(press, each, bridge.table.refused.emit))
        for key, leaf in (("U", bridge.next_unit), ("R", bridge.next_target)):
            bind(self, key, partial(leaf, 1))
            bind(self, f"Shift+{key}", partial(leaf, -1))
        for index in range(self.tabs.count()):
            bind(self, str(index + 1), partial(self._go_to_tab, index))
            self.tabs.setTabToolTip(index, f"Key {index + 1}")
        bind(self, "H", self._hold_fire)
        bind(self, "L", self.activity.launch)
        # Space means something else in lists and boxes, so it works on the map alone.
        space = QShortcut(QKeySequence("Space"), battle_map, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(self._space)
        tell_keys(self.activity, "On the Launch tab", {"Tab": "next control", "Space": "press", "L": "launch missiles"})

    def _hold_fire(self) -> None:
        if isinstance(self._bridge.decision, FireDecision):
            self.fire.hold_button.click()

    def _space(self) -> None:
        if isinstance(self._bridge.decision, FireDecision):
            self._bridge.table.refused.emit("Press F to fire the ticked weapons, or H to hold fire.")
        else:
            self.advance_button.click()

    def _go_to_tab(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        if not enter((self.helm, self.fire, self.activity, self.pace)[index]):
            self.tabs.setFocus()

    def _set_discipline(self, words: str) -> None:
        self._bridge.gunners.discipline = Discipline(words)

    def _advance(self, until: Until) -> None:
        bridge = self._bridge
        if decision := bridge.decision:
            together = isinstance(decision, MoveDecision) and decision.unit in bridge.group and until != "next impulse"
            others = coasting_alongside(bridge) if together else ()
            onward = bridge.gunners.onward() if until == "needed" else Advance(until)
            bridge.table.give_all([*others, onward], decision.side)

    def _refresh(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        refusal = None
        if not isinstance(decision, MoveDecision | HaltDecision):
            refusal = bridge.table.closed_to_orders() or "Fire or hold fire first."
        for each in (self.advance_button, self.step_button, self.turn_end_button):
            allow(each, refusal)
        if decision and (asked := (decision, bridge.world.time)) != self._asked:
            self._asked = asked
            halted = isinstance(decision, HaltDecision) and decision.fire_step
            firing = halted and any(might_fire(bridge.book, bridge.world, side) for side in bridge.table.game.humans)
            self.tabs.setCurrentIndex(int(firing or isinstance(decision, FireDecision)))
