"""What the coach can see of a lesson, and the form that its words take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from desktop.battle.records import Decision, Event
from desktop.exchange.journal import Journal
from desktop.play.lessons import DRONE, PUPIL
from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm, move_start
from desktop.rules.impulse.orders import EnergyDecision, MoveDecision, SetCourse
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Flight, Form, Manoeuvre, Ship, World
from desktop.space.hexes import Hex
from ship_sheets.energy import Line

E = TypeVar("E", bound=Event)


class Part(Enum):
    SHEET = auto()
    STRIP = auto()
    SIDE_VIEW = auto()
    LOG = auto()
    FORM_NOTES = auto()
    SUBMIT = auto()
    ADVANCE = auto()
    STEP = auto()
    TURN_END = auto()
    LEVEL = auto()
    ODDS = auto()
    FIRE = auto()


# What the coach points at: a part of the window, a move's button, a hex, or a line of the form by its id.
Mark = Part | Manoeuvre | Hex | str


class Stage(Enum):
    UNDER_WAY = auto()
    LEARNT = auto()
    # The battle has ended before the lesson did.
    SPOILT = auto()


@dataclass(frozen=True)
class Words:
    why: str
    do: str
    marks: tuple[Mark, ...] = ()
    stage: Stage = Stage.UNDER_WAY


@dataclass(frozen=True)
class Scene:
    book: Rulebook
    world: World
    journal: Journal
    decision: Decision | None
    # The energy form's lines, what is typed on them so far, and what is wrong with that, by line.
    lines: Sequence[Line]
    draft: Form
    problems: Mapping[str, str]
    # The level that a plotted course would end at.
    course_level: int

    @property
    def viper(self) -> Ship:
        return self.world.ships[PUPIL]

    @property
    def drone(self) -> Ship:
        return self.world.ships[DRONE]

    @property
    def range(self) -> int:
        return self.book.range(self.viper.place, self.drone.place)

    @property
    def allocating(self) -> bool:
        return isinstance(self.decision, EnergyDecision)

    @property
    def moving(self) -> bool:
        return isinstance(self.decision, MoveDecision)

    @property
    def helm(self) -> Helm:
        return Helm(self.book, self.world, self.viper)

    @property
    def flight(self) -> Flight:
        return move_start(self.viper, self.world.now)

    def events(self, kind: type[E]) -> list[E]:
        return [event for entry in self.journal.entries for event in entry.events if isinstance(event, kind)]

    def moves(self, *kinds: Manoeuvre) -> list[Moved]:
        """The Viper's, of these kinds or of all."""
        return [move for move in self.events(Moved) if move.unit == PUPIL and (not kinds or move.manoeuvre in kinds)]

    @property
    def has_flown_a_course(self) -> bool:
        """Whether the Viper has made as many moves since some course was plotted as that course had."""
        to_go: int | None = None
        for entry in self.journal.entries:
            if isinstance(entry.order, SetCourse):
                to_go = len(entry.order.course) or None
            if to_go is not None:
                to_go -= sum(isinstance(event, Moved) and event.unit == PUPIL for event in entry.events)
                if to_go <= 0:
                    return True
        return False
