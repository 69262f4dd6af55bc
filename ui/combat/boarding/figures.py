"""Characters on the deck, the paths and attacks in hand, and the shadows beyond one's sight."""

from collections.abc import Mapping
from math import dist

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from desktop.rules.boarding.movement import seconds
from desktop.rules.boarding.preview import attack_preview
from desktop.rules.boarding.world import Fighter, World
from desktop.rules.common.fates import Status
from desktop.scenario.deck import Deck
from desktop.space.grid import Point
from desktop.space.walls import between, inside, sides
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.plans import Plan
from ui.render.camera import Camera, heading
from ui.render.counters import draw_arrow, draw_base, draw_hull
from ui.render.deck import pixel
from ui.render.text import LABEL_SIZE, tag, tag_area
from ui.theme import faded, theme

_STANCE_MARKS = {"kneeling": "K", "prone": "P"}


def pixels_of(camera: Camera, world: World, radius: float) -> dict[str, QPointF]:
    """Of all who stand or lie on the deck. Riders sit two abreast."""
    shown = (unit for unit in world.units.values() if unit.status in (Status.ACTIVE, Status.DESTROYED))
    pixels = {unit.id: pixel(camera, unit.at) for unit in shown}
    for vehicle in world.vehicles:
        riders = world.riders(vehicle.id)
        for seat, unit in enumerate(riders if riders[1:] else ()):
            ahead, right = (len(riders) - 1) // 2 - seat // 2 * 2, seat % 2 * 2 - 1
            pixels[unit.id] += (heading(vehicle.heading) * ahead + heading(vehicle.heading + 90) * right) * radius
    return pixels


def draw_fighter(painter: QPainter, at: QPointF, radius: float, unit: Fighter, side: int) -> None:
    colours, colour = theme(), theme().side(side)
    if not unit.active:
        painter.setPen(QPen(faded(colour, 0.6), 2, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(at + heading(a) * radius * 0.7, at - heading(a) * radius * 0.7) for a in (45, 135)])
        return
    painter.setPen(QPen(colour, 1.4, Qt.PenStyle.DotLine if unit.shocked else Qt.PenStyle.SolidLine))
    painter.setBrush(colours.colour("space", 0.9))
    draw_base(painter, at, radius, side)
    if unit.stance == "prone":
        painter.setPen(QPen(colour, radius * 0.55, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(at + heading(unit.heading) * radius * 0.6, at - heading(unit.heading) * radius * 0.6)
    else:
        size = 0.8 if unit.stance == "standing" else 0.58
        draw_hull(painter, at, radius * size, unit.heading, unit.trooper.outline, colour)
    painter.setPen(QPen(colours.colour("space"), 1))
    painter.setBrush(colours.colour("text"))
    draw_arrow(painter, at + heading(unit.heading) * radius * 1.15, max(4.0, radius * 0.4), unit.heading)
    if unit.injuries.points:
        bar, share = QRectF(at.x() - radius, at.y() + radius + 2, 2 * radius, 3), unit.left / unit.trooper.damage_factor
        painter.fillRect(bar.adjusted(-1, -1, 1, 1), colours.colour("space"))
        painter.fillRect(bar, colours.colour("border"))
        bar.setWidth(max(1.0, bar.width() * share))
        painter.fillRect(bar, colours.colour("danger" if unit.badly_wounded else "warning"))
    if mark := "!" * unit.shocked + _STANCE_MARKS.get(unit.stance, ""):
        ground = colours.colour("warning" if unit.shocked else "muted")
        tag(painter, at + QPointF(radius + 2, -radius), mark, colours.colour("window"), ground, 8)


def draw_names(
    painter: QPainter, camera: Camera, bridge: Bridge, world: World, pixels: Mapping[str, QPointF], radius: float
) -> None:
    """As many as there is room for, the selected first: under its counter, or else on any side of it that is free."""
    seen = (unit for unit in world.active() if camera.sees(pixels[unit.id], 0))
    standing = sorted(seen, key=lambda unit: (unit.id != bridge.selected, unit.id not in bridge.chosen))
    size = QPointF(radius, radius)
    taken = [QRectF(pixels[unit.id] - size, pixels[unit.id] + size) for unit in standing]
    rooms = [tag_area(pixel(camera, each.at[:2]), each.text, LABEL_SIZE) for each in bridge.book.map.labels]
    for unit in standing[:60]:
        at, half = pixels[unit.id], tag_area(QPointF(), unit.name, 10).width() / 2
        inside_x, aside = min(max(at.x(), half), camera.width - half), QPointF(radius + half + 5, 0)
        spots = QPointF(inside_x, at.y() + radius + 13), at + aside, at - aside, QPointF(inside_x, at.y() - radius - 11)
        for spot in sorted(spots, key=lambda spot: any(map(tag_area(spot, unit.name, 10).intersects, rooms))):
            area = tag_area(spot, unit.name, 10)
            if camera.frame.adjusted(-1, -1, 1, 1).contains(area) and not any(map(area.intersects, taken)):
                taken.append(area)
                tag(painter, spot, unit.name, theme().side(bridge.colour_of(unit)), theme().colour("space", 0.8), 10)
                break


def draw_ring(painter: QPainter, at: QPointF, radius: float, colour: QColor, dashed: bool = False) -> None:
    painter.setPen(QPen(colour, 1.2 if dashed else 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)


def draw_plan(painter: QPainter, camera: Camera, bridge: Bridge, plan: Plan, radius: float) -> None:
    colours, goal = theme(), pixel(camera, plan.goal or (0, 0))
    for move in plan.moves:
        line = [pixel(camera, point) for point in (bridge.world.units[move.unit].at, *move.path)]
        style = {"walk": Qt.PenStyle.SolidLine, "run": Qt.PenStyle.DashLine, "crawl": Qt.PenStyle.DotLine}[move.gait]
        painter.setPen(QPen(colours.colour("accent"), 2, style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(QPolygonF(line))
        after = plan.world.units[move.unit]
        painter.setOpacity(0.6)
        draw_fighter(painter, pixel(camera, after.at), radius, after, bridge.colour_of(after))
        painter.setOpacity(1)
    if plan.goal is None:
        return
    draw_ring(painter, goal, 3, colours.colour("danger" if plan.refusal else "accent"))
    spent = max((plan.world.units[unit].turn.spent for unit in plan.costs), default=0)
    words = (
        plan.refusal
        or f"{plan.deed or plan.moves[0].gait.capitalize()}: {seconds(spent)} of {seconds(bridge.book.budget)}"
    )
    half = tag_area(goal, words).width() / 2
    # Clear of those who would stand round the goal.
    ends = (pixel(camera, plan.world.units[unit].at) for unit in plan.costs)
    top = min([goal.y(), *(end.y() for end in ends if abs(end.x() - goal.x()) < half and goal.y() - end.y() < 90)])
    above = QPointF(min(max(goal.x(), half), camera.width - half), max(10, top - radius - 16))
    tag(painter, above, words, colours.colour("danger" if plan.refusal else "text"), colours.colour("raised", 0.92))


def draw_attacks(painter: QPainter, bridge: Bridge, pixels: Mapping[str, QPointF], radius: float) -> None:
    colours = theme()
    for attack in bridge.attacks.values():
        line, chosen = QLineF(pixels[attack.unit], pixels[attack.target]), attack.unit in bridge.chosen
        painter.setPen(QPen(colours.colour("danger", 0.9 if chosen else 0.4), 1.5, Qt.PenStyle.DashLine))
        if (length := line.length()) > 2 * radius:
            painter.drawLine(line.pointAt(radius / length), line.pointAt(1 - radius / length))
        draw_ring(painter, line.p2(), radius + 4, colours.colour("danger"))
    if attack_in_hand := bridge.attacks.get(bridge.focus.id):
        line = QLineF(pixels[attack_in_hand.unit], pixels[attack_in_hand.target])
        chance = attack_preview(bridge.book, bridge.world, attack_in_hand).chance
        # On the line where that hides nobody, or else beside it.
        spots = [line.pointAt(share) for share in (0.5, 0.35, 0.65)]
        spots += [line.center() + heading(way) * (radius + far) for far in (26, 44) for way in (0, 270, 90, 180)]
        clear = (at for at in spots if all(QLineF(at, each).length() > radius + 20 for each in pixels.values()))
        tag(painter, next(clear, spots[0]), f"{chance}%", colours.colour("window"), colours.colour("danger"))


def draw_shadows(painter: QPainter, camera: Camera, deck: Deck, eye: Point) -> None:
    """What walls, shut doors and vehicles hide from one place."""
    screens = [piece for piece, _ in deck.plan.pieces]
    screens += [door.ends for door in deck.plan.doors.values() if door.id not in deck.open_doors]
    screens += [side for each in deck.vehicles if not inside(eye, each.corners) for side in sides(each.corners)]
    far = 3 * ((camera.width + camera.height) / camera.scale + dist(eye, (camera.x, camera.y)))
    shade = QPainterPath()
    shade.setFillRule(Qt.FillRule.WindingFill)
    for a, b in screens:
        # Every shadow must wind the same way, or two would cancel.
        if (a[0] - eye[0]) * (b[1] - eye[1]) < (a[1] - eye[1]) * (b[0] - eye[0]):
            a, b = b, a
        ends = [between(eye, end, 1 / max(0.01, dist(eye, end))) for end in (b, a)]
        rays = (ends[0], between(ends[0], ends[1], 0.5), ends[1])
        beyond = (between(eye, each, far / max(1e-6, dist(eye, each))) for each in rays)
        shade.addPolygon(QPolygonF([pixel(camera, point) for point in (a, b, *beyond)]))
    painter.fillPath(shade, QColor(0, 0, 0, 95) if theme().name == "dark" else QColor(40, 50, 75, 45))
