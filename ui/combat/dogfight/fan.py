"""The fan of places that a ship can reach at a speed level, shaded by the chance of getting there."""

from functools import lru_cache
from math import hypot

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from desktop.rules.dogfight.reach import Ray
from desktop.rules.dogfight.reach import reach as reachable
from ui.combat.dogfight.draft import Draft
from ui.render.camera import Camera
from ui.render.text import font
from ui.theme import Theme, theme

# Each shade: the least chance that has it, its name, and its colour on a dark and on a light map.
# They also run from light to dark, so that they differ without colour. The last is hardly there.
SHADES = (
    (1.0, "free", "#b8fff0", "#9fe8d8"),
    (0.9, "90%", "#3fd0b5", "#3ccbb0"),
    (0.7, "70%", "#d9b23a", "#cc9700"),
    (0.4, "40%", "#d9702a", "#d95f10"),
    (0.1, "10%", "#a82238", "#9c1028"),
    (0.0, "less", "#3d3346", "#c9c4d0"),
)
# The most pixels across the picture, and for a unit.
_PIXELS, _FINEST = 640, 20
_OPACITY = 0.3
# In units. Paths end about this far apart, so lines this wide leave no gaps.
_WIDTH = 1.25
# The camera need not show the places that are less likely than this.
_WORTH_SEEING = 0.3


def _shade(index: int, look: Theme) -> QColor:
    return QColor(SHADES[index][2 if look.name == "dark" else 3])


def _onto(image: QImage, reach: float) -> QTransform:
    scale = image.width() / 2 / reach
    return QTransform().scale(scale, scale).translate(reach, reach)


@lru_cache(maxsize=12)
def _picture(rays: tuple[Ray, ...], reach: float, look: Theme) -> QImage:
    """Ships of a kind have the same fan, and so has one ship from round to round."""
    pixels = min(_PIXELS, round(2 * reach * _FINEST))
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    lines: list[list[QLineF]] = [[] for _ in SHADES]
    for ray in rays:
        shade = 0 if ray.free else next(n for n, each in enumerate(SHADES) if n and ray.chance >= each[0])
        # A line of no length would not be drawn.
        lines[shade].append(QLineF(*ray.near, ray.far[0], ray.far[1] + 0.01))
    with QPainter(image) as painter:
        painter.setTransform(_onto(image, reach))
        # The easiest way to a place is painted last.
        for shade in reversed(range(len(SHADES))):
            painter.setPen(QPen(_shade(shade, look), _WIDTH, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(lines[shade])
    return image


class Fan:
    """It is painted once, as seen from a ship that heads straight up, and then only turned and scaled."""

    def __init__(self, draft: Draft) -> None:
        self.key, pose = self.key_for(draft), draft.ship.pose
        rays = reachable(draft.book, draft.world, draft.ship, draft.move.speed, draft.move.path.climb)
        self._to_plane = QTransform().translate(pose.x, pose.y).rotate(pose.heading)
        self._reach = max((hypot(*ray.far) for ray in rays), default=0) + _WIDTH
        self._image = _picture(tuple(rays), self._reach, theme())
        likely = self._to_plane.map(QPolygonF([QPointF(*ray.far) for ray in rays if ray.chance >= _WORTH_SEEING]))
        # For the camera.
        self.corners = [likely.boundingRect().topLeft(), likely.boundingRect().bottomRight()] * bool(likely.size())

    @staticmethod
    def key_for(draft: Draft) -> object:
        return draft, draft.move.speed, draft.move.path.climb, theme().name

    def covers(self, point: QPointF) -> bool:
        pixel = _onto(self._image, self._reach).map(self._to_plane.inverted()[0].map(point)).toPoint()
        return self._image.valid(pixel) and self._image.pixelColor(pixel).alpha() > 0

    def draw(self, painter: QPainter, camera: Camera) -> None:
        painter.save()
        painter.translate(camera.to_screen(QPointF()))
        painter.scale(camera.scale, camera.scale)
        painter.setTransform(self._to_plane, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(_OPACITY if theme().name == "dark" else 1.3 * _OPACITY)
        painter.drawImage(QRectF(-self._reach, -self._reach, 2 * self._reach, 2 * self._reach), self._image)
        painter.restore()


def draw_key(painter: QPainter, camera: Camera) -> None:
    painter.setFont(font(10))
    heading = "Chance"
    left = painter.fontMetrics().horizontalAdvance(heading) + 12
    area = QRectF(0, 0, left + 42 * len(SHADES), 17)
    area.moveTopRight(QPointF(camera.width - 5, 5))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().colour("raised", 0.85))
    painter.drawRoundedRect(area, 4, 4)
    painter.setPen(theme().colour("muted"))
    painter.drawText(area.adjusted(5, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, heading)
    for index, (_, name, *_) in enumerate(SHADES):
        x = left + 42 * index
        painter.fillRect(QRectF(area.left() + x, area.top() + 4, 9, 9), _shade(index, theme()))
        painter.drawText(area.adjusted(x + 12, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, name)
