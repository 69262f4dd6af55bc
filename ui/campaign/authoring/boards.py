"""The middle of the campaign editor: a war's sector or a chain's diagram, with the buttons that change it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from desktop.campaign.plan import Plan
from desktop.database.seen import Seen
from desktop.play import chain_editing, sector_editing
from desktop.play.drafts import own_copy
from desktop.play.plan_editing import with_sector
from desktop.play.plan_forces import on_sector
from desktop.scenario.editing import with_craft_stowed
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario
from ui.campaign.authoring.add_mission import AddMissionDialog
from ui.campaign.authoring.diagram import ChainDiagram
from ui.campaign.authoring.document import PlanDocument
from ui.campaign.authoring.sector_choice import SectorChoice
from ui.editor.screen import EditorScreen
from ui.form_dialog import FormDialog
from ui.full_screen import FullScreen
from ui.home.sector_picture import SectorPicture
from ui.widgets import action, allow, button, column, label, row, scrolling

if TYPE_CHECKING:
    from ui.main_window import MainWindow


class _Board(QWidget):
    def __init__(self, window: "MainWindow", document: PlanDocument) -> None:
        super().__init__()
        self._window, self._document = window, document
        self.commands: dict[QAction, QPushButton] = {}
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _command(self, text: str, run: Callable[[], object], tip: str = "") -> QAction:
        made = action(self, text, run)
        self.commands[made] = button(text.replace("&", ""), made.trigger, tip=tip)
        return made

    def _lay_out(self, view: QWidget) -> None:
        layout = column(row(*self.commands.values(), None), view, spacing=4)
        layout.setStretchFactor(view, 1)
        self.setLayout(layout)

    def _open_editor(self, scenario: Scenario, text: str, put: Callable[[Plan, Scenario], Plan]) -> None:
        """Each edit there is stored in the plan at once. The whole visit is one step to undo here."""
        window, document, before, visit = self._window, self._document, self._document.plan, object()

        def keep(edited: Scenario) -> str | None:
            if not document.edit(text, lambda _: put(before, edited), visit):
                document.save()
            return document.save_problem

        def make() -> EditorScreen:
            editor = EditorScreen(window.library, scenario, window.tasks, keep)
            editor.play_wanted.connect(window.commands.play_test)
            return editor

        window.show_screen("editor", make, over=[name for name in window.screens if name != "editor"])


class SectorBoard(_Board):
    hint = "A star marks each faction's home."

    def __init__(self, window: "MainWindow", document: PlanDocument) -> None:
        super().__init__(window, document)
        self.picture = SectorPicture(self._sector)
        self._command("&Edit the sector…", self.edit_sector, "Draw on it in the map editor, and come back")
        self._command("&Use another…", self._ask_for_sector, "One of your sector maps, or a generated one")
        self._command("&Keep as a map", self._keep_as_map, "Put a copy among your maps, for other campaigns")
        self._lay_out(self.picture)

    @property
    def _sector(self) -> Map:
        assert self._document.plan.sector is not None
        return self._document.plan.sector

    def refresh(self) -> None:
        self.picture.show_sector(self._sector, [faction.name for faction in self._document.plan.factions])

    def edit_sector(self, system: str = "") -> None:
        self._open_editor(
            sector_editing.alone(self._sector), "Edit the sector", lambda plan, edited: with_sector(plan, edited.map)
        )
        if self._window.editor:
            self._window.editor.document.select([system])

    def _ask_for_sector(self) -> None:
        document = self._document

        def use() -> None:
            if not choice.is_own:
                document.edit("Use another sector", lambda plan: on_sector(plan, document.depot, choice.sector))

        dialog = FormDialog(self, "Use another sector", "Use it", use)
        choice = SectorChoice(document.workshop, self._sector, 380)
        dialog.fields.addRow(label("Factions are added or removed to match its homes. This can be undone.", "muted"))
        dialog.fields.addRow(choice)
        dialog.setMinimumWidth(520)
        dialog.open()

    def _keep_as_map(self) -> None:
        window, sector = self._window, replace(self._sector, name=f"Sector of {self._document.plan.name}")

        def store() -> str:
            window.library.documents.save([copy := own_copy(window.library, sector)], over=Seen())
            return copy.name

        def done(name: str) -> None:
            if isinstance(screen := window.top_screen, FullScreen):
                screen.resume()
                screen.say(f"“{name}” is among your maps now.")

        window.work(store, done)


class ChainBoard(_Board):
    hint = "Drag Win, Draw or Loss to the mission that it leads to, or into empty space to end the campaign there."

    def __init__(self, window: "MainWindow", document: PlanDocument) -> None:
        super().__init__(window, document)
        self.view = ChainDiagram(document)
        self._command("&Add a mission…", lambda: AddMissionDialog(self, document).open())
        self._edit = self._command("&Edit its scenario…", self._edit_scenario, "Open it in the editor, and come back")
        self._first = self._command("Start &here", self._start_here, "Make it the first mission")
        self._remove = self._command("&Remove it", self._remove_mission)
        self.view.opened.connect(self._edit.trigger)
        self.view.removed.connect(self._remove.trigger)
        self._area, self._shown = scrolling(self.view), ""
        self.view.dragged_to.connect(lambda x, y: self._area.ensureVisible(x, y, 12, 12))
        self._lay_out(self._area)

    def refresh(self) -> None:
        self.view.refresh()
        chapter = self._document.chapter
        none = None if chapter else "There is no mission yet."
        first = "It is the first already." if chapter and chapter is self._document.plan.chapters[0] else none
        for each, refusal in ((self._edit, none), (self._remove, none), (self._first, first)):
            allow(each, refusal)
            allow(self.commands[each], refusal)
        if chapter and chapter.id != self._shown:
            self._shown = chapter.id
            # Once the diagram has its new size.
            QTimer.singleShot(0, self, self._scroll_to_chosen)

    def _scroll_to_chosen(self) -> None:
        if (box := self.view.chain.boxes.get(self._shown)) and not QApplication.mouseButtons():
            middle = (box.center() + self.view.origin).toPoint()
            self._area.ensureVisible(middle.x(), middle.y(), 110, 70)

    def _edit_scenario(self) -> None:
        chapter, plan = self._document.chapter, self._document.plan
        assert chapter is not None
        self._open_editor(
            replace(
                with_craft_stowed(chapter.scenario), id=chapter.scenario.id or chapter.id, table_set=plan.table_set
            ),
            f"Edit {chapter.name}",
            lambda plan, edited: chain_editing.with_edited_scenario(plan, chapter, replace(edited, table_set=None)),
        )

    def _start_here(self) -> None:
        if chapter := self._document.chapter:
            self._document.edit("Start elsewhere", lambda plan: chain_editing.starting_with(plan, chapter.id))

    def _remove_mission(self) -> None:
        if chapter := self._document.chapter:
            self._document.edit(f"Remove {chapter.name}", lambda plan: chain_editing.without_mission(plan, chapter.id))
