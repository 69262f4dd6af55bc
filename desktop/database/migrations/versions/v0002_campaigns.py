"""Campaigns and their plans."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_PARTS: dict[str, dict[str, Any]] = {
    "factions": {"slot": sa.Integer, "player": sa.String},
    "systems": {"faction": sa.String},
    "fleets": dict.fromkeys(("name", "faction", "at"), sa.String),
    "ships": dict.fromkeys(("name", "faction", "design", "fleet", "officer"), sa.String),
    "crew": dict.fromkeys(("name", "faction", "ship"), sa.String),
    "builds": dict.fromkeys(("faction", "design", "system"), sa.String),
    "sightings": dict.fromkeys(("faction", "system"), sa.String),
    "encounters": dict.fromkeys(("kind", "system"), sa.String),
}


def _table(name: str, keys: dict[str, Any], columns: dict[str, Any], *more: Any, **options: Any) -> None:
    made = (sa.Column(each, kind, nullable=each in ("ship", "result")) for each, kind in (keys | columns).items())
    op.create_table(name, *made, sa.PrimaryKeyConstraint(*keys, name=f"pk_{name}"), *more, **options)


def _owned(part: str, keys: dict[str, Any], columns: dict[str, Any], *more: Any) -> None:
    name = f"campaign_{part}"
    owner = sa.ForeignKeyConstraint(
        ["campaign_id"], ["campaigns.id"], name=f"fk_{name}_campaign_id", ondelete="CASCADE"
    )
    _table(name, {"campaign_id": sa.Integer} | keys, columns, owner, *more)


def upgrade() -> None:
    _table("campaign_plans", {"id": sa.String}, {"name": sa.String, "stock": sa.Boolean, "document": sa.JSON})
    progress = {"revision": sa.Integer, "turn": sa.Integer, "result": sa.String, "played_at": sa.DateTime}
    _table(
        "campaigns", {"id": sa.Integer}, {"name": sa.String, **progress, "details": sa.JSON}, sqlite_autoincrement=True
    )
    _owned("charters", {}, {"document": sa.JSON})
    for part, columns in _PARTS.items():
        _owned(part, {"key": sa.String}, columns | {"details": sa.JSON})
    searched = {"turn": sa.Integer, "type": sa.String, "ship": sa.String}
    _owned("journal", {"sequence": sa.Integer}, searched | {"details": sa.JSON})
    for column in searched:
        op.create_index(f"ix_campaign_journal_{column}", "campaign_journal", ["campaign_id", column, "sequence"])
    figures = dict.fromkeys(("strength", "income", "territory", "treasury"), sa.Integer)
    _owned("history", {"turn": sa.Integer, "faction": sa.String}, figures)
    _owned("snapshots", {"turn": sa.Integer}, {"events": sa.Integer, "packed": sa.String})
    battle = sa.ForeignKeyConstraint(["battle_id"], ["battles.id"], name="fk_campaign_battles_battle_id")
    columns = {"turn": sa.Integer, "battle_id": sa.Integer, "settled": sa.Boolean}
    _owned("battles", {"encounter": sa.String}, columns, battle)
    op.create_index("ix_campaign_battles_battle_id", "campaign_battles", ["battle_id"])
