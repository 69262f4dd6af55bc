"""The battle seen from the side, along the line from the commanded unit to its target."""

from math import cos, sin, tau
from typing import Any

from PySide6.QtCore import QPointF, QSize, QTimer
from PySide6.QtWidgets import QWidget

from desktop.rules.impulse.world import Ship
from desktop.space.altitude import Place
from desktop.space.sight import blocker, sight_plots
from ui.combat.impulse.bridge import Bridge
from ui.render.camera import centre_of, length
from ui.theme import faded, theme
from ui.widgets import column, label

_SYMBOLS = ("o", "d", "s", "p", "star", "h")
_CIRCLE = [(cos(tau * step / 40), sin(tau * step / 40)) for step in range(41)]


class SideView(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.verdict = label(role="muted", wrap=False)
        self.verdict.setMinimumWidth(120)
        self.plot: Any = None
        self._drawn: object = None
        self._column = column(self.verdict, spacing=1)
        self.setLayout(self._column)
        self.setAccessibleName("Side view")
        # Drawn a moment late: pyqtgraph is slow to import, and the rest of the window should not wait for it.
        self._timer = QTimer(self, singleShot=True, interval=30)
        self._timer.timeout.connect(self.redraw)
        bridge.changed.connect(self._timer.start)

    def sizeHint(self) -> QSize:
        return QSize(260, 130)

    def redraw(self) -> None:
        import pyqtgraph as pg

        bridge = self._bridge
        ship, target = bridge.commanded, bridge.target
        state = ship.id, target and target.id, [(s.id, s.place) for s in bridge.world.active()], theme().name
        if state == self._drawn:
            return
        self._drawn = state
        if self.plot is None:
            self.plot = pg.PlotWidget(enableMenu=False)
            self.plot.setMinimumHeight(40)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.setAspectLocked(True)
            self._column.addWidget(self.plot, 1)
        self.plot.clear()
        self.plot.setBackground(theme().colour("space"))
        for name in ("left", "bottom"):
            self.plot.getAxis(name).setPen(theme().colour("border"))
            self.plot.getAxis(name).setTextPen(theme().colour("muted"))
        self.plot.addItem(pg.InfiniteLine(0, angle=0, pen=theme().colour("grid")), ignoreBounds=True)
        if target is None or not ship.active:
            self.verdict.setText("No enemy is on the map.")
        else:
            self._draw(pg, ship, target)

    def _draw(self, pg: Any, ship: Ship, target: Ship) -> None:
        bridge, bodies = self._bridge, self._bridge.book.map.bodies
        grid = bridge.book.map.grid
        plots, body = sight_plots(ship.place, target.place, bodies), blocker(ship.place, target.place, bodies)
        sight = f"blocked by {body.label}" if body else f"clear past {plots[0].body.label}" if plots else "clear"
        self.verdict.setText(f"Range {bridge.book.range(ship.place, target.place)}, sight {sight}")
        # With a body on the line this is the sight plot, which has the body at the origin.
        first = next((plot for plot in plots if plot.blocked), plots[0]) if plots else None
        start = first.start[0] if first else 0.0
        line = centre_of(grid, target.flight.hex) - centre_of(grid, ship.flight.hex)

        def along(place: Place) -> float:
            offset = centre_of(grid, place.hex) - centre_of(grid, ship.flight.hex)
            return start + (QPointF.dotProduct(offset, line) / length(line) if length(line) else offset.x())

        for plot in plots:
            x, radius = start - plot.start[0], float(plot.body.radius)
            outline = [x + radius * dx for dx, _ in _CIRCLE], [plot.body.place.level + radius * dy for _, dy in _CIRCLE]
            self.plot.plot(
                *outline, pen=theme().colour("text"), fillLevel="enclosed", brush=theme().colour("muted", 0.5)
            )
        ends = [start, start + length(line)], [ship.flight.level, target.flight.level]
        self.plot.plot(
            *ends,
            pen=pg.mkPen(theme().colour("danger" if body else "accent"), width=1.5, dash=[3, 3] if body else None),
        )
        for each in bridge.world.active():
            side, chief = bridge.side_index(each), each.id in (ship.id, target.id)
            colour, x, y = faded(theme().side(side), 1 if chief else 0.5), along(each.place), each.flight.level
            self.plot.plot([x], [y], symbol=_SYMBOLS[side], symbolSize=9, symbolBrush=colour, symbolPen=None)
            if chief:
                ours, above = (
                    each.id == ship.id,
                    (y > min(ends[1])) or (ends[1][0] == ends[1][1] and each.id == ship.id),
                )
                name = pg.TextItem(f"{each.name} {y:+}", colour, anchor=(0.1 if ours else 0.9, 1 if above else 0))
                name.setPos(x, y)
                self.plot.addItem(name, ignoreBounds=True)
        middle, half = sum(ends[1]) / 2, abs(ends[1][0] - ends[1][1]) / 2
        self.plot.setRange(
            xRange=(ends[0][0] - 2, ends[0][1] + 2), yRange=(middle - 2 * half - 2, middle + 2 * half + 2)
        )
