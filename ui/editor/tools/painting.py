"""The brush, fill, shapes and the eraser."""

from typing import ClassVar, Literal

from PySide6.QtGui import QColor, QPainter

from desktop.scenario import editing
from desktop.scenario.editing import Thing
from desktop.scenario.maps import ZONES, Area
from desktop.space import shapes
from desktop.space.cells import Cells
from desktop.space.grid import Cell
from ui.editor.tools.tool import Pointer, Tool
from ui.render.terrain import area_colour, fill_cells
from ui.theme import theme


class _Painting(Tool):
    def colour(self) -> QColor:
        return area_colour(self.palette.area().kind, 0.5)

    def commit(self, cells: Cells) -> None:
        area = self.palette.area()
        if refusal := self.document.layers.work_refusal() or self.document.layers.refusal(area):
            self.document.refuse(refusal)
        elif self.document.edit(self.name, editing.painted(self.document.scenario, area, cells)):
            self.palette.keep_painting(area)

    def show(self, painter: QPainter, cells: Cells) -> None:
        fill_cells(painter, self.canvas.camera, self.canvas.plan, cells, self.colour())


class BrushTool(_Painting):
    """Each move inks only its own new cells, and the document changes once, so a long stroke never slows down."""

    name, key = "Brush", "B"
    options: ClassVar[tuple[str, ...]] = ("Paint", "Levels", "Size")
    hint = "Drag to paint."
    where: ClassVar[Literal["space", "deck", "any"]] = "space"
    _last: Cell | None = None
    _stroke: set[Cell]

    def press(self, at: Pointer) -> None:
        self._last, self._stroke = at.cell, set()
        self.drag(at)

    def drag(self, at: Pointer) -> None:
        if self._last is None:
            return
        grid = self.canvas.plan.grid
        swept = {
            cell
            for step in shapes.line(grid, self._last, at.cell)
            for cell in shapes.disc(grid, step, self.palette.radius)
        }
        with self.canvas.ink() as painter:
            self.show(painter, Cells.of(swept - self._stroke))
        self._stroke |= swept
        self._last = at.cell

    def release(self, at: Pointer) -> None:
        if self._last is not None:
            self.cancel()
            self.commit(Cells.of(self._stroke))

    def cancel(self) -> None:
        self._last = None
        self.canvas.wipe_ink()

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at:
            self.show(painter, Cells.of(shapes.disc(self.canvas.plan.grid, at.cell, self.palette.radius)))

    def draw_lasting(self, painter: QPainter) -> None:
        if self._last is not None:
            self.show(painter, Cells.of(self._stroke))


class EraserTool(BrushTool):
    name, key, options = "Eraser", "E", ("Erase", "Size")
    hint, where = "Drag to rub out what is on the current level.", "any"

    def colour(self) -> QColor:
        return theme().colour("danger", 0.4)

    def commit(self, cells: Cells) -> None:
        document, plan = self.document, self.canvas.plan
        touched = [
            thing for thing in filter(self._erases, document.things.values()) if editing.stands_on(plan, thing, cells)
        ]
        if refusal := document.layers.work_refusal():
            document.refuse(refusal)
            return
        document.edit("Erase", editing.erased(document.scenario, filter(document.layers.may_change, touched), cells))
        if refusal := next(filter(None, map(document.layers.refusal, touched)), None):
            document.refuse(refusal)

    def _erases(self, thing: Thing) -> bool:
        wanted, (low, high) = self.palette.erase.currentData(), editing.levels(thing)
        kind = ("zones" if thing.kind in ZONES else thing.kind) if isinstance(thing, Area) else ""
        return (kind == wanted if wanted else kind != "zones") and low <= self.document.layers.current <= high


class FillTool(_Painting):
    name, key, options = "Fill", "F", ("Paint", "Levels")
    hint, where = "Click to fill a region.", "space"

    def press(self, at: Pointer) -> None:
        plan, level, painting = self.canvas.plan, self.document.layers.current, self.palette.area()
        alike = Cells.block(plan.columns, plan.rows)
        for area in plan.areas:
            # Zones lie over terrain, and bound only a fill that paints a zone.
            if area.low <= level <= area.high and (area.kind not in ZONES or painting.kind in ZONES):
                alike = alike & area.cells if at.cell in area.cells else alike - area.cells
        self.commit(shapes.flood(plan.grid, alike, at.cell))


class ShapeTool(_Painting):
    name, key, options = "Shape", "P", ("Paint", "Levels", "Shape")
    hint = "Drag it out."
    _start: Cell | None = None

    def press(self, at: Pointer) -> None:
        self._start = at.cell

    def release(self, at: Pointer) -> None:
        if self._start:
            cells, self._start = self._cells(at), None
            self.commit(cells)

    def cancel(self) -> None:
        self._start = None

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at:
            self.show(painter, self._cells(at))

    def _cells(self, at: Pointer) -> Cells:
        grid, start, shape = self.canvas.plan.grid, self._start or at.cell, self.palette.shape.currentData()
        if shape == "line":
            return Cells.of(shapes.line(grid, start, at.cell))
        return shapes.rectangle(start, at.cell) if shape == "rectangle" else shapes.ellipse(grid, start, at.cell)
