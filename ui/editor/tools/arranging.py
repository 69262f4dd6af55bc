"""Selecting, moving and rotating."""

from dataclasses import replace
from math import atan2, degrees, dist

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QApplication

from desktop.scenario import deck_editing, editing
from desktop.scenario.deck_things import Cover, Door, Vehicle, Wall
from desktop.scenario.editing import Thing
from desktop.scenario.maps import Area, Label, Spot
from desktop.scenario.ruler import heading_towards
from desktop.scenario.scenario import Placement
from ui.editor.tools.tool import Pointer, Tool
from ui.theme import theme

# In pixels: how near the pointer draws a wall's end to another, and a door to a wall.
END_REACH, DOOR_REACH = 9, 24


class _Dragging(Tool):
    """Shows what a drag would do to the selection, and makes it one step when the button is let go."""

    _start: Pointer | None = None
    _changed: list[Thing] | None = None

    def changes(self, start: Pointer, at: Pointer) -> list[Thing]:
        raise NotImplementedError

    def press(self, at: Pointer) -> None:
        thing = self.canvas.thing_at(at.pixel)
        if (
            thing
            and thing.id not in self.document.selection
            and not (isinstance(thing, Area) and self.document.selection)
        ):
            self.document.select([thing.id])
        self._start = at

    def drag(self, at: Pointer) -> None:
        if self._start is None or (self._changed is None and not is_a_drag(self._start, at)):
            return
        try:
            changed = self.changes(self._start, at)
        except ValueError:
            # Such as a wall with both ends in one place. What was last possible stays on show.
            return
        if changed != self._changed:
            self._changed = changed
            self.document.show_preview(editing.with_things(self.document.scenario, changed))

    def release(self, at: Pointer) -> None:
        changed = self._changed
        self.cancel()
        if changed:
            self.document.put(self.name, changed)

    def cancel(self) -> None:
        self._start = self._changed = None
        self.document.show_preview(None)


def is_a_drag(start: Pointer, at: Pointer) -> bool:
    return (at.pixel - start.pixel).manhattanLength() >= QApplication.startDragDistance() / 2


class MoveTool(_Dragging):
    name, key, cursor = "Move", "M", Qt.CursorShape.SizeAllCursor
    hint = "Drag anywhere to move the selection."

    def changes(self, start: Pointer, at: Pointer) -> list[Thing]:
        plan, selected = self.document.scenario.map, self.document.selected
        # What is held keeps its place under the pointer, and it is that which lands on a hex or the grid.
        if reshaped := self._reshaped(start, at):
            return reshaped
        held = self.canvas.thing_at(start.pixel)
        held = held if held in selected else next((t for t in selected if not isinstance(t, Area)), None)
        origin: Spot = start.spot if held is None or isinstance(held, Area) else held.at
        x, y = plan.point(origin)
        if isinstance(held, Placement) and held.aboard and held.aboard not in self.document.selection:
            # It is held in its carrier's tray, and comes down under the pointer.
            x, y = start.point
        point, scale = (x + at.point[0] - start.point[0], y + at.point[1] - start.point[1]), self.canvas.camera.scale
        lone_door = held if isinstance(held, Door) and len(selected) == 1 else None
        if lone_door and (door := deck_editing.hung(plan, lone_door, point, DOOR_REACH / scale)):
            return [door]
        end = plan.spot_at(point)
        if isinstance(held, Wall):
            end = deck_editing.wall_end(plan, point, END_REACH / scale, self.document.selection)
        return [editing.moved(plan, thing, origin, end) for thing in deck_editing.with_their_doors(plan, selected)]

    def _reshaped(self, start: Pointer, at: Pointer) -> list[Thing]:
        """If a selected wall is held by an end: the selected walls that meet there, with that end moved."""
        plan, reach = self.document.scenario.map, END_REACH / self.canvas.camera.scale
        walls = [thing for thing in self.document.selected if isinstance(thing, Wall)]
        held = next((end for wall in walls for end in (wall.at, wall.to) if dist(end[:2], start.point) <= reach), None)
        meeting = [wall for wall in walls if held in (wall.at, wall.to)]
        if not meeting:
            return []
        end = deck_editing.wall_end(plan, at.point, reach, [wall.id for wall in meeting])
        return [replace(wall, at=end) if wall.at == held else replace(wall, to=end) for wall in meeting]


class RotateTool(_Dragging):
    name, key = "Rotate", "R"
    hint = "Drag to point the selected things at the pointer. On a free map, Shift keeps to steps of 15°."

    def changes(self, start: Pointer, at: Pointer) -> list[Thing]:
        plan, selected = self.document.scenario.map, self.document.selected
        if any(isinstance(thing, Wall) for thing in selected):
            x, y = deck_editing.middle_of(plan, selected)
            first, last = (degrees(atan2(each.point[1] - y, each.point[0] - x)) for each in (start, at))
            step = 15 if at.shift else 1
            return deck_editing.turned(plan, selected, round((last - first) / step) * step)
        units = (thing for thing in selected if isinstance(thing, Placement | Label | Door | Cover | Vehicle))
        return [
            replace(unit, heading=heading_towards(plan, unit.at, at.point, 15 if at.shift else 1)) for unit in units
        ]


class SelectTool(MoveTool):
    name, key, cursor = "Select", "S", Qt.CursorShape.ArrowCursor
    hint = "Click to select, or drag a box; Shift adds. Drag a selected thing to move it."
    _corner: Pointer | None = None

    def press(self, at: Pointer) -> None:
        thing, chosen = self.canvas.thing_at(at.pixel), self.document.selection
        # An area lies under so much that a drag from it draws a box, until it is itself selected.
        if thing is None or at.shift or (isinstance(thing, Area) and thing.id not in chosen):
            self._corner = at
        else:
            super().press(at)

    def release(self, at: Pointer) -> None:
        corner, chosen, moved = self._corner, self.document.selection, self._changed is not None
        super().release(at)
        if corner and is_a_drag(corner, at):
            box, canvas = QRectF(corner.pixel, at.pixel).normalized(), self.canvas
            counter = canvas.counter_radius
            inside = [
                t.id
                for t in self.document.things.values()
                if not isinstance(t, Area) and box.contains(canvas.circle_of(t, counter)[0])
            ]
            self.document.select([*(chosen if at.shift else ()), *inside])
        elif not moved:
            clicked = [thing.id for thing in [self.canvas.thing_at(at.pixel)] if thing]
            toggled = [each for each in (*chosen, *clicked) if (each in chosen) != (each in clicked)]
            self.document.select(toggled if at.shift else clicked)

    def drag(self, at: Pointer) -> None:
        if self._corner is None:
            super().drag(at)

    def cancel(self) -> None:
        self._corner = None
        super().cancel()

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if self._corner and at:
            draw_box(painter, self._corner, at)


def draw_box(painter: QPainter, corner: Pointer, at: Pointer) -> None:
    painter.setPen(QPen(theme().colour("accent"), 1, Qt.PenStyle.DashLine))
    painter.setBrush(theme().colour("accent", 0.12))
    painter.drawRect(QRectF(corner.pixel, at.pixel))
