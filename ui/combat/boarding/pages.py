"""The pages of the orders dock: one to choose a role, and one to move and attack."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QPushButton, QWidget

from desktop.rules.boarding import orders
from ui.combat.boarding.attack_panel import AttackPanel
from ui.combat.boarding.battle_map import BattleMap
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.dialogs import habits_of
from ui.combat.boarding.move_panel import MovePanel
from ui.combat.keys import keys_of, tell_keys
from ui.widgets import allow, bind, button, column, holder, keyed_button, label, press, row, scrolling

_SELECTING = {"N, B": "next character, the one before", "Q, Ctrl+A": "next squad, all"}
_MOVING_KEYS = {
    "Arrows": "point",
    "T": "to an enemy",
    "G": "to a door or vehicle",
    "Enter": "go there",
    "L": "face it",
    "1–4": "gait",
    "Shift+arrows": "point 4 m on",
    "F": "keep time to fire",
    "S, K, P": "stand, kneel, lie down",
    "O, V, X": "door, vehicle, withdraw",
    **_SELECTING,
    "Space": "end the movement",
}
_ATTACKING_KEYS = {
    "Space": "attack",
    "T, W, A": "target, weapon, aim",
    "C": "tick or untick",
    "H": "all hold fire",
    "Shift+T, W, A": "the one before",
    **_SELECTING,
}


class RolePage(QWidget):
    def __init__(self, bridge: Bridge, standing_orders: Callable[[], object]) -> None:
        super().__init__()
        self._bridge = bridge
        self.mover = keyed_button(self, "Mover  M", partial(self._answer, True), "M", "Move first", "primary")
        self.counter_mover = keyed_button(self, "Counter-mover  C", partial(self._answer, False), "C", "Move last", "")
        for each in (self.mover, self.counter_mover):
            each.setMinimumHeight(32)
        self.always = QCheckBox("Do the same &every turn", self)
        facts = label(
            "The mover moves first, and fires before the enemy can move away.\n\n"
            "The counter-mover has the first shot at anyone who moves, and moves knowing where the enemy has gone."
        )
        habits = button("Standing orders…", standing_orders, "compact")
        self.setLayout(
            column(row(self.mover, self.counter_mover, spacing=3), self.always, facts, None, habits, margin=4)
        )
        self.setFocusProxy(self.mover)
        tell_keys(self, "With the initiative", {"M": "mover", "C": "counter-mover", "Alt+E": "the same every turn"})

    def _answer(self, mover: bool) -> None:
        bridge, always = self._bridge, self.always.isChecked()
        self.always.setChecked(False)
        if always and bridge.decision:
            habits = habits_of(bridge.table, bridge.decision.side)
            bridge.give(orders.SetHabits(replace(habits, initiative="mover" if mover else "counter-mover")))
        else:
            bridge.give(orders.ChooseRole(mover))


class ActPage(QWidget):
    def __init__(self, bridge: Bridge, battle_map: BattleMap, standing_orders: Callable[[], object]) -> None:
        super().__init__()
        self._bridge, self._map = bridge, battle_map
        self.finish_button = button("", bridge.finish, "primary", "Space")
        self.hold_button = button("All hold  H", lambda: bridge.give(orders.Fire()), tip="Keep the shots for later (H)")
        self.next_button = button(
            "Next  N", bridge.next_character, "compact", "One character at a time (N; B goes back)"
        )
        self.squad_button = button("Squad  Q", bridge.next_squad, "compact", "This one's squad, and then the next (Q)")
        self.all_button = button(
            "All  Ctrl+A", lambda: bridge.choose(bridge.able), "compact", "All who can act (Ctrl+A)"
        )
        self.orders_button = button("Standing orders…", standing_orders, "compact", "Role, fire and melee")
        self.who = label(role="title")
        self.moves, self.attacks = MovePanel(bridge, self), AttackPanel(bridge, self)
        tell_keys(self.moves, "Moving", _MOVING_KEYS)
        tell_keys(self.attacks, "Attacking", _ATTACKING_KEYS)
        self._body = holder(column(self.moves, self.attacks))
        area = scrolling(self._body)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top, self._choosers = (
            (self.finish_button, self.hold_button),
            (self.next_button, self.squad_button, self.all_button),
        )
        for each in top:
            each.setMinimumHeight(32)
        choosing = row(label("Select", "muted", False), *self._choosers, spacing=3)
        self.setLayout(column(row(*top, spacing=3), choosing, self.who, area, self.orders_button, margin=4, spacing=4))
        buttons: dict[str, QAbstractButton] = {"H": self.hold_button, "N": self.next_button, "Q": self.squad_button}
        buttons |= {"Ctrl+A": self.all_button, **self.moves.keys}
        keys: dict[str, Callable[[], object]] = {key: partial(self._press, each) for key, each in buttons.items()}
        for key, box in (("T", self.attacks.target), ("W", self.attacks.weapon), ("A", self.attacks.aim)):
            keys |= {key: partial(self.attacks.step, box), f"Shift+{key}": partial(self.attacks.step, box, -1)}
            box.activated.connect(lambda: battle_map.setFocus())
        keys |= {"B": partial(bridge.next_character, -1), "L": battle_map.face, "C": self._toggle_fire}
        # These mean one thing while moving, and another while attacking.
        for key, point in (
            ("T", partial(battle_map.point_to_next, True)),
            ("Shift+T", partial(battle_map.point_to_next, True, -1)),
            ("G", partial(battle_map.point_to_next, False)),
            ("Shift+G", partial(battle_map.point_to_next, False, -1)),
        ):
            keys[key] = partial(self._either, point, keys.get(key))
        keys["F"] = partial(self._either, keys["F"], bridge.finish)
        for key, act in keys.items():
            bind(self, key, act)
        # After a button, the keys are the map's again.
        for control in (self.finish_button, *buttons.values()):
            control.clicked.connect(lambda: battle_map.setFocus())
        self.attacks.list.clicked.connect(lambda: battle_map.setFocus())
        bridge.changed.connect(self._refresh)

    def _press(self, control: QAbstractButton) -> None:
        if control.isVisible() and self._bridge.able:
            press(control, self._bridge.table.refused.emit) if isinstance(control, QPushButton) else control.click()

    def _either(self, moving: Callable[[], object], attacking: Callable[[], object] | None) -> None:
        if self._bridge.moving:
            moving()
        elif attacking and self._bridge.attacking:
            attacking()

    def _toggle_fire(self) -> None:
        bridge = self._bridge
        bridge.hold(bridge.chosen, any(unit in bridge.attacks for unit in bridge.chosen))

    def _refresh(self) -> None:
        bridge, party = self._bridge, self._bridge.party
        closed = None if party else bridge.table.closed_to_orders() or "Nobody is asked to act now."
        for each in (self.finish_button, self.hold_button, self.orders_button, self._body, *self._choosers):
            allow(each, closed)
        # While the battle runs, the page keeps what it showed.
        if not party:
            return
        firing, count = isinstance(bridge.decision, orders.FireDecision), len(bridge.attacks)
        shots = f"Fire ({count})" if count else "Go on"
        self.finish_button.setText(("End movement" if bridge.moving else shots if firing else "Strike") + "  Space")
        tell_keys(self._map, *keys_of(self.moves if bridge.moving else self.attacks))
        self.hold_button.setVisible(firing)
        self.moves.setVisible(bridge.moving)
        self.attacks.setVisible(bridge.attacking)
        squads = {bridge.squad_of(unit.id) for unit in party}
        squad = f"{bridge.squad_of(party[0].id)}: " * (len(squads) == 1 and any(squads))
        self.who.setText(f"{squad}{len(party)} characters" if party[1:] else party[0].name)
