"""What every tool is given, and what it may answer to."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from desktop.scenario.maps import Spot
from desktop.space.grid import Cell, Point

if TYPE_CHECKING:
    from ui.editor.canvas import EditorCanvas


@dataclass(frozen=True)
class Pointer:
    pixel: QPointF
    point: Point
    cell: Cell
    # The nearest place that a thing can stand, on the current level.
    spot: Spot
    shift: bool


class Tool:
    name: ClassVar[str]
    key: ClassVar[str]
    hint: ClassVar[str]
    # The controls of the palette that it uses.
    options: ClassVar[tuple[str, ...]] = ()
    # The maps that it is for.
    where: ClassVar[Literal["space", "deck", "any"]] = "any"
    # An SVG path, for a tool that has none under its name among the icons.
    icon: ClassVar[str] = ""
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    def __init__(self, canvas: "EditorCanvas") -> None:
        self.canvas, self.document, self.palette = canvas, canvas.document, canvas.paints

    def press(self, at: Pointer) -> None:
        return

    def drag(self, at: Pointer) -> None:
        return

    def release(self, at: Pointer) -> None:
        return

    def cancel(self) -> None:
        """Drop what is in progress, leaving the document as it was."""

    def draw(self, painter: QPainter, at: Pointer | None) -> None:
        """Paint over the map, every frame."""

    def draw_lasting(self, painter: QPainter) -> None:
        """Paint again what the tool has put on the backdrop, which is being made anew."""
