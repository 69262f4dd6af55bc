"""What the home screen's cards and buttons do. Its imports wait until they are needed, to keep start-up short."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from desktop.play.asides import PLAY_TEST
from ui.full_screen import FullScreen
from ui.home.campaign_commands import CampaignCommands
from ui.widgets import action

if TYPE_CHECKING:
    from desktop.database.battles import BattleSummary
    from desktop.database.campaign_index import CampaignSummary
    from desktop.database.library import Library
    from desktop.play.deleting import Bin
    from desktop.play.drafts import Blank
    from desktop.play.game import Game
    from desktop.play.quick_battle import QuickBattles
    from desktop.scenario.maps import Map
    from desktop.scenario.scenario import Placement, Scenario, Setup
    from ship_sheets.any_design import AnyDesign
    from ui.main_window import MainWindow
    from ui.tutorial.course import Course


@dataclass(frozen=True)
class Shelves:
    """What the library holds, as the home screen shows it."""

    # A campaign's own battles are opened from its journal.
    battles: "list[BattleSummary]"
    campaigns: "list[CampaignSummary]"
    scenarios: "list[Scenario]"
    # By the ids of the scenarios' designs.
    outlines: dict[str, tuple[tuple[int, int], ...]]
    # The player's own.
    maps: "list[Map]"
    stock: set[str]

    @classmethod
    def of(cls, library: "Library") -> "Shelves":
        from desktop.database.campaign_index import campaign_summaries

        battles = [battle for battle in library.battles.summaries() if battle.campaign is None]
        documents, scenarios = library.documents, library.documents.scenarios()
        designs = library.designs.summaries({unit.design for each in scenarios for _, unit in each.placements()})
        outlines, maps = {each.id: each.outline for each in designs}, documents.maps(own_only=True)
        return cls(
            battles, campaign_summaries(library.engine), scenarios, outlines, maps, documents.ids(stock_only=True)
        )


def open_library(path: Path) -> "tuple[Library, Shelves]":
    from desktop.database.library import Library

    library = Library(path)
    return library, Shelves.of(library)


class HomeCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        home = window.home
        home.scenario_chosen.connect(self.play)
        home.edit_chosen.connect(self.edit)
        home.document_deleted.connect(self._delete_document)
        home.battle_chosen.connect(self.resume)
        home.battle_deleted.connect(self._delete_battle)
        self.campaigns = CampaignCommands(window, self._delete)
        self.quick_action = action(window, "Quic&k battle…", self.quick_battle, "Ctrl+K")
        self.tutorial_action = action(window, "&Tutorial", self.tutorial)
        home.offer_first_steps(self.tutorial_action, self.quick_action)
        self._course: Course | None = None
        # The scenario last started, as it was before anyone bought a force.
        self._last_played: tuple[int, Setup] | None = None

    def refresh(self) -> None:
        self._window.work(lambda: Shelves.of(self._window.library), self._window.home.show_shelves)

    # Battles

    def play(self, scenario_id: str) -> None:
        self._window.work(lambda: self._window.library.setup(scenario_id), self.choose_players)

    def quick_battle(self) -> None:
        window = self._window

        def load() -> "QuickBattles":
            from desktop.play.quick_battle import QuickBattles

            return QuickBattles.of(window.library)

        def ask(battles: "QuickBattles") -> None:
            from ui.home.quick_dialog import QuickBattleDialog

            # A double click asks twice.
            if not any(each.isVisible() for each in window.findChildren(QuickBattleDialog)):
                QuickBattleDialog(window, battles, start).open()

        def start(scenario: "Scenario", players: dict[str, str]) -> None:
            def begin() -> "Game":
                from desktop.play.game import Game

                return Game.start(window.library.battles, window.library.setup_of(scenario), players)

            window.work(begin, window.show_game)

        window.work(load, ask)

    def tutorial(self) -> None:
        from ui.tutorial.course import Course

        self._course = self._course or Course(self._window)
        self._course.take_up()

    def play_test(self, choose_players: bool) -> None:
        from desktop.battle.records import HUMAN
        from ui.levels import remembered_level, side_seat

        assert self._window.editor is not None
        setup = self._window.editor.document.setup()
        if choose_players:
            self.choose_players(setup)
        else:
            sides = enumerate(setup.scenario.sides)
            players = {side.name: remembered_level(side_seat(n)) if n else HUMAN for n, side in sides}
            self._buy_and_start(setup, players, None, False)

    def play_again(self) -> None:
        assert self._window.combat is not None
        game, last = self._window.combat.table.game, self._last_played
        self.choose_players(last[1] if last and last[0] == game.id else game.battle.setup, game.saved.players)

    def choose_players(self, setup: "Setup", players: Mapping[str, str] | None = None) -> None:
        from ui.home.new_battle import NewBattleDialog

        NewBattleDialog(self._window, setup, lambda *choices: self._buy_and_start(setup, *choices), players).open()

    def _buy_and_start(self, setup: "Setup", players: dict[str, str], seed: int | None, own_dice: bool) -> None:
        from desktop.battle.records import HUMAN
        from desktop.play.game import Game
        from desktop.scenario.purchase import still_to_buy, with_purchase
        from ui.home.deployment import DeploymentDialog

        window = self._window

        def start(bought: "Setup") -> "Game":
            if window.editor:
                bought = replace(bought, scenario=replace(bought.scenario, name=bought.scenario.name + PLAY_TEST))
            game = Game.start(window.library.battles, bought, players, seed, own_dice)
            self._last_played = game.id, setup
            return game

        def next_buyer(bought: "Setup") -> None:
            side = next((side for side in still_to_buy(bought) if players[side] == HUMAN), None)
            if side is None:
                self.open_game(lambda: start(bought))
                return

            def deploy(units: "tuple[Placement, ...]") -> None:
                next_buyer(with_purchase(bought, side, units))

            DeploymentDialog(window, setup, side, deploy).open()

        next_buyer(setup)

    def resume(self, battle_id: int) -> None:
        from desktop.play.companion import open_stored

        self._window.work(lambda: open_stored(self._window.library.battles, battle_id), self._window.show_game)

    def new_companion(self) -> None:
        from ui.companion.opening import new_companion

        new_companion(self._window)

    def open_game(self, load: "Callable[[], Game]") -> None:
        self._window.work(load, lambda game: self._window.show_game(game, keep_editor=True))

    def _delete_battle(self, battle: "BattleSummary") -> None:
        self._delete(f"“{battle.name}” and its replay", lambda held: held.delete_battle(battle.id))

    # Scenarios and maps

    def new_scenario(self) -> None:
        from desktop.play.drafts import new_scenario

        rules = self._window.home.rules or "impulse"
        self._window.home.show_tab("Scenarios")
        self._window.work(lambda: new_scenario(self._window.library, rules), self._window.show_editor)

    def new_map(self, kind: "Blank") -> None:
        from desktop.play.drafts import new_map

        self._window.work(lambda: new_map(self._window.library, kind), self._window.show_editor)

    def edit(self, document_id: str) -> None:
        from desktop.play.drafts import open_draft

        self._window.work(lambda: open_draft(self._window.library, document_id), self._window.show_editor)

    def _delete_document(self, document_id: str, name: str) -> None:
        self._delete(f"“{name}”", lambda held: held.delete_document(document_id))

    def _delete(self, what: str, delete: "Callable[[Bin], None]") -> None:
        self._window.safekeeping.delete(f"Delete {what}?", delete, self.refresh)

    # The balance lab

    def show_lab(self) -> None:
        """Of the scenario in the editor, if one is open there."""
        from ui.lab.screen import LabScreen
        from ui.lab.subjects import EditedScenario, LibraryScenario

        window, editor = self._window, self._window.editor
        if "lab" in window.screens:
            if window.top_screen is not window.screens["lab"]:
                window.go_back()
        elif editor and editor.lab_action.isVisible() and editor.lab_action.isEnabled():
            editor.finish_typing()
            window.show_screen("lab", lambda: LabScreen(window, EditedScenario(window, editor.document)), ["editor"])
        else:
            window.show_screen("lab", lambda: LabScreen(window, LibraryScenario(window)))

    def test_design(self, design: "AnyDesign", set_price: Callable[[int], object] | None = None) -> None:
        """Over the shipyard. Without `set_price`, a price that the player accepts goes straight to the library."""
        from ui.lab.screen import LabScreen
        from ui.lab.subjects import TestedDesign

        window, over = self._window, ["shipyard", "designer"]
        window.show_screen("lab", lambda: LabScreen(window, TestedDesign(window, design, set_price)), over)

    # Designs and tables

    def show_shipyard(self, showing: Sequence[str] = ()) -> None:
        """`showing` is the ids of designs to select."""
        from ui.shipyard.screen import ShipyardScreen

        window = self._window
        if isinstance(screen := window.top_screen, ShipyardScreen):
            screen.refresh(showing)
        else:
            window.show_screen("shipyard", lambda: ShipyardScreen(window, showing))

    def show_tables(self, table_set: str | None = None, rules: str = "impulse") -> None:
        """In a battle, the tables that it keeps. Otherwise the table editor."""
        from ui.home.table_browser import TableBrowser
        from ui.shipyard_tables.editor import TableEditor

        window = self._window
        if window.combat:
            TableBrowser(window, list(window.combat.table.game.battle.setup.tables.values())).show()
        else:
            editor = TableEditor(window, window.library, table_set, rules)
            editor.changed.connect(self._tables_changed)
            editor.show()

    def _tables_changed(self) -> None:
        if isinstance(screen := self._window.top_screen, FullScreen):
            screen.reload_tables()
