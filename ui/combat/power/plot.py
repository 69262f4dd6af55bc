"""A move being plotted. What is left of it is flown straight on."""

from itertools import pairwise

from desktop.battle.copying import replace
from desktop.rules.power import preview
from desktop.rules.power.movement import has_left, legal_steps, step_refusal, trace
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Flight, Manoeuvre, Path, Ship, World
from desktop.space.hexes import Hex
from ship_sheets.arcs import BEARINGS

Ends = dict[Hex, dict[Flight, preview.Route]]
# The search grows as the cube of the steps, and must keep up with the pointer.
_STEPS_SEARCHED = 6


class Plot:
    def __init__(self, book: BattleBook, world: World, ship: Ship, points: int) -> None:
        self._book, self._world, self.ship, self.points = book, world, ship, points
        self.written: Path = ()
        self._searched: tuple[Path, Ends] | None = None

    @property
    def points_left(self) -> int:
        return self.points - len(self.written)

    @property
    def path(self) -> Path:
        return preview.straight_on(self._book, self.ship, self.points, self.written)

    def flights(self, path: Path) -> tuple[Flight, ...]:
        return trace(self._book, self.ship, path)

    @property
    def end(self) -> Flight:
        return self.flights(self.path)[-1]

    @property
    def moved(self) -> Ship:
        """The ship as it would stand."""
        return replace(self.ship, flight=self.end)

    @property
    def leaves(self) -> bool:
        return has_left(self._book, self.end)

    @property
    def risk(self) -> float:
        steps = pairwise(self.flights(self.path))
        return sum(preview.step_risk(self._book, self._world, self.ship, *step) for step in steps)

    def refusal(self, step: Manoeuvre) -> str | None:
        tip = self.flights(self.written)[-1]
        if not self.points_left or has_left(self._book, tip):
            return "The move is complete. Step back to change it."
        return step_refusal(self._book, self.ship.side, tip, step)

    def follow(self, path: Path) -> None:
        """Copy another ship's steps, as far as they are legal here and keep it on the map."""
        self.written = ()
        for step in path[: self.points]:
            after = legal_steps(self._book, self.ship.side, self.flights(self.written)[-1]).get(step)
            if after is None or has_left(self._book, after):
                return
            self.written += (step,)

    @property
    def ends(self) -> Ends:
        """Every way that the move can end, by hex. A very long move keeps its first steps as they are."""
        begun = self.path[: max(0, self.points - _STEPS_SEARCHED)]
        if self._searched is None or self._searched[0] != begun:
            ends: Ends = {}
            start, left = self.flights(begun)[-1], self.points - len(begun)
            for flight, route in preview.reach(self._book, self._world, self.ship, left, start).items():
                ends.setdefault(flight.hex, {})[flight] = route._replace(path=begun + route.path)
            self._searched = begun, ends
        return self._searched[1]

    def path_towards(self, hex: Hex, target: Ship | None) -> Path:
        """The move that ends in a hex, or as near to it as can be, at about the level of the move so far.

        It faces the target if it gets there, and otherwise the hex.
        """
        ends = {
            each: routes for each, routes in self.ends.items() if each == hex or not self._book.map.edge_crossed(each)
        }
        nearest = min(map(hex.distance, ends), default=0)
        level = self.end.level if self.written else self.ship.flight.level
        aim = target.flight.hex if target and not nearest else hex
        options = [
            option for each, routes in ends.items() if hex.distance(each) == nearest for option in routes.items()
        ]

        def merit(option: tuple[Flight, preview.Route]) -> tuple[float, ...]:
            flight, route = option
            bearing = flight.hex.bearing(aim, flight.facing) or 0
            return abs(flight.level - level), route.risk, min(bearing, BEARINGS - bearing), flight.climbed

        return min(options, key=merit)[1].path if options else self.written

    def turned(self, way: int) -> Path | None:
        """The move to the same place with the next facing that can be had, to port (−1) or starboard (1)."""
        end = self.end
        routes = self.ends[end.hex]
        others = (f for f in routes if f.level == end.level and f.facing != end.facing)
        best = min(others, key=lambda f: ((f.facing - end.facing) * way % 6, f.climbed), default=None)
        return best and routes[best].path

    def raised(self, way: int) -> Path | None:
        """The move that is most like this one, but ends a level higher (1) or lower (−1)."""
        end = self.end
        paths = {f: r.path for routes in self.ends.values() for f, r in routes.items() if f.level == end.level + way}

        def unlikeness(flight: Flight) -> tuple[int, ...]:
            turn = (flight.facing - end.facing) % 6
            swerves = sum(step not in (Manoeuvre.AHEAD, Manoeuvre.CLIMB, Manoeuvre.DIVE) for step in paths[flight])
            return has_left(self._book, flight), flight.hex.distance(end.hex), min(turn, 6 - turn), swerves

        best = min(paths, key=unlikeness, default=None)
        return best and paths[best]
