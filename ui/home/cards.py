"""The cards of the home screen."""

from collections.abc import Mapping
from datetime import datetime

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop.battle.records import HUMAN
from desktop.database.battles import BattleSummary
from desktop.database.campaign_index import CampaignSummary
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import RULE_FACTS, facts_of, has_altitude
from desktop.scenario.scenario import Scenario
from ui.focus import ARROWS, give_keys, nearest
from ui.home.commands import Shelves
from ui.home.thumbnail import Thumbnail
from ui.widgets import button, column, holder, label, named, row


class Card(QFrame):
    chosen = Signal()
    deleted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setProperty("clickable", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(name)
        self.delete_button = named(button("✕", self.deleted.emit, "compact", "Delete"), f"Delete {name}")
        self.delete_button.setFixedWidth(28)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit()
        elif way := ARROWS.get(Qt.Key(event.key())):
            give_keys(nearest(self, self.window().findChildren(Card), way))
        else:
            super().keyPressEvent(event)


class DocumentCard(Card):
    """A scenario, a map or a campaign's plan."""

    edited = Signal()

    def __init__(
        self, document_id: str, name: str, picture: QWidget, about: str, facts: str, stock: bool, rules: str = ""
    ) -> None:
        super().__init__(name)
        self.document_id = document_id
        self.edit_button = button("Edit a copy" if stock else "Edit", self.edited.emit, "compact")
        # Hidden and not left out: a widget with no parent is freed by whichever thread next collects garbage.
        footing = row(label(facts, "muted"), self.edit_button, self.delete_button)
        if stock:
            self.delete_button.hide()
        footing.setStretch(0, 100)
        heading = row(label(name, "heading"), label(rules, "muted", wrap=False))
        heading.setStretch(0, 1)
        self.setLayout(column(picture, heading, label(about), None, footing, margin=9, spacing=4))


def scenario_card(scenario: Scenario, shelves: Shelves) -> DocumentCard:
    rules = facts_of(scenario.rules)
    teams: dict[str, list[str]] = {}
    for side in scenario.sides:
        teams.setdefault(side.team, []).append(f"{side.budget} points" if side.budget else str(len(side.units)))
    forces = " v ".join(map("+".join, teams.values()))
    length = f"{scenario.turn_limit} {rules.turn}{'s' * (scenario.turn_limit != 1)}"
    facts = " · ".join((forces, length, *["altitude"] * has_altitude(scenario)))
    facts += f"\nLopsided: {scenario.lopsided}" * bool(scenario.lopsided)
    picture = Thumbnail(scenario, shelves.outlines, 136)
    return DocumentCard(
        scenario.id, scenario.name, picture, scenario.summary, facts, scenario.id in shelves.stock, rules.title
    )


def group_heading(rules: str | None) -> QWidget:
    """Above the stock scenarios of a rule set, or with none, above the player's own."""
    title, about = (f"{facts_of(rules).title} rules", facts_of(rules).about) if rules else ("Your scenarios", "")
    words = row(label(title, "heading", wrap=False), label(about, "muted"), spacing=10)
    words.setStretch(1, 1)
    return holder(words)


def map_card(plan: Map) -> DocumentCard:
    picture = Thumbnail(Scenario("", "", "", plan, (), 1), {}, 110)
    facts = f"{plan.columns} × {plan.rows} {'hexes' if plan.kind == 'hex' else plan.unit}"
    return DocumentCard(plan.id, plan.name, picture, "", facts, stock=False)


class _GameCard(Card):
    def describe(self, name: str, state: str, who: str, played_at: datetime) -> None:
        when = played_at.astimezone().strftime("%d %b %Y, %H:%M")
        words = column(label(name, "heading"), label(state), label(f"{who} · {when}", "muted"), spacing=2)
        self.setLayout(row(words, column(self.delete_button, None), margin=10))


def _who(players: Mapping[str, str], nobody: str) -> str:
    humans = [side for side, player in players.items() if player == HUMAN]
    return "Hot seat" if humans[1:] else f"You are {humans[0]}" if humans else nobody


class CampaignCard(_GameCard):
    def __init__(self, campaign: CampaignSummary) -> None:
        super().__init__(campaign.name)
        state = f"Campaign · {campaign.result or f'turn {campaign.turn}'}"
        self.describe(campaign.name, state, _who(campaign.players, "Computer admirals"), campaign.played_at)


class BattleCard(_GameCard):
    def __init__(self, battle: BattleSummary) -> None:
        super().__init__(battle.name)
        who = "At the table" if battle.rules not in RULE_FACTS else _who(battle.players, "Computer captains")
        when = facts_of(battle.rules).when(*battle.time)
        state = battle.result or f"{when[:1].upper()}{when[1:]}"
        if battle.rules in RULE_FACTS:
            state += f" · {facts_of(battle.rules).title} rules"
        self.describe(battle.name, state, who, battle.played_at)
