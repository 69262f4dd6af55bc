"""What a campaign starts from: a war for a sector, or a linked chain of scenarios."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from desktop.battle.logistics import Wear
from desktop.campaign.depot import Depot
from desktop.campaign.figures import Figures
from desktop.campaign.state import Post
from desktop.scenario.maps import Map, StarSystem
from desktop.scenario.scenario import Scenario
from desktop.scenario.sectors import neighbours
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign
from ship_sheets.personal.trooper import Trooper

# What may follow a chapter in place of another.
ENDINGS = VICTORY, DRAW, DEFEAT = "victory", "draw", "defeat"
# The stock character that fills each post in a boarding.
CHARACTERS: dict[Post, str] = {
    "sergeant": "marine-sergeant",
    "trooper": "marine",
    "officer": "ships-officer",
    "crew": "crewman",
}


@dataclass(frozen=True)
class ShipPlan:
    # Unique in the whole plan.
    id: str
    name: str
    design: str
    # The system that it starts in, which its faction then holds; None for the home.
    at: str | None = None
    # For a craft, the id of its carrier.
    aboard: str | None = None
    # Its captain's or pilot's name, and experience. Left out, a name is drawn and the officer is a regular.
    officer: str = ""
    experience: int | None = None
    wear: Wear = field(default_factory=dict)


@dataclass(frozen=True)
class FactionPlan:
    name: str
    ships: tuple[ShipPlan, ...] = ()
    treasury: int = 0
    # The ids of designs. A linked campaign's force can buy only craft.
    may_buy: tuple[str, ...] = ()
    # For the ships that it builds.
    ship_names: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True)
class Chapter:
    """One battle of a linked campaign."""

    id: str
    scenario: Scenario
    # The side of the scenario that the force plays.
    side: str
    # Each is the id of the next chapter, or one of `ENDINGS`.
    on_win: str = VICTORY
    on_draw: str = DRAW
    on_loss: str = DEFEAT
    # Given before the battle. What is not spent is kept.
    repair_points: int = 0
    story: str = ""
    # The ship of the force that takes each unit's place, by their ids. A unit with a ship's own id needs no entry.
    posts: Mapping[str, str] = field(default_factory=dict)
    # The ships that join the force when it first comes here.
    joins: tuple[ShipPlan, ...] = ()

    @property
    def name(self) -> str:
        return self.scenario.name

    @property
    def sequels(self) -> tuple[str, str, str]:
        return self.on_win, self.on_draw, self.on_loss


@dataclass(frozen=True)
class Plan:
    id: str
    name: str
    rules: str
    # Two to six on a sector. A linked campaign has one, which is its force.
    factions: tuple[FactionPlan, ...]
    summary: str = ""
    briefing: str = ""
    turn_limit: int = 20
    # The percent of the sector's income that wins at once.
    winning_share: int = 70
    figures: Figures = field(default_factory=Figures)
    # The id of a player's copy of the rule tables; None for those that come with Hexwake.
    table_set: str | None = None
    # Groups of ships' ids. A linked campaign is lost with the last ship of any group.
    must_keep: tuple[tuple[str, ...], ...] = ()
    # A plan has one or the other. A chain starts with its first chapter.
    sector: Map | None = None
    chapters: tuple[Chapter, ...] = ()

    @property
    def kind(self) -> Literal["conquest", "linked"]:
        return "linked" if self.sector is None else "conquest"

    def ships(self) -> Iterator[ShipPlan]:
        """Every ship that is named: those at the start, and those that join later."""
        yield from (ship for faction in self.factions for ship in faction.ships)
        yield from (ship for chapter in self.chapters for ship in chapter.joins)

    @property
    def design_ids(self) -> list[str]:
        sold = {design for faction in self.factions for design in faction.may_buy}
        met = {design for chapter in self.chapters for design in chapter.scenario.design_ids}
        return sorted({ship.design for ship in self.ships()} | sold | met)


@dataclass(frozen=True)
class Barracks:
    """The characters and the tables that boardings are fought with. With none, no ship is boarded."""

    characters: Mapping[Post, Trooper] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)

    @classmethod
    def of(cls, designs: Mapping[str, AnyDesign], tables: Mapping[str, Table]) -> "Barracks":
        found = {post: each for post, name in CHARACTERS.items() if isinstance(each := designs.get(name), Trooper)}
        return cls(found, tables) if len(found) == len(CHARACTERS) else cls()


@dataclass(frozen=True)
class Charter:
    """A plan with the designs and tables that it uses. A campaign keeps the one that it began with."""

    plan: Plan
    designs: Mapping[str, AnyDesign]
    tables: Mapping[str, Table]
    barracks: Barracks = field(default_factory=Barracks)

    @cached_property
    def depot(self) -> Depot:
        return Depot(self.plan.rules, self.designs, self.tables, self.plan.figures)

    @property
    def linked(self) -> bool:
        return self.plan.sector is None

    @cached_property
    def systems(self) -> dict[str, StarSystem]:
        return {system.id: system for system in self.plan.sector.systems} if self.plan.sector else {}

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {system: number for number, system in enumerate(self.systems, 1)}

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        return neighbours(self.plan.sector) if self.plan.sector else {}

    @cached_property
    def homes(self) -> dict[str, str]:
        """Each faction's home system."""
        slots = {system.home: system.id for system in self.systems.values()}
        return {faction.name: slots[n] for n, faction in enumerate(self.plan.factions, 1) if n in slots}

    @cached_property
    def factions(self) -> dict[str, FactionPlan]:
        return {faction.name: faction for faction in self.plan.factions}

    @cached_property
    def chapters(self) -> dict[str, Chapter]:
        return {chapter.id: chapter for chapter in self.plan.chapters}

    def place_name(self, system: str) -> str:
        return self.systems[system].name if system in self.systems else "the force's anchorage"
