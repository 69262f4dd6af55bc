"""The campaign: what is to be done on the left, the sector or the chain in the middle, and its pages on the right."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QLineEdit, QSpinBox, QStackedWidget, QTabWidget, QWidget

from desktop.campaign.draft import tidy_name
from desktop.campaign.state import GAME_MASTER
from desktop.exchange.documents import ending_of, file_name
from desktop.play.campaign_game import CampaignGame
from desktop.play.game import Game
from ui.campaign import show_campaign
from ui.campaign.battles_page import BattlesPage
from ui.campaign.briefing import Briefing
from ui.campaign.chain_view import ChainView
from ui.campaign.checklist import TurnPanel
from ui.campaign.council import ONLOOKER, Council
from ui.campaign.cover import Cover
from ui.campaign.fleets_page import FleetsPage
from ui.campaign.history import History
from ui.campaign.master import MasterMenu
from ui.campaign.parts import Page, beside
from ui.campaign.report_page import ReportPage
from ui.campaign.sector_map import SectorMap
from ui.campaign.ship_page import ShipPage
from ui.campaign.system_page import SystemPage
from ui.campaign.top_bar import TopBar
from ui.form_dialog import FormDialog
from ui.full_screen import FullScreen
from ui.help.links import WhyButton
from ui.widgets import action, allow, button, column, holder, label, row, scrolling, separator, set_role, tell

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_CHECKLIST_WIDTH, _PAGES_WIDTH = 264, 372
_FORMATS = {
    "Campaign report (*.html)": ".html",
    "Whole campaign, with every faction's secrets (*.hexwake *.json)": ".hexwake",
}


class CampaignScreen(FullScreen):
    def __init__(self, window: "MainWindow", game: CampaignGame) -> None:
        super().__init__()
        self._window = window
        self.council = council = Council(game, window.tasks, self)
        # The encounter that the combat window is to hand to the captains, and whether it shows a replay.
        self._handed_over: str | None = None
        self._replaying = False
        self.turn_panel, self.history = TurnPanel(council), History(council, self._replay, self._ask_to_branch)
        self.turn_panel.setFixedWidth(_CHECKLIST_WIDTH)
        self.hint, self.why = label(role="muted"), WhyButton()
        self.hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.map = SectorMap(council, sector) if (sector := game.charter.plan.sector) else None
        self._build_pages()
        self._build_actions()
        self.history_button = button("History", self.history_action.trigger, tip="The journal and charts (Ctrl+H)")
        self.history_button.setCheckable(True)
        way_out = "Back to the campaign editor" if "campaign editor" in window.screens else "Home"
        home = button(way_out, self.home_wanted.emit, tip="Everything is saved already (Ctrl+W)")
        self.top_bar = TopBar(council, self.history_button, home)
        self._body, self._faces = QStackedWidget(), QStackedWidget()
        self._body.addWidget(holder(row(self.turn_panel, self._middle(), self.tabs, spacing=10)))
        self._body.addWidget(self.history)
        self._faces.addWidget(holder(whole := column(self.top_bar, self._body, margin=10, spacing=8)))
        whole.setStretch(1, 1)
        self.cover = Cover(council, way_out, self.home_wanted.emit, self)
        self._faces.addWidget(self.cover)
        self.setCentralWidget(self._faces)
        council.changed.connect(self._refresh)
        council.turned_to.connect(self._turn_to)
        council.refused.connect(lambda reason: self.say(reason, "problem"))
        council.failed.connect(lambda reason: tell(self, "Hexwake", reason))

    def _build_pages(self) -> None:
        council, self.tabs = self.council, QTabWidget()
        self.pages: dict[str, Page] = {"report": ReportPage(council, self._replay), "fleet": FleetsPage(council)}
        self.pages |= {"system": SystemPage(council)} if self.map else {}
        self.pages |= {"ship": ShipPage(council), "battle": BattlesPage(council, self._fight)}
        for topic, page in self.pages.items():
            self.tabs.addTab(page, "Force" if topic == "fleet" and not self.map else page.accessibleName())
        self.tabs.setFixedWidth(_PAGES_WIDTH)
        self.tabs.tabBar().setAccessibleName("Pages")

    def _middle(self) -> QWidget:
        if self.map:
            fit = button("Whole sector", self.map.show_whole_map, tip="Zoom to fit (Ctrl+0)")
            middle = column(self.map, beside(self.hint, self.why, fit), spacing=4)
            middle.setStretch(0, 1)
        else:
            self.chain = ChainView(self.council)
            chain = scrolling(self.chain)
            chain.setFixedHeight(min(330, self.chain.minimumHeight() + 20))
            middle = column(chain, Briefing(self.council), beside(self.hint, self.why), spacing=4)
        return holder(middle)

    def _build_actions(self) -> None:
        self.history_action = action(self, "&History", lambda: self._show_history(not self._in_history), "Ctrl+H")
        self.history_action.setCheckable(True)
        self.go_action = action(self, "", self.turn_panel.go)
        self.go_action.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self.go_action.setAutoRepeat(False)
        self.branch_action = action(self, "Return to &an earlier turn…", lambda: self._ask_to_branch(None))
        self.master = MasterMenu(self, self.council)
        views = [self.history_action]
        if sector := self.map:
            views.append(action(self, "&Whole sector", sector.show_whole_map, "Ctrl+0"))
            views.append(action(self, "Zoom &in", lambda: sector.zoom(1.25), "Ctrl++"))
            views.append(action(self, "Zoom &out", lambda: sector.zoom(0.8), "Ctrl+-"))
        campaign = [self.go_action, separator(self), self.branch_action]
        self.menus = {"&Campaign": campaign, "&Game master": self.master.actions, "&View": views}

    @property
    def title(self) -> str:
        return self.council.game.name

    def begin(self) -> None:
        self._body.setFocus()
        self.council.go_on()

    def resume(self) -> None:
        self._body.setFocus()
        encounter, self._handed_over = self._handed_over, None
        if encounter:
            self.council.hand_to_captains([encounter])
        elif not self._replaying:
            self.council.go_on()

    def redraw(self) -> None:
        self.council.changed.emit()

    def leave(self) -> None:
        self.council.close()

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        set_role(self.hint, role)
        self.why.follow(role)

    @property
    def _in_history(self) -> bool:
        return self._body.currentWidget() is self.history

    def _show_history(self, shown: bool) -> None:
        self._body.setCurrentIndex(shown)
        for each in (self.history_action, self.history_button):
            each.setChecked(shown)

    def _turn_to(self, topic: str) -> None:
        council, view = self.council, self.council.view
        self._show_history(False)
        self.tabs.setTabVisible(self.tabs.indexOf(self.pages["battle"]), bool(view.encounters))
        self.tabs.setCurrentWidget(self.pages[topic])
        subject = next((picked for key, picked in council.picked.items() if key == topic), "")
        fleet = view.fleets.get(subject) if topic == "fleet" else None
        if self.map and (system := fleet.at if fleet else subject if topic == "system" else None):
            self.map.bring_into_view(system)

    def _refresh(self) -> None:
        council, view, go = self.council, self.council.view, self.turn_panel.go_button
        covered = council.viewer == ONLOOKER
        self._faces.setCurrentIndex(covered)
        self.cover.refresh()
        if not view.encounters and self.tabs.currentWidget() is self.pages["battle"]:
            self.tabs.setCurrentWidget(self.pages["report"])
        self.tabs.setTabVisible(self.tabs.indexOf(self.pages["battle"]), bool(view.encounters))
        self.go_action.setText(f"&{go.text()}")
        allow(self.go_action, self.turn_panel.refusal())
        for each in (self.history_action, self.branch_action):
            allow(each, "The screen is being handed over." if covered else None)
        self.say(council.busy or self._advice())
        self.renamed.emit()

    def _advice(self) -> str:
        view = self.council.view
        if view.ending:
            return "Nothing is secret now. History has every faction's journal and charts."
        if view.phase == "battles":
            return "The turn ends when its last battle is settled."
        if not view.may_order:
            return ""
        if not self.map:
            return "Spend repair points where they matter most, then go to battle." * bool(view.treasury)
        if fleet := view.fleets.get(self.council.picked.get("fleet", "")):
            return f"Click a system to send {fleet.name} there. Esc lets go of it."
        return "Drag a fleet to a system to send it. Right-click it to take the order back."

    # Battles

    def _fight(self, encounter: str) -> None:
        def hand_over() -> None:
            self._handed_over = encounter
            self._window.go_back()

        def show(game: Game) -> None:
            from ui.campaign.battle_screen import BattleScreen

            self._replaying = False
            self.council.vacate() if game.humans[1:] else self.redraw()
            self._window.show_combat(lambda: BattleScreen(game, hand_over))

        self.council.work("Clearing for action…", lambda: self.council.game.open_battle(encounter), show)

    def _replay(self, battle_id: int) -> None:
        def show(game: Game) -> None:
            from ui.campaign.battle_screen import BattleScreen

            self._replaying = True
            self.redraw()
            self._window.show_combat(lambda: BattleScreen(game, None))

        self.council.work("Opening the replay…", lambda: Game(self._window.library.battles, battle_id), show)

    # Branches and files

    def _ask_to_branch(self, first: int | None) -> None:
        game, window = self.council.game, self._window
        turn, name = QSpinBox(minimum=1, maximum=game.state.turn), QLineEdit(placeholderText="Blank for the turn's")
        turn.setValue(first or game.state.turn)

        def branch() -> None:
            start, called = turn.value(), tidy_name(name.text())
            self.council.read(lambda: game.branch(start, called), lambda made: show_campaign(window, made))

        dialog = FormDialog(self, "Return to an earlier turn", "Start the branch", branch)
        dialog.fields.addRow(label("A new campaign goes on from this turn's start, with fresh dice. This one is kept."))
        dialog.fields.addRow("&Turn", turn)
        dialog.fields.addRow("&Name", name)
        dialog.open()

    def export_refusal(self) -> str | None:
        return "The screen is being handed over." if self.council.viewer == ONLOOKER else None

    def export(self) -> None:
        dialog = QFileDialog(self, "Export", file_name(self.title, ""), ";;".join(_FORMATS))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(".html")
        dialog.filterSelected.connect(lambda words: dialog.setDefaultSuffix(_FORMATS[words]))
        dialog.accepted.connect(lambda: self.export_to(Path(dialog.selectedFiles()[0])))
        dialog.open()

    def export_to(self, path: Path) -> None:
        """A report holds what the viewer knows."""
        from desktop.play.campaign_files import export_campaign

        council, library = self.council, self._window.library
        reader = GAME_MASTER if ending_of(path) == ".json" else council.viewer

        def done(_: None) -> None:
            self._show_history(False)
            self.say(f"Exported to {path}.")

        council.read(lambda: export_campaign(library, council.game, path, reader), done)
