"""The rings with which the coach points at controls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QTabWidget, QWidget

from desktop.rules.impulse.world import Manoeuvre
from desktop.space.hexes import Hex
from ui.combat.impulse.cockpit import ImpulseCockpit
from ui.theme import Theme
from ui.tutorial.scene import Mark, Part

# Gold on a dark line in either theme, which shows on pale and dark controls alike.
_COLOURS = Theme("dark")
_LINES = (("window", 4.5), ("warning", 2.5))


class Ring(QWidget):
    """Lies on the control itself, so it follows wherever that is scrolled or docked. Clicks go through it."""

    def __init__(self, control: QWidget, area: Callable[[], QRect] | None = None, corner: float = 5) -> None:
        super().__init__(control)
        self.control, self.area, self._corner = control, area or control.rect, corner
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(control.rect())
        control.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.control.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = _LINES[0][1] / 2 - 0.5
        area = QRectF(self.area()).adjusted(inset, inset, -inset, -inset)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, thickness in _LINES:
                painter.setPen(QPen(_COLOURS.colour(colour), thickness))
                painter.drawRoundedRect(area, self._corner, self._corner)


def ring(mark: Mark, cockpit: ImpulseCockpit, log: QWidget) -> Ring:
    """A control that is behind another tab has its tab ringed."""
    flight, energy = cockpit.flight_page, cockpit.energy_page
    if isinstance(mark, Hex):
        chart = cockpit.map
        return Ring(chart, lambda: chart.camera.outline(mark).boundingRect().toRect().adjusted(-3, -4, 3, 4), 99)
    if isinstance(mark, Manoeuvre):
        control: QWidget = flight.helm.move_buttons[mark]
    elif isinstance(mark, str):
        grid = energy.form.grid
        cell = grid.form.cell([line.id for line in grid.form.lines].index(mark))
        grid.scrollTo(cell)

        def line() -> QRect:
            area = grid.visualRect(cell).translated(grid.viewport().pos())
            area.setLeft(0)
            return area

        return Ring(grid, line)
    else:
        control = {
            Part.SHEET: cockpit.sheet,
            Part.STRIP: cockpit.strip,
            Part.SIDE_VIEW: cockpit.side_view or cockpit.map,
            Part.LOG: log,
            Part.FORM_NOTES: energy.form.notes,
            Part.SUBMIT: energy.submit_button,
            Part.ADVANCE: flight.advance_button,
            Part.STEP: flight.step_button,
            Part.TURN_END: flight.turn_end_button,
            Part.LEVEL: flight.helm.level,
            Part.ODDS: flight.fire.weapons,
            Part.FIRE: flight.fire.fire_button,
        }[mark]
    return _tab_ring(flight.tabs, control) or Ring(control)


def _tab_ring(tabs: QTabWidget, control: QWidget) -> Ring | None:
    for index in range(tabs.count()):
        if index != tabs.currentIndex() and (page := tabs.widget(index)) and page.isAncestorOf(control):
            return Ring(tabs.tabBar(), partial(tabs.tabBar().tabRect, index))
    return None
