"""The designer: forms on the left, the sheet in the middle, and points, problems and firepower on the right."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QTabWidget, QToolBar

from desktop.play.shipyard import Draft
from ship_sheets.design import Mount
from ship_sheets.systems import TRACKS, System
from ui.docked_screen import Area
from ui.editor.fields import offer
from ui.full_screen import FullScreen
from ui.shipyard.impulse.art_panel import ArtPanel
from ui.shipyard.impulse.boxes_panel import BoxesPanel
from ui.shipyard.impulse.canvas import SheetCanvas
from ui.shipyard.impulse.curves import Curves
from ui.shipyard.impulse.document import DesignDocument
from ui.shipyard.impulse.panels import GeneralPanel, MovementPanel, ShieldsPanel
from ui.shipyard.impulse.verdict import PointsPanel, ProblemList
from ui.shipyard.impulse.weapons_panel import WeaponsPanel
from ui.shipyard.output import ask_where_to_export, print_designs
from ui.widgets import action, allow, button, column, holder, label, named, row, scrolling, separator, set_role, tooltip

if TYPE_CHECKING:
    from ui.main_window import MainWindow

Page = GeneralPanel | BoxesPanel | WeaponsPanel | ShieldsPanel | MovementPanel | ArtPanel
_HINT = "Drag a group to move it. + and − change its boxes, and Delete removes it."
_COPY_HINT = "This is a copy of a stock design. It joins your library when you change it."


class DesignerScreen(FullScreen):
    def __init__(self, window: "MainWindow", draft: Draft) -> None:
        super().__init__()
        self._window = window
        self.document = document = DesignDocument(draft, self)
        self.canvas = SheetCanvas(document)
        self.hint, self.unsaved = label(role="muted"), label(role="problem")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._unsaved_bar = holder(row(self.unsaved, button("Try again", self._save_again)))
        middle = column(self._unsaved_bar, self.canvas, self.hint, spacing=4)
        middle.setStretchFactor(self.canvas, 1)
        self.setCentralWidget(holder(middle))
        self._build_panels()
        self._build_actions()
        document.changed.connect(self.redraw)
        document.changed.connect(self.renamed)
        document.undo_stack.indexChanged.connect(self._allow_undo)
        document.refused.connect(lambda reason: self.say(reason, "problem"))
        self.canvas.part_chosen.connect(self._go_to)

    def _build_panels(self) -> None:
        document = self.document
        self.general, self.boxes, self.weapons = GeneralPanel(document), BoxesPanel(document), WeaponsPanel(document)
        self.shields, self.movement, self.art = ShieldsPanel(document), MovementPanel(document), ArtPanel(document)
        self._pages: dict[str, Page] = {
            "General": self.general,
            "Boxes": self.boxes,
            "Weapons": self.weapons,
            "Shields": self.shields,
            "Moving": self.movement,
            "Art": self.art,
        }
        self.tabs = QTabWidget(usesScrollButtons=False)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 5px 8px; }")
        for title, page in self._pages.items():
            fills = page in (self.weapons, self.art)
            self.tabs.addTab(scrolling(page if fills else holder(column(page, None))), title)
        self.tabs.currentChanged.connect(self._refresh_page)
        self.points, self.problems, self.curves = PointsPanel(document), ProblemList(document), Curves()
        self.curves.setContentsMargins(6, 0, 6, 4)
        self.dock("Design", self.tabs, Area.LeftDockWidgetArea)
        self.dock("Points", self.points, Area.RightDockWidgetArea)
        self.dock("Firepower", self.curves, Area.RightDockWidgetArea)
        self.dock("Problems", self.problems, Area.LeftDockWidgetArea)

    def _build_actions(self) -> None:
        document = self.document
        self.undo = action(self, "&Undo", partial(self._step, -1), QKeySequence.StandardKey.Undo)
        self.redo = action(self, "&Redo", partial(self._step, 1))
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.tidy = action(self, "&Lay out automatically", self._lay_out, "Ctrl+L")
        self.buttons = {
            each: button(each.text().replace("&", ""), each.trigger) for each in (self.undo, self.redo, self.tidy)
        }
        self.mirror = QCheckBox("Mirror")
        self.mirror.setChecked(document.mirror)
        self.mirror.setToolTip(tooltip("Change the port and starboard shields together, and the warp engines too"))
        self.mirror.toggled.connect(document.use_mirror)
        self.table_set = named(QComboBox(), "Tables to design against")
        self.table_set.setMaximumWidth(220)
        self.table_set.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.table_set.activated.connect(lambda: document.use_tables(self.table_set.currentData()))
        self.done_button = button("Done", self.home_wanted.emit, "primary", "Every edit is saved already")
        edit_tables = button("Edit tables…", lambda: self._window.commands.show_tables(document.table_set))
        tables = label("Tables", wrap=False), self.table_set, edit_tables
        ending = button("Export…", self.export), button("Print…", self.print_own), self.done_button
        strip = holder(row(*self.buttons.values(), row(self.mirror, margin=6), *tables, None, *ending, margin=2))
        bar = QToolBar("Designer", self, movable=False)
        bar.setObjectName("Designer")
        bar.toggleViewAction().setVisible(False)
        bar.addWidget(strip)
        self.addToolBar(bar)
        self.menus = {
            "&Edit": [self.undo, self.redo, separator(self), self.tidy],
            "&View": self.layout_actions(),
        }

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
        self.resizeDocks([left, points], [390, 300], Qt.Orientation.Horizontal)
        self.resizeDocks([left, problems, points, curves], [570, 130, 330, 370], Qt.Orientation.Vertical)

    def finish_typing(self) -> None:
        """A number counts once the keyboard leaves its field, which a shortcut or a menu does not make it do."""
        self.canvas.setFocus()

    def leave(self) -> None:
        # As it is destroyed the stack would report that it is empty, to buttons that are gone.
        self.document.undo_stack.blockSignals(True)
        super().leave()

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        set_role(self.hint, role)

    def redraw(self) -> None:
        document = self.document
        offer(self.table_set, [(name, key) for key, name in document.books.names.items()], document.table_set)
        self._refresh_page()
        self.points.refresh()
        self.problems.refresh()
        self.curves.show_designs([(document.book, document.design)])
        self._allow_undo()
        self.say(_HINT if document.draft.stored or document.save_problem else _COPY_HINT)
        self.unsaved.setText(f"Your edits are not saved. {document.save_problem}")
        self._unsaved_bar.setVisible(document.save_problem is not None)

    def reload_tables(self) -> None:
        self.document.reload_tables()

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
        print_designs(self._window, self.document.books.tables[self.document.table_set], [self.document.as_stored])
        return True

    def _refresh_page(self) -> None:
        self._pages[self.tabs.tabText(self.tabs.currentIndex())].refresh()

    def _allow_undo(self) -> None:
        stack = self.document.undo_stack
        for each, tip, refusal in (
            (self.undo, stack.undoText(), None if stack.canUndo() else "There is nothing to undo."),
            (self.redo, stack.redoText(), None if stack.canRedo() else "There is nothing to redo."),
            (self.tidy, "", None if self.document.design.places else "No group has been placed by hand."),
        ):
            for control in (each, self.buttons[each]):
                control.setProperty("tip", tip)
                allow(control, refusal)

    def _step(self, by: int) -> None:
        stack = self.document.undo_stack
        stack.setIndex(stack.index() + by)

    def _lay_out(self) -> None:
        self.document.edit("Lay out automatically", lambda design: replace(design, places={}))

    def _save_again(self) -> None:
        self.document.save()
        self.redraw()

    def _go_to(self, part: System | Mount | int) -> None:
        """Bring up the form for what was clicked on the sheet."""
        self.document.select([part.id] if isinstance(part, Mount) else [])
        counted = isinstance(part, System) and part not in TRACKS
        self.show_page("Weapons" if isinstance(part, Mount) else "Boxes" if counted else "Shields")
