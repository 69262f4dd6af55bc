"""Walls, rooms, doors, cover and vehicles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import dist

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from desktop.scenario import deck_editing, editing
from desktop.scenario.deck_things import COVER_SIZES, Cover, DeckThing, Door, Vehicle
from desktop.scenario.maps import FREE_DECIMALS, Spot
from desktop.scenario.ruler import heading_towards
from ui.editor.tools.arranging import DOOR_REACH, END_REACH, is_a_drag
from ui.editor.tools.tool import Pointer, Tool
from ui.render.deck import draw_deck_thing, draw_walls
from ui.render.text import tag
from ui.theme import theme


class WallTool(Tool):
    name, key, where = "Wall", "W", "deck"
    icon = "M4 20V5h9v7h7M4 20h.01M20 12h.01"
    hint = "Click each corner of a run, or drag one wall. End a run by clicking its last corner again, or with Esc."
    # The corners so far. The list itself marks the run, whose walls are one step to undo.
    _run: tuple[object, list[Spot]] | None = None
    _pressed: Pointer | None = None

    def press(self, at: Pointer) -> None:
        self._pressed = None if self._run else at
        self._run = self._run or (object(), [self._end(at)])

    def release(self, at: Pointer) -> None:
        if self._run is None or (self._pressed and not is_a_drag(self._pressed, at)):
            return
        (mark, corners), end = self._run, self._end(at)
        if self._pressed or self.ends_at(corners, end):
            self._run = None
        self.document.put(self.name, self._walls(self.outline(corners[-1], end)), run=mark)
        corners.append(end)

    def ends_at(self, corners: list[Spot], end: Spot) -> bool:
        return end in (corners[0], corners[-1])

    def outline(self, start: Spot, end: Spot) -> list[Spot]:
        return [start, end]

    def size(self, start: Spot, end: Spot) -> str:
        return f"{round(dist(start[:2], end[:2]), 1):g} m"

    def cancel(self) -> None:
        self._run = self._pressed = None

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at is None:
            return
        end, colours = self._end(at), theme()
        if self._run and (start := self._run[1][-1]) != end:
            corners = [corner[:2] for corner in self.outline(start, end)]
            draw_walls(painter, self.canvas.camera, list(pairwise(corners)), colours.colour("accent"))
            tag(
                painter,
                at.pixel + QPointF(0, -22),
                self.size(start, end),
                colours.colour("text"),
                colours.colour("raised"),
            )
        painter.setPen(QPen(colours.colour("accent"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.canvas.pixel_of(end), 5, 5)

    def _end(self, at: Pointer) -> Spot:
        return deck_editing.wall_end(self.canvas.plan, at.point, END_REACH / self.canvas.camera.scale)

    def _walls(self, corners: list[Spot]) -> Iterator[DeckThing]:
        """Made only once the document is ready to report a wall that is too long."""
        yield from deck_editing.new_walls(self.canvas.plan, corners, self.document.things)


class RoomTool(WallTool):
    name, key = "Room", "B"
    icon = "M4 5h16v14H4z"
    hint = "Drag from corner to corner, or click both. A side that has a wall already is left as it is."

    def ends_at(self, corners: list[Spot], end: Spot) -> bool:
        return True

    def outline(self, start: Spot, end: Spot) -> list[Spot]:
        return deck_editing.room_corners(start, end)

    def size(self, start: Spot, end: Spot) -> str:
        return f"{round(abs(end.x - start.x), 1):g} × {round(abs(end.y - start.y), 1):g} m"


class _Fitting(Tool):
    """Shows the thing that letting go of the button would place."""

    where = "deck"
    _start: Pointer | None = None

    def thing(self, start: Pointer, at: Pointer) -> DeckThing | None:
        raise NotImplementedError

    def press(self, at: Pointer) -> None:
        self._start = at

    def release(self, at: Pointer) -> None:
        start, self._start = self._start, None
        if start and (thing := self.thing(start, at)):
            self.canvas.place(thing)
        elif start:
            self.document.refuse("A door goes in a wall: click on one.")

    def cancel(self) -> None:
        self._start = None

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at and (thing := self.thing(self._start or at, at)):
            painter.setOpacity(0.7)
            draw_deck_thing(painter, self.canvas.camera, thing, theme())
            painter.setOpacity(1)

    def _id(self) -> str:
        return editing.new_id(self.name.lower(), self.document.things)


class DoorTool(_Fitting):
    name, key, options = "Door", "O", ("Door",)
    icon = "M2 17h5M17 17h5M7 17V7a10 10 0 0 1 10 10"
    hint = "Click on a wall."

    def thing(self, start: Pointer, at: Pointer) -> DeckThing | None:
        plan, reach = self.canvas.plan, max(0.75, DOOR_REACH / self.canvas.camera.scale)
        door = Door(self._id(), Spot(0, 0), state=self.palette.door.currentData())
        if isinstance(there := self.canvas.thing_at(at.pixel), Door):
            return replace(there, state=door.state)
        return deck_editing.hung(plan, door, at.point, reach)


class CoverTool(_Fitting):
    name, key, options = "Cover", "C", ("Height",)
    icon = "M4 8h16v10H4zM9 8v10M15 8v10"
    hint = "Click, or drag it out. Low cover can be climbed; high cover must be walked round."

    def thing(self, start: Pointer, at: Pointer) -> DeckThing | None:
        piece, (one, other) = Cover(self._id(), at.spot, height=self.palette.cover.currentData()), (start.spot, at.spot)
        if one == other or not is_a_drag(start, at):
            return piece
        sizes = abs(other.x - one.x), abs(other.y - one.y)
        width, length = (
            min(max(round(size, FREE_DECIMALS), COVER_SIZES[0]) if size else 0.5, COVER_SIZES[1]) for size in sizes
        )
        middle = Spot(round((one.x + other.x) / 2, FREE_DECIMALS), round((one.y + other.y) / 2, FREE_DECIMALS))
        return replace(piece, at=middle, width=width, length=length)


class VehicleTool(_Fitting):
    name, key = "Vehicle", "V"
    icon = "M3 16v-5h3l2-4h8l2 4h3v5zM7 16v2.5M17 16v2.5"
    hint = "Click to place one, or drag to point it."

    def thing(self, start: Pointer, at: Pointer) -> DeckThing | None:
        heading = heading_towards(self.canvas.plan, start.spot, at.point, 15) if is_a_drag(start, at) else 0
        return Vehicle(self._id(), start.spot, heading)
