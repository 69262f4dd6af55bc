"""The few campaign columns that start-up reads. Mapping every campaign table would slow it by a twentieth."""

from sqlalchemy import Boolean, DateTime, Integer, column, table

CAMPAIGNS = table(
    "campaigns", column("id", Integer), column("name"), column("turn"), column("result"), column("played_at", DateTime)
)
FACTIONS = table("campaign_factions", column("campaign_id"), column("key"), column("slot"), column("player"))
FOUGHT = table("campaign_battles", column("campaign_id"), column("battle_id"), column("settled", Boolean))
