"""The lines and numbers of a map's grid."""

from math import ceil, floor

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from desktop.scenario.maps import Map
from ui.render.camera import Camera
from ui.render.look import Look
from ui.render.stamps import blank_stamp, stamping
from ui.render.text import font

# Below these sizes in pixels, the grid and its numbers are only clutter.
GRID_FROM, NUMBERS_FROM = 7, 52
# From here on there are so few hexes in view that drawing their lines is quicker than stamping rows.
_LINES_FROM = 60


def cells_in_view(camera: Camera, plan: Map, bounded: bool = True) -> tuple[range, range]:
    """The columns and the rows that the camera can see."""
    (left, top), (right, bottom) = camera.corner_cells
    if not bounded:
        return range(left - 1, right + 2), range(top - 1, bottom + 2)
    return range(max(1, left - 1), min(plan.columns, right + 1) + 1), range(
        max(1, top - 1), min(plan.rows, bottom + 1) + 1
    )


def draw_grid(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    pen = QPen(look.theme.colour("muted", 0.5) if plan.background else look.theme.colour("grid"), 1)
    painter.setPen(pen)
    columns, rows = cells_in_view(camera, plan, bounded=not plan.floating)
    if plan.kind == "free":
        _draw_squares(painter, camera, plan)
    elif (camera.scale >= GRID_FROM or look.vector) and columns and rows:
        _draw_hexes(painter, camera, plan, columns, rows, look.vector)
        if camera.scale >= NUMBERS_FROM and look.numbers:
            _draw_numbers(painter, camera, plan, columns, rows, look)


def _draw_numbers(painter: QPainter, camera: Camera, plan: Map, columns: range, rows: range, look: Look) -> None:
    painter.setFont(font(min(12, camera.scale / 5.2)))
    painter.setPen(look.theme.colour("muted"))
    # A pointy hex is too narrow at its very top.
    rise = camera.scale * (0.36 if plan.grid.shape == "pointy" else 0.46)
    for cell in ((column, row) for column in columns for row in rows):
        top = camera.cell_pixel(cell) - QPointF(40, rise)
        painter.drawText(QRectF(top.x(), top.y(), 80, 16), Qt.AlignmentFlag.AlignHCenter, plan.grid.cell_name(cell))


def _draw_hexes(painter: QPainter, camera: Camera, plan: Map, columns: range, rows: range, vector: bool) -> None:
    corners = [QPointF(*corner) * camera.scale for corner in plan.grid.corners]
    sides = [QLineF(corners[n], corners[(n + 1) % 6]) for n in range(6)]
    # A hex draws three of its sides, and its neighbours draw the rest.
    first = 3 if plan.grid.shape == "flat" else 2
    own, others = sides[first : first + 3], sides[:first] + sides[first + 3 :]
    centres = [camera.cell_pixel((column, rows[0])) for column in columns]
    shifts = [camera.cell_pixel((columns[0], row)) - centres[0] for row in rows]
    if vector or camera.scale >= _LINES_FROM:
        path, pen = QPainterPath(), painter.pen()
        one_hex = QPolygonF([own[0].p1(), *(side.p2() for side in own)])
        for centre in centres:
            path.addPolygon(one_hex.translated(centre))
        for shift in shifts:
            painter.strokePath(path.translated(shift), pen)
    else:
        # Every row is the same zigzag, so one is drawn and then stamped.
        reach = camera.scale * 0.6 + 2
        corner = QPointF(floor(centres[0].x() - reach), floor(min(centre.y() for centre in centres) - reach))
        width, height = (
            centres[-1].x() + reach - corner.x(),
            max(centre.y() for centre in centres) + reach * 0.6 - corner.y(),
        )
        strip = blank_stamp(painter, width, height)
        with QPainter(strip) as drawing:
            drawing.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.translate(-corner)
            drawing.setPen(painter.pen())
            drawing.drawLines([side.translated(centre) for centre in centres for side in own])
        with stamping(painter):
            for shift in shifts:
                painter.drawPixmap(corner + shift, strip)
    if not plan.floating:
        rim = {(column, row) for column in (1, plan.columns) if column in columns for row in rows}
        rim |= {(column, plan.rows) for column in columns if plan.rows in rows}
        painter.drawLines(
            [side.translated(centre) for centre in map(camera.cell_pixel, sorted(rim)) for side in others]
        )


def _draw_squares(painter: QPainter, camera: Camera, plan: Map) -> None:
    step = plan.grid_spacing
    if step * camera.scale < GRID_FROM:
        return
    seen = QRectF(camera.to_plane(camera.frame.topLeft()), camera.to_plane(camera.frame.bottomRight()))
    seen = seen if plan.floating else seen.intersected(QRectF(0, 0, plan.columns, plan.rows))
    across = (n * step for n in range(ceil(seen.left() / step), floor(seen.right() / step) + 1))
    down = (n * step for n in range(ceil(seen.top() / step), floor(seen.bottom() / step) + 1))
    ends = [((x, seen.top()), (x, seen.bottom())) for x in across] + [
        ((seen.left(), y), (seen.right(), y)) for y in down
    ]
    painter.drawLines([QLineF(camera.to_screen(QPointF(*a)), camera.to_screen(QPointF(*b))) for a, b in ends])
