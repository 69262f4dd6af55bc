"""The small typed values that pass through the referee loop."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from desktop.errors import Refusal
from desktop.phrases import counted

# The player of a side that a person plays. Any other is a captain's level.
HUMAN = "human"


class IllegalOrder(Refusal):
    """An order broke a rule. The battle is as it was."""


class Time(NamedTuple):
    """`turn.impulse`. Impulse 0 is what comes before the turn's first."""

    turn: int = 0
    impulse: int = 0

    def __str__(self) -> str:
        return f"{self.turn}.{self.impulse}"


class Record:
    """A value stored under a tag. The tag comes from the class's name, so that name is part of the file format."""

    tag: ClassVar[str]
    by_tag: ClassVar[dict[str, type["Record"]]] = {}

    def __init_subclass__(cls) -> None:
        package = cls.__module__.removeprefix("desktop.").removeprefix("rules.").partition(".")[0]
        cls.tag = f"{package}.{cls.__name__}"
        if Record.by_tag.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"two records share the tag {cls.tag}")


@dataclass(frozen=True)
class Order(Record):
    """What a player wants."""


@dataclass(frozen=True)
class Event(Record):
    """A fact, with its dice and modifiers. The referee stamps the time."""

    time: Time = field(default=Time(), kw_only=True)
    # The one side that may know of it; None when all may.
    secret_of: str | None = field(default=None, kw_only=True)
    # Whether it discloses something that was hidden, so that undo must stop here.
    reveals: ClassVar[bool] = False

    def known_to(self, side: str | None) -> bool:
        return self.secret_of in (None, side)


@dataclass(frozen=True)
class Decision:
    """Who must choose, and among what."""

    side: str
    # Whether it is about units that their player has handed to the computer, which then answers.
    delegated: bool = field(default=False, kw_only=True, repr=False)
    # Whether choosing puts the side's secrets on the screen.
    private: ClassVar[bool] = False
    # Whether any side at the table may answer.
    shared: ClassVar[bool] = False


@dataclass(frozen=True)
class Score:
    team: str
    points: int
    # One line for each thing that scored.
    details: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        """
        >>> Score("Blue", 1).heading
        'Blue: 1 victory point'
        """
        return f"{self.team}: {counted(self.points, 'victory point')}"


@dataclass(frozen=True)
class Outcome:
    # The winning side's or alliance's name; None for a draw.
    winner: str | None
    verdict: str
    reason: str
    scores: tuple[Score, ...] = ()

    @property
    def headline(self) -> str:
        return f"{self.verdict} for {self.winner}" if self.winner else self.verdict


class Tally(NamedTuple):
    """One of a run of like lines that may be shown added up, so that a long volley does not bury the log."""

    heading: str
    item: str
    roll: str


@dataclass(frozen=True)
class LogLine:
    text: str
    # One of heading, plain, detail, move, hit, alert and override: how the line is shown.
    tone: str = "plain"
    tally: Tally | None = None
