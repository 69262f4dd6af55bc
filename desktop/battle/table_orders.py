"""Orders, decisions and events that are the same under every rule set."""

from dataclasses import dataclass
from typing import ClassVar

from desktop.battle.records import Decision, Event, IllegalOrder, LogLine, Order, Outcome


@dataclass(frozen=True)
class RollDecision(Decision):
    """The players roll their own dice, and the referee needs these."""

    count: int
    sides: int
    purpose: str
    # Whether the last of the dice is the wild die, which must be told from the others.
    wild: bool = False
    shared: ClassVar[bool] = True


@dataclass(frozen=True)
class EnterDice(Order):
    faces: tuple[int, ...]


@dataclass(frozen=True)
class UseOwnDice(Order):
    on: bool


@dataclass(frozen=True)
class Concede(Order):
    pass


@dataclass(frozen=True)
class OverrideDice(Order):
    """The game master sets the faces of dice still to be rolled: the next ones, or those from a serial number."""

    faces: tuple[int, ...]
    serial: int | None = None


@dataclass(frozen=True)
class Reseed(Order):
    """Start a branch with dice that nobody has seen."""

    seed: int
    branch: str


@dataclass(frozen=True)
class Remark(Order):
    """The game master writes a line in the log."""

    text: str


@dataclass(frozen=True)
class FallBack(Order):
    """Note that a computer player failed, and that a safe order follows in its place."""

    cause: str


@dataclass(frozen=True)
class FellBack(Event):
    side: str
    cause: str


@dataclass(frozen=True)
class Remarked(Event):
    text: str


@dataclass(frozen=True)
class Overridden(Event):
    """The game master stepped in."""

    text: str
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class Branched(Event):
    name: str
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class Ended(Event):
    outcome: Outcome
    # The log gives up every side's secrets at the end.
    reveals: ClassVar[bool] = True


def check_faces(faces: tuple[int, ...], sides: int) -> None:
    if not faces or not all(1 <= face <= sides for face in faces):
        raise IllegalOrder(f"Give a face from 1 to {sides} for each die.")


def describe_table_event(event: Event) -> LogLine | None:
    match event:
        case Remarked():
            return LogLine(event.text, "alert")
        case FellBack():
            return LogLine(f"The captain of {event.side} failed ({event.cause}), so a safe order is played.", "alert")
        case Overridden():
            return LogLine(f"Game master: {event.text}", "override")
        case Branched():
            return LogLine(f"The branch “{event.name}” starts here, with fresh dice.", "override")
        case Ended(outcome):
            points = ", ".join(f"{score.team} {score.points}" for score in outcome.scores)
            return LogLine(f"{outcome.headline}. {outcome.reason} Victory points: {points}.", "heading")
    return None
