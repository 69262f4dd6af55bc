"""The journal's facts. Each holds the names that it needs, since a ship may be long gone when it is read."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from desktop.battle.logistics import Fate
from desktop.battle.records import Record
from desktop.campaign.state import GAME_MASTER, Ending
from desktop.phrases import counted, listed


@dataclass(frozen=True)
class Event(Record):
    turn: int = field(default=0, kw_only=True)
    # The factions that know of it; None when all do.
    seen_by: tuple[str, ...] | None = field(default=None, kw_only=True)
    # The ship on whose service record it goes, and the encounter whose battle it can open.
    ship: str | None = field(default=None, kw_only=True)
    encounter: str | None = field(default=None, kw_only=True)
    # One of heading, plain, detail, hit, alert and override, as in a battle's log.
    tone: ClassVar[str] = "plain"

    def known_to(self, faction: str) -> bool:
        return faction == GAME_MASTER or self.seen_by is None or faction in self.seen_by

    @property
    def text(self) -> str:
        raise NotImplementedError


class Tally(NamedTuple):
    """How a faction stood at the start of a turn, for the charts."""

    turn: int
    faction: str
    strength: int
    income: int
    territory: int
    treasury: int


@dataclass(frozen=True)
class TurnBegan(Event):
    chapter: str = ""
    tone = "heading"

    @property
    def text(self) -> str:
        return f"Turn {self.turn}" + f": {self.chapter}" * bool(self.chapter)


@dataclass(frozen=True)
class Paid(Event):
    faction: str
    income: int
    upkeep: int
    treasury: int
    tone = "detail"

    @property
    def text(self) -> str:
        upkeep = f", pays {self.upkeep} in upkeep" * bool(self.upkeep)
        return f"{self.faction} receives {counted(self.income, 'point')}{upkeep} and has {self.treasury}."


@dataclass(frozen=True)
class WentBroke(Event):
    faction: str
    short: int
    tone = "alert"

    @property
    def text(self) -> str:
        return f"{self.faction} is {counted(self.short, 'point')} short of its upkeep, and crews desert."


@dataclass(frozen=True)
class LaidDown(Event):
    name: str
    design: str
    place: str
    cost: int
    cancelled: bool = False
    tone = "detail"

    @property
    def text(self) -> str:
        if self.cancelled:
            return f"{self.name} is cancelled at {self.place}, and {counted(self.cost, 'point')} come back."
        return f"{self.name} ({self.design}) is laid down at {self.place} for {counted(self.cost, 'point')}."


@dataclass(frozen=True)
class Commissioned(Event):
    name: str
    design: str
    officer: str
    tone = "detail"

    @property
    def text(self) -> str:
        return f"{self.name} ({self.design}) enters service under {self.officer}."


@dataclass(frozen=True)
class Refitted(Event):
    name: str
    # Such as “takes on stores”.
    what: str
    cost: int
    tone = "detail"

    @property
    def text(self) -> str:
        return f"{self.name} {self.what}, for {counted(self.cost, 'point')}."


@dataclass(frozen=True)
class Moved(Event):
    fleet: str
    start: str
    end: str
    falling_back: bool = False
    tone = "detail"

    @property
    def text(self) -> str:
        return f"{self.fleet} {'falls back' if self.falling_back else 'moves'} from {self.start} to {self.end}."


@dataclass(frozen=True)
class Met(Event):
    factions: tuple[str, ...]
    # With its preposition.
    where: str

    @property
    def text(self) -> str:
        return f"{listed(self.factions)} meet {self.where}."


@dataclass(frozen=True)
class Declined(Event):
    faction: str
    where: str
    caught: bool

    @property
    def text(self) -> str:
        return f"{self.faction} declines battle {self.where}" + ", but its slowest ships are caught" * self.caught + "."


@dataclass(frozen=True)
class Fought(Event):
    title: str
    headline: str
    how: str
    tone = "hit"

    @property
    def text(self) -> str:
        return f"{self.title}: {self.headline} ({self.how})."


@dataclass(frozen=True)
class Served(Event):
    name: str
    title: str
    fate: Fate
    # In percent, after the battle.
    damage: int
    kills: int
    tone = "detail"

    @property
    def text(self) -> str:
        state = "undamaged" if not self.damage else f"{self.damage}% damaged"
        facts = [state] * (self.fate != "destroyed") + ["withdrew"] * (self.fate == "withdrew")
        facts += [counted(self.kills, "kill")] * bool(self.kills)
        return f"{self.name} fought in “{self.title}”" + f": {', '.join(facts)}" * bool(facts) + "."


@dataclass(frozen=True)
class Lost(Event):
    name: str
    design: str
    faction: str
    # Such as “is destroyed”.
    how: str
    tone = "alert"

    @property
    def text(self) -> str:
        return f"{self.name} ({self.design}, {self.faction}) {self.how}."


@dataclass(frozen=True)
class Spared(Event):
    faction: str
    name: str
    by_choice: bool

    @property
    def text(self) -> str:
        how = "does not board" if self.by_choice else "has no troops left to board"
        return f"{self.faction} {how} the crippled {self.name}."


@dataclass(frozen=True)
class Bled(Event):
    """What a boarding cost one ship."""

    name: str
    troops: int
    crew: int
    troops_left: int

    @property
    def text(self) -> str:
        lost = [f"{self.crew} crew"] * bool(self.crew) + [counted(self.troops, "trooper")] * bool(self.troops)
        return (
            f"{self.name} loses {listed(lost)} in the boarding"
            + f" ({self.troops_left} left)" * bool(self.troops)
            + "."
        )


@dataclass(frozen=True)
class PrizeTaken(Event):
    name: str
    fleet: str
    # In percent.
    damage: int
    officer: str

    @property
    def text(self) -> str:
        return f"{self.name} joins {self.fleet} as a prize, {self.damage}% damaged, under {self.officer}."


@dataclass(frozen=True)
class OfficerHit(Event):
    officer: str
    name: str
    roll: int
    killed: bool
    tone = "alert"

    @property
    def text(self) -> str:
        return f"{self.officer} of {self.name} is {'killed' if self.killed else 'wounded'}, on a roll of {self.roll}."


@dataclass(frozen=True)
class Promoted(Event):
    officer: str
    name: str
    grade: str

    @property
    def text(self) -> str:
        return f"{self.officer} of {self.name} is now rated {self.grade}."


@dataclass(frozen=True)
class Taken(Event):
    faction: str
    place: str
    loser: str | None

    @property
    def text(self) -> str:
        return f"{self.faction} takes {self.place}" + f" from {self.loser}" * bool(self.loser) + "."


@dataclass(frozen=True)
class KnockedOut(Event):
    faction: str
    tone = "alert"

    @property
    def text(self) -> str:
        return f"{self.faction} has no system and no ship, and is out."


@dataclass(frozen=True)
class FellBack(Event):
    faction: str
    cause: str
    tone = "alert"

    @property
    def text(self) -> str:
        return f"The computer playing {self.faction} failed ({self.cause}), so safe orders are given."


@dataclass(frozen=True)
class Edited(Event):
    what: str
    tone = "override"

    @property
    def text(self) -> str:
        return f"Game master: {self.what}"


@dataclass(frozen=True)
class Ended(Event):
    ending: Ending
    tone = "heading"

    @property
    def text(self) -> str:
        return f"{self.ending.headline}. {self.ending.reason}"
