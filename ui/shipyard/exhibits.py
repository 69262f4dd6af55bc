"""How the shipyard shows each family of designs, what new ones start from, and which designer opens them."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from desktop.play import craft_review, design_review, power_review, trooper_review
from desktop.play.shipyard import Books, Rulebooks
from desktop.play.trooper_templates import trooper_templates
from desktop.scenario.validation import Problem
from ship_sheets.any_design import AnyDesign, Family
from ship_sheets.craft import Craft
from ship_sheets.craft_templates import CRAFT_TEMPLATES
from ship_sheets.design import Design
from ship_sheets.personal.trooper import Trooper
from ship_sheets.power_ship import PowerShip
from ship_sheets.power_templates import POWER_TEMPLATES
from ship_sheets.sheet import Sheet
from ship_sheets.templates import TEMPLATES
from ui.sheets.craft_view import CraftView
from ui.sheets.power_view import PowerView
from ui.sheets.sheet_view import SheetView
from ui.sheets.trooper_view import TrooperView
from ui.shipyard.craft.curves import ChanceCurves, Work
from ui.shipyard.craft.figures import craft_figures
from ui.shipyard.impulse.curves import Curves
from ui.shipyard.impulse.figures import figures
from ui.shipyard.personal.figures import TrooperCurves, trooper_figures
from ui.shipyard.power.figures import PowerCurves, power_figures


class Said(NamedTuple):
    kind: Sequence[str]
    # Why it cannot be played; empty if the `lines` say why, and None if it can.
    fault: str | None
    lines: Sequence[str] = ()


class Exhibit:
    """The widgets that are handed back to it are those that it made."""

    title: str
    # The module and the class. It is imported when first opened.
    designer: tuple[str, str]

    def templates(self, books: Rulebooks) -> Mapping[str, AnyDesign]:
        raise NotImplementedError

    def new_sheet(self, parent: QWidget) -> QWidget:
        raise NotImplementedError

    def show_sheet(self, view: Any, books: Rulebooks, design: Any, side: int, /) -> None:
        raise NotImplementedError

    def new_plots(self, parent: QWidget, work: Work) -> Any:
        raise NotImplementedError

    def show_plots(self, plots: Any, books: Rulebooks, designs: Sequence[Any], compared: bool, /) -> None:
        raise NotImplementedError

    def figures(self, books: Rulebooks, design: Any, /) -> dict[str, object]:
        raise NotImplementedError

    def say(self, books: Rulebooks, design: Any, /) -> Said:
        raise NotImplementedError

    def designer_screen(self) -> Any:
        return getattr(import_module(f"ui.shipyard.{self.designer[0]}.designer"), self.designer[1])


def _said(books: Books[Any], design: AnyDesign, kind: str, problems: Sequence[Problem]) -> Said:
    tables = f"tables: {books.names[table_set]}" if (table_set := books.fitting(design)) else ""
    fault = next((problem.text for problem in problems if not problem.warning), None)
    return Said((kind, f"origin: {design.origin}", tables), fault)


class _Boxed(Exhibit):
    title, designer = "Impulse rules", ("impulse", "DesignerScreen")

    def templates(self, books: Rulebooks) -> Mapping[str, AnyDesign]:
        return TEMPLATES

    def new_sheet(self, parent: QWidget) -> QWidget:
        return SheetView({})

    def show_sheet(self, view: SheetView, books: Rulebooks, design: Design, side: int, /) -> None:
        view.use_names(books.weapon_names)
        view.show_sheet(Sheet(design), side)

    def new_plots(self, parent: QWidget, work: Work) -> Curves:
        return Curves()

    def show_plots(self, plots: Curves, books: Rulebooks, designs: Sequence[Design], compared: bool, /) -> None:
        plots.show_designs([(books.book_for(each), each) for each in designs])

    def figures(self, books: Rulebooks, design: Design, /) -> dict[str, object]:
        return figures(books.book_for(design), design)

    def say(self, books: Rulebooks, design: Design, /) -> Said:
        return _said(books, design, design.kind, design_review.review(books.book_for(design), design))


class _Craft(Exhibit):
    title, designer = "D6 rules", ("craft", "CraftDesignerScreen")

    def templates(self, books: Rulebooks) -> Mapping[str, AnyDesign]:
        return CRAFT_TEMPLATES

    def new_sheet(self, parent: QWidget) -> QWidget:
        return CraftView(parent, headed=False)

    def show_sheet(self, view: CraftView, books: Rulebooks, craft: Craft, side: int, /) -> None:
        view.show_craft(craft, side=side)

    def new_plots(self, parent: QWidget, work: Work) -> ChanceCurves:
        return ChanceCurves(parent, work)

    def show_plots(self, plots: ChanceCurves, books: Rulebooks, craft: Sequence[Craft], compared: bool, /) -> None:
        plots.show_craft(books.craft, craft, compared)

    def figures(self, books: Rulebooks, craft: Craft, /) -> dict[str, object]:
        return craft_figures(craft)

    def say(self, books: Rulebooks, craft: Craft, /) -> Said:
        fault = None if craft_review.playable_by(craft) else ""
        return Said((f"{craft.scale} scale", f"origin: {craft.origin}"), fault, craft_review.verdicts(craft))


class _Power(Exhibit):
    title, designer = "Power rules", ("power", "PowerDesignerScreen")

    def templates(self, books: Rulebooks) -> Mapping[str, AnyDesign]:
        return POWER_TEMPLATES

    def new_sheet(self, parent: QWidget) -> QWidget:
        return PowerView(parent, headed=False)

    def show_sheet(self, view: PowerView, books: Rulebooks, ship: PowerShip, side: int, /) -> None:
        view.show_ship(ship, books.power.book_for(ship).charts, side=side)

    def new_plots(self, parent: QWidget, work: Work) -> PowerCurves:
        return PowerCurves()

    def show_plots(self, plots: PowerCurves, books: Rulebooks, ships: Sequence[PowerShip], compared: bool, /) -> None:
        plots.show_designs([(books.power.book_for(each), each) for each in ships])

    def figures(self, books: Rulebooks, ship: PowerShip, /) -> dict[str, object]:
        return power_figures(books.power.book_for(ship), ship)

    def say(self, books: Rulebooks, ship: PowerShip, /) -> Said:
        return _said(books.power, ship, "power rules", power_review.review(books.power.book_for(ship), ship))


class _Character(Exhibit):
    title, designer = "Boarding rules", ("personal", "TrooperDesignerScreen")

    def templates(self, books: Rulebooks) -> Mapping[str, AnyDesign]:
        return trooper_templates(books.boarding.tables[None])

    def new_sheet(self, parent: QWidget) -> QWidget:
        return TrooperView(parent, headed=False)

    def show_sheet(self, view: TrooperView, books: Rulebooks, trooper: Trooper, side: int, /) -> None:
        view.show_trooper(trooper, books.boarding.book_for(trooper), side=side)

    def new_plots(self, parent: QWidget, work: Work) -> TrooperCurves:
        return TrooperCurves(parent)

    def show_plots(
        self, plots: TrooperCurves, books: Rulebooks, troopers: Sequence[Trooper], compared: bool, /
    ) -> None:
        plots.show_troopers([(books.boarding.book_for(each), each) for each in troopers], compared)

    def figures(self, books: Rulebooks, trooper: Trooper, /) -> dict[str, object]:
        return trooper_figures(books.boarding.book_for(trooper), trooper)

    def say(self, books: Rulebooks, trooper: Trooper, /) -> Said:
        problems = trooper_review.review(books.boarding.book_for(trooper), trooper)
        return _said(books.boarding, trooper, trooper.species + " armsman" * trooper.armsman, problems)


EXHIBITS: dict[Family, Exhibit] = {"boxed": _Boxed(), "craft": _Craft(), "power": _Power(), "character": _Character()}
