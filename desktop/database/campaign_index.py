"""Listing and deleting campaigns. It is light enough for the home screen: it imports none of their rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Engine, delete, select

from desktop.database.campaign_columns import CAMPAIGNS, FACTIONS, FOUGHT
from desktop.database.connection import transaction
from desktop.database.models import BattleRow


@dataclass(frozen=True)
class CampaignSummary:
    id: int
    name: str
    # Who plays each faction: “human” or “computer”.
    players: Mapping[str, str]
    turn: int
    result: str | None
    played_at: datetime


def campaign_name(campaign_id: int) -> str:
    """What commands call a stored campaign."""
    return f"campaign-{campaign_id}"


def campaign_summaries(engine: Engine) -> list[CampaignSummary]:
    """The last played first."""
    with transaction(engine) as session:
        players: dict[int, dict[str, str]] = {}
        for faction in session.execute(select(FACTIONS).order_by(FACTIONS.c.slot)):
            players.setdefault(faction.campaign_id, {})[faction.key] = faction.player
        return [
            CampaignSummary(
                row.id, row.name, players.get(row.id, {}), row.turn, row.result, row.played_at.replace(tzinfo=UTC)
            )
            for row in session.execute(select(CAMPAIGNS).order_by(CAMPAIGNS.c.played_at.desc()))
        ]


def delete_campaign(engine: Engine, campaign_id: int) -> None:
    """With those of its battles that no branch shares."""
    with transaction(engine) as session:
        unlink = delete(FOUGHT).where(FOUGHT.c.campaign_id == campaign_id).returning(FOUGHT.c.battle_id)
        for battle_id in list(session.scalars(unlink)):
            shared = select(FOUGHT).where(FOUGHT.c.battle_id == battle_id).exists()
            session.connection().execute(delete(BattleRow).where(BattleRow.id == battle_id, ~shared))
        session.execute(delete(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign_id))
