"""What remains to be done this turn, and the button that moves the campaign on."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from desktop.battle.records import IllegalOrder
from desktop.campaign.orders import EndOrders
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.to_do import Task, to_do
from ui.campaign.council import ONLOOKER, Council, Topic
from ui.campaign.parts import Page, beside, card
from ui.home.cards import Card
from ui.widgets import Item, allow, button, column, confirm, label, named, row, set_role

_TOPICS: dict[str, Topic] = {
    "buy": "system",
    "threat": "system",
    "move": "fleet",
    "choose": "battle",
    "battle": "battle",
}
_GROUPS = {
    "Encounters": ("choose", "battle"),
    "Refits": ("repair", "rearm", "recruit"),
    "Threats": ("threat",),
    "Fleets": ("move",),
    "Purchases": ("buy", "craft"),
}
_MOST_IN_A_GROUP = 12


class TaskCard(Card):
    def __init__(self, council: Council, task: Task, *controls: QWidget) -> None:
        super().__init__(task.text)
        self.task = task
        self.setLayout(row(label(task.text), *controls, self.delete_button, margin=7))
        self.delete_button.hide()
        self.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self.chosen.connect(lambda: council.pick(_TOPICS.get(task.kind, "ship"), task.subject))


class Checklist(Page):
    def __init__(self, council: Council) -> None:
        super().__init__(council, "To do this turn")

    def build(self) -> list[Item]:
        view = self.council.view
        if view.ending:
            return [label(view.ending.headline, "heading"), label(view.ending.reason), None]
        if view.faction in (GAME_MASTER, ONLOOKER):
            watching = "The computer plays every faction that is left."
            return [label("You see every faction's secrets." if self.council.mastering else watching, "muted"), None]
        if self.council.taking_leave:
            out = label(f"{view.faction} is out", "heading")
            return [out, label("It has no system and no ship. The report tells how, and the war goes on."), None]
        tasks, items = to_do(view), list[Item]()
        for title, kinds in _GROUPS.items():
            if group := [task for task in tasks if task.kind in kinds]:
                items += [
                    beside(label(title, "muted"), *self._all_at_once(group)),
                    *map(self._card, group[:_MOST_IN_A_GROUP]),
                ]
                if more := len(group[_MOST_IN_A_GROUP:]):
                    items.append(label(f"…and {more} more.", "muted"))
        items += [label(task.text, "muted") for task in tasks if task.kind == "wait"]
        if view.may_order:
            advice = "All of this is advice: go on when you are ready." if items else "✓ Nothing is left to do."
            items.append(label(advice, "muted"))
        return [*items, None, self._aim()]

    def _all_at_once(self, tasks: list[Task]) -> list[QWidget]:
        council, given = self.council, [task.order for task in tasks if task.order]
        if len(given) < 2:
            return []
        made = named(button("Do all", lambda: council.give(*given), "compact"), "Do every refit")
        try:
            after = council.game.campaign.rule_on(given, council.viewer).state.factions[council.viewer]
        except IllegalOrder:
            allow(made, "There are too few points for all of them.")
        else:
            made.setText(f"Do all · {council.view.treasury - after.treasury}")
            allow(made, council.closed_to_orders())
        return [made]

    def _card(self, task: Task) -> TaskCard:
        if task.order is None:
            return TaskCard(self.council, task)
        return TaskCard(
            self.council, task, self.order_button(task.kind.capitalize(), task.order, f"Do it: {task.text}")
        )

    def _aim(self) -> QWidget:
        view, plan = self.council.view, self.council.game.charter.plan
        if plan.sector is None:
            return label("Points that you do not spend are kept for later battles.", "muted")
        whole = sum(system.income for system in plan.sector.systems)
        needed = -(-whole * plan.winning_share // 100)
        bar = named(QProgressBar(maximum=max(1, needed), textVisible=False), "Income towards victory")
        bar.setValue(min(needed, view.accounts.taxes))
        bar.setFixedHeight(8)
        aim = f"Hold systems that pay {needed}, or every home, or lead after turn {plan.turn_limit}."
        figures = label(f"{view.accounts.taxes} of {needed}", wrap=False)
        return card(beside(label("Victory", "heading"), figures), bar, label(aim, "muted"))


class _SingleClick(QPushButton):
    """A double click would end two turns."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class TurnPanel(QWidget):
    def __init__(self, council: Council) -> None:
        super().__init__()
        self._council = council
        self.checklist, self.heading, self.waiting = Checklist(council), label(role="title"), label(role="muted")
        self.bar = named(QProgressBar(), "The captains' progress")
        self.cancel_button = button("Cancel", council.captains.cancel, tip="Stop the captains. Nothing is changed")
        self._progress = card(self.waiting, row(self.bar, self.cancel_button))
        self.go_button = _SingleClick()
        self.go_button.clicked.connect(self.go)
        self.go_button.setMinimumHeight(40)
        self.setLayout(column(self.heading, self.checklist, self._progress, self.go_button, spacing=4))
        council.changed.connect(self._refresh)
        council.captains.progressed.connect(self._show_progress)

    def refusal(self) -> str | None:
        mastering = "Stop looking at every faction's secrets first." if self._council.mastering else None
        return self._council.closed_to_orders() or mastering

    def go(self) -> None:
        council, view = self._council, self._council.view
        if self.refusal():
            return
        if council.taking_leave:
            council.take_leave()
        elif view.may_order:
            council.give(EndOrders())
        elif view.encounters and council.game.humans:
            others = ", the other players' too" * (len(council.game.humans) > 1)
            question = f"Your fleets stand and fight, and the captains fight all of this turn's battles{others}."
            if any(each.boarding and each.to_choose for each in view.encounters.values()):
                question += " A crippled ship is boarded if the numbers favour your troops."
            confirm(self, question, "Resolve the rest", council.resolve_the_rest)
        else:
            council.resolve_the_rest()

    def _refresh(self) -> None:
        view = self._council.view
        if self._council.taking_leave:
            text, tip = "Hand the screen on", "The other players go on without you"
        elif view.may_order:
            text, tip = "To battle" if view.chapter else "End turn", "Your orders are carried out (Ctrl+Enter)"
        elif view.phase == "battles":
            text, tip = "Resolve the rest", "Stand and fight, and let the captains fight every battle that is left"
        else:
            text, tip = "Next turn", "Let the computer play"
        boarding = any(each.boarding for each in view.encounters.values())
        mission = "After the battle" if boarding else "Before the battle"
        self.heading.setText("The end" if view.ending else mission if view.chapter else "This turn")
        self.go_button.setText(text)
        set_role(self.go_button, "" if view.encounters else "primary")
        self.go_button.setProperty("tip", tip)
        self.go_button.setVisible(not view.ending)
        allow(self.go_button, self.refusal())
        self._show_progress()

    def _show_progress(self) -> None:
        council, captains = self._council, self._council.captains
        self._progress.setVisible(captains.encounter is not None)
        known = council.view.encounters.get(captains.encounter or "")
        # How long a secret battle lasts is a secret too.
        turn, limit = captains.progress if known and captains.progress else (0, 0)
        self.waiting.setText(f"The captains are fighting: {known.title}" if known else "A battle is raging elsewhere…")
        self.bar.setRange(0, limit)
        self.bar.setValue(turn)
        self.bar.setFormat("Turn %v of at most %m")
