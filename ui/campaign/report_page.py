"""What has happened since the viewer last gave orders."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.campaign import events
from desktop.campaign.events import Event
from desktop.campaign.state import GAME_MASTER
from ui.campaign.council import Council
from ui.campaign.parts import Page, card, event_label
from ui.campaign.words import by_seniority
from ui.widgets import Item, allow, button, label, named, row

# What the viewer ordered itself, and has no need to be told.
_ROUTINE = (events.TurnBegan, events.LaidDown, events.Met, events.Ended)
_AFTERMATH = (events.Served, events.Lost, events.OfficerHit, events.Promoted, events.Bled, events.PrizeTaken)
_MOST_LINES = 80


def _weight(event: Event) -> tuple[bool, ...]:
    """A ship's loss is told before what became of its officer."""
    return not isinstance(event, events.Lost), event.tone != "alert", event.tone == "detail"


def _nothing(event: Event) -> bool:
    return isinstance(event, events.Paid) and not (event.income or event.upkeep)


class ReportPage(Page):
    def __init__(self, council: Council, replay: Callable[[int], object]) -> None:
        super().__init__(council, "Report")
        self._replay = replay

    def build(self) -> list[Item]:
        council, view = self.council, self.council.view
        plan, first = council.game.charter.plan, view.turn - (view.phase == "orders" or council.taking_leave)
        items: list[Item] = []
        if view.ending:
            items += [label(view.ending.headline, "title"), label(view.ending.reason)]
        elif view.turn == 1 and view.phase == "orders":
            own = next((each.description for each in plan.factions if each.name == view.faction), "")
            story = plan.briefing or plan.summary, own
            items += [label(plan.name, "title"), *map(label, filter(None, story))]
        if plan.sector and (view.turn == 1 or view.ending):
            items.append(card(*(self.banner(each.name, each.name + self._role(each.name)) for each in view.factions)))
        journal = council.game.journal(council.viewer, range(max(1, first), view.turn + 1))
        for turn in range(view.turn, max(1, first) - 1, -1):
            news = [event for event in journal if event.turn == turn and not isinstance(event, _ROUTINE)]
            # What came with the start of the last turn was told then.
            told = (events.Paid, events.Commissioned, events.WentBroke) if turn < view.turn else ()
            if lines := self._lines([event for event in news if not isinstance(event, told) and not _nothing(event)]):
                items += [label(f"{'Battle' if view.chapter else 'Turn'} {turn}", "heading"), *lines]
        if view.chapter and view.turn == 1 and view.may_order:
            items.append(card(*map(self.ship_row, by_seniority(view, view.ships.values()))))
        return [*items, None]

    def _role(self, faction: str) -> str:
        council = self.council
        return " (you)" if faction == council.viewer else "" if faction in council.game.humans else " (computer)"

    def _lines(self, news: list[Event]) -> list[Item]:
        """Each battle with what came of it, then the rest with the weightiest first."""
        battles: list[list[Event]] = []
        rest: list[Event] = []
        in_battle = False
        for event in news:
            if isinstance(event, events.Fought):
                battles.append([])
            in_battle = isinstance(event, events.Fought) or (in_battle and isinstance(event, _AFTERMATH))
            (battles[-1] if in_battle else rest).append(event)
        rest.sort(key=lambda event: event.tone == "detail")
        more = [label("The rest is under History.", "muted")] if rest[_MOST_LINES:] else []
        return [*map(self._battle, reversed(battles)), *map(event_label, rest[:_MOST_LINES]), *more]

    def _battle(self, told: list[Event]) -> QWidget:
        fought, *aftermath = told
        assert isinstance(fought, events.Fought)
        items: list[Item] = [label(fought.headline, "title"), label(f"{fought.title}, {fought.how}.", "muted")]
        for event in sorted(aftermath, key=_weight):
            if not isinstance(event, events.Served) or (event.fate != "destroyed" and (event.damage or event.kills)):
                # Red is for the viewer's own losses.
                theirs = isinstance(event, events.Lost) and self.council.viewer not in (GAME_MASTER, event.faction)
                items.append(
                    event_label(event, event.text.replace(f" fought in “{fought.title}”", ""), "plain" * theirs)
                )
        if not items[2:]:
            items.append(label("You have no losses.", "muted"))
        if fought.encounter and (battle := self.council.game.battle_id(fought.encounter)) is not None:
            watch = named(button("▶ Watch the replay", partial(self._replay, battle)), f"Watch {fought.title}")
            allow(watch, self.council.busy)
            items.append(row(watch, None))
        return card(*items)
