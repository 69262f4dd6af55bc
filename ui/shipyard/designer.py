"""What the designers share: forms on the left, the sheet in the middle, and points and firepower on the right."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QSizePolicy, QTabWidget, QToolBar, QWidget

from desktop.scenario.tables import Table
from ui.docked_screen import Area
from ui.editor.fields import Fields, offer
from ui.full_screen import FullScreen
from ui.shipyard.document import Document, TabledDocument
from ui.shipyard.output import ask_where_to_export, print_designs
from ui.shipyard.verdict import PointsPanel, ProblemList
from ui.widgets import Item, action, allow, button, column, holder, label, named, row, scrolling, set_role

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_COPY_HINT = "This is a copy of a stock design. It joins your library when you change it."


class Page(Protocol):
    def refresh(self) -> None: ...


class Designer(FullScreen):
    """A subclass makes its `document`, its `general` page and the rest, and then calls `build`."""

    document: Document[Any]
    general: Fields
    points_panel: Callable[[Any], Fields] = PointsPanel
    # The widths of the two sides, and the heights of the forms, the problems, the points and the plots.
    widths = (390, 300)
    heights = (570, 130, 330, 370)
    trial = "Test flight"

    def __init__(self, window: "MainWindow", advice: str) -> None:
        super().__init__()
        self._window, self._advice = window, advice
        self.undo = action(self, "&Undo", partial(self._step, -1), QKeySequence.StandardKey.Undo)
        self.redo = action(self, "&Redo", partial(self._step, 1))
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.buttons = {each: button(each.text().replace("&", ""), each.trigger) for each in (self.undo, self.redo)}

    def build(
        self,
        sheet: QWidget,
        pages: Mapping[str, Page],
        filling: Collection[QWidget],
        firepower: QWidget,
        tools: Sequence[Item] = (),
    ) -> None:
        """The pages that are `filling` take all the height that there is."""
        document, self._sheet, self._pages = self.document, sheet, pages
        self.hint, self.unsaved = label(role="muted"), label(role="problem")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._unsaved_bar = holder(row(self.unsaved, button("Try again", self._save_again)))
        middle = column(self._unsaved_bar, sheet, self.hint, spacing=4)
        middle.setStretchFactor(sheet, 1)
        self.setCentralWidget(holder(middle))
        self.tabs = QTabWidget(self, usesScrollButtons=False)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 5px 8px; }")
        for title, page in pages.items():
            assert isinstance(page, QWidget)
            self.tabs.addTab(scrolling(page if page in filling else holder(column(page, None))), title)
        self.tabs.currentChanged.connect(self._refresh_page)
        self.points, self.problems = type(self).points_panel(document), ProblemList(document)
        firepower.setContentsMargins(6, 0, 6, 4)
        self.dock("Design", self.tabs, Area.LeftDockWidgetArea)
        self.dock("Points", self.points, Area.RightDockWidgetArea)
        self.dock("Firepower", firepower, Area.RightDockWidgetArea)
        self.dock("Problems", self.problems, Area.LeftDockWidgetArea)
        self._build_bar(tools)
        self.menus = {"&Edit": [self.undo, self.redo], "&View": self.layout_actions()}
        document.changed.connect(self.redraw)
        document.changed.connect(self.renamed)
        document.undo_stack.indexChanged.connect(self._allow_undo)
        document.refused.connect(lambda reason: self.say(reason, "problem"))

    def _build_bar(self, tools: Sequence[Item]) -> None:
        self.done_button = button("Done", self.home_wanted.emit, "primary", "Every edit is saved already")
        self.fly_button = button(
            f"{self.trial}…", self._fly, tip="Fight the computer with it as it is, and come back here"
        )
        self.lab_button = button("Test in lab", self._test, tip="Have the computer fight many battles with it")
        ending = (
            self.fly_button,
            self.lab_button,
            button("Export…", self.export),
            button("Print…", self.print_own),
            self.done_button,
        )
        bar = QToolBar("Designer", self, movable=False)
        bar.setObjectName("Designer")
        bar.toggleViewAction().setVisible(False)
        bar.addWidget(holder(row(*self.buttons.values(), *tools, None, *ending, margin=2)))
        self.addToolBar(bar)

    @property
    def title(self) -> str:
        return self.document.design.name.strip() or "Unnamed design"

    def begin(self) -> None:
        self.restore_layout()
        self.redraw()
        name = self.general.controls["Name"]
        name.setFocus()
        if self.document.draft.is_new:
            name.selectAll()

    def size_docks(self) -> None:
        left, points, curves, problems = self.docks.values()
        self.resizeDocks([left, points], self.widths, Qt.Orientation.Horizontal)
        self.resizeDocks([left, problems, points, curves], self.heights, Qt.Orientation.Vertical)

    def finish_typing(self) -> None:
        """A number counts once the keyboard leaves its field, which a shortcut or a menu does not make it do."""
        self._sheet.setFocus()

    def leave(self) -> None:
        # As it is destroyed the stack would report that it is empty, to buttons that are gone.
        self.document.undo_stack.blockSignals(True)
        super().leave()

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        set_role(self.hint, role)

    def redraw(self) -> None:
        document = self.document
        self._refresh_page()
        self.points.refresh()
        self.problems.refresh()
        self._allow_undo()
        fault = next((problem.text for problem in document.problems() if not problem.warning), None)
        for trial in (self.fly_button, self.lab_button):
            allow(trial, fault and f"It cannot be played. {fault}")
        self.say(self._advice if document.draft.stored or document.save_problem else _COPY_HINT)
        self.unsaved.setText(f"Your edits are not saved. {document.save_problem}")
        self._unsaved_bar.setVisible(document.save_problem is not None)

    def show_page(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._pages).index(title))

    def export_refusal(self) -> None:
        return None

    def export(self) -> None:
        self.finish_typing()
        design = self.document.as_stored
        ask_where_to_export(self._window, design.name, lambda: [design])

    def print_own(self) -> bool:
        self.finish_typing()
        print_designs(self._window, self._tables(), [self.document.as_stored])
        return True

    def _test(self) -> None:
        self.finish_typing()
        self._window.commands.test_design(self.document.as_stored, partial(self.document.set, "Points", "points"))

    def _fly(self) -> None:
        from ui.shipyard.proving_dialog import offer_test_flight

        self.finish_typing()
        offer_test_flight(self._window, self.trial, self.document.as_stored, self._table_set())

    def _table_set(self) -> str | None:
        return None

    def _tables(self) -> Mapping[str, Table]:
        return self.document.books.tables_to_print([self.document.design])

    def _refresh_page(self) -> None:
        self._pages[self.tabs.tabText(self.tabs.currentIndex())].refresh()

    def _allow_undo(self) -> None:
        stack = self.document.undo_stack
        for each, tip, refusal in (
            (self.undo, stack.undoText(), None if stack.canUndo() else "There is nothing to undo."),
            (self.redo, stack.redoText(), None if stack.canRedo() else "There is nothing to redo."),
        ):
            for control in (each, self.buttons[each]):
                control.setProperty("tip", tip)
                allow(control, refusal)

    def _step(self, by: int) -> None:
        stack = self.document.undo_stack
        stack.setIndex(stack.index() + by)

    def _save_again(self) -> None:
        self.document.save()
        self.redraw()


class TabledDesigner(Designer):
    """One with a choice of rule tables in its bar."""

    document: TabledDocument[Any, Any]

    def table_tools(self, rules: str) -> list[Item]:
        document = self.document
        self.table_set = named(QComboBox(), "Tables to design against")
        self.table_set.setMaximumWidth(160)
        self.table_set.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.table_set.activated.connect(lambda: document.use_tables(self.table_set.currentData()))
        edit_tables = button("Edit tables…", lambda: self._window.commands.show_tables(document.table_set, rules))
        return [label("Tables", wrap=False), self.table_set, edit_tables]

    def redraw(self) -> None:
        super().redraw()
        document = self.document
        offer(self.table_set, [(name, key) for key, name in document.choices.names.items()], document.table_set)

    def reload_tables(self) -> None:
        self.document.reload_tables()

    def _table_set(self) -> str | None:
        return self.document.table_set

    def _tables(self) -> Mapping[str, Table]:
        return self.document.tables
