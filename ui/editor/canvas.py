"""The map being edited. The left button belongs to the tool; the other buttons, or Space, drag the map."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
    QResizeEvent,
)

from desktop.scenario import editing
from desktop.scenario.deck_things import DeckThing, Door, Wall
from desktop.scenario.editing import Thing
from desktop.scenario.maps import Area, Celestial, Label, Mine, Spot, StarSystem
from desktop.scenario.scenario import Placement
from ui.editor.document import Document
from ui.editor.palette import Palette
from ui.editor.tools.tool import Pointer, Tool
from ui.map.canvas import MapCanvas
from ui.render.camera import Camera, extent, length
from ui.render.deck import outline_of
from ui.render.forces import counter_place, counter_radius, draw_forces
from ui.render.look import Look
from ui.render.sector import draw_sector, system_radius
from ui.render.space import draw_space
from ui.render.terrain import fill_cells
from ui.render.text import LABEL_SIZE, tag_area, turned_about
from ui.theme import theme

DESIGN_FORMAT = "application/x-hexwake-design"


class EditorCanvas(MapCanvas):
    looked = Signal()
    pointed = Signal()
    measured = Signal(object, object)

    def __init__(self, document: Document, paints: Palette) -> None:
        super().__init__(document.scenario.map)
        self.document, self.paints = document, paints
        self.tool = Tool(self)
        self._working = self._space_held = False
        self._fitted = True
        self._wipes = 0
        self.setAcceptDrops(True)
        document.view_changed.connect(self._refresh)

    def use(self, tool: Tool) -> None:
        self.tool.cancel()
        self.tool, self._working = tool, False
        self.setCursor(tool.cursor)
        self.update()

    def place(self, thing: Thing) -> None:
        sides = {thing.id: self.paints.side} if isinstance(thing, Placement) else None
        if self.document.put(f"Place {editing.title(thing)}", [thing], sides):
            self.document.select([thing.id])

    def _refresh(self) -> None:
        before, self.plan = self.plan, self.document.shown.map
        self.camera = replace(self.camera, grid=self.plan.grid)
        if before.size != self.plan.size:
            self.fit()
        self.update()

    # The camera

    def fit(self) -> None:
        self.look(self.camera.showing(extent(self.plan).adjusted(-1, -1, 1, 1)))
        self._fitted = True

    def look(self, camera: Camera) -> None:
        super().look(camera)
        self._fitted = False
        self.looked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit() if self._fitted else self.looked.emit()

    def go_to(self, thing: Thing | StarSystem) -> None:
        if isinstance(thing, Area):
            x, y = self.plan.grid.centre(thing.cells.middle if thing.cells else (1, 1))
        else:
            x, y = self.plan.point(thing.at)
        self.look(replace(self.camera, x=x, y=y, scale=max(self.camera.scale, 20)))

    # What is where

    @property
    def counter_radius(self) -> int:
        units = sum(len(side.units) for side in self.document.scenario.sides)
        return counter_radius(self.camera, units, self.plan.is_deck)

    def pixel_of(self, spot: Spot) -> QPointF:
        return self.camera.to_screen(QPointF(*self.plan.point(spot)))

    def pointer_at(self, pixel: QPointF, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> Pointer:
        plane = self.camera.to_plane(pixel)
        point, adding = (plane.x(), plane.y()), Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
        spot = self.plan.spot_at(point, self.document.layers.current)
        return Pointer(pixel, point, self.plan.grid.cell_at(point), spot, bool(modifiers & adding))

    def _label_outline(self, label: Label) -> QPolygonF:
        centre = self.pixel_of(label.at)
        return turned_about(centre, label.heading).map(QPolygonF(tag_area(centre, label.text, LABEL_SIZE)))

    def circle_of(self, thing: Placement | Celestial | Mine | Label | DeckThing, counter: int) -> tuple[QPointF, float]:
        """Where a thing is drawn, and how far from there a click finds it."""
        if isinstance(thing, Placement) and thing.aboard:
            centre, radius = counter_place(self.camera, self.document.shown, thing, counter)
            return centre, radius + 1
        if isinstance(thing, Placement):
            return self.pixel_of(thing.at), counter + 3
        if isinstance(thing, Wall):
            return (self.pixel_of(thing.at) + self.pixel_of(thing.to)) / 2, 0
        share = float(thing.radius) if isinstance(thing, Celestial) else 0.4
        return self.pixel_of(thing.at), max(7, self.camera.scale * share)

    def thing_at(self, pixel: QPointF, locked_too: bool = False) -> Thing | None:
        """The topmost thing under a pixel: on the current level if there is one, and an area only as a last resort."""
        layers, cell, counter = self.document.layers, self.camera.cell_at(pixel), self.counter_radius

        def under(thing: Thing) -> bool:
            if isinstance(thing, Area):
                return cell in thing.cells
            if isinstance(thing, Label):
                return self._label_outline(thing).containsPoint(pixel, Qt.FillRule.OddEvenFill)
            if isinstance(thing, DeckThing):
                margin = 5 if isinstance(thing, Wall | Door) else 1
                return outline_of(self.camera, thing, margin).containsPoint(pixel, Qt.FillRule.OddEvenFill)
            centre, reach = self.circle_of(thing, counter)
            return length(centre - pixel) <= reach

        def rank(thing: Thing) -> tuple[bool, float, float]:
            if isinstance(thing, Area):
                return False, layers.opacity(thing.low, thing.high), -len(thing.cells)
            if isinstance(thing, DeckThing):
                # Under every unit, and the first found is the topmost. At a joint, a wall that is selected already.
                return True, 0, isinstance(thing, Door) + (thing.id in self.document.selection) / 2
            return True, layers.opacity(*editing.levels(thing)), -length(self.circle_of(thing, counter)[0] - pixel)

        found = [
            t for t in filter(under, reversed(self.document.things.values())) if layers.opacity(*editing.levels(t))
        ]
        return max((t for t in found if locked_too or layers.may_change(t)), key=rank, default=None)

    # Painting

    def backdrop_key(self) -> object:
        return self.document.shown, self.document.layers, self._wipes

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        look = replace(look, opacity=self.document.layers.opacity)
        draw_space(painter, self.camera, self.plan, look)
        draw_forces(painter, self.camera, self.document.setup(self.document.shown), look)
        if self.document.is_sector:
            draw_sector(painter, self.camera, self.plan, look)
        self.tool.draw_lasting(painter)

    @contextmanager
    def ink(self) -> Iterator[QPainter]:
        """Draw straight onto the backdrop, where it stays until `wipe_ink`."""
        with QPainter(self.backdrop()) as painter:
            yield painter

    def wipe_ink(self) -> None:
        self._wipes += 1

    def draw(self, painter: QPainter) -> None:
        document, counter = self.document, self.counter_radius
        shown = editing.things(document.preview) if document.preview else document.things
        for thing in filter(None, map(shown.get, document.selection)):
            if isinstance(thing, Area):
                fill_cells(painter, self.camera, self.plan, thing.cells, theme().colour("accent", 0.22))
                continue
            painter.setPen(QPen(theme().colour("accent"), 1.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if isinstance(thing, Label):
                painter.drawPolygon(self._label_outline(thing))
            elif isinstance(thing, DeckThing):
                painter.drawPolygon(outline_of(self.camera, thing))
                for end in (thing.at, thing.to) if isinstance(thing, Wall) else ():
                    painter.drawEllipse(self.pixel_of(end), 5, 5)
            else:
                centre, reach = self.circle_of(thing, counter)
                painter.drawEllipse(centre, reach + 3, reach + 3)
        painter.setPen(QPen(theme().colour("accent"), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        chosen, reach = set(document.selection), system_radius(self.camera)
        for system in (system for system in self.plan.systems if system.id in chosen):
            ring = reach * (0.85 if system.home is None else 1.25)
            painter.drawEllipse(self.pixel_of(system.at), ring, ring)
        self.tool.draw(painter, None if self.pointer is None else self.pointer_at(self.pointer))

    # The mouse and keys

    def pointer_moved(self) -> None:
        super().pointer_moved()
        self.pointed.emit()

    def clicked(self, pixel: QPointF) -> None:
        if not self._space_held:
            self.tool.press(self.pointer_at(pixel))
            self.tool.release(self.pointer_at(pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._space_held:
            self._working, self.pointer = True, event.position()
            self.tool.press(self.pointer_at(event.position(), event.modifiers()))
            self.update()
        elif self._working:
            self.use(self.tool)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._working:
            self.tool.drag(self.pointer_at(event.position(), event.modifiers()))
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._working and event.button() == Qt.MouseButton.LeftButton:
            self._working = False
            self.tool.release(self.pointer_at(event.position(), event.modifiers()))
            self.update()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._space_held = True
        elif event.key() == Qt.Key.Key_Escape:
            if not self._working:
                self.document.select(())
            self.use(self.tool)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DESIGN_FORMAT))

    def dropEvent(self, event: QDropEvent) -> None:
        if design := self.document.design(bytes(event.mimeData().data(DESIGN_FORMAT).data()).decode(errors="replace")):
            self.place(editing.new_unit(self.document.scenario, design, self.pointer_at(event.position()).spot))
            event.acceptProposedAction()
            self.setFocus()
