"""One design with its sheet, figures and firepower; and several side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from desktop.play.craft_review import playable_by, verdicts
from desktop.play.design_review import review
from desktop.play.shipyard import Rulebooks
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.design import Design
from ship_sheets.sheet import Sheet
from ui.sheets.craft_view import CraftView
from ui.sheets.sheet_view import SheetView
from ui.shipyard.craft.curves import ChanceCurves, Work
from ui.shipyard.craft.figures import craft_figures
from ui.shipyard.damage_curves import MARKS
from ui.shipyard.figures import Figures
from ui.shipyard.impulse.curves import Curves
from ui.shipyard.impulse.figures import figures
from ui.widgets import button, column, empty, holder, label, literal, named, row, tooltip

MOST_COMPARED = len(MARKS)
_LONGEST_DESCRIPTION, _LONGEST_NAME = 300, 24
# What kind of design it is, further lines about it, and why it cannot be played.
_Said = tuple[Sequence[str], Sequence[str], str | None]


class Showroom(QTabWidget):
    def __init__(self, books: Rulebooks, work: Work) -> None:
        super().__init__()
        self._books = books
        self.design: AnyDesign | None = None
        self.compared: list[AnyDesign] = []
        self.name, self.about, self.fault = label(role="title"), label(role="muted"), label(role="problem")
        for words in (self.name, self.about, self.fault):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sheet, self.figures, self.curves = SheetView(books.weapon_names), Figures(headed=False), Curves()
        self.record, self.chances = CraftView(self, headed=False), ChanceCurves(self, work)
        stacked = column(self.figures, self.curves, self.chances)
        for n, share in enumerate((4, 5, 6)):
            stacked.setStretch(n, share)
        facts = holder(stacked)
        facts.setFixedWidth(330)
        shown = column(self.name, self.about, self.fault, self.sheet, self.record, spacing=3)
        for view in (self.sheet, self.record):
            shown.setStretchFactor(view, 1)
        self._design_page = holder(row(shown, facts, spacing=14))
        self.addTab(holder(column(self._design_page, margin=6)), "Design")

        self.table, self.compared_curves, self._sheets = Figures(headed=True), Curves(), row(spacing=10, margin=6)
        self.compared_chances = ChanceCurves(self, work)
        for plots in (self.compared_curves, self.compared_chances):
            plots.setFixedWidth(330)
        self._chosen = row()
        self._advice = label("Select another design and press Compare to add it.", "muted")
        figures = column(row(self._chosen, None), self._advice, self.table)
        self.addTab(holder(row(figures, self.compared_curves, self.compared_chances, spacing=14, margin=6)), "")
        self.addTab(holder(self._sheets), "Compared sheets")
        self.sheets: list[SheetView | CraftView] = []
        self._show_comparison()

    def reset(self, books: Rulebooks, compared: Sequence[AnyDesign]) -> None:
        self._books, self.compared = books, list(compared)
        self.sheet.use_names(books.weapon_names)
        self._show_comparison()

    def redraw(self) -> None:
        self.curves.redraw()
        self.chances.redraw()
        self._show_comparison()

    def show_design(self, design: AnyDesign | None) -> None:
        self.design = design
        self._design_page.setVisible(isinstance(design, Design | Craft))
        if not isinstance(design, Design | Craft):
            return
        kind, lines, fault = self._show_craft(design) if isinstance(design, Craft) else self._show_ship(design)
        for view in (self.sheet, self.curves, self.record, self.chances):
            view.setVisible(isinstance(design, Craft) == (view in (self.record, self.chances)))
        facts = " · ".join(filter(None, (design.fleet, design.role, *kind)))
        self.name.setText(_shortened(design.name, _LONGEST_DESCRIPTION))
        self.about.setText(
            "\n".join(filter(None, (facts, _shortened(design.description, _LONGEST_DESCRIPTION), *lines)))
        )
        self.about.setToolTip(tooltip(design.description))
        self.fault.setText(f"It cannot be played. {fault}".strip() if fault is not None else "")
        self.fault.setVisible(fault is not None)
        self.figures.show_designs([self._column(design)])

    def _show_ship(self, design: Design) -> _Said:
        book, table_set = self._books.book_for(design), self._books.fitting(design)
        self.sheet.show_sheet(Sheet(design))
        self.curves.show_designs([(book, design)])
        tables = f"tables: {self._books.names[table_set]}" if table_set else ""
        fault = next((problem.text for problem in review(book, design) if not problem.warning), None)
        return (design.kind, f"origin: {design.origin}", tables), (), fault

    def _show_craft(self, craft: Craft) -> _Said:
        self.record.show_craft(craft)
        self.chances.show_craft(self._books.craft, [craft])
        return (f"{craft.scale} scale", f"origin: {craft.origin}"), verdicts(craft), None if playable_by(craft) else ""

    def compare(self, designs: Sequence[AnyDesign]) -> None:
        """Add to the comparison. When it is full, the oldest make way; and so do all of the other family."""
        added = {each.id for each in designs}
        kept = (each for each in self.compared if each.id not in added and type(each) is type(designs[0]))
        self.compared = [*kept, *designs][-MOST_COMPARED:]
        self._show_comparison()
        self.setCurrentIndex(self.currentIndex() or 1)

    def _drop(self, design: AnyDesign) -> None:
        self.compared.remove(design)
        self._show_comparison()

    def _show_comparison(self) -> None:
        designs, books = self.compared, self._books
        craft = [each for each in designs if isinstance(each, Craft)]
        if not designs:
            self.setCurrentIndex(0)
        for page in (1, 2):
            self.setTabVisible(page, bool(designs))
        self.setTabText(1, f"Compared figures ({len(designs)})")
        self._advice.setVisible(len(designs) == 1)
        self.table.show_designs([self._column(each) for each in designs])
        self.compared_curves.setVisible(not craft)
        self.compared_curves.show_designs([(books.book_for(d), d) for d in designs if isinstance(d, Design)])
        self.compared_chances.setVisible(bool(craft))
        self.compared_chances.show_craft(books.craft, craft, compared=True)
        for layout in (self._chosen, self._sheets):
            empty(layout)
        self.sheets = [self._sheet_of(design, side) for side, design in enumerate(designs)]
        for design, view in zip(designs, self.sheets, strict=True):
            name, tip = _shortened(design.name, _LONGEST_NAME), f"Take {design.name} out of the comparison"
            drop = named(button(f"{literal(name)}  ✕", partial(self._drop, design), tip=tip), tip)
            drop.setMinimumWidth(60)
            self._chosen.addWidget(drop)
            heading = label(name, "heading")
            heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._sheets.addWidget(holder(column(heading, view)), 1)

    def _column(self, design: AnyDesign) -> tuple[str, dict[str, object]]:
        if isinstance(design, Craft):
            return design.name, craft_figures(design)
        return design.name, figures(self._books.book_for(design), design) if isinstance(design, Design) else {}

    def _sheet_of(self, design: AnyDesign, side: int) -> SheetView | CraftView:
        if isinstance(design, Craft):
            (record := CraftView(self, headed=False)).show_craft(design, side=side)
            return record
        assert isinstance(design, Design)
        (sheet := SheetView(self._books.weapon_names)).show_sheet(Sheet(design), side)
        return sheet


def _shortened(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
