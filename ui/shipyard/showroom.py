"""One design with its sheet, figures and firepower; and several side by side."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from desktop.play.shipyard import Rulebooks
from ship_sheets.any_design import AnyDesign, Family, family_of
from ui.shipyard.craft.curves import Work
from ui.shipyard.damage_curves import MARKS
from ui.shipyard.exhibits import EXHIBITS
from ui.shipyard.figures import Figures
from ui.widgets import button, column, empty, holder, label, literal, named, row, tooltip

MOST_COMPARED = len(MARKS)
_LONGEST_DESCRIPTION, _LONGEST_NAME = 300, 24
_PLOTS_WIDTH = 330


class Showroom(QTabWidget):
    def __init__(self, books: Rulebooks, work: Work) -> None:
        super().__init__()
        self._books = books
        self.design: AnyDesign | None = None
        self.compared: list[AnyDesign] = []
        self.name, self.about, self.fault = label(role="title"), label(role="muted"), label(role="problem")
        for words in (self.name, self.about, self.fault):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.figures = Figures(headed=False)
        # Each family has widgets of its own, and only one family's are on show.
        self.views = {family: exhibit.new_sheet(self) for family, exhibit in EXHIBITS.items()}
        self.plots = {family: exhibit.new_plots(self, work) for family, exhibit in EXHIBITS.items()}
        self.compared_plots = {family: exhibit.new_plots(self, work) for family, exhibit in EXHIBITS.items()}
        shown, stacked = column(self.name, self.about, self.fault, spacing=3), column()
        stacked.addWidget(self.figures, 4)
        for family in EXHIBITS:
            shown.addWidget(self.views[family], 1)
            stacked.addWidget(self.plots[family], 5 if family in ("boxed", "power") else 6)
            self.compared_plots[family].setFixedWidth(_PLOTS_WIDTH)
        # The plots of every family at once would make the window taller.
        for widgets in (self.views, self.plots):
            _show_only(widgets, "boxed")
        facts = holder(stacked)
        facts.setFixedWidth(_PLOTS_WIDTH)
        self._design_page = holder(row(shown, facts, spacing=14))
        self.addTab(holder(column(self._design_page, margin=6)), "Design")

        self.table, self._sheets = Figures(headed=True), row(spacing=10, margin=6)
        self._chosen = row()
        self._advice = label("Select another design and press Compare to add it.", "muted")
        figures = column(row(self._chosen, None), self._advice, self.table)
        self.addTab(holder(row(figures, *self.compared_plots.values(), spacing=14, margin=6)), "")
        self.addTab(holder(self._sheets), "Compared sheets")
        self.sheets: list[QWidget] = []
        self._show_comparison()

    def reset(self, books: Rulebooks, compared: Sequence[AnyDesign]) -> None:
        self._books, self.compared = books, list(compared)
        self._show_comparison()

    def redraw(self) -> None:
        for plots in self.plots.values():
            plots.redraw()
        self._show_comparison()

    def show_design(self, design: AnyDesign | None) -> None:
        self.design = design
        self._design_page.setVisible(design is not None)
        if design is None:
            return
        family = family_of(design.kind)
        exhibit = EXHIBITS[family]
        exhibit.show_sheet(self.views[family], self._books, design, 0)
        exhibit.show_plots(self.plots[family], self._books, [design], False)
        for widgets in (self.views, self.plots):
            _show_only(widgets, family)
        kind, fault, lines = exhibit.say(self._books, design)
        facts = " · ".join(filter(None, (design.fleet, design.role, *kind)))
        self.name.setText(_shortened(design.name, _LONGEST_DESCRIPTION))
        self.about.setText(
            "\n".join(filter(None, (facts, _shortened(design.description, _LONGEST_DESCRIPTION), *lines)))
        )
        self.about.setToolTip(tooltip(design.description))
        self.fault.setText(f"It cannot be played. {fault}".strip() if fault is not None else "")
        self.fault.setVisible(fault is not None)
        self.figures.show_designs([self._column(design)])

    def compare(self, designs: Sequence[AnyDesign]) -> None:
        """Add to the comparison. When it is full, the oldest make way; and so do all of another family."""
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
        family = family_of(designs[0].kind) if designs else "boxed"
        if not designs:
            self.setCurrentIndex(0)
        for page in (1, 2):
            self.setTabVisible(page, bool(designs))
        self.setTabText(1, f"Compared figures ({len(designs)})")
        self._advice.setVisible(len(designs) == 1)
        self.table.show_designs([self._column(each) for each in designs])
        _show_only(self.compared_plots, family)
        EXHIBITS[family].show_plots(self.compared_plots[family], books, designs, True)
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
        return design.name, EXHIBITS[family_of(design.kind)].figures(self._books, design)

    def _sheet_of(self, design: AnyDesign, side: int) -> QWidget:
        exhibit = EXHIBITS[family_of(design.kind)]
        exhibit.show_sheet(view := exhibit.new_sheet(self), self._books, design, side)
        return view


def _show_only(widgets: Mapping[Family, QWidget], shown: Family) -> None:
    # Hidden first, so that the page never has to hold two.
    for family in sorted(widgets, key=lambda family: family == shown):
        widgets[family].setVisible(family == shown)


def _shortened(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
