"""A character being edited."""

from collections.abc import Sequence

from desktop.play.shipyard import Books
from desktop.play.trooper_review import review
from desktop.rules.boarding.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets.personal.points import charges, estimate_points
from ship_sheets.personal.trooper import Trooper
from ui.shipyard.document import TabledDocument


class TrooperDocument(TabledDocument[Trooper, Rulebook]):
    @property
    def choices(self) -> Books[Rulebook]:
        return self.books.boarding

    def review(self) -> list[Problem]:
        return review(self.book, self.design)

    def estimate(self) -> tuple[int, Sequence[tuple[str, float]]]:
        return estimate_points(self.design), charges(self.design)
