"""What a faction, or the game master, can ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from desktop.battle.logistics import ShipResult, Wear


@dataclass(frozen=True)
class Order:
    pass


@dataclass(frozen=True)
class Buy(Order):
    """Lay a ship down at a shipyard."""

    design: str
    system: str
    name: str = ""


@dataclass(frozen=True)
class CancelBuild(Order):
    build: str


@dataclass(frozen=True)
class BuyCraft(Order):
    """A fighter or shuttle, which is aboard at once."""

    design: str
    carrier: str


@dataclass(frozen=True)
class Repair(Order):
    ship: str
    # How much of each track; None for the most needed that this turn and the treasury allow.
    mends: Wear | None = None


@dataclass(frozen=True)
class CancelRepair(Order):
    ship: str


@dataclass(frozen=True)
class Rearm(Order):
    """Buy as much of a ship's missing stores as the treasury allows."""

    ship: str


@dataclass(frozen=True)
class Recruit(Order):
    """Replace a ship's casualties."""

    ship: str


@dataclass(frozen=True)
class Hire(Order):
    """Replace a green officer with a regular."""

    ship: str


@dataclass(frozen=True)
class Scrap(Order):
    """Pay a ship off, to save its upkeep. Its officer takes the next new one."""

    ship: str


@dataclass(frozen=True)
class Form(Order):
    """Make a new fleet of ships that are in one system, from one fleet or several. Craft go with their carriers."""

    ships: tuple[str, ...]
    name: str = ""
    # Where to send it.
    to: str | None = None


@dataclass(frozen=True)
class Transfer(Order):
    ships: tuple[str, ...]
    fleet: str


@dataclass(frozen=True)
class Merge(Order):
    fleet: str
    into: str


@dataclass(frozen=True)
class Move(Order):
    """Send a fleet by the shortest way, a lane a turn. With no system, it stays."""

    fleet: str
    to: str | None


@dataclass(frozen=True)
class Rename(Order):
    """For a fleet, a ship or an officer, by its id."""

    subject: str
    name: str


@dataclass(frozen=True)
class EndOrders(Order):
    """When the last faction has given this, fleets move."""


@dataclass(frozen=True)
class ReopenOrders(Order):
    pass


@dataclass(frozen=True)
class Fight(Order):
    encounter: str


@dataclass(frozen=True)
class Retreat(Order):
    encounter: str
    # None for the first of the party's `retreats`.
    to: str | None = None


@dataclass(frozen=True)
class Board(Order):
    """Send the troops aboard a crippled ship. It is then a battle like any other."""

    encounter: str


@dataclass(frozen=True)
class LetGo(Order):
    encounter: str


@dataclass(frozen=True)
class Result:
    """How a battle went. A ship that is left out came through as it went in."""

    # The winning side's or alliance's name; None for a draw.
    winner: str | None
    ships: Mapping[str, ShipResult] = field(default_factory=dict)
    # Such as “Decisive victory”.
    verdict: str = "Victory"
    # For a mission: the enemy's warships, by their units' ids, since those that are crippled may be boarded.
    others: Mapping[str, ShipResult] = field(default_factory=dict)
    # For a boarding: the ids of the hands who are out of action.
    fallen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settle(Order):
    encounter: str
    result: Result
    # For the journal.
    how: str = "fought at the table"


@dataclass(frozen=True)
class Edit(Order):
    """The game master's. Each is logged."""


@dataclass(frozen=True)
class SetTreasury(Edit):
    faction: str
    points: int


@dataclass(frozen=True)
class SetPlayer(Edit):
    faction: str
    player: str


@dataclass(frozen=True)
class SetOwner(Edit):
    system: str
    faction: str | None


@dataclass(frozen=True)
class SetCondition(Edit):
    ship: str
    wear: Wear
    casualties: int = 0
    troops_lost: int = 0


@dataclass(frozen=True)
class SetOfficer(Edit):
    officer: str
    experience: int
    wounded_turns: int = 0


@dataclass(frozen=True)
class AddShip(Edit):
    faction: str
    design: str
    # A system; or for a craft, its carrier. A linked campaign's ships need none.
    where: str = ""
    name: str = ""


@dataclass(frozen=True)
class RemoveShip(Edit):
    ship: str


@dataclass(frozen=True)
class PlaceFleet(Edit):
    fleet: str
    system: str


@dataclass(frozen=True)
class Note(Edit):
    text: str


@dataclass(frozen=True)
class StartBranch(Edit):
    seed: int
    name: str
