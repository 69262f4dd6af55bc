"""A scenario at a glance. A sketch, not a chart: a grid large enough to see, and no edges."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario
from ui.render.camera import Camera, extent
from ui.render.counters import Outline
from ui.render.forces import draw_units
from ui.render.look import Look
from ui.render.space import draw_body, draw_space
from ui.render.terrain import draw_areas
from ui.theme import theme


def draw_sketch(painter: QPainter, frame: QRectF, scenario: Scenario, outlines: Mapping[str, Outline]) -> None:
    plan, look = scenario.map, Look(theme(), names=False)
    if not facts_of(scenario.rules).map_kind:
        from ui.render.pairings import draw_pairings

        draw_pairings(painter, frame, scenario, outlines, look)
        return
    if plan.is_deck:
        camera = Camera(frame.width(), frame.height(), grid=plan.grid).showing(extent(plan))
        draw_space(painter, camera, replace(plan, floating=True), look)
        draw_units(painter, camera, scenario, outlines, look)
        return
    points = [QPointF(*plan.point(unit.at)) for _, unit in scenario.placements()]
    margin = 4 if plan.kind == "hex" else 8
    area = QPolygonF(points).boundingRect().adjusted(-margin, -margin, margin, margin) if points[1:] else extent(plan)
    camera = Camera(frame.width(), frame.height(), grid=plan.grid).showing(area, largest=8.9)
    draw_space(painter, replace(camera, scale=22), Map(grid=plan.grid, floating=True, grid_spacing=1), look)
    draw_areas(painter, camera, plan, look)
    for body in plan.bodies:
        radius = max(5, float(body.radius) * camera.scale * 1.5)
        draw_body(painter, camera.to_screen(QPointF(*plan.point(body.at))), radius, body.kind)
    draw_units(painter, camera, scenario, outlines, look)
