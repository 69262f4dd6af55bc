"""A hex map as the rules look things up on it: by hex and level."""

from functools import cached_property

from desktop.scenario.maps import AreaKind, Edge, Map
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import Body


class HexField:
    def __init__(self, plan: Map) -> None:
        self.plan = plan
        self.grid = plan.grid
        self.floating = plan.floating
        self.bodies = tuple(Body(b.kind, plan.place(b.at), b.name, b.giant_radius) for b in plan.bodies)

    def name(self, place: Place) -> str:
        return self.grid.name(place)

    def edge_crossed(self, hex: Hex) -> Edge | None:
        """The edge beyond which a hex lies; None for a hex on the map."""
        if self.floating:
            return None
        column, row = self.grid.cell(hex)
        if not 1 <= column <= self.plan.columns:
            return "left" if column < 1 else "right"
        if not 1 <= row <= self.plan.rows:
            return "top" if row < 1 else "bottom"
        return None

    def margin(self, hex: Hex) -> int:
        """How many hexes lie between this one and the nearest edge."""
        column, row = self.grid.cell(hex)
        return min(column - 1, self.plan.columns - column, row - 1, self.plan.rows - row)

    def body_at(self, place: Place) -> Body | None:
        near = self._columns.get(place.hex, ())
        return next((body for body, height in near if abs(place.level - body.place.level) <= height), None)

    def painted(self, kind: AreaKind, place: Place) -> bool:
        cell = self.grid.cell(place.hex)
        return any(area.kind == kind and area.covers(cell, place.level) for area in self.plan.areas)

    def in_zone(self, zone: str, place: Place) -> bool:
        area = self.plan.area(zone)
        return area is not None and area.covers(self.grid.cell(place.hex), place.level)

    @cached_property
    def _columns(self) -> dict[Hex, list[tuple[Body, int]]]:
        columns: dict[Hex, list[tuple[Body, int]]] = {}
        for body in self.bodies:
            for hex, height in body.columns():
                columns.setdefault(hex, []).append((body, height))
        return columns
