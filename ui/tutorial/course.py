"""The way through the tutorial: where it is taken up, from lesson to lesson, and out to a real fight."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from desktop.battle.records import HUMAN
from desktop.play.lessons import LESSONS, LessonGame, clear_lessons, start_lesson, stored_lessons
from desktop.scenario.scenario import Setup
from ui.home.first_steps import OFFERED
from ui.preferences import is_on, settings
from ui.tutorial.screen import TutorialScreen
from ui.widgets import tell

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_FINISHED = "tutorial/finished"
_FIRST_FIGHT, _FIRST_OPPONENT = "fighter-duel", "cadet"


class Course:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._opening = False

    def take_up(self) -> None:
        """Where it was left, or from the start if it was finished."""
        library, afresh = self._window.library, is_on(_FINISHED, False)

        def load() -> LessonGame:
            left = [] if afresh else stored_lessons(library)
            return left[0] if left else start_lesson(library, 0)

        if not isinstance(self._window.combat, TutorialScreen):
            self._open(load)

    def _open(self, load: Callable[[], LessonGame]) -> None:
        """One at a time, or a double click would have one lesson clear the other's battle away."""
        if not self._opening:
            self._opening = True
            self._window.tasks.run(load, self._show, self._refused)

    def _refused(self, reason: str) -> None:
        self._opening = False
        tell(self._window, "Tutorial", reason)

    def _show(self, game: LessonGame) -> None:
        window, self._opening = self._window, False

        def make() -> TutorialScreen:
            settings().setValue(_FINISHED, False)
            screen = TutorialScreen(game)
            screen.coach.lesson_wanted.connect(self._go_to)
            screen.finished.connect(_finish)
            # Only now is the screen of the lesson before closed, and done with its battle.
            window.work(lambda: clear_lessons(window.library, but=game.id), lambda _: None)
            return screen

        window.show_combat(make, keep_beneath=False)

    def _go_to(self, number: int) -> None:
        window = self._window
        if number < len(LESSONS):
            self._open(lambda: start_lesson(window.library, number))
        elif not self._opening:
            _finish()
            self._opening = True
            window.tasks.run(lambda: window.library.setup(_FIRST_FIGHT), self._offer_a_fight, self._refused)

    def _offer_a_fight(self, setup: Setup) -> None:
        self._opening = False
        players = {side.name: _FIRST_OPPONENT if n else HUMAN for n, side in enumerate(setup.scenario.sides)}
        self._window.commands.choose_players(setup, players)


def _finish() -> None:
    settings().setValue(_FINISHED, True)
    settings().setValue(OFFERED, False)
