"""The path that a player is writing beside an energy form, under preplotted movement."""

from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse.course import plot_course
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.orders import Allocate
from desktop.rules.impulse.plotting import PlottedMove, trace
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Form, Manoeuvre, PlannedHet, Ship, World
from desktop.space.altitude import Place


@dataclass(frozen=True)
class Plot:
    book: Rulebook
    world: World
    ship: Ship
    form: Form
    course: tuple[Manoeuvre, ...] = ()
    hard_turns: tuple[PlannedHet, ...] = ()

    @property
    def order(self) -> Allocate:
        return Allocate(self.ship.id, self.form, self.course, self.hard_turns)

    def moves(self) -> list[PlottedMove]:
        """The whole turn: what is written, then straight on. Raises `IllegalOrder`."""
        return list(trace(self.book, self.world, self.ship, self.form, self.course, self.hard_turns))

    def refusal(self) -> str | None:
        try:
            self.moves()
        except IllegalOrder as refusal:
            return str(refusal)
        return None

    def legal(self) -> "Plot":
        """As much of it as can be flown."""
        plot = self
        while plot.refusal() and (plot.course or plot.hard_turns):
            plot = plot.shortened()
        return plot

    def shortened(self) -> "Plot":
        """Without the step, or the hard turn, that was written last."""
        if self.course and (self.refusal() or not self.hard_turns or self._last_is_a_step()):
            return replace(self, course=self.course[:-1])
        return replace(self, hard_turns=self.hard_turns[:-1])

    def _last_is_a_step(self) -> bool:
        return self.moves()[len(self.course) - 1].at >= self.hard_turns[-1].at

    def next_move(self) -> PlottedMove | None:
        return next(iter(self.moves()[len(self.course) :]), None)

    def extended_to(self, goal: Place) -> "Plot | None":
        """On towards a place, as far as the turn's moves go. None if no course is found or no move is left."""
        if not (left := self.moves()[len(self.course) :]):
            return None
        helm = Helm(self.book, self.world, left[0].ship, max(move.ship.speed for move in left))
        course = plot_course(helm, left[0].ship.flight, goal)
        return replace(self, course=self.course + course[:IMPULSES]).legal() if course else None

    def turned_hard(self, facing: int) -> "Plot":
        """With a high energy turn before the next step that is not yet written."""
        move = self.next_move()
        return replace(self, hard_turns=(*self.hard_turns, PlannedHet(facing, move.at))) if move else self
