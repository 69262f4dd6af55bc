"""The design being edited, with its undo stack. Every step is stored as soon as it is made."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from desktop.errors import Refusal
from desktop.play.design_review import review, sentence
from desktop.play.shipyard import Draft, Rulebooks
from desktop.rules.impulse.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets import refit
from ship_sheets.design import Design
from ship_sheets.layout import Layout, lay_out
from ui.undo import Step


class DesignDocument(QObject):
    # The design or its tables changed; other weapons were selected; an edit was refused.
    changed = Signal()
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, draft: Draft, parent: QObject) -> None:
        super().__init__(parent)
        self.draft, self.design, self.books = draft, draft.design, draft.books
        self.table_set = self.books.fitting(self.design)
        self.undo_stack = QUndoStack(self)
        self.mirror = refit.is_symmetric(self.design)
        # The ids of the weapons selected.
        self.selection: list[str] = []
        self.save_problem: str | None = None
        self._name_taken = self._is_name_taken()

    @property
    def book(self) -> Rulebook:
        return self.books.books[self.table_set]

    @property
    def weapon_names(self) -> dict[str, str]:
        return self.books.weapon_names | {key: weapon.name for key, weapon in self.book.weapons.items()}

    @property
    def as_stored(self) -> Design:
        """The design with the id that the library gave it."""
        stored = self.draft.stored
        return replace(self.design, id=stored.id) if stored else self.design

    def layout(self, design: Design | None = None) -> Layout:
        return lay_out(design or self.design, self.weapon_names)

    def problems(self) -> list[Problem]:
        clash = Problem("Another design has this name. Both are kept.", warning=True)
        return review(self.book, self.design) + [clash] * self._name_taken

    def edit(self, text: str, change: Callable[[Design], Design], run: object = None) -> bool:
        """Make one step that can be undone. Steps of one `run`, such as the letters of a name, merge."""
        try:
            after = change(self.design)
        except ValueError as error:
            self.changed.emit()
            self.refused.emit(sentence(error))
            return False
        if after == self.design:
            return False
        self.undo_stack.push(Step(text, self.design, after, self._show, run))
        return True

    def set(self, name: str, field: str, value: Any) -> None:
        self.edit(f"Change {name.lower()}", lambda design: replace(design, **{field: value}), field)

    def select(self, mounts: list[str]) -> None:
        self.selection = [each for each in mounts if self.design.mount(each)]
        self.selection_changed.emit()

    def use_tables(self, table_set: str | None) -> None:
        self.table_set = table_set
        self.changed.emit()

    def reload_tables(self) -> None:
        self.books = Rulebooks(self.draft.library)
        self.use_tables(self.table_set if self.table_set in self.books.books else self.books.fitting(self.design))

    def use_mirror(self, mirror: bool) -> None:
        self.mirror = mirror

    def save(self) -> None:
        try:
            self.draft.store(self.design)
            self._name_taken, self.save_problem = self._is_name_taken(), None
        except Refusal as failure:
            self.save_problem = str(failure)

    def _is_name_taken(self) -> bool:
        name, stored = self.design.name, self.draft.stored
        return bool(name) and name in self.draft.library.designs.names(name, stored.id if stored else "")

    def _show(self, design: Design) -> None:
        self.design = design
        self.selection = [each for each in self.selection if design.mount(each)]
        self.save()
        self.changed.emit()
