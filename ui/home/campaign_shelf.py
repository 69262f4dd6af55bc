"""The cards of campaigns to start, and of the player's sector maps. They are made when they are first looked at."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from desktop.campaign.plan import Plan
from desktop.database.campaign_plans import Plans
from desktop.database.library import Library
from desktop.play.plan_editing import homes_in
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario
from ui.home.cards import DocumentCard
from ui.home.sector_picture import SectorPicture
from ui.home.thumbnail import Thumbnail


@dataclass(frozen=True)
class CampaignShelf:
    plans: list[Plan]
    stock: set[str]
    # By the ids of the designs in each chain's first mission.
    outlines: Mapping[str, tuple[tuple[int, int], ...]]

    @classmethod
    def of(cls, library: Library) -> "CampaignShelf":
        stored = Plans(library)
        plans = stored.all()
        shown = {name for plan in plans for first in plan.chapters[:1] for name in first.scenario.design_ids}
        outlines = {design.id: design.outline for design in library.designs.summaries(shown)}
        return cls(plans, stored.ids(stock_only=True), outlines)


def plan_card(plan: Plan, shelf: CampaignShelf) -> DocumentCard:
    if plan.sector:
        picture = _picture(plan.sector, 170)
        facts = f"Conquest · {len(plan.factions)} factions · {plan.turn_limit} turns"
    else:
        first = plan.chapters[0].scenario if plan.chapters else Scenario("", "", plan.rules, Map(), (), 1)
        picture = Thumbnail(first, shelf.outlines, 170)
        facts = f"Linked · {len(plan.chapters)} mission{'s' * (len(plan.chapters) != 1)}"
    facts = f"{facts_of(plan.rules).title} · {facts}"
    return DocumentCard(plan.id, plan.name, picture, plan.summary, facts, plan.id in shelf.stock)


def sector_card(sector: Map) -> DocumentCard:
    facts = f"{len(sector.systems)} system{'s' * (len(sector.systems) != 1)} · {homes_in(sector)} factions"
    return DocumentCard(sector.id, sector.name, _picture(sector, 130), "", facts, stock=False)


def _picture(sector: Map, height: int) -> QWidget:
    picture = SectorPicture(sector, names=False)
    picture.setFixedHeight(height)
    return picture
