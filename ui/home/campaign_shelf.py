"""The cards of campaigns to start, and of the player's sector maps. They are made when they are first looked at."""

from PySide6.QtWidgets import QWidget

from desktop.campaign.plan import Plan
from desktop.play.plan_drafts import CampaignShelf
from desktop.play.plan_editing import homes_in
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario
from ui.home.cards import DocumentCard
from ui.home.sector_picture import SectorPicture
from ui.home.thumbnail import Thumbnail


def plan_card(plan: Plan, shelf: CampaignShelf) -> DocumentCard:
    if plan.sector:
        picture = _picture(plan.sector, 170)
        facts = f"Conquest · {len(plan.factions)} factions · {plan.turn_limit} turns"
    else:
        first = plan.chapters[0].scenario if plan.chapters else Scenario("", "", plan.rules, Map(), (), 1)
        picture = Thumbnail(first, shelf.outlines, 170)
        facts = f"Linked · {len(plan.chapters)} mission{'s' * (len(plan.chapters) != 1)} in all"
    return DocumentCard(
        plan.id, plan.name, picture, plan.summary, facts, plan.id in shelf.stock, facts_of(plan.rules).title
    )


def sector_card(sector: Map) -> DocumentCard:
    facts = f"{len(sector.systems)} system{'s' * (len(sector.systems) != 1)} · {homes_in(sector)} factions"
    return DocumentCard(sector.id, sector.name, _picture(sector, 130), "", facts, stock=False)


def _picture(sector: Map, height: int) -> QWidget:
    picture = SectorPicture(sector, names=False)
    picture.setFixedHeight(height)
    return picture
