"""A map at true scale, tiled over sheets of paper. Lengths are in millimetres unless they say otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from math import ceil
from typing import Any

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGradient, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from desktop.errors import Refusal
from desktop.scenario.maps import Map
from ui.render.camera import Camera
from ui.render.look import Look
from ui.render.text import font
from ui.theme import Theme, faded

MOST_PAGES = 400
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# Nothing is printed within the margin. Trim marks stand inside it, and then comes the map.
MARGIN, _MARK, _FOOTER = 7.0, 3.0, 8.0
OVERLAP = 6.0
# Room round the map for what stands on its edge.
_BORDER = 3.0
_SCALE_BAR = 50
# The map is drawn in pixels of a screen's size, so that lines, hatching and lettering have their usual weight.
_DOTS_AN_INCH = 96
_PIXELS = _DOTS_AN_INCH / 25.4
# A hex is never drawn in fewer pixels, however small on paper, or it would lose its number.
_HEX_PIXELS = 60
# How many pixels past a page's edge to look, for names that reach into it.
_BEYOND = 80

Drawing = Callable[[QPainter, Camera, Look], None]


class _OnPaper(Theme):
    """The light theme on white, with a grid and numbers dark enough to print."""

    def colour(self, role: str, alpha: float = 1.0) -> QColor:
        own = {"space": "#ffffff", "grid": "#8d97ab", "muted": "#1c2433"}.get(role)
        return faded(QColor(own), alpha) if own else super().colour(role, alpha)


class _PdfPainter(QPainter):
    def setBrush(self, brush: Any, /) -> None:
        # A gradient that fades out is solid in Qt's PDFs, so a planet's glow would pass for more planet.
        fades = isinstance(brush, QGradient) and any(colour.alpha() < 255 for _, colour in brush.stops())
        super().setBrush(Qt.BrushStyle.NoBrush if fades else brush)


@dataclass(frozen=True)
class _Tiling:
    layout: QPageLayout
    # The part of each sheet that shows the map.
    window: QRectF
    columns: int
    rows: int

    @classmethod
    def of(cls, width: float, height: float, layout: QPageLayout) -> "_Tiling":
        inset = MARGIN + _MARK
        window = layout.fullRect(QPageLayout.Unit.Millimeter).adjusted(inset, inset, -inset, -inset - _FOOTER)
        columns, rows = (
            max(1, ceil((whole - OVERLAP) / (part - OVERLAP)))
            for whole, part in ((width, window.width()), (height, window.height()))
        )
        return cls(layout, window, columns, rows)

    @property
    def pages(self) -> int:
        return self.columns * self.rows

    def offset(self, column: int, row: int) -> QPointF:
        """How far a page's window is from the first page's."""
        return QPointF(column * (self.window.width() - OVERLAP), row * (self.window.height() - OVERLAP))


def tiled_pdf(
    plan: Map, title: str, area: QRectF, draw: Drawing, paper: str, carry_on: Callable[[int, int], bool]
) -> bytes | None:
    """A PDF of an area of the plane, row by row; or None if `carry_on` says to stop."""
    tiling, buffer = _tiling(plan, area, paper), QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setPageLayout(tiling.layout)
    writer.setTitle(title)
    writer.setCreator("Hexwake")
    look = Look(_OnPaper("light"), vector=True, stars=False)
    with _PdfPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_PIXELS, _PIXELS)
        for done, (row, column) in enumerate(product(range(tiling.rows), range(tiling.columns))):
            if not carry_on(done, tiling.pages):
                return None
            if done:
                writer.newPage()
            corner = area.topLeft() + (tiling.offset(column, row) - QPointF(_BORDER, _BORDER)) / plan.millimetres
            _draw_window(painter, tiling.window, plan, corner, draw, look)
            _draw_trim_marks(painter, tiling, column, row)
            _draw_footer(painter, tiling, column, row, plan, title)
    return bytes(buffer.data().data()) if carry_on(tiling.pages, tiling.pages) else None


def paper_size(paper: str) -> QPageSize:
    if paper.lower() not in PAPERS:
        raise Refusal(f"there is no paper “{paper}”. Use A4 or Letter.")
    return QPageSize(PAPERS[paper.lower()])


def _tiling(plan: Map, area: QRectF, paper: str) -> _Tiling:
    size = paper_size(paper)
    width, height = (length * plan.millimetres + 2 * _BORDER for length in (area.width(), area.height()))
    ways = QPageLayout.Orientation.Portrait, QPageLayout.Orientation.Landscape
    best = min((_Tiling.of(width, height, QPageLayout(size, way, QMarginsF())) for way in ways), key=lambda t: t.pages)
    if best.pages > MOST_PAGES:
        raise Refusal(
            f"at {_scale_text(plan)} this map needs {best.pages:,} pages, and the limit is {MOST_PAGES}. "
            "Give the map a smaller size on paper, or export it as .svg or .png."
        )
    return best


def _scale_text(plan: Map) -> str:
    return f"{plan.millimetres:g} mm {'a hex' if plan.kind == 'hex' else f'to 1 {plan.unit}'}"


def _draw_window(painter: QPainter, window: QRectF, plan: Map, corner: QPointF, draw: Drawing, look: Look) -> None:
    """The map, with the point `corner` of the plane at the window's top left."""
    scale = max(plan.millimetres * _PIXELS, _HEX_PIXELS if plan.kind == "hex" else 0)
    pixel = plan.millimetres / scale
    middle = corner + (window.center() - window.topLeft()) / plan.millimetres
    width, height = (length / pixel + 2 * _BEYOND for length in (window.width(), window.height()))
    painter.save()
    painter.setClipRect(window)
    painter.translate(window.topLeft())
    painter.scale(pixel, pixel)
    painter.translate(-_BEYOND, -_BEYOND)
    draw(painter, Camera(width, height, middle.x(), middle.y(), scale, plan.grid), look)
    painter.restore()


def _draw_trim_marks(painter: QPainter, tiling: _Tiling, column: int, row: int) -> None:
    """Neighbours are marked at the same line of the map, in the middle of their overlap, so either may be cut."""
    window, half = tiling.window, OVERLAP / 2
    across = window.left() + half * (column > 0), window.right() - half * (column < tiling.columns - 1)
    down = window.top() + half * (row > 0), window.bottom() - half * (row < tiling.rows - 1)
    marks = [QLineF(x, y, x, y + _MARK) for x in across for y in (window.top() - _MARK, window.bottom())]
    marks += [QLineF(x, y, x + _MARK, y) for y in down for x in (window.left() - _MARK, window.right())]
    painter.setPen(QPen(Qt.GlobalColor.black, 0.15, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(marks)


def _draw_footer(painter: QPainter, tiling: _Tiling, column: int, row: int, plan: Map, title: str) -> None:
    window, black = tiling.window, QColor(Qt.GlobalColor.black)
    top, bar = window.bottom() + _MARK + 1, window.right() - _SCALE_BAR
    painter.setPen(QPen(black, 0.15))
    for step in range(0, _SCALE_BAR, 10):
        painter.setBrush(Qt.BrushStyle.NoBrush if step % 20 else black)
        painter.drawRect(QRectF(bar + step, top + 0.8, 10, 1.4))
    number = row * tiling.columns + column + 1
    place = f"Page {number} of {tiling.pages}: row {row + 1} of {tiling.rows}, column {column + 1} of {tiling.columns}"
    for text, left, right, line, bold in (
        (title, window.left(), bar - 4, 0, True),
        (f"{place}. Scale: {_scale_text(plan)}.", window.left(), bar - 4, 1, False),
        (f"{_SCALE_BAR} mm when printed at actual size", bar, window.right(), 1, False),
    ):
        painter.save()
        painter.translate(left, top + 2.6 + 3.4 * line)
        painter.scale(1 / _PIXELS, 1 / _PIXELS)
        painter.setFont(font(10, bold))
        room, one_line = (right - left) * _PIXELS, " ".join(text.split())
        painter.drawText(
            QPointF(), QFontMetricsF(painter.font()).elidedText(one_line, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()
