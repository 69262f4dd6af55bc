"""A craft being edited."""

from collections.abc import Sequence

from desktop.play.craft_review import review
from desktop.scenario.validation import Problem
from ship_sheets.craft import Craft
from ship_sheets.craft_points import charges, estimate_points
from ui.shipyard.document import Document


class CraftDocument(Document[Craft]):
    def review(self) -> list[Problem]:
        return review(self.design)

    def estimate(self) -> tuple[int, Sequence[tuple[str, float]]]:
        return estimate_points(self.design), charges(self.design)
