"""One design with its sheet, figures and firepower; and several side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from desktop.play.design_review import review
from desktop.play.shipyard import Rulebooks
from ship_sheets.design import Design
from ship_sheets.sheet import Sheet
from ui.sheets.sheet_view import SheetView
from ui.shipyard.impulse.curves import MARKS, Curves
from ui.shipyard.impulse.figures import Figures
from ui.widgets import button, column, empty, holder, label, literal, named, row, tooltip

MOST_COMPARED = len(MARKS)
_LONGEST_DESCRIPTION, _LONGEST_NAME = 300, 24


class Showroom(QTabWidget):
    def __init__(self, books: Rulebooks) -> None:
        super().__init__()
        self._books = books
        self.design: Design | None = None
        self.compared: list[Design] = []
        self.name, self.about, self.fault = label(role="title"), label(role="muted"), label(role="problem")
        for words in (self.name, self.about, self.fault):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sheet, self.figures, self.curves = SheetView(books.weapon_names), Figures(headed=False), Curves()
        stacked = column(self.figures, self.curves)
        stacked.setStretch(0, 4)
        stacked.setStretch(1, 5)
        facts = holder(stacked)
        facts.setFixedWidth(330)
        shown = column(self.name, self.about, self.fault, self.sheet, spacing=3)
        shown.setStretchFactor(self.sheet, 1)
        self._design_page = holder(row(shown, facts, spacing=14))
        self.addTab(holder(column(self._design_page, margin=6)), "Design")

        self.table, self.compared_curves, self._sheets = Figures(headed=True), Curves(), row(spacing=10, margin=6)
        self.compared_curves.setFixedWidth(330)
        self._chosen = row()
        self._advice = label("Select another design and press Compare to add it.", "muted")
        figures = column(row(self._chosen, None), self._advice, self.table)
        self.addTab(holder(row(figures, self.compared_curves, spacing=14, margin=6)), "")
        self.addTab(holder(self._sheets), "Compared sheets")
        self.sheets: list[SheetView] = []
        self._show_comparison()

    def reset(self, books: Rulebooks, compared: Sequence[Design]) -> None:
        self._books, self.compared = books, list(compared)
        self.sheet.use_names(books.weapon_names)
        self._show_comparison()

    def redraw(self) -> None:
        self.curves.redraw()
        self._show_comparison()

    def show_design(self, design: Design | None) -> None:
        self.design = design
        self._design_page.setVisible(design is not None)
        if design is None:
            return
        book = self._books.book_for(design)
        table_set = self._books.fitting(design)
        tables = f"tables: {self._books.names[table_set]}" if table_set else ""
        facts = " · ".join(filter(None, (design.fleet, design.role, design.kind, f"origin: {design.origin}", tables)))
        self.name.setText(_shortened(design.name, _LONGEST_DESCRIPTION))
        self.about.setText(f"{facts}\n{_shortened(design.description, _LONGEST_DESCRIPTION)}".strip())
        self.about.setToolTip(tooltip(design.description))
        faults = [problem.text for problem in review(book, design) if not problem.warning]
        self.fault.setText(f"It cannot be played. {faults[0]}" if faults else "")
        self.fault.setVisible(bool(faults))
        self.sheet.show_sheet(Sheet(design))
        self.figures.show_designs([(book, design)])
        self.curves.show_designs([(book, design)])

    def compare(self, designs: Sequence[Design]) -> None:
        """Add to the comparison. When it is full, the oldest make way."""
        added = {each.id for each in designs}
        self.compared = [*(each for each in self.compared if each.id not in added), *designs][-MOST_COMPARED:]
        self._show_comparison()
        self.setCurrentIndex(self.currentIndex() or 1)

    def _drop(self, design: Design) -> None:
        self.compared.remove(design)
        self._show_comparison()

    def _show_comparison(self) -> None:
        designs = [(self._books.book_for(each), each) for each in self.compared]
        if not designs:
            self.setCurrentIndex(0)
        for page in (1, 2):
            self.setTabVisible(page, bool(designs))
        self.setTabText(1, f"Compared figures ({len(designs)})")
        self._advice.setVisible(len(designs) == 1)
        self.table.show_designs(designs)
        self.compared_curves.show_designs(designs)
        for layout in (self._chosen, self._sheets):
            empty(layout)
        self.sheets = [SheetView(self._books.weapon_names) for _ in designs]
        for side, (design, view) in enumerate(zip(self.compared, self.sheets, strict=True)):
            name, tip = _shortened(design.name, _LONGEST_NAME), f"Take {design.name} out of the comparison"
            drop = named(button(f"{literal(name)}  ✕", partial(self._drop, design), tip=tip), tip)
            drop.setMinimumWidth(60)
            self._chosen.addWidget(drop)
            heading = label(name, "heading")
            heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
            view.show_sheet(Sheet(design), side)
            self._sheets.addWidget(holder(column(heading, view)), 1)


def _shortened(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
