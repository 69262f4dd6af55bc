"""Campaigns and their plans, into files and out of them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from desktop.campaign.plan import Charter, Plan, ShipPlan
from desktop.campaign.state import GAME_MASTER
from desktop.database.campaign_index import campaign_name, campaign_summaries
from desktop.database.campaign_plans import Plans
from desktop.database.campaigns import Campaigns
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.campaign_file import write_campaign, write_plan
from desktop.exchange.documents import either, ending_of, refuse_to_overwrite, write_atomically
from desktop.play.campaign_game import CampaignGame
from desktop.play.papers.campaign_report import campaign_report


def find_campaign(library: Library, name: str) -> CampaignGame | Charter | None:
    """A stored campaign, like `campaign-3`, or else a plan by its id."""
    if found := [each.id for each in campaign_summaries(library.engine) if campaign_name(each.id) == name]:
        return CampaignGame(library, found[0])
    plan = (plans := Plans(library)).get(name)
    return plans.charter(plan) if plan else None


def campaign_names(library: Library) -> list[str]:
    return [*sorted(Plans(library).ids()), *(campaign_name(each.id) for each in campaign_summaries(library.engine))]


def report_of(game: CampaignGame, faction: str) -> str:
    """As a faction knows it, or the game master. Once the campaign is over, every report holds everything."""
    return campaign_report(game.name, game.view(game.reader(faction)), game.history(faction), game.journal(faction))


def export_campaign(library: Library, game: CampaignGame, path: Path, faction: str | None = None) -> None:
    """A `.json` file holds all of it. An `.html` report is a faction's: by default, the only person's."""
    refuse_to_overwrite(path, library.path)
    factions, ending = list(game.charter.factions), ending_of(path)
    if ending not in (".json", ".html"):
        raise Refusal(f"{path}: a campaign is exported as .json or .html.")
    if faction:
        named = [name for name in factions if name.casefold() == faction.strip().casefold()]
        if faction not in factions and not named:
            raise Refusal(f"{path}: there is no faction “{faction}”. Choose {either(factions)}.")
        faction = faction if faction in factions else named[0]
    if ending == ".json":
        if faction and not game.state.ending:
            raise Refusal(f"{path}: a campaign file holds every faction's secrets. For one faction, use .html.")
        write_campaign(path, Campaigns(library.engine).saved(game.id))
        return
    if faction is None and len(game.humans) > 1 and not game.state.ending:
        raise Refusal(f"{path}: this campaign is not over, so a report is for one faction: {either(factions)}.")
    reader = next(iter(game.humans), GAME_MASTER) if faction is None else faction
    write_atomically(path, report_of(game, reader).encode())


def export_plan(library: Library, charter: Charter, path: Path) -> None:
    """With its designs and any tables of the player's own."""
    refuse_to_overwrite(path, library.path)
    if ending_of(path) != ".json":
        raise Refusal(f"{path}: a campaign's plan is exported as .json.")
    write_plan(path, charter)


def with_designs(plan: Plan, ids: Mapping[str, str]) -> Plan:
    """The plan's forces with these designs in place of those. Its chapters' scenarios are left alone."""

    def ships(plans: tuple[ShipPlan, ...]) -> tuple[ShipPlan, ...]:
        return tuple(replace(ship, design=ids.get(ship.design, ship.design)) for ship in plans)

    factions = (
        replace(each, ships=ships(each.ships), may_buy=tuple(ids.get(name, name) for name in each.may_buy))
        for each in plan.factions
    )
    chapters = (replace(each, joins=ships(each.joins)) for each in plan.chapters)
    return replace(plan, factions=tuple(factions), chapters=tuple(chapters))
