"""The ground that a scenario is fought on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import Body

Edge = Literal["top", "right", "bottom", "left"]
EDGES: tuple[Edge, ...] = ("top", "right", "bottom", "left")
LARGEST_MAP = 500


@dataclass(frozen=True)
class HexMap:
    columns: int = 42
    rows: int = 30
    # A floating map has no edges: its size is only where the battle starts.
    floating: bool = False
    bodies: tuple[Body, ...] = ()

    def __post_init__(self) -> None:
        if not (1 <= self.columns <= LARGEST_MAP and 1 <= self.rows <= LARGEST_MAP):
            raise ValueError(f"a map has 1 to {LARGEST_MAP} columns and rows")

    def edge_crossed(self, hex: Hex) -> Edge | None:
        """The edge beyond which a hex lies; None for a hex on the map."""
        if self.floating:
            return None
        if not 1 <= hex.q <= self.columns:
            return "left" if hex.q < 1 else "right"
        if not 1 <= (row := hex.row) <= self.rows:
            return "top" if row < 1 else "bottom"
        return None

    def body_at(self, place: Place) -> Body | None:
        return self._solid.get(place)

    @cached_property
    def _solid(self) -> dict[Place, Body]:
        return {place: body for body in self.bodies for place in body.places()}
