"""Choosing the box or shield that takes a hit, for players who ask to."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from desktop.battle.records import Order
from desktop.rules.impulse.damage import box_label
from desktop.rules.impulse.orders import BoxDecision, PickBox, PickOwnDamage, PickShield, ShieldDecision
from ship_sheets.design import Mount
from ship_sheets.layout import Box
from ui.combat.impulse.bridge import Bridge
from ui.combat.keys import tell_keys
from ui.widgets import bind, button, column, empty, literal


class DamagePage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._options = column()
        self.buttons: list[QPushButton] = []
        automatic = button("Choose for me from now on", partial(self._give, PickOwnDamage(False)))
        self.setLayout(column(self._options, None, automatic, margin=8))
        for index in range(9):
            bind(self, str(index + 1), partial(self._pick, index))
        tell_keys(self, "Taking a hit", {"1–9": "that choice", "↑, ↓": "choose", "Space": "take it"})
        bridge.changed.connect(self._refresh)

    def _pick(self, index: int) -> None:
        for each in self.buttons[index : index + 1]:
            each.click()

    def pick_on_sheet(self, box: Box) -> None:
        decision = self._bridge.decision
        if isinstance(decision, BoxDecision | ShieldDecision) and decision.unit == self._bridge.selected:
            part = box.part
            self._give(
                PickShield(part)
                if isinstance(part, int)
                else PickBox(part.id if isinstance(part, Mount) else part.value)
            )

    def _give(self, order: Order) -> None:
        if decision := self._bridge.decision:
            self._bridge.table.give(order, decision.side)

    def _refresh(self) -> None:
        decision, choices = self._bridge.decision, dict[str, Order]()
        if isinstance(decision, BoxDecision):
            ship = self._bridge.world.ships[decision.unit]
            choices = {box_label(self._bridge.book, ship, box): PickBox(box) for box in decision.options}
        elif isinstance(decision, ShieldDecision):
            up = self._bridge.world.ships[decision.unit].shields_up
            choices = {f"shield {shield} ({up[shield - 1]} boxes)": PickShield(shield) for shield in decision.options}
        self.setFocusProxy(None)  # type: ignore[arg-type]
        empty(self._options)
        self.buttons = [
            button(literal(text[0].upper() + text[1:]), partial(self._give, order), tip=f"Key {number}" * (number < 10))
            for number, (text, order) in enumerate(choices.items(), 1)
        ]
        for each in self.buttons:
            self._options.addWidget(each)
        if self.buttons:
            self.setFocusProxy(self.buttons[0])
