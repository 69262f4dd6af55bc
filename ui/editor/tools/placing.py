"""Stamping things, writing labels and laying routes."""

from dataclasses import replace

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit

from desktop.errors import Refusal
from desktop.scenario import editing
from desktop.scenario.editing import Thing
from desktop.scenario.maps import Celestial, Label, Mine, Spot
from desktop.scenario.scenario import Placement
from ui.editor import clipboard
from ui.editor.palette import COPIED, SHIP
from ui.editor.tools.tool import Pointer, Tool
from ui.form_dialog import FormDialog
from ui.render.camera import length
from ui.render.counters import draw_counter
from ui.render.forces import draw_route
from ui.render.space import draw_body, draw_mine
from ui.theme import theme


class StampTool(Tool):
    name, key, options = "Stamp", "T", ("Stamp",)
    hint = "Click to place one on the current level."

    def press(self, at: Pointer) -> None:
        if self.palette.stamp.currentData() == COPIED:
            clipboard.paste(self.document, at.spot)
        elif thing := self._thing(at.spot):
            self.canvas.place(thing)
        else:
            self.document.refuse(f"Choose a {'character' if self.canvas.plan.is_deck else 'ship'} in the list first.")

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if at is None or (thing := self._thing(at.spot)) is None:
            return
        centre, scale = self.canvas.pixel_of(at.spot), self.canvas.camera.scale
        painter.setOpacity(0.6)
        if isinstance(thing, Celestial):
            draw_body(painter, centre, max(3, float(thing.radius) * scale), thing.kind)
        elif isinstance(thing, Mine):
            draw_mine(painter, centre, scale, thing.size == "large", theme())
        elif isinstance(thing, Placement) and self.palette.design:
            degrees, outline = self.canvas.plan.grid.bow + thing.heading, self.palette.design.outline
            draw_counter(painter, centre, self.canvas.counter_radius, degrees, outline, self.palette.colour, theme())
        painter.setOpacity(1)

    def _thing(self, spot: Spot) -> Thing | None:
        choice, taken = self.palette.stamp.currentData(), self.document.things
        if choice in (SHIP, COPIED):
            design = self.palette.design if choice == SHIP else None
            return editing.new_unit(self.document.scenario, design, spot) if design else None
        if choice.endswith("mine"):
            return Mine(editing.new_id("mine", taken), spot, choice.split()[0])
        return Celestial(editing.new_id(choice.replace(" ", "-"), taken), choice, spot)


class LabelTool(Tool):
    name, key = "Label", "L"
    hint = "Click where the label goes, or on a label to change it."

    def release(self, at: Pointer) -> None:
        found = self.canvas.thing_at(at.pixel)
        label = found if isinstance(found, Label) else Label(editing.new_id("label", self.document.things), at.spot, "")
        text = QLineEdit(label.text)

        def write() -> None:
            if not text.text().strip():
                raise Refusal("Type the label's text.")
            self.canvas.place(replace(label, text=text.text().strip()))

        dialog = FormDialog(self.canvas, "Label", "Place", write)
        dialog.fields.addRow("&Text", text)
        dialog.open()


class RouteTool(Tool):
    name, key, where = "Route", "W", "space"
    hint = "Click a unit, then its waypoints in order. Drag a waypoint to move it, or click it to remove it."
    # The waypoint under the button, and where the button went down.
    _held: tuple[Spot, Pointer] | None = None

    def press(self, at: Pointer) -> None:
        found, units = self.canvas.thing_at(at.pixel), self._units()
        under = (
            spot for unit in units for spot in unit.waypoints if length(self.canvas.pixel_of(spot) - at.pixel) < 10
        )
        if waypoint := next(under, None):
            self._held = waypoint, at
        elif isinstance(found, Placement):
            self.document.select([found.id])
        elif not units:
            self.document.refuse("Click a unit first.")
        else:
            self.document.put("Route", [replace(unit, waypoints=(*unit.waypoints, at.spot)) for unit in units])

    def drag(self, at: Pointer) -> None:
        if self._held and at.spot != self._held[1].spot:
            self.document.show_preview(editing.with_things(self.document.scenario, self._rerouted(self._held, at)))

    def release(self, at: Pointer) -> None:
        if held := self._held:
            self._held = None
            self.document.put("Route", self._rerouted(held, at))

    def cancel(self) -> None:
        self._held = None
        self.document.show_preview(None)

    def _rerouted(self, held: tuple[Spot, Pointer], at: Pointer) -> list[Placement]:
        waypoint, start = held
        moved = () if length(at.pixel - start.pixel) < 5 else (at.spot._replace(level=waypoint.level),)
        return [
            replace(
                unit, waypoints=tuple(new for old in unit.waypoints for new in (moved if old == waypoint else (old,)))
            )
            for unit in self._units()
        ]

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        for unit in self._units()[:12] if at and not self._held else ():
            assert at is not None
            leg = [self.canvas.pixel_of((unit.at, *unit.waypoints)[-1]), self.canvas.pixel_of(at.spot)]
            draw_route(painter, leg, theme().colour("text", 0.6), theme(), len(unit.waypoints) + 1)

    def _units(self) -> list[Placement]:
        return [thing for thing in self.document.selected if isinstance(thing, Placement)]
