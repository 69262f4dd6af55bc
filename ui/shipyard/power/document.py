"""A power ship being edited."""

from desktop.play.power_review import review
from desktop.play.shipyard import Books
from desktop.rules.power.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets.power_ship import PowerShip
from ui.shipyard.document import TabledDocument


class PowerDocument(TabledDocument[PowerShip, Rulebook]):
    @property
    def choices(self) -> Books[Rulebook]:
        return self.books.power

    def review(self) -> list[Problem]:
        return review(self.book, self.design)
