"""What the lab is testing: a scenario of the library, the one in the editor, or a design against another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.database.design_search import Summary
from desktop.lab import balancing, keeping, matchups
from desktop.lab.balancing import Attempt, Dial
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario, Setup
from ship_sheets.any_design import AnyDesign
from ui.editor.document import Document
from ui.editor.fields import offer
from ui.preferences import settings
from ui.widgets import column, label, named

if TYPE_CHECKING:
    from ui.main_window import MainWindow

T = TypeVar("T")
_LAST_SCENARIO = "lab scenario"


class Answer(NamedTuple):
    words: str
    # None if it changes nothing.
    apply: Callable[[], None] | None = None


def _choice(name: str, chosen: Callable[[], object]) -> QComboBox:
    choice = named(QComboBox(minimumContentsLength=12, maxVisibleItems=24), name)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.activated.connect(lambda: chosen())
    return choice


class Subject(QWidget):
    # With what there is to say of it; and why it cannot be fought.
    changed = Signal(str)
    refused = Signal(str)

    search_title = "Balance this"
    search_about = "Changes one side, and fights the same battles again, until the fight is even."
    apply_title = "Save as a copy"

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window, self._library = window, window.library
        self.setup: Setup | None = None
        self.closed = False

    def begin(self) -> None:
        raise NotImplementedError

    def dials(self) -> list[Dial]:
        setup = self.setup
        return [dial for side in setup.scenario.sides for dial in balancing.dials(setup, side.name)] if setup else []

    def answer(self, dial: Dial, attempts: Sequence[Attempt]) -> Answer:
        found, words = balancing.best(attempts), balancing.conclusion(dial, attempts)
        return Answer(words, None if found.value == dial.first else partial(self._keep, balancing.evened(found)))

    def _keep(self, setup: Setup) -> None:
        raise NotImplementedError

    def _show(self, setup: Setup, words: str = "") -> None:
        self.setup = setup
        self.changed.emit(words)

    def _load(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work may outlast the screen."""

        def refuse(reason: str) -> None:
            if not self.closed:
                self.setup = None
                self.refused.emit(reason)

        self._window.tasks.run(slow, lambda result: self.closed or done(result), refuse)

    def _store(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        self._window.work(slow, lambda result: self.closed or done(result))


class LibraryScenario(Subject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.scenarios = _choice("Scenario", self._read)
        self.setLayout(column(label("Scenario", "heading"), self.scenarios, spacing=3))

    def begin(self) -> None:
        self._list(str(settings().value(_LAST_SCENARIO, "fighter-duel")))

    def _list(self, chosen: str, words: str = "") -> None:
        def show(scenarios: list[Scenario]) -> None:
            offer(self.scenarios, [(each.name, each.id) for each in scenarios], chosen)
            self.scenarios.setCurrentIndex(max(0, self.scenarios.currentIndex()))
            self._read(words)

        self._load(self._library.documents.scenarios, show)

    def _read(self, words: str = "") -> None:
        settings().setValue(_LAST_SCENARIO, chosen := self.scenarios.currentData())
        self._load(partial(self._library.setup, chosen), lambda setup: self._show(setup, words))

    def _keep(self, setup: Setup) -> None:
        def show(copy: Scenario) -> None:
            self._list(copy.id, f"“{copy.name}” is in your library. Fight it to check it with other dice.")

        self._store(partial(keeping.balanced_copy, self._library, setup.scenario), show)


class EditedScenario(Subject):
    apply_title = "Apply in the editor"

    def __init__(self, window: "MainWindow", document: Document) -> None:
        super().__init__(window)
        self._document = document
        self.setLayout(column(label(document.scenario.name, "heading"), label("As it is in the editor", "muted")))

    def begin(self) -> None:
        self._show(self._document.setup())

    def _keep(self, setup: Setup) -> None:
        self._document.edit("Balance", setup.scenario)
        self._show(self._document.setup(), "The scenario is changed. Undo in the editor takes it back.")


class TestedDesign(Subject):
    search_title = "Suggest a price"
    search_about = "Fights at other prices, with the numbers that make the points equal, until the fight is even."
    apply_title = "Use this price"

    def __init__(self, window: "MainWindow", design: AnyDesign, set_price: Callable[[int], object] | None) -> None:
        """Without `set_price`, a new price goes straight to the library."""
        super().__init__(window)
        self._design, self._set_price = design, set_price
        self._matchup: matchups.Matchup | None = None
        self.rules, self.opponents = _choice("Rules", self.begin), _choice("Opponent", self._match)
        playable = matchups.rules_for(design)
        offer(self.rules, [(f"{facts_of(each).title} rules", each) for each in playable], next(iter(playable), None))
        self._name, against = label(design.name, "heading"), label("at equal points against", "muted")
        self.setLayout(column(self._name, against, self.opponents, self.rules, spacing=3))
        if len(playable) < 2:
            self.rules.hide()

    def begin(self) -> None:
        design = self._design

        def show(listed: list[Summary]) -> None:
            nearest = min(listed, key=lambda each: (each.id == design.id, abs(each.points - design.points)))
            offer(self.opponents, [(f"{each.name}, {each.points} points", each.id) for each in listed], nearest.id)
            self._match()

        self._load(partial(matchups.opponents, self._library, self.rules.currentData()), show)

    def _match(self, words: str = "") -> None:
        design, chosen = self._design, (self.opponents.currentData(), self.rules.currentData())

        def make() -> tuple[matchups.Matchup, Setup]:
            matchup = matchups.matchup(self._library, design, *chosen)
            return matchup, matchup.at_price(design.points)

        def show(made: tuple[matchups.Matchup, Setup]) -> None:
            self._matchup, setup = made
            self._name.setText(f"{design.name}, {design.points} points")
            self._show(setup, words)

        self._load(make, show)

    def dials(self) -> list[Dial]:
        return [self._matchup.dial] if self._matchup and self.setup else []

    def answer(self, dial: Dial, attempts: Sequence[Attempt]) -> Answer:
        price, now = matchups.suggested_price(attempts), self._design.points
        if price is None:
            return Answer("No price that was tried makes it even. Try an opponent that is more like it.")
        if price == now:
            return Answer(f"Against this opponent, its price of {now} points is right.")
        words = f"Against this opponent it is worth about {price} points. It costs {now}."
        if replace(self._design, points=price).points != price:
            return Answer(f"{words} Under these rules the price follows from the design, and cannot be set.")
        return Answer(words, partial(self._reprice, price))

    def _reprice(self, price: int) -> None:
        def show(design: Any) -> None:
            self._design = design
            self._match(f"“{design.name}” now costs {price} points.")

        if self._set_price:
            self._set_price(price)
            show(replace(self._design, points=price))
        else:
            self._store(partial(keeping.repriced, self._library, self._design.id, price), show)
