"""The tables of campaigns. What is searched or related has a column; the rest of a thing is its `details`."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from desktop.database.models import Base


class PlanRow(Base):
    __tablename__ = "campaign_plans"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    stock: Mapped[bool]
    document: Mapped[Any] = mapped_column(JSON)


class CampaignRow(Base):
    __tablename__ = "campaigns"
    # An id is never used twice, so that a second window cannot write into a stranger's campaign.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    # Counts every write. A write names the revision that it builds on.
    revision: Mapped[int]
    turn: Mapped[int]
    result: Mapped[str | None]
    played_at: Mapped[datetime]
    details: Mapped[Any] = mapped_column(JSON)


class Owned(Base):
    __abstract__ = True

    campaign_id: Mapped[int] = mapped_column(
        ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True, sort_order=-2
    )


class CharterRow(Owned):
    """The campaign's own copy of its plan, designs and tables, which is written once."""

    __tablename__ = "campaign_charters"

    document: Mapped[Any] = mapped_column(JSON)


class Part(Owned):
    """One thing of the present state."""

    __abstract__ = True

    key: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    details: Mapped[Any] = mapped_column(JSON)


class FactionRow(Part):
    __tablename__ = "campaign_factions"

    slot: Mapped[int]
    player: Mapped[str]


class HoldingRow(Part):
    __tablename__ = "campaign_systems"

    faction: Mapped[str]


class FleetRow(Part):
    __tablename__ = "campaign_fleets"

    name: Mapped[str]
    faction: Mapped[str]
    at: Mapped[str]


class ShipRow(Part):
    __tablename__ = "campaign_ships"

    name: Mapped[str]
    faction: Mapped[str]
    design: Mapped[str]
    fleet: Mapped[str]
    officer: Mapped[str]


class OfficerRow(Part):
    __tablename__ = "campaign_crew"

    name: Mapped[str]
    faction: Mapped[str]
    ship: Mapped[str | None]


class BuildRow(Part):
    __tablename__ = "campaign_builds"

    faction: Mapped[str]
    design: Mapped[str]
    system: Mapped[str]


class SightingRow(Part):
    __tablename__ = "campaign_sightings"

    faction: Mapped[str]
    system: Mapped[str]


class EncounterRow(Part):
    __tablename__ = "campaign_encounters"

    kind: Mapped[str]
    system: Mapped[str]


class EventRow(Owned):
    """A ship's service record is the events that name it."""

    __tablename__ = "campaign_journal"
    __table_args__ = tuple(
        Index(f"ix_campaign_journal_{column}", "campaign_id", column, "sequence") for column in ("turn", "ship", "type")
    )

    sequence: Mapped[int] = mapped_column(primary_key=True)
    turn: Mapped[int]
    type: Mapped[str]
    ship: Mapped[str | None]
    details: Mapped[Any] = mapped_column(JSON)


class TallyRow(Owned):
    __tablename__ = "campaign_history"

    turn: Mapped[int] = mapped_column(primary_key=True)
    faction: Mapped[str] = mapped_column(primary_key=True)
    strength: Mapped[int]
    income: Mapped[int]
    territory: Mapped[int]
    treasury: Mapped[int]


class SnapshotRow(Owned):
    __tablename__ = "campaign_snapshots"

    turn: Mapped[int] = mapped_column(primary_key=True)
    events: Mapped[int]
    packed: Mapped[str]


class FoughtRow(Owned):
    """The battle of an encounter. Branches share the battles of the turns that they have in common."""

    __tablename__ = "campaign_battles"

    encounter: Mapped[str] = mapped_column(primary_key=True)
    turn: Mapped[int]
    battle_id: Mapped[int] = mapped_column(ForeignKey("battles.id"), index=True)
    # Once its result is in the campaign, the battle can be replayed but not changed.
    settled: Mapped[bool]
