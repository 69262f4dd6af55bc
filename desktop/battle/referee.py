"""The state of a battle, and the referee who runs its steps until somebody must decide."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, IllegalOrder, Order, Outcome, Record, Time
from desktop.battle.table_orders import Ended, EnterDice, RollDecision
from desktop.dice.dice import Dice, Roll
from desktop.scenario.scenario import Setup


class Timed(Protocol):
    @property
    def time(self) -> Time: ...


W = TypeVar("W", bound=Timed)


@dataclass(frozen=True)
class Step(Record):
    """Work still to do. Steps are data, so that a battle can be saved between any two."""

    # Whether it always queues more or ends the battle, as the step at the bottom of the stack must.
    leads_on: ClassVar[bool] = False

    def run(self, referee: Any, /) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Question(Step):
    """A step that waits for an order. Answering rolls no dice: it queues steps that do."""

    def decision(self, referee: Any, /) -> Decision | None:
        """What is asked; None when events have overtaken the question, which is then `run` instead."""
        raise NotImplementedError

    def answer(self, referee: Any, side: str, order: Order, /) -> None:
        raise NotImplementedError

    def run(self, referee: Any, /) -> None:
        return


@dataclass(frozen=True)
class State(Generic[W]):
    world: W
    # The next step is the last.
    steps: tuple[Step, ...]
    dice: Dice
    outcome: Outcome | None = None
    # The pending decision, if the referee who made this state had worked it out. A changed copy starts without it.
    asked: Decision | None = field(default=None, init=False, compare=False, repr=False)


class _FacesNeeded(Exception):
    def __init__(self, question: "AskDice") -> None:
        self.question = question


class Referee(Generic[W]):
    """A scratch copy of the state for the length of one order. A refused order is simply thrown away with it."""

    def __init__(self, setup: Setup, state: State[W]) -> None:
        self.setup = setup
        self.world = state.world
        self.steps = state.steps
        self.dice = state.dice
        self.outcome = state.outcome
        self.events: list[Event] = []
        self._asked = state.asked, state.world, state.steps, state.dice

    @property
    def state(self) -> State[W]:
        state = State(self.world, self.steps, self.dice, self.outcome)
        object.__setattr__(state, "asked", self._known_decision())
        return state

    @property
    def question(self) -> Question | None:
        top = self.steps[-1] if self.steps else None
        return top if isinstance(top, Question) else None

    def pending(self) -> Decision | None:
        if (question := self.question) is None:
            return None
        if (decision := self._known_decision()) is None:
            decision = question.decision(self)
            self._asked = decision, self.world, self.steps, self.dice
        return decision

    def _known_decision(self) -> Decision | None:
        """The decision last worked out, if nothing has changed since."""
        decision, world, steps, dice = self._asked
        return decision if world is self.world and steps is self.steps and dice is self.dice else None

    def broken_steps(self) -> Iterator[str]:
        """What is impossible about the steps still to run. Nothing, unless a file was damaged."""
        if bool(self.steps) == bool(self.outcome) or (self.steps and not self.question):
            yield "the battle needs either a result or a decision to make"
        for step in self.steps:
            if isinstance(step, AskDice) and min(step.count, step.sides) < 1:
                yield "a roll is asked for with no dice"
        if any(die.face < 1 for die in self.dice.given):
            yield "a die that was given has no face"

    def then(self, *steps: Step) -> None:
        """Do these next, in the order given."""
        self.steps += steps[::-1]

    def report(self, event: Event) -> None:
        self.events.append(replace(event, time=self.world.time))

    def roll(self, count: int, side: str, purpose: str, sides: int = 6, wild: bool = False) -> Roll:
        result = self.dice.roll(count, sides)
        if result is None:
            raise _FacesNeeded(AskDice(side, count, sides, purpose, self.dice.rolled, wild))
        roll, self.dice = result
        return roll

    def finish(self, outcome: Outcome) -> None:
        self.outcome, self.steps = outcome, ()
        self.report(Ended(outcome))

    def take_step(self) -> Step:
        step, self.steps = self.steps[-1], self.steps[:-1]
        return step

    def run(self) -> None:
        """Run steps until a decision is needed or the battle is over."""
        while self.steps and self.pending() is None:
            world, steps, dice, reported = self.world, self.steps, self.dice, len(self.events)
            try:
                self.take_step().run(self)
            except _FacesNeeded as needed:
                # The step starts again once the faces are in, so no rule has to know where its dice come from.
                self.world, self.steps, self.dice = world, (*steps, needed.question), dice
                del self.events[reported:]


@dataclass(frozen=True)
class AskDice(Question):
    side: str
    count: int
    sides: int
    purpose: str
    serial: int
    wild: bool = False

    def decision(self, referee: Referee[Any]) -> Decision | None:
        if replace(referee.dice, rolled=self.serial).roll(self.count, self.sides):
            return None
        return RollDecision(self.side, self.count, self.sides, self.purpose, self.wild)

    def answer(self, referee: Referee[Any], side: str, order: Order) -> None:
        wanted = f"{self.count}d{self.sides}"
        if not isinstance(order, EnterDice):
            raise IllegalOrder(f"The referee is waiting for a roll of {wanted}: {self.purpose}.")
        if len(order.faces) != self.count:
            raise IllegalOrder(f"This roll is {wanted}: enter {self.count}, not {len(order.faces)}.")
        for face in order.faces:
            if not 1 <= face <= self.sides:
                raise IllegalOrder(f"A d{self.sides} shows 1 to {self.sides}, not {face}.")
        referee.dice = referee.dice.give(self.serial, order.faces, "typed")
