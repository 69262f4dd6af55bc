"""The ways into the companion from the main window."""

from typing import TYPE_CHECKING

from desktop.play.companion import CompanionGame, start_companion
from desktop.rules.impulse.companion.forces import Muster, Recruit
from desktop.scenario.scenario import Setup
from ui.companion.muster import AddShipDialog, MusterDialog
from ui.companion.screen import CompanionScreen

if TYPE_CHECKING:
    from ui.main_window import MainWindow


def new_companion(window: "MainWindow") -> None:
    def start(muster: Muster, own_dice: bool) -> None:
        window.work(lambda: start_companion(window.library, muster, own_dice), lambda g: show_companion(window, g))

    def ask(scenarios: list[Setup]) -> None:
        MusterDialog(window, window.library, scenarios, start).open()

    window.work(window.library.setups, ask)


def show_companion(window: "MainWindow", game: CompanionGame) -> None:
    def add(recruit: Recruit) -> None:
        # On this thread, so that no entry can be made to the game while its copy takes its place.
        show_companion(window, game.with_ship(recruit))

    def make() -> CompanionScreen:
        screen = CompanionScreen(game)
        screen.ship_wanted.connect(lambda: AddShipDialog(window, window.library, game, add).open())
        return screen

    # Under this name it is exported and printed as a battle is.
    window.show_screen("combat", make)
