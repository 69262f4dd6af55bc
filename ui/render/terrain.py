"""Painted areas: asteroid fields, nebulae and zones. Each kind has a pattern as well as a colour."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from desktop.scenario.maps import Area, AreaKind, Map
from desktop.space.cells import Cells
from desktop.space.grid import CORNER_REACH, PITCH, Grid
from ui.render.camera import Camera, heading
from ui.render.grid import cells_in_view
from ui.render.look import Look
from ui.render.stamps import stamping
from ui.theme import faded

COLOURS: dict[AreaKind, str] = {
    "asteroids": "#a8937a",
    "nebula": "#b065e0",
    "deployment": "#3fa0e8",
    "objective": "#3fc47a",
}
# Zoomed out past this many pixels a cell, areas are one stretched picture instead of shapes, unless they are simple.
_SHAPES_FROM, _FEW_RUNS = 12, 400
_LONGEST_PIECE = 16
_TILE = 96
_PAPER_PATTERNS = {
    "asteroids": Qt.BrushStyle.Dense7Pattern,
    "deployment": Qt.BrushStyle.BDiagPattern,
    "objective": Qt.BrushStyle.DiagCrossPattern,
}


def area_colour(kind: AreaKind, alpha: float = 1.0) -> QColor:
    return faded(QColor(COLOURS[kind]), alpha)


def draw_areas(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    shown = [(area, look.opacity(area.low, area.high)) for area in plan.areas if area.id not in look.hidden]
    shown = [(area, opacity) for area, opacity in shown if opacity]
    simple = sum(len(area.cells.runs) for area, _ in shown) <= _FEW_RUNS and camera.scale >= 5
    if shown and camera.scale < _SHAPES_FROM and not (look.vector or simple):
        with stamping(painter):
            area = _overview_area(plan)
            painter.drawImage(camera.screen_area(area), _overview(plan, shown))
        return
    painter.save()
    for each, opacity in shown:
        painter.setOpacity(opacity)
        if not look.vector:
            painter.setBrushOrigin(camera.to_screen(QPointF()).toPoint())
            fill_cells(painter, camera, plan, each.cells, QBrush(_texture(each.kind)))
        else:
            path = QPainterPath()
            for piece in _pieces(camera, plan, each.cells):
                path.addPolygon(piece)
            painter.fillPath(path, area_colour(each.kind, 0.25))
            if each.kind in _PAPER_PATTERNS:
                painter.fillPath(path, QBrush(area_colour(each.kind).darker(130), _PAPER_PATTERNS[each.kind]))
    painter.restore()


def fill_cells(painter: QPainter, camera: Camera, plan: Map, cells: Cells, brush: QBrush | QColor) -> None:
    with stamping(painter):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(brush)
        for piece in _pieces(camera, plan, cells):
            painter.drawPolygon(piece)


def _pieces(camera: Camera, plan: Map, cells: Cells) -> Iterator[QPolygonF]:
    """The outlines of the runs in view, cut into a few lengths whose shapes are kept."""
    columns, rows = cells_in_view(camera, plan, bounded=not plan.floating)
    runs = cells.runs
    for row, first, last in runs[bisect_left(runs, (rows.start,)) : bisect_left(runs, (rows.stop,))]:
        end = min(last + 1, columns.stop)
        for column in range(max(first, columns.start), end, _LONGEST_PIECE):
            shape = _run_shape(plan.grid, column % 2, min(_LONGEST_PIECE, end - column), camera.scale)
            yield shape.translated(camera.cell_pixel((column, row)))


@lru_cache(maxsize=256)
def _run_shape(grid: Grid, parity: int, length: int, scale: float) -> QPolygonF:
    return QPolygonF([QPointF(x * scale, y * scale) for x, y in _run_outline(grid, parity, length)])


@lru_cache(maxsize=256)
def _run_outline(grid: Grid, parity: int, length: int) -> list[tuple[float, float]]:
    """The rim of a row of cells, about the centre of its first: every side that two of them do not share."""
    x0, y0 = grid.centre((parity, 1))
    sides = set()
    for x, y in (grid.centre((parity + n, 1)) for n in range(length)):
        corners = [(round(x - x0 + dx, 5), round(y - y0 + dy, 5)) for dx, dy in grid.corners]
        sides |= set(zip(corners, corners[1:] + corners[:1], strict=True))
    onward = {start: end for start, end in sides if (end, start) not in sides}
    outline = [min(onward)]
    while len(outline) < len(onward):
        outline.append(onward[outline[-1]])
    return outline


@lru_cache(maxsize=4)
def _texture(kind: AreaKind) -> QImage:
    image, random = QImage(_TILE, _TILE, QImage.Format.Format_ARGB32_Premultiplied), Random(2)
    image.fill(area_colour(kind, 0.3 if kind == "nebula" else 0.16))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(area_colour(kind, 0.45), 1) if kind in ("deployment", "objective") else Qt.PenStyle.NoPen)
        for step in range(-_TILE, 2 * _TILE, 12) if kind in ("deployment", "objective") else ():
            painter.drawLine(step, _TILE, step + _TILE, 0)
            if kind == "objective":
                painter.drawLine(step, 0, step + _TILE, _TILE)
        for _ in range({"asteroids": 46, "nebula": 14}.get(kind, 0)):
            x, y, size = random.uniform(0, _TILE), random.uniform(0, _TILE), random.uniform(1, 4)
            rock = QPolygonF(
                [heading(60 * n + random.uniform(-20, 20)) * size * random.uniform(0.7, 1.2) for n in range(6)]
            )
            painter.setBrush(area_colour(kind, random.uniform(0.45, 0.95) if kind == "asteroids" else 0.07))
            # Drawn again across each edge, so that the tiles join.
            for at in (QPointF(x + dx, y + dy) for dx in (-_TILE, 0, _TILE) for dy in (-_TILE, 0, _TILE)):
                painter.drawPolygon(rock.translated(at)) if kind == "asteroids" else painter.drawEllipse(
                    at, size * 7, size * 6
                )
    return image


def _overview_area(plan: Map) -> QRectF:
    inset, (width, height) = CORNER_REACH - PITCH / 2, plan.size
    dx, dy = inset * (plan.grid.shape == "flat"), inset * (plan.grid.shape == "pointy")
    return QRectF(dx, dy, width - 2 * dx, height - 2 * dy)


_last_overview: list[tuple[object, QImage]] = []


def _overview(plan: Map, shown: Sequence[tuple[Area, float]]) -> QImage:
    """Every area in one picture, with each cell a brick of two pixels so that the stagger is kept."""
    # Compared, not hashed: unchanged areas are the very same objects, which costs nothing to see.
    key = plan.grid, plan.columns, plan.rows, shown
    for known, image in _last_overview:
        if known == key:
            return image
    flat, pointy = plan.grid.shape == "flat", plan.grid.shape == "pointy"
    size = (plan.columns * (1 + pointy) + pointy, plan.rows * (1 + flat) + flat)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        for area, opacity in shown:
            colour = area_colour(area.kind, 0.42 * opacity)
            combs = [(_comb(colour, column), int(plan.grid.shifted(column + 1))) for column in (0, 1)]
            for row, first, last in area.cells.runs:
                if flat:
                    for comb, lower in combs:
                        painter.fillRect(first - 1, 2 * row - 2 + lower, last - first + 1, 2, comb)
                else:
                    left = (first - 1) * (1 + pointy) + plan.grid.shifted(row)
                    painter.fillRect(left, row - 1, (last - first + 1) * (1 + pointy), 1, colour)
    _last_overview[:] = [(key, image), *_last_overview[:3]]
    return image


def _comb(colour: QColor, column: int) -> QBrush:
    """A brush that paints every second column."""
    image = QImage(2, 1, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setPixelColor(column, 0, colour)
    return QBrush(image)
