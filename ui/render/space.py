"""All that belongs to a map itself: stars, background, terrain, grid, bodies, mines and labels."""

from functools import lru_cache
from random import Random

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QRadialGradient

from desktop.scenario.deck_things import DeckThing
from desktop.scenario.maps import ZONES, Area, Celestial, Map, Mine
from desktop.space.sight import BodyKind
from ui.render.camera import Camera, extent, heading
from ui.render.deck import draw_fittings, draw_floor, draw_plating
from ui.render.grid import draw_grid
from ui.render.look import Look
from ui.render.stamps import blank_stamp, pixel_ratio, stamping
from ui.render.terrain import area_colour, draw_areas
from ui.render.text import LABEL_SIZE, level_text, tag, turned_about
from ui.theme import Theme, faded

BODY_COLOURS = {"moon": "#b9bdc7", "planet": "#4f9fc9", "gas giant": "#d9a066"}
# Zoomed out past this many pixels a cell, names would hide what they name, unless there are few.
NAMES_FROM, _FEW_THINGS = 9, 25


def draw_space(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    theme = look.theme
    if plan.is_deck:
        _draw_indoors(painter, camera, plan, look)
        return
    if look.stars:
        with stamping(painter):
            painter.drawPixmap(0, 0, _sky(int(camera.width), int(camera.height), pixel_ratio(painter), theme))
    else:
        painter.fillRect(camera.frame, theme.colour("space"))
    _draw_background(painter, camera, plan)
    draw_areas(painter, camera, plan, look)
    draw_grid(painter, camera, plan, look)
    if not plan.floating and not camera.screen_area(extent(plan)).contains(camera.frame):
        with stamping(painter):
            painter.setPen(QPen(theme.colour("muted", 0.6), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(camera.screen_area(extent(plan)).intersected(camera.frame.adjusted(-9, -9, 9, 9)))
    draw_things(painter, camera, plan, look)


def _draw_indoors(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    draw_floor(painter, camera, plan, look)
    _draw_background(painter, camera, plan)
    draw_areas(painter, camera, plan, look)
    draw_plating(painter, camera, plan, look)
    draw_fittings(painter, camera, plan, look)
    draw_things(painter, camera, plan, look)


def draw_things(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    theme, few = look.theme, len(plan.things) <= _FEW_THINGS
    named = look.names and (camera.scale >= NAMES_FROM or look.vector or few)
    ground = theme.colour("space", 0.7)
    for thing in plan.things:
        if isinstance(thing, DeckThing) or thing.id in look.hidden:
            continue
        if isinstance(thing, Area):
            if plan.is_deck and any(plan.cell(each.at) in thing.cells for each in plan.labels):
                # The room has its name already.
                continue
            if named and thing.kind in ZONES and thing.name and thing.cells and look.opacity(thing.low, thing.high):
                ink = (
                    area_colour(thing.kind).lighter(125)
                    if theme.name == "dark"
                    else area_colour(thing.kind).darker(190)
                )
                if camera.sees(middle := camera.cell_pixel(thing.cells.middle), 150):
                    tag(painter, middle, thing.name, ink, ground)
            continue
        (x, y), radius = plan.point(thing.at), float(getattr(thing, "radius", 1.5)) * camera.scale
        beyond = max(
            abs(x - camera.x) * camera.scale - camera.width / 2, abs(y - camera.y) * camera.scale - camera.height / 2
        )
        if beyond > 1.5 * radius + 150:
            continue
        if not (opacity := look.opacity(thing.at.level, thing.at.level)):
            continue
        centre = camera.to_screen(QPointF(x, y))
        painter.setOpacity(opacity)
        level = level_text(thing.at.level) if thing.at.level else ""
        if isinstance(thing, Mine):
            draw_mine(painter, centre, camera.scale, thing.size == "large", theme)
            if level and named:
                tag(painter, centre + QPointF(0, camera.scale * 0.4 + 8), level, theme.colour("danger"), ground, 10)
        elif isinstance(thing, Celestial):
            draw_body(painter, centre, max(3.0, radius), thing.kind)
            if named:
                name = f"{thing.name or thing.kind.capitalize()} {level}".strip()
                tag(painter, centre + QPointF(0, radius + 10), name, theme.colour("muted"), ground, 10)
        elif named or (look.names and len(plan.labels) <= _FEW_THINGS):
            painter.save()
            painter.setTransform(turned_about(centre, thing.heading), combine=True)
            tag(painter, centre, thing.text, theme.colour("muted" if plan.is_deck else "text"), ground, LABEL_SIZE)
            painter.restore()
    painter.setOpacity(1)


@lru_cache(maxsize=8)
def _sky(width: int, height: int, ratio: float, theme: Theme) -> QPixmap:
    sky, random = blank_stamp(ratio, width, height), Random(1)
    sky.fill(theme.colour("space"))
    with QPainter(sky) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, x, y in ((theme.side(0), 0.2, 0.25), (theme.colour("override"), 0.85, 0.8)):
            haze = QRadialGradient(QPointF(width * x, height * y), width * 0.55)
            haze.setColorAt(0, faded(colour, 0.09))
            haze.setColorAt(1, faded(colour, 0))
            painter.fillRect(0, 0, width, height, haze)
        for _ in range(width * height // 4500):
            size = random.uniform(0.4, 1.1)
            painter.setBrush(theme.colour("star", random.uniform(0.2, 0.7)))
            painter.drawEllipse(QPointF(random.uniform(0, width), random.uniform(0, height)), size, size)
    return sky


@lru_cache(maxsize=2)
def _picture(base64: str) -> QImage:
    image = QImage.fromData(QByteArray.fromBase64(base64.encode("ascii", "ignore")))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _draw_background(painter: QPainter, camera: Camera, plan: Map) -> None:
    if background := plan.background:
        with stamping(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(background.opacity)
            area = QRectF(background.x, background.y, background.width, background.height)
            painter.drawImage(camera.screen_area(area), _picture(background.image))


def draw_body(painter: QPainter, centre: QPointF, radius: float, kind: BodyKind) -> None:
    colour = QColor(BODY_COLOURS[kind])
    glow = QRadialGradient(centre, radius + min(radius / 2, 24))
    glow.setColorAt(0.6, faded(colour, 0.3))
    glow.setColorAt(1, faded(colour, 0))
    lit = QRadialGradient(centre - QPointF(radius, radius) * 0.4, radius * 1.5)
    lit.setColorAt(0, colour.lighter(125))
    lit.setColorAt(1, colour.darker(380))
    painter.setPen(Qt.PenStyle.NoPen)
    for brush, size in ((glow, glow.radius()), (lit, radius)):
        painter.setBrush(brush)
        painter.drawEllipse(centre, size, size)


def draw_mine(painter: QPainter, centre: QPointF, scale: float, large: bool, theme: Theme) -> None:
    """A spiked ball, solid if it is large, inside a ring that marks its zone."""
    colour, radius = theme.colour("danger"), max(2.0, scale * (0.22 if large else 0.15))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if scale >= NAMES_FROM:
        painter.setPen(QPen(faded(colour, 0.4), 1, Qt.PenStyle.DotLine))
        painter.drawEllipse(centre, scale * 1.45, scale * 1.45)
        painter.setPen(QPen(colour, 1.3))
        for degrees in range(0, 180, 45):
            painter.drawLine(centre + heading(degrees) * radius * 1.6, centre - heading(degrees) * radius * 1.6)
    painter.setPen(QPen(colour, 1.3))
    painter.setBrush(colour if large else theme.colour("space"))
    painter.drawEllipse(centre, radius, radius)
