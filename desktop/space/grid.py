"""How cells lie on the plane and what they are called. On the plane, neighbouring cells are one unit apart.

A cell is its printed column and row, counted from 1. The rules work on `Hex`, which no choice here changes.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from math import cos, floor, hypot, radians, sin, sqrt
from typing import Literal

from desktop.space.altitude import Place
from desktop.space.hexes import Hex

Cell = tuple[int, int]
Point = tuple[float, float]
Shape = Literal["flat", "pointy", "square"]
Stagger = Literal["odd", "even"]
Numbering = Literal["column then row", "row then column", "letter and row"]

PITCH = sqrt(3) / 2
CORNER_REACH = 1 / sqrt(3)


@dataclass(frozen=True)
class Grid:
    # A free map has square cells, which only its painted areas keep to.
    shape: Shape = "flat"
    # Which columns sit lower (or rows further right), counted from 0 as Tiled counts them.
    stagger: Stagger = "odd"
    numbering: Numbering = "column then row"

    @property
    def bow(self) -> int:
        """Degrees clockwise from straight up to facing A."""
        return 30 * (self.shape == "pointy")

    def hex(self, cell: Cell) -> Hex:
        column, row = cell
        if self.shape == "pointy":
            q = column + (row + (self.stagger == "even")) // 2
            return Hex(q, row - q)
        return Hex(column, row - (column + (self.stagger == "odd")) // 2)

    def cell(self, hex: Hex) -> Cell:
        if self.shape == "pointy":
            row = hex.q + hex.r
            return hex.q - (row + (self.stagger == "even")) // 2, row
        return hex.q, hex.r + (hex.q + (self.stagger == "odd")) // 2

    def shifted(self, line: int) -> bool:
        """Whether a column of flat hexes sits lower, or a row of pointy ones further right."""
        return self.shape != "square" and line % 2 == (self.stagger == "even")

    def centre(self, cell: Cell) -> Point:
        column, row = cell
        if self.shape == "flat":
            return (column - 1) * PITCH + CORNER_REACH, row - 0.5 + 0.5 * self.shifted(column)
        if self.shape == "pointy":
            return column - 0.5 + 0.5 * self.shifted(row), (row - 1) * PITCH + CORNER_REACH
        return column - 0.5, row - 0.5

    def cell_at(self, point: Point) -> Cell:
        x, y = point
        if self.shape == "square":
            return floor(x) + 1, floor(y) + 1
        across, along = (x, y) if self.shape == "flat" else (y, x)
        first = floor((across - CORNER_REACH) / PITCH) + 1
        pairs = [(line, floor(along - 0.5 * self.shifted(line)) + 1) for line in (first, first + 1)]
        cells = pairs if self.shape == "flat" else [(column, row) for row, column in pairs]
        return min(cells, key=lambda cell: hypot(self.centre(cell)[0] - x, self.centre(cell)[1] - y))

    def size(self, columns: int, rows: int) -> Point:
        """The width and height of a map, whose top left corner is at the origin."""
        if self.shape == "flat":
            return (columns - 1) * PITCH + 2 * CORNER_REACH, rows + 0.5
        if self.shape == "pointy":
            return columns + 0.5, (rows - 1) * PITCH + 2 * CORNER_REACH
        return columns, rows

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """A cell's corners about its centre, clockwise."""
        if self.shape == "square":
            return (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)
        angles = (radians(self.bow + 60 * corner) for corner in range(6))
        return tuple((CORNER_REACH * cos(angle), CORNER_REACH * sin(angle)) for angle in angles)

    def neighbours(self, cell: Cell) -> list[Cell]:
        if self.shape == "square":
            return [(cell[0] + dx, cell[1] + dy) for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0))]
        return [self.cell(hex) for hex in map(self.hex(cell).neighbour, range(6))]

    def carried(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        """Where a cell goes when a shape is moved from one cell to another without changing."""
        if self.shape == "square":
            return cell[0] + end[0] - start[0], cell[1] + end[1] - start[1]
        here, origin, goal = self.hex(cell), self.hex(start), self.hex(end)
        return self.cell(Hex(here.q + goal.q - origin.q, here.r + goal.r - origin.r))

    def cell_name(self, cell: Cell) -> str:
        """
        >>> [Grid(numbering=n).cell_name((28, 3)) for n in ("column then row", "row then column", "letter and row")]
        ['2803', '0328', 'AB3']
        """
        column, row = cell
        if self.numbering == "letter and row" and min(cell) > 0:
            letters = ""
            while column:
                column, letter = divmod(column - 1, 26)
                letters = chr(ord("A") + letter) + letters
            return f"{letters}{row}"
        first, second = (row, column) if self.numbering == "row then column" else cell
        return f"{first:02}{second:02}" if 0 <= min(cell) <= max(cell) < 100 else f"{first},{second}"

    def cell_named(self, name: str) -> Cell:
        if self.numbering == "letter and row" and (found := re.fullmatch(r"([A-Z]{1,2})(\d{1,4})", name.upper())):
            letters = reversed(found[1])
            return sum((ord(c) - ord("A") + 1) * 26**place for place, c in enumerate(letters)), int(found[2])
        try:
            numbers = Hex.named(name)
        except ValueError:
            raise ValueError(f"“{name}” is not a hex: on this map they are like {self.cell_name((7, 30))}") from None
        return (numbers.row, numbers.column) if self.numbering == "row then column" else (numbers.column, numbers.row)

    def name(self, place: Place) -> str:
        return self.cell_name(self.cell(place.hex)) + (f"@{place.level:+}" if place.level else "")
