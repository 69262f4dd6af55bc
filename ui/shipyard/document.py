"""The design being edited, with its undo stack. Every step is stored as soon as it is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from desktop.errors import Refusal
from desktop.play.design_review import sentence
from desktop.play.shipyard import B, Books, D, Draft, Rulebooks
from desktop.scenario.tables import Table
from desktop.scenario.validation import Problem
from ui.undo import Step


class Document(QObject, Generic[D]):
    # The design or its tables changed; an edit was refused.
    changed = Signal()
    refused = Signal(str)

    def __init__(self, draft: Draft[D], parent: QObject) -> None:
        super().__init__(parent)
        self.draft: Draft[D] = draft
        self.design: D = draft.design
        self.books = draft.books
        self.undo_stack = QUndoStack(self)
        self.save_problem: str | None = None
        self._name_taken = self._is_name_taken()

    def review(self) -> list[Problem]:
        raise NotImplementedError

    def estimate(self) -> tuple[int, Sequence[tuple[str, float]]]:
        """Its worth in points, and what for."""
        raise NotImplementedError

    def problems(self) -> list[Problem]:
        clash = Problem("Another design has this name. Both are kept.", warning=True)
        return self.review() + [clash] * self._name_taken

    @property
    def as_stored(self) -> D:
        """The design with the id that the library gave it."""
        stored = self.draft.stored
        return replace(self.design, id=stored.id) if stored else self.design

    def edit(self, text: str, change: Callable[[D], D], run: object = None) -> bool:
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

    def save(self) -> None:
        try:
            self.draft.store(self.design)
            self._name_taken, self.save_problem = self._is_name_taken(), None
        except Refusal as failure:
            self.save_problem = str(failure)

    def _is_name_taken(self) -> bool:
        name, stored = self.design.name, self.draft.stored
        return bool(name) and name in self.draft.library.designs.names(name, stored.id if stored else "")

    def _show(self, design: D) -> None:
        self.design = design
        self.save()
        self.changed.emit()


class TabledDocument(Document[D], Generic[D, B]):
    """One that is designed against a set of rule tables, which the player chooses."""

    def __init__(self, draft: Draft[D], parent: QObject) -> None:
        super().__init__(draft, parent)
        self.table_set = self.choices.fitting(self.design)

    @property
    def choices(self) -> Books[B]:
        raise NotImplementedError

    @property
    def book(self) -> B:
        return self.choices.books[self.table_set]

    @property
    def tables(self) -> Mapping[str, Table]:
        return self.choices.tables[self.table_set]

    def use_tables(self, table_set: str | None) -> None:
        self.table_set = table_set
        self.changed.emit()

    def reload_tables(self) -> None:
        self.books = Rulebooks(self.draft.library)
        self.use_tables(self.table_set if self.table_set in self.choices.books else self.choices.fitting(self.design))
