"""A move while it is being shaped by the mouse, the keys or the boxes. It has no widget, and rolls no die."""

from dataclasses import replace
from typing import NamedTuple

from desktop.rules.dogfight import movement, preview
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.preview import MovePreview, Prospect
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Ship, World
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.grid import Point


class Forecast(NamedTuple):
    flight: MovePreview
    # The best shot at each enemy from where the move ends, the likeliest first.
    shots: list[Prospect]
    # Whether anybody aboard would have an action left to take one.
    may_fire: bool


class Draft:
    def __init__(self, book: Rulebook, world: World, ship: Ship) -> None:
        self.book, self.world, self.ship = book, world, ship
        self.move = movement.straight_on(book, world, ship)
        self._forecasts: dict[Move, Forecast] = {}

    @property
    def forecast(self) -> Forecast:
        """Worked out once for each move, as a drag comes back to the same few."""
        if self.move not in self._forecasts:
            flight = preview.preview_move(self.book, self.world, self.move)
            shots = preview.shots_from(self.book, self.world, self.ship, flight.end)
            self._forecasts[self.move] = Forecast(flight, shots, preview.may_fire_after(self.world, flight))
        return self._forecasts[self.move]

    @property
    def distances(self) -> range:
        return movement.distances(self.book, self.ship, self.move.speed)

    @property
    def climbs(self) -> range:
        most, level = self.distances[-1] // 2 * self.book.altitude, self.ship.pose.level
        return range(max(-most, -HIGHEST_LEVEL - level), min(most, HIGHEST_LEVEL - level) + 1)

    def towards(self, point: Point) -> Forecast:
        """All that one step of a drag works out."""
        book, ship, speed = self.book, self.ship, self.move.speed
        hardest = preview.hardest_turn(book, self.world, ship, speed)
        found = preview.move_towards(book, ship, point, speed, self.move.path.climb, between=True, hardest=hardest)
        self.move = replace(self.move, path=found.path)
        return self.forecast

    def speed_refusal(self, speed: int) -> str | None:
        shortest = Path(movement.distances(self.book, self.ship, speed)[0])
        return movement.move_refusal(self.book, self.world, self.ship, Move(self.ship.id, speed, shortest))

    def set_speed(self, speed: int) -> None:
        """The turn is kept, and flown as wide and as far as the new level allows."""
        if speed != self.move.speed:
            path, self.move = self.move.path, replace(self.move, speed=speed, overshoot=None)
            self._fit(replace(path, distance=self.distances[-1], radius=max(self.book.chart)))

    def set_distance(self, distance: int) -> None:
        most = max(distance, self.distances[0]) // 2
        self._fit(replace(self.move.path, distance=distance, climb=_within(self.move.path.climb, -most, most)))

    def set_angle(self, angle: int) -> None:
        """The widest radius that fits, which is the easiest."""
        most = self.book.angles[-1]
        self._fit(replace(self.move.path, angle=_within(angle, -most, most), radius=max(self.book.chart)))

    def step_angle(self, way: int) -> None:
        beyond = [angle for angle in preview.angles_offered(self.book) if (angle - self.move.path.angle) * way > 0]
        if beyond:
            self.set_angle(min(beyond) if way > 0 else max(beyond))

    def set_radius(self, radius: int) -> None:
        """A wider turn draws the move out, as far as the level allows."""
        path, radius = self.move.path, _within(radius, 0, max(self.book.chart))
        needed = self.book.turn(radius, path.angle).move + abs(path.climb)
        self._fit(replace(path, radius=radius, distance=max(path.distance, needed)))

    def set_climb(self, climb: int) -> None:
        self._fit(replace(self.move.path, climb=climb))

    def overshoot_refusal(self) -> str | None:
        speed = self.ship.speed - movement.OVERSHOOT_LEVELS
        if not self.ship.craft.braking_flaps:
            return "An overshoot needs braking flaps."
        if speed < 0:
            return f"An overshoot brakes by two levels, and {self.ship.name} is too slow for that."
        move = Move(self.ship.id, speed, Path(movement.distances(self.book, self.ship, speed)[0]), 0)
        return movement.move_refusal(self.book, self.world, self.ship, move)

    def set_overshoot(self, facing: int | None) -> None:
        if facing is not None and self.move.overshoot is None:
            self.move = replace(self.move, speed=self.ship.speed - movement.OVERSHOOT_LEVELS)
            # It is hard enough without a turn, and the point of it is to fall behind.
            self._fit(Path(0))
        self.move = replace(self.move, overshoot=facing)

    def _fit(self, path: Path) -> None:
        """The nearest path that the level allows: the radius gives way first, and then the distance."""
        allowed, climbs = self.distances, self.climbs
        climb = _within(path.climb, climbs[0], climbs[-1])
        distance = _within(max(path.distance, 2 * abs(climb)), allowed[0], allowed[-1])
        radii = range(path.radius + 1) if path.angle else ()
        radius = max((r for r in radii if self.book.turn(r, path.angle).move <= distance - abs(climb)), default=0)
        distance = min(max(distance, self.book.turn(radius, path.angle).move + abs(climb)), allowed[-1])
        self.move = replace(self.move, path=Path(distance, path.angle, radius, climb))


def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)
