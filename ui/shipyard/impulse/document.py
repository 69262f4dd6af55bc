"""An impulse design being edited, with the tables that it is designed against."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from desktop.play.design_review import review
from desktop.play.shipyard import Books, Draft
from desktop.rules.impulse.points import estimate
from desktop.rules.impulse.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets import refit
from ship_sheets.design import Design
from ship_sheets.layout import Layout, lay_out
from ui.shipyard.document import TabledDocument


class DesignDocument(TabledDocument[Design, Rulebook]):
    # Other weapons were selected.
    selection_changed = Signal()

    def __init__(self, draft: Draft[Design], parent: QObject) -> None:
        super().__init__(draft, parent)
        self.mirror = refit.is_symmetric(self.design)
        # The ids of the weapons selected.
        self.selection: list[str] = []

    @property
    def choices(self) -> Books[Rulebook]:
        return self.books

    @property
    def weapon_names(self) -> dict[str, str]:
        return self.books.weapon_names | {key: weapon.name for key, weapon in self.book.weapons.items()}

    def layout(self, design: Design | None = None) -> Layout:
        return lay_out(design or self.design, self.weapon_names)

    def review(self) -> list[Problem]:
        return review(self.book, self.design)

    def estimate(self) -> tuple[int, Sequence[tuple[str, float]]]:
        worth = estimate(self.book, self.design)
        return worth.points, worth.charges

    def select(self, mounts: list[str]) -> None:
        self.selection = [each for each in mounts if self.design.mount(each)]
        self.selection_changed.emit()

    def use_mirror(self, mirror: bool) -> None:
        self.mirror = mirror

    def _show(self, design: Design) -> None:
        self.selection = [each for each in self.selection if design.mount(each)]
        super()._show(design)
