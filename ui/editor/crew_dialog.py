"""The crew of a D6 unit, in place of its design's."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from typing import Any, get_args

from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from desktop.errors import Refusal
from desktop.scenario.editing import numbered
from ship_sheets.craft import Character, Craft, Seat, check_crew
from ship_sheets.dice_code import DiceCode
from ui.form_dialog import FormDialog
from ui.widgets import button, label, named, row

_COLUMNS = ("Name", "Seat", "Piloting", "Gunnery", "Shields", "Perception", "Character Points")
_SECOND_EDITION = (5, 6)


class CrewDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        design: Craft,
        crew: Sequence[Character],
        second_edition: bool,
        keep: Callable[[tuple[Character, ...]], object],
    ) -> None:
        """`keep` is given nobody if the crew is the design's own."""
        super().__init__(
            parent, "Crew", "Keep", lambda: keep(() if self._crew() == design.characters else self._crew())
        )
        self.table = named(QTableWidget(0, len(_COLUMNS)), "Crew")
        self.table.setHorizontalHeaderLabels(_COLUMNS)
        self.table.setMinimumSize(700 if second_edition else 520, 220)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in _SECOND_EDITION:
            self.table.setColumnHidden(column, not second_edition)
        self.fields.addRow(label("Type over a cell. A seat is pilot, gunner or spare; a skill is like 4D+2.", "muted"))
        self.fields.addRow(self.table)
        self.fields.addRow(
            row(
                button("Add a gunner", self._add_gunner),
                button("Remove", self._remove, tip="The character at the cursor"),
                None,
                button("Use the design's crew", lambda: self._show(design.characters)),
            )
        )
        self._show(crew or design.characters)
        self.table.setFocus()

    def accept(self) -> None:
        # A cell that is being typed in counts once the keyboard leaves it.
        self.submit_button.setFocus()
        super().accept()

    def _show(self, crew: Sequence[Character]) -> None:
        self.table.setRowCount(0)
        for character in crew:
            self._append(character)
        self.table.setCurrentCell(0, 0)

    def _append(self, character: Character) -> None:
        self.table.insertRow(line := self.table.rowCount())
        for column, value in enumerate(astuple(character)):
            self.table.setItem(line, column, QTableWidgetItem(str(value)))
        self.table.setCurrentCell(line, 0)

    def _add_gunner(self) -> None:
        self._append(replace(Character(), name=numbered("Gunner", [cells[0] for cells in self._rows()]), seat="gunner"))

    def _remove(self) -> None:
        self.table.removeRow(self.table.currentRow())

    def _rows(self) -> list[list[str]]:
        return [
            [item.text().strip() if (item := self.table.item(line, n)) else "" for n in range(len(_COLUMNS))]
            for line in range(self.table.rowCount())
        ]

    def _crew(self) -> tuple[Character, ...]:
        crew = tuple(_character(n, cells) for n, cells in enumerate(self._rows(), 1))
        try:
            # With nobody aboard there is no pilot either.
            check_crew(crew or (Character(seat="gunner"),))
        except ValueError as error:
            raise Refusal(f"{str(error).capitalize()}.") from None
        return crew


def _character(number: int, cells: list[str]) -> Character:
    name, written, *codes, points = cells
    seat: Any = written.lower()
    try:
        if seat not in get_args(Seat):
            raise ValueError("a seat is pilot, gunner or spare")
        if points and not (points.isdecimal() and len(points) < 9):
            raise ValueError("Character Points are a whole number")
        piloting, gunnery, shields, perception = map(DiceCode.read, codes)
        return Character(name, seat, piloting, gunnery, shields, perception, int(points or 0))
    except ValueError as error:
        raise Refusal(f"{name or f'Row {number}'}: {error}.") from None
