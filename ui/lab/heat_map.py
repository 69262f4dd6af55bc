"""Where units are lost, over the scenario's map. With no map, when each is lost."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QResizeEvent

from desktop.lab.findings import Findings
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Setup
from desktop.space.grid import Point
from ui.lab.chart import Chart, whole_ticks
from ui.render.camera import Camera, extent
from ui.render.forces import draw_forces
from ui.render.look import Look
from ui.render.space import draw_space
from ui.theme import faded, theme

# The picture's cells across, and how many of them one loss spreads over.
_CELLS, _SPREAD = 160, 2.4
_MARGIN = 2
# With more turns or units than this, a cell is too small for its figure.
_MOST_NUMBERED = 15


def heat(places: Mapping[Point, int], area: QRectF) -> NDArray[np.float64]:
    """Across by down, and 1 at its hottest."""
    cell, counts = area.width() / _CELLS, np.array(list(places.values()))
    xs, ys = np.array(list(places)).T

    def spread(start: float, cells: int, centres: Any) -> Any:
        middles = start + (np.arange(cells) + 0.5) * cell
        return np.exp(-0.5 * ((middles[:, None] - centres) / (cell * _SPREAD)) ** 2)

    down = max(1, round(area.height() / cell))
    # Not a matrix product, which would wake a thread on every core.
    total = np.einsum("xn,yn->xy", spread(area.left(), _CELLS, xs) * counts, spread(area.top(), down, ys))
    scaled: NDArray[np.float64] = total / max(total.max(), 1e-9)
    return scaled


def _ramp() -> list[QColor]:
    """From few losses to many. On either ground it grows steadily brighter or darker."""
    dark = theme().name == "dark"
    return [QColor(each) for each in (("#b5367a", "#fb7a4a", "#fff3a8") if dark else ("#ffc14d", "#ee5a2b", "#7a0c2e"))]


class _MapPlot(pg.PlotWidget):  # type: ignore[misc]
    """A plot whose ground is the map, drawn as everywhere else."""

    setup: Setup | None = None
    area = QRectF()

    @property
    def camera(self) -> Camera:
        assert self.setup is not None
        return Camera(self.width(), self.height(), grid=self.setup.scenario.map.grid).showing(self.area)

    def seen(self) -> QRectF:
        camera = self.camera
        return QRectF(camera.to_plane(camera.frame.topLeft()), camera.to_plane(camera.frame.bottomRight()))

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        if self.setup:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            look = Look(theme(), stars=False, numbers=False, names=False)
            draw_space(painter, self.camera, self.setup.scenario.map, look)
            draw_forces(painter, self.camera, self.setup, look)
            painter.restore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.setup:
            self.getViewBox().setRange(self.seen(), padding=0)


class HeatMap(Chart):
    def __init__(self) -> None:
        about = "Where units were destroyed, beside where they start. Under rules with no map, when."
        super().__init__("Losses", about, _MapPlot(enableMenu=False))
        self.plot.getViewBox().invertY(True)
        self.plot.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)

    def draw(self, findings: Findings, setup: Setup) -> None:
        facts, (few, middling, many) = facts_of(setup.scenario.rules), _ramp()
        lost = findings.places_lost.total() + findings.turns_lost.total()
        key = [(few, "■", "few"), (many, "■", "many")] if lost else []
        self.clear(key, "" if facts.map_kind else facts.turn.capitalize())
        self.heading.setText(f"{'Where' if facts.map_kind else 'When'} units are lost ({lost:,})")
        self.plot.setup = setup if facts.map_kind else None
        for axis in ("left", "bottom"):
            self.plot.showAxis(axis, not facts.map_kind)
        drawn = self._over_the_map(findings, setup) if facts.map_kind else self._by_turn(findings)
        if lost and drawn:
            ramp = pg.ColorMap([0, 0.12, 0.5, 1], [faded(few, 0), faded(few, 0.6), faded(middling, 0.88), many])
            table = ramp.getLookupTable(nPts=256, alpha=True)
            self.plot.addItem(pg.ImageItem(drawn[0], levels=(0, 1), lut=table, rect=drawn[1], axisOrder="col-major"))
        self.plot.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, bool(facts.map_kind))
        self.plot.viewport().update()

    def _over_the_map(self, findings: Findings, setup: Setup) -> tuple[Any, QRectF] | None:
        plan, places = setup.scenario.map, findings.places_lost
        points = [*(plan.point(unit.at) for _, unit in setup.scenario.placements()), *places]
        bounds = QPolygonF([QPointF(*point) for point in points]).boundingRect()
        area = bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        # A map with edges is shown whole, unless the fight is in a small part of it.
        small = max(area.width() / plan.size[0], area.height() / plan.size[1]) < 0.5
        whole = any(side.budget for side in setup.scenario.sides) or not (plan.floating or small)
        reach = max(area.width(), area.height()) / 12
        self.plot.area = extent(plan).adjusted(-1, -1, 1, 1) if whole else area.adjusted(-reach, -reach, reach, reach)
        seen = self.plot.seen()
        self.plot.getViewBox().setRange(seen, padding=0)
        return (heat(places, seen), seen) if places else None

    def _by_turn(self, findings: Findings) -> tuple[Any, QRectF] | None:
        units, last = findings.units, findings.scenario.turn_limit
        self.frame((0.5, last + 0.5), (-0.5, max(1, len(units)) - 0.5), whole_ticks(1, last, 16), [])
        self.name_rows(range(len(units)), [unit.name for unit in units.values()])
        if not findings.turns_lost:
            return None
        counts = np.array([[findings.turns_lost[*unit, turn] for unit in units] for turn in range(1, last + 1)])
        shares = counts / max(1, counts.max())
        if last <= _MOST_NUMBERED and len(units) <= _MOST_NUMBERED:
            for turn, row in zip(*counts.nonzero(), strict=True):
                ink = theme().colour("panel" if shares[turn, row] > 0.45 else "text")
                self.write(str(counts[turn, row]), turn + 1, row, ink, (0.5, 0.5))
        return shares, QRectF(0.5, -0.5, last, len(units))
