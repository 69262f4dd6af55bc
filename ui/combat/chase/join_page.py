"""A ship in no dogfight joins one, stands by or leaves."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from desktop.battle.records import Order
from desktop.rules.chase.dogfights import drawn_from
from desktop.rules.chase.orders import Join, JoinDecision, Leave
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import keyed, space_presses
from ui.combat.chase.words import hurts
from ui.widgets import allow, column, label, named, row


class JoinPage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._asked: JoinDecision | None = None
        self._shown: object = None
        self.name, self.advice = label(role="title"), label(role="muted")
        self.targets = named(QListWidget(self), "Enemy to take on")
        self.targets.setWordWrap(True)
        self.targets.setSpacing(3)
        self.targets.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.targets.itemDoubleClicked.connect(lambda: self._join())
        self.setFocusProxy(self.targets)
        self.join_button = keyed(self, "Join at long range", "Return", self._join, "Take on this enemy", "primary")
        space_presses(self.join_button, self.targets)
        self.stand_by_button = keyed(self, "Stand by", "B", self._stand_by, "Stay out of it for a round")
        self.leave_button = keyed(self, "Leave the battle", "L", self._leave, "For good")
        others = row(self.stand_by_button, self.leave_button)
        self.setLayout(column(self.name, self.targets, self.advice, self.join_button, others, margin=8))
        bridge.picked.connect(self._pick)

    def refresh(self, asked: JoinDecision) -> None:
        world = self._bridge.world
        if (asked, world) == self._shown:
            return
        self._asked, self._shown = asked, (asked, world)
        self.name.setText(f"{world.ships[asked.unit].name} is in no dogfight")
        self.targets.clear()
        for unit in asked.targets:
            QListWidgetItem(self._describe(unit), self.targets)
        advice = self._bridge.advice(asked)
        target = advice.target if isinstance(advice, Join) else None
        self.targets.setCurrentRow(asked.targets.index(target) if target else 0)
        would = (
            "leave" if isinstance(advice, Leave) else f"take on {world.ships[target].name}" if target else "stand by"
        )
        self.advice.setText(f"Suggested: {would}.")
        allow(self.join_button, None if asked.targets else "There is no enemy that it can catch.")
        allow(self.leave_button, None if asked.may_leave else f"{asked.side} may not leave this battle.")

    def _describe(self, unit: str) -> str:
        world = self._bridge.world
        ship, foes = world.ships[unit], ", ".join(world.ships[foe].name for foe in world.opponents(unit))
        doing = f"Draws it off {foes}" if drawn_from(world, unit) else f"Fighting {foes}" if foes else "In no dogfight"
        return f"{ship.name}\n{', '.join((ship.craft.name, *hurts(ship)))}\n{doing}"

    def _pick(self, unit: str) -> None:
        if self._asked and unit in self._asked.targets:
            self.targets.setCurrentRow(self._asked.targets.index(unit))

    def _join(self) -> None:
        if self._asked:
            self._give(Join(self._asked.unit, self._asked.targets[max(0, self.targets.currentRow())]))

    def _stand_by(self) -> None:
        if self._asked:
            self._give(Join(self._asked.unit, None))

    def _leave(self) -> None:
        if self._asked:
            self._give(Leave(self._asked.unit))

    def _give(self, order: Order) -> None:
        self._bridge.table.give(order, self._asked.side if self._asked else None)
