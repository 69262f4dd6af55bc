"""The campaign editor: the sector or the chain of missions in the middle, and forms on either side."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QSizePolicy, QTabWidget, QToolBar

from desktop.campaign.plan import Plan
from desktop.exchange.documents import file_name
from desktop.play.campaign_files import export_plan
from desktop.play.plan_drafts import Workshop
from desktop.play.plan_editing import fellows
from desktop.scenario.validation import Problem
from ui.campaign.authoring.boards import ChainBoard, SectorBoard
from ui.campaign.authoring.document import PlanDocument
from ui.campaign.authoring.factions import FactionChooser, FactionPanel
from ui.campaign.authoring.fleet import FleetPanel
from ui.campaign.authoring.mission import MissionPanel
from ui.campaign.authoring.outline import FiguresPanel, OutlinePanel
from ui.docked_screen import Area
from ui.editor.fields import Fields
from ui.editor.panels.problems import ProblemsPanel
from ui.full_screen import FullScreen
from ui.widgets import action, allow, button, column, holder, label, row, scrolling, separator, set_role

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_UNSTORED = "This plan joins your library when you first change it."


class CampaignEditor(FullScreen):
    def __init__(self, window: "MainWindow", workshop: Workshop, plan: Plan) -> None:
        super().__init__()
        self._window = window
        self.document = document = PlanDocument(workshop, plan, self)
        self.board = (SectorBoard if plan.sector else ChainBoard)(window, document)
        self.hint, self.unsaved = label(role="muted"), label(role="problem")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._unsaved_bar = holder(row(self.unsaved, button("Try again", self._save_again)))
        middle = column(self._unsaved_bar, self.board, self.hint, spacing=4, margin=2)
        middle.setStretchFactor(self.board, 1)
        self.setCentralWidget(holder(middle))
        self._build_panels(war=plan.sector is not None)
        self._build_actions()
        document.changed.connect(self._refresh)
        document.changed.connect(self.renamed)
        document.undo_stack.indexChanged.connect(self._allow_undo)
        document.refused.connect(lambda reason: self.say(reason, "problem"))
        self.problems.chosen.connect(self._go_to)
        self.problems.checked.connect(self._allow_start)

    def _build_panels(self, war: bool) -> None:
        document = self.document
        self.outline, self.figures = OutlinePanel(document, self._edit_tables), FiguresPanel(document)
        self.faction, self.fleet = FactionPanel(document), FleetPanel(document)
        self._pages: dict[str, tuple[QTabWidget, Fields]] = {}
        if war:
            self.chooser = FactionChooser(document)
            self._beside: Fields = self.chooser
            left = self._tabs({"Campaign": self.outline, "Figures": self.figures})
            right = holder(column(self.chooser, self._tabs({"Faction": self.faction, "Ships": self.fleet})))
        else:
            self._beside = self.mission = MissionPanel(document)
            left = self._tabs(
                {"Campaign": self.outline, "Force": self.faction, "Ships": self.fleet, "Figures": self.figures}
            )
            right = scrolling(holder(column(self.mission, None)))
        self.problems = ProblemsPanel(document.problems, document.changed, "It is ready to start.")
        self.dock("Plan", left, Area.LeftDockWidgetArea)
        self.dock("Factions" if war else "Mission", right, Area.RightDockWidgetArea)
        self.dock("Problems", self.problems, Area.LeftDockWidgetArea)

    def _tabs(self, pages: dict[str, Fields]) -> QTabWidget:
        tabs = QTabWidget(usesScrollButtons=False)
        for title, page in pages.items():
            tabs.addTab(scrolling(holder(column(page, None))), title)
            self._pages[title] = tabs, page
        return tabs

    def _build_actions(self) -> None:
        self.undo = action(self, "&Undo", partial(self._step, -1), QKeySequence.StandardKey.Undo)
        self.redo = action(self, "&Redo", partial(self._step, 1))
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.start = action(self, "&Start…", self._start, "F5")
        self.buttons = {each: button(each.text().replace("&", ""), each.trigger) for each in (self.undo, self.redo)}
        self.start_button = button("▶ Start…", self.start.trigger, "primary", "Start a campaign from this plan (F5)")
        ending = (
            button("Export…", self.export),
            button("Done", self.home_wanted.emit, tip="Every edit is saved already"),
        )
        bar = QToolBar("Campaign editor", self, movable=False)
        bar.setObjectName("Campaign editor")
        bar.toggleViewAction().setVisible(False)
        bar.addWidget(holder(row(*self.buttons.values(), None, *ending, self.start_button, margin=2)))
        self.addToolBar(bar)
        self.menus = {
            "&Edit": [self.undo, self.redo],
            "&Tools": [*self.board.commands, separator(self), self.start],
            "&View": self.layout_actions(),
        }

    @property
    def title(self) -> str:
        return self.document.plan.name.strip() or "Unnamed campaign"

    @property
    def _layout_key(self) -> str:
        return f"{type(self).__name__} for {self.document.plan.kind}"

    def begin(self) -> None:
        self.restore_layout()
        self.redraw()
        name = self.outline.controls["Name"]
        name.setFocus()
        if not self.document.stored:
            name.selectAll()

    def resume(self) -> None:
        self.document.reload()

    def reload_tables(self) -> None:
        self.document.reload()

    def size_docks(self) -> None:
        left, right, problems = self.docks.values()
        self.resizeDocks([left, right], [335, 330], Qt.Orientation.Horizontal)
        self.resizeDocks([left, problems], [560, 140], Qt.Orientation.Vertical)

    def finish_typing(self) -> None:
        """A number counts once the keyboard leaves its field, which a shortcut or a menu does not make it do."""
        self.board.setFocus()

    def leave(self) -> None:
        # As it is destroyed the stack would report that it is empty, to buttons that are gone.
        self.document.undo_stack.blockSignals(True)
        super().leave()

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        set_role(self.hint, role)

    def redraw(self) -> None:
        self._refresh()
        self.problems.check()

    def _refresh(self) -> None:
        document = self.document
        for panel in (self._beside, *(page for _, page in self._pages.values())):
            panel.refresh()
        self.board.refresh()
        self._allow_undo()
        self.say(self.board.hint if document.stored else f"{self.board.hint} {_UNSTORED}")
        self.unsaved.setText(f"Your edits are not saved. {document.save_problem}")
        self._unsaved_bar.setVisible(document.save_problem is not None)

    def show_page(self, title: str) -> None:
        tabs, _ = self._pages[title]
        tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index(title))

    def export_refusal(self) -> None:
        return None

    def export(self) -> None:
        self.finish_typing()
        dialog = QFileDialog(self, "Export the campaign's plan", "", "Hexwake file (*.hexwake *.json)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("hexwake")
        dialog.selectFile(file_name(self.title, ".hexwake"))
        dialog.fileSelected.connect(lambda chosen: self.export_to(Path(chosen)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def export_to(self, path: Path) -> None:
        window, charter = self._window, self.document.workshop.charter(self.document.plan)
        window.work(
            lambda: export_plan(window.library, charter, path),
            lambda _: window.top_screen and window.top_screen.say(f"Exported to {path}."),
        )

    def _start(self) -> None:
        self.finish_typing()
        self._window.commands.campaigns.offer(self.document.workshop, self.document.plan)

    def _edit_tables(self) -> None:
        self._window.commands.show_tables(self.document.plan.table_set, self.document.plan.rules)

    def _allow_start(self) -> None:
        fault = next((problem.text for problem in self.problems.problems if not problem.warning), None)
        for each in (self.start, self.start_button):
            allow(each, fault)

    def _allow_undo(self) -> None:
        stack = self.document.undo_stack
        for each, verb, text in ((self.undo, "undo", stack.undoText()), (self.redo, "redo", stack.redoText())):
            for control in (each, self.buttons[each]):
                control.setProperty("tip", text)
                allow(control, None if text else f"There is nothing to {verb}.")

    def _step(self, by: int) -> None:
        stack = self.document.undo_stack
        stack.setIndex(stack.index() + by)

    def _save_again(self) -> None:
        self.document.save()
        self._refresh()

    def _go_to(self, problem: Problem) -> None:
        document, plan = self.document, self.document.plan
        owners = {ship.id: n for n in range(len(plan.factions)) for ship in fellows(plan, n)}
        if problem.thing and any(chapter.id == problem.thing for chapter in plan.chapters):
            document.choose_chapter(problem.thing)
        elif problem.thing in owners:
            document.choose_faction(owners[problem.thing])
            self.fleet.show_ship(problem.thing)
            self.show_page("Ships")
        elif problem.side is not None:
            document.choose_faction(problem.side)
            self.show_page("Faction" if plan.sector else "Force")
        elif problem.thing and isinstance(self.board, SectorBoard):
            self.board.edit_sector(problem.thing)
        else:
            self.show_page("Campaign")
