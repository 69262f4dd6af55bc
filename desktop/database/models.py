"""The tables. Alembic owns the schema: a change here needs a migration, and a test holds the two together."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, MetaData
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class Base(DeclarativeBase):
    # SQLite can alter only the constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )


class SettingRow(Base):
    __tablename__ = "settings"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class SystemRow(Base):
    __tablename__ = "design_systems"

    design_id: Mapped[str] = mapped_column(ForeignKey("designs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    system: Mapped[str]
    boxes: Mapped[int]


class WeaponRow(Base):
    __tablename__ = "design_weapons"
    __table_args__ = (Index("ix_design_weapons_weapon", "weapon", "design_id"),)

    design_id: Mapped[str] = mapped_column(ForeignKey("designs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    mount: Mapped[str]
    weapon: Mapped[str]
    arcs: Mapped[str]
    rounds: Mapped[int | None]


class FragmentRow(Base):
    """The search index: a few letters from each place in each word of a design."""

    __tablename__ = "design_fragments"
    __table_args__ = ({"sqlite_with_rowid": False},)

    fragment: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(ForeignKey("designs.number", ondelete="CASCADE"), primary_key=True, index=True)


class DesignRow(Base):
    __tablename__ = "designs"
    # In the order of the list, with all that a search tests, so that a design which fails is never fetched.
    __table_args__ = (Index("ix_designs_listing", "search_text", "kind", "fleet", "role", "points", "stock", "id"),)

    # Keeps the search index small. Everything else names a design by its id.
    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(index=True, unique=True)
    name: Mapped[str]
    # The name, id, fleet, role and kind without case or accents.
    search_text: Mapped[str]
    kind: Mapped[str] = mapped_column(index=True)
    fleet: Mapped[str] = mapped_column(index=True)
    role: Mapped[str] = mapped_column(index=True)
    points: Mapped[int] = mapped_column(index=True)
    stock: Mapped[bool] = mapped_column(index=True)
    outline: Mapped[Any] = mapped_column(JSON)
    # The fields that nobody searches.
    details: Mapped[Any] = mapped_column(JSON)
    systems: Mapped[list[SystemRow]] = relationship(
        cascade="all, delete-orphan", lazy="selectin", order_by=SystemRow.position
    )
    weapons: Mapped[list[WeaponRow]] = relationship(
        cascade="all, delete-orphan", lazy="selectin", order_by=WeaponRow.position
    )


class TableRow(Base):
    __tablename__ = "rule_tables"

    rules: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    document: Mapped[Any] = mapped_column(JSON)


class TableSetRow(Base):
    """A player's copy of a rule set's tables."""

    __tablename__ = "table_sets"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    rules: Mapped[str]
    document: Mapped[Any] = mapped_column(JSON)


class ImageRow(Base):
    __tablename__ = "images"

    # A hash of the picture.
    id: Mapped[str] = mapped_column(primary_key=True)
    base64: Mapped[str]


class MapRow(Base):
    __tablename__ = "maps"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    stock: Mapped[bool]
    image_id: Mapped[str | None] = mapped_column(ForeignKey("images.id"))
    document: Mapped[Any] = mapped_column(JSON)


class ScenarioRow(Base):
    __tablename__ = "scenarios"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    rules: Mapped[str]
    map_id: Mapped[str] = mapped_column(ForeignKey("maps.id"))
    stock: Mapped[bool]
    position: Mapped[int]
    document: Mapped[Any] = mapped_column(JSON)


class BattleRow(Base):
    """A battle holds its own copy of the scenario, designs and tables, so that no later edit reaches it."""

    __tablename__ = "battles"
    # An id is never used twice, so that a second window cannot write into a stranger's battle.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    rules: Mapped[str]
    players: Mapped[Any] = mapped_column(JSON)
    # Counts every write, undo included. A write names the revision that it builds on.
    revision: Mapped[int]
    turn: Mapped[int]
    impulse: Mapped[int]
    result: Mapped[str | None]
    played_at: Mapped[datetime] = mapped_column(index=True)


class SetupRow(Base):
    """Apart from the battle's row, which is written again with every order."""

    __tablename__ = "battle_setups"

    battle_id: Mapped[int] = mapped_column(ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True)
    document: Mapped[Any] = mapped_column(JSON)


class OrderRow(Base):
    __tablename__ = "orders"

    battle_id: Mapped[int] = mapped_column(ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    turn: Mapped[int]
    impulse: Mapped[int]
    side: Mapped[str | None]
    final: Mapped[bool]
    order: Mapped[Any] = mapped_column(JSON)
    events: Mapped[Any] = mapped_column(JSON)
    change: Mapped[Any] = mapped_column(JSON)
    snapshot: Mapped[Any] = mapped_column(JSON)
