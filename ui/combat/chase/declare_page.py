"""The piloting segment. Every ship starts with a draft, so a round can be one key."""

from dataclasses import replace
from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.phrases import counted
from desktop.rules.chase import codes
from desktop.rules.chase.narration import declaration_text
from desktop.rules.chase.orders import DeclareDecision, SetReactions
from desktop.rules.chase.world import Habit, Ship
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import choice, cycle, keyed, mirror, offer, space_presses
from ui.combat.chase.guns_panel import GunsPanel
from ui.combat.chase.helm_panel import HelmPanel
from ui.widgets import allow, bind, button, column, holder, label, named, row, scrolling


class DeclarePage(QWidget):
    def __init__(self, bridge: Bridge, open_table: QAction) -> None:
        super().__init__()
        self._bridge = bridge
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.name, self.place, self.idle = label(role="title", wrap=False), label(role="muted", wrap=False), label()
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.previous = named(button("▲", lambda: bridge.step(-1), "compact", "The ship before (Up)"), "Previous ship")
        self.next = named(keyed(self, "▼", "N", lambda: bridge.step(1), "The next ship", "compact"), "Next ship")
        self.helm, self.guns = HelmPanel(bridge, self), GunsPanel(bridge, self)
        self.evade = choice(self, "Add piloting to evasion", partial(self._react, "evade"))
        self.shields = choice(self, "Angle the shields", partial(self._react, "shields"))
        self.evade.setProperty("tip", "Whether the pilot adds piloting when fired on, for 1D off later rolls (V)")
        self.shields.setProperty("tip", "Whether to roll shields against each shot, for 1D off later rolls (D)")
        bind(self, "V", lambda: cycle(self.evade))
        bind(self, "D", lambda: cycle(self.shields))
        self._reactions = holder(row(self.evade, self.shields, spacing=4))

        self.suggest_button = keyed(
            self, "Suggest", "S", lambda: bridge.suggest(bridge.chosen()), "What the captain would declare", "compact"
        )
        self.repeat_button = keyed(
            self, "As last round", "L", lambda: bridge.repeat(bridge.chosen()), "Declare the same again", "compact"
        )
        self.copy_button = keyed(
            self, "Same for all", "A", self._copy, "Give the side's other ships this declaration", "compact"
        )
        self.suggest_all_button = keyed(
            self, "Suggest all", "Shift+S", lambda: bridge.suggest(list(bridge.drafts)), "For every ship", "compact"
        )
        self.declare_button = keyed(self, "", "Return", bridge.declare, "Give every ship's declaration", "primary")
        space_presses(self.declare_button, self)
        bind(self, "Ctrl+Return", self.declare_button.click)
        self.open_table = mirror(open_table, self)
        self.open_table.setVisible(bridge.table.hot_seat)
        for each in (self.previous, self.next):
            each.setFixedWidth(28)
        body = scrolling(holder(column(self.idle, self.helm, self.guns, None, spacing=8)))
        body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        finish = row(self.suggest_all_button, self.declare_button, spacing=4)
        finish.setStretch(1, 1)
        layout = column(
            row(self.name, self.place, self.previous, self.next, spacing=4),
            body,
            self.guns.odds,
            self._reactions,
            row(self.suggest_button, self.repeat_button, self.copy_button, spacing=4),
            finish,
            self.open_table,
            margin=6,
            spacing=5,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self._bridge.step(step)
        else:
            super().keyPressEvent(event)

    def _wingmen(self) -> list[str]:
        bridge = self._bridge
        return [u for u in bridge.drafts if u != bridge.selected and bridge.world.ships[u].side == bridge.ship.side]

    def _copy(self) -> None:
        self._bridge.copy(self._bridge.drafts[self._bridge.selected], self._wingmen())

    def _react(self, reaction: str, habit: Habit) -> None:
        bridge, side = self._bridge, self._bridge.ship.side
        ships = (ship for ship in map(bridge.world.ships.__getitem__, bridge.group) if ship.side == side)
        orders = [SetReactions(replace(ship.reactions, **{reaction: habit}), ship.id) for ship in ships]
        bridge.table.give_all(orders, side)

    def refresh(self, decision: DeclareDecision) -> None:
        bridge, ship, units = self._bridge, self._bridge.ship, list(self._bridge.drafts)
        idle = None if ship.id in units else self._why_idle(ship)
        others = 0 if idle else len(bridge.chosen()) - 1
        self.name.setText(ship.name + f" and {others} more" * bool(others))
        self.place.setText("" if idle else f"{units.index(ship.id) + 1} of {len(units)}")
        self.idle.setText(idle or "")
        self.idle.setVisible(bool(idle))
        for panel in (self.helm, self.guns, self.guns.odds):
            panel.setVisible(not idle)
        if not idle:
            self.helm.refresh()
            self.guns.refresh()
        self._show_reactions(ship)
        for each in (self.previous, self.next):
            allow(each, "No other ship is to declare." if units == [ship.id] else None)
        allow(self.suggest_button, idle)
        allow(self.repeat_button, idle or (None if ship.id in bridge.last else f"{ship.name} is new to this dogfight."))
        allow(self.copy_button, idle or (None if self._wingmen() else f"No other ship of {ship.side} is to declare."))
        count = counted(len(decision.units), "ship")
        self.declare_button.setText("Run the round" if bridge.open_table else f"Declare for {count}")

    def _show_reactions(self, ship: Ship) -> None:
        own = ship.active and self._bridge.knows(ship)
        self._reactions.setVisible(own)
        for box, name, habit in (
            (self.evade, "Evade", ship.reactions.evade),
            (self.shields, "Shields", ship.reactions.shields),
        ):
            offer(box, ((f"{name}: {each}", each) for each in get_args(Habit)), habit)
        allow(self.evade, None)
        allow(self.shields, None if codes.shield_code(ship) else f"{ship.name} has no shields.")

    def _why_idle(self, ship: Ship) -> str:
        bridge = self._bridge
        if not ship.active:
            return f"{ship.name} is not in the battle."
        if not bridge.knows(ship):
            return f"{ship.name} is of {ship.side}, which declares in secret."
        if ship.declaration:
            said = declaration_text(bridge.table.view.setup, ship.id, ship.declaration)
            return f"{ship.name} has declared: it {said}. Undo takes that back."
        if not bridge.world.opponents(ship.id):
            return f"{ship.name} is in no dogfight this round."
        return f"{codes.why_no_speed(ship)}, so it has nothing to declare."
