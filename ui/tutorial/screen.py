"""A lesson: the combat window, with the coach above the orders."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from desktop.play.lessons import LESSONS, LessonGame
from desktop.rules.impulse.orders import EnergyDecision, HaltDecision, MoveDecision
from desktop.space.hexes import Hex
from ui.combat.impulse.cockpit import ImpulseCockpit
from ui.combat.screen import CombatScreen
from ui.render.camera import centre_of
from ui.tutorial.coach import CoachCard
from ui.tutorial.rings import Ring, ring
from ui.tutorial.scene import Mark, Scene, Stage, Words
from ui.tutorial.script import coach

_IN_THE_PAST = Words("The timeline is showing the past.", "Close it (Ctrl+T) to go on with the lesson.")


class TutorialScreen(CombatScreen):
    cockpit: ImpulseCockpit
    # The last lesson has been learnt.
    finished = Signal()

    def __init__(self, game: LessonGame) -> None:
        super().__init__(game)
        self.number = game.number
        self.coach = CoachCard(self.number)
        self.rings: list[Ring] = []
        dock = self.docks["Orders"].widget()
        orders = dock and dock.layout()
        assert isinstance(orders, QBoxLayout)
        orders.insertWidget(0, self.coach)
        orders.setStretchFactor(self.orders, 1)
        # The coach has the ways on from a finished battle.
        self.result_page.again_button.hide()
        # The coach looks once the panels have caught up with a change.
        self._glance = QTimer(self, singleShot=True, interval=0)
        self._glance.timeout.connect(self._look)
        cockpit = self.cockpit
        # Or what the coach says to type would go nowhere.
        cockpit.energy_page.form.every_line.toggled.connect(lambda: cockpit.energy_page.setFocus())
        for signal in (cockpit.changed, cockpit.energy_page.form.reviewed, cockpit.flight_page.tabs.currentChanged):
            signal.connect(self._look_soon)

    def begin(self) -> None:
        super().begin()
        # The coach will point at them.
        for dock in self.docks.values():
            dock.show()

    def redraw(self) -> None:
        self.coach.redraw()
        super().redraw()

    def leave(self) -> None:
        super().leave()
        self._glance.stop()

    def _prompt(self) -> tuple[str, str, QWidget]:
        """The usual advice would contradict the coach. The reasons for a stop, and refusals, are still given."""
        headline, advice, page = super()._prompt()
        decision = self.table.decision
        planning = isinstance(decision, HaltDecision) and not decision.fire_step
        if planning or isinstance(decision, EnergyDecision | MoveDecision):
            advice = "Follow the coach, above the orders. What to press has a gold ring."
        return headline, advice, page

    def _look_soon(self) -> None:
        self._glance.start()

    def _look(self) -> None:
        for each in self.rings:
            each.hide()
            each.deleteLater()
        self.rings = []
        table, bridge = self.table, self.cockpit.bridge
        if table.position is not None:
            self.coach.say(_IN_THE_PAST)
        elif not table.busy and (bridge.decision or table.battle.outcome):
            self.coach.say(words := coach(LESSONS[self.number].id, self._scene()))
            self.rings = [ring(mark, self.cockpit, self.log) for mark in words.marks]
            self._keep_in_view(words.marks)
            if words.stage is Stage.LEARNT and self.number == len(LESSONS) - 1:
                self.finished.emit()

    def _keep_in_view(self, marks: tuple[Mark, ...]) -> None:
        chart = self.cockpit.map
        points = [centre_of(chart.plan.grid, mark) for mark in marks if isinstance(mark, Hex)]
        if points != chart.landmarks:
            chart.landmarks = points
            if not all(map(chart.well_in_view, points)):
                chart.follow()

    def _scene(self) -> Scene:
        bridge, form = self.cockpit.bridge, self.cockpit.energy_page.form.grid.form
        level = bridge.destination(bridge.commanded.flight.hex).level
        typed = form.lines, form.read()[0], form.problems
        return Scene(bridge.book, bridge.world, self.table.game.journal, bridge.decision, *typed, level)
