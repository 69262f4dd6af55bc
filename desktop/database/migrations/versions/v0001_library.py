"""Designs, rule tables, maps, scenarios and battles."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _column(name: str, kind: Any, nullable: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=nullable)


def _key(table: str, *columns: str) -> sa.PrimaryKeyConstraint:
    return sa.PrimaryKeyConstraint(*columns, name=f"pk_{table}")


def _owner(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table("settings", _column("key", sa.String), _column("value", sa.String), _key("settings", "key"))
    op.create_table(
        "designs",
        _column("number", sa.Integer),
        *(_column(name, sa.String) for name in ("id", "name", "search_text", "kind", "fleet", "role")),
        _column("points", sa.Integer),
        _column("stock", sa.Boolean),
        *(_column(name, sa.JSON) for name in ("outline", "details")),
        _key("designs", "number"),
    )
    filters = ("kind", "fleet", "role", "points", "stock")
    for column in ("id", *filters):
        op.create_index(f"ix_designs_{column}", "designs", [column], unique=column == "id")
    op.create_index("ix_designs_listing", "designs", ["search_text", *filters, "id"])
    op.create_table(
        "design_fragments",
        _column("fragment", sa.String),
        _column("number", sa.Integer),
        _key("design_fragments", "fragment", "number"),
        sa.ForeignKeyConstraint(["number"], ["designs.number"], name="fk_design_fragments_number", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_design_fragments_number", "design_fragments", ["number"])
    for table, columns in (
        ("design_systems", {"system": sa.String, "boxes": sa.Integer}),
        ("design_weapons", {"mount": sa.String, "weapon": sa.String, "arcs": sa.String, "rounds": sa.Integer}),
    ):
        op.create_table(
            table,
            _column("design_id", sa.String),
            _column("position", sa.Integer),
            *(_column(name, kind, nullable=name == "rounds") for name, kind in columns.items()),
            _key(table, "design_id", "position"),
            _owner(table, "design_id", "designs"),
        )
    op.create_index("ix_design_weapons_weapon", "design_weapons", ["weapon", "design_id"])
    op.create_table(
        "rule_tables",
        *(_column(name, sa.String) for name in ("rules", "id")),
        _column("position", sa.Integer),
        _column("document", sa.JSON),
        _key("rule_tables", "rules", "id"),
    )
    op.create_table(
        "table_sets",
        *(_column(name, sa.String) for name in ("id", "name", "rules")),
        _column("document", sa.JSON),
        _key("table_sets", "id"),
    )
    op.create_table("images", _column("id", sa.String), _column("base64", sa.String), _key("images", "id"))
    op.create_table(
        "maps",
        *(_column(name, sa.String) for name in ("id", "name")),
        _column("stock", sa.Boolean),
        _column("image_id", sa.String, nullable=True),
        _column("document", sa.JSON),
        _key("maps", "id"),
        sa.ForeignKeyConstraint(["image_id"], ["images.id"], name="fk_maps_image_id"),
    )
    op.create_table(
        "scenarios",
        *(_column(name, sa.String) for name in ("id", "name", "rules", "map_id")),
        sa.ForeignKeyConstraint(["map_id"], ["maps.id"], name="fk_scenarios_map_id"),
        _column("stock", sa.Boolean),
        _column("position", sa.Integer),
        _column("document", sa.JSON),
        _key("scenarios", "id"),
    )
    op.create_table(
        "battles",
        _column("id", sa.Integer),
        *(_column(name, sa.String) for name in ("name", "rules")),
        _column("players", sa.JSON),
        *(_column(name, sa.Integer) for name in ("revision", "turn", "impulse")),
        _column("result", sa.String, nullable=True),
        _column("played_at", sa.DateTime),
        _key("battles", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_battles_played_at", "battles", ["played_at"])
    op.create_table(
        "battle_setups",
        _column("battle_id", sa.Integer),
        _column("document", sa.JSON),
        _key("battle_setups", "battle_id"),
        _owner("battle_setups", "battle_id", "battles"),
    )
    op.create_table(
        "orders",
        *(_column(name, sa.Integer) for name in ("battle_id", "sequence", "turn", "impulse")),
        _column("side", sa.String, nullable=True),
        _column("final", sa.Boolean),
        *(_column(name, sa.JSON) for name in ("order", "events", "change", "snapshot")),
        _key("orders", "battle_id", "sequence"),
        _owner("orders", "battle_id", "battles"),
    )
