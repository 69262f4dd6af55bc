"""Drawing a sector: its star systems, and the lanes between them."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from desktop.play import sector_editing
from desktop.scenario import sectors
from desktop.scenario.maps import Label, StarSystem
from desktop.scenario.scenario import Scenario
from ui.editor.tools.arranging import draw_box, is_a_drag
from ui.editor.tools.tool import Pointer, Tool
from ui.render.sector import lane_at, lane_lines, system_at, system_radius
from ui.theme import theme


class _SectorTool(Tool):
    def system_at(self, at: Pointer) -> StarSystem | None:
        return system_at(self.canvas.camera, self.document.scenario.map, at.pixel)


class SectorSelectTool(_SectorTool):
    name, key, cursor = "Select", "S", Qt.CursorShape.ArrowCursor
    hint = "Click a system to select it, or drag a box; Shift adds. Drag a system to move it."
    _start: Pointer | None = None
    # What is being dragged; with None, the drag draws a box.
    _held: StarSystem | Label | None = None

    def _under(self, at: Pointer) -> StarSystem | Label | None:
        thing = self.canvas.thing_at(at.pixel)
        return self.system_at(at) or (thing if isinstance(thing, Label) else None)

    def press(self, at: Pointer) -> None:
        self._start, self._held = at, None if at.shift else self._under(at)
        if self._held and self._held.id not in self.document.selection:
            self.document.select([self._held.id])

    def drag(self, at: Pointer) -> None:
        if self._start and self._held and (self.document.preview or is_a_drag(self._start, at)):
            self.document.show_preview(self._moved(self._held, self._start, at))

    def _moved(self, held: StarSystem | Label, start: Pointer, at: Pointer) -> Scenario:
        scenario, (across, down) = self.document.scenario, (at.point[n] - start.point[n] for n in range(2))
        end = scenario.map.spot_at((held.at.x + across, held.at.y + down))
        return sector_editing.moved(scenario, self.document.selection, held.at, end)

    def release(self, at: Pointer) -> None:
        start, held, moved = self._start, self._held, self.document.preview
        document, chosen = self.document, self.document.selection
        self.cancel()
        if moved:
            document.edit("Move", moved)
        elif start and not held and is_a_drag(start, at):
            box, plan = QRectF(start.pixel, at.pixel).normalized(), document.scenario.map
            every: tuple[StarSystem | Label, ...] = (*plan.systems, *plan.labels)
            inside = (each.id for each in every if box.contains(self.canvas.pixel_of(each.at)))
            document.select([*(chosen if at.shift else ()), *inside])
        elif start and (found := self._under(at)):
            toggled = [each for each in (*chosen, found.id) if (each in chosen) != (each == found.id)]
            document.select(toggled if at.shift else [found.id])
        elif start:
            self.clicked_on_nothing(at)

    def clicked_on_nothing(self, at: Pointer) -> None:
        if not at.shift:
            self.document.select(())

    def cancel(self) -> None:
        self._start = self._held = None
        self.document.show_preview(None)

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if self._start and at and not self._held:
            draw_box(painter, self._start, at)


class SystemTool(SectorSelectTool):
    name, key, cursor = "System", "T", Qt.CursorShape.CrossCursor
    hint = "Click empty space to place a star system. Drag a system to move it."
    icon = "M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM12 3v3M12 18v3M3 12h3M18 12h3M6 6l2 2M16 16l2 2M6 18l2-2M16 8l2-2"

    def clicked_on_nothing(self, at: Pointer) -> None:
        document = self.document
        system = sectors.new_system(document.scenario.map, at.spot)
        if document.edit("Place a system", lambda: sector_editing.with_systems(document.scenario, system)):
            document.select([system.id])

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        super().draw(painter, at)
        if at and not self._start and not self._under(at):
            radius = system_radius(self.canvas.camera) * 0.8
            painter.setPen(QPen(theme().colour("accent"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme().colour("accent", 0.15))
            painter.drawEllipse(self.canvas.pixel_of(at.spot), radius, radius)


class LaneTool(_SectorTool):
    name, key = "Lane", "W"
    hint = "Drag from one system to another, or click both, to join them. Click a lane to remove it."
    icon = "M8 18a2 2 0 1 1-4 0 2 2 0 0 1 4 0zM20 6a2 2 0 1 1-4 0 2 2 0 0 1 4 0zM8 16l8-8"
    # The id of the system that the new lane leaves from.
    _from: str | None = None
    _just_taken = False

    def press(self, at: Pointer) -> None:
        system, plan = self.system_at(at), self.document.scenario.map
        self._just_taken = bool(system) and self._from not in self.document.systems
        if system and self._just_taken:
            self._from = system.id
        elif not system and not self._from and (lane := lane_at(self.canvas.camera, plan, at.pixel)):
            self.document.edit("Remove a lane", replace(self.document.scenario, map=sectors.without_lane(plan, *lane)))

    def release(self, at: Pointer) -> None:
        system, start, scenario = self.system_at(at), self._from, self.document.scenario
        if not (system and system.id == start and self._just_taken):
            self._from = None
        if system and start and system.id != start:
            self.document.edit(
                "Draw a lane", lambda: replace(scenario, map=sectors.with_lane(scenario.map, start, system.id))
            )

    def cancel(self) -> None:
        self._from = None

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at is None:
            return
        canvas, system, start = self.canvas, self.system_at(at), self.document.systems.get(self._from or "")
        painter.setPen(QPen(theme().colour("accent"), 2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if system:
            reach = system_radius(canvas.camera) + 6
            painter.drawEllipse(canvas.pixel_of(system.at), reach, reach)
        if start:
            painter.drawLine(canvas.pixel_of(start.at), canvas.pixel_of(system.at) if system else at.pixel)
        elif not system and (lane := lane_at(canvas.camera, canvas.plan, at.pixel)):
            painter.setPen(QPen(theme().colour("danger"), 3))
            painter.drawLine(lane_lines(canvas.camera, canvas.plan)[lane])
