"""Where a counter appears, which may be between two hexes."""

from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF

from desktop.space.grid import Grid
from desktop.space.hexes import Hex
from ui.render.camera import centre_of


class Flying(Protocol):
    @property
    def hex(self) -> Hex: ...
    @property
    def level(self) -> int: ...
    @property
    def facing(self) -> int: ...


@dataclass(frozen=True)
class Pose:
    point: QPointF
    degrees: float
    level: int

    @classmethod
    def of(cls, grid: Grid, flight: Flying) -> "Pose":
        return cls(centre_of(grid, flight.hex), grid.bow + flight.facing * 60, flight.level)

    def towards(self, other: "Pose", share: float) -> "Pose":
        turn = (other.degrees - self.degrees + 180) % 360 - 180
        point = self.point + (other.point - self.point) * share
        return Pose(point, self.degrees + turn * min(1, 2 * share), other.level if share > 0.5 else self.level)
