"""The orders dock during the actions: fly, fire or wait, one ship at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.rules.dogfight import orders
from ui.combat.dogfight.bridge import Bridge, Intent
from ui.combat.dogfight.fire_panel import FirePanel
from ui.combat.dogfight.helm_panel import HelmPanel
from ui.widgets import allow, bind, button, column, holder, label, row, scrolling, set_role


class ActPage(QWidget):
    def __init__(self, bridge: Bridge, battle_map: QWidget, standing_orders: Callable[[], object]) -> None:
        super().__init__()
        self._bridge = bridge
        tips: dict[Intent, str] = {
            "fly": "Fly to the ghost (M, or double-click it)",
            "fire": "Fire the ticked guns (F, or double-click the target)",
            "wait": "This ship does no more in this action (P)",
        }
        self.buttons = {
            intent: button(intent.capitalize(), partial(bridge.act, intent), tip=tip) for intent, tip in tips.items()
        }
        self.suggest_button = button("Suggest", bridge.suggest, tip="Set up what the captain would do (G)")
        self.next_button = button("Next ship", bridge.next_ship, "compact", "Act with another ship first (N)")
        self.hold_button = button(
            "All hold course",
            lambda: bridge.give(orders.Pass(fly_on=True)),
            "compact",
            "End this action: ships that must move fly straight on, and nobody fires (H)",
        )
        self.orders_button = button("Standing orders…", standing_orders, "compact", "Dodges, points and initiative")
        self.helm, self.fire = HelmPanel(bridge, self), FirePanel(bridge, self)
        self._move_title, self._fire_title = label("Move", "title"), label("Fire", "title")
        self._body = holder(column(self._move_title, self.helm, self._fire_title, self.fire, None, spacing=3))
        area = scrolling(self._body)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top, bottom = (
            (*self.buttons.values(), self.suggest_button),
            (self.next_button, self.hold_button, self.orders_button),
        )
        for each in top:
            each.setMinimumHeight(32)
        self.setLayout(column(row(*top, spacing=3), area, row(*bottom, spacing=3), margin=4))
        # After a button, the keys steer again.
        for control in (*top, self.next_button, self.hold_button, *self.helm.speeds, self.helm.overshoot):
            control.clicked.connect(lambda: battle_map.setFocus())
        keys: dict[str, Callable[[], object]] = {
            "M": partial(bridge.act, "fly"),
            "F": partial(bridge.act, "fire"),
            "P": partial(bridge.act, "wait"),
            "G": self.suggest_button.click,
            "N": self.next_button.click,
            "H": self.hold_button.click,
            "O": self.helm.overshoot.click,
            "T": self.fire.next_target,
        }
        keys |= {str(index + 1): partial(self.fire.toggle_gun, index) for index in range(9)}
        for key, act in keys.items():
            bind(self, key, act)
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._refresh)

    def _refresh(self) -> None:
        bridge, volley = self._bridge, self._bridge.volley
        for intent, each in self.buttons.items():
            allow(each, bridge.refusal(intent))
            set_role(each, "primary" if intent == bridge.intent else "")
        closed = None if volley else bridge.refusal("wait")
        for other in (self.suggest_button, self.hold_button, self.orders_button, self._body):
            allow(other, closed)
        allow(self.next_button, closed or (None if bridge.able()[1:] else "No other ship of this side can act now."))
        # While the battle runs, the page keeps what it showed.
        if volley:
            for part in (self._move_title, self.helm):
                part.setVisible(bridge.draft is not None)
            if bridge.draft:
                self.helm.show_draft(bridge.draft)
            guns = list(volley.ship.craft.guns.values())
            left = volley.ship.condition.rounds_left(guns[0]) if guns else None
            one_gun = f" {guns[0].name}{f', {left} left' * (left is not None)}" if len(guns) == 1 else ""
            self._fire_title.setText(f"Fire{one_gun}{' from here' * bool(bridge.draft)}")
            self.fire.show_volley(volley)
