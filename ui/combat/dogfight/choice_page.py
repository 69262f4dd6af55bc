"""The questions with two answers: first or last, a reaction dodge, and a Character Point."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.battle.records import Decision, Order
from desktop.dice import odds
from desktop.rules.dogfight import events, gunnery, orders, preview
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.habits import habits_of
from ui.combat.dogfight.shot_view import ShotView
from ui.combat.dogfight.words import percent
from ui.combat.keys import tell_keys
from ui.widgets import bind, button, column, holder, label, row, scrolling, set_role


class ChoicePage(QWidget):
    """The captain's answer is the one that is lit, and that Space gives."""

    def __init__(self, bridge: Bridge, standing_orders: Callable[[], object]) -> None:
        super().__init__()
        self._bridge = bridge
        self._asked: object = None
        self._answers: tuple[Order, ...] = ()
        self.yes_button, self.no_button = (button("", partial(self._answer, index)) for index in range(2))
        for each in (self.yes_button, self.no_button):
            each.setMinimumHeight(32)
        bind(self, "Y", self.yes_button.click)
        bind(self, "N", self.no_button.click)
        tell_keys(self, "Asked to choose", {"Space": "lit button", "Y": "first answer", "N": "second answer"})
        self.always = QCheckBox("Do the same every round", self)
        self.facts, self.advice, self.odds = label(), label(role="muted"), ShotView(self)
        body = scrolling(holder(column(self.facts, self.odds, self.advice, None)))
        answers = row(self.yes_button, self.no_button, spacing=3)
        self.setLayout(
            column(answers, self.always, body, button("Standing orders…", standing_orders, "compact"), margin=4)
        )

    def ask(self, decision: Decision) -> None:
        bridge = self._bridge
        self.odds.hide()
        self.always.setVisible(isinstance(decision, orders.InitiativeDecision))
        match decision:
            case orders.DodgeDecision(_, shot):
                self._offer("Dodge", "Hold steady", orders.ReactionDodge)
                self.odds.show_shot(bridge.book, bridge.world, shot)
                self.facts.setText(
                    f"A dodge rolls {gunnery.reaction_code(bridge.world.ships[shot.target])}, and replaces the range "
                    "difficulty for the rest of the round, even if it is lower. It costs the pilot 1D from then on."
                )
            case orders.PointDecision():
                self._offer("Spend a point", "Keep it", orders.SpendPoint)
                self.facts.setText("\n\n".join(self._point_facts(decision)))
            case _:
                self._offer("Go first", "Go last", orders.GoFirst)
                self.facts.setText(
                    "First, you fire before the enemy can move away or fire back.\n\n"
                    "Last, you hear what the enemy declares, and move knowing where it has gone."
                )
        advised = self.yes_button if bridge.captains_order(decision) == self._answers[0] else self.no_button
        for each in (self.yes_button, self.no_button):
            set_role(each, "primary" if each is advised else "")
        self.advice.setText(f"The captain's choice: {advised.text().lower()}.")
        if (asked := (decision, bridge.world.time)) != self._asked:
            self._asked = asked
            self.always.setChecked(False)
        self.setFocusProxy(advised)

    def _offer(self, yes: str, no: str, order: Callable[[bool], Order]) -> None:
        self._answers = order(True), order(False)
        self.yes_button.setText(yes)
        self.no_button.setText(no)

    def _point_facts(self, asked: orders.PointDecision) -> Iterator[str]:
        book, world, battle = self._bridge.book, self._bridge.world, self._bridge.table.battle
        ship, counts = world.ships[asked.unit], range(1, min(2, asked.points) + 1)
        rolled = next(event for event in reversed(battle.events) if isinstance(event, events.Rolled))
        yield battle.describe(rolled).text + f" With points it is {asked.total}." * (asked.total != rolled.roll.total)
        for aim in (aim for aim in asked.aims if aim.amount > asked.total and not asked.shot):
            chances = (f"{percent(odds.points_reach(aim.amount - asked.total, n))} with {_points(n)}" for n in counts)
            yield f"To {aim.name} takes {aim.amount}: {', '.join(chances)}."
        if asked.shot:
            now, *later = (preview.hit_past_dodge(book, world, asked.shot, asked.total, n) for n in (0, *counts))
            chances = (f"{percent(chance)} with {_points(n)}" for n, chance in enumerate(later, 1))
            yield f"The chance of being hit is {percent(now)} now, {', '.join(chances)}."
        elif not asked.aims:
            yield "A point adds a die, 4.2 on average, to the difficulty of every shot at the ship this round."
        left = ship.condition.points_left(ship.craft, asked.character)
        who = ship.craft.characters[asked.character].name
        yield f"{who} has {_points(left)} left, and may spend {asked.points} more on this roll."

    def _answer(self, index: int) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        if isinstance(decision, orders.InitiativeDecision) and self.always.isChecked():
            habits = habits_of(bridge.table, decision.side)
            bridge.give(orders.SetHabits(replace(habits, initiative="last" if index else "first")))
        else:
            bridge.give(self._answers[index])


def _points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"
