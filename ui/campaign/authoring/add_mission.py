"""Choosing a library scenario for a new mission, the side that the force joins, and what leads to it."""

from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from desktop.campaign.plan import ENDINGS
from desktop.errors import Refusal
from desktop.play.chain_editing import with_mission
from desktop.scenario.editing import with_craft_stowed
from ui.campaign.authoring.document import PlanDocument
from ui.campaign.authoring.mission import RESULT_WORDS
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.home.new_battle import forces_and_goals
from ui.home.thumbnail import Thumbnail
from ui.widgets import allow, column, empty, holder, label, named, row


class AddMissionDialog(FormDialog):
    def __init__(self, parent: QWidget, document: PlanDocument) -> None:
        super().__init__(parent, "Add a mission", "Add", self._add)
        self._document, plan = document, document.plan
        self._scenarios = [each for each in document.workshop.scenarios if each.rules == plan.rules and each.sides]
        self.list = named(QListWidget(), "Scenarios")
        self.list.addItems([scenario.name for scenario in self._scenarios])
        self.list.setFixedSize(220, 300)
        self.side, self.after = QComboBox(), QComboBox()
        self._picture, self._summary, self._force = column(), label(), label(role="muted")
        about = holder(column(self._picture, self._summary, self._force, None))
        about.setFixedWidth(380)
        self.fields.addRow(row(self.list, about, spacing=12))
        self.fields.addRow("The force &joins", self.side)
        if chosen := document.chapter:
            self._links = {
                f"{word} in {chapter.name}": (chapter.id, field)
                for chapter in plan.chapters
                for field, word in RESULT_WORDS.items()
            }
            self.after.addItems([*self._links, "Nothing yet"])
            loose = next((field for field in ("on_win", "on_loss") if getattr(chosen, field) in ENDINGS), "on_win")
            self.after.setCurrentText(f"{RESULT_WORDS[loose]} in {chosen.name}")
            self.fields.addRow("It &follows", self.after)
        else:
            self._links = {}
            self.after.setParent(self)
            self.after.hide()
        self.fields.addRow(label("The campaign keeps its own copy of the scenario, for you to change.", "muted"))
        self.list.currentRowChanged.connect(self._show_scenario)
        self.list.itemDoubleClicked.connect(self.accept)
        self.side.activated.connect(self._show_side)
        self.list.setCurrentRow(0)
        self.list.setFocus()
        allow(self.submit_button, None if self._scenarios else f"The library has no {plan.rules} scenario.")

    def _show_scenario(self) -> None:
        document, scenario = self._document, self._scenarios[self.list.currentRow()]
        self._setup = document.workshop.setup(document.plan, with_craft_stowed(scenario))
        empty(self._picture)
        self._picture.addWidget(Thumbnail(self._setup.scenario, self._setup.outlines, 150))
        self._summary.setText(scenario.summary)
        names = [side.name for side in scenario.sides]
        usual = next((each.side for each in document.plan.chapters if each.side in names), names[0])
        offer(self.side, [(name, name) for name in names], usual)
        self._show_side()

    def _show_side(self) -> None:
        setup, side = self._setup, self._setup.scenario.side(self.side.currentData())
        known = all(unit.design in setup.designs for unit in side.units)
        self._force.setText(f"{side.name}: {forces_and_goals(setup, side)}" if known else "")

    def _add(self) -> None:
        document, listed = self._document, self._scenarios[self.list.currentRow()]
        # The list's scenarios have no background pictures.
        if (scenario := document.workshop.library.documents.scenario(listed.id)) is None:
            raise Refusal(f"“{listed.name}” is no longer in the library.")
        side, after = self.side.currentData(), self._links.get(self.after.currentText())
        if document.edit(
            f"Add {scenario.name}", lambda plan: with_mission(plan, document.depot, scenario, side, after)
        ):
            document.choose_chapter(document.plan.chapters[-1].id)
