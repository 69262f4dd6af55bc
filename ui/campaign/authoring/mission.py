"""The chosen mission of a linked campaign: its briefing, the force's places in it, and where each result leads."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from desktop.campaign.master import MOST_POINTS
from desktop.campaign.plan import ENDINGS, Chapter
from desktop.play import chain_editing
from desktop.scenario.scenario import Placement
from ui.campaign.authoring.document import PlanDocument
from ui.editor.fields import Fields, Options, Read, Write
from ui.widgets import button

RESULT_WORDS = dict(zip(chain_editing.RESULTS, ("Win", "Draw", "Loss"), strict=True))


class MissionPanel(Fields):
    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document = document
        self.when = lambda: not document.chapter
        self.note(lambda: "Add a mission to begin.")
        self.when = lambda: document.chapter
        self.text("Name", lambda: self.chapter.name, self._rename)
        self.paragraph("Briefing", *self._bind("story"))
        self.controls["Briefing"].setFixedHeight(84)
        self.number("Repair points", *self._bind("repair_points"), (0, MOST_POINTS))
        self.controls["Repair points"].setToolTip("Given before this battle. What is not spent is kept")
        for field, word in RESULT_WORDS.items():
            self.choice(f"{word} leads to", *self._bind(field), self._sequels)
        self.choice("The force joins", lambda: self.chapter.side, self._set_side, self._sides)
        self.controls["The force joins"].setPlaceholderText("No side")
        self.when = lambda: document.chapter and chain_editing.left_out(document.plan, self.chapter.id)
        self.note(self._absent)
        self.bring_button = button("Bring the whole force", self._bring, "compact", "Place them beside the first unit")
        self.add("Bring the whole force", self.bring_button, titled=False)
        self.when = lambda: document.chapter and self._units()
        self.note(lambda: "Who takes each unit's place", "heading")
        # One row for each unit, made when a side first needs that many.
        self._post_rows = 0

    @property
    def chapter(self) -> Chapter:
        assert self._document.chapter is not None
        return self._document.chapter

    def refresh(self) -> None:
        units = self._units()
        for number in range(self._post_rows, len(units)):
            self.when = partial(self._has_unit, number)
            self.choice(
                f"Place {number + 1}",
                partial(self._post, number),
                partial(self._set_post, number),
                partial(self._ships, number),
            )
            self._post_rows += 1
        super().refresh()
        for number, unit in enumerate(units, 1):
            title = self.rows.labelForField(choice := self.controls[f"Place {number}"])
            assert isinstance(title, QLabel)
            title.setText(title.fontMetrics().elidedText(unit.name, Qt.TextElideMode.ElideRight, 110))
            choice.setAccessibleName(f"In the place of {unit.name}")

    def _units(self) -> list[Placement]:
        """Craft in a bay have no place of their own: the force's go with their carriers."""
        chapter = self._document.chapter
        placed = chapter.scenario.placements() if chapter else ()
        return [unit for side, unit in placed if side.name == self.chapter.side and not unit.aboard]

    def _has_unit(self, number: int) -> bool:
        return number < len(self._units())

    def _post(self, number: int) -> str | None:
        return self.chapter.posts.get(self._units()[number].id)

    def _set_post(self, number: int, ship: str | None) -> None:
        chapter, unit = self.chapter.id, self._units()[number].id
        self._document.edit("Change a place", lambda plan: chain_editing.with_post(plan, chapter, unit, ship))

    def _ships(self, number: int) -> Options:
        plan, posted = self._document.plan, self._post(number)
        here = chain_editing.present(plan, self.chapter.id)
        ships = ((ship.name, ship.id) for ship in plan.ships() if ship in here or ship.id == posted)
        return [("Itself, as an ally", None), *ships]

    def _absent(self) -> str:
        names = (ship.name for ship in chain_editing.left_out(self._document.plan, self.chapter.id))
        return f"Not in this battle: {', '.join(names)}."

    def _bring(self) -> None:
        document, chapter = self._document, self.chapter.id
        document.edit(
            "Bring the whole force", lambda plan: chain_editing.with_whole_force(plan, document.depot, chapter)
        )

    def _bind(self, field: str) -> tuple[Read, Write]:
        return lambda: getattr(self.chapter, field), partial(self._set, field)

    def _set(self, field: str, value: Any) -> None:
        chapter = self.chapter.id
        self._document.edit(
            "Change a mission",
            lambda plan: chain_editing.with_chapter(plan, chapter, **{field: value}),
            (field, chapter),
        )

    def _rename(self, name: str) -> None:
        self._set("scenario", replace(self.chapter.scenario, name=name))

    def _sequels(self) -> Options:
        missions = ((each.name + " (again)" * (each is self.chapter), each.id) for each in self._document.plan.chapters)
        return [*missions, *((f"The end: {ending}", ending) for ending in ENDINGS)]

    def _sides(self) -> Options:
        return [(side.name, side.name) for side in self.chapter.scenario.sides]

    def _set_side(self, side: str) -> None:
        document, chapter = self._document, self.chapter
        if side != chapter.side:
            document.edit("Change sides", lambda plan: chain_editing.with_side(plan, document.depot, chapter.id, side))
