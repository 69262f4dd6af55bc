"""Measuring range, bearing and sight."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from desktop.scenario.deck import Deck
from desktop.scenario.deck_things import DeckThing
from desktop.scenario.maps import Area, Spot
from desktop.scenario.ruler import deck_sight, measure
from ui.editor.tools.tool import Pointer, Tool
from ui.render.text import tag
from ui.theme import theme


class RulerTool(Tool):
    name, key = "Ruler", "D"
    hint = "Drag to measure. An end on a unit takes its level; any other is on the current level."
    ends: tuple[Spot, Spot] | None = None
    _measuring = False

    def press(self, at: Pointer) -> None:
        self.ends, self._measuring = (self._spot(at), self._spot(at)), True

    def drag(self, at: Pointer) -> None:
        if self.ends and self._measuring and self.ends[1] != self._spot(at):
            self.ends = self.ends[0], self._spot(at)
            self.canvas.measured.emit(*self.ends)

    def release(self, at: Pointer) -> None:
        self.drag(at)
        self._measuring = False

    def cancel(self) -> None:
        self.ends = None

    def reading(self) -> str:
        if self.ends is None:
            return ""
        plan = self.canvas.plan
        found = measure(plan, *self.ends, "round range up" in self.document.scenario.options)
        unit = f" {plan.unit}" * (plan.kind == "free")
        return f"Range {found.range:g}{unit}, bearing {round(found.bearing) % 360}°, {self._sight(*self.ends)[1]}"

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        if self.ends is None:
            return
        start, end = map(self.canvas.pixel_of, self.ends)
        blocked = not self._sight(*self.ends)[0]
        colour = theme().colour("danger" if blocked else "accent")
        painter.setPen(QPen(colour, 2, Qt.PenStyle.DashLine if blocked else Qt.PenStyle.SolidLine))
        painter.setBrush(colour)
        painter.drawLine(start, end)
        for each in (start, end):
            painter.drawEllipse(each, 3, 3)
        tag(
            painter,
            (start + end) / 2 - QPointF(0, 16),
            self.reading(),
            theme().colour("text"),
            theme().colour("raised"),
            12,
        )

    def _sight(self, start: Spot, end: Spot) -> tuple[bool, str]:
        if (plan := self.canvas.plan).is_deck:
            return deck_sight(Deck.of(plan), plan.point(start), plan.point(end))
        blocker = measure(plan, start, end).blocker
        return not blocker, f"blocked by {blocker.label}" if blocker else "clear"

    def _spot(self, at: Pointer) -> Spot:
        thing = self.canvas.thing_at(at.pixel, locked_too=True)
        return at.spot if thing is None or isinstance(thing, Area | DeckThing) or hasattr(thing, "radius") else thing.at
