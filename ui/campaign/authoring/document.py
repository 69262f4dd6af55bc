"""The campaign plan being edited, with its undo stack. Every step is stored as soon as it is made."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from desktop.campaign.depot import Depot
from desktop.campaign.plan import Chapter, Plan
from desktop.campaign.plan_checks import plan_problems
from desktop.errors import Refusal
from desktop.play.design_review import sentence
from desktop.play.plan_drafts import Workshop
from desktop.scenario.validation import Problem
from ui.editor.fields import Read, Write
from ui.undo import Step


class PlanDocument(QObject):
    # The plan, or what is chosen in it, changed; an edit was refused.
    changed = Signal()
    refused = Signal(str)

    def __init__(self, workshop: Workshop, plan: Plan, parent: QObject) -> None:
        super().__init__(parent)
        self.workshop, self.plan = workshop, plan
        self.undo_stack = QUndoStack(self)
        self.save_problem: str | None = None
        # A new plan, or a copy of a stock one, is first stored when it is first changed.
        self.stored = plan.id in workshop.plans.ids()
        self._faction, self._chapter = 0, ""
        self._checked: tuple[Plan, list[Problem]] | None = None

    @property
    def depot(self) -> Depot:
        return self.workshop.depot(self.plan)

    @property
    def faction(self) -> int:
        """The index of the faction that is chosen."""
        return min(self._faction, len(self.plan.factions) - 1)

    @property
    def chapter(self) -> Chapter | None:
        """The mission that is chosen."""
        chapters = self.plan.chapters
        return next((each for each in chapters if each.id == self._chapter), chapters[0] if chapters else None)

    def choose_faction(self, index: int) -> None:
        self._faction = index
        self.changed.emit()

    def choose_chapter(self, chapter_id: str) -> None:
        self._chapter = chapter_id
        self.changed.emit()

    def problems(self) -> list[Problem]:
        if self.plan.sector is None and not self.plan.chapters:
            return [Problem("There is no mission yet. Add one from the library's scenarios.")]
        if self._checked is None or self._checked[0] is not self.plan:
            self._checked = self.plan, plan_problems(self.workshop.charter(self.plan))
        return self._checked[1]

    def edit(self, text: str, change: Callable[[Plan], Plan], run: object = None) -> bool:
        """Make one step that can be undone. Steps of one `run`, such as the letters of a name, merge."""
        try:
            after = change(self.plan)
        except (ValueError, Refusal) as error:
            self.changed.emit()
            self.refused.emit(sentence(error))
            return False
        if after == self.plan:
            return False
        self.undo_stack.push(Step(text, self.plan, after, self._show, run))
        return True

    def bind(self, field: str) -> tuple[Read, Write]:
        def write(value: Any) -> None:
            self.edit(f"Set {field.replace('_', ' ')}", lambda plan: replace(plan, **{field: value}), field)

        return lambda: getattr(self.plan, field), write

    def reload(self) -> None:
        """Take in the designs, tables, scenarios and maps that the library has now."""
        self.workshop.reload()
        self._checked = None
        self.changed.emit()

    def save(self) -> None:
        try:
            self.workshop.plans.save(self.plan, over=self.workshop.seen)
        except Refusal as failure:
            self.save_problem = str(failure)
        else:
            self.stored, self.save_problem = True, None
            self.workshop.seen.note(self.plan)

    def _show(self, plan: Plan) -> None:
        self.plan = plan
        self.save()
        self.changed.emit()
