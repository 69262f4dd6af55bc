"""Everything that changes in a campaign. It holds the present only: the past is in the journal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from desktop.battle.logistics import Wear
from desktop.battle.records import HUMAN
from desktop.captains.levels import LEVELS

T = TypeVar("T")

# Stands where a faction's name would, for the one who sees and may change everything.
GAME_MASTER = ""
# Who may play a faction. A level is that of the captains who fight its battles.
PLAYERS = (HUMAN, *LEVELS)
# Where a linked campaign's force is, since it has no sector.
NOWHERE = ""

Phase = Literal["orders", "battles", "over"]
EncounterKind = Literal["meeting", "convoy raid", "base assault", "pursuit", "chapter", "boarding"]
Post = Literal["sergeant", "trooper", "officer", "crew"]


@dataclass(frozen=True)
class Faction:
    name: str
    # Its place in the plan, from 1.
    slot: int
    # One of `PLAYERS`.
    player: str
    treasury: int
    ready: bool = False
    out: bool = False
    # How many ids of each kind it has used. One count for all factions would give their purchases away.
    issued: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Holding:
    system: str
    faction: str


@dataclass(frozen=True)
class Fleet:
    id: str
    name: str
    faction: str
    at: str
    # The systems that it is ordered through, one a turn.
    route: tuple[str, ...] = ()
    # Where it was before this turn's move.
    came_from: str | None = None


@dataclass(frozen=True)
class Work:
    """Repairs that are paid for, and will be done by the end of the turn."""

    mends: Wear
    cost: int
    # A ship in a shipyard cannot leave this turn.
    docked: bool = False


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    faction: str
    design: str
    fleet: str
    officer: str
    wear: Wear = field(default_factory=dict)
    # In percent of the crew.
    casualties: int = 0
    # For a craft, its carrier.
    aboard: str | None = None
    work: Work | None = None
    battles: int = 0
    kills: int = 0
    # How many it is short of its class's troops.
    troops_lost: int = 0


@dataclass(frozen=True)
class Officer:
    id: str
    name: str
    faction: str
    title: Literal["Captain", "Pilot"]
    # None for one who has been rescued, and takes the next new ship.
    ship: str | None = None
    experience: int = 0
    battles: int = 0
    kills: int = 0
    # The first turn on which a wounded officer is fit again.
    fit_on: int = 0

    @property
    def full_name(self) -> str:
        return f"{self.title} {self.name}"


@dataclass(frozen=True)
class Build:
    id: str
    name: str
    faction: str
    design: str
    system: str
    ready_on: int
    cost: int


@dataclass(frozen=True)
class Contact:
    """A faction's ships as others see them: by class, with nothing of their damage or their bays."""

    faction: str
    designs: tuple[str, ...]


@dataclass(frozen=True)
class Sighting:
    """What a faction last saw of a system."""

    faction: str
    system: str
    turn: int
    owner: str | None
    contacts: tuple[Contact, ...] = ()


@dataclass(frozen=True)
class Party:
    """One faction's part in an encounter."""

    faction: str
    fleets: tuple[str, ...]
    # The systems that it may fall back to, the likeliest first.
    retreats: tuple[str, ...] = ()
    stance: Literal["undecided", "fight", "retreat"] = "undecided"
    # The ships and craft that are in the battle, once every party has chosen. The others are in reserve.
    engaged: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hand:
    """One character in a boarding."""

    id: str
    name: str
    ship: str
    post: Post
    # A key of `GRADES`.
    skill: int = 0

    @property
    def is_trooper(self) -> bool:
        return self.post in ("sergeant", "trooper")


@dataclass(frozen=True)
class Boarding:
    """A victor's chance at a crippled ship. The victor is its encounter's first party."""

    # The id of the battle's encounter.
    after: str
    # The victor's name as a side, which in a linked campaign is the mission's.
    attacker: str
    # As it came out of the battle. A mission's enemy is found only here, with its side for a faction.
    prize: Ship
    # The ships that send troops.
    boarders: tuple[str, ...]
    attackers: tuple[Hand, ...] = ()
    defenders: tuple[Hand, ...] = ()

    @property
    def title(self) -> str:
        return f"Boarding of {self.prize.name}"


@dataclass(frozen=True)
class Encounter:
    id: str
    kind: EncounterKind
    system: str
    parties: tuple[Party, ...]
    # The other end, for a meeting on a lane.
    towards: str | None = None
    # The faction that has the convoy or the base, or that is pursued or boarded.
    defender: str | None = None
    # Its parties have no fleets.
    boarding: Boarding | None = None

    @property
    def joined(self) -> bool:
        """Whether every party has chosen, so that there is a battle to fight."""
        return all(party.stance != "undecided" for party in self.parties)

    @property
    def factions(self) -> tuple[str, ...]:
        return tuple(party.faction for party in self.parties)

    @property
    def engaged(self) -> tuple[str, ...]:
        return tuple(ship for party in self.parties for ship in party.engaged)

    def party(self, faction: str) -> Party | None:
        return next((party for party in self.parties if party.faction == faction), None)


@dataclass(frozen=True)
class Ending:
    winner: str | None
    headline: str
    reason: str


@dataclass(frozen=True)
class State:
    seed: int
    turn: int = 0
    phase: Phase = "orders"
    ending: Ending | None = None
    # For a linked campaign: the chapter that it is at, and all that it has been to.
    chapter: str | None = None
    visited: tuple[str, ...] = ()

    # Each of these is kept `in_order`, so that a campaign goes the same way after it is stored and opened.
    factions: Mapping[str, Faction] = field(default_factory=dict)
    holdings: Mapping[str, Holding] = field(default_factory=dict)
    fleets: Mapping[str, Fleet] = field(default_factory=dict)
    ships: Mapping[str, Ship] = field(default_factory=dict)
    crew: Mapping[str, Officer] = field(default_factory=dict)
    builds: Mapping[str, Build] = field(default_factory=dict)
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    encounters: Mapping[str, Encounter] = field(default_factory=dict)


COLLECTIONS = ("factions", "holdings", "fleets", "ships", "crew", "builds", "sightings", "encounters")


def in_order(things: Mapping[str, T]) -> dict[str, T]:
    """
    >>> list(in_order({"ship-10": 0, "ship-9": 0, "ship-11": 0}))
    ['ship-9', 'ship-10', 'ship-11']
    """
    return {key: things[key] for key in sorted(sorted(things), key=len)}


def sighting_key(faction: Faction, system: str) -> str:
    return f"{faction.slot}/{system}"
